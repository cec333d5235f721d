"""The reference work from end to end, with how often each stretch of it is quoted."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise

from pecia.services.alignment.quotations.citing import citation
from pecia.services.alignment.quotations.ranking import Borrowing
from pecia.services.alignment.quotations.reference import Reference
from pecia.services.alignment.quotations.units import Unit
from pecia.shared.contracts.quotations import QuotedPassage, QuotedWork

# A Bible's stretches are about a chapter long, and a short poem's about a line.
_STRETCHES, _SHORTEST_STRETCH = 1000, 40
# With more than this, neighbouring works are shown together.
_MOST_WORKS = 150
# A single work is shown by its acts or books, unless it has more than this.
_MOST_DIVISIONS = 50


def quoted_works(
    reference: Reference,
    best: Sequence[Borrowing],
    sources: Sequence[int],
    passages: Sequence[QuotedPassage],
) -> list[QuotedWork]:
    """`best` has each quotation's best source, and `sources` the document of each passage."""
    offsets = reference.offsets
    beginnings = _beginnings(reference, sources, lambda unit: unit.work)
    if len(beginnings) == 1 and len(reference.works) == 1:
        divisions = _beginnings(reference, sources, _division)
        beginnings = divisions if len(divisions) <= _MOST_DIVISIONS else beginnings
    beginnings = _fewer(beginnings)
    starts = [start for start, _ in beginnings]
    length = max(offsets[-1] / _STRETCHES, _SHORTEST_STRETCH)
    works = []
    for (_, name), (start, end) in zip(beginnings, pairwise([*starts, offsets[-1]]), strict=False):
        count = max(round((end - start) / length), 1)
        works.append(QuotedWork(name, end - start, 0, [0] * count, [-1] * count, []))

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
        work.passages.append(place)
        for at in stretches:
            most = passages[work.peaks[at]].quotations if work.peaks[at] >= 0 else 0
            if work.strip[at] and passage.quotations > most:
                work.peaks[at] = place
    return works


def _beginnings(
    reference: Reference, sources: Sequence[int], part_of: Callable[[Unit], str]
) -> list[tuple[int, str]]:
    """Where in the whole each part begins. It may be less than a document, or several."""
    quoted = set(sources)
    beginnings: list[tuple[int, str]] = []
    for number, (work, offset) in enumerate(zip(reference.works, reference.offsets, strict=False)):
        units = reference.citable(number).units if number in quoted else [Unit(0, 0, work, "")]
        for at, (name, some) in enumerate(groupby(units, part_of)):
            if not beginnings or beginnings[-1][1] != name:
                beginnings.append((offset + (next(some).start if at else 0), name))
    return beginnings


def _division(unit: Unit) -> str:
    """Its act or book, or its own name if it has but one number."""
    return citation([unit._replace(number=re.split("[.:]", unit.number)[0])])


def _fewer(beginnings: list[tuple[int, str]]) -> list[tuple[int, str]]:
    if len(beginnings) <= _MOST_WORKS:
        return beginnings
    size = -(-len(beginnings) // (_MOST_WORKS // 3))
    groups = (beginnings[first : first + size] for first in range(0, len(beginnings), size))
    return [(some[0][0], f"{some[0][1]} to {some[-1][1]}") for some in groups]
