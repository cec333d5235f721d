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
# A short text's pieces are counted as if it had this many others.
PRIOR_PIECES = 1000


class LookupLimits(NamedTuple):
    hits: int = 3  # sentences of the other language that each is tried with
    postings: int = 8000  # the most that a sentence reads
    shrinking: float = 0.3  # a long sentence's votes are divided by its length to this power


LOOKUP = LookupLimits()
# A hit is a lead if its votes pass the log of the sentences searched by this much.
LEAD = -2.0


class PairWeights(NamedTuple):
    odds: float = 0.7  # that a word of a translation answers to one that the dictionary knows
    local: float = 0.4  # the share of chance words that come from the sentences round about
    least_around: float = 400.0  # those count as at least so many pieces
    padding: float = 3.0  # pieces added to a sentence, so that a short one explains no more
    word_cost: float = 0.04
    in_order: float = 0.7  # the share of words that stay near their place in the sentence
    drift: float = 0.15  # how near, as a share of its length
    pair_cost: float = 0.5
    merge_cost: float = 2.0  # for each further sentence in a pair
    length: float = 1.0
    spread: float = 0.17  # of the log of the ratio of a pair's lengths
    free: float = 0.1  # the share of pairs whose lengths are unrelated
    promise: float = 2.0  # what its links must promise for each further sentence in a pair
    slack: float = 2.0
    least: float = -5.0  # a worse pair is in no chain
    clear: float = 2.0  # a tile without such a pair is dropped


PAIRS = PairWeights()
# For texts that are known to be translations.
KNOWN_PAIRS = PAIRS._replace(pair_cost=-4.0, slack=-20.0, clear=-5.0)
# What a chain pays for passing over sentences, and for each of them.
GAP_OPEN, GAP_COST = 2.0, 1.5
# A chain must pass the log of the pairs of sentences searched by this much. No search is smaller.
CHAIN, LEAST_CELLS = 3.0, 1000
# A match whose pieces score this much each has a similarity of 0.63.
SCORE_A_PIECE = 0.4

# Letters have found a passage if their matches cover this share of it. Between two languages,
# only those of this similarity count.
FOUND_BY_LETTERS, CLOSE_LETTERS = 0.7, 0.75

# Two words are linked from this cosine, which rises by the other across a whole sentence.
LINK_COSINE, LINK_DISTANCE = 0.12, 0.15
