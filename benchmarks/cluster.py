"""Clustering: accuracy, and time and memory beside rensa and datasketch.

`--long` adds a million texts, awkward input and stored clusters. The name of a part, such as
`million`, runs it alone.
"""

import csv
import filecmp
import gzip
import json
import random
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from importlib.util import find_spec
from itertools import count, islice
from pathlib import Path

import numpy as np

from benchmarks.measuring import CORPORA, SHARED, Cost, median_seconds, pecia, run, scratch, show
from pecia import Client
from pecia.services.clustering.evaluation import score
from pecia.services.gateway.server import serving
from pecia.shared.settings import Settings
from pecia.shared.transport.local import LocalTransport

SETS = CORPORA / "cluster"
BIBLES = SETS / "large-bibles.csv.gz"
LEAST_ARI = {
    "dbbe-verses": 0.98,
    "dbbe-poems": 0.83,
    "greek-manuscripts": 0.965,
    "english-bibles": 0.91,
    "latin-vulgates": 0.977,
    "arabic-quran": 0.93,
    "chinese-bible": 0.955,
    "large-bibles": 0.85,
}
MILLION = 1_000_000
# Vowels stay as they are, so that the folding of spelling still applies to a disguised text.
CONSONANTS = ("bcdfghklmnpqrstxz", "βγδζθκλμνξπρτφχψ")


def column(path: Path, name: str) -> dict[str, str]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return {row["id"]: row[name] for row in csv.DictReader(file)}


