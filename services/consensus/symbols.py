"""Characters as arrays: their code points, their classes, and the alphabet of a set of texts."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import regex

from pecia.shared.compute.arrays import Float64s, Int32s, UInt16s

# Stands for a hyphen at the end of a printed line, until the model knows whether it is real.
SOFT = "\u00ad"
SPACE, DASH = " ", "—"

LETTER, UPPER, LOWER, DIGIT, UNSPACED, STRAY, BLANK = (1 << bit for bit in range(7))
_CLASSES = {
    LETTER: r"[\p{L}\p{M}\p{Co}\u200c\u200d]",
    UPPER: r"[\p{Lu}\p{Lt}]",
    LOWER: r"\p{Ll}",
    DIGIT: r"\p{Nd}",
    # Scripts that put no space between words, and their punctuation.
    UNSPACED: r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=SA}\u3001-\u303f\u30fc\uff01-\uff60]",
    # What OCR makes of specks and thin letters, and prose seldom holds.
    STRAY: r"[\p{Sm}\p{Sk}\p{So}\\_{}•*]",
    BLANK: r"\s",
}
_PATTERNS = [(flag, regex.compile(pattern)) for flag, pattern in _CLASSES.items()]


def code_points(text: str) -> Int32s:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.int32)


def text_of(codes: Int32s) -> str:
    return str(np.ascontiguousarray(codes, np.int32).data, "utf-32-le")


@cache
def class_of(character: str) -> int:
    return sum(flag for flag, pattern in _PATTERNS if pattern.match(character))


def classes_of(codes: Int32s) -> UInt16s:
    table = np.zeros(codes.max(initial=0) + 1, np.uint16)
    table[codes] = 1
    used = np.flatnonzero(table)
    table[used] = [class_of(chr(code)) for code in used.tolist()]
    return table[codes]


@dataclass(frozen=True)
class Alphabet:
    """Symbols are numbered from the most frequent. Those of one kind differ in case or accent."""

    codes: Int32s
    background: Float64s
    kinds: Int32s

    @classmethod
    def of(cls, texts: Sequence[Int32s]) -> "Alphabet":
        # A line-end hyphen may stand for a hyphen that no witness prints within a line.
        always = code_points(f"{SPACE}-{SOFT}")
        size = max(int(text.max(initial=0)) for text in (*texts, always)) + 1
        counts = np.sum([np.bincount(text, minlength=size) for text in (*texts, always)], axis=0)
        codes = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].astype(np.int32)
        kinds = np.array([_kind(chr(code)) for code in codes.tolist()], np.int32)
        return cls(codes, counts[codes] / counts.sum(), kinds)

    def widened(self, codes: Int32s) -> "Alphabet":
        """With any other characters of a text, each as rare as the rarest."""
        more = np.setdiff1d(codes, self.codes)
        return Alphabet(
            np.concatenate([self.codes, more]),
            np.concatenate([self.background, np.full(len(more), self.background.min())]),
            np.array([*self.kinds, *(_kind(chr(code)) for code in more.tolist())], np.int32),
        )

    def encode(self, codes: Int32s) -> Int32s:
        table = np.zeros(self.codes.max() + 1, np.int32)
        table[self.codes] = np.arange(len(self.codes))
        return table[codes]

    def symbol(self, character: str) -> int:
        return int(np.flatnonzero(self.codes == ord(character))[0])

    @property
    def bits(self) -> float:
        """The entropy of one symbol."""
        return max(1.0, float(-(self.background * np.log2(self.background)).sum()))


def _kind(character: str) -> int:
    for group in (f"-{SOFT}{DASH}–", ".,", ":;", "\"'*"):
        if character in group:
            return ord(group[0])
    return ord(unicodedata.normalize("NFKD", character.casefold())[0])
