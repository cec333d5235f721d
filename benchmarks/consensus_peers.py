"""Other ways to one text from several copies: MAFFT and CollateX with a vote, and ISRI's `vote`.

All get the witnesses de-hyphenated. The first two get them cut at shared unique word 3-grams,
without which they take far longer.
"""

import importlib.util
import re
import shutil
import statistics
import subprocess
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from benchmarks.measuring import scratch
from pecia.shared.sequences.anchors import anchored_runs

_CHUNK_WORDS = 100
# What MAFFT's text mode cannot take: NUL, line ends, space, its gap and FASTA's marks.
_MAFFT_BYTES = [byte for byte in range(1, 256) if byte not in b"\r\n -<=>"]
_GAP = ord("-")


def dehyphenated(text: str) -> str:
    return " ".join(re.sub(r"(?<=\w)[-¬] *\n\s*(?=\w)", "", text).split())


def chunks(texts: Sequence[str]) -> Iterator[list[str]]:
    """Cut where most witnesses are anchored to the longest. One that lacks a chunk is left out."""
    words = [text.split() for text in texts]
    guide = max(words, key=len)
    chains = [_anchors(guide, own) for own in words]
    anchored = np.bincount(np.concatenate([ours for ours, _ in chains]), minlength=len(guide))
    tried = range(_CHUNK_WORDS, len(guide) - _CHUNK_WORDS, _CHUNK_WORDS)
    places = [at + int(anchored[at : at + _CHUNK_WORDS // 2].argmax()) for at in tried]
    cuts = np.array([np.interp(places, *chain) for chain in chains], int).T.tolist()
    for starts, ends in pairwise([[0] * len(words), *cuts, list(map(len, words))]):
        parts = [" ".join(own[a:b]) for own, a, b in zip(words, starts, ends, strict=True)]
        usual = statistics.median(map(len, parts))
        if usual:
            yield [part for part in parts if usual / 2 <= len(part)]


def _anchors(a: list[str], b: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """The places of the words that lie in runs of shared unique 3-grams."""
    numbers: dict[str, int] = {}
    coded = (np.array([numbers.setdefault(word, len(numbers)) for word in one]) for one in (a, b))
    runs = anchored_runs(*coded, 3)
    within = np.concatenate([np.arange(length) for length in runs.length])
    return runs.a.repeat(runs.length) + within, runs.b.repeat(runs.length) + within


def mafft(texts: Sequence[str]) -> str:
    parts = []
    with scratch() as folder:
        for chunk in chunks(texts):
            letters = dict(zip(_MAFFT_BYTES, sorted(set("".join(chunk))), strict=False))
            codes = {letter: byte for byte, letter in letters.items()}
            records = (b">w\n" + bytes(map(codes.__getitem__, text)) + b"\n" for text in chunk)
            (folder / "chunk").write_bytes(b"".join(records))
            command = ["mafft", "--text", "--quiet", str(folder / "chunk")]
            aligned = subprocess.run(command, capture_output=True, check=True).stdout
            rows = [row.replace(b"\n", b"") for row in aligned.split(b">w\n")[1:]]
            winners = (Counter(column).most_common(1)[0][0] for column in zip(*rows, strict=True))
            parts.append("".join(letters[byte] for byte in winners if byte != _GAP))
    return " ".join(parts)


def collatex(texts: Sequence[str]) -> str:
    from collatex import collate

    words = []
    for chunk in chunks(texts):
        witnesses = [
            {"id": str(at), "tokens": [{"t": word} for word in text.split()]}
            for at, text in enumerate(chunk)
        ]
        try:
            table = collate({"witnesses": witnesses}, segmentation=False)
        except Exception:  # it fails on some chunks, which then follow the first witness
            words.append(chunk[0])
            continue
        for column in zip(*(row.cells for row in table.rows), strict=True):
            readings = (" ".join(token.token_string for token in cell or ()) for cell in column)
            words.append(Counter(readings).most_common(1)[0][0])
    return " ".join(filter(None, words))


def isri_vote(texts: Sequence[str]) -> str:
    with scratch() as folder:
        paths = [folder / f"{at}.txt" for at in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text + "\n", encoding="utf-8")
        voted = subprocess.run(["vote", "-O", *map(str, paths)], capture_output=True, check=True)
    return voted.stdout.decode(errors="replace")


def peers() -> dict[str, Callable[[Sequence[str]], str] | None]:
    """None for one that is not installed."""
    return {
        "MAFFT": mafft if shutil.which("mafft") else None,
        "CollateX": collatex if importlib.util.find_spec("collatex") else None,
        "ISRI vote": isri_vote if shutil.which("vote") else None,
    }
