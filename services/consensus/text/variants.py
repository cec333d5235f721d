"""Where editions really differ, the text follows one of them and never a blend."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

import numpy as np
import regex
from rapidfuzz.distance import Levenshtein

from pecia.services.consensus.fitted import BY_RULE, OTHER_WORDING, PROOFREAD
from pecia.services.consensus.text.words import LETTERS, Words, vocabulary_of
from pecia.shared.compute.arrays import Bools
from pecia.shared.pages.fitted import DECLARED

SPECKS = regex.compile(r"[\p{Sm}\p{Sk}\p{So}\\_{}\[\]*•]|\p{L}\d|\d\p{L}|\p{Ll}\p{Lu}|\w[.,:;!]\w")
_DIGIT, _MIXED = regex.compile(r"\d"), regex.compile(r"(?:\p{L}'?|^')\d|\d\p{L}")
_STOPS = regex.compile(r"[,;:!?.—-]")
# Pairs of stops that differ by a speck of ink.
_MISTAKEN_STOPS = {frozenset(".,"), frozenset(";:"), frozenset("-—")}
_LONGEST_OMISSION, _SHORT = 8, 3


def _runs(flags: Bools, words: Words) -> Iterator[tuple[int, int]]:
    """A run stops where a witness plainly begins a block, so that its words stay in their own."""
    cuts = np.zeros(len(flags) + 1, np.bool_)
    for index, witness in enumerate(words.witnesses):
        cuts[words.at(index, witness.lines["start"][witness.lines["paragraph"] >= DECLARED])] = True
    firsts = flags & (cuts[:-1] | ~np.append(False, flags[:-1]))
    lasts = flags & (cuts[1:] | ~np.append(flags[1:], False))
    return zip(np.flatnonzero(firsts).tolist(), (np.flatnonzero(lasts) + 1).tolist(), strict=True)


def _letters(text: str) -> list[str]:
    return LETTERS.findall(text.lower())


def undo_blends(words: Words) -> None:
    """Put the nearest witness's reading for a word or phrase that the columns made up."""
    vocabulary = words.vocabulary
    for first, end in _runs(words.lone, words):
        if words.agrees[:, first:end].all(axis=1).any():
            continue
        readings = _readings(words, first, end)
        spread = (Levenshtein.normalized_similarity(readings[0], other) for other in readings[1:])
        # Misreadings of a word of one letter have nothing in common, yet they are no variants.
        if len(readings) > 1 and max(spread) < OTHER_WORDING and len(readings[0]) > _SHORT:
            _follow(words, first, end, readings[0])
    for word in np.flatnonzero(~words.agrees.any(axis=0)).tolist():
        rare = [part for part in _letters(words.texts[word]) if vocabulary[part] < 2]
        if rare and (readings := _readings(words, word, word + 1)):
            attested = "|".join("".join(_letters(reading)) for reading in readings)
            if any(part not in attested for part in rare):
                _follow(words, word, word + 1, readings[0])


def undo_digits(words: Words) -> None:
    """For a word such as 1t or we'11, take a witness that has known words without the digits."""
    mixed = {text for text in set(words.texts) if _MIXED.search(text)}
    known = {part for word in words.vocabulary if mixed for part in word.split("'")}
    for word, text in enumerate(words.texts if mixed else ()):
        if text in mixed:
            shape = regex.compile(_DIGIT.sub(r"\\p{L}", regex.escape(text.strip())))
            for reading in filter(shape.fullmatch, _readings(words, word, word + 1)):
                if known.issuperset("'".join(_letters(reading)).split("'")):
                    _follow(words, word, word + 1, reading)
                    break


def _readings(words: Words, first: int, end: int) -> list[str]:
    """The witnesses' readings, from the one nearest to the edition."""
    text = "".join(words.texts[first:end]).strip()
    found = (words.reading(witness, first, end) for witness in range(len(words.witnesses)))
    readings = [reading for reading in found if reading is not None]
    return sorted(readings, key=lambda reading: Levenshtein.distance(reading, text))


def _follow(words: Words, first: int, end: int, reading: str) -> None:
    words.replace(first, end, reading)
    words.odds[first:end] = np.minimum(words.odds[first:end], BY_RULE)


