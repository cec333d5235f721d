"""What a harvest is asked to do, and what it did."""

from dataclasses import dataclass, field

from pydantic import Field

from pecia.harvest.shortfalls import Shortfall
from pecia.shared.contracts.collections import CollectionRequest, Dependent
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.kept_checks import KeptCheck

_DAY = r"^\d{4}-\d\d-\d\d$"


class HarvestRequest(CollectionRequest):
    url: str = Field(kw_only=False, description="The repository's base URL.")
    metadata_prefix: str | None = Field(
        default=None, description="The format of the records. By default oai_dc."
    )
    set: str | None = Field(default=None, description="Only the records of this set.")
    since: str | None = Field(
        default=None, pattern=_DAY, description="Only records changed on or after YYYY-MM-DD."
    )
    until: str | None = Field(
        default=None, pattern=_DAY, description="Only records changed on or before YYYY-MM-DD."
    )
    text_field: list[str] = Field(
        default_factory=list,
        description="The element that holds the text. By default description and abstract.",
    )
    files: bool = Field(default=False, description="Take the text from a record's files.")
    check: bool = Field(
        default=False,
        description="Check each new record before adding it. Keep and announce those to review.",
    )
    ocr: bool = Field(default=False, description="With `files`, read scanned PDFs by OCR.")
    ocr_language: str | None = Field(
        default=None, description=ReadOptions.model_fields["ocr_language"].description
    )
    host: list[str] = Field(
        default_factory=list, description="Another host that links and redirects may lead to."
    )
    restart: bool = Field(default=False, description="Fetch every record again.")


@dataclass
class Harvested:
    stored: int = 0
    deleted: int = 0
    without_file: int = 0
    since: str | None = None
    # Records whose stored text was fuller than what they gave now.
    kept_text: int = 0
    # The hand-made work that the changes and deletions touched.
    dependents: list[Dependent] = field(default_factory=list)
    checked: int = 0
    to_review: list[KeptCheck] = field(default_factory=list)
    # The rest tell of the whole repository, as this harvest leaves it.
    platform: str | None = None
    records: int = 0
    full_texts: int = 0
    shortfalls: list[Shortfall] = field(default_factory=list)
    unlisted: list[str] = field(default_factory=list)
