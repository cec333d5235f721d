"""`add`, and then search, `related` and `check` through a server, on a month and on the year.

Tantivy is timed too where it is installed, and 32 clients where the eight Bibles are at hand.
"""

import json
import random
import re
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from importlib.util import find_spec
from itertools import cycle
from pathlib import Path
from statistics import mean, median
from typing import Any
from urllib.parse import urlencode

import psutil

from benchmarks import load
from benchmarks import search as bibles
from benchmarks.measuring import CORPORA, scratch
from benchmarks.side_by_side import Program, Year, compare
from tests.deployment import PECIA, Process
from tests.invented import misread

_QUERIES, _QUERY_LENGTH, _NOISE = 400, 50, 0.08
_PAGES = 30
_WARMING_SECONDS, _LOAD_SECONDS = 10, 20
# The unit of each row, and its goal on the year.
_ROWS: dict[str, tuple[str, dict[str, float]]] = {
    "`add`": ("s", {"times": 1.6}),
    "`add`: CPU": ("s", {}),
    "`add`: memory": ("MiB", {}),
    "`add`: on disk": ("GB", {"at_most": 3.5}),
    "the first search after a start": ("s", {"at_most": 0.5}),
    "a search, median": ("ms", {"at_most": 7}),
    "a search: CPU": ("ms", {}),
    "a search: the page is in the top ten": ("%", {"at_least": 96}),
    "`related`, median": ("ms", {"at_most": 100}),
    "`related`: CPU": ("ms", {}),
    "`check` of a page, median": ("ms", {"at_most": 60}),
    "`check` of a page: CPU": ("ms", {}),
    "add one more page and find it": ("s", {}),
}


def rows(year: Year) -> None:
    for label, months in (("a month", year.months[:1]), ("the year", year.months)):
        pages = _sample(months)
        figures = [_figures(program, months, pages) for program in year.programs]
        for name, (unit, goal) in _ROWS.items():
            goal = goal if label == "the year" else {"at_least": 0} if "at_least" in goal else {}
            compare(f"{name}, {label}", [one[name] for one in figures], unit, **goal)
    if find_spec("tantivy"):
        _tantivy(year.months, _queries(pages))
    if CORPORA.exists():
        rates, costs = zip(*map(_under_load, year.programs), strict=True)
        compare("32 clients searching the eight Bibles", rates, "a second", at_least=400)
        compare("32 clients searching the eight Bibles: CPU", costs, "ms a search")


def _each_page(months: list[Path]) -> Iterator[dict[str, str]]:
    for month in months:
        with month.open(encoding="utf-8") as lines:
            yield from map(json.loads, lines)


