"""What `find` says of a corpus that it has set against a reference work."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from pecia.shared.contracts.operation import Message

QuotationTable = Literal["quotations", "passages", "passages-by-document", "passages-by-year"]
FoundBy = Annotated[
    Literal["letters", "meaning"],
    Field(description="By `meaning`, one side is a translation or a rewording of the other."),
]
Year = Annotated[
    str,
    Field(description="A year, a longer interval such as 1850/1859, or empty for the undated."),
]


@dataclass(slots=True)
class QuotedSource:
    """Where the quoted words stand in the reference work."""

    citation: Annotated[str, Field(description="Such as Jn 3:16–18.")]
    document: str
    start: int
    end: int
    text: str
    similarity: float
    passages: Annotated[list[str], Field(description="The index's name for each that it covers.")]
    by: FoundBy = "letters"


@dataclass(slots=True)
class Quotation:
    """One quoting place."""

    document: str
    start: int
    end: int
    text: str
    sources: Annotated[list[QuotedSource], Field(description="The best, then its parallels.")]
    before: Annotated[str, Field(description="The words that lead up to it.")]
    after: str
    citation: Annotated[str, Field(description="The quoting place, as it would be cited.")]
    series: str | None = None
    title: str | None = None
    date: str | None = None


@dataclass(slots=True)
class PassageDocument:
    document: str
    quotations: int


@dataclass(slots=True)
class PassageYear:
    year: Year
    quotations: int


@dataclass(slots=True)
class QuotedPassage:
    """A verse, line, page or paragraph of the reference work."""

    citation: str
    work: str
    document: str
    start: int
    end: int
    text: Annotated[str, Field(description="Of a long passage, the part that is first quoted.")]
    quotations: Annotated[int, Field(description="How many have it in their best source.")]
    parallels: Annotated[int, Field(description="How many more have it in a parallel source.")]
    documents: list[PassageDocument]
    years: list[PassageYear]


@dataclass(slots=True)
class QuotingDocument:
    document: str
    quotations: int
    passages: Annotated[int, Field(description="How many different ones it quotes.")]
    share: Annotated[float, Field(description="Of its characters, the share that is quoted.")]
    year: Year
    series: str | None = None
    title: str | None = None
    date: str | None = None


@dataclass(slots=True)
class QuotingYear:
    year: Year
    quotations: int
    documents: Annotated[int, Field(description="All that were searched, quoting or not.")]
    characters: int


@dataclass(slots=True)
class QuotedWork:
    """A book, act or other part of the reference work, cut into stretches of about one length."""

    name: str
    characters: int
    quotations: int
    strip: Annotated[list[int], Field(description="How many quotations touch each stretch.")]
    peaks: Annotated[
        list[int],
        Field(description="For each, the place in `passages` of its most quoted one, or -1."),
    ]
    passages: Annotated[list[int], Field(description="The places in `passages` of its own.")]


class PassageIndex(Message):
    """A quotation counts once for each passage of its best source."""

    quotations: int
    passages: list[QuotedPassage] = Field(description="In the order of the reference work.")
    documents: list[QuotingDocument] = Field(description="Those that quote, earliest first.")
    years: list[QuotingYear]
    works: list[QuotedWork] = Field(description="All of the reference work, in its order.")
