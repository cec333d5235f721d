"""How sure a word is that only one witness has: by its looks, and by how clean the copy is."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import regex

from pecia.services.consensus import fitted
from pecia.services.consensus.text.variants import SPECKS, trigrams_of
from pecia.services.consensus.text.words import LETTERS
from pecia.shared.compute.arrays import Float64s
from pecia.shared.pages.lists import BULLET

_RARE, _COMMON, _SHORTEST = 2, 5, 3
_BRACKET, _PAIRED = regex.compile(r"[][]"), 0.8
# An ordinal's ending, and a sign that belongs to one script, such as ۞.
_MEANT = regex.compile(r"(?<=\b\d+)(?:st|nd|rd|th)\b|(?!\p{Common})\p{So}")


def lone_odds(texts: Sequence[str], trust: Float64s, vocabulary: Counter[str]) -> Float64s:
    """Log odds that each word is right. `trust` is the OCR engine's, and 1 where it gave none."""
    return np.asarray(signs(texts, trust, vocabulary) @ np.array([*fitted.LONE_SIGNS.values()]))


def signs(texts: Sequence[str], trust: Float64s, vocabulary: Counter[str]) -> Float64s:
    """[word, sign], in the order of LONE_SIGNS."""
    numbers: dict[str, int] = {}
    brackets = "".join(_BRACKET.findall("".join(texts)))
    # Directions and an editor's additions stand in brackets that close. Specks do not.
    are_paired = 2 * brackets.count("[]") >= _PAIRED * len(brackets)
    forms = np.array([numbers.setdefault(text, len(numbers)) for text in texts])
    near = {part for word, count in vocabulary.items() if count >= _COMMON for part in _less(word)}
    trigrams = Counter(gram for word in vocabulary for gram in trigrams_of(word))

    def looks(text: str) -> tuple[float, ...]:
        parts = LETTERS.findall(text.lower())
        count = min((vocabulary[part] for part in parts), default=1)
        rare = [part for part in parts if vocabulary[part] <= _RARE and not part.isdecimal()]
        slipped = any(len(part) >= _SHORTEST and near & _less(part) for part in rare)
        strange = any(trigrams[gram] < 2 for part in rare for gram in trigrams_of(part))
        plain = _MEANT.sub("", _BRACKET.sub(" ", text) if are_paired else text)
        specked = bool(SPECKS.search(plain)) and text.strip() != BULLET
        return np.log(min(max(count, 1), fitted.FAMILIAR)), slipped, strange, specked

    familiar, slipped, strange, specked = np.array(list(map(looks, numbers)))[forms].T
    rated = bool((trust < 1).any())
    # One speck says nothing of the rest of a short text.
    specks = max(specked.sum() - 1, 0) / len(forms)
    flawed = np.mean(trust < 0.8) if rated else specks * fitted.FLAWS_A_SPECK
    noise = np.full(len(forms), np.log(flawed + fitted.FLAWLESS))
    doubt = np.log(1.01 - trust)
    columns = [np.ones(len(forms)), familiar, slipped, strange, specked, noise]
    return np.stack([*columns, np.full(len(forms), rated), doubt * rated], axis=1)


def _less(word: str) -> set[str]:
    """The word, and the word less each letter. Words a slip apart share one of these."""
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}
