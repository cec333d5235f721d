"""A corpus of any size in an invented language, with noisy copies of passages planted in it."""

import json
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import numpy as np

_WORDS = 100_000
_DOCUMENT_WORDS = 200, 6_000
_PASSAGE_WORDS = 40, 400
_COPIES = 2, 5
_NOISE = 0.05
# About one passage for this many bytes, so that a seventh of the text is reused.
_BYTES_A_PASSAGE = 30_000
_LETTERS = np.frombuffer(b"etaoinshrdlcumwfgypbvkjxqz", np.uint8)
_DRAWS = 1 << 22

Copy = tuple[str, int, int]


class _Language:
    """Words follow Zipf's law and the commonest are short, so chance repeats many phrases."""

    def __init__(self, chance: np.random.Generator) -> None:
        self.chance = chance
        ranks = np.arange(_WORDS)
        lengths = 1 + chance.binomial(np.log2(ranks + 4).astype(int), 0.5)
        weights = 0.87 ** np.arange(len(_LETTERS))
        letters = chance.choice(_LETTERS, lengths.sum(), p=weights / weights.sum())
        words = [one.tobytes().decode() for one in np.split(letters, np.cumsum(lengths)[:-1])]
        words[4:6] = f"{words[4]}.", f"{words[5]},"
        shares = np.cumsum(1 / (ranks + 2))
        self.draws = np.array(words, object)[
            shares.searchsorted(np.linspace(0, shares[-1], _DRAWS))
        ]

    def text(self, words: int) -> str:
        return " ".join(self.draws[self.chance.integers(_DRAWS, size=words)].tolist())

    def misread(self, text: str) -> str:
        """Letters are changed, dropped and doubled, about equally often."""
        codes = np.frombuffer(text.encode(), np.uint8).copy()
        fate = self.chance.random(len(codes)) / _NOISE * 3
        codes[fate < 1] = self.chance.choice(_LETTERS, int((fate < 1).sum()))
        return codes.repeat(1 - (fate // 1 == 1) + (fate // 1 == 2)).tobytes().decode()


def write_corpus(path: Path, size: int) -> list[list[Copy]]:
    """Write about `size` bytes of JSON Lines, and give each passage's copies."""
    chance = np.random.default_rng(0)
    language = _Language(chance)
    passages = [
        language.text(chance.integers(*_PASSAGE_WORDS)) for _ in range(size // _BYTES_A_PASSAGE)
    ]
    counts = chance.integers(*_COPIES, len(passages))
    own = size - int(counts @ np.array(list(map(len, passages))))
    documents = int(own / (np.mean(_DOCUMENT_WORDS) * len(language.text(100_000)) / 100_000))
    guests = defaultdict(list)
    for passage, count in enumerate(counts):
        for host in chance.choice(documents, count, replace=False):
            guests[host].append(passage)
    planted: list[list[Copy]] = [[] for _ in passages]
    with path.open("w", encoding="utf-8") as file:
        for number in range(documents):
            words = chance.integers(*_DOCUMENT_WORDS) // (len(guests[number]) + 1)
            name, text = f"{number:07}", language.text(words)
            for passage in guests[number]:
                copy = language.misread(passages[passage])
                planted[passage].append((name, len(text) + 1, len(text) + 1 + len(copy)))
                text = f"{text} {copy} {language.text(words)}"
            file.write(json.dumps({"id": name, "text": text}) + "\n")
    return planted


def score(planted: list[list[Copy]], matches_file: Path) -> tuple[float, float]:
    """The share of planted pairs that a match finds, and of matches that find one.

    A match finds a pair if on both sides they share four fifths of the longer span.
    """
    found, count = defaultdict(list), 0
    with matches_file.open() as lines:
        for count, match in enumerate(map(json.loads, lines), 1):
            a, b = match["a"], match["b"]
            found[a["document"], b["document"]].append((count, a, b))

    def fits(span: dict[str, int], copy: Copy) -> bool:
        shared = min(span["end"], copy[2]) - max(span["start"], copy[1])
        return shared >= 0.8 * max(span["end"] - span["start"], copy[2] - copy[1])

    hits = [
        {number for number, a, b in found[one[0], other[0]] if fits(a, one) and fits(b, other)}
        for copies in planted
        for one, other in combinations(copies, 2)
    ]
    return sum(map(bool, hits)) / len(hits), len(set().union(*hits)) / max(count, 1)
