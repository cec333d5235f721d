"""Work out the texts and sources of the families that a run has changed."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import sqlalchemy as sa

from pecia.services.alignment.findings.texts import KeptText, digest_of, kept_texts
from pecia.services.alignment.texts.judging import judged, with_best_texts
from pecia.shared.compute.arrays import Int64s
from pecia.shared.context import Context
from pecia.shared.contracts.passages import Family
from pecia.shared.store.tables.findings import family_texts


def stored_digests(connection: sa.Connection, key: int, *, rebuilt: bool) -> set[tuple[int, int]]:
    """Each family that has a kept text, rebuilt or not, and its digest."""
    query = sa.select(*family_texts.c["family", "digest"]).where(family_texts.c.collection == key)
    rows = connection.execute(query.where(family_texts.c.rebuilt == rebuilt))
    return {(family, digest) for family, digest in rows}


def rebuilt_texts(connection: sa.Connection, key: int) -> dict[str, str]:
    """Those that still hold, by their families' ids."""
    ids = sorted(family for family, _ in stored_digests(connection, key, rebuilt=True))
    return {str(family): one.text for family, one in kept_texts(connection, key, ids).items()}


def family_digests(families: Int64s, copies: Int64s, revisions: Int64s) -> dict[int, int]:
    """From each copy's family, its serial, start and end, and its document's revision."""
    held = np.column_stack([copies, revisions])
    bounds = [*np.flatnonzero(np.diff(families, prepend=-1)).tolist(), len(held)]
    return {int(families[a]): digest_of(held[a:b].tolist()) for a, b in pairwise(bounds)}


def new_texts(
    context: Context, families: Iterable[Family], *, best_texts: bool
) -> dict[int, KeptText]:
    described = with_best_texts(context, judged(families), {}) if best_texts else judged(families)
    return {int(one.id): KeptText.of(one) for one in described}
