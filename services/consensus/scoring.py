"""Score other texts under the model that an edition's witnesses give."""

from collections.abc import Sequence
from math import log

import numpy as np

from pecia.services.consensus.edition import Edition
from pecia.services.consensus.model.fitting import ABSENT, log_odds
from pecia.services.consensus.preparation import RECIPES
from pecia.services.consensus.symbols import Alphabet, code_points
from pecia.services.consensus.witnesses.matching import match
from pecia.services.consensus.witnesses.quotes import quoted_like
from pecia.services.consensus.witnesses.scaffold import scaffold_of, spans_in, window_spans
from pecia.services.consensus.witnesses.witness import witness_of
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.editions import CopyScore
from pecia.shared.errors import BadInputError
from pecia.shared.progress import report


def score(edition: Edition, method: str, documents: Sequence[Document]) -> list[CopyScore]:
    """The best first. A text's score does not depend on the others that are scored with it."""
    if not documents:
        return []
    if not edition.sources:
        raise BadInputError("The edition's witnesses have been deleted, and its model with them.")
    texts = [code_points(source.text) for source in edition.sources]
    weights = np.array([source.weight for source in edition.sources])
    own = Alphabet.of(texts)
    scaffold = scaffold_of(texts, own.bits)
    cuts, spans = window_spans(scaffold, texts, own.bits)
    scores = []
    for done, document in enumerate(documents):
        report("Scoring", done, len(documents))
        codes = quoted_like(witness_of(document).codes, texts[0])
        found = match(scaffold, codes, own.bits)
        its = spans_in(found, cuts)
        held = (its[:, 0] != ABSENT) & (spans[:, :, 0] != ABSENT).any(axis=1) & (found.agreed > 0)
        bits = 0.0
        if held.any():
            alphabet = own.widened(codes)
            encoded = [alphabet.encode(text) for text in (*texts, codes)]
            both = np.concatenate([spans, its[:, None]], axis=1)[held]
            bits = float(log_odds(encoded, both, weights, alphabet, RECIPES[method]).sum()) / log(2)
        covered = int(np.diff(cuts)[held].sum())
        scores.append(
            CopyScore(
                name=document.id,
                bits=round(bits, 1),
                bits_per_character=round(bits / max(covered, 1), 4),
                coverage=round(covered / len(scaffold), 4),
            )
        )
    return sorted(scores, key=lambda one: (-one.bits, one.name))
