"""Fit a query into many windows of text at once, by banded local alignment.

Windows are the columns of one matrix, so that the innermost loop runs over windows and
compiles to vector instructions. The query's letter `i` may meet rows `i:i + band`.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pecia.services.indexing import fitted
from pecia.shared.compute.arrays import Float32s, Float64s, Int32s, Int64s
from pecia.shared.compute.kernels import kernel
from pecia.shared.segments.index import BEGINS, ENDS, LETTER, Index
from pecia.shared.text.folding import Folded
from pecia.shared.text.scanning import WORD

_IMPOSSIBLE = -1e9


@dataclass(frozen=True)
class Pattern:
    """A query's cells, and what each earns when it meets its letter."""

    cells: Int32s
    weights: Float32s

    @classmethod
    def of(cls, query: Folded, counts: Int64s, size: int) -> "Pattern":
        """`counts[i, n - 1]` is how often the n-gram at letter `i` occurs among `size` letters."""
        length = len(query.letters)
        begins = np.ones(length + 1, np.bool_)
        begins[:-1] = query.breaks & WORD
        cells = query.letters + BEGINS * begins[:-1] + ENDS * begins[1:]
        order = min(fitted.WEIGHING_ORDER, length)
        seen = np.maximum(counts[: length - order + 1, order - 1], max(size * fitted.RAREST, 1))
        spread = np.ones(order)
        rarity = np.convolve(np.log1p(size / seen), spread) / np.convolve(seen > 0, spread)
        bounds = begins.nonzero()[0]
        words = bounds[1:] - bounds[:-1]
        weights = rarity**fitted.CONTRAST / words.repeat(words) ** fitted.LENGTH_DISCOUNT
        return cls(cells.astype(np.int32), (weights / (weights.sum() / length)).astype(np.float32))

    def __len__(self) -> int:
        return len(self.cells)

    def scores(self, index: Index, documents: Int64s, starts: Int64s, slack: int) -> Float64s:
        """From 0 to 1, how well the query fits within `slack` letters of each start."""
        matrix = self._windows(index, documents, starts, slack)
        return _align(self.cells, self.weights, matrix)[0] / self._perfect

    @cached_property
    def _perfect(self) -> np.float64:
        return np.float64(_align(self.cells, self.weights, self.cells[:, None].copy())[0][0])

    def spans(
        self, index: Index, documents: Int64s, starts: Int64s, slack: int
    ) -> tuple[Int64s, Int64s]:
        """The first letter of each best fit, and the one after its last."""
        matrix = self._windows(index, documents, starts, slack)
        _, ends = _align(self.cells, self.weights, matrix)
        matrix[np.arange(len(matrix))[:, None] >= ends] = 0
        _, back = _align(self.cells[::-1].copy(), self.weights[::-1].copy(), matrix[::-1].copy())
        return starts - slack + len(matrix) - back, starts - slack + ends

    def _windows(self, index: Index, documents: Int64s, starts: Int64s, slack: int) -> Int32s:
        return index.cells(documents, starts - slack, len(self) + 2 * slack)


def _align(cells: Int32s, weights: Float32s, matrix: Int32s) -> tuple[Float32s, Int64s]:
    """Each window's best score, and the row after that alignment's last."""
    band, count = len(matrix) - len(cells) + 1, matrix.shape[1]
    best, ends = np.zeros((2, count), np.float32)
    # The band has an empty diagonal after its last.
    scores, runs = np.zeros((2, band + 1, count), np.float32), np.empty((band, count), np.float32)
    runs[:] = _IMPOSSIBLE
    _fill(cells, weights, matrix, scores, runs, np.empty_like(best), best, ends)
    return best, ends.astype(np.int64)


@kernel
def _fill(
    cells: Int32s,
    weights: Float32s,
    matrix: Int32s,
    scores: Float32s,
    runs: Float32s,
    left: Float32s,
    best: Float32s,
    ends: Float32s,
) -> None:
    """`scores` holds two rows of the band, and `runs` those of a row's that end in a match.

    With one row, or with `left` read from it, LLVM sees reads and writes overlap and falls back
    to scalar code.
    """
    real, zero, other = np.float32, np.float32(0), np.float32(-fitted.OTHER_EDGE)
    for at in range(len(cells)):
        cell, weight = cells[at], weights[at]
        letter = np.int32(cell & LETTER)
        begins, not_begins = (real(fitted.SAME_EDGE), other) if cell & BEGINS else (other, zero)
        closes, not_closes = (real(fitted.SAME_EDGE), other) if cell & ENDS else (other, zero)
        old, new = at & 1, ~at & 1
        for window in range(len(best)):
            left[window] = 0
        for shift in range(len(runs)):
            row, end = at + shift, real(at + shift + 1)
            for window in range(len(best)):
                met, diagonal = matrix[row, window], scores[old, shift, window]
                equal = max(runs[shift, window], diagonal - real(fitted.NEW_RUN))
                equal += weight + (begins if met & BEGINS else not_begins)
                equal += closes if met & ENDS else not_closes
                equal = equal if np.int32(met & LETTER) == letter else real(_IMPOSSIBLE)
                above = scores[old, shift + 1, window]
                gap = max(left[window] - real(fitted.SKIP_TEXT), above - real(fitted.SKIP_QUERY))
                left[window] = max(max(equal, diagonal - real(fitted.MISMATCH)), max(gap, zero))
                runs[shift, window] = equal
            for window in range(len(best)):
                scores[new, shift, window], run = left[window], runs[shift, window]
                ends[window] = end if run > best[window] else ends[window]
                best[window] = max(best[window], run)
