"""Cut the modal sequence into words, and find each word in each witness."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import regex

from pecia.services.consensus.fitted import BY_RULE, PUNCTUATION_MATTERS_LESS
from pecia.services.consensus.model.decoding import Reading
from pecia.services.consensus.model.fitting import ABSENT, Columns
from pecia.services.consensus.model.multiple import GAP
from pecia.services.consensus.symbols import (
    DASH,
    DIGIT,
    LETTER,
    SOFT,
    UNSPACED,
    Alphabet,
    classes_of,
    text_of,
)
from pecia.services.consensus.witnesses.witness import Witness
from pecia.shared.compute.arrays import Bools, Float32s, Int32s, Int64s
from pecia.shared.pages.lists import BULLET

LETTERS = regex.compile(r"[\p{L}\p{M}\p{N}\p{Co}]+(?:'[\p{L}\p{M}]+)*")
_MARK = regex.compile(r"\p{M}")


@dataclass
class Words:
    """Words keep their punctuation and the space after them. Tables are [witness, word].

    odds           log odds that the word is right
    starts, ends   its reading in the witness; ABSENT where that lacks the passage
    firsts         the first character of the reading that belongs to the word
    agrees         whether the reading is the word
    lone           whether one of its letters rests on one witness against others
    used           for each witness, whether each of its characters has a place in the edition
    """

    texts: list[str]
    odds: Float32s
    starts: Int32s
    ends: Int32s
    firsts: Int32s
    agrees: Bools
    lone: Bools
    used: list[Bools]
    witnesses: Sequence[Witness]

    def reading(self, witness: int, first: int, end: int) -> str | None:
        """What a witness has for some words, if it has the passage."""
        if (self.starts[witness, first:end] == ABSENT).any():
            return None
        return self.witnesses[witness].text(
            self.starts[witness, first], self.ends[witness, end - 1]
        )

    def replace(self, first: int, end: int, text: str) -> None:
        space = " " * self.texts[end - 1].endswith(" ") if text else ""
        self.texts[first:end] = [text + space, *[""] * (end - first - 1)]

    def doubt(self, word: int) -> None:
        """For one that a rule has respelled, so that a reviewer sees it."""
        self.odds[word] = BY_RULE

    def take(self, witness: int, first: int, end: int, odds: float) -> None:
        """Put a witness's own words in place of some. The others then count as lacking them."""
        start, stop = int(self.starts[witness, first]), int(self.ends[witness, end - 1])
        codes = self.witnesses[witness].codes[start:stop]
        found = list(regex.finditer(r" *[^ ]+ *", text_of(codes)))
        kept = np.r_[:first, [first] * len(found), end : len(self.texts)]
        new = slice(first, first + len(found))
        self.texts[first:end] = [one[0].replace(SOFT, "").strip() + " " for one in found]
        if first and not self.texts[first - 1].endswith(" "):
            self.texts[first - 1] += " " * bool(self.texts[first - 1])
        self.odds, self.lone = self.odds[kept], self.lone[kept]
        self.starts, self.ends = self.starts[:, kept], self.ends[:, kept]
        self.firsts, self.agrees = self.firsts[:, kept], self.agrees[:, kept]
        self.starts[:, new] = self.ends[:, new] = ABSENT
        self.starts[witness, new] = self.firsts[witness, new] = [start + o.start() for o in found]
        self.ends[witness, new] = [start + one.end() for one in found]
        self.odds[new], self.agrees[:, new] = odds, False
        self.agrees[witness, new] = self.used[witness][start:stop] = True

    def at(self, witness: int, offsets: Int64s) -> Int64s:
        """The word that begins nearest to each offset in a witness."""
        present = np.flatnonzero(self.starts[witness] != ABSENT)
        if not len(present):
            return np.zeros(len(offsets), np.int64)
        firsts = self.firsts[witness, present]
        return present[np.searchsorted((firsts[:-1] + firsts[1:]) / 2, offsets)]

    @cached_property
    def vocabulary(self) -> Counter[str]:
        return vocabulary_of(self.texts)


def vocabulary_of(words: Sequence[str]) -> Counter[str]:
    vocabulary = Counter[str]()
    for word, count in Counter(words).items():
        for letters in LETTERS.findall(word.lower()):
            vocabulary[letters] += count
    return vocabulary


