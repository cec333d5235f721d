"""What deleting or replacing a document does to the checks that were kept."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa

from pecia.shared.contracts.collections import Dependent, Effect
from pecia.shared.store.database import in_chunks
from pecia.shared.store.tables.checks import check_dismissals, check_sources, kept_checks
from pecia.shared.text.values import plain_value

_KIND = "kept check"


def dependent_checks(
    connection: sa.Connection, key: int, rows: Sequence[Any] | None, *, replacing: bool
) -> Iterator[Dependent]:
    """`rows` are those of `documents` that would go. None is the whole collection."""
    here = kept_checks.c.collection == key
    if rows is None:
        if count := connection.execute(sa.select(sa.func.count()).where(here)).scalar_one():
            yield Dependent(kind=_KIND, effect="deleted", count=count)
        return
    names = {row.serial: row.id for row in rows}
    citing = sa.select(check_sources.c.kept_check, check_sources.c.serial)
    citing = citing.where(check_sources.c.collection == key)
    touched: dict[Effect, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    for number, name in _own_checks(connection, key, [] if replacing else list(names.values())):
        touched["deleted"][number].add(name)
    for chunk in in_chunks(list(names)):
        for number, serial in connection.execute(citing.where(check_sources.c.serial.in_(chunk))):
            if number not in touched.get("deleted", ()):
                touched["loses sources"][number].add(names[serial])
    for effect, checks in touched.items():
        named = sorted(set[str]().union(*checks.values()))
        yield Dependent(kind=_KIND, effect=effect, count=len(checks), documents=named)


def forget_in_checks(connection: sa.Connection, key: int, ids: Sequence[str]) -> None:
    """The check of a deleted document holds its text, and a note on it may quote it."""
    here = kept_checks.c.collection == key
    noted = check_dismissals.c.kept_check.in_(sa.select(kept_checks.c.number).where(here))
    for numbers in in_chunks([number for number, _ in _own_checks(connection, key, ids)]):
        connection.execute(kept_checks.delete().where(kept_checks.c.number.in_(numbers)))
    for chunk in in_chunks(ids):
        on_these = check_dismissals.update().where(noted, check_dismissals.c.source.in_(chunk))
        connection.execute(on_these.values(note=""))


def _own_checks(connection: sa.Connection, key: int, ids: Sequence[str]) -> list[tuple[int, str]]:
    """The number of each check of these documents, and the id, however its deposit spelled that."""
    names = {plain_value(name): name for name in ids}
    query = sa.select(kept_checks.c.number, kept_checks.c.deposit)
    rows = connection.execute(query.where(kept_checks.c.collection == key)) if ids else ()
    return [(number, names[plain]) for number, one in rows if (plain := plain_value(one)) in names]
