"""From the matches of a corpus with a reference work to its quoting places."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from pecia.services.alignment.passages.finding import Found
from pecia.services.alignment.quotations.index import Searched, passage_index
from pecia.services.alignment.quotations.ranking import Borrowing, Ranked, ranked_places
from pecia.services.alignment.quotations.records import quotation_records
from pecia.services.alignment.quotations.reference import Reference
from pecia.shared.contracts.exports import ExportFormat
from pecia.shared.contracts.held import HeldDocument
from pecia.shared.contracts.passages import Findings
from pecia.shared.contracts.quotations import Quotation
from pecia.shared.progress import report


def places_by_document(found: Found, ours: int, reference: Reference) -> Iterator[list[Ranked]]:
    """For each of the first `ours` documents. The others are the reference work."""
    found = found.take(np.argsort(found.documents[:, 0], kind="stable"))
    parts = found.parts.records()
    bounds = found.documents[:, 0].searchsorted(np.arange(ours + 1)).tolist()
    for rows in map(slice, bounds, bounds[1:]):
        sources = (found.documents[rows, 1] - ours).tolist()
        similarity, languages = found.similarity[rows].tolist(), found.language_pairs(rows)
        matches = list(map(Borrowing.of, sources, similarity, parts, languages))
        yield ranked_places(matches, reference.offsets, reference.works) if matches else []


def add_quotations(
    findings: Findings,
    documents: Sequence[HeldDocument],
    ours: int,
    found: Found,
    formats: Sequence[ExportFormat],
) -> None:
    report("Citing sources")
    reference = Reference.of(documents[ours:])

    def searched() -> Iterator[tuple[HeldDocument, list[Ranked]]]:
        return zip(documents, places_by_document(found, ours, reference), strict=False)

    def quotations() -> Iterator[Quotation]:
        for document, places in searched():
            yield from quotation_records(document, places, reference) if places else ()

    corpus = (
        Searched(one.id, len(one.text), one.series, one.title, one.date, places)
        for one, places in searched()
    )
    findings.index = index = passage_index(corpus, reference)
    findings.summary.quotations = index.quotations
    findings.quotations = quotations()  # type: ignore[assignment]
    if formats:
        from pecia.shared.writers.quotations import quotation_files

        files = quotation_files(formats, quotations, index)
        findings.exports = chain(findings.exports, files)  # type: ignore[assignment]
