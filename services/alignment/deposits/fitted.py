"""The numbers that decide how a deposit is related to a source.

No set of docs/figures.md labels these relations, so they rest on the reasons given here. The tests
hold them on invented texts with up to a tenth of the characters misread.
"""

# A duplicate may have a cover sheet, and be a poor scan, but has the same wording.
DUPLICATE_COVERAGE = 0.95
DUPLICATE_SIMILARITY = 0.8
DUPLICATE_REWORDING = 0.02
# One text is inside the other if this much of it is, while the other has a good deal besides.
INSIDE, BESIDES = 0.8, 0.7
# Two texts are versions if each shares this much of itself with the other.
VERSION_COVERAGE = 0.5
# Misreadings come one or two at a time. This many edits with hardly a letter between are a word.
WORD_EDITS = 4
