"""Keep a run's band keys and seeds, and find by them the members that new texts may be like."""

from collections.abc import Iterator

import numpy as np
import sqlalchemy as sa

from pecia.services.clustering.corpus import Corpus
from pecia.services.clustering.letters import Letters
from pecia.services.clustering.methods import ByLetters
from pecia.services.clustering.minhash import bucket_of
from pecia.services.clustering.seeds import RAREST, seed_of, seeds_of
from pecia.services.clustering.stored.reading import StoredClusters
from pecia.shared.compute.arrays import Int64s, UInt32s
from pecia.shared.compute.kernels import kernel
from pecia.shared.store.tables.clusters import cluster_keys

_BY_BANDS = 40
_BY_SEEDS = 8


def key_rows(corpus: Corpus) -> Iterator[dict[str, object]]:
    """The rows of `cluster_keys`, without their job."""

    def row(block: int, numbers: Int64s, keys: UInt32s) -> dict[str, object]:
        packed = numbers.astype("<i8").tobytes(), keys.astype("<u4").tobytes()
        return {"block": block, "members": packed[0], "bands": packed[1]}

    for block, (numbers, keys) in enumerate(corpus.signed_blocks()):
        yield row(block, numbers, bucket_of(keys))
    for block, (numbers, keys) in enumerate(corpus.seeded_blocks(), 1):
        yield row(-block, numbers, seed_of(keys))


def likely_members(stored: StoredClusters, method: ByLetters, letters: Letters) -> list[list[int]]:
    """For each text, the numbers of the members that share most bands or rare seeds with it."""
    signed = method.sign(letters)
    keys = bucket_of(signed.keys)
    by_bands = np.zeros((len(letters), _BY_BANDS, 2), np.int64)
    for numbers, held in _blocks(stored, cluster_keys.c.block >= 0):
        _collect(
            keys, np.ones_like(keys), signed.owners, held, numbers, np.empty_like(held[0]), by_bands
        )
    by_seeds = np.zeros((len(letters), _BY_SEEDS, 2), np.int64)
    seeds = seeds_of(letters)
    if len(seeds.owners):
        keys, counts = seed_of(seeds.keys), np.zeros_like(seeds.keys)
        for _, held in _blocks(stored, cluster_keys.c.block < 0):
            _count(keys, held, counts)
        rarities = np.maximum(RAREST // np.maximum(counts, 1), 1) * (keys > 0)
        for numbers, held in _blocks(stored, cluster_keys.c.block < 0):
            _collect(keys, rarities, seeds.owners, held, numbers, np.empty_like(held[0]), by_seeds)
    best = np.concatenate([by_bands, by_seeds], axis=1)
    return [
        found[found[:, 0] > 0, 1].tolist() if length else []
        for length, found in zip(letters.lengths(), best, strict=True)
    ]


def _blocks(
    stored: StoredClusters, kind: sa.ColumnElement[bool]
) -> Iterator[tuple[Int64s, UInt32s]]:
    query = sa.select(cluster_keys.c.members, cluster_keys.c.bands)
    query = query.where(cluster_keys.c.job == stored.run.job, kind).order_by(cluster_keys.c.block)
    for members, bands in stored.connection.execute(query.execution_options(yield_per=4)):
        numbers = np.frombuffer(members, "<i8")
        yield numbers, np.frombuffer(bands, "<u4").reshape(-1, len(numbers))


@kernel
def _count(keys: UInt32s, held: UInt32s, counts: UInt32s) -> None:
    """Add to `counts[band, n]` the members that have `keys[band, n]`."""
    for band in range(len(keys)):
        row = held[band]
        for one, key in enumerate(keys[band]):
            count = 0
            for other in range(len(row)):
                count += row[other] == key
            counts[band, one] += count


@kernel
def _collect(
    keys: UInt32s,
    weights: UInt32s,
    owners: Int64s,
    held: UInt32s,
    numbers: Int64s,
    shared: UInt32s,
    best: Int64s,
) -> None:
    """Keep in `best[text]` the weight of shared keys and the number of its likeliest members."""
    for one, text in enumerate(owners):
        for other in range(len(shared)):
            shared[other] = 0
        for band in range(len(keys)):
            key, weight, row = keys[band, one], weights[band, one], held[band]
            for other in range(len(shared)):
                shared[other] += weight if row[other] == key else np.uint32(0)
        kept = best[text]
        for other, count in enumerate(shared):
            slot = len(kept) - 1
            if count <= kept[slot, 0]:
                continue
            while slot and count > kept[slot - 1, 0]:
                kept[slot, 0], kept[slot, 1] = kept[slot - 1, 0], kept[slot - 1, 1]
                slot -= 1
            kept[slot, 0], kept[slot, 1] = count, numbers[other]
