"""Judge whether texts reword their sources."""

from pecia.services.alignment.paraphrase.verdict import judge
from pecia.shared.context import Context
from pecia.shared.contracts.paraphrase import (
    ParaphrasePairsRequest,
    ParaphraseRequest,
    Verdict,
    Verdicts,
)


def paraphrase(context: Context, request: ParaphraseRequest) -> Verdict:
    return judge(request, request)


def paraphrase_pairs(context: Context, request: ParaphrasePairsRequest) -> Verdicts:
    return Verdicts(verdicts=[judge(pair, request) for pair in request.pairs])
