"""The matches that letters have found, and when they win over a match by meaning."""

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int64s
from pecia.shared.meaning import fitted


class Known:
    """Match `m` joins characters `offsets[m, side]` of text `texts[m, side]`, in either order."""

    def __init__(self, texts: Int64s, offsets: Int64s, similarity: Float64s) -> None:
        order = np.lexsort((offsets[..., 0], texts))
        texts = np.take_along_axis(texts, order, axis=1)
        keys = texts[:, 0] << 32 | texts[:, 1]
        self._rows = np.argsort(keys, kind="stable")
        self._keys = keys[self._rows]
        self._offsets = np.take_along_axis(offsets, order[..., None], axis=1)
        self._close = similarity >= fitted.CLOSE_LETTERS

    @classmethod
    def nothing(cls) -> "Known":
        return cls(np.empty((0, 2), np.int64), np.empty((0, 2, 2), np.int64), np.empty(0))

    def scraps_of(self, texts: list[int], pairs: Int64s) -> list[int] | None:
        """The matches that these pairs of sentences replace, or None if letters have the passage.

        A close copy has exact ends, even within a sentence, so it counts for whole pairs. Loose
        matches may be only names and kindred words.
        """
        rows, shared = self._overlapping(texts, pairs)
        if shared.sum() >= fitted.FOUND_LOOSELY * (pairs[-1, :, 1] - pairs[0, :, 0]).sum():
            return None
        close = self._close[rows]
        sizes = np.diff(pairs).sum(axis=(1, 2))
        if sizes[self._found(rows[close], pairs)].sum() >= fitted.FOUND_CLOSELY * sizes.sum():
            return None
        within = 2 * shared >= np.diff(self._offsets[rows]).sum(axis=(1, 2))
        scraps: list[int] = rows[within].tolist()
        return scraps

    def reach(self, texts: list[int], pairs: Int64s) -> Int64s | None:
        """For each side, from where and to where letters have matched within these pairs."""
        offsets = self._offsets[self._overlapping(texts, pairs)[0]]
        if not len(offsets):
            return None
        return np.column_stack([offsets[..., 0].min(axis=0), offsets[..., 1].max(axis=0)])

    def _overlapping(self, texts: list[int], pairs: Int64s) -> tuple[Int64s, Int64s]:
        """The matches, and their characters that are within the pairs."""
        key = texts[0] << 32 | texts[1]
        rows = self._rows[slice(*self._keys.searchsorted([key, key + 1]))]
        shared = _shared(self._offsets[rows], np.column_stack([pairs[0, :, 0], pairs[-1, :, 1]]))
        return rows[shared > 0], shared[shared > 0]

    def _found(self, rows: Int64s, pairs: Int64s) -> Bools:
        covered = sum((_shared(pairs, one) for one in self._offsets[rows]), np.zeros(len(pairs)))
        found: Bools = covered >= fitted.FOUND_PAIR * np.diff(pairs).sum(axis=(1, 2))
        return found


def _shared(several: Int64s, one: Int64s) -> Int64s:
    """For each of several matches, its characters in another, or 0 unless both sides have some."""
    sides = np.minimum(several[..., 1], one[:, 1]) - np.maximum(several[..., 0], one[:, 0])
    return np.where(sides.min(axis=1) > 0, sides.sum(axis=1), 0)
