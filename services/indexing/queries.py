"""Answer searches and counts from the index, and show their matches in the stored texts."""

import re
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from pecia.services.indexing import fitted
from pecia.services.indexing.frequencies import dated_counts
from pecia.services.indexing.language_model import TextModel
from pecia.services.indexing.occurrences import Occurrences, folded_occurrences, written_occurrences
from pecia.services.indexing.ranking import Ranked, rank, rank_by_likelihood, rank_occurrences
from pecia.shared.compute.arrays import Bools
from pecia.shared.context import Context
from pecia.shared.contracts import search as api
from pecia.shared.contracts.collections import DocumentFilter
from pecia.shared.errors import BadInputError
from pecia.shared.segments.codes import DEPTH
from pecia.shared.segments.index import LETTER
from pecia.shared.segments.meaning import index_if_wanted
from pecia.shared.segments.opening import viewing
from pecia.shared.segments.view import Shown, View
from pecia.shared.store.paging import PageTokens, page_size
from pecia.shared.text.folding import Folded

if TYPE_CHECKING:
    from pecia.shared.segments.sentence_index import SentenceIndex

# Ligatures and Hangul fold into several letters each. With its context a query must stay within
# what `densest_places` takes.
_MAX_QUERY_LETTERS = 3000
_NO_LETTERS = "The query has no letters or digits, and punctuation is not indexed."


def search(context: Context, request: api.SearchRequest) -> api.SearchRanking:
    _refuse_idle_case(request, exact=request.method == "exact")
    if request.meaning and request.method != "tolerant":
        raise BadInputError("applies only to the method tolerant", field="meaning")
    with viewing(context, request.collection) as view:
        wanted = request.meaning if request.method == "tolerant" else False
        sentences, lack = index_if_wanted(context, view, wanted)
        query, allowed = _folded(view, request), view.allowed(request)
        ranked: list[Ranked] = []
        if request.method in ("phrase", "exact"):
            found = _occurrences(view, request, query, allowed, exact=request.method == "exact")
            ranked = rank_occurrences(view.index, found, request.limit)
        elif len(query.letters) and view.index.size and allowed.any():
            method = rank if request.method == "tolerant" else rank_by_likelihood
            ranked = method(view.index, query, request.limit, allowed)
        spans = [(one.document, one.start, one.end) for one in ranked]
        matches = _matches(view, spans, request.context)
        hits = [
            api.SearchHit(
                **match,
                score=one.score,
                fit=one.fit,
                occurrences=one.occurrences,
            )
            for one, match in zip(ranked, matches, strict=True)
        ]
        unindexed = max(view.unindexed, sentences.unindexed if sentences else 0)
        if sentences:
            hits = _with_meaning(hits, sentences, view, request, allowed)
        cause = (
            "Nothing is like it." if request.method == "tolerant" else "Try the method 'tolerant'."
        )
        note = None if hits else _why_empty(view, query, allowed, cause)
        return api.SearchRanking(hits=hits, note=lack or note, unindexed=unindexed)


def _with_meaning(
    hits: list[api.SearchHit],
    sentences: "SentenceIndex",
    view: View,
    request: api.SearchRequest,
    allowed: Bools,
) -> list[api.SearchHit]:
    """Letters win wherever they find the line. Each other document has its better place."""
    from pecia.services.indexing.meaning.lines import find_line

    sure = [hit.document for hit in hits if hit.score >= fitted.FOUND_BY_LETTERS]
    if len(sure) == request.limit:
        return hits
    allowed = allowed & view.allowed(DocumentFilter(), without=sure)
    found = find_line(sentences, view, request.q, request.limit - len(sure), allowed)
    shown = view.show(one.document for one in found)
    meant = [
        api.SearchHit(
            **_occurrence(shown[one.document], one.start, one.end, request.context),
            score=one.score,
            fit=round(one.cosine, 4),
            by="meaning",
        )
        for one in found
    ]
    best: dict[str, api.SearchHit] = {}
    for hit in sorted(hits + meant, key=lambda hit: -hit.score):
        best.setdefault(hit.document, hit)
    return [*best.values()][: request.limit]


def concordance(context: Context, request: api.ConcordanceRequest) -> api.ConcordancePage:
    tokens = PageTokens(request, 2)
    with viewing(context, request.collection) as view:
        found, _, note = _phrase(view, request)
        serials, first = view.index.serials[found.documents], 0
        if last := tokens.last():
            before = (serials < last[0]) | ((serials == last[0]) & (found.starts <= last[1]))
            first = int(np.count_nonzero(before))
        end = min(first + page_size(request), len(serials))
        spans = np.array(found.only(slice(first, end))[:3]).T
        more = end < len(serials)
        return api.ConcordancePage(
            total=len(serials),
            documents=len(found.by_document()[1]),
            lines=[api.Occurrence(**one) for one in _matches(view, spans, request.context)],
            next_page_token=tokens.after([serials[end - 1], found.starts[end - 1]]) if more else "",
            note=note,
            unindexed=view.unindexed,
        )


def frequency(context: Context, request: api.PhraseRequest) -> api.Frequencies:
    with viewing(context, request.collection) as view:
        found, allowed, note = _phrase(view, request)
        counts = np.bincount(found.documents, minlength=len(allowed))[allowed]
        rows, periods = dated_counts(
            view.days()[allowed], counts, view.index.lengths[allowed], request.by
        )
        if note is None and not periods and not any(row.date for row in rows):
            note = "None of the documents has a date."
        return api.Frequencies(
            total=len(found.documents),
            years=rows,
            periods=periods,
            note=note,
            unindexed=view.unindexed,
        )


