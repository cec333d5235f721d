"""A job for each operation, at any scale, on generated text that nothing was tuned on."""

import random
import textwrap
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, get_args

from benchmarks.measuring import write_records
from pecia import Client
from pecia.shared.contracts.exports import ExportFormat
from pecia.shared.contracts.operation import File
from tests import samples, scanning
from tests.invented import misread, prose

# A small input, a usual one, and one ten times as large.
SCALES = (1, 20, 200)
# Stands for the name of a collection that does not exist yet.
NEW = "<new>"

_LATIN = "abdefghiklmnoprstu"
_ALPHABETS = {
    "Latin": _LATIN,
    "Greek": "αβδεφγχικλμνοπρστυ",
    "Cyrillic": "абдефгхиклмнопрсту",
    "Hebrew": "אבדהטגחיכלמנעפרשתו",
    "Arabic": "ابدهفغحيكلمنعقرستو",
}
SCRIPTS = (*_ALPHABETS, "Chinese")


@dataclass(frozen=True)
class Case:
    """`arguments` give the command, and `method` with `fields` the same call of the API."""

    size: str
    arguments: list[object]
    method: str
    fields: dict[str, Any] = field(repr=False)


def in_script(text: str, script: str) -> str:
    if script in _ALPHABETS:
        letters = _ALPHABETS[script]
        return text.translate(str.maketrans(_LATIN + _LATIN.upper(), letters + letters.upper()))

    def ideographs(word: str) -> str:
        syllables = (word[at : at + 4].lower() for at in range(0, len(word.rstrip(".")), 4))
        codes = (0x4E00 + zlib.crc32(one.rstrip(".").encode()) % 4000 for one in syllables)
        return "".join(map(chr, codes)) + "。" * word.endswith(".")

    return "".join(map(ideographs, text.split()))


