"""Add matches by meaning to the record of a source."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap

import numpy as np

from pecia.services.alignment.deposits.authors import shared_authors
from pecia.services.alignment.deposits.by_meaning import Paired
from pecia.services.alignment.deposits.relations import relation
from pecia.services.alignment.deposits.sources import SourceMaker
from pecia.services.alignment.deposits.stretches import as_rows
from pecia.services.alignment.deposits.texts import Text
from pecia.services.alignment.deposits.verdict import letters_in, share
from pecia.shared.contracts.deposits import DepositMatch, Source
from pecia.shared.contracts.passages import Part, how_found
from pecia.shared.meaning.model import Model
from pecia.shared.meaning.translation import word_pairs


def with_paired(
    maker: SourceMaker, model: Model, source: Source | None, text: Text, found: Sequence[Paired]
) -> Source:
    """`source` is what letters have found of this text, if anything."""
    if source is None:
        authors = shared_authors(maker.authors, text)
        described = text.shown.described
        source = Source(text.shown.id, "quotes", 0, 0, 0, [], **described, shared_authors=authors)
    matches = [*source.matches, *(_match(maker, model, text, one) for one in found)]
    matches.sort(key=lambda one: one.a.start)
    theirs = text.mask(as_rows((p.b_start, p.b_end) for one in matches for p in one.parts))
    lengths = [max(letters_in([one]), 1) for one in matches]
    source = replace(
        source,
        matches=matches,
        coverage=share(letters_in(matches), int(maker.counted.sum())),
        source_coverage=max(
            source.source_coverage,
            share(int(theirs.sum()), int((theirs | ~(text.references | text.furniture)).sum())),
        ),
        similarity=round(
            float(np.average([one.similarity for one in matches], weights=lengths)), 4
        ),
    )
    if source.relation != "duplicate":
        source.relation = relation(source)
    return source


def _match(maker: SourceMaker, model: Model, text: Text, paired: Paired) -> DepositMatch:
    deposit, pairs = maker.deposit, paired.pairs
    a, b = np.column_stack([pairs[..., 0].min(axis=0), pairs[..., 1].max(axis=0)]).tolist()
    match = DepositMatch(
        deposit.shown.span(*a),
        text.shown.span(*b),
        paired.similarity,
        None,
        tuple(starmap(Part, pairs.reshape(-1, 4).tolist())),
        *how_found(paired.languages),
    )
    maker.complete(match, text, deposit.folded.starts.searchsorted(pairs[:, 0]))
    if maker.options.texts:
        match.words = [one for one, _ in word_pairs(model, deposit.plain, text.plain, match.parts)]
    return match
