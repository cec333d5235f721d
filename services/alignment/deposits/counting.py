"""Which of a deposit's letters its figures count, and the record of those left out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pecia.services.alignment.deposits import fitted
from pecia.services.alignment.deposits.stretches import as_rows, covered_within, mask_of, runs_of
from pecia.services.alignment.deposits.templates import templates_in
from pecia.services.alignment.deposits.texts import Other, Text
from pecia.shared.compute.arrays import Bools
from pecia.shared.contracts.deposits import LeftOut, LeftOutKind

_EXAMPLES = 10


class Counting(NamedTuple):
    """Masks of the deposit's letters. No letter is of two `kinds`."""

    counted: Bools
    shared: Bools
    kinds: dict[LeftOutKind, Bools]


def counting(deposit: Text, hidden: Bools, others: Sequence[Other], widespread: float) -> Counting:
    """Hidden letters count only if they are copied, so that they cannot thin out the figures."""
    shared = shared_with(deposit, others)
    references = _true_references(deposit, others)
    template = templates_in(deposit, others, widespread) & ~deposit.furniture & ~references
    seen = ~hidden | shared
    counted = seen & ~(deposit.furniture | references | template)
    if counted.sum() * deposit.density < fitted.LEAST_SUBSTANCE:
        return Counting(seen, shared, {})
    kinds: dict[LeftOutKind, Bools] = {
        "references": references,
        "furniture": deposit.furniture,
        "template": template,
    }
    return Counting(counted, shared, kinds)


def shared_with(deposit: Text, others: Sequence[Other]) -> Bools:
    return mask_of(np.concatenate([as_rows([]), *(one.shared for one in others)]), len(deposit))


def _true_references(deposit: Text, others: Sequence[Other]) -> Bools:
    """Prose that is dressed up as a list of references is still prose in its source."""
    references, ours = deposit.references.copy(), runs_of(deposit.references)
    for other in others if len(ours) else ():
        parts = other.passages.parts.spans
        inside = covered_within(ours, parts[:, 0])
        if inside.sum() * deposit.density < fitted.LEAST_DRESSED_UP:
            continue
        source = other.text
        first, last = parts[inside > 0, 1, 0].min(), parts[inside > 0, 1, 1].max()
        listed = source.folded.starts.searchsorted(source.references_around(first, last))
        there = covered_within(listed, parts[:, 1])
        dressed = (inside > 0) & (there == 0)
        if 2 * inside[dressed].sum() > inside.sum():
            references &= ~mask_of(parts[dressed, 0], len(deposit))
    return references


def left_out(
    deposit: Text, counts: Counting, others: Sequence[Other], texts: bool
) -> list[LeftOut]:
    runs = sorted(
        (start, end, kind)
        for kind, mask in counts.kinds.items()
        for start, end in runs_of(mask).tolist()
    )
    ends = as_rows(run[:2] for run in runs)
    shares = np.array([covered_within(one.shared, ends) for one in others if runs])
    records = []
    for at, (start, end, kind) in enumerate(runs):
        own = shares[:, at] if others else np.zeros(0)
        holders = np.argsort(-own, kind="stable")[
            : np.count_nonzero(own >= min(fitted.SCRAP, end - start))
        ]
        span = deposit.shown.span(*deposit.folded.span(start, end))
        records.append(
            LeftOut(
                kind,
                span,
                letters=end - start,
                shared_letters=int(counts.shared[start:end].sum()) if len(holders) else 0,
                documents=len(holders),
                examples=[others[one].id for one in holders[:_EXAMPLES].tolist()],
                text=deposit.shown.text[span.start : span.end] if texts else None,
            )
        )
    return records
