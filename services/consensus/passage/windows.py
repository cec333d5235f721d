"""Cut the first copy into windows, and find the copies that have the same words in each."""

import numpy as np
from rapidfuzz.distance import Levenshtein

from pecia.services.consensus import fitted
from pecia.services.consensus.model.fitting import ABSENT
from pecia.services.consensus.symbols import text_of
from pecia.shared.compute.arrays import Float64s, Int32s, Int64s
from pecia.shared.sequences.anchors import anchored_runs

_STRIDE = 24
_ANCHOR, _SHORTEST_RUN, _SAFE = 7, 2, 2


def windows_of(texts: list[Int32s]) -> tuple[Int64s, Float64s]:
    """`spans[window, copy]` as `fit` takes them, and how like the first each copy is where it has a
    say. `texts` are without case."""
    size, count = len(texts[0]), len(texts)
    places, equal = np.zeros((count, size + 1), np.int64), np.zeros((count, size + 1), np.int32)
    places[0], equal[0, 1:] = np.arange(size + 1), 1
    for copy in range(1, count):
        _follow(texts[0], texts[copy], places[copy], equal[copy, 1:])
    equal = equal.cumsum(axis=1)
    cuts = _cuts(equal)
    starts, ends, lengths = places[:, cuts[:-1]], places[:, cuts[1:]], np.diff(cuts)
    agreed = np.diff(equal[:, cuts])
    likeness = agreed / np.maximum(lengths, ends - starts)
    has = likeness >= fitted.SAME_WORDS
    # Between two windows that it has, a copy speaks even if the first is garbled or lacks a line.
    inside = np.zeros_like(has)
    inside[:, 1:-1] = has[:, :-2] & has[:, 2:]
    inside &= ends - starts <= lengths + fitted.LONGEST_LOST
    has |= inside & (2 * (ends - starts) > lengths)
    # What only the first copy has, and others pass over, is no part of the passage.
    surrounded = np.maximum.accumulate(has, 1) & np.maximum.accumulate(has[:, ::-1], 1)[:, ::-1]
    passing = surrounded & (2 * (ends - starts) <= lengths)
    has |= passing & (has.sum(axis=0) == 1)
    weights = (agreed * has).sum(axis=1) / np.maximum((lengths * has).sum(axis=1), 1)
    # Further copies cost time and change next to nothing.
    best_first = np.argsort(-weights, kind="stable")
    has[best_first] &= has[best_first].cumsum(axis=0) <= fitted.MOST_VOTERS
    spans = np.where(has[..., None], np.stack([starts, ends], axis=-1), ABSENT)
    return np.ascontiguousarray(spans.swapaxes(0, 1)), weights


def _follow(first: Int32s, other: Int32s, places: Int64s, equal: Int32s) -> None:
    """Where each offset of the first falls in the other, and which of its characters that has."""
    a, b, length = anchored_runs(first, other, _ANCHOR)
    if not len(a):
        return
    # Beyond the anchors the two are taken to keep step, for as long as both go on.
    before = min(a[0], b[0])
    after = min(len(first) - a[-1], len(other) - b[-1])
    i, j = a[0] - before, b[0] - before
    edits = Levenshtein.editops(
        text_of(first[i : a[-1] + after]), text_of(other[j : b[-1] + after]), score_hint=64
    )
    runs = [(one.a, one.b, one.size) for one in edits.as_matching_blocks()]
    a, b, length = np.array([one for one in runs if one[2] >= _SHORTEST_RUN] or runs).T
    a, b = a + i, b + j
    in_a = np.stack([a, a + length], axis=1).ravel()
    in_b = np.stack([b, b + length], axis=1).ravel()
    changes = np.zeros(len(places), np.int32)
    changes[a] += 1
    changes[a + length] -= 1
    equal[:] = changes.cumsum()[:-1]
    offsets = np.arange(len(places))
    beyond = np.minimum(offsets - in_a[0], 0) + np.maximum(offsets - in_a[-1], 0)
    places[:] = (np.rint(np.interp(offsets, in_a, in_b)) + beyond).clip(0, len(other))


def _cuts(equal: Int32s) -> Int64s:
    """In each stride, the place around which most copies agree. `equal` is cumulative."""
    size = equal.shape[1] - 1
    safe = np.zeros(size, np.int64)
    safe[_SAFE : 1 - _SAFE] = (equal[:, 2 * _SAFE :] - equal[:, : -2 * _SAFE] == 2 * _SAFE).sum(0)
    strides = max(size // _STRIDE - 1, 0)
    inner = safe[_STRIDE // 2 :][: strides * _STRIDE].reshape(strides, _STRIDE)
    off_centre = abs(np.arange(_STRIDE) - _STRIDE // 2)
    places = (inner * _STRIDE - off_centre).argmax(axis=1) + np.arange(strides) * _STRIDE
    return np.concatenate([[0], places + _STRIDE // 2, [size]])
