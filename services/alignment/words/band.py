"""Narrow the search: for each word of `a`, the stretch of `b` in which its partner may stand."""

import numpy as np

from pecia.services.alignment.words import fitted
from pecia.services.alignment.words.tokens import Records
from pecia.shared.compute.arrays import Int32s, Int64s
from pecia.shared.compute.bits import count_bits
from pecia.shared.compute.kernels import inner_kernel, kernel
from pecia.shared.sequences.anchors import anchored_runs, longest_increasing

# Above this many cells for each word, anchors cut up the guide's search first.
_CELLS_A_WORD = 150
_MOST_CELLS = 16_000_000
_NO_OFFSET = 1 << 30


def find_band(a: Records, b: Records) -> Int32s:
    """Rows of `(low, high)`."""
    small = max(len(a), len(b)) <= fitted.WHOLE_BAND
    band = whole_band(len(a), len(b)) if small else _widen(_offsets(a, b), len(b))
    _narrow(band, a, b)
    return band


def whole_band(n: int, m: int) -> Int32s:
    band = np.zeros((n, 2), np.int32)
    band[:, 1] = m
    return band


def unbroken_band(a: Records, b: Records, reach: int, *, corners: bool) -> Int32s:
    """A band through which one path can run. With `corners`, from the first words to the last."""
    offsets, n, m = _offsets(a, b), len(a), len(b)
    rows = np.flatnonzero(offsets != _NO_OFFSET)
    columns = rows + offsets[rows]
    if corners or not len(rows):
        first, last = -1, m
    else:
        first, last = columns[0] - rows[0] - 1, columns[-1] + n - rows[-1]
    middle = np.interp(np.arange(-1, n + 1), [-1, *rows, n], [first, *columns, last])
    return np.stack([middle[:-2] - reach, middle[2:] + reach], 1).clip(0, m).astype(np.int32)


def _offsets(a: Records, b: Records) -> Int32s:
    """For the words of `a` on the guide, how much further on their partners stand in `b`."""

    def between(runs: Int64s) -> Int32s:
        offsets = np.full(len(a), _NO_OFFSET, np.int32)
        _guide_between(a, b, runs, offsets)
        return offsets

    cells, no_runs = len(a) * len(b), np.empty((3, 0), np.int64)
    if cells <= _CELLS_A_WORD * (len(a) + len(b)):
        return between(no_runs)
    anchored = between(_anchors(a["spelling"], b["spelling"]))
    if cells > _MOST_CELLS or _guided(anchored) >= fitted.WELL_GUIDED * min(len(a), len(b)):
        return anchored
    # Where a text repeats itself, only slips are unique, and they may tie the wrong repeats.
    return max(anchored, between(no_runs), key=_guided)


def _guided(offsets: Int32s) -> int:
    return int(np.count_nonzero(offsets != _NO_OFFSET))


def _anchors(a: Int64s, b: Int64s) -> Int64s:
    """Rows of starts in `a`, starts in `b` and lengths: unique runs, or else repeated ones."""
    unique = np.stack(anchored_runs(a, b, fitted.ANCHOR_WORDS))
    starts = np.column_stack([(0, 0), unique[:2] + unique[2]])
    ends = np.column_stack([unique[:2], (len(a), len(b))])
    found = [unique]
    for hole in np.flatnonzero((ends - starts).prod(0) > _MOST_CELLS):
        (i, j), (i_end, j_end) = starts[:, hole], ends[:, hole]
        in_a, in_b = _repeated_anchors(a[i:i_end], b[j:j_end])
        found.append(np.stack([i + in_a, j + in_b, np.ones_like(in_a)]))
    runs = np.concatenate(found, 1)
    in_order: Int64s = runs.take(runs[0].argsort(), 1)
    return in_order


