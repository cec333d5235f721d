"""Search, and what the index can count: n-grams, concordances and frequencies."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from pecia.shared.contracts.collections import CollectionRequest, DocumentFilter, DocumentId
from pecia.shared.contracts.layout import Place
from pecia.shared.contracts.operation import Message, Operation
from pecia.shared.contracts.paging import Page, PageRequest
from pecia.shared.contracts.quotations import FoundBy

# A paragraph. Anything longer is a text to check, or to find related documents for.
MAX_QUERY_LENGTH = 1000
MAX_HITS = 1000
# More than twice the Bible.
MAX_TEXT_LENGTH = 10_000_000


class IndexReply(Message):
    note: str | None = Field(default=None, description="Why the answer may be empty or short.")
    unindexed: int = Field(
        default=0, description="Documents left out because a large batch is still being indexed."
    )


class QueryRequest(CollectionRequest):
    q: str = Field(
        kw_only=False,
        min_length=1,
        max_length=MAX_QUERY_LENGTH,
        description="The words to look for.",
    )


class PhraseOptions(Message):
    match_case: bool = Field(default=False, description="With `exact`, tell capitals apart too.")


class ShowingOptions(Message):
    context: int = Field(
        default=60, ge=0, le=2000, description="Characters to show on either side of a match."
    )


class SearchRequest(DocumentFilter, ShowingOptions, PhraseOptions, QueryRequest):
    limit: int = Field(default=10, ge=1, le=MAX_HITS, description="The most hits to give.")
    method: Literal["tolerant", "likelihood", "phrase", "exact"] = Field(
        default="tolerant",
        description="`tolerant` allows for misreadings, spelling and rewording. `likelihood` ranks "
        "by each document's language model. `phrase` wants every letter, once folded. `exact` "
        "wants the spelling, accents and punctuation as typed.",
    )
    meaning: bool | None = Field(
        default=None,
        description="With `tolerant`, also find the line in other languages and other words. By "
        "default, if the collection is indexed for meaning.",
    )


@dataclass(slots=True)
class Snippet:
    """Code points `start` up to `end` of a document: a match with some text on either side."""

    start: int
    end: int
    text: str


@dataclass(slots=True)
class Occurrence:
    """A match in a document, at code points `start` up to `end`."""

    document: str
    start: int
    end: int
    text: str
    snippet: Snippet
    series: str | None = None
    title: str | None = None
    date: str | None = None
    language: str | None = None
    places: Annotated[list[Place], Field(description="Its pages and boxes, where known.")] = field(
        default_factory=list
    )

    def in_context(self) -> tuple[str, str, str]:
        """The snippet's text before the match, the match, and the text after it."""
        text, first = self.snippet.text, self.snippet.start
        return text[: self.start - first], self.text, text[self.end - first :]


@dataclass(slots=True)
class SearchHit(Occurrence):
    """A document, with the place in it that fits the query best."""

    score: Annotated[float, Field(description="Higher is better. Each method has its scale.")] = 0
    fit: Annotated[
        float | None,
        Field(
            description="From 0 to 1, how like the query the match itself is: by meaning, the "
            "cosine of their vectors. The score is higher if the text around it shows it to be a "
            "version of a better hit."
        ),
    ] = None
    occurrences: Annotated[
        int | None, Field(description="How often the document has the query, letter for letter.")
    ] = None
    by: FoundBy = "letters"


class SearchRanking(IndexReply):
    hits: list[SearchHit]


class PhraseQuery(DocumentFilter, PhraseOptions, QueryRequest):
    exact: bool = Field(
        default=False, description="Want spelling, accents and punctuation as typed."
    )
    whole_words: bool = Field(default=True, description="Leave out matches inside longer words.")


class ConcordanceRequest(PageRequest, ShowingOptions, PhraseQuery):
    pass


class ConcordancePage(Page, IndexReply):
    total: int = Field(description="The occurrences on all pages.")
    documents: int = Field(description="How many documents have any.")
    lines: list[Occurrence]


class PhraseRequest(PhraseQuery):
    by: Literal["year", "month", "day"] = Field(default="year", description="What a row counts.")


@dataclass(slots=True)
class YearCount:
    """A year, month or day that has documents, or with no year those that are undated."""

    year: int | None = field(default=None, kw_only=True)
    count: int
    documents: Annotated[int, Field(description="How many have the phrase.")]
    all_documents: int
    letters: Annotated[int, Field(description="The size of all of them, once folded.")]
    per_million_letters: float
    date: Annotated[str | None, Field(description="As 1850, 1850-03 or 1850-03-12.")] = None


@dataclass(slots=True)
class PeriodCount:
    """Documents that cannot be dated to one year, month or day. An open end has no year."""

    first_year: int | None = field(default=None, kw_only=True)
    last_year: int | None = field(default=None, kw_only=True)
    count: int
    documents: Annotated[int, Field(description="How many have the phrase.")]
    all_documents: int
    letters: Annotated[int, Field(description="The size of all of them, once folded.")]
    per_million_letters: float
    date: Annotated[str | None, Field(description="As 1850/1859 or ../1850-03.")] = None


class Frequencies(IndexReply):
    total: int
    years: list[YearCount]
    periods: list[PeriodCount] = Field(
        default_factory=list, description="The documents that are in no row of `years`."
    )


class NgramsRequest(QueryRequest):
    document: DocumentId | None = Field(
        default=None, description="Give this document's counts and model too."
    )


@dataclass(slots=True)
class Ngram:
    """A letter of the text, with as many before it as the model looks at."""

    ngram: str
    count: int
    probability: Annotated[float, Field(description="Of its last letter, after the others.")]
    document_count: int | None = None
    document_probability: float | None = None


@dataclass(slots=True)
class Continuation:
    letter: str
    count: int


class NgramCounts(IndexReply):
    folded: str = Field(description="The text as the index sees it.")
    count: int = Field(description="How often it occurs, inside words too.")
    documents: int = Field(description="How many documents have it.")
    log2_probability: float
    document_count: int | None = None
    document_log2_probability: float | None = None
    ngrams: list[Ngram]
    continuations: list[Continuation] = Field(description="What follows it, commonest first.")


_COLLECTION = "/v1/collections/{collection}"

SEARCH = Operation(
    "search",
    SearchRequest,
    SearchRanking,
    handled_by="indexing",
    route=f"GET {_COLLECTION}/search",
    summary="Find the documents that have a line, however it is spelt or misread.",
    frequent=True,
)
CONCORDANCE = Operation(
    "concordance",
    ConcordanceRequest,
    ConcordancePage,
    handled_by="indexing",
    route=f"GET {_COLLECTION}/concordance",
    summary="List every occurrence of a phrase in its context.",
)
FREQUENCY = Operation(
    "frequency",
    PhraseRequest,
    Frequencies,
    handled_by="indexing",
    route=f"GET {_COLLECTION}/frequency",
    summary="Count a phrase by year, month or day.",
)
NGRAMS = Operation(
    "ngrams",
    NgramsRequest,
    NgramCounts,
    handled_by="indexing",
    route=f"GET {_COLLECTION}/ngrams",
    summary="Give a text's n-gram counts, and its probability under the language models.",
)
