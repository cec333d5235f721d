"""The stretches of a deposit that stand in quotation marks or are set as block quotes."""

import re
from collections.abc import Iterator

from pecia.services.alignment.deposits import fitted
from pecia.services.alignment.deposits.stretches import as_rows
from pecia.shared.compute.arrays import Int64s
from pecia.shared.contracts.layout import Layout
from pecia.shared.pages.paragraphs import indented_quotations

# Each opening mark, and what closes it in one language or another.
_PAIRS = {
    "“": '”"',
    "„": '“”"',
    "”": "”",
    '"': '"”',
    "«": "»",
    "»": "«»",
    "‘": "’",
    "‚": "‘’",
    "'": "'",
    "‹": "›",
    "「": "」",
    "『": "』",
}
_MARK = re.compile(f"[{''.join({*_PAIRS, *''.join(_PAIRS.values())})}]")
# These may also close a quotation, or be apostrophes, so their place must show that they open one.
_TWO_WAY = "\"”»'"
_APOSTROPHES = "'’"


def quotations_in(text: str, layout: Layout | None) -> Int64s:
    spans = list(_in_marks(text))
    if layout:
        spans += zip(layout.quotations.starts, layout.quotations.ends, strict=True)
    spans += indented_quotations(text, layout)
    return as_rows(spans)


def _in_marks(text: str) -> Iterator[tuple[int, int]]:
    opened: list[int] = []
    for found in _MARK.finditer(text):
        mark, at = found[0], found.start()
        before, after = text[max(at - 1, 0) : at] or " ", text[at + 1 : at + 2] or " "
        opened = [one for one in opened[-3:] if at - one <= fitted.LONGEST_QUOTATION]
        begins = (before.isspace() or before in "([—:：") and not after.isspace()
        closed = [one for one in opened if mark in _PAIRS[text[one]]]
        if closed and not begins and not (mark in _APOSTROPHES and _is_apostrophe(text, at)):
            yield closed[-1], at
            opened = opened[: opened.index(closed[-1])]
        elif mark in _PAIRS and (begins or mark not in _TWO_WAY):
            same = [one for one in opened if text[one] == mark]
            # Each paragraph of a long quotation opens it again.
            if same and before == "\n":
                yield same[-1], at
            opened = [*(one for one in opened if one not in same), at]


def _is_apostrophe(text: str, at: int) -> bool:
    """As in "it's", and in "the masons' marks"."""
    after = text[at + 1 : at + 3]
    return after[:1].isalpha() or (text[at - 1] == "s" and after[:1] == " " and after[1:].islower())
