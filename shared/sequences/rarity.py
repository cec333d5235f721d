"""How much it means that two texts agree on a letter, judged by the corpus they are in."""

import io
from dataclasses import dataclass
from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Float64s, Int64s, UInt8s, UInt16s, unsigned
from pecia.shared.compute.kernels import kernel
from pecia.shared.compute.parallel import parallel_map
from pecia.shared.compute.workspace import IN_MEMORY, Workspace
from pecia.shared.sequences import fitted
from pecia.shared.sequences.seeds import BIT, Seeds, text_at

_CODES = 1 << 16
_COUNTING_TASKS = 16
# The short seeds that extension follows: about four letters of English, or two of Chinese.
SHORT_SEED_BITS = 13 * BIT
# No letter counts for nothing, and a stray one does not make a seed by itself.
_MIN_LETTER_BITS, _MAX_LETTER_BITS, _MAX_IDEOGRAPH_BITS = 2, 6, 11
# In blocks of 128 codes, with kana and what is past the BMP.
_IDEOGRAPHS = slice(0x3000 >> 7, 0xE000 >> 7)
# A small corpus says little about what is common, so it is read as part of this much other text.
_UNSEEN_LETTERS = 20_000
# The rarest seed is taken to be one in so many, in the smallest corpus and in a large one.
_RAREST = 2**12, 2**15
# A short seed overshoots its bits by half a letter on average.
_MEAN_SHORT_SEED_BITS = SHORT_SEED_BITS + 2 * BIT
# Two texts on one subject share its words without copying. So a seed is also no rarer than its
# other places within this many letters make it, read as a sample of three times as many.
_NEARBY = 2000
_OTHER_PLACES = np.maximum(np.arange(2 * _NEARBY + 1) - 1, 1e-6)
_LOCAL_BITS = (BIT * np.log2(3 * _NEARBY / _OTHER_PLACES)).clip(4 * BIT, 255).astype(np.uint8)


@dataclass(frozen=True)
class Rarity:
    """The statistics of a corpus: the bits of each letter, and of each short seed's code."""

    letter_bits: UInt8s
    code_bits: UInt8s
    size: int

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez_compressed(
            buffer, letter_bits=self.letter_bits, code_bits=self.code_bits, size=self.size
        )
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Rarity":
        arrays = np.load(io.BytesIO(stored))
        return cls(arrays["letter_bits"], arrays["code_bits"], int(arrays["size"]))


@dataclass(frozen=True)
class Weighed:
    """For each position, the code of its short seed (0 for none) and the worth of a match."""

    codes: UInt16s
    worth: UInt8s
    rarity: Rarity


class Formulas(NamedTuple):
    """The rarity of each position's seed among `size` letters, or 0 if it has one place."""

    rarities: UInt8s
    size: int

    def shares(self) -> Float64s:
        """By rarity, the share of its worth that wording keeps if it is found in other places."""
        doublings = (np.log2(self.size) - np.arange(256) / BIT - 1).clip(0)
        doublings[0] = 0
        return np.asarray(1 / (1 + fitted.FORMULA_DISCOUNT * doublings**fitted.FORMULA_GROWTH))


def letter_bits_of(letters: UInt16s, space: Workspace = IN_MEMORY) -> UInt8s:
    return _letter_bits(_counts(letters, space))


def weigh(
    letters: UInt16s,
    bounds: Int64s,
    known: Rarity | UInt8s | None = None,
    space: Workspace = IN_MEMORY,
    formulas: Formulas | None = None,
) -> Weighed:
    """Weigh texts by their own statistics, or by `known` ones, or by known bits of letters."""
    known = letter_bits_of(letters, space) if known is None else known
    letter_bits = known.letter_bits if isinstance(known, Rarity) else known
    codes, worth = space.empty(len(letters), np.uint16), space.empty(len(letters), np.uint8)
    blocks = space.blocks(len(letters))
    stage = "Weighing" if space.folder or len(blocks) > _COUNTING_TASKS else None
    seeds = Seeds(letters, bounds, letter_bits, SHORT_SEED_BITS)
    space.map(partial(_encode_block, seeds, codes), blocks, stage)
    if not isinstance(known, Rarity):
        known = Rarity(letter_bits, _code_bits(_counts(codes, space)), len(letters))
    weighed = Weighed(codes, worth, known)
    space.map(partial(_value_block, letters, bounds, weighed, formulas), blocks, stage)
    return weighed


