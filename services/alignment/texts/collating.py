"""Set other copies against one, letter by letter, and find where they really differ from it."""

import math

import numpy as np

from pecia.services.alignment.texts import fitted
from pecia.services.alignment.texts.wording import Wording
from pecia.shared.compute.arrays import Bools, Int32s, Int64s, UInt8s, UInt16s
from pecia.shared.compute.kernels import inner_kernel, lean_kernel
from pecia.shared.sequences.anchors import longest_increasing

NOT_THERE, _REPEATED = -1, -2
DOUBTFUL, CLEAR = 1, 2
# Letters from here on are ideographs, kana or syllables, and hold as much as several others.
_FIRST_WIDE, _WIDE_EDITS = 0x2E80, 2


@lean_kernel
def note_places(wording: Wording, copy: int, places: Int32s) -> None:
    """`places[number]`, `NOT_THERE` so far, becomes the place of each word that it has once."""
    for word in range(wording.copies[copy], wording.copies[copy + 1]):
        number = wording.words[word]
        places[number] = word if places[number] == NOT_THERE else _REPEATED


@inner_kernel
def collate(
    wording: Wording, sides: tuple[int, int], places: Int32s, seen: UInt16s, edits: Int32s
) -> None:
    """For each letter of the first side, what the second has there (0 for nothing), and the edits
    at it, with those of letters put in before it. Both start as zeros."""
    (copy, other), starts, copies = sides, wording.starts, wording.copies
    ours = np.empty(copies[other + 1] - copies[other], np.int32)
    theirs, count = np.empty(len(ours), np.int32), 0
    for word in range(copies[other], copies[other + 1]):
        place = places[wording.words[word]]
        # A word alone is often elsewhere by chance, unless it is long.
        if place >= 0 and (
            wording.pairs[place] == wording.pairs[word] or starts[word + 1] - starts[word] > 3
        ):
            ours[count], theirs[count] = place, word
            count += 1
    a = wording.letters[starts[copies[copy]] : starts[copies[copy + 1]]]
    b = wording.letters[starts[copies[other]] : starts[copies[other + 1]]]
    grid = np.empty((fitted.LONGEST_ALIGNED + 1, fitted.LONGEST_ALIGNED + 1), np.uint8)
    i = j = -1
    anchors = longest_increasing(ours[:count])
    for index in range(len(anchors)):
        anchor, after = anchors[index], anchors[min(index + 1, len(anchors) - 1)]
        i_end = starts[ours[anchor]] - starts[copies[copy]]
        j_end = starts[theirs[anchor]] - starts[copies[other]]
        length = starts[ours[anchor] + 1] - starts[ours[anchor]]
        shift = (j_end - j) - (i_end - i)
        back = starts[ours[after]] - starts[ours[anchor]]
        back -= starts[theirs[after]] - starts[theirs[anchor]]
        # A word that shifts the texts, only for the next to shift them back, is equal by chance.
        if i >= 0 and shift * back > 0 and 2 * min(abs(shift), abs(back)) > length:
            continue
        if i < 0:
            i, j = max(i_end - j_end, 0), max(j_end - i_end, 0)
            _end(a[:i], seen[:i], edits[:i])
        _align(a[i:i_end], b[j:j_end], seen[i:], edits[i:], grid)
        for at in range(i_end, i_end + length):
            seen[at] = a[at]
        i, j = i_end + length, j_end + length
    i, j = max(i, 0), max(j, 0)
    both = min(len(a) - i, len(b) - j)
    _align(a[i : i + both], b[j : j + both], seen[i:], edits[i:], grid)
    _end(a[i + both :], seen[i + both :], edits[i + both :])


@lean_kernel
def _end(a: UInt16s, seen: UInt16s, edits: Int32s) -> None:
    for at in range(len(a)):
        if len(a) < fitted.RAGGED_END:
            seen[at] = a[at]
        else:
            edits[at] += 1