def words_of(
    columns: Columns, reading: Reading, alphabet: Alphabet, witnesses: Sequence[Witness]
) -> Words:
    between_cells = np.zeros(len(reading.symbols), np.bool_)
    for witness, matched, start in zip(witnesses, columns.matched, columns.starts, strict=False):
        between_cells |= np.isin(matched, witness.cell_edges() + start)
    symbols, kept = _tidied(reading.symbols, between_cells, alphabet)
    codes = alphabet.codes[symbols[kept]]
    offsets = _word_starts(codes)
    text = text_of(codes)
    texts = [
        text[a:b] for a, b in zip(offsets.tolist(), [*offsets[1:].tolist(), None], strict=True)
    ]
    # A word's columns begin straight after those of the last, deleted ones included.
    edges = np.append(0, kept[offsets[1:] - 1] + 1)

    soft, hyphen = alphabet.symbol(SOFT), alphabet.symbol("-")
    is_letter = np.append(classes_of(alphabet.codes) & (LETTER | DIGIT) > 0, [False, False])
    support, voters = np.zeros((2, len(symbols)), np.int16)
    of_letters = is_letter[symbols]
    # A space, hyphen or apostrophe between two letters is part of the spelling.
    of_letters[kept[1:-1]] |= of_letters[kept[:-2]] & of_letters[kept[2:]]
    starts, ends, firsts = np.empty((3, len(witnesses), len(edges)), np.int32)
    agrees, used = np.empty(starts.shape, np.bool_), []
    for index, (matched, seen) in enumerate(zip(columns.matched, columns.seen, strict=True)):
        own = columns.symbols[columns.starts[index] : columns.starts[index + 1]]
        local = np.where(matched < 0, matched, matched - np.int32(columns.starts[index]))
        same = (seen == symbols) | ((seen == soft) & ((symbols == GAP) | (symbols == hyphen)))
        support, voters = support + same, voters + (seen != ABSENT)
        of_letters |= is_letter[seen]
        starts[index], ends[index], firsts[index] = _places(local, symbols != GAP, edges, len(own))
        printed = np.append(0, np.cumsum(own != soft, dtype=np.int32))
        placed = np.add.reduceat((seen >= 0) & (seen != soft), edges, dtype=np.int32)
        length = printed[ends[index].clip(0)] - printed[starts[index].clip(0)]
        agrees[index] = np.logical_and.reduceat(same, edges) & (length == placed)
        used.append(np.zeros(len(own), np.bool_))
        used[-1][local[(local >= 0) & (symbols != GAP)]] = True
    odds = np.minimum.reduceat(
        reading.odds + ~of_letters * np.float32(PUNCTUATION_MATTERS_LESS), edges
    )
    lone = np.logical_or.reduceat(of_letters & (support < 2) & (voters > support), edges)
    return Words(texts, odds, starts, ends, firsts, agrees, lone, used, witnesses)


def _tidied(symbols: Int32s, between_cells: Bools, alphabet: Alphabet) -> tuple[Int32s, Int64s]:
    """Delete line-end hyphens and spare spaces; return the symbols and the columns that remain."""
    symbols = np.where(symbols == alphabet.symbol(SOFT), GAP, symbols)
    kept = np.flatnonzero(symbols != GAP)
    codes = alphabet.codes[symbols[kept]]
    space, dash = codes == ord(" "), codes == ord(DASH)
    spare = space & (np.append(True, (space | dash)[:-1]) | np.append(dash[1:], True))
    stop = np.isin(codes, [ord(mark) for mark in ",;:!?"]) & np.append(space[1:], True)
    spare |= space & np.append(stop[1:], False)
    # A cell may hold a dash or a question mark alone.
    spare &= ~between_cells[kept] | np.append(True, space[:-1]) | (kept == kept[-1:])
    symbols[kept[spare]] = GAP
    return symbols, kept[~spare]


def _word_starts(codes: Int32s) -> Int64s:
    classes = classes_of(codes)
    letter, unspaced = classes & (LETTER | DIGIT) > 0, classes & UNSPACED > 0
    quote = np.isin(codes, [ord(mark) for mark in "\"'„«»("])
    opening = (quote & np.roll(letter, -1)) | np.isin(codes, [ord(mark) for mark in "「『（《"])
    marks = [code for code in np.unique(codes[unspaced]).tolist() if _MARK.match(chr(code))]
    solo = (letter | opening) & (unspaced | np.roll(unspaced, 1)) & ~np.roll(opening, 1)
    before = np.roll(codes, 1)
    begins = (before == ord(" ")) | (
        (before == ord(DASH)) & (letter | opening | (codes == ord(BULLET)))
    )
    begins |= solo & ~np.isin(codes, marks)
    begins[0] = True
    return np.flatnonzero(begins)


def _places(
    matched: Int32s, kept: Bools, edges: Int64s, length: int
) -> tuple[Int32s, Int32s, Int32s]:
    """The starts, ends and firsts of `Words` for one witness."""
    read = np.maximum.accumulate(matched).clip(GAP) + 1
    ends = np.append(read[edges[1:] - 1], np.int32(length))
    starts = np.append(np.int32(0), ends[:-1])
    firsts = np.minimum.reduceat(np.where(kept & (matched >= 0), matched, length), edges)
    firsts = np.minimum(firsts, ends)
    absent = np.logical_or.reduceat(matched == ABSENT, edges)
    # What a witness has in place of a passage that it lacks is no reading of the next word.
    starts = np.where(np.append(False, absent[:-1]), firsts, starts)
    return np.where(absent, ABSENT, starts), np.where(absent, ABSENT, ends), firsts
