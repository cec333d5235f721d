"""A person's word that an edition is accessible, and what must be done before they can give it."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from pecia.shared.contracts.edition_review import BuildRead
from pecia.shared.contracts.jobs import Deleted
from pecia.shared.contracts.operation import Message, Operation
from pecia.shared.contracts.stored_editions import EditionRequest

_Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]


class Certificate(Message):
    certified_by: str
    credential: str | None = None
    report: str | None = None
    conforms_to: str = Field(description="As the EPUB's `dcterms:conformsTo` has it.")
    date: str


class RemainingWork(Message):
    kind: Literal[
        "words",
        "structure",
        "headings",
        "tables",
        "figures",
        "unplaced",
        "title",
        "language",
        "pages",
    ]
    count: int
    advice: str = Field(description="What is wrong, and what to do.")
    word: int | None = Field(default=None, description="The first place to look at.")


class Certification(Message):
    certificate: Certificate | None = Field(default=None, description="If it holds for the book.")
    lapsed: bool = Field(default=False, description="It was certified, and has changed since.")
    remaining: list[RemainingWork] = Field(
        description="While there is any, it cannot be certified."
    )
    vouches_for: list[str] = Field(description="What only the certifier can check.")


class CertifyEditionRequest(EditionRequest):
    certified_by: _Name = Field(description="The person or body that has evaluated the book.")
    credential: _Name | None = Field(default=None, description="Their authority to do so.")
    report: str | None = Field(
        default=None,
        max_length=1000,
        pattern=r"^https?://[\w.-]+(:\d+)?([/?#]([\w.~:/?#@!$&'()*+,;=-]|%[0-9A-Fa-f]{2})*)?$",
        description="The web address of their report.",
    )
    wcag: Literal["2.0", "2.1", "2.2"] = Field(default="2.2", description="The version of WCAG.")
    level: Literal["A", "AA", "AAA"] = Field(default="AA", description="The level that it meets.")
    build: BuildRead = None


_CERTIFYING = "consensus.review.certifying"
_PATH = "/v1/editions/{edition}/certification"

GET_CERTIFICATION = Operation(
    "get_certification",
    EditionRequest,
    Certification,
    handled_by=_CERTIFYING,
    route=f"GET {_PATH}",
    summary="Show an edition's certificate, or what remains before it can have one.",
    filtered=True,
)
CERTIFY_EDITION = Operation(
    "certify_edition",
    CertifyEditionRequest,
    Certification,
    handled_by=_CERTIFYING,
    route=f"PUT {_PATH}",
    summary="Certify that an edition, as it now is, meets EPUB Accessibility 1.1.",
    filtered=True,
    changes=True,
)
WITHDRAW_CERTIFICATE = Operation(
    "withdraw_certificate",
    EditionRequest,
    Deleted,
    handled_by=_CERTIFYING,
    route=f"DELETE {_PATH}",
    summary="Withdraw an edition's certificate.",
    filtered=True,
    changes=True,
)
