"""An alignment as a table of two witnesses: for people, as TEI and as CollateX JSON."""

import io
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise, zip_longest
from pathlib import Path
from typing import Any

from rich.cells import cell_len

from pecia.shared.contracts.operation import File
from pecia.shared.contracts.passages import Part
from pecia.shared.contracts.words import AlignmentFormat, Link, Range, WordAlignment, WordPair
from pecia.shared.pages.direction import runs_from_right
from pecia.shared.sequences.synopsis import Cell, side_by_side
from pecia.shared.sequences.translation import Translation

_FILES = {
    "text": ("txt", "text/plain; charset=utf-8"),
    "html": ("html", "text/html; charset=utf-8"),
    "tei": ("xml", "application/tei+xml"),
    "collatex": ("json", "application/json"),
}
_LINE = 100
# Keeps digits and marks in their own columns when a line is shown from the right.
_RIGHT_TO_LEFT_MARK = "\u200f"
_LAYOUT = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
_MARKS = {
    "spelling": "~",
    "confusable": "?",
    "similar": "≈",
    "other-number": "≠",
    "abbreviation": ".",
    "fragment": "…",
    "acronym": ":",
    "number": "#",
    "gematria": "#",
    "split": "|",
    "merged": "|",
    "listed": "=",
    "vectors": "≈",
    "recurring": "≈",
    "place": "≠",
    "phrase": "≠",
    "transposed": "^",
    "unlinked": "-",
}


@dataclass(slots=True)
class Column:
    """Words with what follows them. A transposed link has two columns, with one `move`."""

    a: list[str]
    b: list[str]
    kind: str
    score: float | None = None
    move: int | None = None


def exported(
    kind: AlignmentFormat, alignment: WordAlignment, pair: WordPair, sides: tuple[Range, Range]
) -> File:
    names = [pair.passage.a.document, pair.passage.b.document] if pair.passage else ["a", "b"]
    if names[0] == names[1]:
        names = [f"{name} {side.start}" for name, side in zip(names, sides, strict=True)]
    from_right = runs_from_right(pair.a[sides[0].start : sides[0].end] or pair.b)
    rows = _sentence_rows(alignment, pair, sides) if alignment.sentences else []
    columns = [Column(_words(_text_of(a)), _words(_text_of(b)), "meaning") for a, b in rows]
    columns = columns or list(_columns(alignment, pair, sides))
    if kind == "text":
        content = _two_columns(rows) if rows else _synopsis(columns, from_right)
    elif kind == "html":
        match = pair.passage
        content = _page("sentences.html" if rows else "alignment.html").render(
            alignment=alignment,
            names=names,
            columns=columns,
            from_right=from_right,
            rows=rows,
            languages=[match.a_language, match.b_language] if match else [None, None],
        )
    else:
        from pecia.shared.sequences.collation import Collation, Segment
        from pecia.shared.writers.collation import to_collatex_json, to_tei

        table = Collation(names, [Segment([one.a, one.b], kind=one.kind) for one in columns])
        content = to_tei(table, " and ".join(names)) if kind == "tei" else to_collatex_json(table)
    suffix, media_type = _FILES[kind]
    encoded = content.encode(errors="replace")
    return File(name=f"alignment.{suffix}", media_type=media_type, content=encoded)


def _sentence_rows(
    alignment: WordAlignment, pair: WordPair, sides: tuple[Range, Range]
) -> list[list[Cell]]:
    a, b = sides
    words = [Part(one.a.start, one.a.end, one.b.start, one.b.end) for one in alignment.links]
    translation = Translation(alignment.sentences, words).counted_from(a.start, b.start)
    return side_by_side([pair.a[a.start : a.end], pair.b[b.start : b.end]], {1: translation})


def _text_of(cell: Cell) -> str:
    return "".join(one.text for one in cell)


