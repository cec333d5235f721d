"""The sentence model, for the requests that need it. No other loads any of its code."""

from typing import TYPE_CHECKING

from pecia.shared.context import Context
from pecia.shared.contracts.collections import CollectionRequest
from pecia.shared.contracts.meaning_options import MeaningOptions

if TYPE_CHECKING:
    from pecia.shared.meaning.model import Model


def model_for(context: Context, options: MeaningOptions) -> "Model | None":
    if not options.seeks_meaning:
        return None
    from pecia.shared.meaning.model import model_of

    return model_of(context)


def require_model(context: Context, request: CollectionRequest) -> None:
    """Before a job is queued: its caller hears at once, and a server's worker fetches nothing."""
    from pecia.shared.store.collections import collection_named

    with context.store.read() as connection:
        collection = collection_named(connection, request.collection)
    model_for(context, collection.options(MeaningOptions, request, folds=False))
