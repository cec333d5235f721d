"""Lists, and the bullets and numbers that begin their items."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import regex

from pecia.shared.pages import fitted
from pecia.shared.pages.lines import BODY
from pecia.shared.pages.rows import ITEM, RUNNING, Row, Word
from pecia.shared.text.numerals import numeral_value

BULLET = "•"
_SURE_BULLETS = frozenset("•◦▪‣●■¢")
_BULLETS = _SURE_BULLETS | frozenset("*·-–")
_MISREAD_BULLETS = frozenset("+«»©®°=>eo")
# Without boxes, anything longer is a numbered paragraph.
_MOST_PLAIN_ROWS = 4
# Of a run of like marks that is no list, only this many at its end may begin one.
_LAST_TRIED = 10
_JOINED = regex.compile(r"[•¢+«]\p{Lu}")
_COUNTED = regex.compile(r"\(?(\d{1,3}|[ivxIVX]{1,5}|[a-zA-Z])[.)]")


class Count(NamedTuple):
    """`first` is how the list writes its 1: 1, a, A, i or I."""

    first: str
    value: int


def counts(word: str) -> list[Count]:
    """What a word such as 3. or (c) may stand for. An i is the first or the ninth."""
    found = _COUNTED.fullmatch(word)
    if not found:
        return []
    sign, readings = found[1], []
    if value := numeral_value(sign):
        readings.append(Count("1" if sign.isdecimal() else "i" if sign.islower() else "I", value))
    if len(sign) == 1 and sign.isalpha():
        readings.append(Count("a" if sign.islower() else "A", ord(sign.lower()) - ord("a") + 1))
    return readings


def counted_from(words: list[str]) -> Count | None:
    """The first item's number, if the others follow it without a gap."""
    for first, start in counts(words[0]):
        if all(Count(first, value) in counts(word) for value, word in enumerate(words, start)):
            return Count(first, start)
    return None


def is_mark(word: str) -> bool:
    return word in _BULLETS or bool(counts(word))


def mark_lists(rows: Sequence[Row]) -> None:
    """Two or more marked lines in turn, with nothing between them but the rest of each item."""
    text = [row for row in rows if row.role in RUNNING]
    _part_bullets(text)
    at = 0
    while at < len(text):
        items = _items(text, at) if _mark_of(text[at]) else []
        if not _is_list(items, text[at - 1] if at else None):
            # A dialogue in dashes would be gone through again from each of its speeches.
            alike = next((list(own) for _, own in groupby(items, lambda one: _mark_of(one[0]))), [])
            at += max(sum(map(len, alike[:-_LAST_TRIED])), 1)
            continue
        edges = sorted({round(item[0].indent / fitted.NESTED) for item in items})
        for item in items:
            level = edges.index(round(item[0].indent / fitted.NESTED)) + 1
            level = level if item[0].indent > items[0][0].indent + fitted.NESTED / 2 else 1
            for row in item:
                row.role, row.level, row.new_line = ITEM, level, False
                row.begins = fitted.DECLARED if row is item[0] else -fitted.DECLARED
        for level in {item[0].level for item in items}:
            _mend_marks([item[0] for item in items if item[0].level == level])
        at += sum(map(len, items))
        for row in text[at : at + 1]:
            row.begins, row.new_line = fitted.DECLARED, False


def _part_bullets(text: Sequence[Row]) -> None:
    """OCR may run a bullet into the first word. Then the next item shows that it is one."""
    joined = [at for at, row in enumerate(text) if row.words and _JOINED.match(row.text)]
    near = {at for a, b in pairwise(joined) if b - a <= _MOST_PLAIN_ROWS for at in (a, b)}
    if any("»" in row.text for row in text):
        near = {at for at in near if text[at].text[0] != "«"}
    for row in (text[at] for at in near):
        first, *rest = row.words
        row.words = [Word(first.left, first.left), first._replace(left=first.left + 0.7), *rest]
        row.rewrite(0, 1, f"{BULLET} ")