def _repeated_anchors(a: Int64s, b: Int64s) -> tuple[Int64s, Int64s]:
    """The longest chain of equal phrases, each tried at its two places nearest the diagonal."""
    both = np.concatenate([a, b])
    hashes = sum(np.roll(both, -step) * (2 * step + 1) for step in range(fitted.REPEATED_WORDS))
    phrases = np.unique(hashes, return_inverse=True)[1]
    own, rows = phrases[: len(a)], np.arange(len(a))
    places = np.sort(phrases[len(a) :] * len(b) + np.arange(len(b)))
    after = places.searchsorted(own * len(b) + rows * len(b) // len(a))
    # The later place comes first, so that a rising chain takes only one of the two.
    nearest, columns = np.divmod(places.take(after[:, None] - (0, 1), mode="clip"), len(b))
    equal = nearest == own[:, None]
    in_a, in_b = equal.nonzero()[0], columns[equal]
    chain = longest_increasing(in_b.astype(np.int32))
    return in_a[chain], in_b[chain]


@inner_kernel
def _guide(a: Records, b: Records, shift: int, offsets: Int32s) -> None:
    """Note `shift + j - i` for the like words on the best local path, by rough likeness."""
    n, m = len(a), len(b)
    keys, shapes, sizes = np.empty(m, np.int64), np.empty(m, np.int64), np.empty(m, np.int64)
    for j in range(m):
        keys[j], shapes[j], sizes[j] = b[j].spelling, b[j].shape, count_bits(b[j].shape)
    above, down = np.zeros(m + 1, np.int64), np.zeros(m + 1, np.int64)
    # Bits of a step: 1 like words, 2 came from above, 4 from the left, 8 and 16 prolong those.
    steps = np.empty((n, m), np.uint8)
    best = i_best = j_best = 0
    for i in range(n):
        key, shape, size = a[i].spelling, a[i].shape, count_bits(a[i].shape)
        diagonal = left = across = 0
        for j in range(m):
            alike = 4 * count_bits(shape & shapes[j]) >= size + sizes[j]
            unequal = fitted.GUIDE_ALIKE if alike else fitted.GUIDE_UNLIKE
            gain = fitted.GUIDE_EQUAL if key == keys[j] else unequal
            falling, sliding = down[j] + fitted.GUIDE_PROLONG, across + fitted.GUIDE_PROLONG
            from_above, from_left = above[j] + fitted.GUIDE_OPEN, left + fitted.GUIDE_OPEN
            step = (gain > 0) + 8 * (falling > from_above) + 16 * (sliding > from_left)
            down[j], across = max(falling, from_above), max(sliding, from_left)
            straight = diagonal + gain
            left = max(max(straight, 0), max(down[j], across))
            step += 2 * (left > straight and left == down[j]) + 4 * (left > straight)
            steps[i, j] = step if left else 0xFF
            diagonal, above[j] = above[j], left
            if left > best:
                best, i_best, j_best = left, i, j
    i, j, gap = i_best, j_best, 0
    while best and i >= 0 and j >= 0 and (gap or steps[i, j] != 0xFF):
        step = steps[i, j]
        gap = gap or (2 if step & 2 else step & 4)
        if gap == 2:
            i, gap = i - 1, 2 if step & 8 else 0
        elif gap == 4:
            j, gap = j - 1, 4 if step & 16 else 0
        else:
            if step & 1:
                offsets[i] = shift + j - i
            i, j = i - 1, j - 1


@kernel
def _guide_between(a: Records, b: Records, runs: Int64s, offsets: Int32s) -> None:
    i = j = 0
    for run in range(runs.shape[1] + 1):
        last = run == runs.shape[1]
        i_end, j_end = (len(a), len(b)) if last else (runs[0, run], runs[1, run])
        rows, columns = i_end - i, j_end - j
        if (last or min(rows, columns) > fitted.REACH) and rows * columns <= _MOST_CELLS:
            _guide(a[i:i_end], b[j:j_end], j - i, offsets[i:i_end])
        if not last:
            i, j = i_end + runs[2, run], j_end + runs[2, run]
            for row in range(i_end, i):
                offsets[row] = j_end - i_end


@kernel
def _widen(offsets: Int32s, width: int) -> Int32s:
    """Give each row the diagonals of the guide's points around it."""
    n = len(offsets)
    before, after = np.empty(n, np.int32), np.empty(n, np.int32)
    known = -1
    for i in range(n):
        known = before[i] = i if offsets[i] != _NO_OFFSET else known
    for i in range(n - 1, -1, -1):
        known = after[i] = i if offsets[i] != _NO_OFFSET else known
    band = np.empty((n, 2), np.int32)
    for i in range(n):
        nearest = before[i] if before[i] >= 0 and i - before[i] <= after[i] - i else after[i]
        low = high = own = offsets[nearest] if nearest >= 0 else 0
        for row in range(max(i - fitted.MEMORY, 0), min(i + fitted.MEMORY + 1, n)):
            for point in (before[row], after[row]):
                if point >= 0 and abs(offsets[point] - own) <= fitted.WIDEST_JUMP:
                    low, high = min(low, offsets[point]), max(high, offsets[point])
        band[i, 0] = min(max(i + low - fitted.REACH, 0), width)
        band[i, 1] = min(max(i + high + fitted.REACH + 1, 0), width)
    for i in range(1, n):
        one, other = offsets[max(before[i - 1], 0)], offsets[i]
        if other != _NO_OFFSET and 2 * fitted.REACH < abs(one - other) <= fitted.WIDEST_JUMP:
            for row in range(max(i - fitted.AFTER_JUMP, 0), min(i + fitted.AFTER_JUMP, n)):
                band[row, 0] = min(band[row, 0], max(row + min(one, other) - fitted.REACH, 0))
                band[row, 1] = max(
                    band[row, 1], min(row + max(one, other) + fitted.REACH + 1, width)
                )
    return band


@kernel
def _narrow(band: Int32s, a: Records, b: Records) -> None:
    for i in range(fitted.SURROUND, len(a) - fitted.SURROUND):
        found = partner = 0
        for j in range(max(band[i, 0], fitted.SURROUND), min(band[i, 1], len(b) - fitted.SURROUND)):
            step = -fitted.SURROUND
            while step <= fitted.SURROUND and a[i + step].key == b[j + step].key:
                step += 1
            if step > fitted.SURROUND:
                found, partner = found + 1, j
        if found == 1:
            band[i, 0], band[i, 1] = partner, partner + 1
