"""Tie each word and subword of trained vectors to documents that have it.

The store then drops it with the last of them, and a deleted text leaves no word of its own.
"""

import random
from collections import defaultdict
from collections.abc import Iterable

from pecia.services.alignment.words.vectors import Vectors, subwords_of

# Chosen at random, so that deleting half of a collection costs one common word in 65,000.
_DOCUMENTS_A_WORD = 16


def names_by_document(
    model: Vectors, documents: Iterable[tuple[int, Iterable[str]]]
) -> dict[int, dict[int, str]]:
    """From each document's serial and words, the rows of the model's table that it is to name."""
    chance = random.Random(0)
    samples: dict[str, list[int]] = defaultdict(list)
    seen: dict[str, int] = defaultdict(int)
    for serial, words in documents:
        for word in sorted(model.words.keys() & words):
            seen[word] += 1
            if seen[word] <= _DOCUMENTS_A_WORD:
                samples[word].append(serial)
            elif (place := chance.randrange(seen[word])) < _DOCUMENTS_A_WORD:
                samples[word][place] = serial
    names: dict[int, dict[int, str]] = defaultdict(dict)
    of_subwords: dict[str, set[int]] = defaultdict(set)
    for word in sorted(samples, key=model.words.__getitem__):
        for serial in samples[word]:
            names[serial][model.words[word]] = word
        for subword in model.subwords.keys() & subwords_of(word, *model.subword_sizes):
            if len(of_subwords[subword]) < _DOCUMENTS_A_WORD:
                of_subwords[subword].update(samples[word])
    for subword, serials in of_subwords.items():
        for serial in serials:
            names[serial][model.subwords[subword]] = subword
    return names
