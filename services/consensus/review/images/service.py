"""Keep the images of a witness's pages, and serve parts of them."""

from typing import Any

import sqlalchemy as sa

from pecia.services.consensus.cutting import cut_picture, cut_words, plans_of, printed_words
from pecia.services.consensus.edition import Source
from pecia.services.consensus.requests import witness_named
from pecia.services.consensus.stored import images, records
from pecia.shared.context import Context
from pecia.shared.contracts import edition_images as api
from pecia.shared.contracts.operation import File
from pecia.shared.errors import BadInputError, ConflictError, NotFoundError
from pecia.shared.progress import report
from pecia.shared.readers.page_images import image_type, packed, pages_in


def add_page_images(context: Context, request: api.AddPageImagesRequest) -> api.AddedPageImages:
    with context.store.read() as connection:
        row = records.edition_row(connection, request.edition)
        copies = {one.document.id: one for one in records.read_copies(connection, row)}
    name = witness_named(list(copies), request.witness, "witness")
    if name is None and len(copies) != 1:
        raise BadInputError(f"say whose pages these are ({', '.join(copies)})", field="witness")
    copy = copies[name or next(iter(copies))]
    name, count, first = copy.document.id, len(plans_of(copy.document)), (request.page or 1) - 1
    with pages_in(request.files) as pages:
        if first + len(pages) > count or (request.page is None and len(pages) < count):
            raise BadInputError(
                f"{name} has {count:,} pages, and these are {len(pages):,} from page "
                f"{first + 1:,}. If they are only some of its pages, say which is the first",
                field="page",
            )
        report("Keeping the page images")
        rows = images.image_rows(
            copy, enumerate((packed(one.image("RGB")) for one in pages), first)
        )
    with context.store.write() as connection:
        records.check_build(records.edition_row(connection, row.id, lock=True), row.build)
        try:
            images.put_images(connection, row.number, rows)
        except sa.exc.IntegrityError:
            raise ConflictError("The witness was deleted or replaced meanwhile.") from None
        records.touch(connection, row)
        kept = records.pages_with_images(connection, row)
    return api.AddedPageImages(witness=name, pages=sum(witness == name for witness, _ in kept))


def get_cut_out(context: Context, request: api.CutOutRequest) -> File:
    with context.store.read() as connection:
        row = records.edition_row(connection, request.edition)
        if request.figure is not None:
            content = _figure(connection, row, request.figure)
        else:
            if request.word is not None:
                records.check_words(row, request.word + request.words)
            sources = records.as_built(connection, row).sources
            name = witness_named([one.name for one in sources], request.witness, "witness")
            chosen = [one for one in sources if name in (None, one.name)]
            if (word := request.word) is not None:
                chosen.sort(key=lambda one: not one.readings(word, word + 1)[0])
            content = next(filter(None, (_cut(connection, row, x, request) for x in chosen)), None)
    if content is None:
        raise NotFoundError(
            "the edition has no image of this place. Add the page images of a witness that has "
            "the passage, and boxes for its words"
        )
    extension, media_type = image_type(content)
    return File(name=f"cut-out.{extension}", media_type=media_type, content=content)


def _figure(connection: sa.Connection, row: Any, figure: str) -> bytes | None:
    book = records.publication(connection, row)
    caption = next((one for one in book.captions if one.id == figure), None)
    if caption is None or book.annotated is None:
        raise NotFoundError(f"there is no figure {figure!r}", field="figure")
    found = images.page_image(connection, row.number, book.annotated.name, caption.page)
    return cut_picture(*found, caption.box) if found and all(caption.box[2:]) else None


def _cut(
    connection: sa.Connection, row: Any, source: Source, request: api.CutOutRequest
) -> bytes | None:
    word = request.word
    if word is not None and source.starts[word] < 0:
        return None
    page = (request.page or 1) - 1 if word is None else source.page_of(word)
    found = images.page_image(connection, row.number, source.name, page)
    if found is None or word is None:
        return found[0] if found else None
    printed = printed_words(source, word, word + request.words, found[1])
    if not printed and request.extent != "page":
        return None
    return cut_words(*found, printed, request.extent, mark=request.mark)
