"""Name a stretch of a document as people cite it: Jn 3:16–18, Hamlet 3.1.56, Essays, p. 12."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby

from pecia.services.alignment.quotations import fitted
from pecia.services.alignment.quotations.units import Unit, units_of
from pecia.shared.contracts.held import HeldDocument


class Citable:
    """Make one for a document, and ask it about as many stretches as there are."""

    def __init__(self, document: HeldDocument) -> None:
        self.id, self.text = document.id, document.text
        own, others = units_of(document)
        self.units = own or others
        whole = [Unit(0, len(self.text), others[0].work, "")]
        self._choices = [_Ordered(units) for units in (own, others, whole)]

    def cited(self, spans: Iterable[tuple[int, int]]) -> list[Unit]:
        """The units that these spans take in, in order and each name once."""
        spans = list(spans)
        taken = next(filter(None, (one.overlaps(spans) for one in self._choices)), None) or {}
        if len(taken) < 2:
            return list(taken)
        # A speaker's name or a heading belongs only to the division round the lines.
        above = {_steps(one.number)[0][:-1] for one in taken}
        units = sorted(one for one in taken if one.number not in above) or sorted(taken)
        enough = min(fitted.LEAST_CITED, max(taken[one] for one in units))
        kept = (
            one
            for one in units
            if taken[one] >= min(enough, (one.end - one.start) * fitted.LEAST_CITED_SHARE)
        )
        named: dict[str, Unit] = {}
        for one in kept:
            named.setdefault(citation([one]), one)
        return list(named.values())


class _Ordered:
    def __init__(self, units: list[Unit]) -> None:
        self._units = units
        self._starts = [one.start for one in units]
        self._reached = list(accumulate((one.end for one in units), max))

    def overlaps(self, spans: Iterable[tuple[int, int]]) -> dict[Unit, int]:
        taken: dict[Unit, int] = {}
        for start, end in spans:
            first, last = bisect_right(self._reached, start), bisect_left(self._starts, end)
            for one in self._units[first:last]:
                if one.end > start:
                    taken[one] = taken.get(one, 0) + min(end, one.end) - max(start, one.start)
        return taken


def citation(units: Sequence[Unit]) -> str:
    if len(units) == 1:
        return _within_work(units)
    return "; ".join(_within_work(list(some)) for _, some in groupby(units, lambda one: one.work))


def _within_work(units: Sequence[Unit]) -> str:
    first = units[0]
    if len(units) == 1:
        return f"{first.work}{f', {first.sign}' if first.sign else ''} {first.number}".rstrip()
    runs = [[first.number]]
    for one in units[1:]:
        if _skips(runs[-1][-1], one.number):
            runs.append([one.number])
        else:
            runs[-1][1:] = [one.number]
    numbers, before = "", ""
    for run in runs:
        for joint, number in zip((", ", "–"), run, strict=False):
            division, last = _steps(number)
            numbers += joint + (last if before and division == before else number)
            before = division
    sign = first.sign and f", {first.sign[0]}{first.sign}"
    return f"{first.work}{sign} {numbers[2:]}"


def _steps(number: str) -> tuple[str, str]:
    cut = max(number.rfind("."), number.rfind(":")) + 1
    return number[:cut], number[cut:]


def _skips(earlier: str, later: str) -> bool:
    (division, first), (other, second) = _steps(earlier), _steps(later)
    are_numbers = all(one.isdecimal() and len(one) < 10 for one in (first, second))
    return division == other and are_numbers and int(second) != int(first) + 1


def is_within(name: str, wanted: str) -> bool:
    """Whether a passage is the one wanted or lies in it, however its steps are punctuated."""
    steps, leading = (re.findall(r"\w+", one.casefold()) for one in (name, wanted))
    return steps[: len(leading)] == leading
