"""Work out the texts, sources and words of the families that a run has changed."""

from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np
import sqlalchemy as sa

from pecia.services.alignment.families.spans import NONE
from pecia.services.alignment.findings.run.corpus import Corpus
from pecia.services.alignment.findings.run.merging import Gathered
from pecia.services.alignment.findings.texts import KeptText, digest_of
from pecia.services.alignment.findings.words import written_words
from pecia.services.alignment.passages.records import family_records
from pecia.services.alignment.texts.judging import in_batches, judge, with_best_texts
from pecia.shared.compute.arrays import Int64s
from pecia.shared.context import Context
from pecia.shared.progress import report
from pecia.shared.store.cascades import forget_texts
from pecia.shared.store.database import in_chunks
from pecia.shared.store.numbers import insert_plain
from pecia.shared.store.tables.findings import (
    WORD_GROUPS,
    family_sources,
    family_texts,
    family_words,
)

_STORED_AT_ONCE = 5000


@dataclass(frozen=True)
class NewText:
    """`descents` has the rank, the serial and the source's serial of each copy with a source."""

    digest: int
    kept: KeptText
    words: list[bytes]
    descents: list[tuple[int, int, int]]


def stored_digests(connection: sa.Connection, key: int, ids: Int64s) -> dict[int, int]:
    """Of those of these families that have a kept text."""
    query = sa.select(*family_texts.c["family", "digest"]).where(family_texts.c.collection == key)
    return {
        family: digest
        for chunk in in_chunks(ids.tolist())
        for family, digest in connection.execute(query.where(family_texts.c.family.in_(chunk)))
    }


def new_texts(
    context: Context,
    corpus: Corpus,
    fresh: Gathered,
    ids: Int64s,
    known: dict[int, int],
    *,
    best_texts: bool,
) -> dict[int, NewText]:
    """By id, for the gathered families whose digests are not `known`."""
    families, places = fresh.families, fresh.families.passages[:, 0]
    held = corpus.serials[places], families.passages[:, 1:], corpus.revisions[places]
    copies, rows = np.column_stack(held), list(pairwise(families.bounds.tolist()))
    own = np.flatnonzero(fresh.stand_ins == NONE).tolist()
    digests = {at: digest_of(copies[slice(*rows[at])].tolist()) for at in own}
    chosen = [at for at in own if known.get(int(ids[at])) != digests[at]]
    numbers, names = iter(chosen), list(map(str, ids.tolist()))
    texts: dict[int, NewText] = {}
    for batch in in_batches(family_records(corpus.documents, families, names, chosen)):
        report("Judging families", len(texts), len(chosen))
        judge(batch)
        described = with_best_texts(context, batch, {}) if best_texts else batch
        for family, words, at in zip(described, written_words(batch), numbers, strict=False):
            serials = copies[slice(*rows[at]), 0].tolist()
            descents = [
                (rank, serials[rank], serials[copy.source])
                for rank, copy in enumerate(family.passages)
                if copy.source is not None
            ]
            texts[int(family.id)] = NewText(digests[at], KeptText.of(family), words, descents)
    return texts


def keep_texts(
    connection: sa.Connection, key: int, texts: dict[int, NewText], outdated: Int64s
) -> None:
    """Store these in place of those of the `outdated` families."""
    forget_texts(connection, key, outdated.tolist())
    remaining = iter(sorted(texts.items()))
    while batch := list(islice(remaining, _STORED_AT_ONCE)):
        report("Storing texts")
        rows = [
            {"collection": key, "family": family, "digest": one.digest, **one.kept._asdict()}
            for family, one in batch
        ]
        connection.execute(family_texts.insert(), rows)
        sources = ((key, family, *row) for family, one in batch for row in one.descents)
        insert_plain(connection, family_sources, sources)
        for group in range(WORD_GROUPS):
            words = ((key, group, family, one.words[group]) for family, one in batch)
            insert_plain(connection, family_words, words)
