"""Character language models of the collection and of each document.

A model gives a letter the weighted mean of its relative frequency after each length of context,
from none to 14 letters. Order n weighs n + 1, and order 0 is the same for every letter.
Contexts that the model has not seen followed by a letter are left out, so probabilities sum to 1.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from pecia.shared.compute.arrays import Float64s, Int32s, Int64s, UInt16s
from pecia.shared.segments.codes import DEPTH
from pecia.shared.segments.index import Found, Index
from pecia.shared.segments.smoothing import smoothed

_UNIFORM = 1 / 0xFFFF
# Single letters and a few pairs are most of the work, so counts this common are kept.
_COMMON = 1 / 200
_commonest: WeakKeyDictionary[Index, dict[bytes, Int32s]] = WeakKeyDictionary()

# How often letters `start:start + n` of the text occur in each of some models: in all, and
# before another letter.
Counter = Callable[[int, int], tuple[Int64s, Int64s]]


class TextModel:
    """What the models say of one text."""

    def __init__(self, index: Index, text: UInt16s) -> None:
        self._index, self._text = index, text
        self.paths = index.paths(text)
        # The 0 that follows each document makes its ending an n-gram like any other.
        self._endings = lru_cache(None)(self._find_endings)

    def in_collection(self) -> Float64s:
        """The probability of each letter, given those before it."""

        def count(start: int, length: int) -> tuple[Int64s, Int64s]:
            counts = self.paths.counts[start, length - 1 : length]
            return counts, counts - self._endings(start, length).counts if counts[0] else counts

        return np.concatenate(list(self._interpolate(count, np.array([self._index.size]))))

    def in_documents(self, documents: Int64s) -> Iterator[Float64s]:
        """Each letter's probability in each document's model, smoothed by the collection's."""
        absent = np.zeros(len(documents), np.int64)

        def count(start: int, length: int) -> tuple[Int64s, Int64s]:
            if not self.paths.counts[start, length - 1]:
                return absent, absent
            counts, ending = self._by_document(start, length)[:, documents]
            return counts, counts - ending

        own = self._interpolate(count, self._index.lengths[documents])
        return map(smoothed, own, self.in_collection())

    def _by_document(self, start: int, length: int) -> Int32s:
        """How often each document has an n-gram, and whether it ends with it."""
        index, gram = self._index, self._text[start : start + length].tobytes()
        known = _commonest.setdefault(index, {})
        if gram in known:
            return known[gram]
        nodes = self.paths[start, length - 1 : length], self._endings(start, length)
        holders = (index.leaves(one).documents for one in nodes)
        counts = np.array(
            [np.bincount(one, minlength=len(index.live)) for one in holders], np.int32
        )
        if self.paths.counts[start, length - 1] > max(index.size * _COMMON, len(index.live)):
            known[gram] = counts
        return counts

    def _find_endings(self, start: int, length: int) -> Found:
        ended = np.append(self._text[start : start + length], np.uint16(0))
        return self._index.find(ended, np.zeros(1, np.int64), len(ended))

    def _interpolate(self, count: Counter, sizes: Int64s) -> Iterator[Float64s]:
        contexts = [sizes]
        for at in range(len(self._text)):
            total, weight = np.full(len(sizes), _UNIFORM), np.ones(len(sizes))
            following = [sizes]
            for order, context in enumerate(contexts, 1):
                if not context.any():
                    break
                counts, continued = count(at + 1 - order, order)
                total += (order + 1) * counts / np.maximum(context, 1)
                weight += (order + 1) * (context > 0)
                following.append(continued)
            contexts = following[:DEPTH]
            yield total / weight
