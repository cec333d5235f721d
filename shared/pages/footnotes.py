"""Find notes by their small type, make each one row, and find the mark that calls it."""

from collections.abc import Sequence
from itertools import groupby
from statistics import fmean

import regex

from pecia.shared.pages import fitted
from pecia.shared.pages.lines import NOTE
from pecia.shared.pages.notes import NOTE_MARK, note_call
from pecia.shared.pages.rows import RUNNING, Row, by_column, by_page, in_body, joined
from pecia.shared.text.sentences import ends_sentence

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans(_RAISED, "0123456789", "[]().")
# What OCR makes of a small raised figure at the start of a note, and after a word.
_MISREAD_MARK = regex.compile(
    r"(?:\(?\d{1,3}[.)]?(?![\d,])|[^\w\s]{1,3}|\p{Ll}(?= ?\p{Lu})|\(?\p{Ll}\)) ?(?=\S)"
)
_MISREAD_CALL = regex.compile(
    rf"(?<=\p{{L}}\p{{L}}[.,;:!?)\]”’\"']{{0,3}}|\d{{4}}[.,;:)])"
    rf"(?:(?P<plain> ?[{_RAISED}]+| ?[*†‡§]+\)?|\d{{1,2}})|(?P<odd> ?[°®©%^>~+#]+)"
    r"|(?<=[.,;:])(?P<stop>[?!]|(?<=,)[.,])|(?P<quote>['’”\"“‘]{1,2}))(?=[.,;:]?(?: |$))"
)
_OPENS = regex.compile(r"(?<!\w)[\"“‘'„«‚]\s?\w")
_SENTENCE_END = regex.compile(r"(?<=\p{Ll}{3}[.!?][”’\"']?)(?: |$)")
_FEW_LETTERS = 15
_UNMARKED = "The note's mark was not found, so it is linked to a sentence of its page."
_MISREAD = "The note's mark was not clearly read."


def mark_small_notes(rows: Sequence[Row]) -> None:
    """They end a column, under a gap, and begin with a mark or finish the note before."""
    unfinished = False
    for column in by_column(in_body(rows)):
        notes: list[Row] = []
        for at in range(len(column) - 1, 0, -1):
            row, rest = column[at], column[at:]
            if row.size > 1 - (1 - fitted.SMALL_TYPE) / 3 and len(row.text) > 25:
                break
            size = fmean([one.size for one in rest], [len(one.text) for one in rest])
            marked = NOTE_MARK.match(row.text) or _MISREAD_MARK.match(row.text)
            clear = row.gap is None or row.gap > fitted.SET_OFF
            # A quotation in small type may end a page too, but it follows closely.
            far = (row.gap or 0) > fitted.OVER_NOTES and not row.centred
            unquoted = bool(marked) and row.text[0] not in '"“‘«„'
            called = unquoted or unfinished or far or _has_note(column[:at], bool(marked))
            # A word or two do not show their size well.
            slight = sum(len(one.text) for one in rest) < _FEW_LETTERS and marked and far
            if size < fitted.SMALL_TYPE + 0.1 * bool(slight) and clear and called:
                notes = rest
        for row in notes:
            row.role = NOTE
        unfinished = bool(notes) and not ends_sentence(notes[-1].text) and notes[-1].slack < 1


def _has_note(rows: Sequence[Row], marked: bool) -> bool:
    """Whether this text breaks off in a sentence, or calls a note."""
    if rows[-1].slack < 1 and not ends_sentence(rows[-1].text):
        return True
    introduced = rows[-1].text.endswith((":", "—", ","))
    return marked and not introduced and any(one[2] > 1 for one in _candidates(rows, ""))


def with_whole_notes(rows: Sequence[Row]) -> list[Row]:
    """Each note as one row without its mark, though it may have run over several pages."""
    notes: list[list[Row]] = []
    for _, group in groupby((row for row in rows if row.role == NOTE), lambda row: row.page):
        page = list(group)
        for before, row in zip([None, *page], page, strict=False):
            last = notes[-1][-1] if notes else None
            if last is None or _begins_note(row, before, last):
                notes.append([])
            notes[-1].append(row)
    whole = {note[0]: joined(note) for note in notes}
    rows = [whole.get(row, row) for row in rows if row.role != NOTE or row in whole]
    for page in by_page(rows) if notes else ():
        if own := [row for row in page if row.role == NOTE]:
            _link(own, [row for row in page if row.role in RUNNING])
    return list(rows)


