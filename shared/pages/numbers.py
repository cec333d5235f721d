"""Page numbers. A number is a page's if it keeps step with those of the pages around it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from pecia.shared.pages import fitted
from pecia.shared.pages.headings import is_division, is_label
from pecia.shared.pages.lines import BODY, HEAD, NUMBER, ORNAMENTS, Lines
from pecia.shared.pages.printed import FURNITURE
from pecia.shared.text.numerals import ROMAN_LIMIT, numeral_value, roman

_AS_DIGITS = str.maketrans(
    dict(zip("iIl!tjOoSsZzB&gHu", [*"111111005522889", "11", "11"], strict=True))
)


class Numbering(NamedTuple):
    """`first` is how its 1 is written: 1, i or I. `offset` is a page's number less its position."""

    first: str
    offset: int

    def label(self, page: int) -> str | None:
        number = page + self.offset
        if number < 1 or (self.first != "1" and number >= ROMAN_LIMIT):
            return None
        return {"1": str(number), "i": roman(number).lower(), "I": roman(number)}[self.first]


def lone_number(line: str) -> int | None:
    """The number that is all of a line. Roman capitals are more often a chapter's."""
    word = line.strip(ORNAMENTS)
    return None if word.isupper() else numeral_value(word)


def numberings(line: str, page: int) -> list[Numbering]:
    """Those that the words at the ends of a line would give its page."""
    words = line.strip(ORNAMENTS).split() if len(line) <= fitted.LONGEST_HEAD else []
    found = []
    for word in dict.fromkeys(word.strip(ORNAMENTS) for word in words[:1] + words[-1:]):
        first = "1" if word.isdecimal() else "i" if word.islower() else "I"
        # A capital I or V in a line of words is far more often a word or a chapter.
        if (value := numeral_value(word)) and (first != "I" or len(words) == 1):
            found.append(Numbering(first, value - page))
    # The number of "Chapter 7" is no page's, but that of "Chapter IV 7" may be.
    return [] if found and is_division(line) and not is_label(" ".join(words[:-1])) else found


def mark_page_numbers(lines: Lines) -> None:
    """Label the pages, and mark the lines that hold their numbers."""
    if len(lines.labels) == 1:
        _mark_number_of_only_page(lines)
        return
    # The numberings that each page's edges offer, the line of each, and whether it is alone.
    offers: dict[int, dict[Numbering, tuple[int, bool]]] = {}
    pages = lines.by_page({BODY, *FURNITURE})
    for page in pages:
        position = lines.pages[page[0]]
        offered = offers[position] = {}
        for index in page[: -fitted.EDGE_LINES - 1 : -1] + page[: fitted.EDGE_LINES]:
            lone = " " not in lines.texts[index].strip(ORNAMENTS)
            for numbering in numberings(lines.texts[index], position):
                if lone or numbering not in offered:
                    offered[numbering] = index, lone
    counts = Counter(numbering for offered in offers.values() for numbering in offered)
    chosen = {}
    for page, (position, offered) in zip(pages, offers.items(), strict=True):
        near = range(position - fitted.NEIGHBOURHOOD, position + fitted.NEIGHBOURHOOD + 1)
        in_step = [
            one
            for one, (index, lone) in offered.items()
            # Verses and notes begin with numbers too, so those need a third page to agree.
            if sum(one in offers.get(other, ()) for other in near)
            >= (2 if lone or _is_like_a_head(lines, index, page) else 3)
        ]
        if in_step:
            best = max(in_step, key=lambda one: (counts[one], offered[one][1], one.first == "1"))
            chosen[position], (index, lone) = best, offered[best]
            lines.mark(
                index, NUMBER if lone else HEAD if index in page[: fitted.EDGE_LINES] else "footer"
            )
    label_pages(lines, chosen)


def _is_like_a_head(lines: Lines, index: int, page: list[int]) -> bool:
    line = lines.texts[index]
    return line.isupper() or (
        index in page[: fitted.EDGE_LINES] and len(line) < fitted.SHORT_LINE * lines.measure
    )


def _mark_number_of_only_page(lines: Lines) -> None:
    """No other page can bear it out, so it must be the only number that has a line to itself."""
    found = [(at, number) for at, text in enumerate(lines.texts) if (number := lone_number(text))]
    for at, number in found if len(found) == 1 else ():
        at_edge = not fitted.EDGE_LINES <= at < len(lines.texts) - fitted.EDGE_LINES
        if at_edge and number < fitted.FIRST_YEAR and lines.roles[at] == BODY:
            lines.roles[at], lines.labels[0] = (
                NUMBER,
                lines.labels[0] or lines.texts[at].strip(ORNAMENTS),
            )


def label_pages(lines: Lines, read: dict[int, Numbering]) -> None:
    """Trust a number that is in step with one near it, and count on from those."""
    steps = [step for step in range(-fitted.NEIGHBOURHOOD, fitted.NEIGHBOURHOOD + 1) if step]
    paired = sorted(page for page in read if any(read.get(page + s) == read[page] for s in steps))
    trusted = []
    for at, page in enumerate(paired):
        # An engine may misread a digit the same way on several pages, but the count goes on after.
        before = {read[other] for other in paired[max(at - fitted.MISREAD_RUN, 0) : at]}
        usual = before & {read[other] for other in paired[at + 1 : at + 1 + fitted.MISREAD_RUN]}
        if read[page] in usual or not usual:
            trusted.append(page)
    for page, label in enumerate(lines.labels):
        at = bisect_left(trusted, page)
        around = {read[other] for other in trusted[max(at - 1, 0) : at + 1]}
        if trusted[at : at + 1] == [page]:
            around = {read[page]}
        if not label and len(around) == 1:
            lines.labels[page] = around.pop().label(page)


def count_on(labels: list[str | None], furniture: Iterable[tuple[int, str]]) -> None:
    """Label the pages that have no label, from the lines known to be their heads and feet.

    There a number may be read leniently, as nothing else is like it.
    """
    offers: dict[Numbering, set[int]] = {}
    for page, line in furniture:
        for numbering in (*numberings(line, page), *numberings(line.translate(_AS_DIGITS), page)):
            offers.setdefault(numbering, set()).add(page)
    known = {
        page: one for page, label in enumerate(labels) for one in numberings(label or "", page)
    }
    used, first_known = set(known.values()), min(known, default=0)
    for numbering, pages in sorted(offers.items(), key=lambda one: (-len(one[1]), one[0])):
        free = sorted(page for page in pages if not labels[page])
        # A preface may be too short to show two numbers.
        prefatory = numbering.first == "i" and max(pages) < first_known and numbering.offset >= 0
        between = range(free[0], free[-1]) if free else ()
        alone = not any(known.get(page, numbering) != numbering for page in between)
        if numbering in used or (alone and len(free) > 1 - prefatory):
            known = dict.fromkeys(free, numbering) | known
    order = sorted(known)
    for page in (page for page, label in enumerate(labels) if not label):
        at = bisect_left(order, page)
        around = [page] if page in known else order[max(at - 1, 0) : at + 1]
        # A count begins with 1, though the first page of a chapter seldom prints it.
        if around and around[0] < 1 - known[around[-1]].offset <= page:
            around = around[-1:]
        if len(counted := {known[other].label(page) for other in around} - {None}) == 1:
            labels[page] = counted.pop()
