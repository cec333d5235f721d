"""Page numbers, running heads and catchwords, where the file does not mark them.

Lines that have such a role already keep their places at a page's edge, so marking twice finds no
more than marking once.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import pairwise

import regex
from rapidfuzz import fuzz, process

from pecia.shared.pages import fitted
from pecia.shared.pages.headings import is_division
from pecia.shared.pages.lines import BODY, HEAD, NUMBER, Lines
from pecia.shared.pages.numbers import lone_number, mark_page_numbers
from pecia.shared.pages.printed import FURNITURE
from pecia.shared.text.characters import HYPHENS
from pecia.shared.text.sentences import ends_sentence

NUMBERED = re.compile(r"^(\d{1,4}) | (\d{1,4})$")
NOT_LETTERS = regex.compile(r"\P{L}+")
SPEECH = regex.compile(r"^\p{Quotation_Mark}|[\p{Quotation_Mark},:;?!，：；？！。-]$")
_WORD = regex.compile(r"\w{2,}")
_TOP, _FOOT = 0, -1


def mark_furniture(lines: Lines) -> None:
    """Give such lines their roles, and pages their printed numbers."""
    mark_page_numbers(lines)
    if len(lines.labels) == 1:
        return
    pages = lines.by_page({BODY, *FURNITURE})
    # A title and a half-title repeat each other, but have no running text to head.
    while len(pages) > 2 and is_display([lines.texts[index] for index in pages[0]], lines.measure):
        del pages[0]
    for edge in (_TOP, _FOOT):
        numbered = _take_numbers(lines, pages, edge)
        _take_heads(lines, pages, edge)
        numbered |= _take_numbers(lines, pages, edge)
        if 2 * len(numbered) >= len(pages):
            _take_misread_numbers(lines, pages, edge)
    mark_catchwords(lines)


def in_capitals(line: str) -> bool:
    return line.isupper() or 2 * sum(map(str.isupper, line)) > len(line) - line.count(" ")


def is_display(page: list[str], measure: float) -> bool:
    """Whether a page has only a few short lines, as a title page has."""
    short = sum(
        len(line) < 0.7 * min(measure, 100) and len(_WORD.findall(line)) < 6 for line in page
    )
    return len(page) <= fitted.MOST_TITLE_LINES and short >= 0.7 * len(page)


def may_be_head(line: str, measure: float) -> bool:
    plain = NUMBERED.search(line) or in_capitals(line)
    short = (
        len(line) < fitted.SHORT_LINE * measure
        and not SPEECH.search(line)
        and not line[0].islower()
    )
    return len(line) <= fitted.LONGEST_HEAD and bool(plain or short)


def recurring(lines: Lines, candidates: list[int], places: list[int], near: range) -> set[int]:
    """The candidates whose letters are like those of another, `near` away in `places`."""
    keys = [NOT_LETTERS.sub("", lines.texts[index]).casefold() for index in candidates]
    found = set()
    for index, key, here in zip(candidates, keys, places, strict=True):
        earlier, later = (
            slice(bisect_left(places, here + first), bisect_right(places, here + last))
            for first, last in ((-near.stop, -near.start), (near.start, near.stop))
        )
        if is_division(line := lines.texts[index]):
            # A chapter's heading stands once; only its repetitions are running heads.
            if line in (lines.texts[other] for other in candidates[earlier]):
                found.add(index)
        elif len(key) > 1 and process.extractOne(
            key, keys[earlier] + keys[later], scorer=fuzz.ratio, score_cutoff=fitted.SAME_HEAD
        ):
            found.add(index)
    return found


def _has_number(lines: Lines, index: int) -> bool:
    page = lines.pages[index]
    return NUMBER in lines.roles[bisect_left(lines.pages, page) : bisect_right(lines.pages, page)]


def _take_numbers(lines: Lines, pages: list[list[int]], edge: int) -> set[int]:
    """Also those out of step: misread, or at the foot the binder's count of the sheets."""
    numbered = set()
    for page in filter(None, pages):
        index, line = page[edge], lines.texts[page[edge]]
        if 0 < (lone_number(line) or 0) < fitted.FIRST_YEAR and not line.endswith((".", ",")):
            if not _has_number(lines, index):
                lines.mark(index, NUMBER)
            elif edge == _FOOT:
                lines.mark(index, "signature")
        if lines.roles[index] in (NUMBER, "signature"):
            numbered.add(lines.pages[page.pop(edge)])
    return numbered


def _take_misread_numbers(lines: Lines, pages: list[list[int]], edge: int) -> None:
    for page in (page for page in pages if len(page) > 1):
        line = lines.texts[page[edge]]
        is_word = line[:-1].isalpha() and ends_sentence(line)
        if len(line) <= 4 and not is_word and not _has_number(lines, page[edge]):
            lines.mark(page.pop(edge), NUMBER)


def _take_heads(lines: Lines, pages: list[list[int]], edge: int) -> None:
    texts, filled = lines.texts, [page for page in pages if page]
    outer = Counter(texts[page[edge]] for page in filled)
    # The speakers of a play recur too, but as often within a page as at its edge.
    inner = Counter(
        texts[index] for page in filled for index in page[fitted.EDGE_LINES : -fitted.EDGE_LINES]
    )
    candidates = [
        page[edge]
        for page in filled
        if may_be_head(line := texts[page[edge]], lines.measure)
        and inner[line] < max(outer[line], 2)
    ]
    places = [lines.pages[index] for index in candidates]
    found = recurring(lines, candidates, places, range(1, fitted.NEIGHBOURHOOD))
    found -= _first_of_their_name(lines, sorted(found))
    heads = {texts[index] for index in found}
    for page in filled:
        first, *rest = page[:2] if edge == _TOP else page[:-3:-1]
        # A plate's caption may stand between the page's edge and its head.
        if first in found or in_capitals(texts[first]):
            found.update(at for at in rest if texts[at] in heads and not is_division(texts[at - 1]))
        for index in (first, *rest):
            if index in found or lines.roles[index] in (HEAD, "footer"):
                lines.mark(index, HEAD if edge == _TOP else "footer")
                page.remove(index)


def _first_of_their_name(lines: Lines, heads: list[int]) -> set[int]:
    """Headings, such as Preface, which the next page repeats beside its number."""
    found, seen = set(), set[str]()
    for index in heads:
        line, page = lines.texts[index], lines.pages[index]
        turn = bisect_right(lines.pages, page)
        following = lines.texts[turn : turn + 1]
        repeated = any(line in (one.partition(" ")[2], one.rpartition(" ")[0]) for one in following)
        if repeated and line not in seen and not lines.texts[index + 1][0].islower():
            found.add(index)
        seen.update((line, NUMBERED.sub("", line)))
    return found


def mark_catchwords(lines: Lines) -> None:
    """A printer who uses catchwords uses them throughout; one echo is chance."""
    pages, found = lines.by_page({BODY, "catchword"}), []
    for page, following in pairwise(pages):
        last = lines.texts[page[-1]].rstrip(HYPHENS)
        first, *others = (lines.texts[index] for index in following[: fitted.EDGE_LINES])
        short = len(page) > 1 and last.count(" ") < 2 and 0 < len(last) <= min(len(first), 20)
        echoed = (
            short and last != first and fuzz.ratio(last, first[: len(last)]) >= fitted.SAME_HEAD
        )
        # The next page's first line may be a head that was not recognised.
        if echoed or (len(page) > 1 and any(last == line.partition(" ")[0] for line in others)):
            found.append(page[-1])
    for index in found if 10 * len(found) >= len(pages) else ():
        lines.mark(index, "catchword")
