"""What the wording and length of lines say about paragraphs and verse, where they have no boxes."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from pecia.shared.compute.arrays import Bools
from pecia.shared.pages import fitted
from pecia.shared.pages.headings import is_division, is_label
from pecia.shared.pages.numbers import lone_number
from pecia.shared.pages.rows import RUNNING, Row
from pecia.shared.text.sentences import ends_sentence

_FEW_LINES = 20


def mark_breaks(rows: Sequence[Row], measure: float) -> None:
    body = [index for index, row in enumerate(rows) if row.role in RUNNING]
    if not (text := [rows[index] for index in body]):
        return
    texts, roles = [row.text for row in text], np.array([row.role for row in text])
    lengths = np.array([len(text) for text in texts])
    first_words = np.array([min(text.find(" ") % (len(text) + 1), 12) for text in texts])
    initials = [row.initial for row in text]
    small = np.array([initial.islower() for initial in initials])
    capital = np.array([initial.isupper() for initial in initials])
    closed = np.roll([ends_sentence(text) for text in texts], 1)
    # The line before is short if this line's first word would have fitted on it.
    short = np.roll(lengths, 1) + first_words < 0.92 * measure
    pages = np.array([row.page for row in text])
    # At the top of a page, or after a caption, nothing can show whether a line is set off.
    hidden = (np.diff(body, prepend=-2) > 1) | (np.diff(pages, prepend=0) != 0)
    apart = np.array([row.apart for row in text]) & ~hidden
    # Except for a speaker's name or a poem's number, after the end of a sentence.
    for at in np.flatnonzero(hidden & closed & np.roll(short, -1)).tolist():
        if texts[at].isupper() or lone_number(texts[at]):
            apart[at], hidden[at] = True, False

    plain = closed & short & ~small
    marks_paragraphs = 2 * np.sum(plain & apart) > np.sum(plain & ~hidden)
    double_spaced = np.roll(apart & small, 1) | np.roll(apart & small, -1)
    evidence = np.select(
        [small, plain, closed | short],
        [fitted.BEFORE_SMALL_LETTER, fitted.AFTER_SHORT_LINE, fitted.AFTER_FULL_LINE],
        fitted.IN_A_SENTENCE,
    ) + np.select(
        [apart & (closed | short) & ~double_spaced, apart, ~hidden & marks_paragraphs],
        [fitted.SHOWN_APART, fitted.APART_IN_A_SENTENCE, fitted.NOT_APART],
        0.0,
    )
    if np.isinf(measure):
        evidence[apart | (~hidden & (not marks_paragraphs))] = fitted.DECLARED
    heading = roles == "heading"
    evidence[apart & (heading | np.roll(heading, 1))] = fitted.DECLARED
    for at in np.flatnonzero(np.roll(short, -1) & (closed | apart | hidden)).tolist():
        if is_division(texts[at]):
            # A title in capitals may follow without a space.
            titled = at + 2 < len(texts) and texts[at + 1].isupper() and short[at + 2]
            end = at + 2 + (titled and not texts[at + 2].isupper())
            evidence[at:end], heading[at:end] = fitted.DECLARED, True
        elif apart[at] and is_label(texts[at]):
            heading[at : at + 2] = True
    verse = _verse(capital, short, closed, apart, marks_paragraphs) | (roles == "verse")
    titles = np.array([line.isupper() for line in texts])
    within = ~closed & ~np.roll(titles, 1)
    if (
        np.isfinite(measure)
        and within.sum() > _FEW_LINES
        and np.mean(capital[within]) > fitted.POETRY
    ):
        # A small letter begins what a verse had no room for. OCR may part the lines of a stanza.
        heading |= titles | np.roll(titles, 1)
        evidence[heading] = fitted.DECLARED
        apart &= closed | (np.mean(apart) < 0.3)
        verse, evidence[small & ~heading] = ~small, fitted.BEFORE_SMALL_LETTER
    evidence[apart & (roles == "verse")] = fitted.DECLARED
    # A dash after the end of a sentence opens a speech.
    evidence[closed & ~small & np.array([line[0] == "—" for line in texts])] += fitted.SHOWN_APART
    found = (evidence, verse & ~apart & ~heading, short & capital & ~heading)
    for row, *own in zip(text, *(column.tolist() for column in found), strict=True):
        row.begins, row.new_line, row.early = own


def _verse(capital: Bools, short: Bools, closed: Bools, apart: Bools, marked: bool) -> Bools:
    """Verse breaks its lines where it likes, and mostly starts them with capitals."""
    forced = short & ~closed & ~apart
    if len(capital) > 3 and (np.mean(forced) > 0.25 or np.mean(capital & ~closed & ~apart) > 0.3):
        return np.ones(len(capital), np.bool_)
    verse, at = np.zeros(len(capital), np.bool_), 0
    for candidate, group in groupby((capital & short & ~apart).tolist()):
        size = len(list(group))
        if candidate and at and capital[at - 1]:
            couplet = marked and apart[at - 1] and apart[(at + size) % len(apart)]
            if (size > 1 or couplet) and 3 * np.sum(forced[at : at + size]) >= size:
                verse[at : at + size] = True
        at += size
    return verse
