"""The numbers by which the parts of a page are told apart.

None was estimated by a procedure, and no record says which book decided which. They have been
measured only on the sets under "Editions" in docs/figures.md (chapter, finn, finn-chapter, fraktur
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
