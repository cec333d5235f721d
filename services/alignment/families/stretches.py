"""Cut each document into stretches of one text each, by where its matches end."""

import numpy as np

from pecia.services.alignment.families.fitted import CROSSING, FRINGE, NEARBY, RAGGED
from pecia.services.alignment.families.spans import (
    agreed_spans,
    clipped,
    each_once,
    lengths,
    overlapping,
    substantial,
)
from pecia.shared.compute.arrays import Int64s
from pecia.shared.compute.kernels import kernel


def stretches_of(matches: Int64s) -> Int64s:
    """Spans in order that do not overlap, and that together hold both sides of every match."""
    spans = matches.reshape(-1, 2)
    margins = np.minimum(RAGGED, lengths(spans) // 4)
    starts, ends = spans[:, 0] + margins, spans[:, 1] - margins
    by_start, by_end = np.lexsort((spans[:, 0], starts)), np.lexsort((spans[:, 1], ends))
    cuts = each_once(_cuts(starts[by_start], spans[by_start, 0], ends[by_end], spans[by_end, 1]))
    between = np.column_stack([cuts, np.append(cuts[1:], spans.max(initial=0))[: len(cuts)]])

    side, stretch = overlapping(spans, between)
    inside = clipped(spans[side], between[stretch])
    kept = substantial(side, lengths(inside))
    return agreed_spans(stretch[kept], inside[kept], (inside != spans[side])[kept])


@kernel
def _cuts(starts: Int64s, true_starts: Int64s, ends: Int64s, true_ends: Int64s) -> Int64s:
    """Where a stretch begins: after each valley in the number of matches that cover a point.

    `starts` and `ends` are sorted, and lie a margin inside the true ones. An abridged copy makes
    a step and no valley. Copies begin together and end raggedly, so a short valley goes with the
    text before it. A long one is a text of its own.
    """
    cuts = np.empty(2 * len(starts), np.int64)
    count = ended = depth = peak = valley = valley_start = valley_end = 0
    for at in range(len(starts)):
        while ended < at and ends[ended] <= starts[at]:
            depth -= 1
            if depth < valley:
                valley, valley_start = depth, true_ends[ended]
            ended += 1
        if depth == valley:
            valley_end = true_starts[at]
        depth += 1
        most, width = CROSSING * min(peak, depth), valley_end - valley_start
        parted = valley < most or not valley or (valley == most and width <= FRINGE)
        if parted:
            if valley and width > NEARBY:
                cuts[count] = valley_start
                count += 1
            cuts[count] = valley_end
            count += 1
        if parted or depth > peak:
            peak = valley = depth
    return cuts[:count]
