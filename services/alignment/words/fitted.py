"""The fitted numbers of word links, stage by stage.

They were tuned together on the `align` sets of docs/figures.md. Which of those sets decided each
number, and which numbers were only reasoned, was not recorded.
"""

from pecia.services.alignment.words import edges

# How much a letter tells of its word, against 1 for a consonant.
VOWEL_WEIGHT = 0.6
IDEOGRAPH_WEIGHT = 3.0
# Before the texts are counted, a word's rarity is judged by its length.
BASE_EVIDENCE = 3.0
LETTER_EVIDENCE = 1.0
MOST_EVIDENCE = 9.0
FUNCTION_EVIDENCE = 4.5
# That judgement counts for as much as this many words of text.
PRIOR_WORDS = 200.0

# The prices, in tenths of an edit, of a change between like letters and of doubling a letter.
NEAR_EDIT = 5
DOUBLING = 3

# A longer run of letters is taken for several words.
UNSPACED_LETTERS = 30
# So many equal letters tie such a text to one that has spaces.
ANCHOR_LETTERS = 10
# A shorter stretch of equal letters is chance.
SHORTEST_RUN = 4
# So is one that is not among this many places of which most are equal.
SURROUNDINGS, LEAST_EQUAL_AROUND = 24, 18

# Words move this far from the guide's diagonal, and so far along it is each diagonal kept.
REACH = 7
MEMORY = 6
# Sentences reorder freely, and are short enough to be compared in full.
WHOLE_BAND = 40
# So many equal words, once in each text, are an anchor.
ANCHOR_WORDS = 2
# Anchors are trusted if they lead to partners for this share of the shorter text.
WELL_GUIDED = 0.8
# Anchors that need not be unique are longer, as there are more of them by chance.
REPEATED_WORDS = 3
# A jump beyond this gets two bands, and not one that spans both diagonals.
WIDEST_JUMP = 60
# A long jump may be to a repeat of the passage, so both diagonals are kept for this many words.
AFTER_JUMP = 40
# A word with this many equal words on each side of it needs no other candidate.
SURROUND = 3
# The guide's rough scores. A gap is cheap to prolong, as witnesses drop whole passages.
GUIDE_EQUAL, GUIDE_ALIKE, GUIDE_UNLIKE, GUIDE_OPEN, GUIDE_PROLONG = 40, 28, -8, -36, -1

# Two spellings of so short a word may have no pair of letters in common.
SHORT_WORD = 3
# Spellings: a word's evidence runs out as edits reach a share of its length.
EDIT_LOSS = 1.6
SPELLING_BONUS = 0.5
INITIAL_BONUS = 0.7
# The most edits that count between spellings which the request's folding makes equal.
EQUIVALENT_DISTANCE = 0.4
# Inflected forms share a stem, however their endings differ.
STEM_LETTERS = 4
STEM_GAIN = 0.9
STEM_COST = 1.5
# Shortenings gain with each letter that they keep, and with a mark.
KEPT_GAIN = 1.3
KEPT_MOST = 6.0
PREFIX_BONUS = 1.2
SIGN_BONUS = 3.0
DOT_BONUS = 1.5
FRAGMENT_COST = 1.5
# Equal values are rare by chance, but less so if both words only might be numerals.
NUMBER_EVIDENCE = 7.5
NUMERAL_EVIDENCE = 4.0
# Listed variants have most of the evidence that equal words would have.
LISTED_EVIDENCE = 0.8
LISTED_COST = 1.0
# Unlike words in one place tend to be of one length, and both function words or neither. They
# are seldom two different numbers.
LENGTH_PENALTY = 0.8
FUNCTION_MISMATCH = 0.5
OTHER_NUMBER = 0.002

# Linked words tend to have the same punctuation beside them.
PAUSE_MISMATCH = 0.6

# An acronym gains with each initial, and with capitals or a mark.
INITIAL_GAIN = 2.0
ACRONYM_BONUS = 4.0
# Each further word of a number makes chance less likely.
PHRASE_GAIN = 2.0
# A split word has the evidence of the whole, which edits use up sooner than in one word.
JOINED_BONUS = 1.0
JOINED_LOSS = 2.0
# For a part without which the rest would fit nearly as well.
PART_DOUBT = 2.5
# For letters lost where two words run together, as in `don't`.
CONTRACTION_COST = 1.5