def write_texts(path: Path, rows: Iterable[tuple[object, str]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text")])
        csv.writer(file).writerows(rows)
    return path


def ari(groups: dict[str, str], result: Path) -> float:
    clusters = column(result, "cluster")
    sides = ([side[name] for name in groups] for side in (groups, clusters))
    return score(*(np.unique(side, return_inverse=True)[1] for side in sides)).ari


def true_groups(name: str) -> dict[str, str]:
    return column(SETS / f"{name}.gold.csv.gz", "group")


def show_cost(name: str, cost: Cost, mebibytes: float | None = None) -> None:
    show(f"{name}: time", cost.seconds, "s")
    show(f"{name}: memory", cost.mebibytes, "MiB", at_most=mebibytes)


def accuracy(folder: Path) -> None:
    for name, least in LEAST_ARI.items():
        pecia("cluster", SETS / f"{name}.csv.gz", "--out", folder / "out.csv")
        show(f"`{name}`: ARI", ari(true_groups(name), folder / "out.csv"), at_least=least)
    papyri = pecia("cluster", SETS / "large-papyri.csv.gz", "--out", folder / "out.csv", "--json")
    show("`large-papyri`: largest cluster", json.loads(papyri.printed)["largest"], "texts")


def peers(folder: Path) -> None:
    groups, out = true_groups("large-bibles"), folder / "out.csv"
    ours = pecia("cluster", BIBLES, "--out", out, repeat=2)
    show_cost("`large-bibles`", ours, mebibytes=400)
    for library in ("rensa", "datasketch"):
        name = f"`large-bibles`, {library}"
        if find_spec(library) is None:
            print(f"| {name} | missing | |")
            continue
        settings = "--library", library, "--shingle", 3, "--threshold", 0.5
        theirs = run(sys.executable, SHARED / "peers/cluster.py", BIBLES, out, *settings)
        show(f"{name}: ARI", ari(groups, out))
        show_cost(name, theirs)
        show(f"`large-bibles`: time over {library}'s", ours.seconds / theirs.seconds, at_most=0.5)


def chapters(folder: Path) -> None:
    """Long texts. A chapter's true group is its number, though some chapters repeat others."""
    editions = "kjv", "geneva", "tyndale", "webster", "asv", "ylt", "douay"
    files = [CORPORA / f"reuse/bibles/{edition}.jsonl.gz" for edition in editions]
    pecia("cluster", *files, "--out", folder / "out.csv")
    groups = {name: name.partition("/")[2] for name in column(folder / "out.csv", "id")}
    show("the chapters of seven Bibles: ARI", ari(groups, folder / "out.csv"))


def disguised(texts: dict[str, str]) -> Iterator[tuple[str, str]]:
    """The texts again and again, each time with their consonants exchanged in another way."""
    for turn in count():
        shuffled = ("".join(random.Random(turn).sample(one, len(one))) for one in CONSONANTS)
        table = str.maketrans("".join(CONSONANTS), "".join(shuffled))
        yield from (
            (f"{turn}/{name}", text.lower().translate(table)) for name, text in texts.items()
        )


def million(folder: Path) -> None:
    corpus = write_texts(folder / "in.csv", islice(disguised(column(BIBLES, "text")), MILLION))
    base = pecia("cluster", BIBLES, "--out", folder / "out.csv", repeat=2)
    cost = pecia("cluster", corpus, "--out", folder / "out.csv", "--memory", "1GiB")
    show_cost("a million texts", cost, mebibytes=1024)
    show("a million texts: time over `large-bibles`'", cost.seconds / base.seconds, at_most=12)
    known = true_groups("large-bibles")
    groups = {
        f"{turn}/{name}": f"{turn}/{group}"
        for turn in range(MILLION // len(known))
        for name, group in known.items()
    }
    show("a million texts: ARI", ari(groups, folder / "out.csv"))


def miscopied(text: str, chance: random.Random) -> str:
    letters = list(text)
    for _ in range(len(text) // 25):
        letters[chance.randrange(len(text))] = chance.choice(text)
    return "".join(letters)


def awkward(folder: Path) -> None:
    out, chance = folder / "out.csv", random.Random(1)
    verse = next(text for text in column(BIBLES, "text").values() if 100 < len(text) < 120)
    for size in (50_000, 500_000):
        same = write_texts(folder / "in.csv", ((number, verse) for number in range(size)))
        show(f"{size:,} identical texts", pecia("cluster", same, "--out", out).seconds, "s")
    copies = write_texts(folder / "in.csv", ((n, miscopied(verse, chance)) for n in range(50_000)))
    show("50,000 miscopies of one verse", pecia("cluster", copies, "--out", out).seconds, "s")
    low = pecia("cluster", BIBLES, "--out", out, "--threshold", 0.05)
    show_cost("`large-bibles`, threshold 0.05", low)
    pecia("cluster", BIBLES, "--out", out)
    least = pecia("cluster", BIBLES, "--out", folder / "spilt.csv", "--memory", "1MB")
    show_cost("`large-bibles`, all on disk", least)
    if not filecmp.cmp(out, folder / "spilt.csv", shallow=False):
        raise RuntimeError("the memory budget changed the result")


def stored(folder: Path) -> None:
    texts = column(BIBLES, "text")
    documents = [{"id": name, "text": text} for name, text in texts.items()]
    some = list(islice(texts.values(), 100))
    transport = LocalTransport(Settings(home=folder / "home", database_url=None))
    with closing(transport), serving(transport.context) as addresses:
        here, rest = Client(transport=transport), Client(addresses.rest)
        here.add("bibles", documents)
        job = median_seconds(lambda: rest.wait(rest.cluster_collection("bibles")), 1)
        show("`large-bibles` as a job, stored", job, "s")
        calls = {
            "a page of clusters": lambda: rest.list_clusters("bibles"),
            "a search": lambda: rest.list_clusters("bibles", q="in the beginning"),
            "the largest cluster": lambda: rest.get_cluster("bibles", 1),
            "looking up a text": lambda: rest.look_up_clusters("bibles", some[:1]),
            "looking up 100 texts": lambda: rest.look_up_clusters("bibles", some),
            "the CSV export": lambda: rest.export_clusters("bibles"),
        }
        for name, call in calls.items():
            show(f"stored, REST: {name}", 1000 * median_seconds(call, 3), "ms")


QUICK = accuracy, chapters, peers
LONG = million, awkward, stored


def main() -> None:
    named = [part for part in QUICK + LONG if part.__name__ in sys.argv[1:]]
    for part in named or (QUICK + LONG if "--long" in sys.argv else QUICK):
        with scratch() as folder:
            part(folder)


if __name__ == "__main__":
    main()
