"""The operation that sets texts in parallel."""

from pecia.shared.context import Context
from pecia.shared.contracts.synopsis import SynopsisReply, SynopsisRequest
from pecia.shared.writers.report.columns import in_columns


def synopsis(context: Context, request: SynopsisRequest) -> SynopsisReply:
    return in_columns(request.texts, request.max_length)
