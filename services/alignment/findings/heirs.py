"""Follow an old family's id to the family that has its copies now."""

import sqlalchemy as sa

from pecia.shared.store.tables.findings import copies, family_heirs


def present_id(connection: sa.Connection, key: int, family: int | str) -> int:
    """An heir may have split since, so the copy that the id was given up with decides."""
    query = sa.select(family_heirs).where(family_heirs.c.collection == key)
    number = int(family)
    first = row = connection.execute(query.where(family_heirs.c.id == number)).first()
    while row:
        number = row.heir
        row = connection.execute(query.where(family_heirs.c.id == number)).first()
    if first is None:
        return number
    there = sa.select(*copies.c["family", "start", "end"]).where(
        copies.c.collection == key, copies.c.serial == first.serial
    )
    shares = {
        (shared / max(end - start, first.end - first.start), holder == number): holder
        for holder, start, end in connection.execute(there)
        if (shared := min(end, first.end) - max(start, first.start)) > 0
    }
    return shares[max(shares)] if shares else number
