"""The fitted numbers of ranking a search's hits, stage by stage.

They were tuned together on the `search` set of docs/figures.md, `bibles`. Which of them were only
reasoned was not recorded.
"""

# Occurrences read for a query, and places aligned. More of either no longer changes the top ten.
BUDGET = 50_000
CANDIDATES = 256
# The votes of a query longer than this are so sure that fewer places need aligning.
LINE = 64
# Further places from outside a filter, whose versions may lie inside it.
UNFILTERED = 16
# How far the letters of a version drift from the query's, at the least.
SLACK = 16

# Scores are in average letters. Chance matches are scattered, so each run of equal letters pays
# to begin. Gaps are then cheap, and a line with one word changed keeps both its halves.
NEW_RUN = 1.0
MISMATCH = 0.1
SKIP_QUERY = 0.1
SKIP_TEXT = 0.25
# For a word's edge that both have, and against one that only one has.
SAME_EDGE = 0.5
OTHER_EDGE = 0.15
# A letter weighs as much as the trigrams around it are rare, to the power of CONTRAST. Below this
# frequency a trigram is as likely to be a misprint as a rare word.
WEIGHING_ORDER = 3
RAREST = 1e-5
CONTRAST = 1.3
# A long word is not as many times the evidence as it has letters.
LENGTH_DISCOUNT = 0.3

# Below this a fit is no better than what any text of some length holds by chance.
LEAST_SCORE = 0.25
# Hits whose versions are sought: the best, and another passage that fits nearly as well.
BEST_HITS = 2
NEARLY = 0.9
# Letters read on either side of such a hit, and occurrences for each of them.
CONTEXT = 200
CONTEXT_BUDGET = 32
# The width of the diagonals whose votes are summed, and how far a version may stray from them.
CONTEXT_BAND, CONTEXT_DRIFT = 64, 48
# A place with less than this share of the context's votes is no version.
LEAST_SHARE = 0.02
# One shared formula has as many votes as a loose version, but has them all together. So a block
# of the context counts in full with this share of its votes, or the bits of one rare n-gram.
BLOCK, FULL_SHARE, FULL_BITS = 32, 0.1, 19
# Shares of the blocks at which a place may be a version, and at which it surely is.
DOUBTFUL, SURE = 0.18, 0.42
# A short context counts as this many blocks, so that one shared word does not make a version.
LEAST_BLOCKS = 6
# A sure version rises this much of the way to that hit, so it never passes an equal fit.
LIFT = 0.8
# A fit this loose does not show where the line is, but the text around it does.
LOOSE = 0.4

# By meaning, fitted with LaBSE to sentences of `news` and `books`, and to lines of Bibles.
# The model reads so many places more than hits are wanted, up to the second number.
MORE_PLACES, MOST_PLACES = 6, 100
# A language's first few leads are tried if they have this share of the best score. A document has
# only so few places tried.
FEW, LANGUAGE_SHARE, MOST_LANGUAGES = 3, 0.25, 12
# A clause of up to twice so many words is never cut.
CLAUSE_WORDS = 12
# What a place pays for each piece that it has more or fewer than the line.
PIECE_COST = 0.1
# Below this cosine a place only shares the line's subject. It scores as the least fit of letters.
LEAST_COSINE = 0.5
# Letters have found the line from this score on, which a cosine of 1 only equals.
FOUND_BY_LETTERS = 0.75
