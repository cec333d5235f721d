"""The fitted numbers of placing a text in an index, for related documents and the deposit check.

They were tuned on the `related` set of docs/figures.md, `bibles`, which measures the seeds and the
chains. Where the numbers for ideographs, much copied passages and windows came from was not
recorded. The paper's weights for smoothing are in smoothing.py.
"""

# Each stretch of this many letters has a budget of its own, so that none goes without seeds.
STRETCH = 128
# A stretch that can afford fewer of its 7-grams than this share needs longer n-grams.
LEAST_AFFORDED = 1 / 8
# A much copied passage gives one long n-gram for each block of letters, which votes for half.
MANY_COPIES = 100
COPIED_BLOCK = 16
# Fewer such blocks within a stretch are a stock phrase.
LEAST_COPIED_BLOCKS = 4

# The text is placed in pieces of about three sentences, within which versions drift little.
PIECE_BITS = 8
PIECE = 1 << PIECE_BITS
# The width of the diagonals whose votes are summed into one place.
BAND = 48
# Occurrences read for each letter. More gain nothing.
BUDGET = 24
# About 15 letters in a row, or twice as many through heavy noise.
NOTABLE_BITS = 150
# A piece earns the root of its bits, so a version that is loosely alike all through outranks a
# text with one formula in common. Pieces may drift by a tenth of their distance for nothing.
# More drift is paid for by the letter, and a jump to anywhere else at one price.
FREE_DRIFT = 0.1
DRIFT_COST = 0.3
JUMP_COST = 25.0
# A place may follow on from one of about this many before it.
LOOK_BACK = 12

# A place is supported by those of the next few pieces on either side that keep to its diagonal.
SUPPORTING_PIECES = 2
SUPPORTING_DRIFT = 64
# About 35 letters in a row. Every such place is read, with room for its passage to go on.
STRONG_BITS = 450
STRONG_MARGIN = 3 * PIECE
# The best few places of each piece are read however weak, down to about ten letters in a row.
WEAK_PLACES = 4
LEAST_BITS = 60
WEAK_MARGIN = PIECE // 2
# Windows this near are read as one, so that a match may cross what lies between them.
BRIDGE = 4 * PIECE

# A match that ends this near the edge of its window may go on, so the window is widened.
EDGE = 48
WIDENING = 1024

# By meaning. These were reasoned, and checked on `news`, `books` and verses in four languages.
# A document is a candidate if a chain in it has this share of the score that a match needs.
CANDIDATE_SHARE = 0.6
# So many sentences on either side of such a chain are read with it.
MARGIN_SENTENCES = 12
# The postings that a single line may read.
LINE_POSTINGS = 400_000
