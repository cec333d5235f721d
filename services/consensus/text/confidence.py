"""How sure each word is: from the model's odds, and from what a proofreader would note."""

from collections import Counter
from functools import cache

import numpy as np

from pecia.services.consensus.symbols import SOFT, text_of
from pecia.services.consensus.text.variants import SPECKS
from pecia.services.consensus.text.words import LETTERS, Words
from pecia.services.consensus.witnesses.lines import CERTAIN, ITALIC
from pecia.shared.compute.arrays import Float32s, Float64s

# What each sign adds to a word's log odds, from a logistic regression on the errors in editions
# of one to seven witnesses. The number of witnesses counts for little once they disagree.
_BASE, _MODEL, _UNDISPUTED_VOICES, _DISPUTED_VOICES = -1.1, 0.55, 2.5, 0.4
_RIVALS, _DIVIDED, _FAMILIARITY, _SPECKED = -0.3, -1.0, 0.6, -1.4
# The model takes the witnesses for independent, so odds longer than this say no more.
_LONGEST_ODDS = 6.0
# A word that stands undisputed this often is as familiar as any.
_FAMILIAR = 100


def confidences(words: Words, weights: Float64s) -> Float32s:
    voices = np.zeros(len(words.texts))
    for index, witness in enumerate(words.witnesses):
        trust = np.append(witness.marks % ITALIC, CERTAIN)[words.firsts[index]]
        voices += weights[index] * trust / CERTAIN * (words.starts[index] >= 0)
    numbers: dict[str, int] = {}
    forms = np.array([numbers.setdefault(text, len(numbers)) for text in words.texts])
    spellings: dict[str, int] = {}
    spelled = np.array(
        [spellings.setdefault(_spelling(text).lower(), len(spellings)) for text in numbers]
    )[forms]
    rivals, divided = _rivals(words)
    undisputed = np.bincount(spelled, rivals == 0)[spelled] - (rivals == 0)
    specked = np.array([bool(SPECKS.search(text)) or not LETTERS.search(text) for text in numbers])
    odds = (
        _BASE
        + _MODEL * np.minimum(words.odds, _LONGEST_ODDS)
        + np.where(rivals, _DISPUTED_VOICES, _UNDISPUTED_VOICES) * np.log(voices.clip(0.5))
        + _RIVALS * np.log(rivals.clip(1))
        + _DIVIDED * divided
        + _FAMILIARITY * np.log1p(np.minimum(undisputed, _FAMILIAR))
        + _SPECKED * specked[forms]
    )
    # A word that another has taken in is not there to be doubted.
    return np.asarray(np.where(forms == numbers.get(""), 1, 1 / (1 + np.exp(-odds))), np.float32)


def _spelling(text: str) -> str:
    return " ".join(LETTERS.findall(text.replace(SOFT, "")))


def _rivals(words: Words) -> Float64s:
    """For each word, how many witnesses agree on another spelling, and whether one only divides
    it otherwise. Punctuation makes no rival.
    """
    spelling = cache(_spelling)
    others: list[tuple[int, str]] = []
    for index, witness in enumerate(words.witnesses):
        text = text_of(witness.codes)
        at = np.flatnonzero(~words.agrees[index] & (words.starts[index] >= 0))
        for word, start, end in np.stack(
            [at, words.starts[index, at], words.ends[index, at]], 1
        ).tolist():
            if (theirs := spelling(text[start:end])) != spelling(words.texts[word]):
                others.append((word, theirs))
    rivals, divided = [0] * len(words.texts), [False] * len(words.texts)
    for (word, theirs), count in Counter(others).items():
        rivals[word] = max(rivals[word], count)
        divided[word] |= theirs.replace(" ", "") == spelling(words.texts[word]).replace(" ", "")
    return np.array([rivals, divided], np.float64)
