"""Rank each family's copies by how typical and legible they are."""

import string
from collections.abc import Sequence
from functools import cache

import numpy as np

from pecia.services.alignment.texts import fitted
from pecia.services.alignment.texts.wording import Wording
from pecia.shared.compute.arrays import Float64s, Int64s, UInt8s
from pecia.shared.compute.kernels import kernel
from pecia.shared.contracts.passages import Passage

_OPENING_CHARACTERS = 6 * fitted.OPENING_WORDS


def typicality(copies: Sequence[Passage], wording: Wording) -> Float64s:
    """A copy gains by wording that other copies have, and loses by what only it has, by blemishes
    and by a late start. So the best is a full copy with few misreadings and nothing of its
    neighbours."""
    texts = [one.text for one in copies]
    plain = np.frombuffer("".join(texts).encode("ascii", "replace"), np.uint8)
    bounds = np.cumsum([0, *map(len, texts)], dtype=np.int64)
    scores = _typicality(wording, plain, bounds, _blemishes())
    kept = fitted.LATE_SCORE ** _lateness(copies, wording.families)
    return np.where(scores > 0, scores * kept, scores)


def _lateness(copies: Sequence[Passage], families: Int64s) -> Float64s:
    """For each copy, the share of its family that begins earlier in the text."""
    sizes = np.diff(families)
    firsts = families[:-1].repeat(sizes)
    # Parts run from 0 to 1, so this keeps the families apart in one order.
    starts = 2.0 * firsts + [one.part.start if one.part else 0 for one in copies]
    earlier = np.sort(starts).searchsorted(starts - fitted.LATE_START) - firsts
    return np.asarray(earlier / sizes.repeat(sizes))


@cache
def _blemishes() -> UInt8s:
    """[character, next]: the blemishes, which OCR of Latin type has far more often than print."""
    lower, upper, digits = string.ascii_lowercase, string.ascii_uppercase, string.digits
    table = np.zeros((128, 128), np.uint8)
    table[:, list(b"\\^|~_{}<>*#=")] = 1
    for before, after in ((lower, upper + digits), (upper, digits), (",;:!)", lower + upper)):
        table[np.ix_(list(before.encode()), list(after.encode()))] = 1
    # Character 0 stands before a text. One that begins in small letters begins inside a sentence.
    table[0, list(lower.encode())] = 4
    return table


@kernel
def _typicality(wording: Wording, plain: UInt8s, bounds: Int64s, blemishes: UInt8s) -> Float64s:
    copies, families = wording.copies, wording.families
    # For each copy: its gains, its faults, and those of them that are in its opening.
    gains, faults, early = np.zeros((3, len(copies) - 1))
    for family in range(len(families) - 1):
        first, last = families[family], families[family + 1]
        enough = max(fitted.WELL_ATTESTED * (last - first - 1), 1)
        all_gains, all_faults = 0.0, 1.0
        for copy in range(first, last):
            for word in range(copies[copy], copies[copy + 1]):
                attested = min((wording.holders[wording.pairs[word]] - 1) / enough, 1)
                gains[copy] += attested
                faults[copy] += 1 - attested
                early[copy] += (1 - attested) * (word - copies[copy] < fitted.OPENING_WORDS)
            for at in range(bounds[copy], bounds[copy + 1]):
                fault = fitted.BLEMISH * blemishes[plain[at - 1] * (at > bounds[copy]), plain[at]]
                faults[copy] += fault
                early[copy] += fault * (at - bounds[copy] < _OPENING_CHARACTERS)
            all_gains, all_faults = all_gains + gains[copy], all_faults + faults[copy]
        price = min(fitted.FAULTS_SHARE * all_gains / all_faults, fitted.DEAREST_FAULT)
        for copy in range(first, last):
            score = gains[copy] - price * faults[copy]
            gains[copy] = score * fitted.OPENING_FAULT ** (early[copy] if score > 0 else 0.0)
    return gains
