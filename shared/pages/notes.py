"""Footnotes and captions, where the file does not mark them."""

import re
from itertools import chain, groupby

from pecia.shared.pages.fitted import MOST_NOTE_LINES
from pecia.shared.pages.furniture import NOT_LETTERS, in_capitals
from pecia.shared.pages.headings import is_division
from pecia.shared.pages.lines import BODY, CAPTION, NOTE, Lines
from pecia.shared.text.sentences import ends_sentence

_FIGURE = re.compile(
    r"\[?(?:fig(?:ure)?|plate|abb|planche|рис)\.? ?[\dIVX]+[.:]|\[illustration", re.I
)
NOTE_MARK = re.compile(
    r"(\*{1,3}\)?|[†‡]|[¹²³⁴⁵⁶⁷⁸⁹][⁰¹²³⁴⁵⁶⁷⁸⁹]*|\[\d{1,3}\]|\d{1,2}\)|\d{1,2}(?= )) ?(?=[\"“„«]?\w)"
)


def note_call(mark: str) -> re.Pattern[str]:
    """Where the text calls the note that begins with this mark: straight after a word."""
    if mark.isdigit():
        return re.compile(rf"(?:(?<=[^\W\d]{{2}})|(?<=[^\W\d][.,;:!?\"'”’])){mark}(?!\w)")
    return re.compile(rf"(?<=[^\s*(\d]) ?{re.escape(mark)}(?![*\w])")


def mark_notes(lines: Lines) -> None:
    """Notes begin in the lower half of a page, with a mark that the text above has too."""
    texts, pages = lines.texts, lines.by_page({BODY})
    notes: dict[str, list[list[int]]] = {}
    for page in pages:
        for at in range(max(len(page) // 2, len(page) - MOST_NOTE_LINES, 1), len(page)):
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


def mark_captions(lines: Lines) -> set[int]:
    """Returns the other short lines in capitals or of specks, which may be captions or text."""
    texts, roles = lines.texts, lines.roles
    body = [index for index, role in enumerate(roles) if role == BODY]
    short, unsure = 0.8 * min(lines.measure, 100), set()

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
        odd = specks or in_capitals(line) or bool(_FIGURE.match(line))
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
            and texts[body[run[-1] + 1]][0].islower()
        )
        for at in run if apart else ():
            line = texts[body[at]]
            worded = len(NOT_LETTERS.sub("", line)) > 3
            if (interrupts and worded) or _FIGURE.match(line):
                roles[body[at]] = CAPTION
            else:
                unsure.add(body[at])
    return unsure
