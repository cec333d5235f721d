"""A collection's sentences as the database keeps them, and inverted by their pieces in memory."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import sqlalchemy as sa

from pecia.shared.compute.arrays import LANGUAGE, Int64s
from pecia.shared.meaning.dictionary import dictionary_of
from pecia.shared.meaning.lookup import Postings, postings_of
from pecia.shared.meaning.model import Model
from pecia.shared.meaning.sentences import Sentences, read_sentences
from pecia.shared.meaning.sides import Side, side_of
from pecia.shared.store.collections import StoredCollection
from pecia.shared.store.documents import read_texts
from pecia.shared.store.tables.documents import documents
from pecia.shared.store.tables.meaning import document_sentences

_SENTENCE = np.dtype([("span", "<u4", 2), ("pieces", "<u4"), ("language", LANGUAGE)])
# One that goes on with a word has its bits inverted.
_PIECE = np.dtype("<i4")
# A query reads this many new characters itself, rather than answer without them.
_WORTH_READING = 500_000
_KEPT_INDEXES = 4

# A document's two columns in `document_sentences`.
Packed = tuple[bytes, bytes]


@dataclass(frozen=True)
class SentenceIndex:
    """Text `t` of `sides` is the document `serials[t]`. `spans` is by the sides' rows."""

    model: Model
    serials: Int64s
    spans: Int64s
    sides: dict[bytes, tuple[Side, Postings]]
    unindexed: int


def packed_sentences(model: Model, texts: Sequence[str]) -> list[Packed]:
    sentences = read_sentences(model, texts)
    rows = np.zeros(len(sentences), _SENTENCE)
    pieces = np.where(sentences.begins, sentences.pieces, ~sentences.pieces).astype(_PIECE)
    rows["span"], rows["language"] = sentences.spans, sentences.languages
    rows["pieces"], bounds = np.diff(sentences.bounds), sentences.bounds
    return [
        (rows[first:end].tobytes(), pieces[bounds[first] : bounds[end]].tobytes())
        for first, end in pairwise(sentences.texts.searchsorted(np.arange(len(texts) + 1)))
    ]


def documents_from(
    connection: sa.Connection, collection: StoredCollection, serial: int
) -> dict[int, int]:
    """The characters of each document from this serial on, in order."""
    query = sa.select(documents.c.serial, documents.c.characters).order_by(documents.c.serial)
    later = documents.c.collection == collection.key, documents.c.serial >= serial
    return {row.serial: row.characters for row in connection.execute(query.where(*later))}


_opened: OrderedDict[str, tuple[object, SentenceIndex]] = OrderedDict()
_opening: dict[str, threading.Lock] = {}


def open_index(
    model: Model, connection: sa.Connection, collection: StoredCollection, end_serial: int
) -> SentenceIndex:
    """It is read again only when a text has come or gone, or more have been indexed."""
    with _opening.setdefault(collection.uid, threading.Lock()):
        state = model, collection.next_serial, collection.documents
        whole, partial = (state, None), (state, end_serial)
        known, index = _opened.pop(collection.uid, (None, None))
        if index is None or known not in (whole, partial):
            del index
            index = _read(model, connection, collection, end_serial)
        _opened[collection.uid] = partial if index.unindexed else whole, index
        if len(_opened) > _KEPT_INDEXES:
            _opened.popitem(last=False)
        return index


def _read(
    model: Model, connection: sa.Connection, collection: StoredCollection, end_serial: int
) -> SentenceIndex:
    table = document_sentences.c
    query = sa.select(table.serial, table.sentences, table.pieces).order_by(table.serial)
    stored = connection.execute(query.where(table.collection == collection.key))
    packed = {serial: (sentences, pieces) for serial, sentences, pieces in stored}
    new = documents_from(connection, collection, end_serial)
    if new and sum(new.values()) <= _WORTH_READING:
        texts = read_texts(connection, collection, new)
        packed.update(zip(new, packed_sentences(model, [texts[one] for one in new]), strict=True))
    serials, sentences = np.array([*packed], np.int64), _unpacked([*packed.values()])
    del packed
    dictionary = dictionary_of(model)
    sides = {
        language: side_of(sentences, sentences.languages == language, dictionary)
        for language in np.unique(sentences.languages).tolist()
    }
    inverted = {
        language: (side, postings_of(side)) for language, side in sides.items() if len(side.terms)
    }
    return SentenceIndex(
        model, serials, sentences.spans, inverted, collection.documents - len(serials)
    )


def _unpacked(packed: list[Packed]) -> Sentences:
    rows = np.frombuffer(b"".join(one[0] for one in packed), _SENTENCE)
    pieces = np.frombuffer(b"".join(one[1] for one in packed), _PIECE)
    counts = [len(one[0]) // _SENTENCE.itemsize for one in packed]
    return Sentences(
        np.arange(len(packed), dtype=np.int32).repeat(counts),
        rows["span"].astype(np.int64),
        rows["language"].copy(),
        np.where(pieces < 0, ~pieces, pieces),
        pieces >= 0,
        np.append(0, rows["pieces"].cumsum(dtype=np.int64)),
    )
