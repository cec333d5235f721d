"""Each reader and each export: its speed, how its cost grows, and how soon a limit refuses.

Name parts to run only those: `python -m benchmarks.formats tables limits`.
"""

import gc
import gzip
import io
import re
import sys
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any, get_args

import pecia
from benchmarks.measuring import CORPORA, run, scratch, show
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.exports import ExportFormat
from pecia.shared.contracts.passages import Family, Match, Passage, Span
from pecia.shared.pages.places import lookup_of
from pecia.shared.readers.corpus import read_corpus
from pecia.shared.writers.exports import write_families, write_matches
from tests import samples
from tests.invented import misread, prose

TARGET_MB_A_SECOND = 50
TARGET_ALTO_SECONDS = 3
PAGES = 500
ROWS = 40_000
FAMILIES, COPIES = 2_000, 5
# Each cost is also taken at a quarter of the size. Linear growth gives 4.
STEP, MOST_GROWTH = 4, 6
REFUSAL_SECONDS = 5

_READ = """
import sys
from pecia.shared.errors import TooLargeError
from pecia.shared.readers.corpus import read_corpus
try:
    for document in read_corpus(sys.argv[1:]):
        pass
except TooLargeError:
    print("refused")
"""


def quickest(call: Callable[[], object], repeat: int = 3) -> float:
    times = []
    for _ in range(repeat):
        gc.collect()
        started = time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    return min(times)


def reading_seconds(path: Path, content: bytes, repeat: int = 3) -> float:
    path.write_bytes(content)
    return quickest(lambda: deque(read_corpus([path]), maxlen=0), repeat)


def records(count: int, sentences: int) -> list[dict[str, str]]:
    texts = [f"“{prose(seed, sentences)}”, they said." for seed in range(500)]
    return [
        {
            "id": str(at),
            "series": f"paper {at % 50}",
            "date": f"18{at % 90 + 10}-03-14",
            "text": f"{at}. {texts[at % len(texts)]}",
        }
        for at in range(count)
    ]


