"""The texts that `align` and `paraphrase` work on: two files, a file of pairs, or matches."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click
import pydantic_core

from pecia.shared.contracts.documents import Document, ReadOptions
from pecia.shared.errors import BadInputError
from pecia.shared.text.values import plain_value

Record = dict[str, Any]

# A request takes this many pairs, or fewer if their texts reach so many characters.
_PAIRS_AT_ONCE = 500
_CHARACTERS_AT_ONCE = 2_000_000


def pair_arguments(function: Callable[..., None]) -> Callable[..., None]:
    table = "A table or JSON Lines with the columns id, a and b, in place of two files."
    function = click.option("--pairs", type=click.Path(allow_dash=True), help=table)(function)
    return click.argument("files", nargs=-1, metavar="[A B]", type=click.Path(allow_dash=True))(
        function
    )


def read_pairs(
    files: Sequence[str], table: str | None, reading: ReadOptions, layout_of: str | None = None
) -> Iterator[Record]:
    """`layout_of` is the side, a or b, whose layout goes with two files."""
    from pecia.shared.readers.corpus import read_document
    from pecia.shared.readers.records import read_records

    if len(files) != (0 if table else 2):
        raise click.UsageError("Give two files, or else --pairs FILE.")
    if table:
        records = read_records(table, ("a", "b"), options=reading)
        return ({name: record[name] for name in ("id", "a", "b")} for record in records)
    a, b = (read_document(file, reading) for file in files)
    layout = {"layout": (a if layout_of == "a" else b).layout} if layout_of else {}
    return iter([{"id": f"{a.id} {b.id}", "a": a.text, "b": b.text} | layout])


def in_requests(pairs: Iterable[Record]) -> Iterator[list[Record]]:
    batch: list[Record] = []
    size = 0
    for pair in pairs:
        batch.append(pair)
        size += len(pair["a"]) + len(pair["b"])
        if len(batch) == _PAIRS_AT_ONCE or size >= _CHARACTERS_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def read_plain_text(path: str, encoding: str | None = None) -> str:
    from pecia.shared.readers.corpus import read_document

    return read_document(path, ReadOptions(input_format="text", encoding=encoding)).text


def read_gold(path: str) -> dict[str, Record]:
    """Records with `links`, by their ids or else their places."""
    from pecia.shared.readers.columns import Columns
    from pecia.shared.readers.inputs import walk
    from pecia.shared.readers.json_records import read_json

    columns = Columns(("links",), ("id", "possible"))
    with ExitStack() as cleanup:
        lines = (line for one in walk([path], cleanup) for line in read_json(one, columns, None))
        return {str(one.get("id", place)): one for place, (_, one) in enumerate(lines, 1)}


def read_matches(path: str) -> Iterator[tuple[str | None, Record]]:
    """Each match that `find`, `compare` or `check` wrote, with the id of the text checked."""
    text = read_plain_text(path)
    for number, line in enumerate([text] if text.lstrip()[:1] == "[" else text.split("\n"), 1):
        try:
            if line.strip():
                yield from _matches_in(pydantic_core.from_json(line), None)
        except (KeyError, TypeError, ValueError):
            problem = "this is not a match as find, compare or check --json writes it"
            raise BadInputError(f"{path}, line {number}: {problem}.") from None


def _matches_in(value: Any, checked: str | None) -> Iterator[tuple[str | None, Record]]:
    if isinstance(value, list):
        for item in value:
            yield from _matches_in(item, checked)
    elif "sources" in value:
        yield from _matches_in(value["sources"], str(value["id"]))
    elif "matches" in value:
        yield from _matches_in(value["matches"], checked)
    else:
        sides = {
            side: {"document": str(value[side]["document"])}
            | {name: value[side][name] for name in ("start", "end")}
            for side in "ab"
        }
        told = ("by", "a_language", "b_language", "parts") if value.get("by") == "meaning" else ()
        yield checked, sides | {"similarity": 0} | {one: value[one] for one in told if one in value}


class NamedTexts:
    """The documents of some files, by the names that matches give them."""

    def __init__(self, files: Sequence[str], reading: ReadOptions) -> None:
        from pecia.shared.readers.corpus import read_corpus, read_document

        # `compare` names two files of one name by their paths, and reads a folder as one text.
        self._whole: Callable[[str], Document] = lambda file: read_document(file, reading)
        self._files = {name: file for file in files for name in (Path(file).name, file)}
        self._documents: dict[str, Document] = {}
        self._corpus = iter(read_corpus(files, reading))

    def __getitem__(self, name: str) -> str:
        return self.document(name).text

    def document(self, name: str) -> Document:
        key = plain_value(name)
        if key not in self._documents and name in self._files:
            self._documents[key] = self._whole(self._files[name])
        while key not in self._documents:
            if (document := next(self._corpus, None)) is None:
                problem = "Give the files in which the matches were found, or --collection"
                raise BadInputError(f"None of the files holds a document {name!r}. {problem}.")
            self._documents[plain_value(document.id)] = document
        return self._documents[key]
