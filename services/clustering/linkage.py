"""Split chains by average linkage: the likest two groups join, for as long as they are like enough.

Only groups that a verified link connects are compared, and only when that link comes to the top
of the heap. Their similarity is the mean over a sample of each group's forms.

`groups[root]` holds the columns named below, and `samples[root]` the group's lowest forms, which
are a fair sample because forms are numbered by hash. `links[link]` is its two forms, the number
of forms that their groups held when it was last scored, and whether the two are copies. `heap[0]`
is the size of the heap, whose entries pack a link's distance above its number. `scored` remembers
recent pairs of groups.
"""

from typing import NamedTuple

import numpy as np

from pecia.services.clustering import fitted
from pecia.services.clustering.letters import mixed
from pecia.services.clustering.shingles import ShingleSets
from pecia.services.clustering.similarity import (
    MARKED_AT_ONCE,
    GroupMeasure,
    Jaccard,
    mark,
    summed_jaccard,
)
from pecia.shared.compute.arrays import Bools, Float64s, Int32s, Int64s, UInt16s, UInt64s
from pecia.shared.compute.kernels import inner_kernel, kernel
from pecia.shared.compute.union_find import flatten, root_of

SCORE_SCALE = 65535
_FORMS, _SPELLINGS, _LETTERS, _COHESION = range(4)

_WHOLE_SHINGLES = fitted.COPY_LETTERS**fitted.TIER_SIZES
_COPY_THRESHOLDS = _WHOLE_SHINGLES / (2 - _WHOLE_SHINGLES)
# Groups whose mean length is a little short of a tier have texts that are compared in it.
_COPY_TIER_STARTS = fitted.TIER_STARTS * 0.9


class Links(NamedTuple):
    """A row for each form: its partners, padded with -1, their scores, and which are its copies."""

    partners: Int32s
    scores: UInt16s
    copies: Bools


def copy_thresholds(lengths: Int64s) -> Float64s:
    """The least Jaccard similarity of two copies, of which the longer has this length."""
    tiers = np.searchsorted(_COPY_TIER_STARTS, lengths, side="right") - 1
    thresholds: Float64s = _COPY_THRESHOLDS[tiers]
    return thresholds


class Rule(NamedTuple):
    """With `common` 0, groups join at `floor` or above. Otherwise only long texts join below it.

    `tiered` says that longer texts have longer shingles.
    """

    floor: float
    common: float
    tiered: bool

    def threshold_of_lone_text(
        self, group_size: int, ours: int, theirs: int, copies: bool
    ) -> float:
        if not self.common:
            return self.floor
        lone = _lone_threshold(ours, theirs, self.tiered, copies)
        return _eased(lone, group_size + 1, self.common)


def rule_for(threshold: float | None, spellings: int, shingle: int | None) -> Rule:
    if threshold is not None:
        return Rule(threshold, 0.0, False)
    return Rule(
        fitted.FLOOR, fitted.COMMON_SHARE * max(spellings, fitted.LEAST_CORPUS), not shingle
    )


def link(
    measure: Jaccard | GroupMeasure,
    verified: Links,
    spellings: Int64s,
    lengths: Int64s,
    rule: Rule,
) -> Int32s:
    """For each form of a partition, the lowest form of its cluster."""
    count, (partners, scores, copies) = len(lengths), verified
    parents = np.arange(count, dtype=np.int32)
    groups = np.stack([np.ones(count), spellings, lengths, np.ones(count)], axis=1)
    samples = np.repeat(parents, MARKED_AT_ONCE).reshape(count, MARKED_AT_ONCE)
    linked = partners >= 0
    links = np.full((np.count_nonzero(linked), 4), 2, np.int32)
    links[:, 0], links[:, 1] = np.repeat(parents, linked.sum(axis=1)), partners[linked]
    links[:, 3] = copies[linked]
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
            score += summed_jaccard(sets, these, np.int64(form))  # type: ignore[arg-type]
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
            rule.tiered and score >= _lone_threshold(ours, theirs, rule.tiered, links[top, 3] > 0)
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
            copies = links[top, 3] > 0
            if rule.common == 0 or _belong_together(groups, one, other, similarity, rule, copies):
                parents[other] = one
                _join(groups, samples, one, other, similarity)
        elif one != other:
            key = mixed(mixed(np.uint64(one << 32 | other)) + np.uint64(2 * forms + links[top, 3]))
            slot = key & np.uint64(len(scored) - 1)
            if scored[slot] != key:
                scored[slot], links[top, 2] = key, forms
                return one, other
        _pop(heap)
    return -1, -1


@inner_kernel
def _belong_together(
    groups: Float64s, one: int, other: int, similarity: float, rule: Rule, copies: bool
) -> bool:
    ours, theirs = groups[one, _LETTERS], groups[other, _LETTERS]
    established = min(groups[one, _FORMS], groups[other, _FORMS]) >= fitted.ESTABLISHED_FORMS
    if established and not _of_one_length(ours, theirs):
        return False
    lone = _lone_threshold(ours, theirs, rule.tiered, copies)
    needed = min(_asked_by(groups, one, lone), _asked_by(groups, other, lone))
    spellings = groups[one, _SPELLINGS] + groups[other, _SPELLINGS]
    return similarity >= _eased(needed, spellings, rule.common)


@inner_kernel
def _of_one_length(ours: float, theirs: float) -> bool:
    return min(ours, theirs) >= fitted.RECENSION_RATIO * max(ours, theirs)


@inner_kernel
def _lone_threshold(ours: float, theirs: float, tiered: bool, copies: bool) -> float:
    if copies:
        tier = len(_COPY_TIER_STARTS) - 1
        while max(ours, theirs) < _COPY_TIER_STARTS[tier]:
            tier -= 1
        return float(_COPY_THRESHOLDS[tier])
    if not tiered or min(ours, theirs) < fitted.MIDDLING_TEXT or not _of_one_length(ours, theirs):
        return fitted.LONE_THRESHOLD
    return (
        fitted.MIDDLING_THRESHOLD if min(ours, theirs) < fitted.LONG_TEXT else fitted.LONG_THRESHOLD
    )


@inner_kernel
def _eased(threshold: float, spellings: float, common: float) -> float:
    eased = fitted.FLOOR + (threshold - fitted.FLOOR) / (1 + spellings / common)
    return min(eased, threshold)


@inner_kernel
def _asked_by(groups: Float64s, root: int, lone: float) -> float:
    """A group's threshold moves from that of a lone text to its own as it gains spellings."""
    spellings = groups[root, _SPELLINGS]
    own = fitted.COHESION_SHARE * groups[root, _COHESION]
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
    left, right = min(int(ours), MARKED_AT_ONCE), min(int(theirs), MARKED_AT_ONCE)
    while right:
        if left and samples[one, left - 1] > samples[other, right - 1]:
            left -= 1
            form = samples[one, left]
        else:
            right -= 1
            form = samples[other, right]
        if left + right < MARKED_AT_ONCE:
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
