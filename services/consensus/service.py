"""Make an edition from the witnesses of a request."""

from pecia.services.consensus import reports
from pecia.services.consensus.building import build
from pecia.services.consensus.output.files import as_file
from pecia.services.consensus.publication import publish
from pecia.services.consensus.requests import given_witnesses, witness_named
from pecia.services.consensus.scoring import score
from pecia.shared.context import Context
from pecia.shared.contracts.editions import DOUBTFUL, ConsensusReply, ConsensusRequest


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
        omissions=reports.omitted(edition) if request.omissions else [],
        blocks=reports.blocks(edition, edition.spans()) if request.blocks else [],
        scores=score(edition, request.method, request.score),
        export=request.export and as_file(book, request.export),
    )
