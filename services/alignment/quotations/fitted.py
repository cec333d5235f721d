"""The fitted numbers of quotations. All were fitted to the editors' sources in `homilies`."""

# The sources of one place are ranked by the log of the characters that they share with it, plus
# this much of the log of their support from the document's other quotations.
CONTEXT_WEIGHT = 0.15
# The source that stands first in the reference work gains this, as later ones often repeat it.
FIRST_IN_WORK = 0.25
# Another quotation's support halves at these distances in characters: in the quoting text, and in
# the reference work.
QUOTING_REACH, SOURCE_REACH = 2000, 3000
# The support that a source has with no quotation near it.
LEAST_SUPPORT = 0.02
# A match that runs on into a neighbouring verse cites it only if it takes in this many characters,
# or this share of it.
LEAST_CITED, LEAST_CITED_SHARE = 10, 0.12
# Two matches are one quotation if no more than a "he says" parts them, and the second goes on in
# the source within this many characters. Set by reading such pairs.
LONGEST_ASIDE, LONGEST_OMISSION = 12, 80
