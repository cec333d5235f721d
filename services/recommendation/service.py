"""The recommendation service: related documents, and the passages that explain them."""

from collections.abc import Callable
from typing import TypeVar, cast

import numpy as np

from pecia.services.recommendation import fitted
from pecia.services.recommendation.divergence import Profile, similarities, similarities_to
from pecia.shared.compute.arrays import Bools
from pecia.shared.compute.parallel import parallel_map
from pecia.shared.context import Context
from pecia.shared.contracts import related as api
from pecia.shared.contracts.passages import Match
from pecia.shared.segments.codes import GRAM
from pecia.shared.segments.meaning import index_if_wanted
from pecia.shared.segments.neighbours import find_neighbours
from pecia.shared.segments.opening import viewing
from pecia.shared.segments.passages import Passages, shared_passages
from pecia.shared.segments.view import Shown, View
from pecia.shared.segments.windows import windows_around
from pecia.shared.sequences.matching import Rules
from pecia.shared.text.folding import Folded

One = TypeVar("One")
Other = TypeVar("Other")

_EXCERPT = 200


def related(context: Context, request: api.RelatedRequest) -> api.RelatedRanking:
    with viewing(context, request.collection) as view:
        number = view.number(request.document)
        allowed = view.allowed(request).copy()
        allowed[number] = False
        return _rank(
            context, view, request, view.show([number])[number], view.index.folded(number), allowed
        )


def related_to_text(context: Context, request: api.RelatedToTextRequest) -> api.RelatedRanking:
    with viewing(context, request.collection) as view:
        asked = Shown("", request.text, {}, None)
        return _rank(context, view, request, asked, view.fold(request.text), view.allowed(request))


def _rank(
    context: Context,
    view: View,
    options: api.RelatedOptions,
    asked: Shown,
    text: Folded,
    allowed: Bools,
) -> api.RelatedRanking:
    index, (sentences, lack) = view.index, index_if_wanted(context, view, options.seeks_meaning)
    if len(text.letters) < GRAM:
        return api.RelatedRanking(hits=[], note=f"The text has fewer than {GRAM} letters.")
    cause, allowed = view.why_none_allowed(allowed), allowed & (index.lengths >= GRAM)
    grams = index.grams(text.letters)
    profile = Profile(index, grams)
    neighbours = find_neighbours(index, text.letters, allowed, grams)
    if options.method == "jsd":
        scores = np.nan_to_num(similarities(index, profile))
    else:
        scores = neighbours.chain_scores(len(allowed)).round(6)
    translations = {}
    if sentences:
        from pecia.services.recommendation.translations import translations_of

        unlike = allowed & (scores < fitted.FOUND_BY_LETTERS)
        found = translations_of(
            sentences, view, asked, unlike, options.limit, reworded=options.meaning
        )
        translations = {number: one for number, one in found.items() if one.score > scores[number]}
        scores[[*translations]] = [one.score for one in translations.values()]
    best = index.best(scores, allowed, options.limit)

    def explain() -> dict[int, Passages]:
        places = neighbours.places.only(np.isin(neighbours.places.documents, best))
        windows, _ = windows_around(index, places, len(best))
        return shared_passages(index, text, windows, Rules()).by_document()

    passages, likeness = _side_by_side(
        explain if options.passages else dict, lambda: similarities_to(index, profile, best)
    )
    shown = view.show(best.tolist())

    def strongest(number: int) -> list[Match]:
        if number in translations:
            return translations[number].matches[: options.passages]
        if (own := passages.get(number)) is None:
            return []
        kept = own.only(np.argsort(-own.bits, kind="stable")[: options.passages])
        return asked.matches(shown[number], kept)

    hits = [
        api.RelatedHit(
            shown[number].id,
            float(scores[number]),
            jsd_similarity,
            [_shared_passage(one, shown[number]) for one in strongest(number)],
            **shown[number].described,
            by="meaning" if number in translations else "letters",
        )
        for number, jsd_similarity in zip(best.tolist(), likeness.tolist(), strict=True)
    ]
    note = None if hits else cause or "No other document shares any wording with it."
    unindexed = max(view.unindexed, sentences.unindexed if sentences else 0)
    return api.RelatedRanking(hits=hits, note=lack or note, unindexed=unindexed)


def _side_by_side(one: Callable[[], One], other: Callable[[], Other]) -> tuple[One, Other]:
    first, second = parallel_map(lambda work: work(), [one, other])
    return cast(One, first), cast(Other, second)


def _shared_passage(match: Match, hit: Shown) -> api.SharedPassage:
    excerpt = hit.text[match.b.start : min(match.b.end, match.b.start + _EXCERPT)]
    found = match.by, match.a_language, match.b_language
    return api.SharedPassage(match.a, match.b, match.similarity, excerpt, match.parts, *found)
