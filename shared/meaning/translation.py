"""What a person needs to judge a translation: its pairs of sentences, and the words in them."""

from collections.abc import Iterable, Iterator

from pecia.shared.contracts.passages import Part
from pecia.shared.meaning.links import linked_words, pair_sentences
from pecia.shared.meaning.model import Model
from pecia.shared.sequences.translation import Translation

_PARTICLE = 3


def sentence_pairs(model: Model, a: str, b: str) -> list[Part]:
    """Of two texts that are known to say the same."""
    return [Part(*ends) for ends in pair_sentences(model, a, b).reshape(-1, 4).tolist()]


def word_pairs(model: Model, a: str, b: str, pairs: Iterable[Part]) -> Iterator[tuple[Part, float]]:
    """The words that answer to each other in these pairs of sentences, and how surely."""
    for pair in pairs:
        here, there = pair.a_start, pair.b_start
        for one in linked_words(model, a[here : pair.a_end], b[there : pair.b_end]):
            ends = here + one.a_start, here + one.a_end, there + one.b_start, there + one.b_end
            if not _are_particles(a[ends[0] : ends[1]], b[ends[2] : ends[3]]):
                yield Part(*ends), one.strength


def _are_particles(*words: str) -> bool:
    """Any two sentences have articles and prepositions to link, so those prove nothing.

    Only in a script with capitals does a word's shortness show it to be one.
    """
    lengths = [len(word) if word.lower() != word.upper() else _PARTICLE + 1 for word in words]
    return min(lengths) < _PARTICLE or max(lengths) <= _PARTICLE


def translation_of(model: Model, a: str, b: str) -> Translation:
    pairs = sentence_pairs(model, a, b)
    return Translation(pairs, [words for words, _ in word_pairs(model, a, b, pairs)])
