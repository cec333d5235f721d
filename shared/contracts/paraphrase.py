"""Whether one text rewords another."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from pecia.shared.contracts.folding import FoldingOptions
from pecia.shared.contracts.operation import Message, Operation
from pecia.shared.contracts.words import MAX_PAIRS, Range, Text


@dataclass(slots=True)
class SharedWord:
    a: Range
    b: Range
    word: Annotated[str, Field(description="As `a` spells it.")]


@dataclass(slots=True)
class SentencePair:
    """A sentence of `a`, and the sentence of `b` that it is most like."""

    a: Range
    b: Range
    a_text: str
    b_text: str
    score: Annotated[float, Field(description="How much of the first follows the second, 0 to 1.")]
    structure: Annotated[list[str], Field(description="The tags that both have, in order.")]
    words: list[SharedWord]


class PosLcs(Message):
    """The figures of the POS-LCS paper, over all pairs of sentences."""

    lcs_count: int = Field(description="Pairs that share `min_tags` tags in order (LCSCount).")
    lcs_acc_size: int = Field(description="The tags that those pairs share (LCSAccSize).")
    acc_word_count: int = Field(description="The words that they share (AccWordCount).")
    sim_score: float | None = Field(
        description="log(AccWordCount) / LCSCount (SimScore), unless either is 0."
    )


class ParaphraseOptions(FoldingOptions):
    method: Literal["best-partner", "pos-lcs"] = Field(
        default="best-partner",
        description="`best-partner` judges each sentence by the one most like it. `pos-lcs` is "
        "the paper's score, which flags most honest writers too.",
    )
    language: str | None = Field(
        default=None,
        max_length=35,
        description="en, de and nl have a tagger; any other is judged on words alone. By default "
        "it is told from the texts.",
    )
    conllu: bool = Field(default=False, description="Both texts are CoNLL-U, and bring their tags.")
    threshold: float | None = Field(
        default=None, description="The score above which a text counts as reused."
    )
    min_tags: int = Field(
        default=6, ge=1, le=100, description="The fewest shared tags that count as structure."
    )
    counts: bool = Field(
        default=True, description="Give the paper's counts, for which every sentence is tagged."
    )
    limit: int = Field(
        default=100, ge=0, le=100_000, description="The most sentence pairs to show."
    )


class ParaphrasePair(Message):
    id: str = ""
    a: Text = Field(kw_only=False, description="The text in question, such as an answer.")
    b: Text = Field(kw_only=False, description="Its possible source.")


class ParaphraseRequest(ParaphraseOptions, ParaphrasePair):
    pass


class ParaphrasePairsRequest(ParaphraseOptions):
    pairs: list[ParaphrasePair] = Field(kw_only=False, max_length=MAX_PAIRS)


class Verdict(Message):
    id: str = ""
    score: float = Field(
        description="From 0 to 1, how much of `a` follows `b`, in the 400 words where most does. "
        "Under `pos-lcs`, SimScore."
    )
    reused: bool
    threshold: float
    coverage: float = Field(description="How much of the whole of `a` follows `b`.")
    language: str | None = Field(default=None, description="That of the tagger, if one was used.")
    basis: Literal["structure and words", "words"]
    sentences: list[SentencePair] = Field(description="The evidence, in the order of `a`.")
    pos_lcs: PosLcs | None = None
    notes: list[str] = Field(default_factory=list)


class Verdicts(Message):
    verdicts: list[Verdict]


PARAPHRASE = Operation(
    "paraphrase",
    ParaphraseRequest,
    Verdict,
    handled_by="alignment.paraphrase",
    route="POST /v1/paraphrase",
    summary="Judge whether a text rewords a source.",
)
PARAPHRASE_PAIRS = Operation(
    "paraphrase_pairs",
    ParaphrasePairsRequest,
    Verdicts,
    handled_by="alignment.paraphrase",
    route="POST /v1/paraphrase/pairs",
    summary="Judge many pairs of texts.",
)
