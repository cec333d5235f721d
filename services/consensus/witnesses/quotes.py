"""Publishers quote with single or with double marks. Make all the witnesses do the same."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pecia.services.consensus.symbols import UPPER, classes_of, code_points
from pecia.services.consensus.witnesses.witness import Witness
from pecia.shared.compute.arrays import Int32s, Int64s

_SINGLE, _DOUBLE = ord("'"), ord('"')
_BEFORE_OPENING, _BEFORE_CLOSING = code_points(" —("), code_points(".,;:!?—")
_AFTER_CLOSING = code_points(" —),;:.")


def with_like_quotes(witnesses: Sequence[Witness], preferred: str | None) -> list[Witness]:
    """Follow the preferred witness, or else most of them; double marks on a tie."""
    leanings = [_leaning(witness.codes) for witness in witnesses]
    chosen = [lean for one, lean in zip(witnesses, leanings, strict=True) if one.name == preferred]
    style = 1 if (sum(chosen) or sum(leanings)) >= 0 else -1
    return [
        replace(witness, codes=_exchanged(witness.codes)) if leaning == -style else witness
        for witness, leaning in zip(witnesses, leanings, strict=True)
    ]


def quoted_like(codes: Int32s, model: Int32s) -> Int32s:
    return _exchanged(codes) if _leaning(codes) * _leaning(model) < 0 else codes


def _marks(codes: Int32s, mark: int) -> tuple[Int64s, Int32s, Int32s]:
    places, padded = np.flatnonzero(codes == mark), np.pad(codes, 1, constant_values=ord(" "))
    return places, padded[places], padded[places + 2]


def _leaning(codes: Int32s) -> int:
    """1 if speech opens with double marks, -1 if with single ones, and 0 if it is unclear."""
    doubles, singles = (
        np.count_nonzero(np.isin(before, _BEFORE_OPENING) & (classes_of(after) & UPPER > 0))
        for _, before, after in (_marks(codes, _DOUBLE), _marks(codes, _SINGLE))
    )
    return int(doubles > 2 * singles) - int(singles > 2 * doubles)


def _exchanged(codes: Int32s) -> Int32s:
    places, before, after = _marks(codes, _SINGLE)
    closes = np.isin(before, _BEFORE_CLOSING) & np.isin(after, _AFTER_CLOSING)
    opens = np.isin(before, _BEFORE_OPENING) & ~closes
    # Other marks are apostrophes, unless they end a word while a quotation is open: 'sumter'.
    ends_word = np.isin(after, _AFTER_CLOSING) & ~closes & ~opens
    marks = np.flatnonzero(opens | closes | ends_word)
    opening, closing = opens[marks], closes[marks]
    closing |= ends_word[marks] & np.roll(opening, 1) & ~np.roll(closing, -1)
    # 'Tis and 'em open nothing if the next mark opens too, and a capital does not follow.
    opening &= ~np.roll(opening, -1) | (classes_of(after[marks]) & UPPER > 0)
    opening &= ~np.roll(opening, 1) | (classes_of(after[marks]) & UPPER > 0)
    exchanged = np.where(codes == _DOUBLE, _SINGLE, codes).astype(np.int32)
    exchanged[places[marks[opening | closing]]] = _DOUBLE
    return exchanged