def _sample(months: list[Path]) -> list[dict[str, str]]:
    chance, pages = random.Random(0), []
    for month in months:
        held = [one for one in _each_page([month]) if len(one["text"]) > _QUERY_LENGTH]
        pages += chance.sample(held, min(-(-_QUERIES // len(months)), len(held)))
    chance.shuffle(pages)
    return pages


def _queries(pages: list[dict[str, str]]) -> list[tuple[str, str]]:
    """Each page's id, and a misread piece of it."""
    chance = random.Random(0)
    starts = (chance.randrange(len(one["text"]) - _QUERY_LENGTH) for one in pages)
    return [
        (one["id"], misread(one["text"][start : start + _QUERY_LENGTH], _NOISE, start))
        for one, start in zip(pages, starts, strict=True)
    ]


@contextmanager
def _serving(program: Program, home: Path) -> Iterator[Process]:
    server = Process(home / "log", settings={"PECIA_HOME": str(home)})
    server.command[: len(PECIA)] = program.command
    with server:
        yield server.wait_until_ready()


def _cpu_seconds(server: Process) -> float:
    parent = psutil.Process(server.running.pid)
    return sum(sum(one.cpu_times()[:2]) for one in [parent, *parent.children(recursive=True)])


def _ask(server: Process, calls: list[tuple[str, object]]) -> tuple[list[Any], float, float]:
    """The replies to paths and bodies, the median milliseconds, and the server's CPU for each."""
    replies, times, before = [], [], _cpu_seconds(server)
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        for path, body in calls:
            content = None if body is None else json.dumps(body).encode()
            started = time.perf_counter()
            connection.request("POST" if content else "GET", f"/v1/collections/c/{path}", content)
            reply = connection.getresponse()
            replies.append(reply.read())
            times.append(1000 * (time.perf_counter() - started))
            assert reply.status < 300, replies[-1]
    cpu = 1000 * (_cpu_seconds(server) - before) / len(calls)
    return list(map(json.loads, replies)), median(times), cpu


def _figures(program: Program, months: list[Path], pages: list[dict[str, str]]) -> dict[str, float]:
    """By the names of `_ROWS`."""
    queries = _queries(pages)
    searches = [(f"search?{urlencode({'q': text})}", None) for _, text in queries]
    with scratch() as home:
        # This compiles the kernels.
        with _serving(program, home):
            pass
        cost, _ = program.run("add", "c", *months, PECIA_HOME=home)
        size = sum(one.stat().st_size for one in home.rglob("*") if one.is_file())
        figures = [cost.seconds, cost.cpu_seconds, cost.mebibytes, size / 1e9]
        with _serving(program, home) as server:
            figures.append(_ask(server, searches[:1])[1] / 1000)
            replies, *taken = _ask(server, searches)
            found = ([hit["document"] for hit in one["hits"]] for one in replies)
            figures += *taken, _share_found(queries, found)
            some = pages[:_PAGES]
            related = [(f"related?{urlencode({'document': one['id']})}", None) for one in some]
            figures += _ask(server, related)[1:]
            checks = [("check", {"text": one["text"], "exclude": [one["id"]]}) for one in some]
            figures += _ask(server, checks)[1:]
            text, started = pages[0]["text"][::-1], time.perf_counter()
            adding = "documents", {"documents": [{"id": "new", "text": text}]}
            replies, *_ = _ask(server, [adding, (f"search?{urlencode({'q': text[:99]})}", None)])
            assert replies[1]["hits"][0]["document"] == "new"
            figures.append(time.perf_counter() - started)
    return dict(zip(_ROWS, figures, strict=True))


def _share_found(queries: list[tuple[str, str]], found: Iterator[list[str]]) -> float:
    return 100 * mean(page in hits for (page, _), hits in zip(queries, found, strict=True))


def _under_load(program: Program) -> tuple[float, float]:
    """Searches a second, and the server's CPU milliseconds for each."""
    paths = cycle(f"/v1/collections/c/search?{urlencode({'q': one})}" for one in bibles.queries())
    with scratch() as home:
        program.run("add", "c", *bibles.BIBLES, PECIA_HOME=home)
        with _serving(program, home) as server:
            load.asked_at_once(server, "", paths, _WARMING_SECONDS)
            before = _cpu_seconds(server)
            answers, _ = load.asked_at_once(server, "", paths, _LOAD_SECONDS)
            assert all(status == 200 for status, _ in answers)
            cpu = 1000 * (_cpu_seconds(server) - before) / len(answers)
    return len(answers) / _LOAD_SECONDS, cpu


def _tantivy(months: list[Path], queries: list[tuple[str, str]]) -> None:
    """In process, for any of the query's words, each also at one edit."""
    import tantivy

    builder = tantivy.SchemaBuilder()
    builder.add_text_field("id", stored=True, tokenizer_name="raw")
    builder.add_text_field("text", stored=True)
    with scratch() as folder:
        index, started = tantivy.Index(builder.build(), str(folder)), time.perf_counter()
        writer = index.writer()
        for page in _each_page(months):
            writer.add_document(tantivy.Document(id=page["id"], text=page["text"]))
        writer.commit()
        writer.wait_merging_threads()
        compare("Tantivy: index the year", [time.perf_counter() - started], "s")
        compare("Tantivy: on disk", [sum(f.stat().st_size for f in folder.iterdir()) / 1e9], "GB")
        index.reload()
        searcher, times, found = index.searcher(), [], []
        for _, text in queries:
            started = time.perf_counter()
            words = " ".join(re.findall(r"[^\W_]+", text.lower()))
            query = index.parse_query(words, ["text"], fuzzy_fields={"text": (False, 1, True)})
            found.append([searcher.doc(hit)["id"][0] for _, hit in searcher.search(query, 10).hits])
            times.append(1000 * (time.perf_counter() - started))
    compare("Tantivy: a fuzzy search, median", [median(times)], "ms")
    compare("Tantivy: the page is in the top ten", [_share_found(queries, iter(found))], "%")
