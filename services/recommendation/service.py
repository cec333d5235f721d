"""The recommendation service: related documents, and the passages that explain them."""

from collections.abc import Callable
from typing import TypeVar, cast

import numpy as np

from pecia.services.recommendation.divergence import Profile, similarities, similarities_to
from pecia.shared.compute.arrays import Bools
from pecia.shared.compute.parallel import parallel_map
from pecia.shared.context import Context
from pecia.shared.contracts import related as api
from pecia.shared.segments.codes import GRAM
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
        return _rank(view, request, view.show([number])[number], view.index.folded(number), allowed)


def related_to_text(context: Context, request: api.RelatedToTextRequest) -> api.RelatedRanking:
    with viewing(context, request.collection) as view:
        asked = Shown("", request.text, {}, None)
        return _rank(view, request, asked, view.fold(request.text), view.allowed(request))


def _rank(
    view: View, options: api.RelatedOptions, asked: Shown, text: Folded, allowed: Bools
) -> api.RelatedRanking:
    index = view.index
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
    best = index.best(scores, allowed, options.limit)

    def explain() -> dict[int, Passages]:
        places = neighbours.places.only(np.isin(neighbours.places.documents, best))
        windows, _ = windows_around(index, places, len(best))
        return shared_passages(index, text, windows, Rules()).by_document()

    passages, likeness = _side_by_side(
        explain if options.passages else dict, lambda: similarities_to(index, profile, best)
    )
    shown = view.show(best.tolist())
    hits = [
        api.RelatedHit(
            shown[number].id,
            float(scores[number]),
            jsd_similarity,
            _strongest(asked, shown[number], passages[number], options.passages)
            if number in passages
            else [],
            **shown[number].described,
        )
        for number, jsd_similarity in zip(best.tolist(), likeness.tolist(), strict=True)
    ]
    note = None if hits else cause or "No other document shares any wording with it."
    return api.RelatedRanking(hits=hits, note=note, unindexed=view.unindexed)


def _side_by_side(one: Callable[[], One], other: Callable[[], Other]) -> tuple[One, Other]:
    first, second = parallel_map(lambda work: work(), [one, other])
    return cast(One, first), cast(Other, second)


def _strongest(asked: Shown, hit: Shown, passages: Passages, limit: int) -> list[api.SharedPassage]:
    kept = passages.only(np.argsort(-passages.bits, kind="stable")[:limit])
    return [
        api.SharedPassage(
            one.a,
            one.b,
            one.similarity,
            hit.text[one.b.start : min(one.b.end, one.b.start + _EXCERPT)],
            one.parts,
        )
        for one in asked.matches(hit, kept)
    ]
