"""The matches that letters have found, and when they win over a match by meaning."""

import numpy as np

from pecia.shared.compute.arrays import Float64s, Int64s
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

        A close copy has exact ends, even within a sentence, so it counts for each pair that it
        touches. Loose matches may be only the names and kindred words.
        """
        key = texts[0] << 32 | texts[1]
        rows = self._rows[slice(*self._keys.searchsorted([key, key + 1]))]
        starts, ends, theirs = pairs[0, :, 0], pairs[-1, :, 1], self._offsets[rows]
        shared = np.minimum(theirs[..., 1], ends) - np.maximum(theirs[..., 0], starts)
        rows, shared = rows[shared.min(axis=1) > 0], shared[shared.min(axis=1) > 0].sum(axis=1)
        close = self._close[rows]
        copied = _touched(pairs, self._offsets[rows[close]])
        copied = min(copied, shared[close].sum() / fitted.LEAST_COPIED)
        found = copied / fitted.FOUND_CLOSELY + shared[~close].sum() / fitted.FOUND_LOOSELY
        if found >= (ends - starts).sum():
            return None
        within = 2 * shared >= np.diff(self._offsets[rows]).sum(axis=(1, 2))
        scraps: list[int] = rows[within].tolist()
        return scraps


def _touched(pairs: Int64s, matches: Int64s) -> int:
    """The characters of the pairs that one of the matches overlaps on both sides."""
    touched = np.zeros(len(pairs), np.bool_)
    for match in matches:
        touched |= ((match[:, 0] < pairs[..., 1]) & (pairs[..., 0] < match[:, 1])).all(axis=1)
    return int(np.diff(pairs[touched]).sum())
