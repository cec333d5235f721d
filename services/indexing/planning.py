"""Decide how documents are cut into segments, and which segments are merged."""

from collections.abc import Sequence

from pecia.shared.parallel import batches

# Building takes about 30 bytes of memory a character. A longer document is a segment by itself.
SEGMENT_CHARACTERS = 16_000_000
# Below this a segment costs searches more than it costs to build again.
_TINY = 32_000
# A segment is built again once this share of it has been deleted, or at once if it is small.
_WASTE = 0.1
_QUICKLY_BUILT = 1_000_000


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
