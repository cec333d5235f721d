"""Join the pieces of one passage into one match, and drop the matches that only echo another."""

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int64s
from pecia.shared.compute.kernels import kernel, lean_kernel
from pecia.shared.sequences import fitted
from pecia.shared.sequences.extension import (
    A_END,
    A_START,
    AGREED,
    B_END,
    B_START,
    FIRST,
    GAPS,
    LAST,
    PAIR,
    SCORE,
)
from pecia.shared.sequences.seeds import BIT

_LOOK_BACK = 64


def join_pieces(
    pieces: Int64s, density: Float64s, reach: float, tolerance: float | None, needed: int
) -> tuple[Int64s, Int64s]:
    """The matches, and for each piece the one before it in its match, or -1.

    A match's FIRST and LAST are its first and last pieces.
    """
    totals, before = np.empty(len(pieces), np.int64), np.empty(len(pieces), np.int64)
    _chain(pieces, density, reach, np.inf if tolerance is None else tolerance, totals, before)
    matches = np.empty_like(pieces)
    taken = np.zeros(len(pieces), np.bool_)
    order = np.lexsort((-totals, pieces[:, PAIR]))
    matches = matches[: _collect(pieces, totals, before, order, taken, matches)]
    matches = matches[np.lexsort((-matches[:, SCORE], matches[:, PAIR]))]
    kept = np.ones(len(matches), np.bool_)
    _drop_echoes(matches, needed, kept)
    matches = matches[kept]
    if tolerance is not None:
        return matches, before
    matches = matches[np.lexsort((matches[:, A_START], matches[:, PAIR]))]
    kept = np.ones(len(matches), np.bool_)
    _merge(matches, density[matches[:, FIRST]], kept)
    return matches[kept], before


@kernel
def _chain(
    pieces: Int64s,
    density: Float64s,
    reach: float,
    tolerance: float,
    totals: Int64s,
    before: Int64s,
) -> None:
    """For each piece, the best chain of pieces in the order of both texts that ends with it."""
    for piece in range(len(pieces)):
        best, before[piece] = 0, -1
        length, scale = pieces[piece, A_END] - pieces[piece, A_START], density[piece]
        for other in range(piece - 1, max(piece - _LOOK_BACK, 0) - 1, -1):
            if pieces[other, PAIR] != pieces[piece, PAIR]:
                break
            gap_a = pieces[piece, A_START] - pieces[other, A_END]
            gap_b = pieces[piece, B_START] - pieces[other, B_END]
            other_length = pieces[other, A_END] - pieces[other, A_START]
            overlap, shorter = max(0, -gap_a, -gap_b), min(length, other_length)
            both, drift = max(0, min(gap_a, gap_b)), abs(gap_a - gap_b)
            agreed, spanned = pieces[piece, AGREED] + pieces[other, AGREED], length + other_length
            # A piece may be joined at both ends, so each join spends half of what it can spare.
            spare = (tolerance * spanned - (spanned - agreed) / 2) / 2
            if 2 * overlap > shorter or both + drift > spare:
                continue
            loose = 1 - agreed / spanned
            near = both * scale <= reach * (fitted.BOTH + fitted.LOOSE_BOTH * loose)
            near &= drift * scale <= reach * (fitted.DRIFT + fitted.LOOSE_DRIFT * loose)
            excerpts = agreed >= fitted.EXCERPTS_AGREE * (spanned + both)
            excerpts &= shorter * scale <= fitted.EXCERPT and both * scale <= fitted.EXCERPTS_NEAR
            if not (near or (excerpts and drift * scale <= reach * fitted.EXCERPTS_APART)):
                continue
            passed = fitted.BOTH_COST * both + fitted.DRIFT_COST * drift
            cost = BIT * (fitted.JOIN_COST + passed * scale)
            total = totals[other] - int(cost) - pieces[piece, SCORE] * overlap // length
            if total > best and total + pieces[piece, SCORE] > totals[other]:
                best, before[piece] = total, other
        totals[piece] = best + pieces[piece, SCORE]


