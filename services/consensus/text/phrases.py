"""Phrases in another language, so that a screen reader can change its voice."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from pecia.services.consensus import fitted
from pecia.services.consensus.edition import Phrase
from pecia.services.consensus.text.words import LETTERS, Words
from pecia.shared.compute.arrays import Bools
from pecia.shared.text.language import guess_language, phrase_language, script_language

# Letters that show a language better than the rest of their script: polytonic Greek, and kana.
_TELLING = {"grc": re.compile("[\u1f00-\u1fff]"), "ja": re.compile("[\u3041-\u30fa]")}
_OPENING, _CLOSING = tuple("\"'(«„—"), tuple("\"')».!?:;—")


def foreign_phrases(
    words: Words, italic: Bools, firsts: Sequence[int], language: str
) -> list[Phrase]:
    """`firsts` are the blocks' first words. No phrase runs from one block into the next."""
    texts, language = words.texts, language.partition("-")[0]
    own = script_language("".join(texts[len(texts) // 2 :][:200]))
    kinds = {text: _kind(text, own, words) for text in set(texts)}
    scripts, rare, opens, closes = np.array([kinds[text] for text in texts], np.bool_).T
    cuts = np.zeros(len(texts), np.bool_)
    cuts[list(firsts)] = True
    found = []
    for first, end in _stretches(cuts, scripts):
        text = "".join(texts[first:end])
        # One letter is a symbol or a misreading.
        if scripts[first] and sum(map(str.isalpha, text)) > 2:
            tag = script_language(text) if end - first < 8 else guess_language(text)
            tag = next((one for one, letters in _TELLING.items() if letters.search(text)), tag)
            tag = tag or phrase_language(text, language)
            found += [Phrase(first, end, tag)] if tag else []
    before = np.append(0, np.cumsum(rare & ~scripts))
    free = np.ones(len(texts), np.bool_)
    # Whole blocks first, and then what stops, quotation marks or italics set apart.
    parts = cuts | opens | np.roll(closes, 1) | np.diff(scripts, prepend=False)
    for first, end in [*_stretches(cuts, scripts), *_stretches(parts, italic)]:
        fewest = 2 if italic[first] else fitted.SHORTEST_PHRASE
        strange = before[end] - before[first] >= 0.7 * (end - first)
        likely = end - first >= fewest and strange and free[first]
        if likely and (tag := phrase_language("".join(texts[first:end]), language)):
            found.append(Phrase(first, end, tag))
            free[first:end] = False
    return sorted(one for one in found if one.language != language)


def _kind(text: str, own: str | None, words: Words) -> tuple[bool, bool, bool, bool]:
    """Whether a word is in another script, is rare here, and may open or close a phrase."""
    parts = LETTERS.findall(text.lower())
    most = fitted.RARE_WORD * len(words.texts) + 3
    rare = all(words.vocabulary[part] <= most for part in parts)
    other = any(map(str.isalpha, text)) and script_language(text) != own
    return other, rare, text.startswith(_OPENING), text.rstrip().endswith(_CLOSING)


def _stretches(cuts: Bools, flags: Bools) -> Iterator[tuple[int, int]]:
    edges = np.flatnonzero(cuts | np.diff(flags, prepend=flags[:1]))
    return pairwise([*edges.tolist(), len(cuts)])
