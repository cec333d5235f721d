"""The numbers by which the parts of a page are told apart.

None was estimated by a procedure, and no record says which book decided which. They have been
measured only on the sets under `consensus` in docs/figures.md (chapter, finn, finn-chapter, fraktur
and book), so take them as fitted to those: novels in English and German.
"""

# No page is this many characters wide: such lines are paragraphs that were never wrapped.
WIDEST_LINE = 160
# A line under this share of a full one is no line of running text.
SHORT_LINE = 0.75
# A running head or a foot may take up this many lines, of this many characters.
EDGE_LINES, LONGEST_HEAD = 2, 70
# Likeness in percent of two readings of one running head, or of one catchword.
SAME_HEAD = 72
# A number is believed if a page at most this far away continues its sequence.
NEIGHBOURHOOD = 4
# How many numbered pages on either side show whether a number is misread.
MISREAD_RUN = 6
# From here on, a number that no other page bears out is likelier a year than a page's.
FIRST_YEAR = 1000
# The fewest and most lines between like running heads, where a text does not mark its pages.
SHORTEST_PAGE, FOUR_PAGES = 12, 250
# The most lines that a page's footnotes take, where the file does not mark them.
MOST_NOTE_LINES = 20
# Between the parts of a word may stand a page number, a running head, a plate and its caption;
# and as many lines as a page of footnotes has, if the file says what they are.
MOST_UNMARKED_ASIDES, MOST_ASIDES = 8, 200

# --- Paragraphs without boxes
# Evidence for a new paragraph, roughly in log odds, which the witnesses add up.
SHOWN_APART, APART_IN_A_SENTENCE, NOT_APART = 2.0, 0.3, -1.0
AFTER_SHORT_LINE, AFTER_FULL_LINE, IN_A_SENTENCE, BEFORE_SMALL_LETTER = 1.5, -0.2, -1.0, -1.5
DECLARED = 4.0
# Title pages come first, and have few lines.
MOST_TITLE_PAGES, MOST_TITLE_LINES = 8, 12

# --- Pages with boxes. Lengths are in units of the usual distance between lines.
# These follow printers' habits. They were set by reading the results on a play, a book of poems
# and a treatise in two printings each, and on books typeset for the purpose in other conventions.
# Boxes are taken for true if the size of type that they give varies less than this.
TRUE_BOXES = 0.1
# A capital against the mean letter, and how many words it takes to teach a letter another width.
CAPITAL_WIDTH, WIDTH_PRIOR = 1.45, 4.0
# How far a g hangs below the baseline.
DESCENT = 0.15
# Edges this close are flush; baselines this close are one line, or one place on two pages.
ALIGNED, SAME_LINE, SAME_PLACE = 0.35, 0.5, 0.6
# A line this far under the last is set off from it. Notes stand further off than a quotation.
SET_OFF, OVER_NOTES = 1.17, 1.8
# A chapter begins at least this far down its page.
SUNK = 1.5
# Type that is plainly smaller or larger than that of the text.
SMALL_TYPE, LARGE_TYPE = 0.93, 1.12
# The least space between cells, side of a picture, and step of a list within a list.
CELL_GAP, SMALLEST_PICTURE, NESTED = 1.0, 3.0, 0.7
# Evidence for a note's call: its own mark, or what OCR makes of one. From CALLED on it is sure.
SAME_MARK, CALLED = 5.0, 3.0
OTHER_MARKS = {"plain": 3.0, "odd": 2.5, "stop": 2.0, "quote": 1.5}
# The least width of a mark that was not read, and what it is worth that a note has any call.
MARK_WIDTH, EACH_CALLED = 0.15, 1.0
# Evidence for a heading, of which it needs HEADING. LISTED is for its entry in the contents.
HEADING, LISTED = 3.0, 2.0
HEADING_SIGNS = {
    "declared": 6.0,
    "named": 3.0,
    "under a number": 1.0,
    "numbered": 1.0,
    "centred": 2.0,
    "capitals": 1.5,
    "large": 2.0,
    "space above": 1.0,
    "nearer its text": 0.5,
    "sunk": 1.0,
    "open end": 1.5,
    "stop": -0.5,
    "runs on": -2.0,
    "in a sentence": -2.5,
    "spoken": -2.0,
    "to the right": -2.0,
}
# Capitals stand out as type this much larger does, and headings that differ by this are two levels.
CAPITALS_STAND_OUT, OTHER_LEVEL, DEEPEST = 1.15, 1.1, 6
# Evidence for verse in how one line follows another, and what a book of poems adds to each.
VERSE_SIGNS = {
    "cut before a capital": 2.0,
    "cut": 1.0,
    "capital": -0.3,
    "closed": -0.2,
    "ragged": -0.5,
    "filled": -2.0,
}
IN_POETRY = 0.6
# In a book of poems, this share of the lines that go on with a sentence begin like verses.
POETRY = 0.6
# What a change between prose and verse costs.
CHANGE, CHANGE_AT_INDENT, CHANGE_AT_GAP = 3.0, 1.5, 0.5
# Evidence for a paragraph, beside that of its indent.
PARAGRAPH_SIGNS = {
    "short": 2.5,
    "full": -1.0,
    "closed": 0.5,
    "open": -1.0,
    "set off": 3.0,
    "small letter": -1.5,
}

# A block quotation is set in by this many spaces at least, or by between so many line heights.
# These three rest on the tests of the deposit check, and on no set.
QUOTATION_SPACES, QUOTATION_INDENTS = 3, (0.8, 7)
# A line of more characters is a whole paragraph.
PARAGRAPH_LINE = 150
# A margin is where at least this many full lines of a page begin.
MARGIN_LINES = 5
