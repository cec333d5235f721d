"""Mark the words in which versions of a text differ."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from rapidfuzz.distance import Indel

from pecia.shared.contracts.differences import Difference
from pecia.shared.text.folding import folding

# The places of some words in `Words`, in one text and in another.
Gap = tuple[range, range]


class Words:
    """The words of several texts, one after another.

    Case, diacritics and punctuation make no difference; spelling does.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        folded = folding("plain").fold(texts)
        cuts, letters = folded.word_bounds(), folded.string()
        self.texts = texts
        self.folded = [letters[a:b] for a, b in pairwise(cuts.tolist())]
        numbers: dict[str, int] = {}
        self._numbers = [numbers.setdefault(word, len(numbers)) for word in self.folded]
        self.starts = folded.starts[cuts[:-1]].tolist()
        self._ends = folded.ends[cuts[1:] - 1].tolist()
        self.firsts = cuts.searchsorted(folded.bounds).tolist()

    def gaps(self, a: int, b: int) -> list[Gap]:
        """Where texts `a` and `b` have unequal words, in order."""
        first_a, first_b = self.firsts[a], self.firsts[b]
        sides = (self._numbers[self.firsts[one] : self.firsts[one + 1]] for one in (a, b))
        found, at_a, at_b = [], first_a, first_b
        for same_a, same_b, size in Indel.editops(*sides).as_matching_blocks():
            same_a, same_b = first_a + same_a, first_b + same_b
            if at_a < same_a or at_b < same_b:
                found.append((range(at_a, same_a), range(at_b, same_b)))
            at_a, at_b = same_a + size, same_b + size
        return found

    def difference(self, a: int, b: int, gap: Gap) -> Difference:
        return Difference(*self._span(a, gap[0]), *self._span(b, gap[1]))

    def _span(self, text: int, words: range) -> tuple[int, int]:
        if words:
            return self.starts[words.start], self._ends[words.stop - 1]
        return (self._ends[words.start - 1],) * 2 if words.start > self.firsts[text] else (0, 0)


def differences(texts: Sequence[str], pairs: Iterable[tuple[int, int]]) -> list[list[Difference]]:
    """For each pair of places in `texts`, the differences in order."""
    words = Words(texts)
    return [[words.difference(a, b, gap) for gap in words.gaps(a, b)] for a, b in pairs]
