"""Prose in an invented language, and copies of it as a poor scanner would read them."""

import random
from itertools import accumulate

_LETTERS = "abdefghiklmnoprstu"


def _vocabulary():
    chance = random.Random(0)
    syllables = [
        chance.choice("bdfghklmnprst")
        + chance.choice("aeiou")
        + chance.choice(["", "", "n", "r", "l"])
        for _ in range(400)
    ]
    sizes = [1] * 30 + [2] * 2000 + [3] * 4000
    return ["".join(chance.choices(syllables, k=size)) for size in sizes]


_WORDS = _vocabulary()
_ZIPF = list(accumulate(1 / rank for rank in range(3, len(_WORDS) + 3)))


def prose(seed, sentences=20):
    """Sentences of about 70 characters. Texts of different seeds share only common words."""
    chance = random.Random(seed)
    return " ".join(
        " ".join(chance.choices(_WORDS, cum_weights=_ZIPF, k=chance.randint(8, 16))).capitalize()
        + "."
        for _ in range(sentences)
    )


def misread(text, rate, seed=0):
    """About `rate` of the characters are changed, dropped or followed by another."""
    chance = random.Random(seed)

    def read(character):
        if chance.random() >= rate:
            return character
        other = chance.choice(_LETTERS)
        return chance.choice([other, other, "", character + other])

    return "".join(map(read, text))
