"""Search, related, check and cluster by meaning: python -m benchmarks.meaning_index

`--long` adds the same searches beside one Bible and beside eight.
"""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks.measuring import CORPORA, pecia, read_records, read_text, scratch, show
from benchmarks.search import BIBLES
from pecia import Client
from pecia.shared.meaning.sentences import sentence_spans

SETS = "news", "books", "scanned", "reworded"
# Shorter sentences, such as "He said so.", are in many places.
SHORTEST_LINE = 40


class Planted(NamedTuple):
    """`text` of the document `within` has its other version at `start:end` of `document`."""

    within: str
    text: str
    document: str
    start: int
    end: int

    @property
    def line(self) -> str:
        lines = [self.text[start:end] for start, end in sentence_spans(self.text)]
        long = [line for line in lines if len(line) >= SHORTEST_LINE] or lines
        return long[len(long) // 2]

    @property
    def series(self) -> list[str]:
        return [self.document.partition("/")[0]]


def corpus(name: str) -> Path:
    return CORPORA / f"meaning/{name}.corpus.jsonl.gz"


def planted(name: str) -> list[Planted]:
    """Each passage from one side, and next from the other."""
    texts = {one["id"]: one["text"] for one in read_records(corpus(name))}
    return [
        Planted(pair[a], texts[pair[a]][one[a]["start"] : one[a]["end"]], pair[b], **one[b])
        for pair in json.loads(read_text(CORPORA / f"meaning/{name}.gold.json.gz"))["pairs"]
        for one in pair["passages"]
        for a, b in ("ab", "ba")
    ]


def with_cpu(call: Callable[..., Any], *arguments: object, **options: object) -> tuple[Any, float]:
    started = time.process_time()
    return call(*arguments, **options), 1000 * (time.process_time() - started)


def f_score(found: set[Any], true: set[Any]) -> float:
    return 2 * len(found & true) / (len(found) + len(true))


def search(client: Client, name: str, passages: list[Planted], **options: Any) -> None:
    """A hit is right if it is the first, and lies in the passage that translates the line's."""
    right, times = [], []
    for one in passages:
        reply, took = with_cpu(client.search, name, one.line, series=one.series, **options)
        times.append(took)
        right.append(
            any(
                hit.document == one.document and one.start <= (hit.start + hit.end) / 2 < one.end
                for hit in reply.hits[:1]
            )
        )
    how = "by letters alone" if options else "by meaning"
    show(f"{name}: first hit right {how}, of {len(right)} lines", float(np.mean(right)))
    if not options:
        show("its median CPU time", float(np.median(times)), "ms")


def related(client: Client, name: str, passages: list[Planted]) -> None:
    """A document is found if it is given with a passage, whether by meaning or by letters."""
    found, times = set(), []
    for document, series in {one.within: one.series for one in passages}.items():
        reply, took = with_cpu(client.related, name, document, series=series)
        found |= {(document, hit.document) for hit in reply.hits if hit.passages}
        times.append(took)
    true = {(one.within, one.document) for one in passages}
    show(f"{name}: related documents, F1", f_score(found, true))
    show("its median CPU time", float(np.median(times)), "ms")


def check(client: Client, name: str, passages: list[Planted], how: str) -> None:
    """Each suspicious document is a deposit, and the collection counts only as its sources."""
    found, times = set(), []
    for one in read_records(corpus(name)):
        if one["series"] == "susp":
            options = {"series": ["src"], "translations": True, "meaning": name == "reworded"}
            reply, took = with_cpu(client.check, name, one["text"], **options)
            found |= {(one["id"], source.document) for source in reply.sources}
            times.append(took)
    true = {(one.within, one.document) for one in passages if one.series == ["src"]}
    show(f"{name}: a check's sources {how}, F1", f_score(found, true))
    show("its median CPU time", float(np.median(times)), "ms")


def cluster(client: Client, name: str, passages: list[Planted]) -> None:
    documents = [{"id": str(number), "text": one.text} for number, one in enumerate(passages)]
    reply, took = with_cpu(client.cluster, documents=documents, meaning=True)
    groups = defaultdict(list)
    for number, one in enumerate(reply.assignments):
        groups[one.cluster].append(number)
    found = {pair for group in groups.values() for pair in combinations(group, 2)}
    true = {(number, number + 1) for number in range(0, len(passages), 2)}
    show(f"{name}: clusters of passages, pairwise F1", f_score(found, true))
    characters = sum(len(one.text) for one in passages)
    show("its CPU time a million characters", 1000 * took / characters, "s")


def growth(home: Path, bibles: list[Path]) -> None:
    """The Bibles take the series of the English news, so that every search must pass over them."""
    name, passages = f"news and {len(bibles)} Bibles", planted("news")[::4]
    held = [one | {"series": "src"} for file in bibles for one in read_records(file)]
    size = sum(len(one["text"]) for one in held) / 1e6
    with Client(home=home) as client:
        client.add(name, held + read_records(corpus("news")))
        cost = pecia("index", "meaning", name, PECIA_HOME=home)
        show(f"{name}: CPU time to index {size:.0f} M characters", cost.cpu_seconds, "s")
        show("its size", client.get_index(name).meaning.bytes / size / 1e6, "bytes a character")
        cost = pecia("search", name, passages[0].line, PECIA_HOME=home)
        show("CPU time of one search as a whole process", cost.cpu_seconds, "s")
        show("its peak memory", cost.mebibytes, "MiB")
        search(client, name, passages)
        related(client, name, passages)
        client.add(name, [{"id": "new", "text": held[0]["text"][::-1]}])
        show("CPU time of a search after an add", with_cpu(client.search, name, "Licht")[1], "ms")


def main() -> None:
    for name in SETS:
        with scratch() as home, Client(home=home) as client:
            client.add(name, corpus(name))
            check(client, name, planted(name), "without the index")
            client.wait(client.index_meaning(name))
            check(client, name, planted(name), "with it")
            search(client, name, planted(name), meaning=False)
            for measure in (search, related, cluster):
                measure(client, name, planted(name))
    for count in (1, len(BIBLES)) if "--long" in sys.argv else ():
        with scratch() as home:
            growth(home, BIBLES[:count])


if __name__ == "__main__":
    main()
