"""Put a reviewer's corrections into an edition, and carry them over to a new build of it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from pecia.services.consensus.edition import Edition
from pecia.services.consensus.text.typography import bare
from pecia.shared.sequences.anchors import anchored_runs

_ANCHOR_WORDS = 3
# Between two anchors, builds that differ by more words than this do not have the same passage.
_MOST_DRIFT = 25
# Two readings of one word are at least this alike.
_SAME_WORD = 0.5


class Change(NamedTuple):
    """Words `first:end` are to read `text`."""

    first: int
    end: int
    text: str


def corrected(edition: Edition, changes: Iterable[Change]) -> Edition:
    """Words keep their numbers: the first takes the new text, and the others become empty."""
    words, confidences = list(edition.words), edition.confidences.copy()
    for first, end, text in sorted(changes):
        confidences[first:end] = 1
        old = "".join(words[first:end])
        if text.split() != old.split():
            _put(words, first, end, text, _ending(old))
    return replace(edition, words=words, confidences=confidences)


def _ending(text: str) -> str:
    return text[len(text.rstrip()) :]


def _put(words: list[str], first: int, end: int, text: str, ending: str) -> None:
    breaks = "".join(words[first:end]).rstrip().count("\n\n")
    words[first:end] = [text + ending if text else "", *[""] * (end - first - 1)]
    before = next((at for at in range(first - 1, -1, -1) if words[at]), None)
    if not text and before is not None:
        # Of the breaks on either side of what is struck out, the stronger stays.
        own = _ending(words[before])
        if "\n" in ending and (len(ending) > own.count("\n") or not any(words[end : end + 1])):
            words[before] = words[before].rstrip() + ending
        elif breaks:
            words[before] = words[before].rstrip() + "\n\n"


def carried(
    old: Sequence[str], changes: Sequence[Change], new: Sequence[str]
) -> list[Change | None]:
    """Each change to the words `old` as a change to `new`, or None if that lacks the passage.

    Where the two cut the text into words differently, a change takes in the old words around it.
    """
    numbers: dict[str, int] = {}
    coded = {
        word: numbers.setdefault(bare(word), len(numbers)) for word in dict.fromkeys([*old, *new])
    }
    a, b = (np.array([coded[word] for word in side], np.int32) for side in (old, new))
    starts, theirs, lengths = anchored_runs(a, b, _ANCHOR_WORDS)
    starts, theirs = (
        np.concatenate([[0], starts, [len(a)]]),
        np.concatenate([[0], theirs, [len(b)]]),
    )
    lengths = np.concatenate([[0], lengths, [0]])
    moved: list[Change | None] = []
    for change in changes:
        left = np.searchsorted(starts, change.first, "right") - 1
        right = np.searchsorted(starts + lengths, change.end)
        i = int(min(change.first, starts[left] + lengths[left]))
        i_end = int(max(change.end, starts[right]))
        j, j_end = int(theirs[left] + i - starts[left]), int(theirs[right] + i_end - starts[right])
        if abs((i_end - i) - (j_end - j)) > _MOST_DRIFT:
            moved.append(None)
            continue
        edges = _common_edges([*map(bare, old[i:i_end])], [*map(bare, new[j:j_end])])
        start, first = max((i + x, j + y) for x, y in edges if i + x <= change.first)
        stop, end = min((i + x, j + y) for x, y in edges if i + x >= change.end)
        if first == end:
            # The new build has no word here, so the change rides on a neighbour.
            wider = (
                (start - 1, stop, first - 1, end)
                if start and first
                else (start, stop + 1, first, end + 1)
            )
            start, stop, first, end = wider
        ending = _ending("".join(old[change.first : change.end])) if change.text else ""
        text = "".join([*old[start : change.first], change.text, ending, *old[change.end : stop]])
        moved.append(Change(first, min(end, len(new)), " ".join(text.split())))
    return moved


def _common_edges(a: list[str], b: list[str]) -> list[tuple[int, int]]:
    """Pairs of places between words that stand for one another."""
    edges = [(0, 0), (len(a), len(b))]
    i = j = 0
    for x, y, size in Levenshtein.opcodes(a, b).as_matching_blocks():
        likeness = map(Levenshtein.normalized_similarity, a[i:x], b[j:y])
        paired = x - i if x - i == y - j and min(likeness, default=0) >= _SAME_WORD else 0
        edges += [(x + n, y + n) for n in range(-paired, size + 1)]
        i, j = x + size, y + size
    return edges
