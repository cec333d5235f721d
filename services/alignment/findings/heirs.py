"""Follow an old family's id to the family that has its copies now."""

import sqlalchemy as sa

from pecia.shared.store.tables.findings import family_heirs


def present_id(connection: sa.Connection, key: int, family: int | str) -> int:
    query = sa.select(family_heirs.c.heir).where(family_heirs.c.collection == key)
    number = int(family)
    while heir := connection.scalar(query.where(family_heirs.c.id == number)):
        number = heir
    return number
