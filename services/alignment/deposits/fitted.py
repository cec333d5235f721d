"""The numbers of the deposit check. Lengths are in letters of an alphabet, unless they say not.

Those for references and templates were set by reading the results on the `deposits` set of
docs/figures.md and on lists in other styles and languages. No set labels relations, so theirs rest
on the reasons given here. The tests hold them with up to a tenth of the characters misread.
"""

# A Chinese character says about as much as this many letters.
IDEOGRAPH = 2.5

# One text is inside the other if this much of it is, while the other has a good deal besides.
INSIDE, BESIDES = 0.8, 0.7
# Two texts are versions if each shares this much of itself with the other.
VERSION_COVERAGE = 0.5

# A duplicate may be a poor scan.
DUPLICATE_SIMILARITY = 0.8
# Misreadings come one or two at a time. This many edits with hardly a letter between are a word.
WORD_EDITS = 4
# Misreadings fall together by chance too: in this share of the letters, or in poor scans this many
# times the square of the share that is misread.
MISREAD_WORDS, MISREAD_PAIRS = 0.02, 3
# A text is a scan if this share of its letters is misread. OCR may then lose about three lines.
SCAN_NOISE, LOST_LINES = 0.002, 200
# In other texts, this much that only one has is a passage.
NEW_PASSAGE = 40
# Pages add small things that are hard to tell from words: list marks, Roman numerals, labels.
PAGE_DEBRIS = 0.001
# Figures are misread more often than letters, as no dictionary mends them.
MISREAD_FIGURES = 2
# Specks and misread page numbers give a scan a stray figure about once in so many letters.
STRAY_FIGURE = 5000

# The signs of a reference, each in the letters of plain prose that it outweighs.
AUTHOR, FIRST_AUTHOR, LABEL, YEAR, LOCATOR, ADDRESS, IMPRINT, HEADING = (
    30,
    50,
    50,
    70,
    60,
    40,
    35,
    90,
)
# What a list of references must score beyond its prose.
LEAST_REFERENCES = 110
# A source that has this much of them must have them as references too.
LEAST_DRESSED_UP = 300
# A deposit with more references than this is a bibliography, and they are its substance.
MOST_REFERENCES = 0.9

# A running head or footer has at most this many lines, and characters.
FURNITURE_LINES, FURNITURE_CHARACTERS = 4, 300
# Without pages, it is a line of some length that comes this often, about a page apart.
FURNITURE_LETTERS, FURNITURE_REPEATS, SHORTEST_PAGE = 8, 3, 500

# The signs of a notice, as those of a reference: a set form of words, and a word of its subject.
FORMULA, NOTICE_WORD = 220, 50
LEAST_NOTICE = 30
# So much without any sign may lie within a notice, or finish its paragraph. In a long licence
# there may be more, if this share of it has signs.
WITHIN_NOTICE, NOTICE_SHARE = 300, 0.3
# Prose about copyright has such words too. So formulas alone must weigh this share of a notice: of
# a short one at either end of the deposit, of a long one there, and of one anywhere else.
SHORT_NOTICE = 1500
FORMULAS_IF_SHORT, FORMULAS_IF_OUTER, FORMULAS_IF_INNER = 0.3, 0.5, 1.0
# The longest licences in use have about half this many letters.
LONGEST_NOTICE = 60_000
# Names, dates and labels weigh against a notice by this share of their letters.
NOT_PROSE = 0.25
# Text is common if this many other works have it. With nothing else to show that it is a template,
# it takes this many, and this share of the collection.
COMMON, WIDESPREAD, WIDESPREAD_SHARE = 3, 5, 1 / 3
# Front and back matter lie within about a page of either end, and this share of a short text.
EDGE, EDGE_SHARE = 3000, 0.2
# A match runs on from a footer or a licence into a heading or a stock phrase, by up to this much.
OVERRUN = 40
# Less than this is left of a part where its alignment strays past a footer by chance.
SCRAP = 12
# What is left must have this share of its letters in exact runs, as even a poor scan has.
LEAST_EXACT = 0.3
# Where less than this would be left of a deposit, nothing is left out.
LEAST_SUBSTANCE = 20

# A source must share a sentence: a whole one, or this much with at most a few words changed
# together. Its shorter runs then count too, down to a phrase.
PASSAGE, FEW_WORDS, PHRASE = 90, 25, 35
# Shorter pieces count where they fill this much between them, or half of a longer stretch.
PATCHWORK = 200

# A match is a quotation if this much of it is. The longest in quotation marks, in characters.
QUOTED_SHARE, LONGEST_QUOTATION = 0.85, 4000

# Slips of the keyboard or of OCR are scattered. This many within so many characters are not.
DISGUISES, DISGUISE_REACH = 8, 1000
# Hidden text of so many characters in all is more than a stray label.
SERIOUS_HIDDEN = 200
# A hidden stretch of so many characters may be a copy itself, and is searched like the rest.
HIDDEN_PASSAGE = 300
