"""`find` and `compare` against their targets: python -m benchmarks.find"""

import random
from pathlib import Path

from benchmarks.measuring import (
    CORPORA,
    pecia,
    read_records,
    read_text,
    scratch,
    show,
    write_records,
)
from tests.invented import misread

BIBLES = CORPORA / "reuse/bibles"
BOOK = CORPORA / "consensus/book"
PENTATEUCH = ("GEN", "EXO", "LEV", "NUM", "DEU")
COPIES = 5000


def pentateuch(folder: Path) -> Path:
    chapters = (one for file in sorted(BIBLES.iterdir()) for one in read_records(file))
    chosen = (one for one in chapters if one["id"].partition("/")[2].startswith(PENTATEUCH))
    return write_records(folder / "pentateuch.jsonl", chosen)


def bibles(folder: Path) -> None:
    for name, corpus, seconds, mebibytes in (
        ("Genesis to Deuteronomy in eight Bibles", pentateuch(folder), 3.5, 600),
        ("eight Bibles", BIBLES, 15, 1536),
    ):
        cost = pecia("find", corpus, "--out", folder / "found", repeat=2)
        show(f"find, {name}", cost.seconds, "s", at_most=seconds)
        show("its peak memory", cost.mebibytes, "MiB", at_most=mebibytes)


def much_reprinted(folder: Path) -> None:
    """Each copy has 8% noise and lies between two stretches of a novel that no other has."""
    novel = read_text(BOOK / "truth.txt.gz")
    paragraph = read_text(CORPORA / "consensus/finn/truth.txt.gz")[5000:5700]
    size = len(novel) // (2 * COPIES)
    fillers = [novel[start : start + size] for start in range(0, len(novel), size)]
    random.Random(0).shuffle(fillers)
    texts = (f"{fillers[n]} {misread(paragraph, 0.08, n)} {fillers[~n]}" for n in range(COPIES))
    corpus = ({"id": str(n), "text": text} for n, text in enumerate(texts))
    cost = pecia("find", write_records(folder / "copies.jsonl", corpus), "--out", folder / "found")
    family = read_records(folder / "found/families.jsonl")[0]
    gathered = len({one["document"] for one in family["passages"]})
    show(f"find, {COPIES:,} noisy copies of a paragraph", cost.seconds, "s", at_most=30)
    show("copies in the largest family", 100 * gathered / COPIES, "%", at_least=99)


def repetition(folder: Path) -> None:
    for name, unit in (("letter", "a"), ("line", "All work and no play makes a dull clerk.\n")):
        corpus = ({"id": side, "text": unit * (10**6 // len(unit))} for side in "ab")
        path = write_records(folder / "repeated.jsonl", corpus)
        cost = pecia("find", path, "--repeats", "--out", folder / "found")
        show(f"find, two megabytes of one {name}", cost.seconds, "s", at_most=10)


def start_up(folder: Path) -> None:
    show("--help", pecia("--help", repeat=5).seconds, "s", at_most=0.3)
    cold = pecia("find", "examples/reprints", "--out", folder, PECIA_CACHE=folder / "cache")
    show("first find on a machine, which compiles", cold.seconds, "s", at_most=30)


def main() -> None:
    with scratch() as folder:
        bibles(folder)
        much_reprinted(folder)
        repetition(folder)
        start_up(folder)
    copies = sorted((BOOK / "witnesses").iterdir())[:2]
    cost = pecia("compare", *copies, "--json", repeat=2)
    show("compare, two copies of a novel", cost.seconds, "s", at_most=3)


if __name__ == "__main__":
    main()
