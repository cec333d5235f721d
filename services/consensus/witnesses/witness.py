"""One copy's running text, and what is known about each part of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pecia.services.consensus.blocks import CELLS
from pecia.services.consensus.symbols import SOFT, text_of
from pecia.services.consensus.witnesses.marks import CERTAIN, marked_lines
from pecia.services.consensus.witnesses.running_text import running_text
from pecia.shared.compute.arrays import Bools, Int32s, Int64s, UInt8s
from pecia.shared.contracts.documents import Document
from pecia.shared.pages.fitted import DEEPEST
from pecia.shared.pages.lines import CAPTION
from pecia.shared.pages.printed import NO_BOX, Rectangle
from pecia.shared.pages.rows import HEADING, RUNNING, Row, by_page, joined
from pecia.shared.pages.structure import structured

# A title page lies within this many lines of the start.
_TITLE_LINES = 40
LINE = np.dtype(
    [
        ("start", np.int64),
        ("page", np.int32),
        ("paragraph", np.float32),
        ("verse", np.bool_),
        ("early", np.bool_),
        ("suspect", np.bool_),
        ("role", np.int8),
        ("level", np.int16),
    ]
)


class Aside(NamedTuple):
    """Text that is not part of the running text, and the offset in that where it belongs.

    `box` is that of a caption's picture, and `sureness` the evidence that a note is called there.
    """

    kind: str
    text: str
    at: int
    page: int
    box: Rectangle = NO_BOX
    sureness: float = 0.0
    doubt: str = ""


@dataclass(frozen=True)
class Witness:
    """`codes` are the running text's code points, and `marks` the confidence and slant of each.

    `lines` has a LINE for each printed line: its offset, its page, the evidence that a paragraph
    starts with it, whether it goes on with verse, starts with a capital after a short line or may
    be a caption, its role's place in RUNNING, and its level. `measured` says whether boxes showed
    these. `doubts` are asides without text, one for each line whose role is unsure.
    """

    name: str
    codes: Int32s
    marks: UInt8s
    lines: np.ndarray
    labels: list[str | None]
    asides: list[Aside]
    habits: Counter[str]
    first_pages: list[list[Row]]
    measured: bool
    doubts: list[Aside]

    def text(self, start: int, end: int) -> str:
        return text_of(self.codes[start:end]).replace(SOFT, "").strip()

    def page_at(self, offset: int) -> int:
        line = int(np.searchsorted(self.lines["start"], offset, "right")) - 1
        return int(self.lines["page"][max(line, 0)])

    def page_starts(self) -> Int64s:
        """The offsets at which a page is turned."""
        return np.asarray(self.lines["start"][1:][np.diff(self.lines["page"]) != 0])

    def cell_edges(self) -> Int64s:
        """The offset of the space on either side of each cell."""
        cells = np.isin(RUNNING, CELLS)[self.lines["role"]]
        return np.asarray(self.lines["start"][1:][cells[:-1] | cells[1:]] - 1)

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
        return replace(
            self,
            codes=self.codes[kept],
            marks=self.marks[kept],
            lines=lines,
            asides=[aside._replace(at=int(moved[aside.at])) for aside in asides],
            doubts=[one._replace(at=int(moved[one.at])) for one in self.doubts if kept[one.at]],
        )


def witness_of(document: Document, notes: Sequence[str] = ()) -> Witness:
    """`notes` are those that other copies have shown, and this one may run into its text."""
    lines, line_marks, boxes = marked_lines(document)
    rows, measured = structured(lines, line_marks, boxes, notes)
    body = [row for row in rows if row.role in RUNNING]
    codes, origins, habits = running_text(
        [row.text for row in body], [row.role in CELLS for row in body]
    )
    starts = np.cumsum([0, *(len(row.text) + 1 for row in body)])
    if line_marks:
        marks = np.frombuffer(bytes([CERTAIN]).join(row.marks for row in body), np.uint8)[origins]
    else:
        marks = np.full(len(codes), CERTAIN, np.uint8)
    offsets = np.searchsorted(origins, starts[:-1]).tolist()
    table = np.array(list(map(_line, body, offsets)), LINE)
    asides = _asides(rows, dict(zip(body, starts.tolist(), strict=False)), int(starts[-1]))
    places = np.searchsorted(origins, np.array([one.at for one in asides], origins.dtype)).tolist()
    return Witness(
        document.id,
        codes,
        marks,
        table,
        lines.labels,
        [aside._replace(at=at) for aside, at in zip(asides, places, strict=True)],
        habits,
        list(by_page(rows[:_TITLE_LINES])),
        measured,
        [
            Aside(row.role, "", at, row.page, doubt=row.doubt)
            for row, at in zip(body, offsets, strict=True)
            if row.doubt and at < len(codes)
        ],
    )


def _line(row: Row, start: int) -> tuple[object, ...]:
    level = min(max(row.level, 1), DEEPEST) if row.role == HEADING else row.level
    role = RUNNING.index(row.role)
    return start, row.page, row.begins, row.new_line, row.early, row.suspect, role, level


def _asides(rows: list[Row], starts: dict[Row, int], end: int) -> list[Aside]:
    """With their offsets among the lines of the running text, which `starts` gives."""
    groups: list[tuple[list[Row], int]] = []
    at = 0
    for before, row in zip([None, *rows], rows, strict=False):
        if row in starts:
            at = starts[row] + len(row.text) + 1
        elif before and before.role == row.role and _goes_on(before, row):
            groups[-1][0].append(row)
        else:
            groups.append(([row], starts[row.call[0]] + row.call[1] if row.call else min(at, end)))
    return [
        Aside(row.role, row.text, at, row.page, row.picture or NO_BOX, row.sureness, row.doubt)
        for row, at in ((joined(own) if len(own) > 1 else own[0], at) for own, at in groups)
    ]


def _goes_on(before: Row, row: Row) -> bool:
    if row.role == "marginalia":
        return row.page == before.page and 0 < row.y - before.y < 1.5
    return row.role == CAPTION and not (row.apart or row.picture or before.picture)
