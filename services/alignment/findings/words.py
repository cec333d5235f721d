"""The keys of each family's words, as strings of bytes that the database can search."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import sqlalchemy as sa

from pecia.services.alignment.families.words import KEY_BITS, families_with, keys_in, sought_keys
from pecia.shared.compute.arrays import Int64s
from pecia.shared.compute.parallel import batches, parallel_map
from pecia.shared.contracts.passages import Family
from pecia.shared.store.database import in_chunks
from pecia.shared.store.tables.documents import texts
from pecia.shared.store.tables.findings import WORD_GROUPS, copies, families, family_words

# A key's first bits are its group. The rest are written seven to a byte, and the first byte is
# marked, so that no key is found across two others.
_WRITTEN_BITS = KEY_BITS - (WORD_GROUPS - 1).bit_length()
_SHIFTS = np.arange(0, _WRITTEN_BITS, 7)
_CHARACTERS_A_TASK = 200_000
_TEXTS_AT_ONCE = 16


def written_words(batch: Sequence[Family]) -> list[list[bytes]]:
    """For each family, a string for each group of keys."""
    sizes = [sum(len(copy.text) for copy in one.passages) for one in batch]
    tasks = [batch[run.start : run.stop] for run in batches(sizes, _CHARACTERS_A_TASK)]
    return [groups for done in parallel_map(_written_words, tasks) for groups in done]


def having_words(
    connection: sa.Connection, key: int, words: str, unjudged: sa.Select[Any]
) -> sa.ColumnElement[bool]:
    """Which rows of `families` have them. Those that are `unjudged` are read on the spot."""
    sought, conditions = sought_keys(words), []
    find = sa.func.instr if connection.dialect.name == "sqlite" else sa.func.pg_catalog.position
    for group in np.unique(sought >> _WRITTEN_BITS).tolist():
        written = map(_written, sought[sought >> _WRITTEN_BITS == group, None])
        having = sa.select(family_words.c.family).where(
            family_words.c.collection == key,
            family_words.c.key_group == group,
            *(find(family_words.c.written, sa.literal(one, sa.LargeBinary)) > 0 for one in written),
        )
        conditions.append(families.c.id.in_(having))
    ids = families_with(words, _texts_of_copies(connection, key, unjudged))
    # Written into the statement, as they may be more than it can have parameters.
    read = sa.bindparam(None, ids, expanding=True, literal_execute=True, type_=sa.BigInteger)
    return sa.and_(*conditions) | families.c.id.in_(read) if ids else sa.and_(*conditions)


def _written_words(batch: Sequence[Family]) -> list[list[bytes]]:
    owners, keys = keys_in([copy.text for one in batch for copy in one.passages])
    numbers = np.repeat(np.arange(len(batch)), [len(one.passages) for one in batch])
    keys = np.sort(numbers[owners] << KEY_BITS | keys)
    keys = keys[np.diff(keys, prepend=-1) > 0]
    cuts = keys.searchsorted(np.arange(len(batch) * WORD_GROUPS + 1) << _WRITTEN_BITS)
    whole = _written(keys)
    strings = [whole[start:end] for start, end in pairwise((cuts * len(_SHIFTS)).tolist())]
    return [strings[at : at + WORD_GROUPS] for at in range(0, len(strings), WORD_GROUPS)]


def _written(keys: Int64s) -> bytes:
    digits = (keys[:, None] >> _SHIFTS).astype(np.uint8) & 0x7F
    digits[:, 0] |= 0x80
    return digits.tobytes()


def _texts_of_copies(
    connection: sa.Connection, key: int, chosen: sa.Select[Any]
) -> Iterator[tuple[int, str]]:
    """Each copy's family and text."""
    query = sa.select(*copies.c["serial", "family", "start", "end"])
    held = defaultdict(list)
    for ids in in_chunks(connection.scalars(chosen).all()):
        theirs = query.where(copies.c.collection == key, copies.c.family.in_(ids))
        for serial, *copy in connection.execute(theirs):
            held[serial].append(copy)
    whole = sa.select(texts.c.serial, texts.c.text).where(texts.c.collection == key)
    for chunk in in_chunks(sorted(held)):
        some = whole.where(texts.c.serial.in_(chunk)).execution_options(yield_per=_TEXTS_AT_ONCE)
        with connection.execute(some) as rows:
            for serial, text in rows:
                yield from ((family, text[start:end]) for family, start, end in held[serial])
