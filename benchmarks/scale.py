"""Memory budgets, Dask and stored findings. `--long` adds 1 GB, and needs 30 GB of disk."""

import filecmp
import sys
import threading
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measuring import (
    CORPORA,
    PECIA,
    Cost,
    differing,
    median_seconds,
    pecia,
    read_records,
    scratch,
    show,
)
from benchmarks.planted import Copy, score, write_corpus
from benchmarks.side_by_side import Program
from pecia import Client
from tests.dask_cluster import DaskCluster

BIBLES = CORPORA / "reuse" / "bibles"
VERSES = CORPORA / "cluster" / "large-bibles.csv.gz"
SOUGHT = 100
TIGHT_MIB = 512
TIGHT = "--memory", f"{TIGHT_MIB}MiB"


def main() -> None:
    with scratch() as folder:
        budgets(folder)
        collection(folder)
        workers(folder)
        if "--long" in sys.argv:
            growth(folder)
            for megabytes in (100, 1000):
                planted_collection(folder, megabytes)


def budgets(folder: Path) -> None:
    roomy = pecia("find", BIBLES, "--out", folder / "threads")
    show("find, eight Bibles, in memory", roomy.seconds, "s")
    tight, disk = Program(PECIA).run("find", BIBLES, "--out", folder / "disk", *TIGHT)
    name = f"find, eight Bibles, within {TIGHT_MIB} MiB"
    show(name, tight.seconds, "s")
    show(f"{name}: CPU", tight.cpu_seconds, "s")
    show(f"{name}: memory", tight.mebibytes, "MiB", at_most=TIGHT_MIB)
    show(f"{name}: scratch", disk / 1e6, "MB")
    show(f"{name}: files that differ", differing(folder / "threads", folder / "disk"), at_most=0)
    added = pecia("add", "bibles", BIBLES, *TIGHT, PECIA_HOME=folder / "home")
    name = f"add, eight Bibles, within {TIGHT_MIB} MiB"
    show(name, added.seconds, "s")
    show(f"{name}: memory", added.mebibytes, "MiB", at_most=TIGHT_MIB)
    clustered = pecia("cluster", VERSES, "--out", folder / "threads.csv", *TIGHT)
    name = f"cluster, Bible verses, within {TIGHT_MIB} MiB"
    show(name, clustered.seconds, "s")
    show(f"{name}: memory", clustered.mebibytes, "MiB", at_most=TIGHT_MIB)


def collection(folder: Path) -> None:
    full = pecia(
        "find", "--collection", "bibles", "--out", folder / "stored", PECIA_HOME=folder / "home"
    )
    show("find --collection, eight Bibles", full.seconds, "s")
    show(
        "find --collection: files that differ",
        differing(folder / "threads", folder / "stored"),
        at_most=0,
    )
    with Client(home=folder / "home") as client:
        client.add(
            "bibles", [{"id": "new", "text": read_records(BIBLES / "kjv.jsonl.gz")[0]["text"]}]
        )
        started = time.perf_counter()
        client.wait(client.find_in_collection("bibles"))
        show("rerun after one added chapter", time.perf_counter() - started, "s")
        for name, call in {
            "a document's matches": lambda: client.list_matches("bibles", document="new"),
            "the 100 longest matches": lambda: client.list_matches("bibles", order="length"),
            "the 100 largest families": lambda: client.list_families("bibles", copies=1),
            "the series that share most": lambda: client.list_series_pairs("bibles"),
        }.items():
            show(f"list {name}", 1000 * median_seconds(call, 7), "ms")


def workers(folder: Path) -> None:
    with DaskCluster(folder) as dask:
        find = "find", BIBLES, "--scheduler", dask.address, "--out"
        whole = pecia(*find, folder / "dask")
        show("find, eight Bibles, on two Dask workers", whole.seconds, "s")
        show(
            "on Dask: files that differ", differing(folder / "threads", folder / "dask"), at_most=0
        )
        others_on_dask(folder, "--scheduler", dask.address)
        killer = threading.Timer(whole.seconds / 2, dask.kill_a_worker)
        killer.start()
        pecia(*find, folder / "killed")
        killer.cancel()
        show("on Dask: workers killed midway", 2 - len(dask.workers), at_least=1)
        show(
            "on Dask, after that: files that differ",
            differing(folder / "threads", folder / "killed"),
            at_most=0,
        )


