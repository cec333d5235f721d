"""One copy's running text, and what is known about each part of it."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from pecia.services.consensus.symbols import SOFT, code_points, text_of
from pecia.services.consensus.witnesses.breaks import line_breaks
from pecia.services.consensus.witnesses.marks import CERTAIN, marked_lines
from pecia.services.consensus.witnesses.running_text import running_text
from pecia.shared.compute.arrays import Bools, Int32s, Int64s, UInt8s
from pecia.shared.contracts.documents import Document
from pecia.shared.pages.furniture import mark_furniture
from pecia.shared.pages.hyphens import broken_end
from pecia.shared.pages.lines import BODY, CAPTION, NOTE, Lines
from pecia.shared.pages.notes import NOTE_MARK, mark_captions, mark_notes, note_call
from pecia.shared.pages.unpaged import find_pages

# A title page lies within this many lines of the start.
_TITLE_LINES = 40
_RUNNING = (BODY, "heading", "verse")
LINE = np.dtype(
    [
        ("start", np.int64),
        ("page", np.int32),
        ("paragraph", np.float32),
        ("verse", np.bool_),
        ("early", np.bool_),
        ("suspect", np.bool_),
        ("level", np.int8),
    ]
)


class Aside(NamedTuple):
    """Text that is not part of the running text, and the offset in that where it belongs."""

    kind: str
    text: str
    at: int
    page: int


@dataclass(frozen=True)
class Witness:
    """`codes` are the running text's code points, and `marks` the confidence and slant of each.

    `lines` has a LINE for each printed line: its offset, its page, the evidence that a paragraph
    starts with it, whether it goes on with verse, starts with a capital after a short line or may
    be a caption, and a heading's level.
    """

    name: str
    codes: Int32s
    marks: UInt8s
    lines: np.ndarray
    labels: list[str | None]
    asides: list[Aside]
    habits: Counter[str]
    first_pages: list[list[str]]

    def text(self, start: int, end: int) -> str:
        return text_of(self.codes[start:end]).replace(SOFT, "").strip()

    def page_at(self, offset: int) -> int:
        line = int(np.searchsorted(self.lines["start"], offset, "right")) - 1
        return int(self.lines["page"][max(line, 0)])

    def page_starts(self) -> Int64s:
        """The offsets at which a page is turned."""
        return np.asarray(self.lines["start"][1:][np.diff(self.lines["page"]) != 0])

    def suspects(self) -> Bools:
        return np.repeat(
            self.lines["suspect"], np.diff(self.lines["start"], append=len(self.codes))
        )

    def without(self, stretches: list[tuple[int, int, str]]) -> "Witness":
        """The same witness, with each stretch (start, end, kind) made an aside."""
        if not stretches:
            return self
        kept = np.ones(len(self.codes), np.bool_)
        asides = list(self.asides)
        for start, end, kind in stretches:
            kept[start:end] = False
            asides.append(Aside(kind, self.text(start, end), start, self.page_at(start)))
        moved = np.concatenate([[0], np.cumsum(kept)])
        lines = self.lines.copy()
        lines["start"] = moved[lines["start"]]
        lines = lines[np.diff(lines["start"], append=moved[-1]) > 0]
        asides = [aside._replace(at=int(moved[aside.at])) for aside in asides]
        return replace(
            self, codes=self.codes[kept], marks=self.marks[kept], lines=lines, asides=asides
        )


def witness_of(document: Document) -> Witness:
    lines, line_marks = marked_lines(document)
    opening = range(min(len(lines.texts), _TITLE_LINES))
    first_pages = [
        [lines.texts[at] for at in page] for _, page in groupby(opening, lines.pages.__getitem__)
    ]
    (mark_furniture if len(lines.labels) > 1 else find_pages)(lines)
    mark_notes(lines)
    suspects = mark_captions(lines)
    body = [index for index, role in enumerate(lines.roles) if role in _RUNNING]
    if not body:
        empty = np.zeros(0, np.uint8)
        return Witness(
            document.id, code_points(""), empty, np.zeros(0, LINE), [], [], Counter(), []
        )
    asides = _take_asides(lines, line_marks, body)
    texts = [lines.texts[index] for index in body]
    codes, origins, habits = running_text(texts)
    starts = np.cumsum([0, *(len(text) + 1 for text in texts)])
    if line_marks is None:
        marks = np.full(len(codes), CERTAIN, np.uint8)
    else:
        ending = np.array([CERTAIN], np.uint8)
        marks = np.concatenate([part for at in body for part in (line_marks[at], ending)])[origins]
    table = np.zeros(len(body), LINE)
    table["start"] = np.searchsorted(origins, starts[:-1])
    table["page"] = np.array(lines.pages)[body]
    table["paragraph"], table["verse"], table["early"] = line_breaks(lines, body)
    table["suspect"] = [index in suspects for index in body]
    table["level"] = [min(max(lines.levels[at], lines.roles[at] == "heading"), 6) for at in body]
    given = starts[np.searchsorted(body, [line for _, _, line, _, _ in asides])]
    places = np.searchsorted(origins, given + [column for *_, column, _ in asides]).tolist()
    placed = [
        Aside(kind, text, at, page)
        for (kind, text, _, _, page), at in zip(asides, places, strict=True)
    ]
    return Witness(document.id, codes, marks, table, lines.labels, placed, habits, first_pages)


def _take_asides(
    lines: Lines, marks: list[UInt8s] | None, body: list[int]
) -> list[tuple[str, str, int, int, int]]:
    """Each aside's kind, text, line, column and page. A note's call leaves the running text."""
    groups: list[list[int]] = []
    for index, role in enumerate(lines.roles):
        if role not in _RUNNING:
            follows = (
                bool(groups) and groups[-1][-1] == index - 1 and lines.roles[index - 1] == role
            )
            fresh = NOTE_MARK.match(lines.texts[index]) if role == NOTE else lines.apart[index]
            if follows and role in (NOTE, CAPTION) and not fresh:
                groups[-1].append(index)
            else:
                groups.append([index])
    on_page = {page: list(group) for page, group in groupby(body, lines.pages.__getitem__)}
    asides: list[tuple[str, str, int, int, int]] = []
    for group in groups:
        role, page = lines.roles[group[0]], lines.pages[group[0]]
        text = lines.texts[group[0]]
        for following in map(lines.texts.__getitem__, group[1:]):
            broken = broken_end(text) if following[0].islower() else None
            text = text.removesuffix(broken[1]) + following if broken else f"{text} {following}"
        line, column = group[0], 0
        if role == NOTE and (mark := NOTE_MARK.match(text)):
            text = text[mark.end() :]
            line, column = _take_call(lines, marks, on_page.get(page, []), mark[1]) or (
                line,
                column,
            )
        asides.append((role, text, line, column, page))
    return asides


def _take_call(
    lines: Lines, marks: list[UInt8s] | None, page: list[int], mark: str
) -> tuple[int, int] | None:
    call = note_call(mark)
    for index in page:
        if found := call.search(lines.texts[index]):
            lines.texts[index] = call.sub("", lines.texts[index], count=1)
            if marks:
                marks[index] = np.delete(marks[index], slice(*found.span()))
            return index, found.start()
    return None
