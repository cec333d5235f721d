"""Language data, compiled into tables that kernels can read."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, islice, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pecia.services.alignment.words.letters import LETTER_MASK, Letters, price_letters
from pecia.shared.compute.arrays import Int32s, Int64s, UInt32s
from pecia.shared.compute.kernels import kernel, lean_kernel
from pecia.shared.contracts.folding import FoldingOptions
from pecia.shared.contracts.languages import Language
from pecia.shared.errors import BadInputError
from pecia.shared.languages import built_in, with_endings
from pecia.shared.text.alphabet import code_points
from pecia.shared.text.folding import Folding, folding

# An open hash table holds words by the hash of their letters, and pairs of words by `pair_key`.
ENTRY = np.dtype([("key", "i8"), ("lemma", "i8"), ("value", "i8"), ("roles", "i8")], True)
Entries = NDArray[Any]
FUNCTION_WORD, NUMBER_WORD, JOINER, PREFIX, VARIANT, SHORT_FORM = (1 << bit for bit in range(6))
# `numerals[letter]` is its value, then these flags.
DESCENDING, EITHER, SUBTRACTIVE, GEMATRIA = 0, 1, 2, 4
NUMERAL_SHIFT = 3
_ORDERS = {"descending": DESCENDING, "either": EITHER, "subtractive": SUBTRACTIVE}
_MULTIPLIER = np.uint64(0x2545F4914F6CDD1D)
_MOST_ENTRIES = 1_000_000


class Lexicon(NamedTuple):
    folding: Folding
    letters: Letters
    numerals: Int32s
    entries: Entries


def lexicon(names: Sequence[str] = (), own: Sequence[Language] = ()) -> Lexicon:
    """The named built-in languages, or else all of them, together with the user's own."""
    return _lexicon(tuple(names), tuple(language.model_dump_json() for language in own))


@lru_cache(maxsize=8)
def _lexicon(names: tuple[str, ...], own: tuple[str, ...]) -> Lexicon:
    known = built_in()
    if unknown := [name for name in names if name.lower() not in known]:
        message = f"no built-in language is called {unknown[0]!r}; choose from {', '.join(known)}"
        raise BadInputError(message, field="languages")
    languages = [known[name.lower()] for name in names or known]
    languages += map(Language.model_validate_json, own)
    signs = {sign: letters for language in languages for sign, letters in language.signs.items()}
    plain = folding(FoldingOptions(profile="plain", equivalences=signs))

    def fold(lists: Sequence[str]) -> list[list[str]]:
        split = [words.split() for words in lists]
        folded = plain.fold([word for words in split for word in words], offsets=False)
        string, bounds = folded.string(), folded.bounds.tolist()
        each = (string[start:end] for start, end in pairwise(bounds))
        return [list(filter(None, islice(each, len(words)))) for words in split]

    numerals = np.zeros(LETTER_MASK + 1, np.int32)
    for system in (system for language in languages for system in language.numerals):
        flags = _ORDERS[system.order] | (GEMATRIA if system.method == "gematria" else 0)
        for folded, value in zip(fold(list(system.letters)), system.letters.values(), strict=True):
            if len("".join(folded)) == 1:
                numerals[ord(folded[0])] = value << NUMERAL_SHIFT | flags
    vocabulary = _Vocabulary(fold)
    for language in languages:
        vocabulary.add(language)
    return Lexicon(plain, price_letters(languages, fold), numerals, vocabulary.table())