def others_on_dask(folder: Path, *scheduler: str) -> None:
    clustered = pecia("cluster", VERSES, "--out", folder / "dask.csv", *scheduler)
    show("cluster, Bible verses, on two Dask workers", clustered.seconds, "s")
    same = filecmp.cmp(folder / "threads.csv", folder / "dask.csv", shallow=False)
    show("cluster on Dask: files that differ", not same, at_most=0)
    homes = {"dask home": scheduler, "threads home": ()}
    for home, options in homes.items():
        added = pecia("add", "bibles", BIBLES, *options, PECIA_HOME=folder / home)
        show(f"add, eight Bibles, {home.removesuffix(' home')}", added.seconds, "s")
    there, here = (
        {one.read_bytes() for one in (folder / home).rglob("*.segment")} for home in homes
    )
    show("add on Dask: segments that differ", len(there ^ here), at_most=0)


def growth(folder: Path) -> None:
    small, large = (planted_run(folder, megabytes) for megabytes in (100, 1000))
    show("find, 1 GB over 100 MB", large.seconds / small.seconds, "times", at_most=13)
    show("find, 1 GB over 100 MB: CPU", large.cpu_seconds / small.cpu_seconds, "times", at_most=13)


def planted_run(folder: Path, megabytes: int) -> Cost:
    corpus, out = folder / "planted.jsonl", folder / "planted"
    planted = write_corpus(corpus, megabytes * 10**6)
    cost, disk = Program(PECIA).run("find", corpus, "--memory", "4GiB", "--out", out)
    recall, precision = score(planted, out / "matches.jsonl")
    name = f"find, {megabytes:,} MB generated"
    show(name, cost.seconds, "s")
    show(f"{name}: CPU", cost.cpu_seconds, "s")
    show(f"{name}: memory", cost.mebibytes, "MiB", at_most=4096)
    show(f"{name}: scratch", disk / 1e6, "MB")
    show(f"{name}: planted pairs found", 100 * recall, "%", at_least=95)
    show(f"{name}: matches that were planted", 100 * precision, "%")
    return cost


def planted_collection(folder: Path, megabytes: int) -> None:
    corpus, name = folder / "planted.jsonl", f"{megabytes:,} MB generated"
    planted = write_corpus(corpus, megabytes * 10**6)
    with TemporaryDirectory(dir=folder) as home:
        cost = pecia("add", "planted", corpus, "--memory", "2GiB", PECIA_HOME=home)
        show(f"add, {name}", cost.seconds, "s")
        show(f"add, {name}: CPU", cost.cpu_seconds, "s")
        show(f"add, {name}: memory", cost.mebibytes, "MiB", at_most=2048)
        disk = sum(one.stat().st_size for one in Path(home).rglob("*"))
        show(f"add, {name}: database and index", disk / 1e6, "MB")
        with Client(home=home) as client:
            seek_copies(client, planted[:SOUGHT], name)


def seek_copies(client: Client, planted: list[list[Copy]], name: str) -> None:
    """Ask for each passage by its first copy, and count the others that the answer has."""

    def search(text: str) -> set[str]:
        return {hit.document for hit in client.search("planted", text[40:100]).hits}

    def check(text: str) -> set[str]:
        return {source.document for source in client.check("planted", text).sources}

    for ask in (search, check):
        times, found = [], []
        for (document, start, end), *others in planted:
            text = str(client.get_document("planted", document).text)[start:end]
            started = time.perf_counter()
            answer = ask(text)
            times.append(1000 * (time.perf_counter() - started))
            found += [other in answer for other, _, _ in others]
        show(f"{ask.__name__}, {name}: the first", times[0], "ms")
        show(f"{ask.__name__}, {name}: median", median(times), "ms")
        show(f"{ask.__name__}, {name}: other copies found", 100 * sum(found) / len(found), "%")


if __name__ == "__main__":
    main()
