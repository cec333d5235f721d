"""How sure each word is: from the model's odds, and from what a proofreader would note."""

from collections import Counter
from functools import cache
from itertools import compress

import numpy as np

from pecia.services.consensus import fitted
from pecia.services.consensus.symbols import SOFT, text_of
from pecia.services.consensus.text.lone_words import lone_odds
from pecia.services.consensus.text.variants import SPECKS
from pecia.services.consensus.text.words import LETTERS, Words
from pecia.services.consensus.witnesses.marks import CERTAIN, ITALIC
from pecia.shared.compute.arrays import Float32s, Float64s


def confidences(words: Words, weights: Float64s) -> Float32s:
    voices, surest = np.zeros((2, len(words.texts)))
    for index, witness in enumerate(words.witnesses):
        trust = np.append(witness.marks % ITALIC, CERTAIN)[words.firsts[index]]
        voices += weights[index] * trust / CERTAIN * (words.starts[index] >= 0)
        surest = np.maximum(surest, trust / CERTAIN * (words.starts[index] >= 0))
    numbers: dict[str, int] = {}
    forms = np.array([numbers.setdefault(text, len(numbers)) for text in words.texts])
    spellings: dict[str, int] = {}
    spelled = np.array(
        [spellings.setdefault(_spelling(text).lower(), len(spellings)) for text in numbers]
    )[forms]
    alternatives, divided = _other_readings(words)
    undisputed = np.bincount(spelled, alternatives == 0)[spelled] - (alternatives == 0)
    specked = np.array([bool(SPECKS.search(text)) or not LETTERS.search(text) for text in numbers])
    odds = (
        fitted.BASE_ODDS
        + fitted.MODEL_ODDS * np.minimum(words.odds, fitted.LONGEST_ODDS)
        + np.where(alternatives, fitted.DISPUTED_VOICES, fitted.UNDISPUTED_VOICES)
        * np.log(voices.clip(0.5))
        + fitted.OTHER_READINGS * np.log(alternatives.clip(1))
        + fitted.DIVIDED * divided
        + fitted.FAMILIARITY * np.log1p(np.minimum(undisputed, fitted.FAMILIAR))
        + fitted.SPECKED * specked[forms]
    )
    if (lone := np.count_nonzero(words.starts >= 0, axis=0) == 1).any():
        texts = list(compress(words.texts, lone))
        odds[lone] = lone_odds(texts, surest[lone], words.vocabulary)
        # Words that a rule chose are no surer for standing alone.
        odds[lone & (words.odds == fitted.BY_RULE)] = fitted.BY_RULE
    # A word that another has taken in is not there to be doubted.
    return np.asarray(np.where(forms == numbers.get(""), 1, 1 / (1 + np.exp(-odds))), np.float32)


def _spelling(text: str) -> str:
    return " ".join(LETTERS.findall(text.replace(SOFT, "")))


def _other_readings(words: Words) -> Float64s:
    """For each word, how many witnesses agree on another spelling, and whether one only divides
    it otherwise. Punctuation makes no other reading.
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
    alternatives, divided = [0] * len(words.texts), [False] * len(words.texts)
    for (word, theirs), count in Counter(others).items():
        alternatives[word] = max(alternatives[word], count)
        divided[word] |= theirs.replace(" ", "") == spelling(words.texts[word]).replace(" ", "")
    return np.array([alternatives, divided], np.float64)
