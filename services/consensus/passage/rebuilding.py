"""The mode of the profile model, over the copies that have each stretch of a passage."""

from collections.abc import Sequence

import numpy as np
import regex

from pecia.services.consensus import fitted
from pecia.services.consensus.model.fitting import Columns, Recipe, fit
from pecia.services.consensus.model.multiple import GAP
from pecia.services.consensus.passage.windows import windows_of
from pecia.services.consensus.symbols import SPACE, Alphabet, code_points, text_of
from pecia.shared.compute.arrays import Bools, Int32s
from pecia.shared.text.characters import HYPHENS

_RECIPE = Recipe(least_support=0.5, rounds=0)
_BROKEN_WORD = regex.compile(rf"(?<=\p{{L}})[{regex.escape(HYPHENS)}] ?\n(?=\p{{Ll}})")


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
    columns = fit(symbols, spans, likeness**fitted.LIKENESS_POWER, alphabet, _RECIPE)
    at_line_end = np.concatenate(lines) == ord("\n")
    mode = _without_line_ends(columns, at_line_end, alphabet.symbol(SPACE))
    return SPACE.join(text_of(alphabet.codes[mode[mode != GAP]]).split())


def _tidy(text: str) -> str:
    lines = filter(None, (SPACE.join(line.split()) for line in text.splitlines()))
    return _BROKEN_WORD.sub("", "\n".join(lines))


def _without_line_ends(columns: Columns, at_line_end: Bools, space: int) -> Int32s:
    """OCR loses the hyphen of a broken word, so a line's end is no vote for a space."""
    spaces = np.flatnonzero(columns.mode == space)
    seen, matched = columns.seen[:, spaces], columns.matched[:, spaces]
    printed = ((seen == space) & ~at_line_end[matched.clip(0)]).any(axis=0)
    mode = columns.mode.copy()
    mode[spaces[~printed & (seen == GAP).any(axis=0)]] = GAP
    return mode