def _begins_note(row: Row, before: Row | None, last: Row) -> bool:
    mark = NOTE_MARK.match(row.text)
    if row.begins > 0:
        return True
    if before is None:
        runs_on = row.page <= last.page + 1 and not ends_sentence(last.text)
        return bool(mark) or not (runs_on and (row.text[0].islower() or last.slack < 1))
    if not row.right:
        return bool(mark)
    if (mark and not mark[1].isdecimal()) or (row.apart and ends_sentence(before.text)):
        return True
    shifted = abs(row.left - before.left) > fitted.ALIGNED
    marked = bool(mark or _MISREAD_MARK.match(row.text))
    return marked and (before.slack > 1 or (shifted and ends_sentence(before.text)))


def _link(notes: Sequence[Row], text: Sequence[Row]) -> None:
    marks = []
    for note in notes:
        found = NOTE_MARK.match(note.text) or (
            (note.right or note.begins > 0) and _MISREAD_MARK.match(note.text)
        )
        marks.append(found[0].strip() if found else "")
        note.rewrite(0, found.end() if found else 0)
    places = {row: at for at, row in enumerate(text)}
    # The best calls that stand in the order of their notes, by the place of the last.
    chains: list[tuple[float, tuple[int, int], list[_Call | None]]] = [(0.0, (-1, 0), [])]
    for mark in marks:
        longer = [(score, place, [*calls, None]) for score, place, calls in chains]
        for call in sorted(_candidates(text, mark), key=lambda one: -one[2])[: 4 + len(notes)]:
            place = places[call[0]], call[1][0]
            score, _, calls = max((one for one in chains if one[1] < place), key=lambda o: o[0])
            longer.append((score + call[2] + fitted.EACH_CALLED, place, [*calls, call]))
        chains = sorted(longer[1:], key=lambda one: -one[0])[:50]
        chains.insert(0, longer[0])
    removed = dict.fromkeys(text, 0)
    for note, best in zip(notes, max(chains, key=lambda one: one[0])[2], strict=True):
        if best:
            row, (start, end), note.sureness = best
            start, end = start - removed[row], end - removed[row]
            row.rewrite(start, end)
            removed[row] += end - start
            note.call, note.doubt = (row, start), "" if note.sureness >= fitted.CALLED else _MISREAD
    last = None
    for note in notes:
        if not note.call:
            note.call, note.doubt = _sentence_end(text, last), _UNMARKED
        last = note.call


_Call = tuple[Row, tuple[int, int], float]


def _candidates(text: Sequence[Row], mark: str) -> list[_Call]:
    """Each place where a mark may have stood, and the evidence."""
    found: dict[tuple[Row, int], _Call] = {}
    exact = note_call(mark) if mark and NOTE_MARK.match(f"{mark} a") else None
    before = ""
    for row in text:
        calls = (
            [(row, one.span(), fitted.SAME_MARK) for one in exact.finditer(row.text)]
            if exact
            else []
        )
        for one in _MISREAD_CALL.finditer(row.text):
            kind = str(one.lastgroup)
            if kind == "plain" and one[0].strip().translate(_LOWERED) == mark.translate(_LOWERED):
                calls.append((row, one.span(), fitted.SAME_MARK))
            elif (row.right or NOTE_MARK.match(f"{one[0]} a")) and not (
                kind == "quote" and _closes(before + row.text[: one.start()])
            ):
                # Straight after a letter it may be a speck, and after an s an apostrophe.
                letter = row.text[one.start() - 1] if kind == "quote" else ""
                if letter != "s":
                    weight = fitted.OTHER_MARKS[kind] / (1 + 2 * letter.isalpha())
                    calls.append((row, one.span(), weight))
        end = -1
        # A mark that was not read at all still makes its word wider.
        for word, box in zip(row.text.split(" "), row.words, strict=False):
            end += len(word) + 1
            if box.excess > fitted.MARK_WIDTH and word[-1] in ".,;:)" and word[0].isalpha():
                calls.append((row, (end, end), 2 * min(box.excess, 0.35)))
        for call in sorted(calls, key=lambda one: one[2]):
            found[row, call[1][1]] = call
        before = f"{before[-400:]}{row.text} "
    return list(found.values())


def _closes(before: str) -> bool:
    """Whether a quotation is open at the end of this text."""
    opened = max((one.end() for one in _OPENS.finditer(before)), default=None)
    return opened is not None and not regex.search(r"[”\"»’'](?!\w)", before[opened:])


def _sentence_end(text: Sequence[Row], after: tuple[Row, int] | None) -> tuple[Row, int] | None:
    """The first after the last note's call, or else the page's last."""
    ends = [(row, one.start()) for row in text for one in _SENTENCE_END.finditer(row.text)]
    if after:
        place = text.index(after[0]), after[1]
        return next((end for end in ends if (text.index(end[0]), end[1]) > place), after)
    return ends[-1] if ends else None
