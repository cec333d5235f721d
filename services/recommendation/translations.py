"""The stored documents that translate or reword a text, and how much of it."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import islice

import numpy as np

from pecia.services.recommendation import fitted
from pecia.shared.compute.arrays import Bools
from pecia.shared.contracts.passages import Match, Part, how_found
from pecia.shared.meaning.matching import match_meaning
from pecia.shared.segments.candidates import candidates
from pecia.shared.segments.sentence_index import SentenceIndex
from pecia.shared.segments.view import Shown, View


@dataclass(frozen=True)
class Translation:
    """`score` is the share of the text that is in its matches' pairs, each by its similarity."""

    score: float
    matches: list[Match]


def translations_of(
    index: SentenceIndex, view: View, asked: Shown, allowed: Bools, limit: int, *, reworded: bool
) -> dict[int, Translation]:
    """By the documents' numbers. Each one's matches have the strongest first."""
    found = candidates(index, view, asked.text, allowed, reworded=reworded)
    likely = dict(islice(found.items(), limit + fitted.MORE_CANDIDATES))
    if not likely:
        return {}
    shown = view.show(likely)
    stretches = [(number, *one) for number, own in likely.items() for one in own]
    matches = match_meaning(
        index.model,
        [asked.text, *(shown[number].text[start:end] for number, start, end in stretches)],
        reworded=reworded,
        reference=np.arange(len(stretches) + 1) > 0,
        searched=view.collection.characters,
    )
    by_document = defaultdict(list)
    for (_, text), pairs, similarity, languages in zip(
        matches.texts.tolist(),
        matches.parts.records(),
        matches.similarity.round(4).tolist(),
        matches.languages.astype(str).tolist(),
        strict=True,
    ):
        number, shift, _ = stretches[text - 1]
        parts = tuple(Part(p.a_start, p.a_end, p.b_start + shift, p.b_end + shift) for p in pairs)
        a = asked.span(parts[0].a_start, parts[-1].a_end)
        b = shown[number].span(parts[0].b_start, parts[-1].b_end)
        by_document[number].append(Match(a, b, similarity, None, parts, *how_found(languages)))
    return {number: _scored(own, len(asked.text)) for number, own in by_document.items()}


def _scored(matches: list[Match], length: int) -> Translation:
    covered = np.zeros(length, np.float32)
    for match in sorted(matches, key=lambda one: one.similarity):
        for part in match.parts:
            covered[part.a_start : part.a_end] = match.similarity
    strongest = sorted(matches, key=lambda one: one.similarity * (one.a.start - one.a.end))
    return Translation(round(float(covered.mean()), 6), strongest)