def _two_columns(rows: list[list[Cell]]) -> str:
    """Each pair of sentences side by side, with its linked words beside them."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.HORIZONTALS, show_header=False, show_lines=True, show_edge=False)
    for _ in range(3):
        table.add_column(width=_LINE // 3 - 3, overflow="fold")
    for row in rows:
        links = (f"{one.instead_of} = {one.text}" for one in row[1] if one.change == "translated")
        cells = *map(_text_of, row), ", ".join(links)
        table.add_row(*(Text(_LAYOUT.sub(" ", cell).strip()) for cell in cells))
    Console(file=(written := io.StringIO()), width=_LINE, color_system=None).print(table)
    return "".join(f"{line.rstrip()}\n" for line in written.getvalue().splitlines())


def _tokens(text: str, whole: Range, spans: list[Range]) -> list[tuple[int, str]]:
    """Each span's start, and its text with its share of what lies between the spans."""
    spans = sorted(spans, key=lambda span: span.start)
    cuts = [whole.start]
    for before, span in pairwise(spans):
        between = text[before.end : span.start]
        # An opening bracket or quotation mark goes with the word that follows it.
        opening = len(between.split()[-1]) if " " in between and between[-1].strip() else 0
        cuts.append(span.start - opening)
    pieces = (text[start:end] for start, end in pairwise([*cuts, whole.end]))
    return list(zip([span.start for span in spans] or [whole.start], pieces, strict=True))


def _columns(
    alignment: WordAlignment, pair: WordPair, sides: tuple[Range, Range]
) -> Iterator[Column]:
    links = alignment.links
    a = _tokens(pair.a, sides[0], [*(link.a for link in links), *alignment.unlinked_a])
    b = _tokens(pair.b, sides[1], [*(link.b for link in links), *alignment.unlinked_b])
    moved = list(enumerate((link for link in links if link.transposed), 1))
    a_moves = {link.a.start: (move, link) for move, link in moved}
    b_moves = {link.b.start: (move, link) for move, link in moved}

    def alone(token: tuple[int, str], moves: dict[int, tuple[int, Link]]) -> Column:
        cells = (_words(token[1]), []) if moves is a_moves else ([], _words(token[1]))
        if token[0] in moves:
            return Column(*cells, "transposed", moves[token[0]][1].score, moves[token[0]][0])
        return Column(*cells, "unlinked")

    i = j = 0
    for link in chain((link for link in links if not link.transposed), [None]):
        i_end = bisect_left(a, (link.a.start, ""), i) if link else len(a)
        j_end = bisect_left(b, (link.b.start, ""), j) if link else len(b)
        above = [alone(token, a_moves) for token in a[i:i_end] if token[1]]
        below = [alone(token, b_moves) for token in b[j:j_end] if token[1]]
        if all(column.kind == "unlinked" for column in above + below):
            for one, other in zip_longest(above, below):
                yield Column(one.a if one else [], other.b if other else [], "unlinked")
        else:
            yield from above + below
        if link:
            yield Column(_words(a[i_end][1]), _words(b[j_end][1]), link.method, link.score)
            i, j = i_end + 1, j_end + 1


def _words(text: str) -> list[str]:
    return re.findall(r"\s*\S+\s*|\s+", text)


def _synopsis(columns: list[Column], from_right: bool) -> str:
    """Each word of `a` above its partner, with a mark below where they differ."""
    blocks: list[list[list[str]]] = []
    room, mark = 0, _RIGHT_TO_LEFT_MARK * from_right
    for column in columns:
        cells = [_LAYOUT.sub(" ", "".join(side)).strip() for side in (column.a, column.b)]
        cells.append(_MARKS.get(column.kind, "") + str(column.move or ""))
        width = max(map(cell_len, cells)) + 1
        if width > room:
            blocks.append([[], [], []])
            room = _LINE
        room -= width
        for line, cell in zip(blocks[-1], cells, strict=True):
            line.append(mark + cell + mark + " " * (width - cell_len(cell)))
    lines = (["".join(line).rstrip() for line in block] for block in blocks)
    shown = [
        "".join(f"{line}\n" for line in block[: 2 + bool(block[2].strip(mark + " "))])
        for block in lines
    ]
    used: dict[str, list[str]] = {}
    for kind in sorted({column.kind for column in columns} - {"same"}):
        used.setdefault(_MARKS[kind], []).append(kind)
    legend = "   ".join(f"{sign} {', '.join(names)}" for sign, names in used.items())
    return "\n".join([*shown, f"{legend}\n"] if legend else shown)


@cache
def _page(name: str) -> Any:
    from pecia.shared.writers.report.templates import TEMPLATES

    return TEMPLATES.from_string(Path(__file__).with_name(name).read_text("utf-8"))
