"""The stretches of a deposit that stand in quotation marks or are set as block quotes."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

import regex

from pecia.services.alignment.deposits import fitted
from pecia.services.alignment.deposits.stretches import as_rows
from pecia.shared.compute.arrays import Int64s
from pecia.shared.contracts.layout import BOX_NUMBERS, Layout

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
_LINE = re.compile(r"^([ \t>]*)(\S[^\r\n]*)", re.MULTILINE)
_ITEM = regex.compile(r"[•◦▪*–-]\s|\(?\w{1,2}[.)]\s|\[\d")
# In characters, and in line heights.
_INDENT, _INDENTS = 3, (0.8, 7)
_LONG_LINE = 150
# A margin is where at least this many full lines of a page begin.
_MARGIN_LINES = 5


def quotations_in(text: str, layout: Layout | None) -> Int64s:
    spans = list(_in_marks(text))
    if layout:
        spans += zip(layout.quotations.starts, layout.quotations.ends, strict=True)
        spans += _set_in(text, layout) if layout.lines.boxes else ()
    else:
        spans += _indented(text)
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


def _indented(text: str) -> Iterator[tuple[int, int]]:
    """Lines after `>`, and those set in further than most, unless they only begin a paragraph."""
    lines = list(_LINE.finditer(text))
    depths = [len(one[1].expandtabs(4)) for one in lines]
    letters: Counter[int] = Counter()
    for depth, line in zip(depths, lines, strict=True):
        letters[depth] += len(line[2])
    margin = min(
        (depth for depth, count in letters.items() if 5 * count > letters.total()), default=0
    )
    yield from (one.span() for one in lines if ">" in one[1])
    for depth, group in groupby(range(len(lines)), depths.__getitem__):
        run = list(group)
        first, last, above = lines[run[0]], lines[run[-1]], lines[max(run[0] - 1, 0)]
        # Where a line is a whole paragraph, only its being introduced tells it from the others.
        whole = len(first[2]) > _LONG_LINE
        is_block = above[2].rstrip().endswith((":", "：")) if whole else len(run) > 1
        if depth >= margin + _INDENT and is_block and not _is_item(above[2], first[2]):
            yield first.start(), last.end()


def _set_in(text: str, layout: Layout) -> Iterator[tuple[int, int]]:
    """Two lines or more that begin at one place, a little to the right of the text beside them."""
    lines = layout.lines
    lefts, _, widths, heights = (lines.boxes[at::BOX_NUMBERS] for at in range(BOX_NUMBERS))

    def line(at: int) -> str:
        return text[lines.starts[at] : lines.ends[at]]

    for _, group in groupby(range(len(lefts)), lines.pages.__getitem__):
        page = list(group)
        widest, first = max(widths[at] for at in page), page[0]
        long = Counter(lefts[at] for at in page if 2 * widths[at] > widest)
        for at in [*page[1:], None]:
            if at is not None and 3 * abs(lefts[at] - lefts[first]) <= heights[first]:
                continue
            last = page[-1] if at is None else at - 1
            beside = (lefts[one] for one in (first - 1, last + 1) if page[0] <= one <= page[-1])
            is_set_in = any(
                _INDENTS[0] < (lefts[first] - margin) / max(heights[first], 1) < _INDENTS[1]
                and long[margin - 1] + long[margin] + long[margin + 1] >= _MARGIN_LINES
                for margin in beside
            )
            is_text = last > first and 2 * widths[first] > widest
            if is_set_in and is_text and not _is_item(line(max(first - 1, 0)), line(first)):
                yield lines.starts[first], lines.ends[last]
            first = last + 1


def _is_item(above: str, first: str) -> bool:
    """The items of a list are indented too, or their lines after the first."""
    return bool(_ITEM.match(above) or _ITEM.match(first))
