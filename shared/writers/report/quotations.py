"""The section of report.html on quotations, small enough to open however many there are."""

import math
from collections import defaultdict
from dataclasses import replace
from itertools import groupby

from pecia.shared.contracts.quotations import PassageIndex, Quotation, QuotedPassage
from pecia.shared.text.dates import interval_of, years_of
from pecia.shared.writers.report.templates import TEMPLATES

_MAX_PASSAGES, _MAX_QUOTATIONS, _MAX_DOCUMENTS, _MOST_QUOTED = 3000, 6000, 200, 15
_MAX_TEXT, _MAX_PARALLELS = 600, 5
# quotations.css has this many, beside that of no quotation.
_SHADES = 5


class QuotationSection:
    """Show it every quotation in turn, and it keeps those that it has room for."""

    def __init__(self, index: PassageIndex) -> None:
        self._index = index
        quoted = [at for at, one in enumerate(index.passages) if one.quotations]
        self._quoted = len(quoted)
        self._most = sorted(quoted, key=lambda at: -index.passages[at].quotations)[:_MAX_PASSAGES]
        shown = [index.passages[at] for at in self._most]
        self._wanted = {(one.document, one.citation) for one in shown}
        self._each = _most_for_each([one.quotations for one in shown])
        self._kept: dict[tuple[str, str], list[Quotation]] = defaultdict(list)

    def add(self, quotation: Quotation) -> Quotation:
        best = quotation.sources[0]
        for name in best.passages:
            key = best.document, name
            if key in self._wanted and len(self._kept[key]) < self._each:
                sources = [replace(one, text="") for one in quotation.sources]
                self._kept[key].append(replace(quotation, text=_short(quotation), sources=sources))
        return quotation

    def html(self) -> str:
        index = self._index
        shown = [(at, index.passages[at]) for at in sorted(self._most)]
        busiest = max((count for work in index.works for count in work.strip), default=0)
        return TEMPLATES.get_template("quotations.html").render(
            index=index,
            quoted=self._quoted,
            shown=set(self._most),
            most=[(at, index.passages[at]) for at in self._most[:_MOST_QUOTED]],
            by_work=[(name, list(some)) for name, some in groupby(shown, lambda one: one[1].work)],
            documents=sorted(index.documents, key=lambda one: -one.quotations)[:_MAX_DOCUMENTS],
            searched=sum(one.documents for one in index.years),
            quotations_of=self._quotations_of,
            parallels=_MAX_PARALLELS,
            busiest=busiest,
            shade=lambda count: _shade(count, busiest),
            year_label=_year_label,
        )

    def _quotations_of(self, passage: QuotedPassage) -> list[Quotation]:
        return self._kept[passage.document, passage.citation]


def _most_for_each(counts: list[int]) -> int:
    """The limit for one passage at which all together fit."""
    room = _MAX_QUOTATIONS
    for at, count in enumerate(sorted(counts)):
        if count * (len(counts) - at) > room:
            return room // (len(counts) - at)
        room -= count
    return _MAX_QUOTATIONS


def _short(quotation: Quotation) -> str:
    text, half = quotation.text, _MAX_TEXT // 2
    return text if len(text) <= _MAX_TEXT else f"{text[:half]} … {text[-half:]}"


def _shade(count: int, busiest: int) -> int:
    """On a scale of logarithms, as a few passages take most of the quotations."""
    return count and 1 + round((_SHADES - 1) * math.log(count) / math.log(max(busiest, _SHADES)))


def _year_label(year: str) -> str:
    if (interval := interval_of(year)) is None:
        return "undated"
    bound = "not after " if not interval.start else "not before " if not interval.end else ""
    return bound + years_of([year])
