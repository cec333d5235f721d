"""A collection's sentences as the database keeps them, and inverted by their pieces in memory."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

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
# Fewer pieces are inverted again in a few hundredths of a second.
_WORTH_KEEPING = 250_000
# What is kept is read again once this share of its documents has gone.
_MOST_GONE = 0.1

# A document's two columns in `document_sentences`.
Packed = tuple[bytes, bytes]


class Inverted(NamedTuple):
    """Some documents' sentences in one language. `spans` is by the side's `rows`."""

    language: bytes
    side: Side
    postings: Postings
    spans: Int64s

    def around(self, first: int, end: int, more: int = 0) -> tuple[int, int]:
        """The characters of sentences `first:end`, with up to `more` of their run on each side."""
        low, high = self.side.runs[first]
        rows = self.side.rows[[max(first - more, low), min(end + more, high) - 1]]
        return int(self.spans[rows[0], 0]), int(self.spans[rows[1], 1])


@dataclass(frozen=True)
class SentenceIndex:
    """Text `t` of any part is the document `serials[t]`, which may have been deleted since."""

    model: Model
    serials: Int64s
    parts: list[Inverted]
    unindexed: int = 0

    @property
    def pieces(self) -> int:
        return sum(len(one.side.terms) for one in self.parts)

    @property
    def end_serial(self) -> int:
        return int(self.serials.max(initial=-1)) + 1


@dataclass(frozen=True)
class _Opened:
    """`index` is `kept` and what came later, of which `spent` pieces have been read in all."""

    state: tuple[int, int]
    end_serial: int
    index: SentenceIndex
    kept: SentenceIndex
    spent: int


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


_opened: OrderedDict[tuple[str, Model], _Opened] = OrderedDict()
_opening: dict[str, threading.Lock] = {}


def open_index(
    model: Model, connection: sa.Connection, collection: StoredCollection, end_serial: int
) -> SentenceIndex:
    """Only later documents are read after a change, until that has cost as much as reading all."""
    key, state = (collection.uid, model), (collection.next_serial, collection.documents)
    with _opening.setdefault(collection.uid, threading.Lock()):
        last = _opened.pop(key, None)
        if not (
            last
            and last.state == state
            and (last.end_serial == end_serial or not last.index.unindexed)
        ):
            if last and _is_worth_keeping(last, connection, collection):
                kept, spent = last.kept, last.spent
                index = _extended(kept, connection, collection, end_serial)
                spent += index.pieces - kept.pieces
            else:
                del last  # so that the two are never in memory together
                nothing = SentenceIndex(model, np.empty(0, np.int64), [])
                index = kept = _extended(nothing, connection, collection, end_serial)
                spent = 0
            last = _Opened(state, end_serial, index, kept, spent)
        _opened[key] = last
        if len(_opened) > _KEPT_INDEXES:
            _opened.popitem(last=False)
        return last.index


def _is_worth_keeping(
    last: _Opened, connection: sa.Connection, collection: StoredCollection
) -> bool:
    kept = last.kept
    # An older snapshot of the database may have documents that had gone when this was read.
    is_later = (
        collection.next_serial >= last.state[0]
        and collection.next_serial - collection.documents >= last.state[0] - last.state[1]
    )
    if not is_later or kept.pieces < max(last.spent, _WORTH_KEEPING):
        return False
    left = collection.documents - len(documents_from(connection, collection, kept.end_serial))
    return left >= (1 - _MOST_GONE) * len(kept.serials)


def _extended(
    index: SentenceIndex, connection: sa.Connection, collection: StoredCollection, end_serial: int
) -> SentenceIndex:
    table, model, first = document_sentences.c, index.model, index.end_serial
    query = sa.select(table.serial, table.sentences, table.pieces).order_by(table.serial)
    later = query.where(table.collection == collection.key, table.serial >= first)
    packed = {serial: (spans, pieces) for serial, spans, pieces in connection.execute(later)}
    new = documents_from(connection, collection, max(first, end_serial))
    if new and sum(new.values()) <= _WORTH_READING:
        texts = read_texts(connection, collection, new)
        packed.update(zip(new, packed_sentences(model, [texts[one] for one in new]), strict=True))
        new = {}
    serials = np.append(index.serials, np.array([*packed], np.int64))
    sentences = _unpacked([*packed.values()], len(index.serials))
    del packed
    parts = [*index.parts]
    for language in np.unique(sentences.languages).tolist():
        side = side_of(sentences, sentences.languages == language, dictionary_of(model))
        if len(side.terms):
            parts.append(Inverted(language, side, postings_of(side), sentences.spans))
    return SentenceIndex(model, serials, parts, len(new))


def _unpacked(packed: list[Packed], first_text: int) -> Sentences:
    rows = np.frombuffer(b"".join(one[0] for one in packed), _SENTENCE)
    pieces = np.frombuffer(b"".join(one[1] for one in packed), _PIECE)
    counts = [len(one[0]) // _SENTENCE.itemsize for one in packed]
    return Sentences(
        np.arange(first_text, first_text + len(packed), dtype=np.int32).repeat(counts),
        rows["span"].astype(np.int64),
        rows["language"].copy(),
        np.where(pieces < 0, ~pieces, pieces),
        pieces >= 0,
        np.append(0, rows["pieces"].cumsum(dtype=np.int64)),
    )
