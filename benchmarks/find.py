"""`find` and `compare` against their targets: python -m benchmarks.find"""

import json
import random
import shutil
import sys
from functools import partial
from pathlib import Path

import grpc
import pyarrow.dataset
from xxhash import xxh64_intdigest

from benchmarks.measuring import (
    CORPORA,
    SHARED,
    median_seconds,
    pecia,
    read_records,
    read_text,
    run,
    scratch,
    show,
    write_records,
)
from pecia import Client
from tests.deployment import Process
from tests.interfaces import GrpcTransport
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


def start_up() -> None:
    show("--help", pecia("--help", repeat=5).seconds, "s", at_most=0.3)


def two_chapters(folder: Path) -> None:
    chapters = {one["id"]: one["text"] for one in read_records(BIBLES / "kjv.jsonl.gz")}
    with (
        Process(folder / "server.log", settings={"PECIA_HOME": str(folder)}) as server,
        grpc.insecure_channel(server.wait_until_ready().grpc) as channel,
    ):
        clients = {"REST": Client(server.rest), "gRPC": Client(transport=GrpcTransport(channel))}
        for name, client in clients.items():
            call = partial(client.compare, chapters["kjv/2KI.19"], chapters["kjv/ISA.37"])
            show(
                f"compare, two chapters over {name}", 1000 * median_seconds(call), "ms", at_most=15
            )


def beside_passim(folder: Path) -> None:
    """`--to-extents` spares passim its alignment and clustering, which `find` does not skip."""
    if not shutil.which("passim"):
        print("| passim | missing | |")
        return
    corpus = write_records(
        folder / "e.jsonl", read_records(CORPORA / "reuse/editions.corpus.jsonl.gz")
    )
    for name, path in (("Genesis to Deuteronomy", pentateuch(folder)), ("`editions`", corpus)):
        theirs = run("passim", "--to-extents", path, out := folder / f"passim-{path.stem}")
        ours = pecia("find", path, "--out", folder / "found")
        show(f"passim, {name}", theirs.seconds, "s")
        show("times as long as `find`", theirs.seconds / ours.seconds, "×", at_least=2)
    (extents,) = out.rglob("extents.parquet")
    # passim names a document by Spark's hash of its id.
    ids = {xxh64_intdigest(one["id"].encode(), 42): one["id"] for one in read_records(corpus)}
    matches = (
        {
            side: {
                "document": ids[row[f"uid{n}"] % 2**64],
                "start": row[f"begin{n}"],
                "end": row[f"end{n}"],
            }
            for side, n in (("a", ""), ("b", "2"))
        }
        for row in pyarrow.dataset.dataset(extents).to_table().to_pylist()
    )
    results = write_records(folder / "passim.jsonl", matches), folder / "found/matches.jsonl"
    for name, result in zip(("passim", "`find`"), results, strict=True):
        scorer = SHARED / "score/reuse.py", CORPORA / "reuse/editions.gold.json.gz", result
        show(
            f"plagdet of {name} on `editions`",
            json.loads(run(sys.executable, *scorer).printed)["plagdet"],
        )


def main() -> None:
    with scratch() as folder:
        bibles(folder)
        much_reprinted(folder)
        repetition(folder)
        start_up()
        two_chapters(folder)
        beside_passim(folder)
    copies = sorted((BOOK / "witnesses").iterdir())[:2]
    cost = pecia("compare", *copies, "--json", repeat=2)
    show("compare, two copies of a novel", cost.seconds, "s", at_most=3)


if __name__ == "__main__":
    main()
