"""Mark the words in which versions of a text differ."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from rapidfuzz.distance import Indel

from pecia.shared.contracts.differences import Difference
from pecia.shared.text.folding import folding


def differences(texts: Sequence[str], pairs: Iterable[tuple[int, int]]) -> list[list[Difference]]:
    """For each pair of places in `texts`, the differences in order.

    Case, diacritics and punctuation make no difference; spelling does.
    """
    folded = folding("plain").fold(texts)
    cuts, letters = folded.word_bounds(), folded.string()
    numbers: dict[str, int] = {}
    words = [numbers.setdefault(letters[a:b], len(numbers)) for a, b in pairwise(cuts.tolist())]
    starts, ends = folded.starts[cuts[:-1]].tolist(), folded.ends[cuts[1:] - 1].tolist()
    firsts = cuts.searchsorted(folded.bounds).tolist()

    def span(text: int, start: int, end: int) -> tuple[int, int]:
        first = firsts[text]
        if start < end:
            return starts[first + start], ends[first + end - 1]
        return (ends[first + start - 1],) * 2 if start else (0, 0)

    def compare(a: int, b: int) -> list[Difference]:
        found, at_a, at_b = [], 0, 0
        edits = Indel.editops(words[firsts[a] : firsts[a + 1]], words[firsts[b] : firsts[b + 1]])
        for same_a, same_b, size in edits.as_matching_blocks():
            if at_a < same_a or at_b < same_b:
                found.append(Difference(*span(a, at_a, same_a), *span(b, at_b, same_b)))
            at_a, at_b = same_a + size, same_b + size
        return found

    return [compare(a, b) for a, b in pairs]
