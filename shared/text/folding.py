"""Fold texts into one array of letters, with a map back to each text as it was given."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from pecia.shared.compute.arrays import Int32s, Int64s, UInt8s, UInt16s
from pecia.shared.compute.parallel import batches, parallel_stream
from pecia.shared.text.alphabet import Alphabet, code_points
from pecia.shared.text.look_alikes import unmasked
from pecia.shared.text.scanning import WORD, respell, scan
from pecia.shared.text.spelling import Profile

# Characters folded in one go: small enough for the cache, large enough to hide the call.
_BATCH = 1 << 18
_COLUMN_TYPES = np.uint16, np.uint8, np.int32, np.int32


@dataclass(frozen=True)
class Folded:
    """Texts without case, diacritics, punctuation or spaces, one after another.

    Text `t` is `letters[bounds[t]:bounds[t + 1]]`. Letter `i` came from characters
    `starts[i]:ends[i]` of its text, and `breaks[i]` says what begins there (`WORD`, `CLAUSE`,
    `SENTENCE`, `LINE`, `PARAGRAPH` of `scanning`). No letter is 0. Letters beyond the BMP
    take the 2,048 surrogate codes, so that each such alphabet keeps its letters apart.
    """

    letters: UInt16s
    breaks: UInt8s
    starts: Int32s
    ends: Int32s
    bounds: Int64s

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def columns(self) -> tuple[NDArray[Any], ...]:
        return self.letters, self.breaks, self.starts, self.ends

    def part(self, first: int, last: int | None = None) -> "Folded":
        """Text `first` alone, or the texts from it up to `last`, without copying."""
        bounds = self.bounds[first : (first + 1 if last is None else last) + 1]
        held = slice(bounds[0], bounds[-1])
        columns = self.letters[held], self.breaks[held], self.starts[held], self.ends[held]
        return Folded(*columns, bounds - bounds[0])

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The characters that letters `start:end` of one text came from."""
        return int(self.starts[start]), int(self.ends[end - 1])

    def word_bounds(self) -> Int64s:
        """The first letter of each word, and then the number of letters."""
        return np.append(np.flatnonzero(self.breaks & WORD), len(self.letters))

    def string(self) -> str:
        """The letters as a string, a character for each."""
        return self.letters.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")


class Folding:
    """One way of folding. `folding()` gives it."""

    def __init__(self, profile: Profile, equivalences: Mapping[str, str]) -> None:
        self._alphabet = Alphabet(profile, equivalences)

    def fold(self, texts: Sequence[str], *, offsets: bool = True) -> Folded:
        """Fold many texts on all threads. Without `offsets`, `starts` and `ends` are empty."""
        sizes = [len(text) + 1 for text in texts]
        runs = batches(sizes, _BATCH)
        if len(runs) < 2:
            return self._fold_batch(texts, offsets)
        parts = parallel_stream(
            lambda run: self._fold_batch(texts[run.start : run.stop], offsets), runs
        )
        return join_as_they_come(parts, sum(sizes))

    def _fold_batch(self, texts: Sequence[str], offsets: bool) -> Folded:
        bounds = np.zeros(len(texts) + 1, np.int64)
        np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)), out=bounds[1:])
        alphabet, characters = self._alphabet, code_points("".join(texts))
        size, may_mask = alphabet.count(characters)
        if may_mask:
            characters = unmasked(characters, bounds)
            size, _ = alphabet.count(characters)
        letters, breaks = np.empty(size + 1, np.uint16), np.empty(size + 1, np.uint8)
        starts, ends = (np.empty((size + 1) * offsets, np.int32) for _ in range(2))
        columns = bounds, letters, breaks, starts, ends
        scan(characters, alphabet.entries, alphabet.pool, *columns)
        respell(alphabet.spellings, alphabet.followers, alphabet.rules, *columns)
        size = int(bounds[-1])
        return Folded(letters[:size], breaks[:size], starts[:size], ends[:size], bounds)


def join(parts: Sequence[Folded]) -> Folded:
    """Put folded texts one after another."""
    if len(parts) == 1:
        return parts[0]
    lengths = np.concatenate([[0], *(np.diff(part.bounds) for part in parts)])
    return Folded(
        np.concatenate([part.letters for part in parts]),
        np.concatenate([part.breaks for part in parts]),
        np.concatenate([part.starts for part in parts]),
        np.concatenate([part.ends for part in parts]),
        np.cumsum(lengths, dtype=np.int64),
    )


def join_as_they_come(parts: Iterable[Folded], letters: int) -> Folded:
    """`join`, without holding the parts. They have about so many letters in all."""
    whole: list[NDArray[Any]] = [np.empty(0, kind) for kind in _COLUMN_TYPES]
    bounds, size = [np.zeros(1, np.int64)], 0
    for part in parts:
        bounds.append(part.bounds[1:] + size)
        end = size + len(part.letters)
        for at, column in enumerate(part.columns()):
            if len(column):
                if end > len(whole[at]):
                    # Room that is never written takes no memory.
                    grown = np.empty(letters if end <= letters else 2 * end, column.dtype)
                    grown[:size] = whole[at][:size]
                    whole[at] = grown
                whole[at][size:end] = column
        size = end
    folded, breaks, starts, ends = (column[:size] for column in whole)
    return Folded(folded, breaks, starts, ends, np.concatenate(bounds))


class FoldingChoice(Protocol):
    profile: Profile
    equivalences: dict[str, str]


def folding(options: FoldingChoice | Profile = "default") -> Folding:
    """The folding of a request's options, or of a named profile."""
    if isinstance(options, str):
        return _folding(options, ())
    return _folding(options.profile, tuple(sorted(options.equivalences.items())))


@lru_cache(maxsize=16)
def _folding(profile: Profile, equivalences: tuple[tuple[str, str], ...]) -> Folding:
    return Folding(profile, dict(equivalences))
