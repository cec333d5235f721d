"""What Pecia knows of a language. The built-in ones are files of this shape."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from pecia.shared.contracts.operation import Message

Letter = Annotated[str, Field(min_length=1, max_length=1)]
# A group is a few words or letters, and every two of them make a pair to be stored.
Group = Annotated[str, Field(max_length=400)]
WordList = Annotated[str, Field(max_length=100_000)]


def _spaced(group: str) -> str:
    members = re.sub("[,;=/|]", " ", group).split()
    if len(members) < 2:
        raise ValueError(f"{group!r} is no group. Give two or more, with spaces between them")
    return " ".join(members)


Alike = Annotated[Group, AfterValidator(_spaced)]


class Numerals(Message):
    """A way of writing numbers with letters."""

    letters: dict[Letter, Annotated[int, Field(ge=1, le=10**6)]] = Field(
        description="The value of each letter."
    )
    order: Literal["descending", "either", "subtractive"] = Field(
        default="descending",
        description="Whether values must fall, may also rise, or subtract as in IX.",
    )
    method: Literal["number", "gematria"] = Field(
        default="number", description="What to call a link made with these numerals."
    )


class Language(Message):
    """Lists are words with spaces between them. Case and diacritics do not matter."""

    name: str = Field(max_length=100)
    vowels: WordList = Field(default="", description="Letters that spellings add, drop and swap.")
    similar_letters: list[Alike] = Field(
        default_factory=list, max_length=500, description="Groups of letters that sound alike."
    )
    confusables: list[Alike] = Field(
        default_factory=list, max_length=500, description="Groups that look alike, such as `rn m`."
    )
    signs: dict[Letter, Annotated[str, Field(min_length=1, max_length=16)]] = Field(
        default_factory=dict, max_length=500, description="The letters that a sign stands for."
    )
    function_words: WordList = Field(default="", description="Articles, pronouns and the like.")
    variants: list[Alike] = Field(
        default_factory=list,
        max_length=20_000,
        description="Groups of words that may stand for one another: irregular forms, synonyms.",
    )
    inflections: list[Annotated[str, Field(max_length=16)]] = Field(
        default_factory=list,
        max_length=100,
        description="Endings that `variants` may take: `ed` adds, `y>ies` replaces.",
    )
    abbreviations: dict[str, Group] = Field(
        default_factory=dict,
        max_length=20_000,
        description="Those that no rule gives, each with its expansions between commas.",
    )
    numbers: dict[Annotated[str, Field(pattern=r"^[0-9]{1,15}$")], Group] = Field(
        default_factory=dict,
        max_length=1000,
        description="The words for each value. `prim+adjective` takes each of those `endings`.",
    )
    endings: dict[str, Group] = Field(default_factory=dict, max_length=100)
    number_joiners: Group = Field(default="", description="As in: a hundred `and` one.")
    number_prefixes: Group = Field(default="", description="Letters that attach to a number.")
    numerals: list[Numerals] = Field(default_factory=list, max_length=10)
