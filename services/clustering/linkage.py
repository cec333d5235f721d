"""Split chains by average linkage: the likest two groups join, for as long as they are like enough.

Only groups that a verified link connects are compared, and only when that link comes to the top
of the heap. Their similarity is the mean over a sample of each group's forms.

`groups[root]` holds the columns named below, and `samples[root]` the group's lowest forms, which
are a fair sample because forms are numbered by hash. `links[link]` is its two forms and the number
of forms that their groups held when it was last scored. `heap[0]` is the size of the heap, whose
entries pack a link's distance above its number. `scored` remembers recent pairs of groups.
"""

from typing import NamedTuple

import numpy as np

from pecia.services.clustering.letters import mixed
from pecia.services.clustering.shingles import LONG_TEXT, MIDDLING_TEXT, ShingleSets
from pecia.services.clustering.similarity import (
    LANES,
    EditSimilarity,
    Jaccard,
    mark,
    summed_jaccard,
)
from pecia.shared.compute.arrays import Float64s, Int32s, Int64s, UInt16s, UInt64s
from pecia.shared.compute.kernels import inner_kernel, kernel
from pecia.shared.compute.union_find import flatten, root_of

SCORE_SCALE = 65535
_FORMS, _SPELLINGS, _LETTERS, _COHESION = range(4)

# Without a threshold from the user, a lone text joins another at this Jaccard similarity.
LONE_THRESHOLD = 0.4
# Each slip spoils more of a longer text's longer shingles, so such texts ask for less if they are
# of about one length. The least is twice the similarity that unrelated texts reach.
_MIDDLING_THRESHOLD = 0.33
LONG_THRESHOLD = 0.2
# A group of many texts asks for this share of the similarity that its own texts have. A faithful
# tradition so keeps apart from a parallel passage, while a loose one takes in loose copies.
_COHESION_SHARE = 0.75
# A text is likelier to be a variant of a common verse than of a rare one. The threshold falls
# halfway to the floor for groups that make up this share of the corpus.
_FLOOR = 0.23
_COMMON_SHARE = 0.02
_LEAST_CORPUS = 500
# Groups of several forms each, one much shorter than the other, are a short and a long recension.
_ESTABLISHED_FORMS = 4
_RECENSION_RATIO = 0.8


class Rule(NamedTuple):
    """With `common` 0, groups join at `floor` or above. Otherwise only long texts join below it.

    `tiered` says that longer texts have longer shingles.
    """

    floor: float
    common: float
    tiered: bool

    def threshold_of_lone_text(self, group_size: int, ours: int, theirs: int) -> float:
        if not self.common:
            return self.floor
        return _eased(_lone_threshold(ours, theirs, self.tiered), group_size + 1, self.common)


def rule_for(threshold: float | None, spellings: int, shingle: int | None) -> Rule:
    if threshold is not None:
        return Rule(threshold, 0.0, False)
    return Rule(_FLOOR, _COMMON_SHARE * max(spellings, _LEAST_CORPUS), not shingle)


def link(
    measure: Jaccard | EditSimilarity,
    partners: Int32s,
    scores: UInt16s,
    spellings: Int64s,
    lengths: Int64s,
    rule: Rule,
) -> Int32s:
    """For each form of a partition, the lowest form of its cluster."""
    count = len(lengths)
    parents = np.arange(count, dtype=np.int32)
    groups = np.stack([np.ones(count), spellings, lengths, np.ones(count)], axis=1)
    samples = np.repeat(parents, LANES).reshape(count, LANES)
    linked = partners >= 0
    links = np.full((np.count_nonzero(linked), 3), 2, np.int32)
    links[:, 0], links[:, 1] = np.repeat(parents, linked.sum(axis=1)), partners[linked]
    heap = np.arange(-1, len(links))
    heap[1:] |= np.left_shift(SCORE_SCALE - scores[linked], 32, dtype=np.int64)
    heap.sort()
    heap[0] = len(links)
    scored = np.zeros(1 << (2 * count).bit_length(), np.uint64)
    state = parents, groups, samples, links, heap, scored, rule
    if isinstance(measure, Jaccard):
        _link_by_jaccard(measure.sets, *state)
    else:
        roots = _advance(*state, -1.0)
        while roots[0] >= 0:
            sides = (samples[root, : int(groups[root, _FORMS])] for root in roots)
            roots = _advance(*state, measure.mean(*sides))
    flatten(parents)
    return parents


@kernel
def _link_by_jaccard(
    sets: ShingleSets,
    parents: Int32s,
    groups: Float64s,
    samples: Int32s,
    links: Int32s,
    heap: Int64s,
    scored: UInt64s,
    rule: Rule,
) -> None:
    score = -1.0
    while True:
        one, other = _advance(parents, groups, samples, links, heap, scored, rule, score)
        if one < 0:
            return
        if groups[one, _FORMS] > groups[other, _FORMS]:
            one, other = other, one
        these = samples[one, : int(groups[one, _FORMS])]
        those = samples[other, : int(groups[other, _FORMS])]
        mark(sets, these)
        score = 0.0
        for form in those:
            score += summed_jaccard(sets, these, form)
        mark(sets, these)
        score /= len(these) * len(those)


