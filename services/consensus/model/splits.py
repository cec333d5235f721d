"""Tell the places where editions really differ from those where OCR slipped.

Scanners slip one by one. A reviser's changes are in all the copies of that edition or in none, so
they split the witnesses the same way again and again.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from pecia.services.consensus.fitted import BEYOND_CHANCE, LEAST_OF_SPLIT, OUTNUMBERS
from pecia.services.consensus.model.fitting import ABSENT
from pecia.services.consensus.symbols import DIGIT, SOFT, STRAY, Alphabet, classes_of
from pecia.shared.compute.arrays import Bools, Float64s, Int32s, Int64s

_FEWEST_A_SIDE = 2


class Variants(NamedTuple):
    """Columns with two printed readings: that of the weightier side, and that of the other."""

    columns: Int64s
    followed: Int32s
    other: Int32s


def true_variants(seen: Int32s, mode: Int32s, weights: Float64s, alphabet: Alphabet) -> Variants:
    # Copies of one typesetting break the same words at the margin, which is no revision.
    unbroken = (seen != alphabet.symbol(SOFT)).all(axis=0)
    columns = np.flatnonzero(((seen != ABSENT) & (seen != mode)).any(axis=0))
    seen, unbroken = seen[:, columns], unbroken[columns]
    followed, other = np.full((2, len(columns)), ABSENT, np.int32)
    for side in _splits(seen[:, (seen != ABSENT).all(axis=0) & unbroken]):
        # Between sides of one size the vocabulary is a better judge than the weights.
        if 2 * side.sum() != len(side):
            side = side if 2 * weights[side].sum() > weights.sum() else ~side
            ours, theirs = _common(seen[side]), _common(seen[~side])
            clean = ~(seen[side] == theirs).any(axis=0) & ~(seen[~side] == ours).any(axis=0)
            found = (ours != ABSENT) & (theirs != ABSENT) & clean & (followed == ABSENT)
            followed[found], other[found] = ours[found], theirs[found]
    # No reviser put a speck, a line-end hyphen or a digit for a letter. GAP and ABSENT come last.
    classes = np.append(classes_of(alphabet.codes), [STRAY, 0])
    classes[alphabet.symbol(SOFT)] = STRAY
    found = ((classes[followed] | classes[other]) & STRAY == 0) & (
        (classes[followed] ^ classes[other]) & DIGIT == 0
    )
    return Variants(columns[found], followed[found], other[found])


def _splits(seen: Int32s) -> list[Bools]:
    """The sides that hold the first witness, from the best attested."""
    sides = seen == seen[0]
    second = np.where(sides, ABSENT, seen).max(axis=0)
    two = ((seen == second) | sides).all(axis=0)
    changes = np.sort([seen[0], second], axis=0)[:, two].T.tolist()
    masks = [
        int.from_bytes(row.tobytes(), "little") for row in np.packbits(sides[:, two].T, 1, "little")
    ]
    counts = Counter((*change, mask) for change, mask in zip(changes, masks, strict=True))
    size, everyone = len(seen), (1 << len(seen)) - 1
    shown, whole = Counter[int](), Counter(masks)
    for (a, b, mask), count in counts.most_common():
        if count <= BEYOND_CHANCE:
            break
        near = [everyone ^ mask | 1, *(mask ^ 1 << witness for witness in range(1, size))]
        if count > OUTNUMBERS * max(counts[a, b, one] for one in near) + BEYOND_CHANCE:
            shown[mask] += count
    splits = [
        mask
        for mask, count in shown.most_common()
        if _FEWEST_A_SIDE <= mask.bit_count() <= size - _FEWEST_A_SIDE
        and count > LEAST_OF_SPLIT * whole[mask]
    ]
    return [np.array([mask >> witness & 1 for witness in range(size)], np.bool_) for mask in splits]


def _common(seen: Int32s) -> Int32s:
    """What most of the witnesses that have the passage read, or ABSENT."""
    common = np.full(seen.shape[1], ABSENT, np.int32)
    voters = (seen != ABSENT).sum(axis=0)
    for row in seen:
        most = (2 * (seen == row).sum(axis=0) > voters) & (row != ABSENT)
        common[most] = row[most]
    return common
