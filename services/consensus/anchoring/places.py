"""A place in a build, and the words that stand for it when there is no build."""

import math
from collections.abc import Sequence
from typing import NamedTuple

# Words that an anchor keeps on either side.
_CONTEXT_WORDS = 40


class Place(NamedTuple):
    """Words `first:end`, from character `start` of the first to before `stop` of the last."""

    first: int
    end: int
    start: int = 0
    stop: int | None = None


class Anchor(NamedTuple):
    """The words at a place and around it. It finds the place again without the build."""

    before: Sequence[str]
    inside: Sequence[str]
    after: Sequence[str]


def own_parts(words: Sequence[str], place: Place) -> list[str]:
    """What a place covers of each of its words."""
    parts = list(words[place.first : place.end])
    parts[-1] = parts[-1][: place.stop]
    parts[0] = parts[0][place.start :]
    return parts


def anchor_of(words: Sequence[str], place: Place) -> Anchor:
    first, end, start, stop = place
    rest = "" if stop is None else words[end - 1][stop:]
    return Anchor(
        [*words[max(first - _CONTEXT_WORDS, 0) : first], *filter(None, [words[first][:start]])],
        own_parts(words, place),
        [*filter(None, [rest]), *words[end : end + _CONTEXT_WORDS]],
    )


def bounds(place: Place) -> tuple[tuple[int, float], tuple[int, float]]:
    """Where a place begins and ends, each as a word and a character, which sort as the text."""
    stop = math.inf if place.stop is None else place.stop
    return (place.first, place.start), (place.end - 1, stop)


def overlap(one: Place, other: Place) -> bool:
    (start, end), (other_start, other_end) = bounds(one), bounds(other)
    return start < other_end and other_start < end
