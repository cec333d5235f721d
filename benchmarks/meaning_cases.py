"""The jobs that use the sentence model: the translated examples, among generated pages."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.cases import Case, archive, pages_at
from benchmarks.measuring import read_text, write_records
from pecia import Client

_EXAMPLES = Path(__file__).parent.parent / "examples/translations"


def _pages(scale: int) -> list[dict[str, str]]:
    paths = sorted((_EXAMPLES / "pages").iterdir())
    return archive(scale) + [{"id": path.stem, "text": read_text(path)} for path in paths]


def _indexed(scale: int) -> str:
    with Client() as client:
        client.add(name := f"translated-{scale}", _pages(scale))
        client.wait(client.index_meaning(name))
    return name


def find(option: str, folder: Path, scale: int) -> Case:
    path = write_records(folder / "archive.jsonl", pages := _pages(scale))
    arguments = ["find", path, f"--{option}", "--out", folder]
    return Case(pages_at(scale), arguments, "find", {"documents": pages, option: True})


def search(folder: Path, scale: int) -> Case:
    name, line = _indexed(scale), "el río subió seis pies en dos horas"
    fields = {"collection": name, "q": line}
    return Case(pages_at(scale), ["search", name, line, "--json"], "search", fields)


def related(folder: Path, scale: int) -> Case:
    name, page = _indexed(scale), "stadtbote-1854"
    fields = {"collection": name, "document": page}
    return Case(pages_at(scale), ["related", name, page, "--json"], "related", fields)


def check(folder: Path, scale: int) -> Case:
    name, path = _indexed(scale), _EXAMPLES / "recit.txt"
    fields = {"collection": name, "text": read_text(path), "translations": True}
    return Case(pages_at(scale), ["check", name, path, "--translations", "--json"], "check", fields)


CASES: dict[str, Callable[[Path, int], Case]] = {
    "find --translations": partial(find, "translations"),
    "find --meaning": partial(find, "meaning"),
    "search by meaning": search,
    "related by meaning": related,
    "check --translations": check,
}
