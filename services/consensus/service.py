"""Make an edition from the witnesses of a request."""

from datetime import UTC, datetime

from pecia.services.consensus import reports
from pecia.services.consensus.building import build
from pecia.services.consensus.cutting import PagePlan, plans_of
from pecia.services.consensus.output.files import as_file
from pecia.services.consensus.output.pictures import with_pictures
from pecia.services.consensus.publication import Publication, publish
from pecia.services.consensus.requests import given_witnesses, witness_named
from pecia.services.consensus.scoring import score
from pecia.shared.context import Context
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.editions import DOUBTFUL, ConsensusReply, ConsensusRequest
from pecia.shared.contracts.operation import File
from pecia.shared.readers.page_images import packed, pages_in, picture_pages


def consensus(context: Context, request: ConsensusRequest) -> ConsensusReply:
    witnesses = given_witnesses(request)
    names = [witness.id for witness in witnesses]
    preferred = witness_named(names, request.prefer, "prefer")
    for field in ("pages_from", "notes_from"):
        witness_named(names, getattr(request, field), field)
    edition = build(witnesses, request.method, preferred)
    book = publish(edition, request)
    worst = reports.doubtful(edition, DOUBTFUL)[: request.doubts].tolist()
    return ConsensusReply.model_construct(
        text=edition.text,
        summary=reports.summary(book),
        doubts=[reports.doubt(edition, word) for word in worst],
        structure_doubts=reports.structure_doubts(edition),
        omissions=reports.omitted(book) if request.omissions else [],
        blocks=reports.blocks(book, edition.spans()) if request.blocks else [],
        scores=score(edition, request.method, request.score),
        export=_exported(book, request, witnesses),
    )


def _exported(
    book: Publication, request: ConsensusRequest, witnesses: list[Document]
) -> File | None:
    if request.export is None:
        return None
    changed = request.modified or f"{datetime.now(UTC).date()}T00:00:00"
    return as_file(_illustrated(book, request, witnesses), request.export, changed)


def _illustrated(
    book: Publication, request: ConsensusRequest, witnesses: list[Document]
) -> Publication:
    source = book.annotated
    if source is None or not any(all(one.box[2:]) for one in book.captions):
        return book
    witness = next(one for one in witnesses if one.id == source.name)
    plans = plans_of(witness)
    own = {one.page - 1: one.content for one in picture_pages(request.files, [witness])}
    for given in request.page_images:
        if witness_named([one.id for one in witnesses], given.witness, "page_images") == witness.id:
            with pages_in([File(name=f"page {given.page}.png", content=given.content)]) as pages:
                own[given.page - 1] = packed(pages[0].image("RGB"))

    def find(_: str, page: int) -> tuple[bytes, PagePlan] | None:
        return (own[page], plans[page]) if page in own else None

    return with_pictures(book, find)
