"""The mode of the profile model, over the copies that have each stretch of a passage."""

from collections.abc import Sequence

import numpy as np
import regex

from pecia.services.consensus import fitted
from pecia.services.consensus.model.fitting import ABSENT, Columns, Recipe, fit
from pecia.services.consensus.model.multiple import GAP
from pecia.services.consensus.passage.windows import windows_of
from pecia.services.consensus.symbols import (
    BLANK,
    LETTER,
    LOWER,
    SPACE,
    UNSPACED,
    Alphabet,
    classes_of,
    code_points,
    text_of,
)
from pecia.shared.compute.arrays import Bools, Float64s, Int32s
from pecia.shared.pages.hyphens import CONJUNCTION
from pecia.shared.text.characters import HYPHENS

_RECIPE = Recipe(least_support=0.5, rounds=0)
_BROKEN_WORD = regex.compile(
    rf"(?<=\p{{L}})[{regex.escape(HYPHENS)}] ?\n(?=\p{{Ll}})(?!{CONJUNCTION.pattern})"
)


def rebuild(copies: Sequence[str]) -> str:
    lines = [code_points(_tidy(one)) for one in copies]
    if not len(lines[0]):
        return ""
    texts = [np.where(one == ord("\n"), np.int32(ord(SPACE)), one) for one in lines]
    alphabet = Alphabet.of(texts)
    symbols = [alphabet.encode(one) for one in texts]
    spans, likeness = windows_of([alphabet.kinds[one] for one in symbols])
    # The first copy is like itself, which says nothing for it. It only breaks ties.
    likeness[0] = likeness[1:].max(initial=0.5) + 0.01
    weights = likeness**fitted.LIKENESS_POWER
    columns = fit(symbols, spans, weights, alphabet, _RECIPE)
    line_ends = np.concatenate(lines) == ord("\n")
    mode = columns.mode.copy()
    _join_broken_words(mode, columns, line_ends, alphabet)
    mode = _without_blends(mode, columns, line_ends, weights, alphabet)
    return SPACE.join(text_of(alphabet.codes[mode[mode != GAP]]).split())


def _tidy(text: str) -> str:
    lines = filter(None, (SPACE.join(line.split()) for line in text.splitlines()))
    return _BROKEN_WORD.sub("", "\n".join(lines))


def _join_broken_words(
    mode: Int32s, columns: Columns, line_ends: Bools, alphabet: Alphabet
) -> None:
    """OCR loses the hyphen of a broken word, so a line's end is no vote for a space in one."""
    written = np.flatnonzero(mode != GAP)
    classes = classes_of(alphabet.codes[mode[written]])
    inside = (classes[:-2] & LETTER > 0) & (classes[1:-1] & BLANK > 0) & (classes[2:] & LOWER > 0)
    spaces = written[1:-1][inside]
    seen, matched = columns.seen[:, spaces], columns.matched[:, spaces]
    printed = ((seen == mode[spaces]) & ~line_ends[matched.clip(0)]).any(axis=0)
    mode[spaces[~printed & (seen == GAP).any(axis=0)]] = GAP


def _without_blends(
    mode: Int32s, columns: Columns, line_ends: Bools, weights: Float64s, alphabet: Alphabet
) -> Int32s:
    """Where copies differ in wording, the best letters of each make a word that none has. So a word
    with a letter that lacks a clear majority is taken whole from the copy that is closest to it."""
    present, agrees = columns.seen != ABSENT, columns.seen == columns.mode
    support = (weights @ agrees) / (weights @ present)
    classes = classes_of(alphabet.codes)[mode] * (mode != GAP)
    ends = np.append(np.flatnonzero(classes & (BLANK | UNSPACED)), len(mode))
    pieces, done = [], 0
    for word in np.unique(ends.searchsorted(np.flatnonzero(support < fitted.CLEAR_MAJORITY))):
        start, end = ends[word - 1] + 1 if word else 0, ends[word]
        whole = present[:, start:end].all(axis=1)
        closest = np.argmax(whole * (agrees[:, start:end].sum(axis=1) + weights))
        places = columns.matched[closest, start:end]
        if len(places := places[places >= 0]):
            its = slice(places[0], places[-1] + 1)
            pieces += [mode[done:start], columns.symbols[its][~line_ends[its]]]
            done = end
    return np.concatenate([*pieces, mode[done:]])
