"""The index, search, related and check against their targets: python -m benchmarks.search

`--long` adds 2,000 single adds, and a library of whole books.
"""

import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from importlib.util import find_spec
from itertools import groupby
from json import dumps
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import numpy as np
from rapidfuzz import fuzz, process

from benchmarks.measuring import CORPORA, pecia, read_records, scratch, show
from pecia import Client
from tests.deployment import Process
from tests.invented import misread

REUSE = CORPORA / "reuse"
BIBLES = sorted((REUSE / "bibles").iterdir())
SINGLE_ADDS = 2000
# The slow methods answer one query in so many. It is odd, as clean and noisy ones alternate.
PEER_SAMPLE = 7


class Server:
    """Asked through the standard library's client, which adds least to the time."""

    def __init__(self, running: Process) -> None:
        self.client = Client(running.rest)
        self._port = running.port

    def milliseconds(self, calls: Iterable[tuple[str, object]]) -> list[float]:
        """Each call is a path, and a body or None. The first only warms up."""
        connection, times = HTTPConnection("127.0.0.1", self._port), []
        for path, body in calls:
            content = None if body is None else dumps(body).encode()
            started = time.perf_counter()
            connection.request("POST" if content else "GET", f"/v1/collections/{path}", content)
            reply = connection.getresponse()
            reply.read()
            times.append(1000 * (time.perf_counter() - started))
            assert reply.status == 200
        connection.close()
        return times[1:]

    def searches(self, collection: str) -> list[float]:
        paths = (f"{collection}/search?{urlencode({'q': text})}" for text in queries())
        return self.milliseconds((path, None) for path in paths)


@contextmanager
def serving(home: Path, *, timed: bool = False) -> Iterator[Server]:
    started = time.perf_counter()
    with Process(home / "log", settings={"PECIA_HOME": str(home)}) as running:
        running.wait_until_ready()
        if timed:
            show("server ready", time.perf_counter() - started, "s", at_most=3)
            pages = Path(f"/proc/{running.running.pid}/statm").read_text().split()[1]
            show("its memory then", int(pages) * os.sysconf("SC_PAGE_SIZE") / 2**20, "MiB")
        yield Server(running)


def queries() -> list[str]:
    return [one["text"] for one in read_records(REUSE / "search.queries.jsonl.gz")]


def chapters() -> list[dict[str, str]]:
    return [chapter for file in BIBLES for chapter in read_records(file)]


def percentiles(name: str, times: list[float], at_most: float | None = None) -> None:
    show(f"{name}, median", float(np.median(times)), "ms")
    show(f"{name}, 95th percentile", float(np.percentile(times, 95)), "ms", at_most=at_most)


def seconds(call: Callable[..., object], *arguments: object, **options: object) -> float:
    started = time.perf_counter()
    call(*arguments, **options)
    return time.perf_counter() - started


def latency(home: Path) -> None:
    cost = pecia("add", "bibles", *BIBLES, PECIA_HOME=home)
    texts = {chapter["id"]: chapter["text"] for chapter in chapters()}
    size = sum(file.stat().st_size for file in (home / "index").rglob("*.segment"))
    show("add the eight Bibles", cost.seconds, "s", at_most=15)
    show("its peak memory", cost.mebibytes, "MiB")
    show("index on disk", size / sum(map(len, texts.values())), "bytes a character", at_most=12)
    ids = [one["id"] for one in read_records(REUSE / "related.queries.jsonl.gz")]
    with serving(home, timed=True) as server:
        percentiles("search", server.searches("bibles"), 10)
        related = ((f"bibles/related?{urlencode({'document': one})}", None) for one in ids)
        percentiles("related", server.milliseconds(related), 30)
        deposits = [("bibles/check", {"text": misread(texts[one], 0.03)}) for one in ids]
        percentiles("check of a chapter", server.milliseconds(deposits), 50)

        def add_and_find(name: str) -> None:
            text = texts[name][::-1]
            server.client.add_documents("bibles", [{"id": f"new {name}", "text": text}])
            assert server.client.search("bibles", text[:60]).hits[0].document == f"new {name}"

        slowest = max(seconds(add_and_find, name) for name in ids[:20])
        show("add a chapter and find it, slowest of 20", slowest, "s", at_most=0.5)


def growth(home: Path) -> None:
    everything = chapters()
    bulk, singles = everything[:-SINGLE_ADDS], everything[-SINGLE_ADDS:]
    with serving(home) as server:
        server.client.add("at once", everything)
        server.client.add("singly", bulk)
        took = [seconds(server.client.add, "singly", [chapter]) for chapter in singles]
        percentiles(f"each of {SINGLE_ADDS:,} single adds", [1000 * one for one in took])
        show("segments after them", server.client.get_index("singly").segments)
        after, before = (
            np.percentile(server.searches(name), 95) for name in ("singly", "at%20once")
        )
        show("search then, against one bulk add", float(after / before), "times", at_most=2)


