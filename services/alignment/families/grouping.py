"""Group stretches that are one text. A group is named by the lowest row in it."""

from collections.abc import Callable

import numpy as np

from pecia.services.alignment.families import fitted
from pecia.services.alignment.families.spans import (
    Pieces,
    best_of_each,
    distinct,
    documents_of,
    each_once,
    lengths,
    paired,
    unpaired,
)
from pecia.shared.compute.arrays import Bools, Float64s, Int32s, Int64s
from pecia.shared.compute.kernels import kernel
from pecia.shared.compute.ranges import ranges
from pecia.shared.compute.union_find import flatten, unite
from pecia.shared.contracts.passages import MAX_COMPLETE_FAMILY


def groups_of(stretches: Int64s, pieces: Pieces) -> Int64s:
    """Stretches of the same text, and then the partial copies of each with it."""
    pairs, pair = np.unique(paired(*np.sort(pieces.rows, axis=1).T), return_inverse=True)
    rows, shared = np.column_stack(unpaired(pairs)), np.bincount(pair, pieces.shared())
    same = shared >= fitted.SAME_TEXT * lengths(stretches)[rows].max(axis=1)
    groups = united(np.arange(len(stretches)), rows[same])
    while True:
        apart = groups[rows[:, 0]] != groups[rows[:, 1]]
        rows, shared = rows[apart], shared[apart].astype(np.int64)
        joins = _containers(stretches, groups, rows, shared)
        if not len(joins):
            return groups
        groups = united(groups, _in_turn(joins, stretches, groups))


def usual_lengths(stretches: Int64s, groups: Int64s) -> Float64s:
    means: Float64s = np.bincount(groups, lengths(stretches)) / np.bincount(groups).clip(1)
    return means


def _in_turn(joins: Int64s, stretches: Int64s, groups: Int64s) -> Int64s:
    """The joins to make now. The rest are judged again, lest a stretch with two texts weld them.

    Of two joins in a chain, that of the longer text waits. A single stretch takes in only one
    group of several at a time.
    """
    sizes = usual_lengths(stretches, groups)
    group, container = joins[np.argsort(sizes[joins[:, 0]], kind="stable")].T
    turns = np.arange(len(group))
    leaves, is_joined = np.full((2, len(sizes)), len(group))
    leaves[group] = turns
    np.minimum.at(is_joined, container, turns)
    now = turns < np.minimum(is_joined[group], leaves[container])
    counts = np.bincount(groups)
    several = np.flatnonzero(now & (counts[group] > 1) & (counts[container] == 1))
    now[np.delete(several, best_of_each(container[several], sizes[group[several]]))] = False
    return np.column_stack([group[now], container[now]])


def _containers(stretches: Int64s, groups: Int64s, rows: Int64s, shared: Int64s) -> Int64s:
    """Rows of (group, the group that it joins). Each joins one at most, so none is a bridge."""
    own, other = np.concatenate([rows, rows[:, ::-1]]).T
    shared = np.tile(shared, 2)
    pairs, pair = np.unique(paired(groups[own], groups[other]), return_inverse=True)
    group, container = unpaired(pairs)
    documents = documents_of(stretches)
    sizes = distinct(groups, documents)
    most = best_of_each(paired(pair, own), shared)
    # Where copies are too many for all pairs to be matched, a few that are speak for the rest.
    sparse = sizes[group] + sizes[container] > MAX_COMPLETE_FAMILY
    compared = np.where(
        sparse & (np.bincount(pair[most]) > fitted.FEWEST_HOLDERS),
        np.bincount(pair[most], lengths(stretches)[own[most]]),
        np.bincount(groups, lengths(stretches))[group],
    )
    contained = np.bincount(pair[most], shared[most]) / compared
    needed = (fitted.HOLDING_SHARE * sizes[container]).clip(fitted.FEWEST_HOLDERS, fitted.HOLDERS)
    needed = np.minimum(needed, np.minimum(sizes[group], sizes[container]))
    holds = shared >= fitted.HOLDING * np.minimum(*lengths(stretches)[[own, other]])
    holders = distinct(pair[holds], documents[other[holds]], len(pairs))
    fits = (contained >= fitted.CONTAINED) & (holders >= needed)
    fits |= np.bincount(groups)[group] == 1
    best = best_of_each(group, fits, contained, np.bincount(pair, shared))
    best = best[fits[best]]
    return np.column_stack([group[best], container[best]])


def with_continuations(
    stretches: Int64s, groups: Int64s, in_a_sentence: Callable[[int, int], bool]
) -> Int64s:
    """Join groups that are two parts of a text, though too few matches run from one to the other.

    One runs straight into the other in half of the smaller's documents, which all have both. Two
    texts can do that too, so the break must fall within a sentence, or else neither is ever
    found without the other close by.
    """
    gaps = stretches[1:, 0] - stretches[:-1, 1]
    at = np.flatnonzero((gaps <= fitted.NEARBY) & (groups[1:] != groups[:-1]))
    pairs, pair = np.unique(paired(groups[at], groups[at + 1]), return_inverse=True)
    both, documents = np.column_stack(unpaired(pairs)), documents_of(stretches)
    sizes = distinct(groups, documents)
    fewest = sizes[both].min(axis=1)
    touching = gaps[at] <= fitted.RAGGED
    likely = 2 * np.bincount(pair, touching) >= fewest
    joined = likely & (distinct(pair, documents[at]) == sizes[both].max(axis=1))

    likely &= ~joined
    likely[likely] = _is_always_with(both[likely], groups, documents, sizes)
    asked = touching & likely[pair]
    ends, starts = stretches[at[asked], 1], stretches[at[asked] + 1, 0]
    broken = list(map(in_a_sentence, ends.tolist(), starts.tolist()))
    joined |= 2 * np.bincount(pair[asked], np.array(broken, bool), len(pairs)) >= fewest
    # Each group joins one larger group at most.
    both = both[joined]
    turned = sizes[both[:, 0]] >= sizes[both[:, 1]]
    both[turned] = both[turned, ::-1]
    return united(groups, both[best_of_each(both[:, 0], np.bincount(pair)[joined])])


def _is_always_with(both: Int64s, groups: Int64s, documents: Int64s, sizes: Int64s) -> Bools:
    """For rows of two groups, whether all the smaller one's documents have the other."""
    smaller, larger = np.where(sizes[both[:, :1]] < sizes[both[:, 1:]], both, both[:, ::-1]).T
    held, counts = each_once(paired(groups, documents)), sizes[smaller]
    own = unpaired(held[ranges((sizes.cumsum() - sizes)[smaller], counts)])[1]
    sought = paired(larger.repeat(counts), own)
    lacking = held.take(held.searchsorted(sought), mode="clip") != sought
    return np.logical_not(np.bincount(np.arange(len(both)).repeat(counts), lacking, len(both)))


def united(groups: Int64s, pairs: Int64s) -> Int64s:
    parents = groups.astype(np.int32)
    _unite_all(parents, np.ascontiguousarray(pairs))
    flatten(parents)
    return parents.astype(np.int64)


@kernel
def _unite_all(parents: Int32s, pairs: Int64s) -> None:
    for at in range(len(pairs)):
        unite(parents, pairs[at, 0], pairs[at, 1])
