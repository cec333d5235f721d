"""Find the families that have given words, by a key for each folded word.

A word may stand in two or three pieces: across a hyphen or a line's end, or in a script without
spaces. So such pieces also have a key together.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from pecia.shared.compute.arrays import Bools, Int64s, UInt8s, UInt16s
from pecia.shared.compute.kernels import kernel
from pecia.shared.errors import BadInputError
from pecia.shared.text.alphabet import code_points
from pecia.shared.text.folding import folding
from pecia.shared.text.scanning import CLAUSE, LINE

# With so many, one search in 10,000 meets a wrong family in a year of newspapers.
KEY_BITS = 37
_PIECES = 3
_NO_KEY = -1
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_COPIES_AT_ONCE = 2000


def families_with(words: str, copies: Iterable[tuple[int, str]]) -> list[int]:
    """From each copy's family and text. One copy may have a word that another has misread."""
    sought = sought_keys(words)
    found: defaultdict[int, set[int]] = defaultdict(set)
    remaining = iter(copies)
    while batch := list(islice(remaining, _COPIES_AT_ONCE)):
        texts, keys = keys_in([text for _, text in batch])
        wanted = np.isin(keys, sought)
        for text, key in zip(texts[wanted].tolist(), keys[wanted].tolist(), strict=True):
            found[batch[text][0]].add(key)
    return sorted(family for family, held in found.items() if len(held) == len(sought))


def sought_keys(words: str) -> Int64s:
    """The different keys that a family must have. A long word is sought three pieces at a time."""
    _, keys = _keys_by_piece(words.split())
    if not len(keys):
        raise BadInputError("has no letter or digit", field="words")
    pieces = (keys != _NO_KEY).sum(axis=1)
    longest = (pieces == _PIECES) | (np.append(pieces[1:], 1) == 1)
    return np.unique(keys[longest, pieces[longest] - 1])


def keys_in(texts: Sequence[str]) -> tuple[Int64s, Int64s]:
    """The text and the key of each word."""
    owners, keys = _keys_by_piece(texts)
    found = np.flatnonzero(keys != _NO_KEY)
    return owners[found // _PIECES], keys.ravel()[found]


def _keys_by_piece(texts: Sequence[str]) -> tuple[Int64s, Int64s]:
    """Each piece's text, and its keys: alone, with the piece before it, and with two."""
    folded = folding().fold(texts)
    bounds = folded.word_bounds()
    firsts, single = bounds[:-1], np.diff(bounds) == 1
    owners = np.repeat(np.arange(len(texts)), np.diff(firsts.searchsorted(folded.bounds)))
    origins = np.cumsum([0, *map(len, texts)])
    before = code_points("".join(texts))[origins[owners] + folded.starts[firsts] - 1]
    breaks: UInt8s = folded.breaks[firsts]
    joined = (before != ord(" ")) | (breaks & LINE > 0) | (single & np.roll(single, 1))
    keys = np.full((len(firsts), _PIECES), _NO_KEY)
    _hash_pieces(folded.letters, bounds, joined & (breaks & CLAUSE == 0), keys)
    return owners, keys


@kernel
def _hash_pieces(letters: UInt16s, bounds: Int64s, joined: Bools, keys: Int64s) -> None:
    one = two = three = np.uint64(0)
    pieces, shift = 0, np.uint64(64 - KEY_BITS)
    for piece in range(len(keys)):
        one, two, three = np.uint64(0), one, two
        pieces = pieces + 1 if joined[piece] else 1
        for at in range(bounds[piece], bounds[piece + 1]):
            letter = np.uint64(letters[at])
            one = (one + letter) * _MULTIPLIER
            two = (two + letter) * _MULTIPLIER
            three = (three + letter) * _MULTIPLIER
        keys[piece, 0] = one >> shift
        if pieces > 1:
            keys[piece, 1] = two >> shift
        if pieces > 2:
            keys[piece, 2] = three >> shift
