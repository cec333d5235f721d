"""How sure each word is."""

import numpy as np

from pecia.services.consensus.model.fitting import ABSENT
from pecia.services.consensus.text.words import LETTERS, Words
from pecia.services.consensus.witnesses.lines import CERTAIN, ITALIC
from pecia.shared.arrays import Float32s, Float64s

# The model takes the witnesses for independent, so its log odds are this many times too long.
_OVERSTATED = 2.0
# No witness makes a word surer than this, in nats, and one that reads otherwise takes some away.
_EACH_WITNESS, _EACH_DISSENT = 5.0, 1.0
# A word that stands nowhere else in the book is more often a misreading.
_ONCE_ONLY = 1.5


def confidences(words: Words, weights: Float64s) -> Float32s:
    present = words.starts != ABSENT
    voices = np.empty(present.shape, np.float32)
    for index, witness in enumerate(words.witnesses):
        trust = np.append(witness.marks % ITALIC, CERTAIN)[words.firsts[index]]
        voices[index] = weights[index] * trust / CERTAIN * present[index]
    agreeing = (voices * words.agrees).sum(axis=0)
    dissent = 1 - agreeing / voices.sum(axis=0).clip(1e-6)
    vocabulary = words.vocabulary
    rare = {
        text: any(vocabulary[part] < 2 for part in LETTERS.findall(text.lower()))
        for text in set(words.texts)
    }
    odds = np.minimum(words.odds / _OVERSTATED, _EACH_WITNESS * voices.sum(axis=0))
    odds += (
        1 - _EACH_DISSENT * dissent - _ONCE_ONLY * np.array([rare[text] for text in words.texts])
    )
    return np.asarray(1 / (1 + np.exp(-odds)), np.float32)
