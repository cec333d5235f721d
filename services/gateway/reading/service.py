"""The operations that read files."""

from pecia.shared.context import Context
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.operation import checked
from pecia.shared.contracts.reading import (
    FilesPreview,
    PreviewFilesRequest,
    ReadColumnsRequest,
    ReadFilesReply,
    ReadFilesRequest,
    SampleDocument,
    TablePreview,
)
from pecia.shared.readers.corpus import read_corpus
from pecia.shared.readers.preview import preview_table
from pecia.shared.writers.page_files import pages_file

_SHOWN = 5
_OPENING = 200


def read_files(context: Context, request: ReadFilesRequest) -> ReadFilesReply:
    corpus = read_corpus(request.files, request)
    documents = list(corpus)
    exports = [pages_file(one, request.export) for one in documents] if request.export else []
    return ReadFilesReply(documents=documents, notes=corpus.notes(), exports=exports)


def preview_files(context: Context, request: PreviewFilesRequest) -> FilesPreview:
    preview = FilesPreview(documents=0, characters=0, dated=0, first=[])
    for one in read_corpus(request.files, request):
        preview.documents += 1
        preview.characters += len(one.text)
        preview.dated += bool(one.date)
        if len(preview.first) < _SHOWN:
            described = one.model_dump(include={"id", "series", "title", "date"})
            opening = one.text.lstrip()[:_OPENING]
            preview.first.append(
                SampleDocument(characters=len(one.text), opening=opening, **described)
            )
    return preview


def read_columns(context: Context, request: ReadColumnsRequest) -> TablePreview:
    options = checked(ReadOptions, {"sheet": request.sheet, "encoding": request.encoding})
    return preview_table(request.files[0], options)
