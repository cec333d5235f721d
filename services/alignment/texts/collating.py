"""Set other copies against one, letter by letter."""

from typing import NamedTuple

import numpy as np

from pecia.services.alignment.texts import fitted
from pecia.services.alignment.texts.wording import Wording
from pecia.shared.compute.arrays import Bools, Int32s, Int64s, UInt16s, UInt64s
from pecia.shared.compute.kernels import inner_kernel, lean_kernel
from pecia.shared.sequences.anchors import longest_increasing
from pecia.shared.sequences.distance import next_column

NOT_THERE, _REPEATED = -1, -2
# Letters from here on are ideographs, kana or syllables, and hold as much as several others.
_FIRST_WIDE, _WIDE_EDITS = 0x2E80, 2
# A grid begins with the rows that have each low and each high byte, which are left clear. Then
# come the steps of `next_column`, plus one, and then its cells.
_STEPS = 512
_CELLS = _STEPS + fitted.LONGEST_ALIGNED
_GRID = _CELLS + 2 * fitted.LONGEST_ALIGNED * (fitted.LONGEST_ALIGNED // 64 + 1)
_ONE = np.uint64(1)


class Collation(NamedTuple):
    """A copy's `letters`, and a row for each other copy: `seen` and `edits` as `collate` gives
    them, and `when` it appeared. `slips` counts the letters that it reads otherwise."""

    letters: UInt16s
    begins_word: Bools
    seen: UInt16s
    edits: Int32s
    slips: Int64s
    when: Int64s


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
    grid = np.empty(_GRID, np.uint64)
    for at in range(_STEPS):
        grid[at] = 0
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
def _align(a: UInt16s, b: UInt16s, seen: UInt16s, edits: Int32s, grid: UInt64s) -> None:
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
    _fill_grid(a, b, grid)
    while i or j:
        cell, row = _CELLS + 2 * ((i - 1) // 64 * len(b) + j - 1), np.uint64((i - 1) % 64)
        if i and j and (a[i - 1] == b[j - 1] or not grid[cell] >> row & _ONE):
            i, j = i - 1, j - 1
            seen[i] = b[j]
            edits[i] += (a[i] != b[j]) * (_WIDE_EDITS if a[i] >= _FIRST_WIDE else 1)
        elif i and (not j or grid[cell + 1] >> row & _ONE):
            i -= 1
            edits[i] += 1
        else:
            j -= 1
            edits[i] += 1


@lean_kernel
def _fill_grid(a: UInt16s, b: UInt16s, grid: UInt64s) -> None:
    """For each 64 letters of `a` and each letter of `b`, two cells with a bit for each of the 64:
    whether setting the two letters against each other adds nothing, and whether dropping it does
    as well as anything."""
    for column in range(len(b)):
        grid[_STEPS + column] = 2
    cell = _CELLS
    for block in range(0, len(a), 64):
        rows = min(64, len(a) - block)
        for row in range(rows):
            grid[a[block + row] & 255] |= _ONE << np.uint64(row)
            grid[256 + (a[block + row] >> 8)] |= _ONE << np.uint64(row)
        up, down, last = ~np.uint64(0), np.uint64(0), np.uint64(rows - 1)
        for column in range(len(b)):
            equal = grid[b[column] & 255] & grid[256 + (b[column] >> 8)]
            step = int(np.int64(grid[_STEPS + column])) - 1
            up, down, grid[cell], step = next_column(equal, up, down, step, last)
            grid[cell + 1], grid[_STEPS + column], cell = up, step + 1, cell + 2
        for row in range(rows):
            grid[a[block + row] & 255] = grid[256 + (a[block + row] >> 8)] = 0