def prefer(words: Words, witness: int) -> None:
    """Take a witness's readings wherever they are its edition's own, and not slips of OCR."""
    differs = ~words.agrees[witness] & (words.starts[witness] >= 0)
    judge = _Judge(words, witness, np.flatnonzero(differs).tolist())
    for first, end in _runs(differs, words):
        whole = [(first, end)]
        for parts in (whole, [(word, word + 1) for word in range(first, end)]):
            taken = [part for part in parts if judge.is_variant(*part)]
            for start, stop in taken:
                words.replace(start, stop, words.reading(witness, start, stop) or "")
            if taken or end - first == 1:
                break


class _Judge:
    def __init__(self, words: Words, witness: int, differing: list[int]) -> None:
        self.words, self.witness, self.known = words, witness, words.vocabulary
        copy = words.witnesses[witness]
        self.own = vocabulary_of(copy.text(0, len(copy.codes)).split())
        # Its slips show where it turns a word that it otherwise spells rightly into no word.
        self.slips = Counter[tuple[str, str]]()
        for word in differing:
            ours, theirs = _letters(words.texts[word]), _letters(self._theirs(word, word + 1))
            if len(ours) == len(theirs) == 1 and not self.known[theirs[0]] and self.own[ours[0]]:
                self.slips.update(_edits(ours[0], theirs[0]))
        self.proofread = self.slips.total() < PROOFREAD * len(words.texts) - 1

    def _theirs(self, first: int, end: int) -> str:
        return self.words.reading(self.witness, first, end) or ""

    @cached_property
    def trigrams(self) -> set[str]:
        return {gram for word in self.known for gram in trigrams_of(word)}

    def is_variant(self, first: int, end: int) -> bool:
        ours, theirs = "".join(self.words.texts[first:end]).strip(), self._theirs(first, end)
        if self.proofread:
            return True
        if len(SPECKS.findall(theirs)) > len(SPECKS.findall(ours)):
            return False
        old, new = _letters(ours), _letters(theirs)
        if "".join(old) == "".join(new):
            return _is_other_pointing(ours, theirs)
        lost, gained = list(Counter(old) - Counter(new)), list(Counter(new) - Counter(old))
        if not gained:
            return len(old) - len(new) <= _LONGEST_OMISSION
        if len(lost) != len(gained):
            return all(self.known[word] or self._is_wordlike(word, 4) for word in gained)
        return all(map(self._is_other_word, lost, gained))

    def _is_other_word(self, ours: str, theirs: str) -> bool:
        edits = _edits(ours, theirs)
        if not self.own[ours] and self.own[theirs] > 1:
            return True
        if all(self.slips[edit] for edit in edits):
            return False
        if self.known[theirs]:
            return True
        if Levenshtein.normalized_similarity(ours, theirs) < OTHER_WORDING:
            return self._is_wordlike(theirs, 3) and not any(self.slips[edit] > 1 for edit in edits)
        respelled = all("" in edit for edit in edits) and not self.own[ours]
        return respelled and self._is_wordlike(theirs, 4)

    def _is_wordlike(self, word: str, shortest: int) -> bool:
        strange = sum(gram not in self.trigrams for gram in trigrams_of(word))
        # The smaller the book, the more of its language's trigrams it lacks.
        return len(word) >= shortest and strange <= len(word) * 200 / len(self.trigrams)


def trigrams_of(word: str) -> list[str]:
    return [f" {word} "[at : at + 3] for at in range(len(word))]


def _edits(ours: str, theirs: str) -> list[tuple[str, str]]:
    return [
        (ours[edit.src_start : edit.src_end], theirs[edit.dest_start : edit.dest_end])
        for edit in Levenshtein.opcodes(ours, theirs)
        if edit.tag != "equal"
    ]


def _is_other_pointing(ours: str, theirs: str) -> bool:
    """Whether the same letters are pointed otherwise in a way that OCR seldom brings about."""
    if ours.count('"') != theirs.count('"') or ours.count("'") != theirs.count("'"):
        return False
    old, new = "".join(_STOPS.findall(ours)), "".join(_STOPS.findall(theirs))
    changed = frozenset(old) ^ frozenset(new)
    return old != new and changed not in _MISTAKEN_STOPS and changed not in ({"."}, {"—"})
