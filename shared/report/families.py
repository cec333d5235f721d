"""One self-contained page of families, small enough to open at once however many there are."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2

from pecia.shared.contracts.passages import Family, FindSummary
from pecia.shared.text.synopsis import Cell, side_by_side

_MAX_FAMILIES = 200
_MAX_COLUMNS = 8
_MAX_LISTED = 100
_MAX_PASSAGE = 3000
_MAX_CHARACTERS = 1_000_000
# Copies are read further than they are shown, so that the last row shown keeps step.
_READ_AHEAD = 1000

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)


@dataclass(frozen=True)
class _Shown:
    family: Family
    rows: list[list[Cell]]
    cut_short: bool


def report_page(summary: FindSummary, families: Sequence[Family]) -> str:
    shown, characters = [], 0
    for family in families[:_MAX_FAMILIES]:
        texts = [one.text[: _MAX_PASSAGE + _READ_AHEAD] for one in family.passages[:_MAX_COLUMNS]]
        rows, length = side_by_side(texts), 0
        cut_short = any(
            len(one.text) > len(text) for one, text in zip(family.passages, texts, strict=False)
        )
        for count, row in enumerate(rows if cut_short else (), 1):
            length += max(sum(len(text) for text, _ in cell) for cell in row)
            if length >= _MAX_PASSAGE:
                rows = rows[:count]
                break
        shown.append(_Shown(family, rows, cut_short))
        characters += sum(map(len, texts))
        if characters > _MAX_CHARACTERS:
            break
    return _templates.get_template("families.html").render(
        summary=summary, shown=shown, columns=_MAX_COLUMNS, listed=_MAX_LISTED
    )
