"""The fitted numbers of matching, stage by stage. Scores are in bits, and lengths in letters.

The sets are those of docs/figures.md. Each group says which it was fitted to.
"""

# Seeds and leads: `editions`, `inner`, `pan` and `ocr`.
# Language repeats itself far more than random letters do, so seeds grow by more than a bit when
# the corpus doubles. Up to 2**17 letters they keep their least size.
MIN_SEED_BITS, SEED_GROWTH, SMALL_CORPUS_BITS = 22, 2.2, 17.3
# Up to 2**13 letters, any shared seed is worth extending.
TINY_CORPUS_BITS = 13.2
# A break in a chain of seeds costs this, and a bit for every 16 letters of its length.
BREAK_COST, LETTERS_A_BIT = 4, 16
# Wording that is found in a third place may be a formula. It loses about this share of its worth,
# and little more however many places have it, as it may also be the most reprinted of texts.
FORMULA_DISCOUNT, FORMULA_GROWTH = 0.15, 0.36

# The extent of a match: the same four sets, and a reading of matches in `wire`.
# A gap costs the bits that name its lengths, and this for each letter that it passes over.
GAP_LETTER = 1 / 16
# The texts part at a gap of this length, a line of a newspaper, or of half that in one text.
UNSHARED = 40
# Between such gaps, less than this is a chance word.
PIECE = 20
# The longest unshared stretch that a match crosses: a few lines, and less than a news item.
REACH = 240
# Within that stretch, a shared word makes up for this many letters for each bit that it gains.
MADE_UP = 6
# At the ends of an exact copy, gaps cost this many times more on top of their cost.
STRICTNESS = 1.5
# The share of a word's letters that may differ at the end of an exact copy; twice in a loose one.
ALIKE = 0.3
# A reworded copy goes on to the end of its sentence, or of both texts, if that is no further
# than this many of its usual gaps. They are also within `UNSHARED`, and a third of its length.
TO_STOP, TO_EDGE = 15, 100

# Evidence: the same four sets.
# A whole clause needs this many times log2 of the corpus. Two would name its places, and the rest
# allows for stock phrases, which short seeds overrate.
MATCH_FACTOR = 3.5
# Its evidence is its best stretch with gaps this much dearer, or else this share of its score.
CLOSE_GAPS, LOOSE_SHARE = 2, 0.72
# What it adds to begin and to end with a clause in both texts, and to take in the whole of both.
CLAUSE_START, CLAUSE_END, WHOLE = 10, 40, 80
# A path with less than this share of the evidence needed is not worth joining to others.
PATH_SHARE = 0.4
# With a minimum length, a match this similar need only show what so many common characters hold.
SHORT_SIMILARITY, BITS_A_CHARACTER = 0.8, 1.2
# The least similarity of a close copy, the most of a loose one, and that of unrelated texts.
CLOSE, LOOSE, UNRELATED = 0.85, 0.75, 0.2
# A match with this share of its letters in stronger ones, in both texts, echoes them.
ECHO = 0.4
# Where other matches explain its letters, a match needs this much more for all that differs.
EXPLAINED = 2

# Gathering: `pan`, with `wire` to show what must stay apart.
# The longest sentence that may move within a passage, and the longest summary.
MOVED, SUMMARY = 300, 700
# A summary's source uses its seeds of at least these bits this many times as often as is usual.
RARE_BITS, SAME_SUBJECT = 12, 1.7

# Quotations: `homilies`.
# Context is worth as much in a small corpus, so none counts as smaller than this.
QUOTED_LETTERS = 1 << 21
# A match with this share of the evidence needed may yet be made good by its context.
CANDIDATE = 0.3
# What each end of a quotation adds if it is the end of a clause in the quoting text.
QUOTED_CLAUSE = 11
# A sure match weighs 1 at a distance of `CONTEXT`, in both texts together, and more by the power
# `CONTEXT_DECAY` up to `NEARBY`. An unsure one weighs less, by the power `SURENESS` of its share
# of the evidence needed. Each doubling of the weight around a match adds `CONTEXT_BITS`.
CONTEXT, NEARBY, CONTEXT_DECAY, SURENESS, CONTEXT_BITS = 10_000, 100, 1.5, 4, 3
# A second source for the same words needs this share of the best one's evidence.
PARALLEL = 1 / 3
