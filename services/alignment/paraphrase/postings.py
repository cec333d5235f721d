"""The sentences in which each word stands."""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Int32s, Int64s


class Postings(NamedTuple):
    """Word `w` is in `sentences[firsts[w] : firsts[w + 1]]`, each given once."""

    firsts: Int64s
    sentences: Int64s


def postings_of(words: Int32s, bounds: Int64s, kinds: int) -> Postings:
    owners = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
    listed, sentences = np.divmod(np.unique(words * np.int64(len(bounds)) + owners), len(bounds))
    return Postings(listed.searchsorted(np.arange(kinds + 1)), sentences)
