"""The operation that sets texts in parallel."""

from functools import partial

from pecia.shared.context import Context
from pecia.shared.contracts.synopsis import SynopsisReply, SynopsisRequest
from pecia.shared.errors import BadInputError
from pecia.shared.writers.report.columns import in_columns


def synopsis(context: Context, request: SynopsisRequest) -> SynopsisReply:
    languages = request.languages
    if len(languages) not in (0, len(request.texts)):
        raise BadInputError("give one for each text, or none", field="languages")
    if not (places := [at for at, one in enumerate(languages) if one != languages[0]]):
        return in_columns(request.texts, request.max_length)
    from pecia.shared.meaning.model import model_of
    from pecia.shared.meaning.translation import translation_of

    paired = partial(translation_of, model_of(context))
    return in_columns(request.texts, request.max_length, dict.fromkeys(places, paired))
