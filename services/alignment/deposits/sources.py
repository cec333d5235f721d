"""The record of one source: its matches, its figures and its relation to the deposit."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from rapidfuzz.distance import Levenshtein

from pecia.services.alignment.deposits import fitted
from pecia.services.alignment.deposits.authors import authors_of, shared_authors
from pecia.services.alignment.deposits.counting import shared_with
from pecia.services.alignment.deposits.differences import are_identical, difference
from pecia.services.alignment.deposits.passages import Cutter
from pecia.services.alignment.deposits.quotations import quotations_in
from pecia.services.alignment.deposits.relations import overlap
from pecia.services.alignment.deposits.stretches import covered, mask_of
from pecia.services.alignment.deposits.texts import Other, Text
from pecia.services.alignment.deposits.verdict import share
from pecia.shared.compute.arrays import Bools, Int64s
from pecia.shared.contracts.deposits import CheckOptions, DepositMatch, Source
from pecia.shared.segments.passages import Passages
from pecia.shared.sequences.parts import Parts

# A source's own references are looked for only if so much of it is shared that they could matter.
_MUCH_OF_A_SOURCE = 0.25
# A longer match keeps its similarity when its ends are cut.
_SHORT = 10_000


@dataclass(frozen=True)
class SourceMaker:
    deposit: Text
    counted: Bools
    options: CheckOptions

    def sources(
        self, others: Sequence[Other], template: Bools | None = None
    ) -> list[Source | None]:
        """None for each that shares nothing that counts. `template` is more to leave out."""
        counted = self.counted if template is None else self.counted & ~template
        phrases = bool(self.options.min_length) or self.options.preset == "quotations"
        cutter = Cutter(self.deposit, counted, shared_with(self.deposit, others), phrases)
        return [self._source(other, cutter.parts(other), counted) for other in others]

    def _source(self, other: Other, left: dict[int, Int64s], counted: Bools) -> Source | None:
        if not left:
            return None
        text = other.text
        passages = self._passages(other, left)
        shared = passages.parts.spans
        coverage = share(covered(shared[:, 0]), int(self._before[-1]))
        source_coverage = self._source_coverage(other, text, shared[:, 1])
        lengths = passages.spans[:, 0, 1] - passages.spans[:, 0, 0]
        similarity = round(float(passages.similarity @ lengths / lengths.sum()), 4)
        source = Source(
            other.id,
            overlap(coverage, source_coverage),
            coverage,
            source_coverage,
            similarity,
            self._matches(text, passages),
            **text.shown.described,
            shared_authors=shared_authors(self.authors, text),
        )
        whole = other.passages.parts.spans
        least = min(
            covered(whole[:, 0]) / len(self.deposit),
            covered(whole[:, 1]) / max(text.proper_length, 1),
        )
        if least >= fitted.VERSION_COVERAGE:
            # A duplicate has the same references, though the figures leave them out.
            self._compare(source, other, ~counted & ~self.deposit.references)
        return source

    def _compare(self, source: Source, other: Other, ignored: Bools) -> None:
        text = other.text
        source.identical = are_identical(self.deposit.shown.text, text.shown.text)
        if not source.identical:
            if source.similarity < fitted.DUPLICATE_SIMILARITY:
                return
            source.difference = difference(self.deposit, text, ignored, other.passages.parts.spans)
        if not source.difference:
            source.relation = "duplicate"

    @cached_property
    def authors(self) -> list[str]:
        return authors_of(self.deposit)

    @cached_property
    def _before(self) -> Int64s:
        """How many counted letters come before each."""
        return np.append(0, self.counted.cumsum())

    @cached_property
    def _quoted_before(self) -> Int64s:
        quoted = self.deposit.mask(quotations_in(self.deposit.plain, self.deposit.layout))
        return np.append(0, quoted.cumsum())

    def _passages(self, other: Other, left: dict[int, Int64s]) -> Passages:
        text, pieces = other.text, list(left.values())
        whole = other.passages
        if len(left) < len(whole.documents):
            whole = whole.only(np.array([*left]))
        parts = Parts(np.concatenate(pieces), np.array([len(one) for one in pieces]))
        firsts = parts.counts.cumsum() - parts.counts
        spans = np.maximum.reduceat(parts.spans, firsts)
        spans[..., 0] = np.minimum.reduceat(parts.spans[..., 0], firsts)

        def characters(letters: Int64s) -> Int64s:
            offsets = np.empty_like(letters)
            for side, folded in enumerate((self.deposit.folded, text.folded)):
                offsets[:, side, 0] = folded.starts[letters[:, side, 0]]
                offsets[:, side, 1] = folded.ends[letters[:, side, 1] - 1]
            return offsets

        similarity = whole.similarity.copy()
        is_short = (spans[..., 1] - spans[..., 0]).max(axis=1) < _SHORT
        shrunk = (spans != whole.spans).any(axis=(1, 2)) & is_short
        for row in np.flatnonzero(shrunk).tolist():
            (a, a_end), (b, b_end) = spans[row].tolist()
            sides = self.deposit.folded.letters[a:a_end].tolist(), other.letters[b:b_end].tolist()
            similarity[row] = Levenshtein.normalized_similarity(*sides)
        return whole._replace(
            similarity=similarity,
            spans=spans,
            offsets=characters(spans),
            parts=parts,
            part_offsets=parts.at(characters(parts.spans)),
        )

    def _source_coverage(self, other: Other, text: Text, shared: Int64s) -> float:
        """A share of the source without its own references and what was left out."""
        copied = covered(shared)
        if copied < _MUCH_OF_A_SOURCE * text.proper_length:
            return share(
                copied, text.proper_length - covered(other.passages.parts.spans[:, 1]) + copied
            )
        aside = (
            mask_of(other.passages.parts.spans[:, 1], len(text)) | text.references | text.furniture
        )
        return share(copied, int((~aside | mask_of(shared, len(text))).sum()))

    def _matches(self, text: Text, passages: Passages) -> list[DepositMatch]:
        ours, parts = self.deposit.shown, passages.parts
        by_match = (one[:, 0] for one in parts.in_order().by_match())
        matches = []
        for match, letters in zip(ours.matches(text.shown, passages), by_match, strict=True):
            matches.append(DepositMatch(*(getattr(match, field.name) for field in fields(match))))
            self.complete(matches[-1], text, letters)
        return matches

    def complete(self, match: DepositMatch, text: Text, letters: Int64s) -> None:
        """Fill in what a match says of the deposit, whose `letters` its parts are."""
        quoted = _length(self._quoted_before[letters]) / max(_length(letters), 1)
        match.quoted = bool(quoted >= fitted.QUOTED_SHARE)
        match.letters = self._before[letters].ravel().tolist()
        if self.options.texts:
            match.a_text = self.deposit.shown.text[match.a.start : match.a.end]
            match.b_text = text.shown.text[match.b.start : match.b.end]


def _length(spans: Int64s) -> int:
    return int((spans[:, 1] - spans[:, 0]).sum())