@kernel
def _advance(
    parents: Int32s,
    groups: Float64s,
    samples: Int32s,
    links: Int32s,
    heap: Int64s,
    scored: UInt64s,
    rule: Rule,
    score: float,
) -> tuple[int, int]:
    """Join groups until two must be compared, and return their roots; -1 once all is done.

    `score` is the similarity of the two returned last, or -1 on the first call.
    """
    if score >= 0:
        top = heap[1] & 0xFFFFFFFF
        ours = groups[root_of(parents, links[top, 0]), _LETTERS]
        theirs = groups[root_of(parents, links[top, 1]), _LETTERS]
        if score >= rule.floor or (
            rule.tiered and score >= _lone_threshold(ours, theirs, rule.tiered)
        ):
            _sink(heap, (SCORE_SCALE - int(np.ceil(score * SCORE_SCALE))) << 32 | top)
        else:
            _pop(heap)
    while heap[0]:
        top = heap[1] & 0xFFFFFFFF
        ends = root_of(parents, links[top, 0]), root_of(parents, links[top, 1])
        one, other = min(ends), max(ends)
        forms = int(groups[one, _FORMS] + groups[other, _FORMS])
        if one != other and forms == links[top, 2]:
            similarity = 1 - (heap[1] >> 32) / SCORE_SCALE
            if rule.common == 0 or _belong_together(groups, one, other, similarity, rule):
                parents[other] = one
                _join(groups, samples, one, other, similarity)
        elif one != other:
            key = mixed(mixed(np.uint64(one << 32 | other)) + np.uint64(forms))
            slot = key & np.uint64(len(scored) - 1)
            if scored[slot] != key:
                scored[slot], links[top, 2] = key, forms
                return one, other
        _pop(heap)
    return -1, -1


@inner_kernel
def _belong_together(groups: Float64s, one: int, other: int, similarity: float, rule: Rule) -> bool:
    ours, theirs = groups[one, _LETTERS], groups[other, _LETTERS]
    established = min(groups[one, _FORMS], groups[other, _FORMS]) >= _ESTABLISHED_FORMS
    if established and not _of_one_length(ours, theirs):
        return False
    lone = _lone_threshold(ours, theirs, rule.tiered)
    needed = min(_asked_by(groups, one, lone), _asked_by(groups, other, lone))
    spellings = groups[one, _SPELLINGS] + groups[other, _SPELLINGS]
    return similarity >= _eased(needed, spellings, rule.common)


@inner_kernel
def _of_one_length(ours: float, theirs: float) -> bool:
    return min(ours, theirs) >= _RECENSION_RATIO * max(ours, theirs)


@inner_kernel
def _lone_threshold(ours: float, theirs: float, tiered: bool) -> float:
    if not tiered or min(ours, theirs) < MIDDLING_TEXT or not _of_one_length(ours, theirs):
        return LONE_THRESHOLD
    return _MIDDLING_THRESHOLD if min(ours, theirs) < LONG_TEXT else LONG_THRESHOLD


@inner_kernel
def _eased(threshold: float, spellings: float, common: float) -> float:
    eased = _FLOOR + (threshold - _FLOOR) / (1 + spellings / common)
    return min(eased, threshold)


@inner_kernel
def _asked_by(groups: Float64s, root: int, lone: float) -> float:
    """A group's threshold moves from that of a lone text to its own as it gains spellings."""
    spellings = groups[root, _SPELLINGS]
    own = _COHESION_SHARE * groups[root, _COHESION]
    return float((lone + own * (spellings - 1)) / spellings)


@inner_kernel
def _join(groups: Float64s, samples: Int32s, one: int, other: int, similarity: float) -> None:
    ours, theirs = groups[one, _SPELLINGS], groups[other, _SPELLINGS]
    groups[one, _SPELLINGS] = ours + theirs
    groups[one, _COHESION] = (
        groups[one, _COHESION] * ours * (ours - 1)
        + groups[other, _COHESION] * theirs * (theirs - 1)
        + similarity * 2 * ours * theirs
    ) / ((ours + theirs) * (ours + theirs - 1))
    ours, theirs = groups[one, _FORMS], groups[other, _FORMS]
    groups[one, _FORMS] = ours + theirs
    letters = groups[one, _LETTERS] * ours + groups[other, _LETTERS] * theirs
    groups[one, _LETTERS] = letters / (ours + theirs)
    # Merge the two sorted samples from the back, keeping the lowest.
    left, right = min(int(ours), LANES), min(int(theirs), LANES)
    while right:
        if left and samples[one, left - 1] > samples[other, right - 1]:
            left -= 1
            form = samples[one, left]
        else:
            right -= 1
            form = samples[other, right]
        if left + right < LANES:
            samples[one, left + right] = form


@inner_kernel
def _pop(heap: Int64s) -> None:
    heap[0] -= 1
    _sink(heap, heap[heap[0] + 1])


@inner_kernel
def _sink(heap: Int64s, entry: int) -> None:
    """Put an entry in place of the top one."""
    size, place = heap[0], 1
    while 2 * place <= size:
        child = 2 * place
        child += child < size and heap[child + 1] < heap[child]
        if entry <= heap[child]:
            break
        heap[place] = heap[child]
        place = child
    heap[place] = entry
