"""Find the pages of a text that marks none, by its running heads and page numbers."""

import re
from bisect import bisect_left
from itertools import accumulate, pairwise

from pecia.shared.pages.fitted import FOUR_PAGES, LONGEST_HEAD, SHORTEST_PAGE
from pecia.shared.pages.furniture import (
    NUMBERED,
    SPEECH,
    in_capitals,
    mark_catchwords,
    may_be_head,
    recurring,
)
from pecia.shared.pages.headings import is_division
from pecia.shared.pages.lines import BODY, HEAD, NUMBER, Lines
from pecia.shared.pages.numbers import label_pages, lone_number, numberings

# With a signature mark before it, or a digit misread.
_FOOT = re.compile(r"(?:\S{1,2} )?(?=.?\d)[\dIlOoSs]{1,4}")
# In a script without capitals, any longer line may go on with a sentence.
_LONGEST_NAME = 12


def find_pages(lines: Lines) -> None:
    """Page numbers and heads stand alone, now and then in the middle of a sentence."""
    texts, roles = lines.texts, lines.roles
    apart = [*lines.apart, True]
    alone = [
        index
        for index, line in enumerate(texts)
        if len(line) <= LONGEST_HEAD and roles[index] == BODY and apart[index] and apart[index + 1]
    ]
    # A lone i is far more often a speck.
    numbers = {
        index for index in alone if lone_number(texts[index]) is not None and texts[index] != "i"
    }
    candidates = [
        index
        for index in alone
        if index not in numbers
        and may_be_head(texts[index], lines.measure)
        and (
            in_capitals(texts[index])
            or _number_in(texts[index])
            or {index - 1, index + 1} & numbers
        )
    ]
    heads = recurring(lines, candidates, candidates, range(SHORTEST_PAGE, FOUR_PAGES))
    numbers -= _section_numbers(texts, heads, numbers)
    marks = sorted(heads | numbers)
    # Speakers' names and stanza numbers recur too, but they never interrupt a sentence,
    # and seldom stand together.
    following = (texts[index + 1] for index in marks if index + 1 < len(texts))
    interrupting = sum(line[0].islower() or _caseless_break(line) for line in following)
    together = sum(bool({index - 1, index + 1} & numbers) for index in heads)
    if 8 * interrupting < len(marks) and 2 * together <= len(heads):
        return
    heads |= _numbered_between(texts, candidates, marks)
    unsure = {index for index in alone if not is_division(texts[index])} - heads - numbers
    for index in numbers:
        beside = [other for other in (index + 1, index - 1) if other in unsure]
        if not {index - 1, index + 1} & heads:
            heads.update([other for other in beside if in_capitals(texts[other])][:1])
    for index in heads:
        if not {index - 1, index + 1} & numbers and not _number_in(texts[index]):
            specks = (other for other in (index - 1, index + 1) if other in unsure)
            numbers.update(o for o in specks if len(texts[o]) <= 4 and not SPEECH.search(texts[o]))
    # A number at the foot of a page may follow the last line without a space.
    openings = heads | {index for index in alone if is_division(texts[index])}
    numbers.update(index - 1 for index in openings if index and _FOOT.fullmatch(texts[index - 1]))
    for index in heads | numbers:
        roles[index] = NUMBER if index in numbers else HEAD
    turns = [
        index > 0 and roles[index] in (HEAD, NUMBER) and roles[index - 1] not in (HEAD, NUMBER)
        for index in range(len(texts))
    ]
    lines.pages = list(accumulate(map(int, turns)))
    lines.labels = [None] * (sum(turns) + 1)
    # Numbers that always come before the head, or with none, stood at the foot of the last page.
    at_head = sum(index - 1 in heads for index in numbers)
    at_head += sum(bool(_number_in(texts[index])) for index in heads)
    at_foot = 5 * at_head < sum(turns)
    pages = {index: max(lines.pages[index] - at_foot, 0) for index in sorted(heads | numbers)}
    read = {page: one for at, page in pages.items() for one in numberings(texts[at], page)}
    label_pages(lines, read)
    mark_catchwords(lines)


def _numbered_between(texts: list[str], candidates: list[int], marks: list[int]) -> set[int]:
    """Heads whose wording changes with each page, by a number close to that of the page before."""
    known = [(index, number) for index in marks if (number := _number_in(texts[index]))]
    found = set()
    for index in candidates:
        number, at = _number_in(texts[index]), bisect_left(known, (index, 0))
        if number and at and not is_division(texts[index]) and 0 < number - known[at - 1][1] <= 3:
            found.add(index)
    return found


def _caseless_break(line: str) -> bool:
    return line[0].isalpha() and line[0].lower() == line[0].upper() and len(line) > _LONGEST_NAME


def _number_in(line: str) -> int | None:
    found = NUMBERED.search(line)
    return lone_number(line) or (int(found[1] or found[2]) if found else None)


def _section_numbers(texts: list[str], heads: set[int], numbers: set[int]) -> set[int]:
    """A second number at one turn of the page, unless it counts on from the first."""
    return {
        second
        for first, second in pairwise(sorted(numbers))
        if heads.issuperset(range(first + 1, second))
        and lone_number(texts[second]) != (lone_number(texts[first]) or 0) + 1
        and not "".join(texts[second + 1 : second + 2])[:1].islower()
        and second + 1 not in heads
    }
