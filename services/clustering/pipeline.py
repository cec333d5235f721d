"""From rows to clusters: sign, find candidates, verify them, split the chains, and describe."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from pecia.services.clustering.candidates import find_partners
from pecia.services.clustering.certainty import Fit, fit
from pecia.services.clustering.corpus import Corpus
from pecia.services.clustering.letters import Letters
from pecia.services.clustering.linkage import Links, Rule, link, rule_for
from pecia.services.clustering.methods import AverageLink, ByMeaning, CorpusClues, method_for
from pecia.services.clustering.partitions import components, partition
from pecia.services.clustering.verification import verify
from pecia.shared.compute.arrays import Float32s, Int32s, Int64s
from pecia.shared.compute.parallel import using_scheduler
from pecia.shared.contracts.cluster_options import ClusterOptions
from pecia.shared.readers.rows import Row

if TYPE_CHECKING:
    from pecia.shared.meaning.model import Model

Fits = Iterator[tuple[Int64s, Fit]]


@dataclass(frozen=True)
class Clustering:
    """Clusters are numbered from 1, the largest first; `sizes[0]` is that of cluster 1.

    `representatives` and `nearest` name rows. The other arrays have an entry for each row.
    """

    corpus: Corpus
    sizes: Int64s
    representatives: Int64s
    cluster: Int64s
    certainty: Float32s
    similarity: Float32s
    nearest: Int64s
    nearest_similarity: Float32s


@contextmanager
def clustered(
    rows: Iterable[Row], options: ClusterOptions, *, keep_rows: bool, model: "Model | None" = None
) -> Iterator[Clustering]:
    """Cluster the rows. They can be read back, if kept, until the block ends."""
    method = method_for(options)
    with ExitStack() as cleanup:
        with using_scheduler(options.scheduler):
            corpus = Corpus(rows, method, options.memory_bytes(), keep_rows)
            cleanup.callback(corpus.spill.close)
            if isinstance(method, AverageLink):
                clustering = _assemble(corpus, _split(corpus, method))
            elif isinstance(method, ByMeaning):
                assert model, "whoever asks for meaning gives the model"
                clustering = _assemble(corpus, _by_meaning(corpus, method, model))
            else:
                clustering = _assemble(corpus, _chain(corpus, method))
        yield clustering


def _split(corpus: Corpus, method: AverageLink) -> Fits:
    partners = find_partners(corpus, method.weakest_jaccard(corpus.lengths))
    _, scores, are_copies = verify(corpus, method, partners)
    rule = rule_for(method.threshold, int(corpus.spellings.sum()), method.options.shingle)
    parts = _partitions(corpus, components(partners))
    places = np.full(len(partners) + 1, -1, np.int32)
    for forms in parts:
        places[forms] = np.arange(len(forms))

    def task(part: int) -> Callable[[Letters], Fit]:
        forms = parts[part]
        counts = corpus.spellings[forms], corpus.copies[forms], corpus.row_of[forms]
        links = Links(places[partners[forms]], scores[forms], are_copies[forms])
        return partial(split_chains, method, rule, links, *counts)

    return zip(parts, corpus.work_on(parts, task, "Splitting chains"), strict=True)


def split_chains(
    method: AverageLink,
    rule: Rule,
    links: Links,
    spellings: Int64s,
    copies: Int64s,
    rows: Int64s,
    letters: Letters,
) -> Fit:
    """Cluster a partition of whole chains, whose forms are numbered from 0."""
    measure = method.measure(letters)
    labels = link(measure, links, spellings, letters.lengths(), rule)
    return fit(measure, labels, copies, rows, method.exact_forms)


def _by_meaning(corpus: Corpus, method: ByMeaning, model: "Model") -> Fits:
    from pecia.services.clustering.meaning import meaning_similarity

    if len(forms := np.arange(len(corpus.row_of))) > 1:
        (letters,) = corpus.letters([forms])
        measure = meaning_similarity(model, letters, method.options)
        rule = rule_for(method.threshold, len(forms), None)
        labels = link(measure, measure.links(rule.floor), corpus.spellings, corpus.lengths, rule)
        yield forms, fit(measure, labels, corpus.copies, corpus.row_of, method.exact_forms)


def _chain(corpus: Corpus, method: CorpusClues) -> Fits:
    from pecia.services.clustering.chains import chain

    labels = chain(corpus, method)
    parts = _partitions(corpus, labels)

    def task(part: int) -> Callable[[Letters], Fit]:
        forms = parts[part]
        return partial(
            fit_chains, method, labels[forms], corpus.copies[forms], corpus.row_of[forms]
        )

    return zip(parts, corpus.work_on(parts, task, "Measuring certainty"), strict=True)


def fit_chains(
    method: CorpusClues, labels: Int32s, copies: Int64s, rows: Int64s, letters: Letters
) -> Fit:
    return fit(method.measure(letters), labels, copies, rows, method.exact_forms)


def _partitions(corpus: Corpus, labels: Int32s) -> list[Int64s]:
    return partition(np.flatnonzero(np.bincount(labels)[labels] > 1), labels, corpus.lengths)


def _assemble(corpus: Corpus, fits: Fits) -> Clustering:
    """Carry what is known of forms over to rows. A row without letters is a form of its own."""
    blank = np.flatnonzero(corpus.form_of < 0)
    form_of, row_of = corpus.form_of.copy(), np.concatenate([corpus.row_of, blank])
    form_of[blank] = len(corpus.row_of) + np.arange(len(blank))
    central, nearest_row = np.arange(len(row_of)), np.full(len(row_of), -1)
    certainty, similarity = np.ones((2, len(row_of)), np.float32)
    nearest_similarity = np.zeros(len(row_of), np.float32)
    lowest = central.copy()
    for forms, found in fits:
        central[forms] = forms[found.representative]
        certainty[forms], similarity[forms] = found.certainty, found.similarity
        nearest_row[forms] = np.where(found.nearest < 0, -1, row_of[forms[found.nearest]])
        nearest_similarity[forms] = found.nearest_similarity
        np.minimum.at(lowest, central[forms], forms)

    sizes = np.bincount(central[form_of], minlength=len(row_of))
    ranked = np.flatnonzero(sizes)
    ranked = ranked[np.argsort(lowest[ranked] - (sizes[ranked] << 32))]
    numbers = np.zeros(len(row_of), np.int64)
    numbers[ranked] = np.arange(1, len(ranked) + 1)
    is_copy = row_of[form_of] != np.arange(len(form_of))
    return Clustering(
        corpus,
        sizes[ranked],
        row_of[ranked],
        numbers[central[form_of]],
        certainty[form_of],
        similarity[form_of],
        np.where(is_copy, row_of[form_of], nearest_row[form_of]),
        np.where(is_copy, np.float32(1), nearest_similarity[form_of]),
    )
