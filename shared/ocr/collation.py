"""From several readings of a line to one. They are cut where all have a space, and then vote."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean

from rapidfuzz.distance import Levenshtein

from pecia.shared.ocr import fitted
from pecia.shared.ocr.tesseract import Word
from pecia.shared.ocr.vocabulary import LETTERS, Vocabulary, spelled
from pecia.shared.pages.hyphens import broken_end

# A bar or brace, a bracket alone, a capital or digit inside a word, or a sign inside one.
_ILL_FORMED = re.compile(r"[|{}~\\]|(?<!\S)[\[\]!](?!\S)|[a-z][A-Z\d!\]][a-z]|[a-z][.,:;][a-z]{2}")
_WORD_AND_STOP = re.compile(r".*[^\W\d_]{2}\.")
# The confidence of a pass that sees nothing where another sees a word.
_OF_NOTHING = 30


@dataclass(slots=True)
class Variant:
    """What some passes read at one place. `votes` is the sum of their confidences."""

    words: list[Word]
    votes: float

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


# The variants at one place in a line.
Place = list[Variant]


def places_of(readings: Sequence[Sequence[Word]]) -> list[Place]:
    """A variant has the boxes of the first reading that gives it. A failed pass has no vote."""
    readings = [words for words in readings if words]
    if not readings:
        return []
    means = [fmean(word.confidence for word in words) for words in readings]
    least = max(means) - fitted.MOST_BEHIND if len(readings[0]) > 1 else 0
    readings = [words for words, mean in zip(readings, means, strict=True) if mean >= least]
    texts = [" ".join(word.text for word in words) for words in readings]
    spaces = [_shared_spaces(texts[0], text) for text in texts]
    cuts = [[own[at] for own in spaces] for at in spaces[0] if all(at in own for own in spaces)]
    return [
        _variants(words[start:end] for words, start, end in zip(readings, *bounds, strict=True))
        for bounds in pairwise([[0] * len(readings), *cuts, list(map(len, readings))])
    ]


def chosen(line: Sequence[Place], vocabulary: Vocabulary | None = None) -> list[Word]:
    """At each place, the variant nearest to all the others. Confidence falls with dissent."""
    words: list[Word] = []
    for at, place in enumerate(line):
        following = max(line[at + 1], key=lambda one: one.votes).text if line[at + 1 :] else ""
        weights = [one.votes * _plausibility(one.text, following, vocabulary) for one in place]
        texts = [one.text for one in place]
        if len(line) == 1:
            weights = [w * (1 + 4 * is_numeral(t)) for t, w in zip(texts, weights, strict=True)]
        costs = [
            sum(
                Levenshtein.distance(text, other) * weight
                for other, weight in zip(texts, weights, strict=True)
            )
            for text in texts
        ]
        best = place[costs.index(min(costs))]
        spelling = spelled(best.text)
        alike = sum(w for t, w in zip(texts, weights, strict=True) if spelled(t) == spelling)
        share = alike / sum(weights)
        words += (replace(one, confidence=share * (one.confidence + 100) / 2) for one in best.words)
    return words


def mend(words: Sequence[Word], vocabulary: Vocabulary, *, opens_broken: bool) -> None:
    """Only words that are doubtful, and whole. They stay doubtful, for a person to review."""
    for word in words[opens_broken:]:
        if word.confidence < fitted.SURE and not broken_end(word.text):
            text = LETTERS.sub(lambda found: vocabulary.mended(found[0]), word.text)
            if text != word.text:
                word.text, word.confidence = text, min(word.confidence, fitted.POOR)


def _plausibility(text: str, following: str, vocabulary: Vocabulary | None) -> float:
    # A comma that has lost its tail.
    stops_early = following[:1].islower() and _WORD_AND_STOP.fullmatch(text)
    form = fitted.ILL_FORMED_WEIGHT if stops_early or _ILL_FORMED.search(text) else 1
    return form * (vocabulary.weight(text) if vocabulary else 1)


def is_numeral(text: str) -> bool:
    """What stands alone on its line is most often the number of a page or an item."""
    return bool(re.fullmatch(r"(?:\d+|[ivx]+|[IVX]+)\.?", text))


def _shared_spaces(first: str, other: str) -> dict[int, int]:
    """For each space of the first text that the other has too, the other's words before it."""
    return {
        block.a + at: other.count(" ", 0, block.b + at) + 1
        for block in Levenshtein.editops(first, other).as_matching_blocks()
        for at in range(block.size)
        if first[block.a + at] == " "
    }


def _variants(readings: Iterable[Sequence[Word]]) -> Place:
    variants: dict[tuple[str, ...], Variant] = {}
    for words in readings:
        key = tuple(word.text for word in words)
        variant = variants.setdefault(key, Variant([replace(word) for word in words], 0))
        variant.votes += 5 + min((word.confidence for word in words), default=_OF_NOTHING)
        for kept, word in zip(variant.words, words, strict=True):
            kept.confidence = max(kept.confidence, word.confidence)
    return list(variants.values())
