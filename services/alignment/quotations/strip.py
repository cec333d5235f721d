"""The reference work from end to end, with how often each stretch of it is quoted."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from pecia.services.alignment.quotations.ranking import Borrowing
from pecia.services.alignment.quotations.reference import Reference
from pecia.shared.contracts.quotations import QuotedPassage, QuotedWork

# A Bible's stretches are about a chapter long, and a short poem's about a line.
_STRETCHES, _SHORTEST_STRETCH = 1200, 40
# With more than this, neighbouring works are shown together.
_MOST_WORKS = 150


def quoted_works(
    reference: Reference,
    best: Sequence[Borrowing],
    sources: Sequence[int],
    passages: Sequence[QuotedPassage],
) -> list[QuotedWork]:
    """`best` has each quotation's best source, and `sources` the document of each passage."""
    offsets = reference.offsets
    beginnings = _fewer([next(run) for _, run in groupby(_starts(reference, sources), _name)])
    starts = [start for start, _ in beginnings]
    length = max(offsets[-1] / _STRETCHES, _SHORTEST_STRETCH)
    works = []
    for (_, name), (start, end) in zip(beginnings, pairwise([*starts, offsets[-1]]), strict=False):
        count = max(round((end - start) / length), 1)
        works.append(QuotedWork(name, end - start, 0, [0] * count, [-1] * count))

    def touched(source: int, start: int, end: int) -> tuple[QuotedWork, range]:
        at = bisect_right(starts, offsets[source] + (start + end) // 2) - 1
        work, stretches = works[at], len(works[at].strip)
        first, last = (
            (offsets[source] + edge - starts[at]) * stretches // max(work.characters, 1)
            for edge in (start, end - 1)
        )
        return work, range(max(first, 0), min(last + 1, stretches))

    for match in best:
        work, stretches = touched(match.source, match.b_start, match.b_end)
        work.quotations += 1
        for at in stretches:
            work.strip[at] += 1
    for place, (source, passage) in enumerate(zip(sources, passages, strict=True)):
        work, stretches = touched(source, passage.start, passage.end)
        for at in stretches:
            most = passages[work.peaks[at]].quotations if work.peaks[at] >= 0 else 0
            if work.strip[at] and passage.quotations > most:
                work.peaks[at] = place
    return works


def _starts(reference: Reference, sources: Sequence[int]) -> Iterator[tuple[int, str]]:
    """Where in the whole each work begins or goes on. One document may hold several."""
    quoted = set(sources)
    for number, (work, offset) in enumerate(zip(reference.works, reference.offsets, strict=False)):
        if number not in quoted:
            yield offset, work
            continue
        runs = groupby(reference.citable(number).units, lambda one: one.work)
        for at, (name, units) in enumerate(runs):
            yield offset + (next(units).start if at else 0), name


def _name(beginning: tuple[int, str]) -> str:
    return beginning[1]


def _fewer(beginnings: list[tuple[int, str]]) -> list[tuple[int, str]]:
    if len(beginnings) <= _MOST_WORKS:
        return beginnings
    size = -(-len(beginnings) // (_MOST_WORKS // 3))
    groups = (beginnings[first : first + size] for first in range(0, len(beginnings), size))
    return [(some[0][0], f"{some[0][1]} to {some[-1][1]}") for some in groups]
