"""`compare` and `find` on texts that come with the request."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

import numpy as np

from pecia.services.alignment.families.gathering import gather_families
from pecia.services.alignment.families.languages import with_languages
from pecia.services.alignment.passages import samtla
from pecia.services.alignment.passages.by_meaning import with_meaning
from pecia.services.alignment.passages.close_in_time import find_close_in_time
from pecia.services.alignment.passages.finding import (
    Found,
    find_matches,
    long_enough,
    time_order,
)
from pecia.services.alignment.passages.holding import holding
from pecia.services.alignment.passages.model import model_for
from pecia.services.alignment.passages.preparing import fold_for_matching
from pecia.services.alignment.passages.quotations import add_quotations
from pecia.services.alignment.passages.records import (
    family_records,
    findings_of,
    match_records,
    narrowed,
    summarise,
)
from pecia.services.alignment.quotations.defaults import suited_options
from pecia.services.alignment.texts.judging import judged, with_best_texts
from pecia.shared.compute.workspace import Workspace
from pecia.shared.context import Context
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.held import HeldDocument
from pecia.shared.contracts.passages import (
    CompareRequest,
    Comparison,
    Family,
    Findings,
    FindOptions,
    FindRequest,
    MatchOptions,
)
from pecia.shared.errors import BadInputError
from pecia.shared.progress import report
from pecia.shared.readers.corpus import read_corpus
from pecia.shared.sequences.parts import Parts


def compare(context: Context, request: CompareRequest) -> Comparison:
    documents = [Document(id="a", text=request.a), Document(id="b", text=request.b)]
    options = FindOptions(**request.model_dump(include=set(MatchOptions.model_fields)))
    if request.method == "samtla":
        found = _by_samtla(request)
    else:
        found, _ = find_matches(documents, options)
    found = with_meaning(found, documents, options, model_for(context, request))
    return Comparison(matches=list(match_records(documents, found, [None] * len(found))))


@contextmanager
def find(context: Context, request: FindRequest) -> Iterator[Findings]:
    # If there is no model, say so before reading anything.
    model_for(context, request)
    corpus = chain(request.documents, read_corpus(request.files, request))
    with holding([corpus, request.against], request) as ((ours, theirs), space):
        yield _findings(context, [*ours, *theirs], len(ours), request, space)


def _findings(
    context: Context,
    documents: list[HeldDocument],
    ours: int,
    request: FindRequest,
    space: Workspace,
) -> Findings:
    for name, count in Counter(document.id for document in documents).most_common(1):
        if count > 1:
            raise BadInputError(f"the id {name!r} is used {count} times", field="documents")
    against = np.arange(len(documents)) >= ours if ours < len(documents) else None
    request, notes = suited_options(request, documents[:ours], documents[ours:])
    found, _ = find_close_in_time(documents, request, against=against, space=space)
    found = with_meaning(found, documents, request, model_for(context, request), against=against)
    report("Gathering families")
    families = gather_families(documents, time_order(documents), found.documents, found.offsets)
    families = with_languages(families, found.documents, found.offsets, found.languages)
    ids = [str(rank + 1) for rank in range(len(families))]
    summary = summarise(documents, request, found, families)
    chosen, rows, summary = narrowed(documents, found, families, summary, request)
    listed = found if len(rows) == len(found) else found.take(rows)
    rebuilt: dict[str, str | None] = {}

    def records() -> Iterator[Family]:
        made = judged(family_records(documents, families, ids, chosen))
        return with_best_texts(context, made, rebuilt) if request.best_texts else made

    findings = findings_of(
        summary,
        lambda: match_records(
            documents, listed, [ids[at] for at in families.of_matches[rows].tolist()]
        ),
        records,
        request.export,
        documents,
    )
    if against is not None:
        findings.summary.notes += notes
        add_quotations(findings, documents, ours, found, request.export)
    return findings


def _by_samtla(request: CompareRequest) -> Found:
    prepared = fold_for_matching([request.a, request.b], request)
    tolerance = samtla.TOLERANCE if request.tolerance is None else request.tolerance
    spans, similarity = samtla.extend_trigrams(prepared.folded, tolerance)
    texts = np.tile(np.arange(2), (len(spans), 1))
    offsets = prepared.offsets(texts, spans)
    found = Found.by_letters(texts, offsets, similarity.round(4), Parts.whole(offsets))
    return long_enough(found, request.min_length or samtla.MIN_LENGTH)
