"""The data on languages that comes with Pecia, a file for each."""

import tomllib
from functools import cache
from importlib.resources import files

from pecia.shared.contracts.languages import Language
from pecia.shared.errors import BadInputError


@cache
def built_in() -> dict[str, Language]:
    """By name."""
    paths = sorted(
        (one for one in files(__name__).iterdir() if one.name.endswith(".toml")), key=str
    )
    languages = [Language(**tomllib.loads(path.read_text(encoding="utf-8"))) for path in paths]
    return {language.name: language for language in languages}


def with_endings(words: str, language: Language) -> str:
    forms = []
    for stem, plus, name in (word.partition("+") for word in words.split()):
        if plus and name not in language.endings:
            raise BadInputError(f"{language.name}: {stem}+{name} names no list of `endings`")
        forms += [stem + ending for ending in language.endings[name].split()] if plus else [stem]
    return " ".join(forms)
