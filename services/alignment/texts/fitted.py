"""The fitted numbers of a family's text and sources.

They were set on the planted chains of benchmarks/families.py, and by reading the results on `wire`.
"""

# A pair of words counts fully for a copy once this share of the other copies have it.
WELL_ATTESTED = 0.25
# What a pair of words that no other copy has costs, against the gain of one that is well attested.
UNATTESTED = 1.0
# And so for a stray sign, or a capital or figure inside a word.
BLEMISH = 2.0
# A heading shows the first words, so a fault in these costs so many times as much.
OPENING_WORDS, OPENING_WEIGHT = 25, 4.0

# A copy is collated with its nearest copies: so many that may be earlier, and so many later ones.
RIVALS, LATER = 8, 4
# Pairs of words that more copies than this have say little about which are nearest.
COMMON = 32
# Between equal words, a longer stretch is not aligned letter by letter.
LONGEST_ALIGNED = 160
# Matches end raggedly, so a copy lacks another's start or end only from this many letters.
RAGGED_END = 40
# A change has at least so many edits, of which this share are not chance agreement.
LEAST_EDITS, EDITED_SHARE = 3, 0.75
# A change is this many nats less likely than the densest noise expected in a text of its length.
BEYOND_NOISE = 1.0
# A copy agrees with another over a change if it has at most this share of its edits there,
# counted so many letters beyond it.
AGREEING_SHARE, MARGIN = 0.3, 2
# Two copies have inherited their slips if they share so many, beyond this multiple of what
# independent slips would share. Scanners prefer the same letters, hence the multiple.
LEAST_SLIPS, CHANCE_SLIPS = 4, 1.5
# The doubt about a source that no reading speaks for, and what each reading leaves of it.
DOUBT, DOUBT_LEFT, LEAST_DOUBT = 0.5, 0.4, 0.03
