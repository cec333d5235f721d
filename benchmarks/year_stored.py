"""A stored `find` on the year, reruns after a day's pages, and the lists of what it has stored.

Only this version is run: an earlier one has few of these lists, and reads every text for a rerun.
"""

import json
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any, get_args

import httpx

from benchmarks.measuring import scratch
from benchmarks.side_by_side import Year, compare, compare_runs
from pecia.shared.contracts.families import FamilyOrder
from tests.deployment import Process

_DAYS = 4
_REPEATS, _DEEP_PAGES = 3, 20
# As the web page asks.
_ENTRIES = {"copies": 1, "page_size": 50}

Asked = tuple[str, dict[str, Any]]


def rows(year: Year) -> None:
    program = year.programs[0]
    find = "find", "--collection", "c", "--store-only"
    with scratch() as folder:
        home = folder / "home"
        rest, *days = _last_days(year.months[-1], folder)
        # This compiles the kernels.
        with _server(home) as server:
            server.wait_until_ready()
        program.run("add", "c", *year.months[:-1], rest, PECIA_HOME=home)
        compare_runs("stored `find`, the year", [program.run(*find, PECIA_HOME=home)])
        for day in days:
            program.run("add", "c", day, PECIA_HOME=home)
            cost, _ = program.run(*find, "--json", PECIA_HOME=home)
            name = f"stored `find` after {json.loads(cost.printed)['searched_documents']} pages"
            compare(name, [cost.seconds], "s", at_most=5)
            compare(f"{name}: CPU", [cost.cpu_seconds], "s")
        with _server(home) as server:
            for name, milliseconds in list_times(server.wait_until_ready(), "c"):
                compare(name, [milliseconds], "ms", at_most=200)


def list_times(server: Process, collection: str) -> Iterator[tuple[str, float]]:
    """Each list's name, and its median milliseconds over HTTP."""
    with httpx.Client(trust_env=False, timeout=None) as http:

        def get(path: str, fields: dict[str, Any]) -> Any:
            address = f"{server.rest}/v1/collections/{collection}/{path}"
            return http.get(address, params=fields).raise_for_status().json()

        def timed(path: str, fields: dict[str, Any]) -> float:
            started = time.perf_counter()
            get(path, fields)
            return 1000 * (time.perf_counter() - started)

        [largest] = get("families", {"page_size": 1, "copies": 2})["families"]
        [pair] = get("series-pairs", {"limit": 1})["pairs"]
        for path, fields in _lists(largest, pair):
            name = " ".join([path, *(f"{one}={value}" for one, value in fields.items())])
            asked = _ENTRIES | fields if path == "families" else fields
            yield f"`{name}`", median(timed(path, asked) for _ in range(_REPEATS))
        for path, fields in (("families", _ENTRIES), ("matches", {"order": "length"})):
            token = ""
            for _ in range(_DEEP_PAGES):
                later = fields | {"page_size": 1000, "page_token": token}
                token = get(path, later)["next_page_token"]
            yield f"`{path}`, a deep page", timed(path, fields | {"page_token": token})


def _lists(family: dict[str, Any], pair: dict[str, Any]) -> Iterator[Asked]:
    one, other = (copy["document"] for copy in family["passages"])
    of_documents = [
        {"series": pair["a"]},
        {"date_from": "1916-03", "date_to": "1916-03"},
        {"date_from": "1916-02"},
    ]
    filters = [
        *({}, {"forms": "hide"}, {"forms": "only"}, {"min_size": 10}, {"min_series": 5}),
        *({"min_days": 30}, {"min_length": 1000}, {"min_similarity": 0.9}, {"within_days": 2}),
        *({"review": "accepted"}, {"review": "unreviewed"}, {"related_to": family["id"]}),
        *({"words": "the"}, {"words": "Villa Columbus raid"}, {"words": "Zeppelin"}),
        *of_documents,
        *({"document": one}, {"document": one, "other": other}),
        {"series": pair["a"], "other_series": pair["b"]},
        {"date_from": "1916-02", "other_series": pair["b"]},
    ]
    yield from (("families", {"order": order}) for order in get_args(FamilyOrder)[1:])
    yield from ((path, fields) for path in ("families", "matches") for fields in filters)
    yield "families", {"family": family["id"], "copies": 100}
    yield "matches", {"family": family["id"], "text": True}
    for order in ("length", "similarity"):
        yield from (("matches", {"order": order} | fields) for fields in ({}, *of_documents))
    for fields in ({}, {"forms": "hide"}, {"min_length": 1000}, {"within_days": 2}, *of_documents):
        yield "series-pairs", fields
    yield from (("documents", fields) for fields in ({}, *of_documents))
    yield from (("frequency", {"q": words, "by": "day"}) for words in ("Verdun", "President"))
    yield from ((path, {}) for path in ("find", "series-counts"))


def _server(home: Path) -> Process:
    return Process(home.with_name("log"), settings={"PECIA_HOME": str(home)})


def _last_days(month: Path, folder: Path) -> list[Path]:
    """A file of the month without its last days, and one for each of those."""
    by_date = defaultdict(list)
    with month.open("rb") as lines:
        for line in lines:
            by_date[json.loads(line)["date"]].append(line)
    days = [b"".join(by_date[date]) for date in sorted(by_date)]
    parts = [b"".join(days[:-_DAYS]), *days[-_DAYS:]]
    paths = [folder / f"{number}.jsonl" for number in range(len(parts))]
    for path, content in zip(paths, parts, strict=True):
        path.write_bytes(content)
    return paths
