"""The report of deposit checks: one page that needs no script, and prints."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np

from pecia.shared.contracts.deposits import DepositMatch, LeftOut, Source
from pecia.shared.contracts.kept_checks import CheckReport
from pecia.shared.contracts.layout import Place
from pecia.shared.contracts.operation import File
from pecia.shared.contracts.passages import Span
from pecia.shared.sequences.differences import differences
from pecia.shared.sequences.synopsis import Cell, side_by_side
from pecia.shared.sequences.translation import Translation
from pecia.shared.writers.report.templates import TEMPLATES

# More colours than these cannot be told apart. Letters name the sources in any case.
_TONES = 6
# Of a longer passage the columns show this much of either end. The deposit is always whole.
_LONGEST_PASSAGE, _OPENING, _ENDING = 4000, 2400, 800
# Once a deposit's columns have this many characters, further passages are only listed.
_MOST_CHARACTERS = 2_000_000

# Stretches of a text, each with whether it differs from the other side.
Marked = list[tuple[str, bool]]


@dataclass
class ShownPassage:
    match: DepositMatch
    source: "ShownSource"
    # One row of the deposit and the source, or the two ends of a long passage.
    rows: list[tuple[Marked, Marked]]
    note: str | None
    # In their place, a match by meaning has its pairs of sentences.
    pairs: list[list[Cell]] = field(default_factory=list)


@dataclass
class ShownSource:
    source: Source
    siglum: str
    tone: int
    in_batch: bool
    note: str | None
    passages: list[ShownPassage]


class Stretch(NamedTuple):
    """A piece of the deposit. `opens` is set where its passage first shows."""

    text: str
    page: Place | None
    passage: ShownPassage | None
    left_out: LeftOut | None
    opens: bool


def report_file(reports: Sequence[CheckReport]) -> File:
    shown = [(one, sources := _sources(one), _stretches(one, sources)) for one in reports]
    page = TEMPLATES.get_template("check.html").render(
        shown=shown, pages_of=_pages_of, percent=_percent
    )
    stem = PurePosixPath(reports[0].check.id).stem if len(reports) == 1 else "deposits"
    name = re.sub(r"[^\w.-]+", "-", stem)[:80]
    content = page.encode(errors="replace")
    return File(name=f"{name}-report.html", media_type="text/html; charset=utf-8", content=content)


def _sources(report: CheckReport) -> list[ShownSource]:
    notes = {(one.source, one.match): one.note for one in report.dismissals}
    check, shown, room = report.check, [], _MOST_CHARACTERS
    unmarked: list[tuple[ShownPassage, str, str]] = []
    for rank, source in enumerate([*check.sources, *check.batch]):
        siglum = chr(ord("A") + rank % 26) + (str(rank // 26 + 1) if rank >= 26 else "")
        in_batch, note = rank >= len(check.sources), notes.get((source.document, None))
        shown.append(one := ShownSource(source, siglum, min(rank, _TONES), in_batch, note, []))
        for match in sorted(source.matches, key=lambda match: match.a.start):
            passage = ShownPassage(match, one, [], notes.get((source.document, match.number)))
            one.passages.append(passage)
            if match.by == "meaning" and match.a_text and match.b_text and room > 0:
                translation = Translation.of(match, match.words)
                passage.pairs = side_by_side([match.a_text, match.b_text], {1: translation})
                room -= len(match.a_text) + len(match.b_text)
                continue
            for a, b in _ends(match.a_text or "", match.b_text or "") if room > 0 else ():
                unmarked.append((passage, a, b))
                room -= len(a) + len(b)
    texts = [text for _, a, b in unmarked for text in (a, b)]
    found = differences(texts, ((at, at + 1) for at in range(0, len(texts), 2))) if texts else []
    for (passage, a, b), unlike in zip(unmarked, found, strict=True):
        # Where the two sides were cut, they differ only by the cut.
        if len(a) < len(passage.match.a_text or "") or len(b) < len(passage.match.b_text or ""):
            unlike = unlike[1:] if passage.rows else unlike[:-1]
        in_a = _marked(a, [(one.a_start, one.a_end) for one in unlike if b])
        passage.rows.append((in_a, _marked(b, [(one.b_start, one.b_end) for one in unlike])))
    return shown


def _ends(a: str, b: str) -> list[tuple[str, str]]:
    if min(len(a), len(b) or len(a)) <= _LONGEST_PASSAGE:
        return [(a, b)]
    return [(a[:_OPENING], b[:_OPENING]), (a[-_ENDING:], b[-_ENDING:])]


def _marked(text: str, spans: list[tuple[int, int]]) -> Marked:
    cuts = [0, *(end for span in spans for end in span), len(text)]
    pieces = ((text[start:end], bool(at % 2)) for at, (start, end) in enumerate(pairwise(cuts)))
    return [piece for piece in pieces if piece[0]]


def _stretches(report: CheckReport, sources: list[ShownSource]) -> Iterator[Stretch]:
    """Where sources overlap, the one that is listed first shows."""
    text, left_out = report.text, report.check.left_out
    passages = [one for source in sources for one in source.passages if not one.match.dismissed]
    # From 1 a passage, from -1 downwards what is left out.
    owners = np.zeros(len(text), np.int32)
    for place in reversed(range(len(passages))):
        for part in passages[place].match.parts:
            owners[part.a_start : part.a_end] = place + 1
    for place, one in enumerate(left_out):
        owners[one.span.start : one.span.end] = -place - 1
    pages = {one.start: one for one in report.pages} if report.pages[1:] else {}
    cuts = sorted({0, len(text), *pages, *(np.flatnonzero(np.diff(owners)) + 1).tolist()})
    last = 0
    for start, end in pairwise(cuts):
        owner = int(owners[start])
        passage = passages[owner - 1] if owner > 0 else None
        left = left_out[-owner - 1] if owner < 0 else None
        opens = owner > 0 and (owner != last or start in pages)
        yield Stretch(text[start:end], pages.get(start), passage, left, opens)
        last = owner if owner > 0 else last


def _pages_of(span: Span, pages: Sequence[Place] = ()) -> str:
    """By the numbers that are printed on them. `pages` serve a span that has no places."""
    places = span.places
    if not places and pages[1:]:
        first, last = (
            max(bisect_right(pages, at, key=lambda one: one.start) - 1, 0)
            for at in (span.start, span.end - 1)
        )
        places = pages[first], pages[last]
    if not places:
        return f"characters {span.start:,}–{span.end:,}"
    start, end = (one.label or str(one.page) for one in (places[0], places[-1]))
    return f"p. {start}" if places[0].page == places[-1].page else f"pp. {start}–{end}"


def _percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}".replace(".0%", "%")
