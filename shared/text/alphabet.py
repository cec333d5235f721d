"""The tables that the folding kernels read, for one profile and the user's equivalences."""

import threading
import unicodedata
from collections.abc import Mapping

import numpy as np

from pecia.shared.compute.arrays import UInt32s
from pecia.shared.errors import BadInputError
from pecia.shared.text.characters import LETTER, UNSEEN, classify
from pecia.shared.text.look_alikes import may_mask
from pecia.shared.text.scanning import (
    DOUBLES,
    FOLLOWERS,
    LENGTH_SHIFT,
    MAX_LETTERS,
    MAY_MASK,
    RULE_SHIFT,
    VALUE_SHIFT,
    count_letters,
)
from pecia.shared.text.spelling import (
    DOUBLING_LETTERS,
    MAX_EQUIVALENCE_LENGTH,
    OCR_CONFUSIONS,
    SPELLINGS,
    Profile,
)

_PROFILES: dict[Profile, Mapping[str, str]] = {
    "default": SPELLINGS,
    "plain": {},
    "ocr": SPELLINGS | OCR_CONFUSIONS,
}
_CODE_POINTS = 0x110000
_SURROGATES = range(0xD800, 0xE000)
# Hangul alone unfolds 11,172 syllables into some 33,000 letters.
_POOL_SIZE = 1 << 18


def code_points(text: str) -> UInt32s:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def letter_code(letter: str) -> int:
    point = ord(letter)
    return point if point <= 0xFFFF else _SURROGATES[point % len(_SURROGATES)]


class Alphabet:
    """See `scanning` for the layout of its arrays."""

    def __init__(self, profile: Profile, equivalences: Mapping[str, str]) -> None:
        self.entries = np.zeros(_CODE_POINTS, np.int32)
        self.pool = np.zeros(_POOL_SIZE, np.uint16)
        self.spellings = np.arange(1 << 16, dtype=np.int32)
        self.followers = np.zeros(1 << 16, np.uint32)
        self._pooled = 0
        self._learning = threading.Lock()
        self._respells = profile != "plain"
        # What replaces a character, or a plain letter, as the text is scanned.
        self._replacements: dict[str, str] = {}
        rules: dict[str, str] = {}
        for source, target in _PROFILES[profile].items():
            if len(source) > 1:
                rules[source] = target
            elif len(target) == 1:
                self.spellings[letter_code(source)] = letter_code(target)
            else:
                self._replacements[source] = target
        for source, target in equivalences.items():
            self._equate(source, target, rules)
        if self._respells:
            for letters in DOUBLING_LETTERS:
                self.spellings[letters.start : letters.stop] |= DOUBLES
        self._compile(rules)

    def count(self, characters: UInt32s) -> tuple[int, int]:
        """As `count_letters`, and every character has its entry afterwards."""
        while (counted := count_letters(characters, self.entries))[0] < 0:
            self._learn(characters)
        return counted

    def _learn(self, characters: UInt32s) -> None:
        """Fill in the entries of characters not met before."""
        with self._learning:
            met = np.zeros(_CODE_POINTS, np.bool_)
            met[characters] = True
            for point in np.flatnonzero(met).tolist():
                if not self.entries[point]:
                    self.entries[point] = self._entry(chr(point))

    def _entry(self, character: str) -> int:
        kind, plain = classify(character, simplify_chinese=self._respells)
        letters = "".join(self._replacements.get(letter, letter) for letter in plain)
        letters = self._replacements.get(character.lower(), letters)[:MAX_LETTERS]
        if bool(letters) != bool(plain):
            kind = LETTER if letters else UNSEEN
        codes = [letter_code(letter) for letter in letters]
        value = codes[0] if codes else 0
        if len(codes) > 1:
            value, self._pooled = self._pooled, self._pooled + len(codes)
            self.pool[value : self._pooled] = codes
        masks = MAY_MASK * may_mask(character)
        return kind | len(codes) << LENGTH_SHIFT | masks | value << VALUE_SHIFT

    def _equate(self, source: str, target: str, rules: dict[str, str]) -> None:
        source = unicodedata.normalize("NFC", source).lower()
        if len(source) == 1:
            self._replacements[source] = self._plain(target)
            return
        # Rules rewrite in place, so the shorter spelling stands for both.
        shorter, longer = sorted((self._plain(target), self._plain(source)), key=len)
        if not shorter or len(longer) > MAX_EQUIVALENCE_LENGTH:
            raise BadInputError(
                f"{source}={target} needs 1 to {MAX_EQUIVALENCE_LENGTH} letters on each side",
                field="equivalences",
            )
        rules[longer] = self._respelt(shorter, rules)

    def _plain(self, text: str) -> str:
        return "".join(classify(part, simplify_chinese=self._respells)[1] for part in text)

    def _respelt(self, plain: str, rules: Mapping[str, str]) -> str:
        single = (chr(self.spellings[letter_code(letter)] & 0xFFFF) for letter in plain)
        return rules.get(plain) or "".join(single)

    def _compile(self, rules: Mapping[str, str]) -> None:
        ordered = sorted(rules, key=lambda source: (letter_code(source[0]), -len(source), source))
        self.rules = np.zeros((len(ordered) + 2, 2, MAX_EQUIVALENCE_LENGTH + 1), np.uint16)
        for row, source in enumerate(ordered, 1):
            for side, letters in enumerate((source, rules[source])):
                self.rules[row, side, : len(letters)] = [letter_code(one) for one in letters]
            first = letter_code(source[0])
            if self.rules[row - 1, 0, 0] != first:
                self.spellings[first] |= row << RULE_SHIFT
            following = [letter_code(one) % FOLLOWERS for one in source[1:2]] or range(FOLLOWERS)
            self.followers[first] |= sum(1 << bit for bit in following)
