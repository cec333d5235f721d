"""The options that say which letters count as the same."""

from typing import Annotated

from pydantic import Field

from pecia.shared.contracts.operation import Message
from pecia.shared.text.spelling import MAX_EQUIVALENCE_LENGTH, Profile

CollectionProfile = Annotated[
    Profile | None,
    Field(description="Which letters count as the same. By default the collection's."),
]


class FoldingOptions(Message):
    profile: Profile = Field(
        default="default",
        description="Which letters count as the same. `plain` ignores case, diacritics, "
        "punctuation and spacing; `default` also each script's usual variants of spelling; "
        "`ocr` also letters that OCR confuses.",
    )
    equivalences: dict[
        Annotated[str, Field(min_length=1, max_length=MAX_EQUIVALENCE_LENGTH)],
        Annotated[str, Field(max_length=MAX_EQUIVALENCE_LENGTH)],
    ] = Field(
        default_factory=dict,
        max_length=2000,
        description="Your own spellings to treat as equal, such as ph=f or &=and.",
    )