def books(home: Path) -> None:
    """A library of whole books, and deposits that are not in it."""

    def book_of(chapter: dict[str, str]) -> str:
        return chapter["id"].partition(".")[0]

    texts = {
        name: "\n\n".join(chapter["text"] for chapter in held)
        for name, held in groupby(chapters(), book_of)
    }
    bible = "\n\n".join(text for name, text in texts.items() if name.startswith("kjv/"))
    with serving(home) as server:
        held = ({"id": name, "text": text} for name, text in texts.items() if name[:4] != "kjv/")
        server.client.add("books", held)
        percentiles("search in whole books", server.searches("books"))
        check, related = server.client.check, server.client.related_to_text
        check("books", texts["kjv/GEN"][:5000])
        show("related to Genesis", seconds(related, "books", texts["kjv/GEN"]), "s")
        show("check of Genesis", seconds(check, "books", texts["kjv/GEN"]), "s")
        show("check of a whole Bible", seconds(check, "books", bible), "s")


def quality(
    name: str, task: str, ask: Callable[[dict[str, str]], list[str]], every: int = 1
) -> None:
    """R-precision and the time in process, on every so many queries."""
    asked, gold = (read_records(REUSE / f"{task}.{part}.jsonl.gz") for part in ("queries", "gold"))
    ask(asked[0])
    shares, times = [], []
    for query, labels in list(zip(asked, gold, strict=True))[::every]:
        started = time.perf_counter()
        ranking = [one for one in ask(query) if one != query["id"]]
        times.append(1000 * (time.perf_counter() - started))
        relevant = set(labels["relevant"])
        shares.append(len(relevant.intersection(ranking[: len(relevant)])) / len(relevant))
    show(f"{task}, {name}: R-precision on {len(shares)} queries", float(np.mean(shares)))
    show("its median time in process", float(np.median(times)), "ms")


def search_peers(home: Path) -> None:
    held = [one for one in chapters() if one["series"] not in ("kjv", "geneva")]
    texts = {one["id"]: one["text"].lower() for one in held}
    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIRTUAL TABLE texts USING fts5(id UNINDEXED, text, tokenize=trigram)")
    database.executemany("INSERT INTO texts VALUES (?, ?)", texts.items())

    def trigrams(query: dict[str, str]) -> list[str]:
        text = query["text"].replace('"', " ")
        wanted = " OR ".join(f'"{text[at : at + 3]}"' for at in range(len(text) - 2))
        ranked = "SELECT id FROM texts WHERE texts MATCH ? ORDER BY rank LIMIT 10"
        return [name for (name,) in database.execute(ranked, [wanted])]

    def scan(query: dict[str, str]) -> list[str]:
        found = process.extract(query["text"].lower(), texts, scorer=fuzz.partial_ratio, limit=10)
        return [name for _, _, name in found]

    with Client(home=home) as client:
        client.add("six", held)

        def own(query: dict[str, str]) -> list[str]:
            return [hit.document for hit in client.search("six", query["text"]).hits]

        for name, ask in (("Pecia", own), ("RapidFuzz scan", scan), ("FTS5 trigrams", trigrams)):
            quality(name, "search", ask, PEER_SAMPLE)


def related_peers(home: Path) -> None:
    with Client(home=home) as client:
        for method, every in (("passages", 1), ("jsd", PEER_SAMPLE)):

            def own(query: dict[str, str], method: Any = method) -> list[str]:
                hits = client.related("bibles", query["id"], method=method, passages=0).hits
                return [hit.document for hit in hits]

            quality(f"Pecia by {method}", "related", own, every)
    if not find_spec("sklearn"):
        print("| related, word TF-IDF | missing | |")
        return
    from sklearn.feature_extraction.text import TfidfVectorizer

    ids, texts = zip(*((one["id"], one["text"]) for one in chapters()), strict=True)
    vectors = TfidfVectorizer(sublinear_tf=True).fit_transform(texts)
    by_word = vectors.T.tocsr()

    def cosine(query: dict[str, str]) -> list[str]:
        scores = (vectors[ids.index(query["id"])] @ by_word).toarray()[0]
        return [ids[at] for at in np.argsort(-scores)[:11]]

    quality("word TF-IDF", "related", cosine)


def main() -> None:
    with scratch() as home:
        latency(home)
        related_peers(home)
        search_peers(home)
    for part in (growth, books) if "--long" in sys.argv else ():
        with scratch() as home:
            part(home)


if __name__ == "__main__":
    main()
