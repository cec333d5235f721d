"""The fitted numbers of matching, stage by stage. Costs and worths are in bits.

They were tuned together on the `editions`, `inner`, `pan` and `ocr` sets of docs/figures.md.
Which of those sets decided each number was not recorded.
"""

# Wording that is found in a third place may be a formula. It loses about this share of its worth,
# and little more however many places have it, as it may also be the most reprinted of texts.
FORMULA_DISCOUNT, FORMULA_GROWTH = 0.15, 0.36
# A break in a chain costs this, and a bit for every 16 letters of its length.
BREAK_COST, LETTERS_A_BIT = 4, 16

# A gap's cost in bits: to open it, for each doubling of its length, and for each letter.
GAP_OPENING, GAP_DOUBLING, GAP_LETTER = 1.37, 0.86, 0.07
DRIFT_DOUBLING, DRIFT_LETTER = 2.2, 0.055
# What gaps are multiplied by at the ends of the loosest path, and what an exact one adds to that.
LOOSE_STRICTNESS, EXACT_STRICTNESS = 1.14, 3.2
# A path's opening is trimmed only while it is worth less than this.
FALSE_START = 43

# The letters that a join may pass over in both texts (a garbled line), and in one alone (an
# inserted sentence): between exact pieces, and further between pieces with nothing in common.
BOTH, LOOSE_BOTH = 130, 440
DRIFT, LOOSE_DRIFT = 260, 1100
# A summary takes sentence after sentence from far apart, and sets them close together.
EXCERPT, EXCERPTS_APART, EXCERPTS_NEAR, EXCERPTS_AGREE = 160, 3000, 54, 0.36
# A join's cost in bits: to make it, and for each letter passed over in both texts or in one.
JOIN_COST, BOTH_COST, DRIFT_COST = 49, 0.09, 0.014
# A match with more than this share inside stronger ones echoes them.
ECHO_SHARE = 0.275
# Under this many times the least score of a piece, a match is weak.
WEAK = 4.3
# Clauses in another order are one passage: short ones that touch, or loose ones that are near.
CLAUSE, TOUCHING, LOOSE_NEAR, LOOSE = 200, 40, 190, 0.3
# So is an abridgement: its parts are shorter than their sources, close together, and mostly copied.
ABRIDGED, ABRIDGED_TOGETHER, ABRIDGED_APART, ABRIDGED_AGREE = 1.12, 92, 1250, 0.4
# Faithful matches that share this much of one text are a passage used twice in the other.
TWICE_SHARE, TWICE_LOOSE = 0.8, 0.4

# So few letters beyond the end of a sentence agree by chance: "The", "And".
CHANCE_LETTERS = 5
# A loose copy rewords its first and last lines too, so its ends may move further. These are the
# letters by which a copy with nothing in common would move: back or on to the end of a sentence,
# and on to the ends of both texts. Neither may outgrow a share of the match.
LOOSE_BACK, LOOSE_ON, LOOSE_TO_EDGE = 24, 220, 940
MAX_GROWTH = 0.85
# The share of a word's letters that may differ, in an exact copy; up to twice that in a loose one.
ALIKE = 0.3
# OCR noise leaves many short gaps and rewording leaves long ones. A copy counts as reworded from
# where its average letter lies in a gap of the first length, and wholly so at the second.
NOISE_GAP, REWORDING_GAP = 1.0, 4.0

# Language repeats itself far more than random letters do, so seeds grow by more than a bit when
# the corpus doubles. Up to 2**17 letters they keep their least size.
MIN_SEED_BITS, SEED_GROWTH, SMALL_CORPUS_BITS = 22, 2.2, 17.3
# Up to 2**13 letters, any shared seed is worth extending.
TINY_CORPUS_BITS = 13.2
# Two places cost twice log2 of the corpus to name. The rest allows for stock phrases.
MATCH_FACTOR = 3.15
PIECE_SHARE = 1.1
# Each doubling of a match beyond a phrase gives chance more room, the more so the looser it is.
PHRASE, DOUBLING, MAX_DOUBLINGS, CLOSENESS = 32, 0.49, 7.5, 0.26
# Copies mostly begin with a sentence and end with a clause, and stock phrases do not.
RAGGED_START, RAGGED_END = 0.05, 0.36
# Two texts that agree from end to end had no places to choose from.
WHOLE = 0.55
# With a minimum length, a close match need only show what that many common characters hold.
BITS_A_CHARACTER = 1.2
CLOSE = 0.8
# Where other matches explain both sides, a loose match needs up to this much more. It is loose
# from the first similarity down to the second, so a much-reprinted text is never a formula.
EXPLAINED, FAITHFUL, LOOSEST = 1.15, 0.85, 0.35