@lean_kernel
def _align(a: UInt16s, b: UInt16s, seen: UInt16s, edits: Int32s, grid: UInt8s) -> None:
    first, i, j = 0, len(a), len(b)
    while first < min(i, j) and a[first] == b[first]:
        seen[first] = a[first]
        first += 1
    while first < min(i, j) and a[i - 1] == b[j - 1]:
        seen[i - 1] = a[i - 1]
        i, j = i - 1, j - 1
    a, b, seen, edits = a[first:i], b[first:j], seen[first:], edits[first:]
    i, j = len(a), len(b)
    # Chance letters would scatter a dropped sentence.
    if max(i, j) > min(fitted.LONGEST_ALIGNED, 2 * min(i, j) + 2):
        for at in range(i):
            edits[at] += 1
        edits[0] += max(j - i, 0)
        return
    for column in range(j + 1):
        grid[0, column] = column
    for row in range(i):
        grid[row + 1, 0] = row + 1
        for column in range(j):
            gap = min(grid[row, column + 1], grid[row + 1, column]) + 1
            grid[row + 1, column + 1] = min(grid[row, column] + (a[row] != b[column]), gap)
    while i or j:
        if i and j and grid[i, j] == grid[i - 1, j - 1] + (a[i - 1] != b[j - 1]):
            i, j = i - 1, j - 1
            seen[i] = b[j]
            edits[i] += (a[i] != b[j]) * (_WIDE_EDITS if a[i] >= _FIRST_WIDE else 1)
        elif i and grid[i, j] == grid[i - 1, j] + 1:
            i -= 1
            edits[i] += 1
        else:
            j -= 1
            edits[i] += 1


@inner_kernel
def changes_in(seen: UInt16s, edits: Int32s, begins_word: Bools) -> Int64s:
    """Rows of start, end, edits and weight: where edits lie too close together to be noise.

    These are the best-scoring stretches under the log odds of a change against that noise.
    """
    slips, intact = 1, 1
    for at in range(len(edits) - 1):
        slips += edits[at] > 0 and edits[at + 1] == 0
        intact += edits[at] == 0
    noise = min(slips / (slips + intact), fitted.EDITED_SHARE / 2)
    gain = math.log(fitted.EDITED_SHARE / noise)
    loss = math.log((1 - noise) / (1 - fitted.EDITED_SHARE))
    enough = fitted.BEYOND_NOISE
    changes, count = np.empty((slips + 2, 4), np.int64), 0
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
            changes[count, 0], changes[count, 1], changes[count, 2] = start, end, in_best
            if best >= enough and in_best >= fitted.LEAST_EDITS:
                changes[count, 3] = _weight(seen, edits, begins_word, changes[count], noise)
                count += changes[count, 3] > 0
            score, best, total = 0.0, 0.0, 0
        score = max(score, 0.0)
    return changes[:count]


@lean_kernel
def _weight(seen: UInt16s, edits: Int32s, begins_word: Bools, change: Int64s, noise: float) -> int:
    """`CLEAR` for whole words changed, `DOUBTFUL` for what may be a smudge, 0 for one."""
    start, end, total = change[0], min(change[1], len(seen)), change[2]
    around = -total
    for at in range(max(start - fitted.FLANK, 0), min(change[1] + fitted.FLANK, len(edits))):
        around += edits[at]
    if around > fitted.FLANK_EDITS + 2 * fitted.FLANK * noise + total / 10:
        return 0
    growth, kept = change[1] - end and edits[end], 0
    for at in range(start, end):
        growth += edits[at] - 2 if seen[at] == 0 and edits[at] else max(edits[at] - 1, 0)
        kept += edits[at] == 0
    while start > 0 and not begins_word[start]:
        start -= 1
    while not begins_word[end]:
        end += 1
    replaced = total >= max(fitted.REPLACED_SHARE * (end - start), fitted.LEAST_EDITS + 1)
    resized = abs(growth) >= fitted.LEAST_LENGTH and kept <= fitted.MOST_KEPT * total
    if growth > fitted.STRAY_LINE or not (replaced or resized):
        return 0
    is_clear = abs(growth) > fitted.LEAST_LENGTH or kept <= fitted.KEPT_SHARE * total
    return CLEAR if is_clear or total >= fitted.CLEAR_SHARE * (end - start) else DOUBTFUL
