"""The fitted numbers of families. Lengths are in characters.

Those for gathering were fitted to three days of American front pages of March 1916, with stories
labelled by their leads, and checked by reading February 1916. Those for forms were read off
January and February 1916.
"""

# How far chance words carry a match past its text's end, or misreadings keep it short of it.
RAGGED = 30
# A text that is this little longer in a few copies ends where the others do.
FRINGE = 160
# A text ends where fewer than this share of the matches on either side run across, or just
# that share with no more than a fringe between the two sides.
CROSSING = 0.5
# A headline, a subheading or a garbled paragraph is no longer than this.
NEARBY = 600

# Two stretches are the same text if they share this much of the longer. It is well over a half,
# so a stretch that holds two texts is not the same as both.
SAME_TEXT = 0.7
# Copies join a family that has this much of their text,
CONTAINED = 0.5
# and has it in this share of its documents, within these bounds, or in as many as there are copies.
HOLDING_SHARE = 1 / 3
FEWEST_HOLDERS, HOLDERS = 2, 4
# Two stretches must share this much of the shorter for either to count as having the other.
HOLDING = 1 / 3
# A piece of a match that lies in two families links them if it is this much of the shorter copy.
LINKING = 0.1

# A form is printed again by a series that has had it: this often, at least once for so many
# series, and over this many days.
FORM_REPEATS = 2
FORM_SERIES = 2
FORM_DAYS = 7
