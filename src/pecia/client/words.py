"""Calls for word links and rewording."""

import os
from pathlib import Path

from pecia.client.base import BaseClient, Call
from pecia.shared.contracts.operation import File
from pecia.shared.contracts.paraphrase import PARAPHRASE, PARAPHRASE_PAIRS
from pecia.shared.contracts.vectors import (
    DELETE_VECTORS,
    GET_VECTORS,
    TRAIN_VECTORS,
    UPLOAD_VECTORS,
    VectorsInfo,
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

    def load_vectors(self, collection: str, model: str | os.PathLike[str]) -> VectorsInfo:
        """Upload a model of any size: it is cut down to its commonest words here first."""
        from pecia.services.alignment.words.fasttext import read_model

        packed = read_model(Path(model), os.fspath(model)).packed()
        return self.upload_vectors(collection, files=[File(name="vectors.npz", content=packed)])
