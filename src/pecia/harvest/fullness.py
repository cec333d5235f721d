"""Which of two texts of one record to keep: a harvest never replaces one with a poorer."""

from hashlib import sha256

from pydantic_core import to_json

from pecia.shared.contracts.collections import StoredDocument
from pecia.shared.contracts.documents import Document

# Metadata: the link that the text was read from, and the record's own text if that is not it.
FILE, RECORD_TEXT = "file", "record text"
# Metadata that tells a text which came from the record itself from one that came otherwise.
DIGEST = "record digest"
# Less than this share of a text is an abstract, a cover sheet or a notice, and no revision.
_LEAST_SHARE = 0.5


def digest(text: str, source: object) -> str:
    """`source` says which part of which format of the record holds the text."""
    return sha256(to_json([source, text])).hexdigest()[:16]


def is_far_shorter(text: str, other: str | None) -> bool:
    return len(text.strip()) < _LEAST_SHARE * len((other or "").strip())


def has_file(stored: StoredDocument) -> bool:
    return FILE in stored.metadata and stored.metadata.get(RECORD_TEXT, stored.text) != stored.text


def is_poorer(record: Document, stored: StoredDocument, source: object) -> bool:
    """Whether a record's own text says less than the stored one."""
    text = stored.text or ""
    if text in (record.text, stored.title, ""):
        return False
    if record.text in (record.title, ""):
        return True
    if stored.metadata.get(DIGEST) == digest(text, source):
        return False
    return has_file(stored) or is_far_shorter(record.text, text)
