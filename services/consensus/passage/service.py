"""Rebuild the wording of one passage."""

from pecia.services.consensus.passage.rebuilding import rebuild
from pecia.shared.context import Context
from pecia.shared.contracts.best_text import BestTextReply, BestTextRequest


def best_text(context: Context, request: BestTextRequest) -> BestTextReply:
    return BestTextReply(text=rebuild(request.texts))
