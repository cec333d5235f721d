"""From what a caller gives, paths and iterators included, to an operation's request."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from pecia.shared.contracts.documents import (
    Document,
    Documents,
    DocumentStream,
    MetadataFile,
    ReadOptions,
)
from pecia.shared.contracts.operation import File, Request, checked
from pecia.shared.errors import BadInputError


def request_from(kind: type[Request], given: Mapping[str, Any], *, streams: bool) -> Request:
    """With `streams`, a corpus is left for the service to read as it goes."""
    fields = dict(given)
    table = kind.model_fields.get("metadata")
    takes_table = table and table.annotation == MetadataFile
    if takes_table and isinstance(path := fields.get("metadata"), str | os.PathLike):
        fields["metadata"] = File(name=os.fspath(path), content=Path(path).read_bytes())
    if issubclass(kind, ReadOptions):
        for name, field in kind.model_fields.items():
            if name in fields and field.annotation == Documents:
                corpus = _corpus(name, fields)
                if isinstance(corpus, DocumentStream):
                    corpus = _Checked(name, _not_empty(corpus)) if name == "against" else corpus
                    corpus = corpus if streams else list(corpus)
                fields[name] = corpus
    return checked(kind, fields)


def _corpus(name: str, fields: Mapping[str, Any]) -> Any:
    """A list of documents, and anything that is no corpus, is left to validation."""
    given = [fields[name]] if isinstance(fields[name], str | os.PathLike) else fields[name]
    if isinstance(given, DocumentStream | Mapping | Document) or not isinstance(given, Iterable):
        return given
    items = iter(given)
    if (first := next(items, items)) is items:
        return []
    if isinstance(first, str | os.PathLike):
        from pecia.shared.readers.corpus import read_corpus

        reading = {one: fields[one] for one in fields.keys() & ReadOptions.model_fields}
        paths = [first, *items]
        for one in paths:
            # Unlike `Path.exists`, this does not fail on a long text that was given for a path.
            if not (isinstance(one, str | os.PathLike) and (one == "-" or os.path.exists(one))):  # noqa: PTH110
                raise BadInputError(f"there is no file or folder {str(one)[:200]!r}", field=name)
        return read_corpus(paths, checked(ReadOptions, reading))
    return given if isinstance(given, Sequence) else _Checked(name, chain([first], items))


def _not_empty(against: Iterable[Document]) -> Iterator[Document]:
    """Or it would pass for no second corpus, and the first be searched within itself."""
    documents = iter(against)
    if (first := next(documents, None)) is None:
        raise BadInputError("holds no documents", field="against")
    return chain([first], documents)


class _Checked(DocumentStream):
    def __init__(self, field: str, records: Iterator[Any]) -> None:
        self._field, self._records = field, records

    def __iter__(self) -> Iterator[Document]:
        for place, record in enumerate(self._records):
            try:
                yield checked(Document, record)
            except BadInputError as error:
                where = f"{self._field}.{place}.{error.field or ''}".rstrip(".")
                raise BadInputError(error.message, field=where) from None