def ngrams(context: Context, request: api.NgramsRequest) -> api.NgramCounts:
    with viewing(context, request.collection) as view:
        index, query = view.index, _folded(view, request)
        if not len(query.letters):
            raise BadInputError("has no letters or digits to count", field="q")
        model, letters = TextModel(index, query.letters), _legible(query.string())
        ends = np.arange(1, len(letters) + 1)
        starts = np.maximum(ends - DEPTH, 0)
        grams, probabilities = model.paths[starts, ends - starts - 1], model.in_collection()
        _, holders, places = index.occurrences(query.letters)
        following = np.bincount(index.cells(holders, places + len(letters), 1)[0] & LETTER)[1:]
        commonest = np.argsort(-following, kind="stable")[: np.count_nonzero(following)]
        reply = api.NgramCounts(
            folded=letters,
            count=len(holders),
            documents=int(np.count_nonzero(np.bincount(holders))),
            log2_probability=float(np.log2(probabilities).sum()),
            ngrams=[
                api.Ngram(letters[start:end], int(count), float(probability))
                for start, end, count, probability in zip(
                    starts, ends, grams.counts, probabilities, strict=True
                )
            ],
            continuations=[
                api.Continuation(_legible(chr(at + 1)), int(following[at])) for at in commonest
            ],
            unindexed=view.unindexed,
        )
        if request.document is not None:
            document = view.number(request.document)
            own = np.concatenate(list(model.in_documents(np.array([document]))))
            leaves = index.leaves(grams)
            counts = np.bincount(leaves.nodes[leaves.documents == document], minlength=len(own))
            for row, count, probability in zip(reply.ngrams, counts, own, strict=True):
                row.document_count, row.document_probability = int(count), float(probability)
            reply.document_count = int(np.count_nonzero(holders == document))
            reply.document_log2_probability = float(np.log2(own).sum())
        return reply


def _refuse_idle_case(request: api.PhraseOptions, *, exact: bool) -> None:
    if request.match_case and not exact:
        raise BadInputError("applies only to an exact phrase", field="match_case")


def _legible(letters: str) -> str:
    """Letters beyond the BMP fold to surrogate codes, which no reply can carry."""
    return re.sub("[\ud800-\udfff]", "\ufffd", letters)


def _folded(view: View, request: api.QueryRequest) -> Folded:
    query = view.fold(request.q)
    if len(query.letters) > _MAX_QUERY_LETTERS:
        raise BadInputError(f"folds into more than {_MAX_QUERY_LETTERS} letters", field="q")
    return query


def _phrase(view: View, request: api.PhraseQuery) -> tuple[Occurrences, Bools, str | None]:
    """A phrase's occurrences, the documents that were looked at, and why there may be none."""
    _refuse_idle_case(request, exact=request.exact)
    query, allowed = _folded(view, request), view.allowed(request)
    found = _occurrences(view, request, query, allowed, exact=request.exact)
    kept = found.only(found.whole) if request.whole_words else found
    cause = "Search allows for other spellings."
    if len(found.documents):
        cause = "It occurs only inside longer words; turn off whole_words."
    return kept, allowed, None if len(kept.documents) else _why_empty(view, query, allowed, cause)


def _occurrences(
    view: View,
    request: api.SearchRequest | api.PhraseQuery,
    query: Folded,
    allowed: Bools,
    *,
    exact: bool,
) -> Occurrences:
    if not len(query.letters):
        return Occurrences.none()
    if not exact:
        return folded_occurrences(view.index, query.letters, allowed)
    return written_occurrences(
        view.index, request.q, query, view.texts, match_case=request.match_case, allowed=allowed
    )


def _why_empty(view: View, query: Folded, allowed: Bools, cause: str) -> str:
    if not len(query.letters):
        return _NO_LETTERS
    return view.why_none_allowed(allowed) or f"No document has this. {cause}"


def _matches(view: View, spans: ArrayLike, context: int) -> list[dict[str, Any]]:
    """The fields of an `Occurrence`, for each row of a document, a first letter and an end."""
    numbers, firsts, lasts = np.array(spans, np.int64).reshape(-1, 3).T
    shown, folded = view.show(numbers.tolist()), view.index.stretches(numbers, firsts, lasts)
    return [
        _occurrence(shown[number], *(folded.span(first, last) if first < last else (0, 0)), context)
        for number, (first, last) in zip(
            numbers.tolist(), pairwise(folded.bounds.tolist()), strict=True
        )
    ]


def _occurrence(document: Shown, start: int, end: int, context: int) -> dict[str, Any]:
    text = document.text
    # Cut the context between words, in scripts that have spaces.
    left, right = max(start - context, 0), min(end + context, len(text))
    if left:
        left = text.find(" ", left - 1, start) + 1 or left
    if right < len(text) and (space := text.rfind(" ", end, right + 1)) >= 0:
        right = space
    return {
        "document": document.id,
        "start": start,
        "end": end,
        "text": text[start:end],
        "snippet": api.Snippet(left, right, text[left:right]),
        "places": list(document.span(start, end).places),
        **document.described,
    }
