"""Calls that read documents from files."""

import os
from collections.abc import Callable
from inspect import Parameter
from typing import Any, Protocol, cast

from pecia.client.base import BaseClient, Call
from pecia.client.requests import request_from
from pecia.client.signatures import describe
from pecia.shared.contracts.documents import DocumentList, ReadOptions
from pecia.shared.contracts.operation import Fields, File
from pecia.shared.contracts.reading import PREVIEW_FILES, READ_COLUMNS, READ_FILES

Input = str | os.PathLike[str] | File


class _Read(Protocol[Fields]):
    """Typing has no `*corpus` before a request's fields. Pass more than four as `*paths`."""

    def __call__(
        self, a: Input, b: Input = ..., c: Input = ..., d: Input = ..., /,
        *values: Fields.args, **options: Fields.kwargs,
    ) -> DocumentList: ...  # fmt: skip


def _reader(_: Callable[Fields, ReadOptions]) -> _Read[Fields]:
    def read(*corpus: Input, **options: Any) -> DocumentList:
        """The documents in files, folders and archives on this machine."""
        from pecia.shared.readers.corpus import read_corpus

        files = read_corpus(corpus, request_from(ReadOptions, options, streams=False))
        documents = DocumentList(files)
        documents.reading = files.report()
        return documents

    paths = Parameter("corpus", Parameter.VAR_POSITIONAL, annotation=Input)
    describe(read, paths, ReadOptions, DocumentList)
    return cast(_Read[Fields], read)


class ReadingCalls(BaseClient):
    read = staticmethod(_reader(ReadOptions))
    read_files = Call(READ_FILES)
    preview_files = Call(PREVIEW_FILES)
    read_columns = Call(READ_COLUMNS)
