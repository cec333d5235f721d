"""Cut all the witnesses into windows at the same places.

The places are offsets in a scaffold: the best witness, with every passage that it lacks filled
in from the others.
"""

from collections.abc import Sequence

import numpy as np

from pecia.services.consensus.fitted import LONG
from pecia.services.consensus.model.fitting import ABSENT
from pecia.services.consensus.witnesses.matching import Match, match
from pecia.shared.compute.arrays import Int32s, Int64s
from pecia.shared.compute.parallel import parallel_map

# Alignment costs the square of a window's length, and a cut costs nothing where all agree.
_STRIDE = 32
_LONGEST_WINDOW = 320
# A cut is safe in a witness when this many characters agree on each side of it.
_SAFE = 3


def scaffold_of(texts: Sequence[Int32s], bits: float) -> Int32s:
    scaffold = texts[0]
    for text in texts[1:]:
        parts, done = [], 0
        for start, end, its_start, its_end in match(scaffold, text, bits).partings.tolist():
            if its_end - its_start > LONG:
                parts += [scaffold[done : end if end - start > LONG else start]]
                parts += [text[its_start:its_end]]
                done = end
        scaffold = np.concatenate([*parts, scaffold[done:]])
    return scaffold


def window_spans(scaffold: Int32s, texts: Sequence[Int32s], bits: float) -> tuple[Int64s, Int64s]:
    """The cuts in the scaffold, and `spans_in` each text as [window, text]."""
    matches = parallel_map(lambda text: match(scaffold, text, bits), texts, stage="Anchoring")
    cuts = _cuts(len(scaffold), matches)
    return cuts, np.stack([spans_in(found, cuts) for found in matches], axis=1)


def spans_in(found: Match, cuts: Int64s) -> Int64s:
    """Each window's start and end in a text, or ABSENT twice where that lacks the passage."""
    places = found.in_b(cuts)
    places[0], places[-1] = 0, found.runs.b[-1]
    starts, ends = places[:-1].copy(), places[1:].copy()
    # At a parting the text may have two offsets for one cut: a window takes the nearer.
    for start, end, its_start, its_end in found.partings.tolist():
        first, last = np.searchsorted(cuts, (start, end))
        ends[max(first - 1, 0) : first] = its_start
        starts[last : last + 1] = its_end
        starts[first:last] = ends[first:last] = ABSENT
        # A text that had no say in the cuts may part from the scaffold within a window.
        if cuts[first] != start:
            starts[first - 1] = ABSENT
    return np.where(
        ((starts == ABSENT) | (ends == ABSENT))[:, None], ABSENT, np.stack([starts, ends], 1)
    )


def _cuts(size: int, matches: Sequence[Match]) -> Int64s:
    """In each stride the place that is safe in the most texts; and the ends of every parting."""
    changes = np.zeros(size + _STRIDE + 1, np.int16)
    for found in matches:
        a, _, length = found.runs
        long = length >= 2 * _SAFE
        np.add.at(changes, np.concatenate([a[long] + _SAFE, found.partings[:, 0]]), 1)
        np.add.at(
            changes, np.concatenate([(a + length)[long] - _SAFE + 1, found.partings[:, 1]]), -1
        )
    safe = np.cumsum(changes, dtype=np.int16)[: -(-size // _STRIDE) * _STRIDE].reshape(-1, _STRIDE)
    # The middle of a stride is preferred, so that windows are of like length.
    off_centre = abs(np.arange(_STRIDE, dtype=np.int16) - _STRIDE // 2)
    places = (safe * _STRIDE - off_centre).argmax(axis=1) + np.arange(len(safe)) * _STRIDE
    support = safe.max(axis=1)
    chosen = support >= len(matches)
    step = _LONGEST_WINDOW // _STRIDE // 2
    for first in np.flatnonzero(np.add.reduceat(chosen, np.arange(0, len(safe), step)) == 0) * step:
        chosen[first + support[first : first + step].argmax()] = size > _LONGEST_WINDOW
    partings = [found.partings[:, :2].ravel() for found in matches]
    return np.unique(np.concatenate([[0, size], places[chosen].clip(max=size), *partings]))
