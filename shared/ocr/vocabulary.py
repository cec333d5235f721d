"""What a whole scan and its language tell about one word."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from pecia.shared.ocr import fitted
from pecia.shared.ocr.tesseract import Word

LETTERS = re.compile(r"[^\W\d_]+")

_SHORTEST_MENDED = 4


class Vocabulary:
    """Made from the readings of each place in a scan, and from a list of the language's words.

    It learns which words the scan has, and which letters the passes take for one another.
    """

    def __init__(self, places: Sequence[Sequence[Sequence[Word]]], listed: Container[str]) -> None:
        self._listed = listed
        self._familiar: Counter[str] = Counter()
        self._confusions: dict[str, Counter[str]] = {}
        disputed = []
        for place in places:
            spellings = {tuple(w for one in words for w in spelled(one.text)) for words in place}
            if len(spellings) > 1:
                disputed.append([one[0] for one in spellings if len(one) == 1])
            elif max(word.confidence for words in place for word in words) >= fitted.SURE:
                self._familiar.update(*spellings)
        for variants in disputed:
            if len(known := [one for one in variants if self._is_word(one)]) == 1:
                self._learn(known[0], variants)

    def weight(self, text: str) -> float:
        """How much a reading gains by being made of words."""
        return min(map(self._weight, spelled(text)), default=1)

    def mended(self, word: str) -> str:
        """For what is no word: the one that it becomes by a confusion usual in this scan."""
        if len(word) < _SHORTEST_MENDED or not word.islower() or self._is_word(word):
            return word
        scores = Counter[str]()
        for other, count in self._neighbours(word):
            if count >= fitted.FEWEST_CONFUSIONS and self._is_word(other):
                scores[other] = round(count * self._weight(other))
        (best, score), (_, next_score), *_ = [*scores.most_common(2), (word, 0), (word, 0)]
        return best if score > 2 * next_score else word

    def _is_word(self, word: str) -> bool:
        return self._weight(word) > 1

    def _weight(self, word: str) -> float:
        # Tesseract's lists have nearly every run of three letters.
        is_listed = word in self._listed and (len(word) > 3 or word in self._familiar)
        is_familiar = self._familiar[word] > (not is_listed)
        return float(fitted.FAMILIAR_WEIGHT ** (is_listed + is_familiar))

    def _learn(self, right: str, variants: Sequence[str]) -> None:
        for wrong in variants:
            for edit in Levenshtein.editops(wrong, right) if len(wrong) == len(right) else ():
                if edit.tag == "replace":
                    counts = self._confusions.setdefault(wrong[edit.src_pos], Counter())
                    counts[right[edit.dest_pos]] += 1

    def _neighbours(self, word: str) -> Iterator[tuple[str, int]]:
        for at, letter in enumerate(word):
            for other, count in self._confusions.get(letter, {}).items():
                yield word[:at] + other + word[at + 1 :], count


def spelled(text: str) -> list[str]:
    """Its words in small letters, or else its numbers."""
    return LETTERS.findall(text.lower()) or re.findall(r"\d+", text)
