"""The operations that read files."""

from pecia.shared.context import Context
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.operation import checked
from pecia.shared.contracts.reading import (
    ReadColumnsRequest,
    ReadFilesReply,
    ReadFilesRequest,
    TablePreview,
)
from pecia.shared.readers.corpus import read_corpus
from pecia.shared.readers.preview import preview_table


def read_files(context: Context, request: ReadFilesRequest) -> ReadFilesReply:
    corpus = read_corpus(request.files, request)
    return ReadFilesReply(documents=list(corpus), notes=corpus.notes())


def read_columns(context: Context, request: ReadColumnsRequest) -> TablePreview:
    options = checked(ReadOptions, {"sheet": request.sheet, "encoding": request.encoding})
    return preview_table(request.files[0], options)
