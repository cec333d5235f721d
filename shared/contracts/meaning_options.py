"""Whether to seek passages that share their meaning but not their letters."""

from pydantic import Field

from pecia.shared.contracts.operation import Message

_TRANSLATIONS = "Let `find` and `check` seek translations here, unless a request says otherwise."
_MEANING = "Likewise, let them run the sentence model."


class MeaningOptions(Message):
    translations: bool = Field(
        default=False, description="Also find passages translated from another language."
    )
    meaning: bool = Field(
        default=False,
        description="As `translations`, and also run the sentence model, which is slower: for "
        "freer translations, and for rewording in one language.",
    )

    @property
    def seeks_meaning(self) -> bool:
        return self.translations or self.meaning


class MeaningDefaults(Message):
    """A collection's own."""

    translations: bool = Field(default=False, description=_TRANSLATIONS)
    meaning: bool = Field(default=False, description=_MEANING)


class MeaningChanges(Message):
    """Those that are not given stay as they are."""

    translations: bool | None = Field(default=None, description=_TRANSLATIONS)
    meaning: bool | None = Field(default=None, description=_MEANING)
