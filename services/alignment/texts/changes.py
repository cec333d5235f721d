"""Find where other copies really differ from one, and weigh each place against a misreading."""

import math

import numpy as np

from pecia.services.alignment.texts import fitted
from pecia.services.alignment.texts.collating import Collation
from pecia.shared.compute.arrays import Bools, Float64s, Int32s, Int64s, UInt16s
from pecia.shared.compute.kernels import inner_kernel, lean_kernel

# The columns of a change. Its weight is in hundredths of a reading.
START, END, EDITS, WEIGHT = range(4)
READING = 100
_LETTER_PAIRS = 1 << 13


@inner_kernel
def letter_pairs(letters: UInt16s) -> Bools:
    """Which letters follow which in a copy. They stand in for a dictionary of its language."""
    known = np.zeros(_LETTER_PAIRS, np.bool_)
    for at in range(1, len(letters)):
        known[_slot(letters[at - 1], letters[at])] = True
    return known


@lean_kernel
def _slot(letter: int, following: int) -> int:
    return (int(letter) * 89 + int(following)) % _LETTER_PAIRS


@inner_kernel
def changes_in(collation: Collation, row: int, known: Bools) -> Int64s:
    """The stretches of dense edits in another copy that may well be real changes."""
    runs, noise = _dense_runs(collation.edits[row])
    signs, count = np.zeros(len(fitted.SIGN_WEIGHTS)), 0
    for index in range(len(runs)):
        if not _note_signs(collation, row, runs[index], noise, known, signs):
            continue
        log_odds = 0.0
        for sign in range(len(signs)):
            log_odds += signs[sign] * fitted.SIGN_WEIGHTS[sign]
        # The nats by which it lessens the chance that the two copies printed the same.
        nats = math.log1p(math.exp(log_odds))
        weight = int(READING * min(nats / fitted.READING_NATS, 1))
        if weight >= fitted.LEAST_WEIGHT * READING:
            for column in range(WEIGHT):
                runs[count, column] = runs[index, column]
            runs[count, WEIGHT] = weight
            count += 1
    return runs[:count]


@inner_kernel
def _dense_runs(edits: Int32s) -> tuple[Int64s, float]:
    """The best-scoring stretches under the log odds of a change against the noise, and that."""
    slips, intact = 1, 1
    for at in range(len(edits) - 1):
        slips += edits[at] > 0 and edits[at + 1] == 0
        intact += edits[at] == 0
    noise = min(slips / (slips + intact), fitted.EDITED_SHARE / 2)
    gain = math.log(fitted.EDITED_SHARE / noise)
    loss = math.log((1 - noise) / (1 - fitted.EDITED_SHARE))
    runs, count = np.empty((slips + 2, 4), np.int64), 0
    start = end = total = in_best = 0
    score = best = 0.0
    for at in range(len(edits)):
        if edits[at]:
            start = start if best else at
            score, total = score + gain * edits[at], total + edits[at]
            if score > best:
                best, end, in_best = score, at + 1, total
        else:
            score -= loss
        if best and (score <= max(best - loss * (fitted.FLANK + 1), 0) or at == len(edits) - 1):
            runs[count, START], runs[count, END], runs[count, EDITS] = start, end, in_best
            count += in_best >= fitted.LEAST_EDITS
            score, best, total = 0.0, 0.0, 0
        score = max(score, 0.0)
    return runs[:count], noise


@lean_kernel
def _note_signs(
    collation: Collation, row: int, run: Int64s, noise: float, known: Bools, signs: Float64s
) -> bool:
    """Fill in what `fitted.SIGN_WEIGHTS` weighs. False for garbled text or a stray line."""
    seen, edits = collation.seen[row], collation.edits[row]
    start, end, total = run[START], min(run[END], len(seen)), run[EDITS]
    around = -total
    for at in range(max(start - fitted.FLANK, 0), min(run[END] + fitted.FLANK, len(edits))):
        around += edits[at]
    growth, kept, strange = run[END] - end and edits[end], 0, 0
    for at in range(start, end):
        growth += edits[at] - 2 if seen[at] == 0 and edits[at] else max(edits[at] - 1, 0)
        kept += edits[at] == 0
    if around > fitted.FLANK_EDITS + 2 * fitted.FLANK * noise + total / 10:
        return False
    if growth > fitted.STRAY_LINE:
        return False
    for at in range(max(start, 1), min(end + 1, len(seen))):
        if seen[at - 1] and seen[at]:
            strange += not known[_slot(seen[at - 1], seen[at])]
    first, last = start, end
    while first > 0 and not collation.begins_word[first]:
        first -= 1
    while not collation.begins_word[last]:
        last += 1
    attested = _attested(collation, row, run)
    signs[0] = 1
    signs[1] = min(total, fitted.MOST_COUNTED)
    signs[2] = min(abs(growth), fitted.MOST_COUNTED)
    signs[3] = min(kept, fitted.MOST_COUNTED)
    signs[4] = min(strange, fitted.MOST_COUNTED)
    signs[5] = min(total / max(last - first, 1), 1)
    signs[6] = min(attested, fitted.MOST_ATTESTED)
    signs[7] = math.log(max(noise, fitted.LEAST_NOISE))
    signs[8] = abs(growth) == total
    signs[9] = (first == start) + (last == end)
    return True


@lean_kernel
def _attested(collation: Collation, row: int, run: Int64s) -> int:
    """The most of a copy's edits here that any one other copy has too."""
    most = 0
    for other in range(len(collation.seen)):
        if other != row:
            most = max(most, shared_edits(collation, row, other, run))
    return most


@lean_kernel
def shared_edits(collation: Collation, one: int, other: int, change: Int64s) -> int:
    seen, edits, same = collation.seen, collation.edits, 0
    for at in range(change[START], min(change[END], seen.shape[1])):
        if seen[one, at] == seen[other, at]:
            same += min(edits[one, at], edits[other, at])
    return same
