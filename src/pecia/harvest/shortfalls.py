"""Why a record, or its full text, was not harvested."""

from dataclasses import dataclass
from typing import Literal

Reason = Literal[
    "broken record",
    "not fetched",
    "restricted",
    "other host",
    "broken file",
    "no text",
    "too large",
    "not the work",
    "no file",
]

# A record with several files is given the first of these that holds for one of them.
IN_WORDS: dict[Reason, str] = {
    "broken record": "the record could not be read",
    "not fetched": "the file could not be fetched",
    "restricted": "the file needs a login, or is under embargo",
    "other host": "the file is on a host that --host has not allowed",
    "broken file": "the file could not be read",
    "no text": "the file is a scan with no usable text",
    "too large": "the file is too large",
    "not the work": "the only files are licences, forms or notices",
    "no file": "the record has no file of text",
}


@dataclass
class Shortfall:
    id: str
    reason: Reason
    detail: str = ""
    # The document has a text from a file all the same: from another file, or an earlier harvest.
    partial: bool = False

    @property
    def awaits_file(self) -> bool:
        """Whether the file may come while the record stays as it is."""
        return self.reason in ("not fetched", "restricted", "broken file")

    @property
    def is_unreadable(self) -> bool:
        return self.reason in ("broken file", "no text", "too large")
