"""Find the noisy copies of paragraphs and longer texts, which share too little to meet in a band.

A text is cut into a few zones, and its seeds are a sample of each zone's runs of letters. Copies
keep some seeds in common at any length. A seed counts for less the more texts have it, so a
licence that many share cannot outweigh the words that only two do.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pecia.services.clustering import fitted
from pecia.services.clustering.letters import Letters, mixed
from pecia.services.clustering.shingles import HAN_WEIGHT, hash_shingles, weighed_lengths
from pecia.shared.compute.arrays import Int32s, Int64s, UInt16s, UInt32s, UInt64s
from pecia.shared.compute.kernels import kernel, lean_kernel
from pecia.shared.progress import report

SEEDS = 128
# The last bits of a key follow the text's length. They sort copies together in a bucket.
_LENGTH_BITS = 8
_STEPS_A_DOUBLING = 32
_SEEDS_A_ZONE = SEEDS // fitted.ZONES
_NO_SEED = np.uint64(2**64 - 1)
# The weight of a seed that one other text has. It is shared out where more have it.
RAREST = 255


@dataclass(frozen=True)
class Seeds:
    """`keys[seed, n]` is a seed of text `owners[n]`, or 0 if it has none in that place."""

    owners: Int64s
    keys: UInt32s


NO_SEEDS = Seeds(np.empty(0, np.int64), np.empty((SEEDS, 0), np.uint32))


def seeds_of(letters: Letters) -> Seeds:
    owners = np.flatnonzero(weighed_lengths(letters) >= fitted.PARAGRAPH)
    if not len(owners):
        return NO_SEEDS
    lengths = letters.lengths()[owners]
    keys = np.zeros((len(owners), SEEDS), np.uint32)
    scratch = np.empty(lengths.max(initial=0), np.uint64), np.empty(SEEDS, np.uint64)
    _sample(letters.codes, letters.bounds, owners, *scratch, keys)
    steps = (np.log2(lengths) * _STEPS_A_DOUBLING).astype(np.uint32) % (1 << _LENGTH_BITS)
    keys |= steps[:, None] * (keys > 0)
    return Seeds(owners, np.ascontiguousarray(keys.T))


def seed_of(keys: UInt32s) -> UInt32s:
    """What two texts must have in common to share a seed."""
    return (keys >> _LENGTH_BITS).astype(np.uint32)


def pair_by_seeds(keys_of: Callable[[int], UInt32s], lengths: Int64s) -> Int32s:
    """For each text, a row of those with which it shares the most rare seeds, padded with -1."""
    count = len(lengths)
    numbers = np.arange(count, dtype=np.uint64)

    def entries(seed: int) -> UInt64s:
        return np.sort(keys_of(seed).astype(np.uint64) << np.uint64(32) | numbers)

    sketches = np.zeros((count, SEEDS), np.uint16)
    partners = np.full((count, fitted.SEED_PARTNERS), -1, np.int32)
    strengths = np.zeros(partners.shape, np.int32)
    for seed in range(SEEDS):
        _weigh(entries(seed), seed, sketches)
    for seed in range(SEEDS):
        report("Finding noisy copies", seed, SEEDS)
        _pair_neighbours(entries(seed), sketches, lengths, partners, strengths)
    partners[strengths < fitted.SEED_SHARE * strengths.max(axis=1, keepdims=True)] = -1
    return partners


@kernel
def _sample(
    codes: UInt16s, bounds: Int64s, owners: Int64s, hashes: UInt64s, least: UInt64s, keys: UInt32s
) -> None:
    """A run's hash gives it a place among its zone's seeds, and each place keeps its least."""
    for index, owner in enumerate(owners):
        text = codes[bounds[owner] : bounds[owner + 1]]
        count = hash_shingles(text, fitted.SEED_SIZE, HAN_WEIGHT, False, hashes)
        for seed in range(SEEDS):
            least[seed] = _NO_SEED
        for zone in range(fitted.ZONES):
            for run in hashes[zone * count // fitted.ZONES : (zone + 1) * count // fitted.ZONES]:
                value = mixed(run)
                place = np.uint64(zone * _SEEDS_A_ZONE) + value % np.uint64(_SEEDS_A_ZONE)
                least[place] = min(least[place], value)
        for seed in range(SEEDS):
            if least[seed] != _NO_SEED:
                bucket = mixed(least[seed]) >> np.uint64(32 + _LENGTH_BITS)
                keys[index, seed] = max(bucket, np.uint64(1)) << np.uint64(_LENGTH_BITS)


@kernel
def _weigh(entries: UInt64s, seed: int, sketches: UInt16s) -> None:
    """Give each text of a bucket the seed's rarity in one byte, and a part of its key in another.

    `entries` are sorted, and pack a key above its text's number.
    """
    shift, start = np.uint64(32 + _LENGTH_BITS), 0
    for end in range(1, len(entries) + 1):
        bucket = entries[start] >> shift
        if end < len(entries) and entries[end] >> shift == bucket:
            continue
        if bucket and end - start > 1:
            rarity = max(RAREST // (end - start - 1), 1)
            for entry in entries[start:end]:
                sketches[np.uint32(entry), seed] = rarity << 8 | np.int64(bucket) & 0xFF
        start = end


@kernel
def _pair_neighbours(
    entries: UInt64s, sketches: UInt16s, lengths: Int64s, partners: Int32s, strengths: Int32s
) -> None:
    shift = np.uint64(32 + _LENGTH_BITS)
    for at, entry in enumerate(entries):
        one = np.int64(np.uint32(entry))
        for after in range(at + 1, min(at + 1 + fitted.NEXT_WITH_SEED, len(entries))):
            if entry >> shift == 0 or (entries[after] ^ entry) >> shift:
                break
            other = np.int64(np.uint32(entries[after]))
            ours, theirs = lengths[one], lengths[other]
            if min(ours, theirs) < fitted.RECENSION_RATIO * max(ours, theirs):
                break
            shared = strength = np.int32(0)
            for seed in range(SEEDS):
                value = sketches[one, seed]
                rarity = np.int32(value >> 8 if value == sketches[other, seed] else 0)
                shared = np.int32(shared + (rarity > 0))
                strength = np.int32(strength + rarity)
            if shared >= fitted.LEAST_SEEDS:
                _keep(partners, strengths, one, other, strength)
                _keep(partners, strengths, other, one, strength)


@lean_kernel
def _keep(
    partners: Int32s, strengths: Int32s, one: np.int64, other: np.int64, strength: np.int32
) -> None:
    weakest = 0
    for slot in range(fitted.SEED_PARTNERS):
        if partners[one, slot] == other:
            return
        if strengths[one, slot] < strengths[one, weakest]:
            weakest = slot
    if strength > strengths[one, weakest]:
        partners[one, weakest], strengths[one, weakest] = other, strength
