"""Calls for word links and rewording."""

from pecia.client.base import BaseClient, Call
from pecia.shared.contracts.paraphrase import PARAPHRASE, PARAPHRASE_PAIRS
from pecia.shared.contracts.vectors import (
    DELETE_VECTORS,
    GET_VECTORS,
    TRAIN_VECTORS,
    UPLOAD_VECTORS,
)
from pecia.shared.contracts.words import ALIGN, ALIGN_MATCH, ALIGN_PAIRS


class WordCalls(BaseClient):
    align = Call(ALIGN)
    align_pairs = Call(ALIGN_PAIRS)
    align_match = Call(ALIGN_MATCH)
    train_vectors = Call(TRAIN_VECTORS)
    upload_vectors = Call(UPLOAD_VECTORS)
    get_vectors = Call(GET_VECTORS)
    delete_vectors = Call(DELETE_VECTORS)
    paraphrase = Call(PARAPHRASE)
    paraphrase_pairs = Call(PARAPHRASE_PAIRS)
