"""Decide how documents are cut into segments, and which segments are merged."""

from collections.abc import Sequence

from pecia.shared.compute.parallel import batches

# A longer document is a segment by itself.
SEGMENT_CHARACTERS = 1_000_000_000
_LEAST_SEGMENT_CHARACTERS = 1_000_000
# The memory that a character takes while its segment is built: up to two bytes for its letter,
# and its share of what is being folded or sorted.
_BUILDING_BYTES = 2.75
# Texts are read and folded this share of a full segment at a time, within these bounds.
_READ_SHARE, _LEAST_READ, _MOST_READ = 1 / 64, 1_000_000, 16_000_000
# A place takes four bytes while it is sorted. The rest is for dealing buckets, and for samples.
_SORTING_BYTES = 14
# More at a time would save less in passes over the text than fresh memory costs.
_LEAST_SORTED, _MOST_SORTED = 1 << 20, 1 << 27
# Below this a segment costs searches more than it costs to build again.
_TINY = 32_000
# A segment is built again once this share or so much of it has been deleted, or at once if it is
# small. Each process that searches it sorts what was deleted, to take that off its counts.
_WASTE, _MOST_WASTE = 0.1, 4_000_000
_QUICKLY_BUILT = 1_000_000
# Older segments that a small budget left apart are merged in passing only up to this size.
_MERGED_IN_PASSING = 16_000_000


def segment_characters(spare: int) -> int:
    """The most characters of a segment that is built in `spare` bytes."""
    return min(max(int(spare / _BUILDING_BYTES), _LEAST_SEGMENT_CHARACTERS), SEGMENT_CHARACTERS)


def characters_read_at_once(spare: int) -> int:
    return min(max(int(_READ_SHARE * spare / _BUILDING_BYTES), _LEAST_READ), _MOST_READ)


def places_sorted_at_once(spare: int) -> int:
    return min(max(spare // _SORTING_BYTES, _LEAST_SORTED), _MOST_SORTED)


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
        if not fully and end < len(live) and total > _MERGED_IN_PASSING:
            start, total = end - 1, live[end - 1]
        waste = built[start] - live[start]
        wasteful = waste >= min(_WASTE * built[start], _MOST_WASTE)
        if end - start > 1 or (waste and (fully or wasteful or total <= _QUICKLY_BUILT)):
            runs.append(range(start, end))
        end = start
    return runs
