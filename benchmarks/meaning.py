"""The cost of `--translations` and `--meaning`: python -m benchmarks.meaning [--long]

`--long` adds the quality of `find` on the sets for letters, with either option on.
"""

import csv
import io
import json
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import (
    CORPORA,
    SHARED,
    Cost,
    pecia,
    read_records,
    read_text,
    run,
    scratch,
    show,
    write_records,
)

_NEWS = CORPORA / "meaning/news"
_LINES = ("large-papyri", "latin-vulgates", "chinese-bible", "arabic-quran")
_LINES_A_TEXT = 40
_SMALL, _LARGE = 2_500_000, 25_000_000


def _background() -> Iterator[dict[str, str]]:
    """English in real OCR and in print, Greek, Latin, Chinese and Arabic. Each is one series."""
    for name in ("stories/wire.corpus", "reuse/pan.corpus", "reuse/bibles/ylt"):
        for one in read_records(CORPORA / f"{name}.jsonl.gz"):
            yield {"id": f"{name}/{one['id']}", "series": name, "text": one["text"]}
    for name in _LINES:
        rows = csv.DictReader(io.StringIO(read_text(CORPORA / f"cluster/{name}.csv.gz")))
        lines = [row["text"] for row in rows]
        for at in range(0, len(lines), _LINES_A_TEXT):
            text = "\n".join(lines[at : at + _LINES_A_TEXT])
            yield {"id": f"{name}/{at}", "series": name, "text": text}


def mixed(folder: Path, size: int) -> Path:
    """The translated news, and as even a sample of the background as makes up the size."""
    corpus, background = read_records(Path(f"{_NEWS}.corpus.jsonl.gz")), list(_background())
    wanted = size - sum(len(one["text"]) for one in corpus)
    share, owed = wanted / sum(len(one["text"]) for one in background), 0.0
    for one in background:
        owed += share * len(one["text"])
        if owed >= len(one["text"]):
            corpus.append(one)
            owed -= len(one["text"])
    return write_records(folder / "mixed.jsonl", corpus)


def millions(corpus: Path) -> float:
    return sum(len(one["text"]) for one in read_records(corpus)) / 1e6


def found(folder: Path, corpus: Path, *options: str) -> Cost:
    return pecia("find", corpus, *options, "--out", folder / "found")


def figures(folder: Path, gold: Path) -> dict[str, float]:
    scorer, matches = SHARED / "score/reuse.py", folder / "found/matches.jsonl"
    scores: dict[str, float] = json.loads(run(sys.executable, scorer, gold, matches).printed)
    return scores


def translations(folder: Path) -> None:
    """What the option adds to the cost of a plain `find`."""
    added = []
    for size in (_SMALL, _LARGE):
        corpus = mixed(folder, size)
        plain, cost = found(folder, corpus), found(folder, corpus, "--translations")
        added.append((cost.cpu_seconds - plain.cpu_seconds) / millions(corpus))
        name = f"--translations, {millions(corpus):.3g} M characters in many languages"
        show(name, added[-1], "CPU s a million", at_most=5)
        beside = cost.mebibytes - corpus.stat().st_size / 2**20
        show("the whole process's peak, less the corpus", beside, "MiB", at_most=1024)
        recall = figures(folder, Path(f"{_NEWS}.gold.json.gz"))["recall"]
        show("the translated news that is found in it", 100 * recall, "%")
    show("the cost of a character at ten times the size", added[1] / added[0], "times", at_most=1.3)


def meaning(folder: Path) -> None:
    for name, corpus in (
        ("news beside a novel", CORPORA / "meaning/crowded.corpus.jsonl.gz"),
        ("many languages", mixed(folder, _SMALL)),
    ):
        plain, cost = found(folder, corpus), found(folder, corpus, "--meaning")
        added = (cost.cpu_seconds - plain.cpu_seconds) / millions(corpus)
        show(f"--meaning, {name}", added, "CPU s a million", at_most=60)
        show("its peak memory", cost.mebibytes, "MiB")


def two_articles(folder: Path) -> None:
    texts = {one["id"]: one["text"] for one in read_records(Path(f"{_NEWS}.corpus.jsonl.gz"))}
    pair = json.loads(read_text(Path(f"{_NEWS}.gold.json.gz")))["pairs"][0]
    for side in "ab":
        (folder / f"{side}.txt").write_text(texts[pair[side]], "utf-8")
    cost = pecia("compare", folder / "a.txt", folder / "b.txt", "--translations", repeat=5)
    show("compare --translations, two articles", cost.seconds, "s", at_most=2)
    show("its CPU time", cost.cpu_seconds, "s")


def letters_kept(folder: Path) -> None:
    targets = tomllib.loads(read_text(SHARED / "score/targets.toml"))["find"]
    for name, measures in targets.items():
        corpus, gold = (CORPORA / f"reuse/{name}.{one}.gz" for one in ("corpus.jsonl", "gold.json"))
        found(folder, corpus)
        plain = figures(folder, gold)
        for option in ("--translations", "--meaning"):
            found(folder, corpus, option)
            scores = figures(folder, gold)
            for measure in measures:
                change = scores[measure] - plain[measure]
                show(f"{option}, change in {measure} on {name}", change, at_least=-0.01)


def main() -> None:
    pecia("model")
    with scratch() as folder:
        two_articles(folder)
        translations(folder)
        meaning(folder)
        if "--long" in sys.argv:
            letters_kept(folder)


if __name__ == "__main__":
    main()
