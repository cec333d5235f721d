"""Decide how documents are cut into segments, and which segments are merged."""

from collections.abc import Sequence

from pecia.shared.compute.parallel import batches, spread_width

# A longer document is a segment by itself.
SEGMENT_CHARACTERS = 16_000_000
_LEAST_SEGMENT_CHARACTERS = 1_000_000
# The memory that a character takes while its segment is built, and while it waits for a worker.
_BUILDING_BYTES, _WAITING_BYTES = 36, 20
# Sorting is bound by memory, so more segments at a time would take more room and no less time.
_BUILT_AT_ONCE = 4
# Below this a segment costs searches more than it costs to build again.
_TINY = 32_000
# A segment is built again once this share of it has been deleted, or at once if it is small.
_WASTE = 0.1
_QUICKLY_BUILT = 1_000_000


def within(spare: int, *, on_workers: bool) -> tuple[int, int]:
    """The most characters of a segment, and the segments to build at once, in `spare` bytes."""
    size = min(max(spare // _BUILDING_BYTES, _LEAST_SEGMENT_CHARACTERS), SEGMENT_CHARACTERS)
    if on_workers:
        return size, max(min(spare // (size * _WAITING_BYTES), spread_width()), 1)
    return size, max(min(spare // (size * _BUILDING_BYTES), spread_width(), _BUILT_AT_ONCE), 1)


def cut(sizes: Sequence[int], limit: int) -> list[range]:
    """Cut new documents into as few runs as the limit allows, of about one size."""
    total = sum(sizes)
    even = total // max(-(-total // limit), 1) + max(sizes, default=0)
    return batches(sizes, min(even, limit))


def merges(built: Sequence[int], live: Sequence[int], limit: int, *, fully: bool) -> list[range]:
    """Runs of segments to build again as one, given each one's characters then and now.

    A segment joins those after it once they have as much together, as digits carry in a binary
    counter. So n documents added one by one leave about log n segments, at n log n work.
    """
    runs, end = [], len(live)
    while end:
        start, total = end - 1, live[end - 1]
        while start and total + live[start - 1] <= limit:
            if not fully and live[start - 1] > max(total, _TINY):
                break
            start, total = start - 1, total + live[start - 1]
        waste = built[start] - live[start]
        worthwhile = fully or waste >= _WASTE * built[start] or total <= _QUICKLY_BUILT
        if end - start > 1 or (waste and worthwhile):
            runs.append(range(start, end))
        end = start
    return runs
