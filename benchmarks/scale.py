"""Memory budgets, Dask and stored findings. `--long` adds 1 GB, and needs 25 GB of disk."""

import filecmp
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.measuring import CORPORA, Cost, median_seconds, pecia, read_records, scratch, show
from benchmarks.planted import score, write_corpus
from pecia import Client
from pecia.shared.workspace import scratch_root
from tests.dask_cluster import DaskCluster

BIBLES = CORPORA / "reuse" / "bibles"
TIGHT_MIB = 512
TIGHT = "--memory", f"{TIGHT_MIB}MiB"


def main() -> None:
    with scratch() as folder:
        budgets(folder)
        collection(folder)
        workers(folder)
        if "--long" in sys.argv:
            growth(folder)


def budgets(folder: Path) -> None:
    roomy = pecia("find", BIBLES, "--out", folder / "threads")
    show("find, eight Bibles, in memory", roomy.seconds, "s")
    with most_scratch() as disk:
        tight = pecia("find", BIBLES, "--out", folder / "disk", *TIGHT)
    name = f"find, eight Bibles, within {TIGHT_MIB} MiB"
    show(name, tight.seconds, "s")
    show(f"{name}: CPU", tight.cpu_seconds, "s")
    show(f"{name}: memory", tight.mebibytes, "MiB", at_most=TIGHT_MIB)
    show(f"{name}: scratch", max(disk) / 1e6, "MB")
    show(f"{name}: files that differ", differing(folder, "disk"), at_most=0)
    added = pecia("add", "bibles", BIBLES, *TIGHT, PECIA_HOME=folder / "home")
    name = f"add, eight Bibles, within {TIGHT_MIB} MiB"
    show(name, added.seconds, "s")
    show(f"{name}: memory", added.mebibytes, "MiB", at_most=TIGHT_MIB)


def collection(folder: Path) -> None:
    full = pecia(
        "find", "--collection", "bibles", "--out", folder / "stored", PECIA_HOME=folder / "home"
    )
    show("find --collection, eight Bibles", full.seconds, "s")
    show("find --collection: files that differ", differing(folder, "stored"), at_most=0)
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
        show("on Dask: files that differ", differing(folder, "dask"), at_most=0)
        killer = threading.Timer(whole.seconds / 2, dask.kill_a_worker)
        killer.start()
        pecia(*find, folder / "killed")
        killer.cancel()
        show("on Dask: workers killed midway", 2 - len(dask.workers), at_least=1)
        show("on Dask, after that: files that differ", differing(folder, "killed"), at_most=0)


def growth(folder: Path) -> None:
    small, large = (planted_run(folder, megabytes) for megabytes in (100, 1000))
    show("find, 1 GB over 100 MB", large.seconds / small.seconds, "times", at_most=13)
    show("find, 1 GB over 100 MB: CPU", large.cpu_seconds / small.cpu_seconds, "times", at_most=13)


def planted_run(folder: Path, megabytes: int) -> Cost:
    corpus, out = folder / "planted.jsonl", folder / "planted"
    planted = write_corpus(corpus, megabytes * 10**6)
    with most_scratch() as disk:
        cost = pecia("find", corpus, "--memory", "4GiB", "--out", out)
    recall, precision = score(planted, out / "matches.jsonl")
    name = f"find, {megabytes:,} MB generated"
    show(name, cost.seconds, "s")
    show(f"{name}: CPU", cost.cpu_seconds, "s")
    show(f"{name}: memory", cost.mebibytes, "MiB", at_most=4096)
    show(f"{name}: scratch", max(disk) / 1e6, "MB")
    show(f"{name}: planted pairs found", 100 * recall, "%", at_least=95)
    show(f"{name}: matches that were planted", 100 * precision, "%")
    return cost


def differing(folder: Path, run: str) -> int:
    files = (folder / "threads").iterdir()
    return sum(not filecmp.cmp(one, folder / run / one.name, shallow=False) for one in files)


@contextmanager
def most_scratch() -> Iterator[list[int]]:
    """The bytes in scratch folders, sampled while the block runs."""
    sizes, done = [0], threading.Event()

    def sample() -> None:
        while not done.wait(0.2):
            with suppress(FileNotFoundError):
                files = scratch_root().glob("pecia-scratch-*/*")
                sizes.append(sum(one.stat().st_size for one in files))

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield sizes
    finally:
        done.set()


if __name__ == "__main__":
    main()
