"""The replies that are kept for repeated requests."""

import sqlalchemy as sa

from pecia.shared.store.schema import Key, schema
from pecia.shared.store.tables.access import webhooks
from pecia.shared.store.tables.documents import collections
from pecia.shared.store.tables.editions import edition_corrections, edition_mends, editions
from pecia.shared.store.tables.findings import reviews

# Hashes of the idempotency key and of the request.
replies = sa.Table(
    "replies",
    schema,
    sa.Column("key", sa.LargeBinary, primary_key=True),
    sa.Column("request", sa.LargeBinary, nullable=False),
    sa.Column("created", sa.Text, nullable=False, index=True),
)


def _subject(name: str, owner: sa.Column[int]) -> sa.Column[int]:
    return sa.Column(name, Key, sa.ForeignKey(owner, ondelete="CASCADE"), index=True)


# A reply goes with what it tells of. Its row in `replies` stays, so the call is not made twice.
reply_contents = sa.Table(
    "reply_contents",
    schema,
    sa.Column(
        "key", sa.LargeBinary, sa.ForeignKey(replies.c.key, ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("reply", sa.LargeBinary, nullable=False),
    _subject("collection", collections.c.key),
    _subject("review", reviews.c.id),
    _subject("edition", editions.c.number),
    _subject("correction", edition_corrections.c.id),
    _subject("mend", edition_mends.c.id),
    _subject("webhook", webhooks.c.number),
)
