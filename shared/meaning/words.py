"""Words as the pieces of the model's vocabulary, in the spelling that it knows best."""

import unicodedata
from collections.abc import Collection, Sequence
from functools import cache
from itertools import chain, groupby, pairwise

import numpy as np
import regex

from pecia.shared.compute.arrays import Bools, Int32s, Int64s
from pecia.shared.meaning.dictionary import dictionary_of
from pecia.shared.meaning.model import Model
from pecia.shared.meaning.near_spellings import SHORTEST, near_spellings
from pecia.shared.text.characters import HYPHENS

# Thai, Lao, Khmer and Burmese, whose words only a dictionary can tell apart.
UNSPACED = r"\p{Line_Break=Complex_Context}"
_UNSPACED_RUN = regex.compile(f"{UNSPACED}+")
_LETTER = r"[[\p{L}\p{M}\p{N}]--\p{Han}]"
# A word takes with it what follows a line break, in case that is its second half.
WORD = regex.compile(
    rf"{_LETTER}{{1,40}}(?:(?:[{HYPHENS}] ?\r?\n? ?|\r?\n)(?=\p{{Ll}}){_LETTER}{{1,40}})?"
    r"|\p{Han}",
    regex.V1,
)
_BREAK = regex.compile(rf"[\s{HYPHENS}]+")
# The vocabulary's Greek has one accent, and its Hebrew and Arabic have no vowel points.
_MONOTONIC = str.maketrans("\u0300\u0342", "\u0301\u0301", "\u0313\u0314\u0345\u0304\u0306")
_POLYTONIC = regex.compile(r"[\u1f00-\u1fff]|\p{Greek}\p{M}")
_POINTS = regex.compile(r"[[\p{M}\u0640]&&[\u0591-\u06ff]]", regex.V1)
_CONSONANT_U = regex.compile(r"(?<=^|[aeiolrnd])u(?=[aeiou])")
# Noise has no end of words, so those remembered are forgotten when there are this many.
_REMEMBERED = 400_000


class Speller:
    """Cuts each different word into pieces once."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._known: dict[str, tuple[int, ...]] = {}

    def pieces(self, sentences: Sequence[str]) -> tuple[Int32s, Bools, Int64s]:
        """The pieces of all the sentences, which of them begin a word, and how many each has."""
        words = [WORD.findall(self.spaced(one)) for one in sentences]
        spelled = self.spell([*chain.from_iterable(words)])
        ends = np.fromiter(chain([0], map(len, spelled)), np.int64, len(spelled) + 1).cumsum()
        counts = np.diff(ends[np.cumsum([0, *map(len, words)])])
        pieces = np.fromiter(chain.from_iterable(spelled), np.int32, ends[-1])
        return np.where(pieces < 0, ~pieces, pieces), pieces >= 0, counts

    def spaced(self, text: str) -> str:
        """With a space between the words of a script that has none."""
        if text.isascii():
            return text
        return _UNSPACED_RUN.sub(lambda run: " ".join(_parted(self._model, run[0])), text)

    def spell(self, words: Sequence[str]) -> list[tuple[int, ...]]:
        """Each word's pieces. Those that go on with a word have their bits inverted."""
        if len(self._known) > _REMEMBERED:
            self._known.clear()
        new = {word: _BREAK.split(word) for word in set(words).difference(self._known)}
        broken = {word: halves for word, halves in new.items() if len(halves) > 1}
        whole = {*chain.from_iterable(new.values()), *map("".join, broken.values())}
        self._learn(whole.difference(self._known))
        for word, (first, second) in broken.items():
            apart, joined = self._known[first] + self._known[second], self._known[first + second]
            self._known[word] = min(apart, joined, key=len)
        return list(map(self._known.__getitem__, words))

    def _learn(self, words: Collection[str]) -> None:
        """The best spelling has the fewest pieces, and then the commonest, which come first."""
        spellings = [_spellings(word) for word in words]
        cut = self._model.tokenizer.pieces([*chain.from_iterable(spellings)])
        ids, bounds, at = cut.ids.tolist(), cut.bounds.tolist(), 0
        for word, own in zip(words, spellings, strict=True):
            choices = [
                tuple(ids[bounds[one] : bounds[one + 1]]) for one in range(at, at + len(own))
            ]
            self._known[word] = min(
                filter(None, choices), key=lambda one: (len(one), one), default=()
            )
            at += len(own)
        unknown = [word for word in words if len(self._known[word]) > 1 and len(word) >= SHORTEST]
        near = near_spellings(dictionary_of(self._model).spellings, [*map(plain, unknown)])
        for word, piece in zip(unknown, near.tolist(), strict=True):
            # A misread word is perhaps this one, which counts as one more of its pieces.
            if piece >= 0 and piece not in self._known[word]:
                self._known[word] += (piece,)
        for word in words:
            self._known[word] = self._known[word][:1] + tuple(
                ~piece for piece in self._known[word][1:]
            )


def _parted(model: Model, run: str) -> list[str]:
    """The fewest words that make up a run of letters. What no word covers stays together."""
    known = _unspaced_words(model)
    costs, starts = [0, *[3 * len(run)] * len(run)], [0] * (len(run) + 1)
    for start in range(len(run)):
        if costs[start] + 2 < costs[start + 1]:
            costs[start + 1], starts[start + 1] = costs[start] + 2, start
        end = start + 1
        while end <= len(run) and (is_word := known.get(run[start:end])) is not None:
            if is_word and costs[start] + 1 < costs[end]:
                costs[end], starts[end] = costs[start] + 1, start
            end += 1
    cuts = [len(run)]
    while cuts[-1]:
        cuts.append(starts[cuts[-1]])
    words = [run[start:end] for start, end in pairwise(reversed(cuts))]
    return [
        word
        for is_word, some in groupby(words, lambda word: known.get(word, False))
        for word in (some if is_word else ["".join(some)])
    ]


@cache
def _unspaced_words(model: Model) -> dict[str, bool]:
    """True for the vocabulary's words in those scripts, and False for their beginnings."""
    vocabulary = model.tokenizer.vocabulary()
    words = [one for one in vocabulary if len(one) > 1 and _UNSPACED_RUN.fullmatch(one)]
    beginnings = {word[:end]: False for word in words for end in range(1, len(word))}
    return beginnings | dict.fromkeys(words, True)


def word_spans(speller: Speller, text: str) -> list[tuple[int, int]]:
    """The words that have pieces. One that a line break has only seemed to join is two."""
    found, spans = list(WORD.finditer(text)), []
    for word, pieces in zip(found, speller.spell([one[0] for one in found]), strict=True):
        count = sum(piece >= 0 for piece in pieces)
        if count == 1:
            spans.append(word.span())
        elif count and (gap := _BREAK.search(text, *word.span())):
            spans += [(word.start(), gap.start()), (gap.end(), word.end())]
    return spans


def plain(text: str) -> str:
    """Without the ligatures, long s, breathings and points that the model has seldom seen."""
    if text.isascii():
        return text
    if _POLYTONIC.search(text):
        text = unicodedata.normalize("NFD", text).translate(_MONOTONIC)
    return _POINTS.sub("", unicodedata.normalize("NFKC", text))


def _spellings(word: str) -> set[str]:
    word = plain(word)
    lower = word.lower()
    found = {word, lower, word.capitalize() if word.isupper() else word}
    if "u" in lower:
        found.add(_CONSONANT_U.sub("v", lower))
    return found
