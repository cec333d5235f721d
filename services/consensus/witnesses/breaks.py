"""What the start of each printed line says about paragraphs and verse."""

from itertools import groupby

import numpy as np

from pecia.services.consensus import fitted
from pecia.services.consensus.symbols import LOWER, UPPER, class_of
from pecia.shared.compute.arrays import Bools, Float64s
from pecia.shared.pages.headings import is_division
from pecia.shared.pages.lines import Lines
from pecia.shared.pages.numbers import lone_number
from pecia.shared.text.sentences import ends_sentence


def line_breaks(lines: Lines, body: list[int]) -> tuple[Float64s, Bools, Bools]:
    """For each line of the running text: the evidence for a paragraph, whether it is verse, and
    whether it starts with a capital after a short line.
    """
    texts = [lines.texts[index] for index in body]
    roles = np.array([lines.roles[index] for index in body])
    lengths = np.array([len(text) for text in texts])
    first_words = np.array([min(text.find(" ") % (len(text) + 1), 12) for text in texts])
    initials = np.array([class_of(text.lstrip("\"'“‘„«( ")[:1] or " ") for text in texts])
    small, capital = initials & LOWER > 0, initials & UPPER > 0
    closed = np.roll([ends_sentence(text) for text in texts], 1)
    # The line before is short if this line's first word would have fitted on it.
    short = np.roll(lengths, 1) + first_words < 0.92 * lines.measure
    pages = np.array(lines.pages)[body]
    # At the top of a page, or after a caption, nothing can show whether a line is set off.
    hidden = (np.diff(body, prepend=-2) > 1) | (np.diff(pages, prepend=0) != 0)
    apart = np.array(lines.apart)[body] & ~hidden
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
        [fitted.SET_OFF, fitted.SET_OFF_IN_A_SENTENCE, fitted.NOT_SET_OFF],
        0.0,
    )
    if np.isinf(lines.measure):
        evidence[apart | (~hidden & (not marks_paragraphs))] = fitted.DECLARED
    heading = roles == "heading"
    evidence[apart & (heading | np.roll(heading, 1))] = fitted.DECLARED
    for at in np.flatnonzero(np.roll(short, -1) & (closed | apart | hidden)).tolist():
        if is_division(texts[at]):
            evidence[at : at + 2], heading[at : at + 2] = fitted.DECLARED, True
    verse = _verse(capital, short, closed, apart, marks_paragraphs) | (roles == "verse")
    evidence[apart & (roles == "verse")] = fitted.DECLARED
    return evidence, verse & ~apart & ~heading, short & capital & ~heading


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
