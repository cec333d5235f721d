"""Gather one document's matches into quoting places, each with its best source first."""

from bisect import bisect_left, insort
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pecia.services.alignment.quotations import fitted
from pecia.shared.contracts.passages import Part

# So many matches on either side are a match's context.
_NEIGHBOURS = 64


@dataclass(slots=True)
class Borrowing:
    """A match with document number `source` of the reference work, which is its side `b`."""

    source: int
    a_start: int
    a_end: int
    b_start: int
    b_end: int
    similarity: float
    parts: tuple[Part, ...]
    languages: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        source: int,
        similarity: float,
        parts: tuple[Part, ...],
        languages: tuple[str, ...] = (),
    ) -> "Borrowing":
        """It runs from the first shared word to the last."""
        a = min(one.a_start for one in parts), max(one.a_end for one in parts)
        b = min(one.b_start for one in parts), max(one.b_end for one in parts)
        return cls(source, *a, *b, similarity, parts, languages)


# The sources of one quoting place, the best first.
Ranked = list[Borrowing]


def ranked_places(
    matches: Sequence[Borrowing], offsets: Sequence[int], works: Sequence[str]
) -> list[Ranked]:
    """In the order of the text.

    `offsets` says where each source begins in the reference, and `works` what it is part of.
    """
    matches = sorted(matches, key=lambda one: (one.a_start, one.a_end, one.source, one.b_start))
    shared = np.array([(one.a_end - one.a_start) * one.similarity for one in matches]).clip(1)
    places = _places(matches, np.argsort(-shared, kind="stable").tolist())
    place_of = np.zeros(len(matches), np.int64)
    for number, members in enumerate(places):
        place_of[members] = number
    here = np.array([one.a_start for one in matches])
    there = np.array([offsets[one.source] + one.b_start for one in matches])
    work = np.unique([works[one.source] for one in matches], return_inverse=True)[1]
    # A place with several sources says little for any one of them.
    sure = 1 / np.bincount(place_of)[place_of] ** 2
    support = np.full(len(matches), fitted.LEAST_SUPPORT)
    for step in range(1, min(_NEIGHBOURS + 1, len(matches))):
        related = (place_of[step:] != place_of[:-step]) & (work[step:] == work[:-step])
        near = related / (
            (1 + (here[step:] - here[:-step]) / fitted.QUOTING_REACH)
            * (1 + abs(there[step:] - there[:-step]) / fitted.SOURCE_REACH)
        )
        support[step:] += near * sure[:-step]
        support[:-step] += near * sure[step:]
    merit = np.log(shared) + fitted.CONTEXT_WEIGHT * np.log(support)
    merit[[min(one, key=there.__getitem__) for one in places]] += fitted.FIRST_IN_WORK
    ranked = [[matches[at] for at in sorted(one, key=lambda at: -merit[at])] for one in places]
    return _run_together(sorted(ranked, key=lambda place: place[0].a_start))


def _run_together(places: list[Ranked]) -> list[Ranked]:
    """A quotation that leaves out a clause may have come as two matches, and must count once."""
    whole: list[Ranked] = []
    for place in places:
        if not (whole and _goes_on(whole[-1][0], place[0])):
            whole.append(place)
            continue
        for at, first in enumerate(whole[-1]):
            if second := next((one for one in place if _goes_on(first, one)), None):
                place.remove(second)
                whole[-1][at] = _joined(first, second)
        whole[-1] += place
    return whole


def _goes_on(first: Borrowing, second: Borrowing) -> bool:
    return (
        first.source == second.source
        and first.languages == second.languages
        and second.a_start - first.a_end <= fitted.LONGEST_ASIDE
        and first.b_start < second.b_start <= first.b_end + fitted.LONGEST_OMISSION
        and first.b_end < second.b_end
    )


def _joined(first: Borrowing, second: Borrowing) -> Borrowing:
    one = Borrowing.of(first.source, 0, first.parts + second.parts, first.languages)
    shared = sum((half.a_end - half.a_start) * half.similarity for half in (first, second))
    longer = max(one.a_end - one.a_start, one.b_end - one.b_start)
    return replace(one, similarity=round(min(shared / longer, 1), 4))


def _places(matches: Sequence[Borrowing], strongest_first: list[int]) -> list[list[int]]:
    """A match joins a stronger one if either lies mostly within the other.

    So two quotations in a row stay apart, though both may claim the word between them.
    """
    leaders: list[int] = []
    members: dict[int, list[int]] = {}
    for at in strongest_first:
        one, after = matches[at], bisect_left(leaders, at)
        beside = leaders[max(after - 1, 0) : after + 1]
        overlap, leader = max(((_overlap(one, matches[n]), n) for n in beside), default=(0, at))
        if overlap > 1 / 2:
            members[leader].append(at)
        else:
            insort(leaders, at)
            members[at] = [at]
    return list(members.values())


def _overlap(one: Borrowing, other: Borrowing) -> float:
    common = min(one.a_end, other.a_end) - max(one.a_start, other.a_start)
    return common / max(min(one.a_end - one.a_start, other.a_end - other.a_start), 1)