def archive(scale: int) -> list[dict[str, str]]:
    """Pages in six scripts. Each has a passage that three others print too, with 5% noise."""
    pages = []
    for number in range(12 * scale):
        passage = misread(prose(f"passage {number // 4}", 12), 0.05, number)
        text = f"{prose(f'before {number}', 15)} {passage} {prose(f'after {number}', 15)}"
        script = SCRIPTS[number // 4 % len(SCRIPTS)]
        date = str(1800 + number % 97)
        pages.append({"id": f"page-{number}", "date": date, "text": in_script(text, script)})
    return pages


def versions(
    folder: Path, sentences: int, script: str, count: int = 2, noise: float = 0.03
) -> tuple[list[Path], list[str]]:
    book = "\n\n".join(prose(f"paragraph {at}", 5) for at in range(max(1, sentences // 5)))
    texts = [in_script(misread(book, noise, copy), script) for copy in range(count)]
    paths = [folder / f"copy-{copy}.txt" for copy in range(count)]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    return paths, texts


def stored_archive(scale: int) -> str:
    """The name of a collection that holds the archive, with its matches."""
    name = f"archive-{scale}"
    with Client() as client:
        client.wait(client.add_documents(name, archive(scale), create=True))
        client.wait(client.find_in_collection(name))
    return name


def pages_at(scale: int) -> str:
    return f"{12 * scale:,} pages"


def add(folder: Path, scale: int) -> Case:
    path = write_records(folder / "archive.jsonl", pages := archive(scale))
    fields = {"collection": NEW, "documents": pages, "create": True}
    return Case(pages_at(scale), ["add", NEW, path], "add_documents", fields)


def find(folder: Path, scale: int) -> Case:
    path = write_records(folder / "archive.jsonl", pages := archive(scale))
    return Case(pages_at(scale), ["find", path, "--out", folder], "find", {"documents": pages})


def best_texts(folder: Path, scale: int) -> Case:
    case = find(folder, scale)
    fields = case.fields | {"best_texts": True}
    return Case(case.size, [*case.arguments, "--best-texts"], "find", fields)


def sermons_and_work(scale: int) -> tuple[list[dict[str, str]], list[dict[str, str]]]:
    """Each sermon quotes three verses of the work."""
    verses = [prose(f"verse {at}", 1) for at in range(150 * scale)]
    work = [
        {"id": f"Bk.{at // 30 + 1}.{at % 30 + 1}", "text": one} for at, one in enumerate(verses)
    ]
    chance, sermons = random.Random(0), []
    for at in range(12 * scale):
        parts = (f"{prose(f'sermon {at} {part}', 10)} {chance.choice(verses)}" for part in range(3))
        sermons.append({"id": f"sermon-{at}", "date": str(1800 + at % 97), "text": " ".join(parts)})
    return sermons, work


def quotations(folder: Path, scale: int) -> Case:
    sermons, work = sermons_and_work(scale)
    ours, theirs = (
        write_records(folder / "a.jsonl", sermons),
        write_records(folder / "b.jsonl", work),
    )
    arguments = ["find", ours, "--against", theirs, "--out", folder]
    return Case(pages_at(scale), arguments, "find", {"documents": sermons, "against": work})


def frequency(folder: Path, scale: int) -> Case:
    name, word = stored_archive(scale), prose("passage 0", 1).split()[1]
    arguments = ["frequency", name, word, "--by", "month", "--json"]
    fields = {"collection": name, "q": word, "by": "month"}
    return Case(pages_at(scale), arguments, "frequency", fields)


def search(folder: Path, scale: int) -> Case:
    name, line = stored_archive(scale), in_script(misread(prose("passage 1", 1), 0.08), SCRIPTS[1])
    fields = {"collection": name, "q": line}
    return Case(pages_at(scale), ["search", name, line, "--json"], "search", fields)


def related(folder: Path, scale: int) -> Case:
    fields = {"collection": (name := stored_archive(scale)), "document": "page-9"}
    return Case(pages_at(scale), ["related", name, "page-9", "--json"], "related", fields)


def check(folder: Path, scale: int) -> Case:
    name, text = stored_archive(scale), f"{prose('deposit', 30)} {prose('passage 0', 12)}"
    (path := folder / "deposit.txt").write_text(text, encoding="utf-8")
    fields = {"collection": name, "text": text}
    return Case(pages_at(scale), ["check", name, path, "--json"], "check", fields)


def cluster(folder: Path, scale: int) -> Case:
    verses = [
        in_script(misread(prose(at // 4, 2), 0.04, at), SCRIPTS[at // 4 % len(SCRIPTS)])
        for at in range(200 * scale)
    ]
    random.Random(0).shuffle(verses)
    path = write_records(folder / "verses.jsonl", ({"text": verse} for verse in verses))
    arguments = ["cluster", path, "--out", folder / "clusters.csv"]
    return Case(f"{len(verses):,} verses", arguments, "cluster", {"texts": verses})


def consensus(folder: Path, scale: int) -> Case:
    paths, texts = versions(folder, 30 * scale, "Cyrillic", count=4, noise=0.02)
    arguments = ["consensus", *paths, "--out", folder / "edition.txt"]
    return Case(f"4 × {len(texts[0]):,} characters", arguments, "consensus", {"texts": texts})


def ebook(kind: str, folder: Path, scale: int) -> Case:
    pages = samples.hocr(samples.book(scale))
    (path := folder / "book.hocr").write_bytes(pages)
    fields = {"files": [File(name=path.name, content=pages)], "export": kind}
    arguments = ["consensus", path, "--out", folder / f"book.{kind}"]
    return Case(f"{scale} pages", arguments, "consensus", fields)


def scan(folder: Path, scale: int) -> Case:
    """Reading a page takes as long as any other job's twenty."""
    lines = (textwrap.wrap(prose(f"leaf {at}", 4), 50)[:6] for at in range(max(1, scale // 20)))
    images = [scanning.worn(scanning.page(one), 25) for one in lines]
    (path := folder / "scan.tif").write_bytes(scanning.saved(images, "TIFF"))
    fields = {"files": [File(name=path.name, content=path.read_bytes())], "ocr_language": "en"}
    arguments = ["consensus", path, "--ocr-language", "en", "--out", folder / "book.epub"]
    return Case(f"{len(images)} pages", arguments, "consensus", fields | {"export": "epub"})


def _copies(name: str, folder: Path, scale: int) -> Case:
    paths, texts = versions(folder, 5 * scale, "Arabic", count=8)
    size, method = f"8 × {len(texts[0]):,} characters", name.replace("-", "_")
    return Case(size, [name, *paths, "--json"], method, {"texts": texts})


def _two_texts(name: str, sentences: int, script: str, folder: Path, scale: int) -> Case:
    paths, (a, b) = versions(folder, sentences * scale, script)
    return Case(f"2 × {len(a):,} characters", [name, *paths, "--json"], name, {"a": a, "b": b})


def _read(name: str, folder: Path, scale: int) -> Case:
    if name in samples.TABLES:
        size, content = pages_at(scale), samples.TABLES[name](archive(scale))
    else:
        size, content = f"{scale} pages", samples.BOOKS[name](samples.book(scale))
    (folder / name).write_bytes(content)
    fields = {"files": [File(name=name, content=content)]}
    return Case(size, ["read", folder / name, "--json"], "read_files", fields)


def _export(kind: str, folder: Path, scale: int) -> Case:
    arguments = ["matches", "export", (name := stored_archive(scale)), "--format", kind]
    fields = {"collection": name, "format": kind}
    size = f"{18 * scale:,} matches"
    return Case(size, [*arguments, "--out", folder / "export"], "export_matches", fields)


CASES: dict[str, Callable[[Path, int], Case]] = {
    "add": add,
    "find": find,
    "find --best-texts": best_texts,
    "find --against": quotations,
    "best-text": partial(_copies, "best-text"),
    "synopsis": partial(_copies, "synopsis"),
    "compare": partial(_two_texts, "compare", 50, "Hebrew"),
    "search": search,
    "frequency": frequency,
    "related": related,
    "check": check,
    "cluster": cluster,
    "consensus": consensus,
    **{f"ebook {kind}": partial(ebook, kind) for kind in ("epub", "docx")},
    "scan": scan,
    "align": partial(_two_texts, "align", 20, "Greek"),
    "paraphrase": partial(_two_texts, "paraphrase", 5, "Latin"),
    **{f"read {name}": partial(_read, name) for name in (*samples.TABLES, *samples.BOOKS)},
    **{f"export {kind}": partial(_export, kind) for kind in get_args(ExportFormat)},
}
