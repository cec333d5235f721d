"""The numbers by which a TEI text is cited, such as 3.1.56, from its divisions and lines."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from pecia.shared.readers.markup import Element, local_name, text_of

_DIVISIONS = {"div", "lg", *(f"div{depth}" for depth in range(1, 8))}
_MARKS = {"milestone", "lb"}
NUMBERED = {*_DIVISIONS, *_MARKS, "p", "ab", "seg", "l", "sp", "stage"}

# What EpiDoc wraps a whole text in. Its `n` names the edition.
_WRAPPERS = {"edition", "translation", "commentary"}
# Divisions that are cited by their number even where the file leaves it out.
_COUNTED = {"act", "scene", "book", "canto", "chapter", "sonnet"}
# The depth of a line that ends with its paragraph or speech, such as the Folger editions' `ftln`.
_PRINTED_LINE = 5
# Milestones that are cited, from the coarsest. Others mark pages, cards and the like.
_DEPTHS = {"book": 1, "chapter": 2, "section": 3, "verse": 3, "line": 4, "ftln": _PRINTED_LINE}
# Editions may number only every tenth line.
_LINE_STEP = 10
_LONGEST_HEADING = 60

_Numbers = Callable[[Element], list[int]]


@dataclass
class _Division:
    """`marks` has the milestones in force, each with its depth and its whole number."""

    name: str = ""
    depth: int = 0
    is_run_through: bool = False
    line: int | None = None
    element: Element | None = None
    marks: list[tuple[int, str]] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    def end_printed_line(self) -> None:
        self.marks = [one for one in self.marks if one[0] < _PRINTED_LINE]

    def marked(self) -> str:
        return self.marks[-1][1] if self.marks else self.name


class Numbering:
    """Told of each element in `NUMBERED` as it opens and closes, it keeps `locus` up to date."""

    def __init__(self, text: Element) -> None:
        self._open = [_Division()]
        self.locus = ""
        self._run_through: dict[tuple[Element, _Numbers], bool] = {}
        self._has_pages = text.find(".//{*}pb") is not None
        # A play's lines cannot be counted, as its prose takes numbers too.
        self._counts_lines = text.find(".//{*}sp") is None
        self._line_open: Element | None = None

    def enter(self, element: Element, tag: str) -> None:
        number = "" if tag in ("sp", "stage") else element.get("n", "").strip(" .")
        if self._line_open is not None or not (number or tag == "l" or tag in _DIVISIONS):
            return
        if tag == "l":
            self._open[-1].end_printed_line()
            self._line_open, self.locus = element, self._line(element, number)
            return
        if tag in _MARKS:
            self._mark(element, tag, number)
        elif (tag != "seg" or _kind(element) in _DEPTHS) and (
            inner := self._division(element, tag, number)
        ):
            inner.element = element
            self._open.append(inner)
        self.locus = self._open[-1].marked()

    def leave(self, element: Element, tag: str) -> None:
        division = self._open[-1]
        if self._line_open is element:
            self._line_open = None
        elif self._line_open is not None:
            return
        elif division.element is element:
            if self._open.pop().is_run_through:
                self._open[-1].line = division.line
        elif tag in ("p", "ab", "sp", "stage"):
            division.end_printed_line()
        self.locus = self._open[-1].marked()

    def _division(self, element: Element, tag: str, number: str) -> _Division | None:
        outer, kind = self._open[-1], _kind(element)
        if element.get("type") in _WRAPPERS or number.startswith("urn:"):
            return None
        if kind not in ("act", "scene") and (
            outer.is_run_through or self._runs_on(element, _line_numbers)
        ):
            return _Division(outer.marked(), outer.depth, is_run_through=True, line=outer.line)
        outer.counts[kind] += 1
        if not number and kind in _COUNTED:
            number = str(outer.counts[kind])
        if number.isdecimal():
            outer.counts[kind] = int(number[:9])
        depth = _DEPTHS.get(kind, outer.depth)
        if number:
            named = kind == "book" and not re.fullmatch(r"\d+\w?|[IVXLC]+|[ivxlc]+|pr\w*", number)
            if named and self._runs_on(element, _division_numbers):
                return None
            return _Division(_joined(outer.marked(), number, kind) + " " * named, depth)
        if tag != "lg" and not outer.name[:1].isdecimal() and _holds_lines(element):
            heading = text_of(element.find("{*}head")).strip(" .")[:_LONGEST_HEADING]
            return _Division(f"{heading} ", depth) if heading else None
        return None

    def _line(self, element: Element, number: str) -> str:
        division = self._open[-1]
        if leading := re.match(r"\d+(?![\d.])", number):
            division.line = int(leading[0][:9])
        elif not number and (division.line is not None or self._counts_lines):
            division.line = (division.line or 0) + (element.get("part") not in ("M", "F"))
            number = str(division.line)
        return _joined(division.marked(), number, "line") if number else division.marked()

    def _mark(self, element: Element, tag: str, number: str) -> None:
        division, unit = self._open[-1], element.get("unit", "").lower()
        is_whole = any(_extends(number, one.name) for one in self._open)
        depth = _DEPTHS.get(unit, 0)
        if tag == "lb":
            # In a paged book, or for another edition, such a number counts lines of print.
            is_cited = is_whole or not (self._has_pages or element.get("ed"))
            depth = _PRINTED_LINE * is_cited
        if depth > division.depth or (depth and is_whole):
            division.marks = [one for one in division.marks if one[0] < depth]
            whole = number if is_whole else _joined(division.marked(), number, unit)
            division.marks.append((depth, whole))

    def _runs_on(self, element: Element, numbers: _Numbers) -> bool:
        """Whether its parts are numbered straight through this division and those beside it."""
        parent = element.getparent()
        if parent is None:
            return False
        if (parent, numbers) not in self._run_through:
            beside = (numbers(one) for one in parent if local_name(one) in _DIVISIONS)
            steps = [now[0] - last[-1] for last, now in pairwise(filter(None, beside))]
            # A line may be shared by two divisions, and so have its number twice.
            least = 0 if numbers is _line_numbers else 1
            runs_on = sum(least <= step <= _LINE_STEP for step in steps)
            self._run_through[parent, numbers] = 2 * runs_on > len(steps)
        return self._run_through[parent, numbers]


def _kind(element: Element) -> str:
    return (element.get("subtype") or element.get("type") or "").lower()


def _holds_lines(division: Element) -> bool:
    return any(local_name(child) in ("l", "lg") for child in division)


def _line_numbers(division: Element) -> list[int]:
    return _numbers(division.iter("{*}l"))


def _division_numbers(division: Element) -> list[int]:
    return _numbers(one for one in division if local_name(one) in _DIVISIONS)


def _numbers(elements: Iterable[Element]) -> list[int]:
    numbers = (one.get("n", "") for one in elements)
    return [int(number[:9]) for number in numbers if number.isdecimal()]


def _extends(number: str, name: str) -> bool:
    """Whether a number has its division's in it already, as 3.1.56 or Plato's 327a do."""
    return bool(name) and number.startswith(name) and bool(re.match(r"\D", number[len(name) :]))


def _joined(name: str, number: str, kind: str) -> str:
    if not name or _extends(number, name) or (kind == "line" and "." in number):
        return number
    return name + ("" if name.endswith(" ") else ":" if kind == "verse" else ".") + number