def _encode_block(seeds: Seeds, codes: UInt16s, block: range) -> None:
    hashes = seeds.hashes(block)
    hashes >>= np.uint64(48)
    codes[block.start : block.stop] = hashes


def _value_block(
    letters: UInt16s, bounds: Int64s, weighed: Weighed, formulas: Formulas | None, block: range
) -> None:
    nearby, worth = np.zeros(_CODES, np.uint16), np.empty(len(block), np.uint8)
    texts = np.asarray(letters), np.asarray(weighed.codes), np.asarray(bounds)
    tables = weighed.rarity.letter_bits, weighed.rarity.code_bits, _LOCAL_BITS
    _value(*texts, *tables, block.start, block.stop, nearby, worth)
    if formulas:
        _discount(formulas.rarities[block.start : block.stop], formulas.shares(), worth)
    weighed.worth[block.start : block.stop] = worth


def _counts(symbols: UInt16s, space: Workspace) -> Int64s:
    def count(blocks: list[range]) -> Int64s:
        counts = np.zeros(_CODES, np.int64)
        for block in blocks:
            _count(symbols[block.start : block.stop], counts)
        return counts

    blocks = space.blocks(len(symbols))
    tasks = min(len(blocks) // _COUNTING_TASKS + 1, _COUNTING_TASKS)
    return reduce(np.add, parallel_map(count, [blocks[at::tasks] for at in range(tasks)]))


def _letter_bits(counts: Int64s) -> UInt8s:
    """Judge a letter within its own script, or a few Greek texts would seem all rarities."""
    blocks = counts.reshape(-1, 128)
    totals, limits = blocks.sum(axis=1), np.full(len(blocks), _MAX_LETTER_BITS)
    # So many ideographs exist that a short text overrates each one it has.
    totals[_IDEOGRAPHS] = totals[_IDEOGRAPHS].sum() + 500
    limits[_IDEOGRAPHS] = _MAX_IDEOGRAPH_BITS
    bits = np.repeat((BIT * limits).astype(np.uint8), 128)
    seen = np.flatnonzero(counts)
    measured = np.log2(totals[seen >> 7] / counts[seen])
    bits[seen] = BIT * measured.clip(_MIN_LETTER_BITS, limits[seen >> 7])
    return bits


def _code_bits(counts: Int64s) -> UInt8s:
    # The two occurrences being matched are no evidence that a seed is common.
    shares = np.maximum(counts - 2, 0).astype(np.float32) / (int(counts.sum()) + _UNSEEN_LETTERS)
    shares[0] = 0
    # Nor can a small corpus show that a seed is very rare.
    least = 1 / np.clip(2 * counts.sum(), *_RAREST)
    bits: UInt8s = (-BIT * np.log2(shares + np.float32(least))).clip(4 * BIT).astype(np.uint8)
    return bits


@kernel
def _count(symbols: UInt16s, counts: Int64s) -> None:
    for symbol in symbols:
        counts[symbol] += 1


@kernel
def _discount(rarities: UInt8s, shares: Float64s, worth: UInt8s) -> None:
    for at in range(len(worth)):
        worth[at] = int(worth[at] * shares[rarities[at]] + 0.5)


@kernel
def _value(
    letters: UInt16s,
    codes: UInt16s,
    bounds: Int64s,
    letter_bits: UInt8s,
    code_bits: UInt8s,
    local_bits: UInt8s,
    first: int,
    last: int,
    nearby: UInt16s,
    worth: UInt8s,
) -> None:
    """Each letter takes its share of the bits of the seed that begins with it."""
    for text in range(text_at(bounds, first), len(bounds) - 1):
        start, stop = max(first, bounds[text]), min(last, bounds[text + 1])
        if start >= last:
            break
        end, low = bounds[text + 1], max(bounds[text], start - _NEARBY)
        high = min(start + _NEARBY - 1, end)
        for at in range(low, high):
            nearby[codes[unsigned(at)]] += 1
        for at in range(start, stop):
            if high < end:
                nearby[codes[unsigned(high)]] += 1
                high += 1
            if low < at - _NEARBY:
                nearby[codes[unsigned(low)]] -= 1
                low += 1
            code, own = codes[unsigned(at)], letter_bits[letters[unsigned(at)]]
            bits = min(code_bits[code], local_bits[nearby[code]])
            worth[unsigned(at - first)] = own * bits // _MEAN_SHORT_SEED_BITS
        for at in range(low, high):
            nearby[codes[at]] = 0
