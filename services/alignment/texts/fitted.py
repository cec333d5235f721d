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
# A copy begins late if others begin earlier by this share of the text. It keeps this share of its
# score if all do, and more if fewer do.
LATE_START, LATE_SCORE = 0.04, 0.2
# A copy is full if it has this share of what the second fullest has.
FULL_SHARE = 0.8

# A copy is collated with its nearest copies: so many that may be earlier, and so many later ones.
CANDIDATES, LATER = 12, 4
# Pairs of words that more copies than this have say little about which are nearest.
COMMON = 32
# Between equal words, a longer stretch is not aligned letter by letter. In two poor scans,
# a few hundred letters often pass without one.
LONGEST_ALIGNED = 500
# Matches end raggedly, so a copy lacks another's start or end only from this many letters.
RAGGED_END = 40
# A change has at least so many edits, of which this share are not chance agreement.
LEAST_EDITS, EDITED_SHARE = 2, 0.75
# The log odds that dense edits are a change and no misreading: a logistic regression on chains of
# seeds that the benchmark does not use, with its noise and with that of tests/invented.py.
SIGN_WEIGHTS = (
    -12.76,  # for any edits
    1.26,  # for each edit
    0.63,  # for each letter that the words grow or shrink by
    -0.48,  # for each letter kept among the edits
    -0.4,  # for each pair of letters that the copy's text nowhere has
    2.05,  # by the share of the words that is edited
    0.75,  # for each edit that a third copy has too
    -1.52,  # by the logarithm of the two copies' noise
    0.72,  # if letters are only added, or only dropped
    1.06,  # for each end that is the end of a word
)
# Letters count up to the first number, and a third copy's edits up to the second.
MOST_COUNTED, MOST_ATTESTED = 6, 4
# Cleaner copies than this are weighed as if they had this noise.
LEAST_NOISE = 0.02
# A change is a whole reading at so many nats, which is 98%. Less than this share of one is ignored.
READING_NATS, LEAST_WEIGHT = 3.9, 0.1
# A source leads each other candidate by so many readings, and none has more than this against it.
LEAST_LEAD, MOST_AGAINST = 0.65, 0.9
# A change of this weight is sure enough to show where a later copy stands.
SURE_WEIGHT = 0.4
# A source lacks at most this share of the copy.
MOST_LACKING = 0.2
# Papers print one dispatch within so many days, and those on one wire share its readings.
DISPATCH_DAYS = 2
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
# Such slips weigh this share of a reading.
SLIPS_WEIGHT = 0.7
# A lone date is doubted if so many others all lie to one side of it, further off than this multiple
# of their own span and than so many days.
FEWEST_TO_DOUBT_A_DATE, DOUBTED_GAP, DOUBTED_DAYS = 3, 2, 60
# The doubt about a source that no reading speaks for, and what each reading leaves of it.
DOUBT, DOUBT_LEFT, LEAST_DOUBT = 0.5, 0.6, 0.05