@kernel
def _collect(
    pieces: Int64s, totals: Int64s, before: Int64s, order: Int64s, taken: Bools, matches: Int64s
) -> int:
    """Take the best chains first. One that runs into a taken piece begins after it."""
    count = 0
    for last in order:
        if taken[last]:
            continue
        first, agreed, gaps = last, pieces[last, AGREED], pieces[last, GAPS]
        taken[last] = True
        while before[first] >= 0 and not taken[before[first]]:
            first = before[first]
            taken[first] = True
            agreed, gaps = agreed + pieces[first, AGREED], gaps + pieces[first, GAPS]
        before[first] = -1
        match = matches[count]
        match[PAIR], match[AGREED], match[GAPS] = pieces[last, PAIR], agreed, gaps
        match[FIRST], match[LAST] = first, last
        match[A_START], match[A_END] = pieces[first, A_START], pieces[last, A_END]
        match[B_START], match[B_END] = pieces[first, B_START], pieces[last, B_END]
        match[SCORE] = totals[last] - totals[first] + pieces[first, SCORE]
        count += 1
    return count


@lean_kernel
def _share_inside(matches: Int64s, match: int, other: int, start: int) -> float:
    end = start + 1
    inside = min(matches[match, end], matches[other, end])
    inside -= max(matches[match, start], matches[other, start])
    share: float = max(0, inside) / (matches[match, end] - matches[match, start])
    return share


@kernel
def _drop_echoes(matches: Int64s, needed: int, kept: Bools) -> None:
    """A refrain in a reprinted text meets each of its other places in the reprint.

    Such a match lies inside stronger ones in both texts. One that does so in a single text is a
    passage used twice, unless it is weak.
    """
    strongest = 0
    for match in range(len(matches)):
        if matches[match, PAIR] != matches[strongest, PAIR]:
            strongest = match
        in_a = in_b = 0.0
        for other in range(strongest, min(match, strongest + 16 * _LOOK_BACK)):
            if kept[other]:
                share_a = _share_inside(matches, match, other, A_START)
                share_b = _share_inside(matches, match, other, B_START)
                if matches[other, SCORE] > 2 * matches[match, SCORE] or min(share_a, share_b) > 0:
                    in_a, in_b = in_a + share_a, in_b + share_b
        weak = matches[match, SCORE] < fitted.WEAK * needed
        kept[match] = (max(in_a, in_b) if weak else min(in_a, in_b)) <= fitted.ECHO_SHARE


@kernel
def _merge(matches: Int64s, density: Float64s, kept: Bools) -> None:
    """Merge matches of one passage that no chain could join. The stronger keeps its pieces."""
    for match in range(len(matches)):
        one, other = matches[match], match
        while other > max(0, match - _LOOK_BACK) and matches[other - 1, PAIR] == one[PAIR]:
            other -= 1
            earlier = matches[other]
            if kept[other] and _are_one_passage(one, earlier, density[match]):
                if earlier[SCORE] > one[SCORE]:
                    for column in (FIRST, LAST, SCORE):
                        one[column] = earlier[column]
                one[AGREED] += earlier[AGREED]
                one[GAPS] += earlier[GAPS]
                for start in (A_START, B_START):
                    one[start] = min(one[start], earlier[start])
                    one[start + 1] = max(one[start + 1], earlier[start + 1])
                kept[other], other = False, match


@lean_kernel
def _are_one_passage(one: Int64s, other: Int64s, density: float) -> bool:
    gap_a = max(one[A_START], other[A_START]) - min(one[A_END], other[A_END])
    gap_b = max(one[B_START], other[B_START]) - min(one[B_END], other[B_END])
    near, far = min(gap_a, gap_b) * density, max(gap_a, gap_b) * density
    if far < 0:
        return True
    one_a, one_b = one[A_END] - one[A_START], one[B_END] - one[B_START]
    other_a, other_b = other[A_END] - other[A_START], other[B_END] - other[B_START]
    shortest, agreed = min(one_a, one_b, other_a, other_b) * density, one[AGREED] + other[AGREED]
    loose = 1 - agreed / (max(one_a, one_b) + max(other_a, other_b))
    if -near > fitted.TWICE_SHARE * shortest and loose < fitted.TWICE_LOOSE:
        return False
    touching = far <= fitted.TOUCHING and shortest <= fitted.CLAUSE
    if touching or far <= fitted.LOOSE_NEAR * (loose - fitted.LOOSE):
        return True
    ratios = one_b / one_a, other_b / other_a
    shrunk = max(ratios) if gap_a < gap_b else 1 / min(ratios)
    hull = min(one_a + gap_a + other_a, one_b + gap_b + other_b)
    together = near <= fitted.ABRIDGED_TOGETHER and far <= fitted.ABRIDGED_APART
    return bool(together and shrunk > fitted.ABRIDGED and agreed >= fitted.ABRIDGED_AGREE * hull)
