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

# The numbers below were set by reckoning from 12% of errors in each copy, and checked on prose in
# four scripts with such errors, on the reprints of `wire` and on the chapters of seven Bibles.

# From this many letters on, a text has seeds, and may join as a noisy copy.
PARAGRAPH = 120
# From this many on, a text is aligned with its partners.
SHORTEST_ALIGNED = 96
# Two such copies keep about one in six runs of this many letters.
SEED_SIZE = 7
# More zones would make seeds rarer, but lose copies that begin with different headings.
ZONES = 4
# A text is weighed against this many that follow it among those with a seed. It keeps its
# strongest few partners, if they share enough seeds and have this share of the best one's strength.
NEXT_WITH_SEED = 2
SEED_PARTNERS = 4
LEAST_SEEDS = 2
SEED_SHARE = 0.25

# The letters in a piece, and the share of them that may differ where it is expected, or elsewhere.
# In unrelated prose about 0.6 of them differ.
PIECE = 24
PIECE_ERRORS = 0.5
# Unrelated Chinese has less in common, and its pieces are half as long.
HAN_PIECE_ERRORS = 0.6
DISTANT_PIECE_ERRORS = 0.34
# A text's own parts are runs of unshared pieces: two at least, and this share of the text or this
# many pieces. Shorter runs are noise, or another translator's wording.
OWN_RUN_SHARE = 0.08
OWN_RUN = 10
# Two texts are copies if this share of their letters agree in order. With 12% each, 0.77 do.
COPY_AGREEMENT = 0.6
# Copies join at the Jaccard similarity that is left when this share of letters agree at random.
COPY_LETTERS = 0.65

# A pair tells what text is common only if that is this share of each.
LEAST_COMMON_SHARE = 0.25
# Two texts are unlike if each has this share of its own.
UNLIKE_SHARE = 1 / 3
# This share is enough if it has this many letters, which is more than a garbled line or two.
LONG_BODY = 0.2, 400
# Still less is enough where several texts have their own in one place, but it must pass a heading.
SMALL_BODY = 0.1, 90
# A partner that lacks this share of a text's body is no copy of it.
LACKED_SHARE = 1 / 3

# By meaning, two groups join at this mean similarity. With LaBSE it is within 0.03 of the best for
# sentences and passages of `news`, `books` and `reworded`, and for verses and chapters of Bibles.
MEANING_THRESHOLD = 0.67
# A text is compared with this many of its nearest, and as many again of those that are near enough.
MEANING_PARTNERS = 8