# Fewer letters than this, with no mark, begin too many words to count as an abbreviation.
SHORTEST_BARE = 3
# Models differ in how alike they make any two words, so the default method counts standard
# deviations above the texts' own mean, and takes no notice below this many.
NOTABLE_DEVIATIONS = 1.5
DEVIATION_GAIN = 1.5
MOST_VECTOR_EVIDENCE = 5.0

# Rounds of weighing the links and learning from them. Further ones change almost nothing.
ROUNDS = 4
# Weights of the moves, against 1 for going straight on. The first three grow with `unrest`.
GAP = 0.5
SKIP = 0.5
RETURN = 0.3
# Going on with such a move for one more word.
GAP_ON = 0.55
SKIP_ON = 0.6
RETURN_ON = 0.65
# Leaving a gap anywhere but where it began.
GAP_SKIP = 0.25
GAP_RETURN = 0.15
# Leaving the shared passage, staying outside it, and coming back at any one place.
DRIFT = 0.0003
DRIFT_ON = 0.9
LANDING = 0.01
ADRIFT_AT_ENDS = 0.02
# Favours links, as a word of b that is left over is a gap too.
LINK = 2.0
# The share of links that do not follow on from another, and how many links these guesses count for.
UNREST = 0.1
UNREST_LINKS = 10.0
SHARE_LINKS = 20.0
# Two unlike words that are linked in other places have this share of the ratio of equal ones.
RECURRING_RATIO = 0.5
# A candidate this improbable after the first round takes no part in the others.
LEAST_CANDIDATE = 1e-6
# A link is never quite certain, so that another can still contest it.
LEAST_DOUBT = 1e-3

# The share of each kind among links, before anything is known of the two texts.
_SHARE_OF = {
    edges.SAME: 0.6,
    edges.SPELLING: 0.15,
    edges.ABBREVIATION: 0.02,
    edges.BARE_ABBREVIATION: 0.02,
    edges.FRAGMENT: 0.01,
    edges.ACRONYM: 0.01,
    edges.BARE_ACRONYM: 0.002,
    edges.NUMBER: 0.02,
    edges.JOINED: 0.02,
    edges.LISTED: 0.03,
    edges.VECTORS: 0.03,
    edges.RECURRING: 0.05,
    edges.SUBSTITUTION: 0.06,
    edges.PHRASE: 0.0,
}
SHARES = tuple(_SHARE_OF[kind] for kind in range(edges.KINDS))

# Without `min_score`, a link is kept from this probability.
LEAST_CERTAINTY = 0.35
# Far from its place, a short match is more likely a formula than a move.
STRICTNESS_FOR_MOVES = 2.0

# Shorter leftovers are additions and omissions, or have moved within the band.
SHORTEST_MOVE = 8
# So many equal words anchor a moved passage.
MOVE_ANCHOR_WORDS = 3
# Words this far from an anchor are looked at with it.
MOVE_MARGIN = 100

# A link's cost against chance, in evidence. Unequal words have had many ways of seeming alike.
EQUAL_COST = 2.0
UNEQUAL_COST = 4.0
SKIPPED_WORD = 1.0
# The least that a link gains: equal words count even in a text that has no others.
LEAST_EQUAL_GAIN, LEAST_UNEQUAL_GAIN = 0.3, -1.0
# However long a shared passage is, it vouches for links only this far beyond it.
MOST_TO_SPARE = 10.0

# One unlinked word may stand for up to this many.
LONGEST_PHRASE = 3
# Between two sure links, about half of such pairs are rewordings. The rest are additions.
PHRASE_CERTAINTY = 0.5

# In the paper's methods: the least similarity of a link, and the band's reach in long texts.
LEAST_SIMILARITY = 0.5
PATH_REACH = 12
# A word may have moved this far from the path.
FURTHEST_MOVE = 10

# Beyond this share of edits, one word for two is a contraction or another wording.
MOST_CORRECTED = 0.25
