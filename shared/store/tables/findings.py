"""What `find` has found in each collection, and what reviewers have said of it."""

import sqlalchemy as sa

from pecia.shared.store.schema import Json, Key, UserText, schema
from pecia.shared.store.tables.documents import collection_column, of_document

# Similarities are kept as whole numbers, so that pages can follow them.
SIMILARITY_SCALE = 10_000


def _numbers(*names: str, key: bool = False) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger, nullable=False, primary_key=key) for name in names]


def _counts(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger, nullable=False, server_default="0") for name in names]


find_runs = sa.Table(
    "find_runs",
    schema,
    collection_column(primary_key=True),
    # The collection's revision that the last run saw, and its size at the last full run.
    *_numbers("revision", "characters"),
    # No id is ever given twice.
    *_numbers("next_match", "next_family"),
    sa.Column("options", Json, nullable=False),
    sa.Column("notes", Json, nullable=False),
    sa.Column("ended", sa.Text, nullable=False),
    sa.Column("full_ended", sa.Text, nullable=False),
    sa.Column("statistics", sa.LargeBinary, nullable=False),
    # How often people have changed the families, so that a run can tell if they did meanwhile.
    *_counts("edits"),
    sa.Column("best_texts", sa.Boolean, nullable=False, server_default=sa.false()),
)

# `a` and `b` are serials of documents. `length` is that of the shorter side. The table keeps its
# rowid: without one, SQLite scans a collection's rows rather than use the other indexes.
matches = sa.Table(
    "matches",
    schema,
    *_numbers("collection", "id", key=True),
    *_numbers("a", "b", "a_start", "a_end", "b_start", "b_end", "similarity", "length", "family"),
    # Of a match by meaning, as `store/languages.py` writes them. So too for a copy.
    *_counts("languages"),
    # The fewest days that can lie between its documents, or `UNDATED`.
    *_counts("days"),
    of_document("a"),
    of_document("b"),
    sa.Index(None, "collection", "a"),
    sa.Index(None, "collection", "b"),
    # With all that a filter can ask of a family's matches.
    sa.Index(None, "collection", "family", "days", "similarity", "id"),
    sa.Index(None, "collection", "length"),
    sa.Index(None, "collection", "similarity"),
)

# What the two sides of a match share, in the order of `a`. One that shares all has no rows.
match_parts = sa.Table(
    "match_parts",
    schema,
    *_numbers("collection", "match", "rank", key=True),
    *_numbers("a_start", "a_end", "b_start", "b_end"),
    sa.ForeignKeyConstraint(
        ["collection", "match"], [matches.c.collection, matches.c.id], ondelete="CASCADE"
    ),
    sqlite_with_rowid=False,
)

# One that deletions have left a single copy is not shown, but keeps its id for the next run.
# One that a person has `edited` is shown whatever its size.
families = sa.Table(
    "families",
    schema,
    collection_column(primary_key=True),
    *_numbers("id", key=True),
    # `length` is that of the longest copy, and `characters` that of all.
    *_numbers("size", "length", "characters", "date_key"),
    # 1 once a copy is gone, which may have been the only link between the others.
    *_numbers("held"),
    # `printings` counts each series once for each date. `days` lie between its first and last date.
    *_counts("documents", "series", "printings", "days", "edited"),
    sqlite_with_rowid=False,
)
SHOWN = families.c.size > 1 - families.c.edited

# Two families that share text, both ways round.
family_links = sa.Table(
    "family_links",
    schema,
    collection_column(primary_key=True),
    *_numbers("family", "other", key=True),
    sqlite_with_rowid=False,
)

# A family that has gone, and the one that took most of its copies. That may have gone in its turn.
family_heirs = sa.Table(
    "family_heirs",
    schema,
    collection_column(primary_key=True),
    *_numbers("id", key=True),
    *_numbers("heir"),
    # Where the longest of those copies was.
    *_counts("serial", "start", "end"),
    sqlite_with_rowid=False,
)

family_edits = sa.Table(
    "family_edits",
    schema,
    sa.Column("id", Key, primary_key=True),
    collection_column(),
    sa.Column("kind", sa.Text, nullable=False),
    *_numbers("source", "target"),
    sa.Column("created", sa.Text, nullable=False),
    sa.Index(None, "collection", "id"),
    sqlite_autoincrement=True,
)

# The copies that an edit `moved`, and those that they joined or in a split left.
edited_copies = sa.Table(
    "edited_copies",
    schema,
    sa.Column("edit", Key, sa.ForeignKey(family_edits.c.id, ondelete="CASCADE"), primary_key=True),
    *_numbers("rank", key=True),
    *_numbers("collection", "serial", "start", "end"),
    sa.Column("moved", sa.Boolean, nullable=False),
    of_document(),
    sa.Index(None, "collection", "serial"),
    sqlite_with_rowid=False,
)

# `rank` orders a family's copies in time.
copies = sa.Table(
    "copies",
    schema,
    *_numbers("collection", "family", "rank", key=True),
    *_numbers("serial", "start", "end"),
    *_counts("part_start", "part_end", "language"),
    of_document(),
    sa.Index(None, "collection", "serial"),
    sqlite_with_rowid=False,
)

# What a family's copies said when `digest` was taken of them. `sources` is in the order of ranks.
family_texts = sa.Table(
    "family_texts",
    schema,
    collection_column(primary_key=True),
    *_numbers("family", key=True),
    *_numbers("digest", "typical"),
    sa.Column("rebuilt", sa.Boolean, nullable=False),
    sa.Column("text", UserText, nullable=False),
    sa.Column("sources", Json, nullable=False),
)

# The rows of the next two tables come and go with a family's text. Here, the serials of each copy
# that has a source, and of that.
family_sources = sa.Table(
    "family_sources",
    schema,
    collection_column(primary_key=True),
    *_numbers("family", "rank", key=True),
    *_numbers("serial", "source"),
    sqlite_with_rowid=False,
)

# The keys of a family's words, as `findings/words.py` writes them. A search reads one group.
WORD_GROUPS = 4
family_words = sa.Table(
    "family_words",
    schema,
    collection_column(primary_key=True),
    *_numbers("key_group", "family", key=True),
    sa.Column("written", sa.LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

# A review outlives the replacement of a text, so it names its documents by position too.
reviews = sa.Table(
    "reviews",
    schema,
    sa.Column("id", Key, primary_key=True),
    collection_column(),
    *_numbers("a_position", "b_position", "a", "b", "a_start", "a_end", "b_start", "b_end"),
    sa.Column("decision", sa.Text, nullable=False),
    sa.Column("note", UserText, nullable=False),
    sa.Column("created", sa.Text, nullable=False),
    sa.Index(None, "collection", "id"),
    sqlite_autoincrement=True,
)

reviewed_matches = sa.Table(
    "reviewed_matches",
    schema,
    *_numbers("collection", "match", key=True),
    sa.Column(
        "review", Key, sa.ForeignKey(reviews.c.id, ondelete="CASCADE"), nullable=False, index=True
    ),
    sa.ForeignKeyConstraint(
        ["collection", "match"], [matches.c.collection, matches.c.id], ondelete="CASCADE"
    ),
    sqlite_with_rowid=False,
)