def _mark_of(row: Row) -> str:
    word, _, rest = row.text.partition(" ")
    if len(word) > 1 and word[-1] not in ".)":
        return ""
    misread = bool(row.words) and word in _MISREAD_BULLETS
    return word if rest and row.role == BODY and (misread or is_mark(word)) else ""


def _items(text: Sequence[Row], start: int) -> list[list[Row]]:
    items = [[text[start]]]
    for row in (text[at] for at in range(start + 1, len(text))):
        first, last = items[-1][0], items[-1][-1]
        if row.role != BODY:
            break
        if first.words and row.words:
            hang = first.indent + first.words[1].left - first.left
            second = row.indent + row.words[len(row.words) > 1].left - row.left
            # However a mark was read, it stands under the last, and so does the text after it.
            in_step = max(abs(row.indent - first.indent), abs(second - hang)) < fitted.ALIGNED / 2
            in_step &= (
                len(row.text.partition(" ")[0]) <= 3 and len(items) > 1 and first.indent > 0.5
            )
            marked = bool(_mark_of(row)) and (row.indent < hang - 0.2 or _ended(last))
            goes_on = abs(row.indent - hang) < fitted.ALIGNED and (row.gap or 0) < fitted.SET_OFF
            goes_on &= last.slack < row.words[0].right - row.left + 2
        else:
            in_step, marked = False, bool(_mark_of(row))
            goes_on = row.begins <= 0 and len(items[-1]) < _MOST_PLAIN_ROWS and not row.right
        if marked or in_step:
            items.append([row])
        elif goes_on:
            items[-1].append(row)
        else:
            break
    return items


def _ended(row: Row) -> bool:
    return row.slack > 1 or row.text[-1] in ".:;"


def _is_list(items: Sequence[Sequence[Row]], before: Row | None) -> bool:
    if len(items) < 2:
        return False
    last = items[-1][-1]
    # A numbered paragraph goes on at the margin, so its first line alone is no item.
    if last.right and last.slack < 0.5 and not _ended(last) and len(items[-1]) == 1:
        return False
    marks = [item[0].text.partition(" ")[0] for item in items]
    if _start(marks) is not None:
        return True
    bullets = [mark for mark in marks if mark in _BULLETS or mark in _MISREAD_BULLETS]
    introduced = before is not None and before.text.endswith((":", "—", "-"))
    # Dashes and guillemets also open speeches, and OCR makes asterisks of quotation marks.
    plain = any(mark in _SURE_BULLETS for mark in bullets)
    spoken = any(item[-1].text[-1] in '?!»”"' for item in items)
    hanging = any(item[-1].indent > item[0].indent + fitted.ALIGNED for item in items)
    likely = not spoken and (introduced or hanging or items[0][0].indent > 1.2)
    return len(bullets) > max(len(marks) / 2, 1) and (plain or likely)


def _start(marks: Sequence[str]) -> Count | None:
    """The first number of the count that most of the marks keep."""
    starts = Counter(
        Count(first, value - at) for at, mark in enumerate(marks) for first, value in counts(mark)
    )
    for start, agreeing in starts.most_common(1):
        if agreeing > 1 and start.value > 0:
            return start
    ones = [Count("1", 1)] if starts[Count("1", 1)] and starts[Count("i", 1)] else []
    return ones[0] if ones else None


def _mend_marks(firsts: Sequence[Row]) -> None:
    marks = [row.text.partition(" ")[0] for row in firsts]
    start = _start(marks)
    for value, (row, mark) in enumerate(
        zip(firsts, marks, strict=True), start.value if start else 0
    ):
        if not start:
            row.rewrite(0, len(mark), mark if counts(mark) else BULLET)
        elif start.first == "1" and not any(one.first == "1" for one in counts(mark)):
            row.rewrite(0, len(mark), f"{value}{next(m for m in marks if counts(m))[-1]}")
