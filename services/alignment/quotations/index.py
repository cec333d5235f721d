"""Count quotations by passage, document and year."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from pecia.services.alignment.quotations.citing import citation
from pecia.services.alignment.quotations.ranking import Borrowing, Ranked
from pecia.services.alignment.quotations.reference import Reference
from pecia.services.alignment.quotations.strip import quoted_works
from pecia.services.alignment.quotations.units import Unit
from pecia.shared.contracts.quotations import (
    PassageDocument,
    PassageIndex,
    PassageYear,
    QuotedPassage,
    QuotingDocument,
    QuotingYear,
)
from pecia.shared.text.dates import DateInterval, date_key, interval_of

_LONGEST_TEXT = 500


@dataclass(slots=True)
class Searched:
    """A document of the quoting corpus, with its quoting places."""

    id: str
    characters: int
    series: str | None
    title: str | None
    date: str | None
    places: list[Ranked]


@dataclass(slots=True)
class _Tally:
    source: int
    unit: Unit
    first_quoted: int
    parallels: int = 0
    documents: Counter[str] = field(default_factory=Counter)
    years: Counter[str] = field(default_factory=Counter)


def passage_index(corpus: Iterable[Searched], reference: Reference) -> PassageIndex:
    tallies: dict[tuple[int, str], _Tally] = {}
    documents: list[QuotingDocument] = []
    years: dict[str, QuotingYear] = {}
    best: list[Borrowing] = []
    for one in corpus:
        year = _year(one.date)
        total = years.setdefault(year, QuotingYear(year, 0, 0, 0))
        total.quotations += len(one.places)
        total.documents += 1
        total.characters += one.characters
        if one.places:
            best += (place[0] for place in one.places)
            counts = len(one.places), _count(one, year, reference, tallies), _share(one)
            documents.append(
                QuotingDocument(one.id, *counts, year, one.series, one.title, one.date)
            )
    documents.sort(key=lambda one: _in_time(one.date))
    ranks = {one.document: rank for rank, one in enumerate(documents)}
    ordered = sorted(tallies.values(), key=lambda one: (one.source, one.unit))
    passages = [_passage(one, reference, ranks) for one in ordered]
    return PassageIndex(
        quotations=len(best),
        passages=passages,
        documents=documents,
        years=sorted(years.values(), key=lambda one: _in_time(one.year)),
        works=quoted_works(reference, best, [one.source for one in ordered], passages),
    )


def _count(
    document: Searched, year: str, reference: Reference, tallies: dict[tuple[int, str], _Tally]
) -> int:
    """Add a document's places to the tallies, and say how many passages it quotes."""
    quoted = set()
    for place in document.places:
        seen = set()
        for match in place:
            for unit in reference.cited(match):
                if (key := (match.source, citation([unit]))) in seen:
                    continue
                seen.add(key)
                if key not in tallies:
                    tallies[key] = _Tally(match.source, unit, match.b_start)
                if match is place[0]:
                    quoted.add(key)
                    tallies[key].documents[document.id] += 1
                    tallies[key].years[year] += 1
                else:
                    tallies[key].parallels += 1
    return len(quoted)


def _share(document: Searched) -> float:
    parts = sorted((one.a_start, one.a_end) for place in document.places for one in place[0].parts)
    total = reached = 0
    for start, end in parts:
        total, reached = total + max(0, end - max(start, reached)), max(reached, end)
    return round(total / document.characters, 4)


def _passage(tally: _Tally, reference: Reference, ranks: dict[str, int]) -> QuotedPassage:
    document, unit = reference.citable(tally.source), tally.unit
    end = min(unit.end, len(document.text))
    start = max(tally.first_quoted, unit.start) if end - unit.start > _LONGEST_TEXT else unit.start
    text = document.text[start : min(end, start + _LONGEST_TEXT)].strip()
    documents = sorted(tally.documents, key=ranks.__getitem__)
    return QuotedPassage(
        citation=citation([unit]),
        work=unit.work,
        document=document.id,
        start=unit.start,
        end=end,
        text="…" * (start > unit.start) + text + "…" * (start + _LONGEST_TEXT < end),
        quotations=tally.documents.total(),
        parallels=tally.parallels,
        documents=[PassageDocument(name, tally.documents[name]) for name in documents],
        years=[PassageYear(year, tally.years[year]) for year in sorted(tally.years, key=_in_time)],
    )


def _year(date: str | None) -> str:
    """The year in which a date lies, or else the years of its interval."""
    interval = interval_of(date)
    return str(DateInterval(interval.start[:1], interval.end[:1])) if interval else ""


def _in_time(date: str | None) -> tuple[bool, int, str]:
    return not date, date_key(date) or 0, date or ""
