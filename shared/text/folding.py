"""Fold texts into one array of letters, with a map back to each text as it was given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import numpy as np

from pecia.shared.compute.arrays import Int32s, Int64s, UInt8s, UInt16s
from pecia.shared.compute.parallel import batches, parallel_map
from pecia.shared.text.alphabet import Alphabet, code_points
from pecia.shared.text.look_alikes import unmasked
from pecia.shared.text.scanning import WORD, count_letters, respell, scan
from pecia.shared.text.spelling import Profile

# Characters folded in one go: small enough for the cache, large enough to hide the call.
_BATCH = 1 << 18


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
        runs = batches([len(text) + 1 for text in texts], _BATCH) or [range(0)]
        return join(
            parallel_map(lambda run: self._fold_batch(texts[run.start : run.stop], offsets), runs)
        )

    def _fold_batch(self, texts: Sequence[str], offsets: bool) -> Folded:
        bounds = np.zeros(len(texts) + 1, np.int64)
        np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)), out=bounds[1:])
        alphabet, joined = self._alphabet, "".join(texts)
        characters = code_points(joined)
        if not joined.isascii():
            characters = unmasked(characters, bounds)
        while (size := count_letters(characters, alphabet.entries)) < 0:
            alphabet.learn(characters)
        letters, breaks = np.empty(size, np.uint16), np.empty(size, np.uint8)
        starts, ends = np.empty(size, np.int32), np.empty(size, np.int32)
        scan(characters, alphabet.entries, alphabet.pool, bounds, letters, breaks, starts, ends)
        respell(alphabet.spellings, alphabet.rules, bounds, letters, breaks, starts, ends)
        size = int(bounds[-1])
        if not offsets:
            starts = ends = np.empty(0, np.int32)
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