def tables(folder: Path) -> None:
    articles, verses = records(ROWS, 15), records(5 * ROWS, 1)
    for name, write in samples.TABLES.items():
        path, targeted = folder / name, name in ("table.jsonl", "table.csv")
        small = reading_seconds(path, write(articles[: ROWS // STEP]))
        seconds = reading_seconds(path, write(articles))
        # Packed formats are measured by what they hold.
        size = len(samples.delimited(articles)) if name.endswith(("xlsx", "parquet")) else 0
        speed = (size or path.stat().st_size) / seconds / 1e6
        target = TARGET_MB_A_SECOND if targeted else None
        show(f"{name}, {ROWS:,} articles", speed, "MB/s", at_least=target)
        show(f"{name}, time at {STEP} times the size", seconds / small, "×", at_most=MOST_GROWTH)
        if targeted:
            peak = run(sys.executable, "-c", _READ, path).mebibytes
            show(f"{name}, peak memory for {path.stat().st_size / 1e6:.0f} MB", peak, "MiB")
            speed = len(content := write(verses)) / reading_seconds(path, content) / 1e6
            show(f"{name}, {len(verses):,} verses", speed, "MB/s")


def books(folder: Path) -> None:
    book = samples.book(PAGES)
    for name, write in samples.BOOKS.items():
        small = reading_seconds(folder / name, write(book[: PAGES // STEP]), 2)
        seconds = reading_seconds(folder / name, write(book), 2)
        target = TARGET_ALTO_SECONDS if name == "alto.xml" else None
        show(f"{name}, {PAGES} pages", seconds, "s", at_most=target)
        show(f"{name}, time at {STEP} times the size", seconds / small, "×", at_most=MOST_GROWTH)
    (pages := folder / "pages").mkdir()
    for number, page in enumerate(book):
        (pages / f"{number}.xml").write_bytes(samples.alto([page]))
    seconds = quickest(lambda: pecia.read(pages, pages=True), 2)
    show(f"ALTO, a folder of {PAGES} pages", seconds, "s", at_most=TARGET_ALTO_SECONDS)
    if (real := CORPORA / "consensus/chapter/alto/edition-a.xml.gz").exists():
        content = gzip.decompress(real.read_bytes())
        found = re.findall(rb"<Page .*?</Page>", content, re.DOTALL)
        layout = b"".join(islice(cycle(found), PAGES)).decode()
        seconds = reading_seconds(folder / "real.xml", samples.alto_file(layout, version=3), 2)
        show(f"Tesseract's ALTO, {PAGES} pages", seconds, "s", at_most=TARGET_ALTO_SECONDS)
    whole = run(sys.executable, "-m", "pecia", "read", folder / "alto.xml")
    show(
        "`pecia read alto.xml`, the whole process", whole.seconds, "s", at_most=TARGET_ALTO_SECONDS
    )
    show("`pecia read alto.xml`, peak memory", whole.mebibytes, "MiB")


def exports(folder: Path) -> None:
    documents, matches, families = [], [], []
    for number in range(FAMILIES):
        original = prose(number, 7)
        copies = [
            Document(id=f"{number}-{at}", text=misread(original, 0.05, at), series=f"paper {at}")
            for at in range(COPIES)
        ]
        spans = [Span(one.id, 0, len(one.text)) for one in copies]
        passages = [Passage(one.id, 0, len(one.text), one.text, one.series) for one in copies]
        documents += copies
        matches += [Match(a, b, 0.9, str(number)) for at, b in enumerate(spans) for a in spans[:at]]
        families.append(Family(str(number), COPIES, passages))

    def export(write: Any, kind: ExportFormat, found: list[Any]) -> None:
        write(io.BytesIO(), kind, found, lookup_of(documents))

    for kind in get_args(ExportFormat):
        seconds = quickest(partial(export, write_matches, kind, matches), 2)
        show(f"export {kind}, matches", len(matches) / seconds, "a second")
        seconds = quickest(partial(export, write_families, kind, families), 2)
        show(f"export {kind}, copies in families", len(documents) / seconds, "a second")


def limits(folder: Path) -> None:
    blank = bytes(1 << 20).replace(b"\0", b" ")
    entities = "".join(f'<!ENTITY e{at + 1} "{f"&e{at};" * 10}">' for at in range(9))
    too_much = {
        "4 GiB in gzip": ("big.txt.gz", gzip.compress(blank) * 4096),
        "256 MiB in a small zip": ("big.zip", samples.zipped({"big.txt": blank * 256})),
        "a line of 200 MiB": ("long.jsonl", b'{"text": "' + blank * 200),
        "a billion XML elements": (
            "wide.xml.gz",
            gzip.compress(b"<alto>") + gzip.compress(b"<a/>" * 10**6) * 1000,
        ),
        "JSON a million deep": ("deep.json", b"[" * 10**6),
        "XML a million deep": ("deep.xml", samples.tei_file("<div>" * 10**6)),
        "entities that expand a billion times": (
            "entities.xml",
            f'<!DOCTYPE TEI [<!ENTITY e0 "a">{entities}]>'.encode() + samples.tei_file("&e9;"),
        ),
    }
    for what, (name, content) in too_much.items():
        (folder / name).write_bytes(content)
        cost = run(sys.executable, "-c", _READ, folder / name)
        if cost.printed.strip() != "refused":
            raise RuntimeError(f"{what} was not refused")
        show(
            f"refusing {what}, in {cost.mebibytes:.0f} MiB",
            cost.seconds,
            "s",
            at_most=REFUSAL_SECONDS,
        )


def main() -> None:
    parts = {part.__name__: part for part in (tables, books, exports, limits)}
    for name in [one for one in sys.argv[1:] if one in parts] or parts:
        with scratch() as folder:
            parts[name](folder)


if __name__ == "__main__":
    main()
