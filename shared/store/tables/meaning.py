"""A collection's index for meaning. All of it can be made again from the texts."""

import sqlalchemy as sa

from pecia.shared.store.schema import Key, schema
from pecia.shared.store.tables.documents import collection_column, of_document

meaning_indexes = sa.Table(
    "meaning_indexes",
    schema,
    collection_column(primary_key=True),
    # The identity of the model whose pieces these are, and the version of the rules for sentences.
    sa.Column("model", sa.Text, nullable=False),
    sa.Column("format", sa.Integer, nullable=False),
    # Every document before this serial has its row in `document_sentences`.
    sa.Column("end_serial", sa.BigInteger, nullable=False),
)

document_sentences = sa.Table(
    "document_sentences",
    schema,
    sa.Column("collection", Key, primary_key=True),
    sa.Column("serial", sa.BigInteger, primary_key=True),
    # For each sentence its start, end, language and number of pieces; then all their pieces.
    sa.Column("sentences", sa.LargeBinary, nullable=False),
    sa.Column("pieces", sa.LargeBinary, nullable=False),
    of_document(),
)
