"""Keys, and the webhooks that their holders have asked for."""

import sqlalchemy as sa

from pecia.shared.store.schema import Json, Key, UserText, schema
from pecia.shared.store.tables.documents import collection_column
from pecia.shared.store.tables.jobs import jobs

# A row is never deleted: a store that has had a key stays closed.
api_keys = sa.Table(
    "api_keys",
    schema,
    sa.Column("number", Key, primary_key=True),
    sa.Column("id", sa.Text, nullable=False, unique=True),
    sa.Column("digest", sa.LargeBinary, nullable=False, unique=True),
    sa.Column("name", UserText, nullable=False),
    sa.Column("scope", sa.Text, nullable=False),
    # Names, so that a key can be given out before its collection is created. Empty for all.
    sa.Column("collections", Json, nullable=False),
    sa.Column("rate", sa.Float),
    sa.Column("created", sa.Text, nullable=False),
    sa.Column("expires", sa.Text),
    sa.Column("revoked", sa.Text),
)

# A webhook whose last outcome is this is sent nothing more.
GONE = "410"

webhooks = sa.Table(
    "webhooks",
    schema,
    sa.Column("number", Key, primary_key=True),
    sa.Column("id", sa.Text, nullable=False, unique=True),
    sa.Column("owner", sa.Text, sa.ForeignKey(api_keys.c.id)),
    collection_column(nullable=True),
    sa.Column("url", sa.Text, nullable=False),
    # Not hashed, since it signs.
    sa.Column("secret", sa.Text, nullable=False),
    sa.Column("created", sa.Text, nullable=False),
    sa.Column("last_tried", sa.Text),
    sa.Column("last_outcome", sa.Text),
    # Nothing is sent before then, as the receiver has asked for a rest.
    sa.Column("paused_until", sa.Text),
    sqlite_autoincrement=True,
)

# What has yet to be delivered.
deliveries = sa.Table(
    "deliveries",
    schema,
    sa.Column("job", Key, sa.ForeignKey(jobs.c.number, ondelete="CASCADE"), primary_key=True),
    sa.Column(
        "webhook", Key, sa.ForeignKey(webhooks.c.number, ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("due", sa.Text, nullable=False, index=True),
)
