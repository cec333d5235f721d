"""The fitted numbers of matching by meaning. Scores are natural logs of odds.

They were fitted together, with LaBSE, to news translated between eight languages, to German and
French in real OCR, to Livy in Latin and English, and to these with generated noise.
"""

from typing import NamedTuple

# The table's widest directions are divided by their variance to this power.
WHITENING = 0.5
# Two pieces are compared if their signs suggest the first cosine, and related from the second.
SIGNS_COSINE, LEAST_COSINE = 0.10, 0.11
# A piece has at most this many neighbours in another language.
NEIGHBOURS = 24
# A link's lift is 1 at the first cosine, and grows by e with each step, up to the last.
CHANCE_COSINE, COSINE_STEP, SAME_COSINE = 0.06, 0.025, 0.5
# Links of a smaller lift are dropped.
LEAST_LIFT = 0.5
# A sentence is read if this share of its characters are in words.
LEGIBLE = 0.45
# A short text's pieces are counted as if it had this many others.
PRIOR_PIECES = 1000


class LookupLimits(NamedTuple):
    hits: int = 3  # sentences of the other language that each is tried with
    postings: int = 8000  # the most that a sentence reads
    shrinking: float = 0.3  # a long sentence's votes are divided by its length to this power


LOOKUP = LookupLimits()
# A hit is a lead if its votes pass the log of the sentences searched by this much.
LEAD = -2.0
# It is followed if the sentences at and next to it score this share of what a chain must.
BORNE_OUT = 0.4


class PairWeights(NamedTuple):
    odds: float = 0.7  # that a word of a translation answers to one that the dictionary knows
    local: float = 0.5  # the share of chance words that come from the sentences round about
    least_around: float = 200.0  # those count as at least so many pieces
    padding: float = 3.0  # pieces added to a sentence, so that a short one explains no more
    alike_odds: float = 0.2  # the same as `odds`, for a sentence that only tells of the same thing
    alike_cost: float = 6.0  # against its being such a sentence
    in_order: float = 0.7  # the share of words that stay near their place in the sentence
    drift: float = 0.15  # how near, as a share of its length
    pair_cost: float = 0.25
    merge_cost: float = 2.0  # for each further sentence in a pair
    length: float = 1.0
    spread: float = 0.17  # of the log of the ratio of a pair's lengths
    free: float = 0.05  # the share of pairs whose lengths are unrelated
    promise: float = 4.0  # what its links must promise for each further sentence in a pair
    slack: float = 2.0
    least: float = -4.0  # a worse pair is in no chain
    clear: float = 2.0  # a tile without such a pair is dropped


PAIRS = PairWeights()
# For texts that are known to be translations.
KNOWN_PAIRS = PAIRS._replace(pair_cost=-4.0, slack=-20.0, clear=-5.0)
# For the outermost sentences of a passage, which only their words can keep in it.
END_PAIRS = PAIRS._replace(length=0.0, in_order=0.0, merge_cost=0.0, promise=0.0)
# Before the ratio of two languages' lengths is measured: the spread, and what a chain may lack.
ROUGH_SPREAD, ROUGH = 0.4, -5.0
# The guessed ratio counts as a chain of this score.
GUESSED_RATIO = 7.0
# What a chain pays for passing over sentences, and for each of them.
GAP_OPEN, GAP_COST = 4.0, 2.0
# The pairs at a chain's ends must score this share of what is typical of it: by the dictionary,
# and with the model.
WEAK_END, WEAK_JUDGED_END = 0.2, 0.1
# A chain must pass the log of the pairs of sentences searched by this much. No search is smaller.
CHAIN, LEAST_CELLS = 0.0, 50_000
# A passage has so many words on its two sides together. Less is a date or a heading.
LEAST_WORDS = 30
# A match whose pieces score this much each has a similarity of 0.63.
SCORE_A_PIECE = 0.4


class VectorWeights(NamedTuple):
    """A margin is how much closer two sentences are than either is to the other's neighbours."""

    even: float = 0.3  # a pair of this margin is as likely to belong together as not
    sure: float = 0.75  # a wider one says no more
    slope: float = 20.0
    full_size: float = 20.0  # pieces; the vector of a shorter sentence says less
    usual: float = 0.3  # the cosine of two sentences on one subject, where there are no neighbours
    words: float = 0.5  # the weight of the dictionary's score
    merge_cost: float = 1.0


VECTORS = VectorWeights()
# Against the score that a chain must reach by the dictionary alone: from where the model is run
# on it, from where the model follows it further, and what it must reach by both.
CANDIDATE, FOLLOWED, JUDGED = -12.0, -6.0, 0.0
# The candidates that the dictionary alone would not pass take up at most this share of the
# corpus, or so many characters of a small one.
DOUBTFUL_SHARE, LEAST_JUDGED = 0.3, 20_000
# Two texts in one language share phrases without copying, so a chain must score this much more.
REWORDED = 5.0
# They are a form if each has so many different numbers, and they share none.
FORM_FIGURES = 3

# Letters have found a pair of sentences if their matches cover this share of it.
FOUND_PAIR = 0.33
# They have found a passage if they cover this share of it,
FOUND_LOOSELY = 0.95
# or if matches of this similarity have found this share of its pairs.
CLOSE_LETTERS, FOUND_CLOSELY = 0.75, 0.7
# Where letters end within a pair, the rest of it is added if its two sides have this cosine.
SAME_REST = 0.35

# Two words are linked from this cosine, which rises by the other across a whole sentence.
LINK_COSINE, LINK_DISTANCE = 0.12, 0.15
