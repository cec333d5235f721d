"""Mend the words that the ends of lines have parted, or run together, in every witness."""

from collections import Counter
from itertools import pairwise

import numpy as np
import regex

from pecia.services.consensus.fitted import JOINED_ODDS
from pecia.services.consensus.symbols import SOFT, text_of
from pecia.services.consensus.text.words import LETTERS, Words
from pecia.shared.pages.hyphens import CONJUNCTION

_RUN_ON = regex.compile(rf"(?<=\p{{L}})-?({CONJUNCTION.pattern})")


def part_at_conjunctions(words: Words) -> None:
    """A line that ends in the "Ein-" of "Ein- und Ausgang" breaks no word."""
    suspects = {text: found for text in set(words.texts) if (found := _RUN_ON.search(text))}
    for word, text in enumerate(words.texts):
        if found := suspects.get(text):
            spans = zip(words.witnesses, words.starts[:, word], words.ends[:, word], strict=True)
            if any(SOFT + found[1] in text_of(one.codes[start:end]) for one, start, end in spans):
                words.texts[word] = f"{text[: found.start()]}- {text[found.start(1) :]}"


def join_broken_words(words: Words) -> None:
    """Where the book has the whole word elsewhere, and never the halves side by side."""
    texts, vocabulary = words.texts, words.vocabulary
    within_a_line = words.starts >= 0
    for index, witness in enumerate(words.witnesses):
        near = words.at(index, witness.lines["start"])
        within_a_line[index, near[words.firsts[index, near] == witness.lines["start"]]] = False
    halves = {}
    for at in (np.flatnonzero(~within_a_line[:, 1:].any(axis=0)) + 1).tolist():
        first, second = texts[at - 1], LETTERS.match(texts[at])
        if second and second[0][0].islower() and first[:-1].isalpha() and first[-1] == " ":
            parts = first[:-1].lower(), second[0].lower()
            if vocabulary["".join(parts)] >= min(vocabulary[part] for part in parts):
                halves[at] = parts
    if not halves:
        return
    firsts = {first + " " for first, _ in halves.values()}
    apart = Counter(
        (first[:-1], "".join(LETTERS.findall(second.lower())[:1]))
        for first, second in pairwise(map(str.lower, texts))
        if first in firsts
    )
    apart.subtract(halves.values())
    for at, parts in halves.items():
        if apart[parts] <= 0:
            words.replace(at - 1, at + 1, texts[at - 1][:-1] + texts[at].rstrip())
            words.odds[at - 1] = min(words.odds[at - 1], JOINED_ODDS)
