"""The numbers of OCR. They were fitted to seven pages of the three generated books, and to
two real pages of Fraktur with show-through.

A size is a line's height from ascender to descender. Confidences are in percent.
"""

from typing import NamedTuple


class Pass(NamedTuple):
    """A way to redraw a line. `blur` is in sizes, and a `darkness` over 1 thickens the strokes."""

    blur: float
    darkness: float
    width: float


# For a line with a doubtful word, and then for one on which those passes disagree. Blurring and
# darkening closes broken strokes; the last pass opens clogged ones.
FIRST_PASSES = (Pass(0.03, 3.5, 0.85), Pass(0.04, 4, 1))
LATER_PASSES = (Pass(0.055, 3, 0.9), Pass(0.02, 2, 0.9), Pass(0.015, 0.8, 1))

# For a note mark, whose small counters fill easily.
MARK_PASSES = (Pass(0.03, 0.6, 1), Pass(0.03, 1, 1.15), Pass(0.02, 1, 1), Pass(0.04, 2, 1))
# For trying models on a few lines.
PLAIN_PASS = Pass(0.02, 1.5, 1)

# Print shows through if this share of the paper between letters is darker than this grey.
DARKEST_PAPER, CLEAN_PAPER = 0.05, 228
# A pass that is this much less sure of a line than another has no vote on it.
MOST_BEHIND = 25

# A word this sure is not read again, and a page this poor may be turned or in another type.
SURE = 90
POOR = 60
# What the first reading passed over is kept if it is read this surely.
LEAST_FOR_MISSED = 65
# A language's own model is used unless another is surer by this much.
MODEL_MARGIN = 3
# On Tesseract's own scale: five lines of Hebrew or Arabic get over 30, and a wrong guess under 3.
SURE_SCRIPT = 15

# How much more a reading weighs if its words are in the language's list, and again if they were
# read surely elsewhere in the scan; and how much less if it is not well formed.
FAMILIAR_WEIGHT = 3
ILL_FORMED_WEIGHT = 0.2
# How often the passes must take one letter for another before a word is mended by that.
FEWEST_CONFUSIONS = 3

# The height in pixels of a small letter that Tesseract reads well.
SMALLEST_LETTER, LARGEST_LETTER = 13, 48
# In heights of a small letter. The longest dash is six.
THICKEST_RULE, SHORTEST_RULE = 0.3, 8
# In sizes: a letter's least and greatest height, the widest space, and the widest table column.
LETTER_HEIGHTS = (0.35, 1.6)
WIDEST_SPACE = 1.2
WIDEST_CELL = 10
NARROWEST_GUTTER = 0.4
# In sizes: a note mark's least and greatest height, and how far it stands above the baseline.
MARK_HEIGHTS = (0.38, 0.75)
MARK_RAISE = 0.2
# In sizes: the least height and width of a picture.
SMALLEST_PICTURE = 4
# Italic strokes lean by this much, and sheared upright they line up this much better.
ITALIC_SLANT = 0.25
ITALIC_GAIN = 1.08
