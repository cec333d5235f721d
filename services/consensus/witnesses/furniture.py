"""Find what the printer put around the text: heads, numbers, catchwords, captions and notes."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import accumulate, chain, groupby, pairwise

import regex
from rapidfuzz import fuzz, process

from pecia.services.consensus.headings import is_division
from pecia.services.consensus.symbols import CLOSER, LOWER, STOP, class_of
from pecia.services.consensus.witnesses.lines import BODY, Lines

HEAD, NUMBER, CATCHWORD, CAPTION, NOTE = "header", "page-number", "catchword", "caption", "footnote"
# A short line in capitals or of specks, which is text only if another witness has it too.
SUSPECT = "suspect"
RUNNING = frozenset({BODY, "heading", "verse", SUSPECT})

_NUMBER = re.compile(r"[-–—(\[ ]*(\d{1,4})[-–—)\]. ]*")
# With a signature mark before it, or a digit misread.
_FOOT = re.compile(r"(?:\S{1,2} )?(?=.?\d)[\dIlOoSs]{1,4}")
_NUMBERED = re.compile(r"^(\d{1,4}) | (\d{1,4})$")
_NOT_LETTERS = regex.compile(r"\P{L}+")
_SPEECH = regex.compile(r"^\p{Quotation_Mark}|[\p{Quotation_Mark},:;?!，：；？！。-]$")
_FIGURE = re.compile(
    r"\[?(?:fig(?:ure)?|plate|abb|planche|рис)\.? ?[\dIVX]+[.:]|\[illustration", re.I
)
NOTE_MARK = re.compile(
    r"(\*{1,3}\)?|[†‡]|[¹²³⁴⁵⁶⁷⁸⁹][⁰¹²³⁴⁵⁶⁷⁸⁹]*|\[\d{1,3}\]|\d{1,2}\)|\d{1,2}(?= )) ?(?=[\"“„«]?\w)"
)
# Likeness in percent of two readings of one running head.
_SAME_HEAD = 72
# The fewest and most lines between running heads, where a text does not mark its pages.
_SHORTEST_PAGE, _FOUR_PAGES = 12, 250
# How many numbered pages on either side show whether a number is misread.
_MISREAD_RUN = 6
_LONGEST_HEAD, _MOST_NOTE_LINES = 70, 20


def mark_furniture(lines: Lines) -> None:
    """Give such lines their roles, find the pages of a text that marks none, and label them."""
    if len(lines.labels) > 1:
        _mark_page_edges(lines)
    else:
        _find_pages(lines)
    _mark_catchwords(lines)
    _mark_notes(lines)
    _mark_captions(lines)


def ends_sentence(line: str) -> bool:
    for character in reversed(line[-4:]):
        if not class_of(character) & CLOSER and character != " ":
            return bool(class_of(character) & STOP)
    return False


def _pages(lines: Lines, roles: frozenset[str]) -> list[list[int]]:
    kept = (index for index, role in enumerate(lines.roles) if role in roles)
    return [list(page) for _, page in groupby(kept, lines.pages.__getitem__)]


def _in_capitals(line: str) -> bool:
    return line.isupper() or 2 * sum(map(str.isupper, line)) > len(line) - line.count(" ")


def _may_be_head(line: str, measure: float) -> bool:
    plain = _NUMBERED.search(line) or _in_capitals(line)
    short = len(line) < 0.75 * measure and not _SPEECH.search(line) and not line[0].islower()
    return len(line) <= _LONGEST_HEAD and bool(plain or short)


def _recurring(lines: Lines, candidates: list[int], places: list[int], near: range) -> set[int]:
    """The candidates whose letters are like those of another, `near` away in `places`."""
    keys = [_NOT_LETTERS.sub("", lines.texts[index]).casefold() for index in candidates]
    found = set()
    for at, (index, key) in enumerate(zip(candidates, keys, strict=True)):
        here, line = places[at], lines.texts[index]
        earlier = slice(
            bisect_left(places, here - near.stop), bisect_right(places, here - near.start)
        )
        later = slice(
            bisect_left(places, here + near.start), bisect_right(places, here + near.stop)
        )
        if is_division(line):
            # A chapter's heading stands once; only its repetitions are running heads.
            repeated = line in (lines.texts[other] for other in candidates[earlier])
            found.update([index] * repeated)
        elif len(key) > 1:
            others = keys[earlier] + keys[later]
            if process.extractOne(key, others, scorer=fuzz.ratio, score_cutoff=_SAME_HEAD):
                found.add(index)
    return found


def _mark_page_edges(lines: Lines) -> None:
    texts, roles = lines.texts, lines.roles
    pages = _pages(lines, frozenset({BODY}))
    for edge in (0, -1):
        numbered = _mark_numbers(lines, pages, edge)
        # A plate's caption may stand between the page's edge and its head.
        for depth in (1, 2):
            candidates = sorted(
                index
                for page in pages
                for index in (page[:depth] if edge == 0 else page[-depth:])
                if _may_be_head(texts[index], lines.measure)
                and (index == page[edge] or _in_capitals(texts[page[edge]]))
            )
            if depth == 2:
                heads = {texts[index] for index, role in enumerate(roles) if role == HEAD}
                found = {index for index in candidates if texts[index] in heads}
                found -= {index for index in found if is_division(texts[index - 1])}
            else:
                places = [lines.pages[index] for index in candidates]
                found = _recurring(lines, candidates, places, range(1, 4))
                found |= _numbered_in_turn(lines, candidates)
            for index in found:
                roles[index] = HEAD
            for page in pages:
                page[:] = [index for index in page if index not in found]
            pages = [page for page in pages if page]
        numbered |= _mark_numbers(lines, pages, edge)
        if 2 * len(numbered) >= len(pages):
            _mark_misread_numbers(lines, pages, edge, numbered)
        pages = [page for page in pages if page]
    _label_pages(lines, lines.pages)


def _mark_numbers(lines: Lines, pages: list[list[int]], edge: int) -> set[int]:
    numbered = set()
    for page in pages:
        if page and _NUMBER.fullmatch(lines.texts[page[edge]]):
            numbered.add(lines.pages[page[edge]])
            lines.roles[page.pop(edge)] = NUMBER
    pages[:] = [page for page in pages if page]
    return numbered


def _mark_misread_numbers(lines: Lines, pages: list[list[int]], edge: int, done: set[int]) -> None:
    for page in pages:
        line = lines.texts[page[edge]]
        is_word = line[:-1].isalpha() and ends_sentence(line)
        if lines.pages[page[edge]] not in done and len(line) <= 4 and not is_word and len(page) > 1:
            lines.roles[page.pop(edge)] = NUMBER


def _numbered_in_turn(lines: Lines, candidates: list[int]) -> set[int]:
    """Lines whose number keeps step with the pages: heads whose wording changes with each."""
    offsets = {
        index: number - lines.pages[index]
        for index in candidates
        if (number := _number_in(lines.texts[index])) and not is_division(lines.texts[index])
    }
    counts = Counter(offsets.values())
    return {index for index, offset in offsets.items() if counts[offset] > 2}


def _number_in(line: str) -> int | None:
    found = _NUMBER.fullmatch(line) or _NUMBERED.search(line)
    return int(found[found.lastindex or 0]) if found else None


def _find_pages(lines: Lines) -> None:
    """Page numbers and heads stand alone, now and then in the middle of a sentence."""
    texts, roles = lines.texts, lines.roles
    apart = [*lines.apart, True]
    alone = [
        index
        for index, line in enumerate(texts)
        if len(line) <= _LONGEST_HEAD and roles[index] == BODY and apart[index] and apart[index + 1]
    ]
    numbers = {index for index in alone if _NUMBER.fullmatch(texts[index])}
    candidates = [
        index
        for index in alone
        if index not in numbers
        and _may_be_head(texts[index], lines.measure)
        and (
            _in_capitals(texts[index])
            or _number_in(texts[index])
            or {index - 1, index + 1} & numbers
        )
    ]
    heads = _recurring(lines, candidates, candidates, range(_SHORTEST_PAGE, _FOUR_PAGES))
    marks = sorted(heads | numbers)
    # Speakers' names and stanza numbers recur too, but they never interrupt a sentence.
    following = (texts[index + 1] for index in marks if index + 1 < len(texts))
    if 8 * sum(line[0].islower() or _caseless_break(line) for line in following) < len(marks):
        return
    heads |= _numbered_between(texts, candidates, marks)
    unsure = {index for index in alone if not is_division(texts[index])} - heads - numbers
    for index in numbers:
        beside = [other for other in (index + 1, index - 1) if other in unsure]
        if not {index - 1, index + 1} & heads:
            heads.update([other for other in beside if _in_capitals(texts[other])][:1])
    for index in heads:
        if not {index - 1, index + 1} & numbers and not _number_in(texts[index]):
            specks = (other for other in (index - 1, index + 1) if other in unsure)
            numbers.update(o for o in specks if len(texts[o]) <= 4 and not _SPEECH.search(texts[o]))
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
    _label_pages(lines, [max(page - at_foot, 0) for page in lines.pages])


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
    return line[0].isalpha() and line[0].lower() == line[0].upper() and len(line) > _SHORTEST_PAGE


def _label_pages(lines: Lines, pages: list[int]) -> None:
    """Trust a number that is in step with one near it, and count on from those."""
    offsets: dict[int, int] = {}
    for line, role, page in zip(lines.texts, lines.roles, pages, strict=True):
        if role in (HEAD, NUMBER, "footer") and (number := _number_in(line)) is not None:
            offsets[page] = number - page
    trusted = sorted(
        page
        for page, offset in offsets.items()
        if any(offsets.get(page + step) == offset for step in (-3, -2, -1, 1, 2, 3))
    )
    # An engine may misread a digit the same way on several pages, but the count goes on after.
    trusted = [
        page
        for at, page in enumerate(trusted)
        if offsets[page] in (usual := _usual_offsets(trusted, offsets, at)) or not usual
    ]
    for page, label in enumerate(lines.labels):
        at = bisect_left(trusted, page)
        around = {offsets[other] for other in trusted[max(at - 1, 0) : at + 1]}
        if trusted[at : at + 1] == [page]:
            around = {offsets[page]}
        if not label and len(around) == 1 and (number := page + around.pop()) > 0:
            lines.labels[page] = str(number)


def _usual_offsets(trusted: list[int], offsets: dict[int, int], at: int) -> set[int]:
    """Those that pages on both sides of this one have."""
    before, after = trusted[max(at - _MISREAD_RUN, 0) : at], trusted[at + 1 : at + 1 + _MISREAD_RUN]
    return {offsets[page] for page in before} & {offsets[page] for page in after}


def _mark_catchwords(lines: Lines) -> None:
    """A printer who uses catchwords uses them throughout; one echo is chance."""
    pages, found = _pages(lines, frozenset({BODY})), []
    for page, following in pairwise(pages):
        last, opening = lines.texts[page[-1]].rstrip("-=¬"), lines.texts[following[0]]
        short = len(page) > 1 and last.count(" ") < 2 and 0 < len(last) < min(len(opening), 20)
        if short and fuzz.ratio(last, opening[: len(last)]) >= _SAME_HEAD:
            found.append(page[-1])
    for index in found if 10 * len(found) >= len(pages) else ():
        lines.roles[index] = CATCHWORD


def note_call(mark: str) -> re.Pattern[str]:
    """Where the text calls the note that begins with this mark: straight after a word."""
    if mark.isdigit():
        return re.compile(rf"(?:(?<=[^\W\d]{{2}})|(?<=[^\W\d][.,;:!?\"'”’])){mark}(?!\w)")
    return re.compile(rf"(?<=[^\s*(\d]) ?{re.escape(mark)}(?![*\w])")


def _mark_notes(lines: Lines) -> None:
    """Notes begin in the lower half of a page, with a mark that the text above has too."""
    texts, pages = lines.texts, _pages(lines, frozenset({BODY}))
    notes: dict[str, list[list[int]]] = {}
    for page in pages:
        for at in range(max(len(page) // 2, len(page) - _MOST_NOTE_LINES, 1), len(page)):
            found = NOTE_MARK.match(texts[page[at]])
            if found and (lines.apart[page[at]] or not found[1].isdigit()):
                call = note_call(found[1])
                if any(call.search(texts[index]) for index in page[:at]):
                    notes.setdefault(found[1], []).append(page[at:])
                    break
    whole = "\n".join(texts) if notes else ""
    for mark, found_on in notes.items():
        # OCR also makes asterisks of quotation marks, and digits of letters.
        if len(note_call(mark).findall(whole)) <= 2 * len(found_on):
            for index in chain.from_iterable(found_on):
                lines.roles[index] = NOTE


def _mark_captions(lines: Lines) -> None:
    texts, roles = lines.texts, lines.roles
    body = [index for index, role in enumerate(roles) if role == BODY]
    short = 0.8 * min(lines.measure, 100)

    def set_off(index: int) -> bool:
        at_end = not 0 < index < len(texts)
        return (
            at_end
            or lines.apart[index]
            or lines.pages[index] != lines.pages[index - 1]
            or (roles[index] != BODY or roles[index - 1] != BODY)
        )

    def is_odd(index: int) -> bool:
        line = texts[index]
        if len(line) > short or not (set_off(index) or set_off(index + 1)):
            return False
        specks = len(line) < 3 or 2 * sum(map(str.isalnum, line)) < len(line)
        odd = specks or _in_capitals(line) or bool(_FIGURE.match(line))
        return odd and not is_division(line)

    for odd, group in groupby(range(len(body)), lambda at: is_odd(body[at])):
        if not odd:
            continue
        run = list(group)
        inside = run[0] > 0 and run[-1] + 1 < len(body)
        apart = set_off(body[run[0]]) and set_off(body[run[-1]] + 1)
        interrupts = (
            inside
            and apart
            and not ends_sentence(texts[body[run[0] - 1]])
            and class_of(texts[body[run[-1] + 1]][0]) & LOWER
        )
        for at in run if apart else ():
            line = texts[body[at]]
            worded = len(_NOT_LETTERS.sub("", line)) > 3
            roles[body[at]] = CAPTION if (interrupts and worded) or _FIGURE.match(line) else SUSPECT
