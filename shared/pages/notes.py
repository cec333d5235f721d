"""Footnotes and captions, where the file does not mark them."""

import re
from collections.abc import Sequence
from itertools import chain, groupby, pairwise

import regex
from rapidfuzz import fuzz, process

from pecia.shared.pages.fitted import DECLARED, MOST_NOTE_LINES, SAME_HEAD
from pecia.shared.pages.furniture import NOT_LETTERS, in_capitals
from pecia.shared.pages.headings import is_division
from pecia.shared.pages.lines import BODY, CAPTION, NOTE
from pecia.shared.pages.rows import Row, by_page, in_body
from pecia.shared.text.sentences import ends_sentence

_OPENING = 40
_OPENS_NOTE = regex.compile(r"(?:\d{1,2}|[*†‡¹²³⁴⁵⁶⁷⁸⁹]) ?\p{Lu}\p{Ll}* \w")
FIGURE = re.compile(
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


def mark_notes(rows: Sequence[Row]) -> None:
    """Notes begin in the lower half of a page, with a mark that the text above has too."""
    notes: dict[str, list[list[Row]]] = {}
    for page in by_page(in_body(rows)):
        for at in range(max(len(page) // 2, len(page) - MOST_NOTE_LINES, 1), len(page)):
            found = NOTE_MARK.match(page[at].text)
            if found and (page[at].apart or not found[1].isdigit()):
                call = note_call(found[1])
                if any(call.search(row.text) for row in page[:at]):
                    notes.setdefault(found[1], []).append(page[at:])
                    break
    whole = "\n".join(row.text for row in rows) if notes else ""
    for mark, found_on in notes.items():
        # OCR also makes asterisks of quotation marks, and digits of letters.
        if len(note_call(mark).findall(whole)) <= 2 * len(found_on):
            for row in chain.from_iterable(found_on):
                row.role = NOTE


def mark_interrupting_notes(rows: Sequence[Row]) -> None:
    """Marked lines that end a page in the midst of a sentence, which the next page finishes."""
    for page, following in pairwise(by_page(in_body(rows))):
        if following[0].initial.islower() and ends_sentence(page[-1].text):
            for at in range(max(len(page) // 2, len(page) - MOST_NOTE_LINES, 1), len(page)):
                marked = page[at].apart and _OPENS_NOTE.match(page[at].text)
                if marked and not ends_sentence(page[at - 1].text):
                    for row in page[at:]:
                        row.role, row.begins = (
                            NOTE,
                            DECLARED * bool(row.apart and _OPENS_NOTE.match(row.text)),
                        )
                    break


def mark_known_notes(rows: Sequence[Row], notes: Sequence[str]) -> None:
    """Lines at the foot of a page that another copy has shown to be a note."""
    openings = [note[:_OPENING] for note in notes]
    for page in by_page(in_body(rows)) if notes else ():
        end = len(page)
        for at in range(len(page) - 1, max(len(page) - MOST_NOTE_LINES, 0), -1):
            text = " ".join(row.text for row in page[at:end])
            found = process.extractOne(
                text[:_OPENING], openings, scorer=fuzz.ratio, score_cutoff=SAME_HEAD
            )
            if found and fuzz.ratio(text, notes[found[2]]) >= SAME_HEAD:
                for row in page[at:end]:
                    row.role = NOTE
                page[at].begins, end = DECLARED, at


def mark_captions(rows: Sequence[Row], measure: float) -> None:
    """Other short lines in capitals or of specks may be captions or text, and become suspect."""
    body = [index for index, row in enumerate(rows) if row.role == BODY]
    short = 0.8 * min(measure, 100)

    def set_off(index: int) -> bool:
        if not 0 < index < len(rows):
            return True
        before, row = rows[index - 1], rows[index]
        return row.apart or row.page != before.page or row.role != BODY or before.role != BODY

    def is_odd(index: int) -> bool:
        line = rows[index].text
        if len(line) > short or not (set_off(index) or set_off(index + 1)):
            return False
        specks = len(line) < 3 or 2 * sum(map(str.isalnum, line)) < len(line)
        odd = specks or in_capitals(line) or bool(FIGURE.match(line))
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
            and not ends_sentence((before := rows[body[run[0] - 1]]).text)
            and before.slack < 1
            and rows[body[run[-1] + 1]].text[0].islower()
        )
        for row in (rows[body[at]] for at in (run if apart else ())):
            worded = len(NOT_LETTERS.sub("", row.text)) > 3
            if (interrupts and worded) or FIGURE.match(row.text):
                row.role = CAPTION
            else:
                row.suspect = True