class _Vocabulary:
    """Gathers the listed words, with their roles, and the listed pairs of words."""

    def __init__(self, fold: Any) -> None:
        self.fold = fold
        self.roles: dict[str, int] = {}
        self.values: dict[str, int] = {}
        self.lemmas: dict[str, str] = {}
        self.pairs: list[tuple[str, str, int]] = []

    def add(self, language: Language) -> None:
        lists = [language.function_words, language.number_joiners, language.number_prefixes]
        for words, role in zip(self.fold(lists), (FUNCTION_WORD, JOINER, PREFIX), strict=True):
            self._give(words, role)
        numbers = [with_endings(words, language) for words in language.numbers.values()]
        for value, words in zip(language.numbers, self.fold(numbers), strict=True):
            self._give(words, NUMBER_WORD)
            self.values.update(dict.fromkeys(words, int(value)))
        for group in self.fold(language.variants):
            self._give(group, VARIANT)
            self.pairs += [(one, other, VARIANT) for one, other in combinations(group, 2)]
            self._inflect(group, language.inflections)
        # Without its spaces an expansion has the letters of the words that spell it out.
        listed = [f"{short},{full}" for short, full in language.abbreviations.items()]
        for group in self.fold(["".join(one.split()).replace(",", " ") for one in listed]):
            self._give(group[:1], SHORT_FORM)
            self.pairs += [(group[0], full, SHORT_FORM) for full in group[1:]]

    def _give(self, words: list[str], role: int) -> None:
        if len(self.roles) + len(self.lemmas) + len(self.pairs) > _MOST_ENTRIES:
            raise BadInputError(f"language data may give {_MOST_ENTRIES:,} words and pairs at most")
        for word in words:
            self.roles[word] = self.roles.get(word, 0) | role

    def _inflect(self, words: list[str], inflections: list[str]) -> None:
        words = [word for word in words if not self.roles[word] & FUNCTION_WORD]
        for old, _, new in (rule.lower().rpartition(">") for rule in inflections):
            self.lemmas.update({w.removesuffix(old) + new: w for w in words if w.endswith(old)})

    def table(self) -> Entries:
        words = [*(self.roles | self.lemmas), *(full for _, full, _ in self.pairs)]
        words = list(dict.fromkeys(words))
        hashes = _hashes(code_points(" ".join([*words, ""])), len(words))
        keys = dict(zip(words, hashes.tolist(), strict=True))
        rows = [
            (
                key,
                keys[self.lemmas.get(word, word)],
                self.values.get(word, 0),
                self.roles.get(word, 0) | (VARIANT if word in self.lemmas else 0),
            )
            for word, key in keys.items()
        ]
        rows += [(keys[one] ^ keys[other], 0, 0, role) for one, other, role in self.pairs]
        entries = np.zeros(4 << len(rows).bit_length() - 1 if rows else 1, ENTRY)
        _insert(np.array(rows, ENTRY), entries)
        return entries


@lean_kernel
def hash_on(key: int, letter: int | np.integer) -> int:
    """The hash of a word that is one letter longer. That of no letters is 0."""
    # Signed overflow is undefined in compiled code, so the arithmetic is unsigned.
    mixed = (np.uint64(key) + np.uint64(letter & LETTER_MASK)) * _MULTIPLIER
    return np.int64(mixed ^ mixed >> np.uint64(31))  # type: ignore[return-value]


@lean_kernel
def pair_key(one: int, other: int) -> int:
    return one ^ other


@lean_kernel
def slot_of(entries: Entries, key: int) -> int:
    """Where the entry for a key is, or else an empty one."""
    slot = key & (len(entries) - 1)
    while entries[slot].key != key and entries[slot].key != 0:
        slot = (slot + 1) & (len(entries) - 1)
    return slot


@kernel
def _hashes(spaced: UInt32s, count: int) -> Int64s:
    keys, word = np.zeros(count, np.int64), 0
    for letter in spaced:
        if letter == 0x20:
            word += 1
        else:
            keys[word] = hash_on(keys[word], letter)
    return keys


@kernel
def _insert(rows: Entries, entries: Entries) -> None:
    for row in rows:
        if row.key:
            entry = entries[slot_of(entries, row.key)]
            entry.key, entry.lemma, entry.value = row.key, row.lemma, row.value
            entry.roles |= row.roles
