"""The fitted numbers of clustering, stage by stage.

They were tuned together on the `cluster` sets of docs/figures.md, and the thresholds of longer
texts on the chapters of seven Bibles. Which set decided each of the others was not recorded.
"""

import numpy as np

# The length at which each tier of texts begins, and its shingle size. At the top of a tier,
# unrelated texts in one language have a Jaccard similarity of about 0.1.
MIDDLING_TEXT, LONG_TEXT = 250, 1_200
TIER_STARTS = np.array([0, MIDDLING_TEXT, LONG_TEXT, 15_000, 300_000])
TIER_SIZES = np.array([3, 4, 6, 9, 12])
# A text thrice as long as another is no variant of it.
TIER_OVERLAP = 3

# The share of pairs just at the threshold that may meet in no band.
MISSED = 0.1
# Looser bands than these would bury near-identical texts among chance meetings.
STRICT_ROWS = 3

# A form is compared with this many of those that follow it in a bucket.
NEXT_IN_BUCKET = 4
# Two standard errors of a sketch's estimate. This one is reckoned, and not fitted.
SKETCH_ERROR = 0.09

# Large groups join below the threshold of lone texts, but some pair of them is this alike.
WEAKEST_LINK = 0.33
# The default threshold where similarity is by edit distance.
EDIT_THRESHOLD = 0.65
# Below this Jaccard similarity, pairs that meet in a band mostly meet by chance.
WEAKEST_EDIT_CANDIDATE = 0.25

# Without a threshold from the user, a lone text joins another at this Jaccard similarity.
LONE_THRESHOLD = 0.4
# Each slip spoils more of a longer text's longer shingles, so such texts ask for less if they are
# of about one length. The least is twice the similarity that unrelated texts reach.
MIDDLING_THRESHOLD = 0.33
LONG_THRESHOLD = 0.2
# A group of many texts asks for this share of the similarity that its own texts have. A faithful
# tradition so keeps apart from a parallel passage, while a loose one takes in loose copies.
COHESION_SHARE = 0.75
# A text is likelier to be a variant of a common verse than of a rare one. The threshold falls
# halfway to the floor for groups that make up this share of the corpus.
FLOOR = 0.23
COMMON_SHARE = 0.02
LEAST_CORPUS = 500
# Groups of several forms each, one much shorter than the other, are a short and a long recension.
ESTABLISHED_FORMS = 4
RECENSION_RATIO = 0.8
