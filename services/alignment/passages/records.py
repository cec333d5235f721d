"""Turn arrays of matches and families into the records that users get."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from pecia.services.alignment.passages.families import Families
from pecia.services.alignment.passages.finding import Found
from pecia.services.alignment.passages.sources import likeliest_sources
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.passages import (
    MAX_COMPLETE_FAMILY,
    Family,
    FindOptions,
    FindSummary,
    Match,
    Passage,
    Span,
)
from pecia.shared.formats.places import has_places, shelf_of


def match_records(
    documents: Sequence[Document], found: Found, family_ids: Sequence[str | None]
) -> list[Match]:
    ids = [document.id for document in documents]
    spans = [
        map(Span, map(ids.__getitem__, places.tolist()), *offsets.T.tolist())
        for places, offsets in zip(found.documents.T, found.offsets.swapaxes(0, 1), strict=True)
    ]
    matches = map(Match, spans[0], spans[1], found.similarity.tolist(), family_ids)
    if any(map(has_places, documents)):
        return list(map(shelf_of(documents).located, matches))
    return list(matches)


def family_records(
    documents: Sequence[Document], found: Found, families: Families, ids: Sequence[str]
) -> list[Family]:
    firsts = np.repeat(families.bounds[:-1], np.diff(families.bounds))
    sources = (likeliest_sources(documents, found, families) - firsts).tolist()
    passages = []
    for place, start, end, source in zip(*families.passages.T.tolist(), sources, strict=True):
        one = documents[place]
        described = one.series, one.title, one.date, source if source >= 0 else None
        passages.append(Passage(one.id, start, end, one.text[start:end], *described))
    return [
        Family(name, last - first, passages[first:last], last - first > MAX_COMPLETE_FAMILY)
        for name, (first, last) in zip(ids, pairwise(families.bounds.tolist()), strict=True)
    ]


def summarise(
    documents: Sequence[Document], options: FindOptions, found: Found, families: Families
) -> FindSummary:
    series = [one.series for one in documents if one.series]
    notes = []
    if len(set(series)) < len(series) and not options.within_series:
        notes.append(
            "Documents of one series were not matched with each other; --within-series does that."
        )
    if not len(found):
        notes.append(_why_nothing(documents, options))
    return FindSummary(
        documents=len(documents),
        characters=sum(len(one.text) for one in documents),
        matched_documents=len(np.unique(found.documents)),
        matches=len(found),
        families=len(families),
        notes=notes,
    )


def _why_nothing(documents: Sequence[Document], options: FindOptions) -> str:
    with_text = [one for one in documents if any(map(str.isalnum, one.text))]
    if not with_text:
        return "No document has any text."
    if len(with_text) == 1 and not options.repeats:
        return "Only one document has text; --repeats finds what it repeats within itself."
    series = {one.series for one in with_text}
    if len(series) == 1 and all(series) and not options.within_series:
        return "All the documents are of one series, so none was compared."
    if options.min_length or options.tolerance is not None or options.preset == "verbatim":
        return "No shared passage is as long and as close as the options ask."
    return "No passage is shared beyond chance; --min-length 20 looks for short phrases."
