"""How texts are grouped into clusters."""

from typing import Literal, Self

from pydantic import Field, model_validator

from pecia.shared.contracts.folding import FoldingOptions
from pecia.shared.contracts.memory import MemoryOptions

MAX_SHINGLE = 32
MIN_THRESHOLD = 0.01
Unit = Literal["text", "line", "sentence", "paragraph"]

_OPTIONS_OF = {
    "average-link": ("profile", "equivalences", "measure"),
    "corpusclues": ("keep_case", "keep_diacritics", "keep_punctuation"),
}


class MethodOptions(MemoryOptions, FoldingOptions):
    method: Literal["average-link", "corpusclues"] = Field(
        default="average-link",
        description="`average-link` splits chains and needs no tuning. `corpusclues` is the "
        "method of Lemay, Bentein and Lefever, which joins every chain of similar texts.",
    )
    measure: Literal["jaccard", "edit"] = Field(
        default="jaccard",
        description="What similarity means: the share of shingles in common, or one minus the "
        "edit distance over the longer length.",
    )
    keep_case: bool = Field(default=False, description="With `corpusclues`: tell A from a.")
    keep_diacritics: bool = Field(default=False, description="With `corpusclues`: tell é from e.")
    keep_punctuation: bool = Field(
        default=False, description="With `corpusclues`: let punctuation count."
    )
    unit: Unit = Field(
        default="text", description="Cluster whole texts, or their lines, sentences or paragraphs."
    )

    @model_validator(mode="after")
    def _options_suit_method(self) -> Self:
        for method, names in _OPTIONS_OF.items():
            for name in names if method != self.method else ():
                default = type(self).model_fields[name].get_default(call_default_factory=True)
                if getattr(self, name) != default:
                    raise ValueError(f"{name} applies only to the method {method}")
        return self


class ClusterOptions(MethodOptions):
    shingle: int | None = Field(
        default=None,
        ge=1,
        le=MAX_SHINGLE,
        description="Letters in a shingle. By default it follows each text's script and length; "
        "4 with `corpusclues`.",
    )
    threshold: float | None = Field(
        default=None,
        ge=MIN_THRESHOLD,
        le=1,
        description="The least mean similarity at which two groups join. By default it follows "
        "how alike each group's own texts are; 0.2 with `corpusclues`, and 0.67 with `meaning`.",
    )
    truth: str | None = Field(
        default=None,
        description="A column or field that holds each text's true group, to score the result by.",
    )
    meaning: bool = Field(
        default=False,
        description="Group texts that say the same in any language or wording, by the sentence "
        "model. It is far slower, and takes at most 200,000 different texts.",
    )

    @model_validator(mode="after")
    def _meaning_has_its_own_measure(self) -> Self:
        for name in ("method", "measure", "shingle") if self.meaning else ():
            if getattr(self, name) != type(self).model_fields[name].default:
                raise ValueError(f"{name} is for comparing letters, and does not go with meaning")
        return self
