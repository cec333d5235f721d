"""Calls that read documents from files."""

import os
from pathlib import Path
from typing import Any

from pecia.client.base import BaseClient, Call
from pecia.shared.contracts.documents import Document, ReadOptions
from pecia.shared.contracts.operation import File, checked
from pecia.shared.contracts.reading import READ_COLUMNS, READ_FILES


class ReadingCalls(BaseClient):
    read_files = Call(READ_FILES)
    read_columns = Call(READ_COLUMNS)

    @staticmethod
    def read(*corpus: str | os.PathLike[str] | File, **options: Any) -> list[Document]:
        """The documents in files, folders and archives on this machine.

        The options are those of `pecia read`, such as `text_column`, `pages` and `metadata`.
        """
        from pecia.shared.readers.corpus import read_corpus

        if isinstance(path := options.get("metadata"), str | os.PathLike):
            options["metadata"] = File(name=os.fspath(path), content=Path(path).read_bytes())
        return list(read_corpus(corpus, checked(ReadOptions, options)))
