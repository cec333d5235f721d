"""How a translation answers to a text, and where the two can be cut into rows that keep step."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from pecia.shared.contracts.passages import Match, Part


class Translation(NamedTuple):
    """`pairs` of sentences, in order, and the `words` in them. It is side `b` of both."""

    pairs: Sequence[Part]
    words: Sequence[Part] = ()

    @classmethod
    def of(cls, match: Match, words: Sequence[Part] = ()) -> "Translation":
        """Counted from the starts of the match."""
        return cls(match.parts, words).counted_from(match.a.start, match.b.start)

    def counted_from(self, a: int, b: int) -> "Translation":
        return Translation._make(
            [Part(one.a_start - a, one.a_end - a, one.b_start - b, one.b_end - b) for one in parts]
            for parts in self
        )

    def carried(self, cuts: Sequence[int], length: int) -> list[int]:
        """Where cuts of the text fall in the translation, which has that `length`."""
        starts = [one.a_start for one in self.pairs]
        theirs = [*accumulate((one.b_start for one in self.pairs), max), length]
        return [theirs[bisect_left(starts, cut)] for cut in cuts]

    def own_cuts(self, a: str, b: str) -> tuple[list[int], list[int]]:
        """Cuts of both texts that give each pair a row, and what lies between pairs another."""
        rows, reached = [], (0, 0)
        for one in [*self.pairs, Part(len(a), len(a), len(b), len(b))]:
            if _has_words(a[reached[0] : one.a_start] + b[reached[1] : one.b_start]):
                rows.append(reached)
            rows.append((one.a_start, one.b_start))
            reached = one.a_end, one.b_end
        return [one for one, _ in rows[1:-1]], [other for _, other in rows[1:-1]]


def shared_cuts(translations: Iterable[Translation]) -> list[int]:
    """The starts of pairs that lie within no other pair, but for the first."""
    spans = sorted((one.a_start, one.a_end) for some in translations for one in some.pairs)
    reached = accumulate((end for _, end in spans), max)
    return [start for (start, _), end in zip(spans[1:], reached, strict=False) if start >= end]


def unpaired(text: str, paired: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The stretches with words that lie outside these spans."""
    reached = 0
    for start, end in [*sorted(paired), (len(text), len(text))]:
        between = text[reached:start]
        if _has_words(between):
            yield start - len(between.lstrip()), reached + len(between.rstrip())
        reached = max(reached, end)


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))
