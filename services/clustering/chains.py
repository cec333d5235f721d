"""The paper's clusters: texts that share a bucket and reach the threshold are joined for good."""

from collections.abc import Callable
from functools import partial

import numpy as np

from pecia.services.clustering.corpus import Corpus
from pecia.services.clustering.letters import Letters
from pecia.services.clustering.methods import CorpusClues
from pecia.services.clustering.partitions import components, partition
from pecia.services.clustering.shingles import ShingleSets
from pecia.services.clustering.similarity import mark, summed_jaccard
from pecia.shared.compute.arrays import Int32s
from pecia.shared.compute.kernels import kernel
from pecia.shared.compute.ranges import ranges
from pecia.shared.compute.union_find import flatten, root_of, unite


def chain(corpus: Corpus, method: CorpusClues) -> Int32s:
    """For each form, the lowest form of its cluster."""
    labels = np.arange(len(corpus.copies), dtype=np.int32)
    used = np.flatnonzero(corpus.set_numbers >= 0)
    for band in range(corpus.bands if len(labels) else 0):
        keys = np.empty(len(labels), np.uint64)
        keys[corpus.set_numbers[used]] = corpus.keys(band)[used]
        buckets = np.unique(keys, return_inverse=True)[1].astype(np.int32)
        labels = _join_band(corpus, method, buckets, labels, f"Band {band + 1} of {corpus.bands}")
    return labels


def _join_band(
    corpus: Corpus, method: CorpusClues, buckets: Int32s, labels: Int32s, stage: str
) -> Int32s:
    # A bucket whose texts are all in one cluster already has nothing to add.
    order = np.argsort(buckets)
    sizes = np.bincount(buckets)
    starts = np.cumsum(sizes) - sizes
    lowest, highest = (pick.reduceat(labels[order], starts) for pick in (np.minimum, np.maximum))
    undecided = order[ranges(starts[lowest < highest], sizes[lowest < highest])]
    parts = partition(undecided, buckets, corpus.lengths)

    def task(part: int) -> Callable[[Letters], Int32s]:
        return partial(join_buckets, method, buckets[parts[part]], labels[parts[part]])

    links = np.stack([labels, labels], axis=1)
    for forms, roots in zip(parts, corpus.work_on(parts, task, stage), strict=True):
        links[forms, 1] = forms[roots]
    return components(links)


def join_buckets(method: CorpusClues, buckets: Int32s, labels: Int32s, letters: Letters) -> Int32s:
    """For each text of a run of whole buckets, the first text that it is now joined to."""
    _, firsts, known = np.unique(labels, return_index=True, return_inverse=True)
    parents = firsts[known].astype(np.int32)
    scratch = np.empty(len(labels), np.int32), np.empty(1, np.int32)
    _join_similar(method.measure(letters).sets, buckets, method.threshold, parents, *scratch)
    flatten(parents)
    return parents


@kernel
def _join_similar(
    sets: ShingleSets,
    buckets: Int32s,
    threshold: float,
    parents: Int32s,
    run_starts: Int32s,
    marked: Int32s,
) -> None:
    """The texts from `run_starts[t]` to `t` are in one cluster, and can be passed over at once."""
    for text in range(len(buckets)):
        marked[0] = run_starts[text] = text
        mark(sets, marked)
        other, unbroken = text - 1, True
        while other >= 0 and buckets[other] == buckets[text]:
            joined = root_of(parents, other) == root_of(parents, text)
            if joined or summed_jaccard(sets, marked, other) >= threshold:
                unite(parents, other, text)
                other = run_starts[other]
                if unbroken:
                    run_starts[text] = other
            else:
                unbroken = False
            other -= 1
        mark(sets, marked)
