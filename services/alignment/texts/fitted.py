"""The fitted numbers of a family's text and sources.

They were set on the planted chains of benchmarks/families.py, and by reading the results on `wire`.
"""

# A pair of words counts fully for a copy once this share of the other copies have it.
WELL_ATTESTED = 0.25
# A pair that no other copy has is a fault. A stray sign, or a capital or figure in a word, is two.
BLEMISH = 2.0
# A family's faults cost this share of its gains, or in poor OCR its shortest copy would be best.
# In good OCR, a fault costs as much as this many attested pairs gain.
FAULTS_SHARE, DEAREST_FAULT = 0.7, 1.5
# A heading shows the first words, so each fault in these leaves this share of a copy's score.
OPENING_WORDS, OPENING_FAULT = 25, 0.92
# A copy is full if it has this share of what the second fullest has.
FULL_SHARE = 0.8

# A copy is collated with its nearest copies: so many that may be earlier, and so many later ones.
RIVALS, LATER = 8, 4
# Pairs of words that more copies than this have say little about which are nearest.
COMMON = 32
# Between equal words, a longer stretch is not aligned letter by letter.
LONGEST_ALIGNED = 160
# Matches end raggedly, so a copy lacks another's start or end only from this many letters.
RAGGED_END = 40
# A change has at least so many edits, of which this share are not chance agreement.
LEAST_EDITS, EDITED_SHARE = 4, 0.75
# Edits are that dense if they are this many nats likelier in a change than in the copies' noise.
BEYOND_NOISE = 5.0
# A smudge keeps the length of the words, or else many of their letters. A change adds or drops so
# many letters and keeps at most so many for each edit, or it edits this share of its words.
LEAST_LENGTH, MOST_KEPT, REPLACED_SHARE = 3, 0.7, 0.7
# It is clear if it adds or drops more, or passes one of these stricter shares.
KEPT_SHARE, CLEAR_SHARE = 0.2, 0.85
# A copy with more letters than this in one place may have a running head or a stray line there.
STRAY_LINE = 18
# A change has at most so many edits, beyond the usual noise, in so many letters on either side.
FLANK_EDITS, FLANK = 2, 6
# A copy agrees with another over a change if it has at most this share of its edits there,
# counted so many letters beyond it.
AGREEING_SHARE, MARGIN = 0.5, 2
# Two copies have inherited their slips if they share so many, beyond this multiple of what
# independent slips would share. Scanners prefer the same letters, hence the multiple.
LEAST_SLIPS, CHANCE_SLIPS = 4, 1.5
# No change is clear in a scan with twice the slips of another and this share of its letters more.
WORSE_SCAN = 0.02
# A lone early date is doubted if so many others follow, after this multiple of their own span and
# at least so many days.
FEWEST_TO_DOUBT_A_DATE, DOUBTED_GAP, DOUBTED_DAYS = 3, 2, 60
# The doubt about a source that no reading speaks for, and what each reading leaves of it.
DOUBT, DOUBT_LEFT, LEAST_DOUBT = 0.5, 0.6, 0.05
