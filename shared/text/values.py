"""Names and values that people take for the same, however a program or a typist wrote them."""

import unicodedata
from typing import Any


def plain_value(value: str) -> str:
    """With its accents composed, as keyboards give them, and no space round it."""
    value = value.strip()
    return value if value.isascii() else unicodedata.normalize("NFC", value)


def plain_label(value: str) -> str:
    """The same for a name of one line, such as a series, in which spaces are single too."""
    return plain_value(" ".join(value.split()))


def tidy_values(fields: dict[str, Any]) -> None:
    """Make plain each of a document's fields that is text."""
    for name, value in fields.items():
        if type(value) is str:
            fields[name] = plain_label(value) if name == "series" else plain_value(value)
