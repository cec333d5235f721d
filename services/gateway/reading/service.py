"""The operation that reads files."""

from pecia.shared.context import Context
from pecia.shared.contracts.reading import ReadFilesReply, ReadFilesRequest
from pecia.shared.formats.corpus import read_corpus


def read_files(context: Context, request: ReadFilesRequest) -> ReadFilesReply:
    corpus = read_corpus(request.files, request)
    return ReadFilesReply(documents=list(corpus), notes=corpus.notes())
