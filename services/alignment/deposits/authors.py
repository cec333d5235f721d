"""Who wrote a document, and whom two documents have in common."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

import regex

from pecia.services.alignment.deposits.notices import notice_signs
from pecia.services.alignment.deposits.texts import Text

_FIELD = re.compile(r"(?i)(?:.*[._:])?(?:author|creator)s?")
_BETWEEN = re.compile(r"[;|\n、，]|\s(?:and|&|und|et|и)\s")
# What programs put in a file when nobody has said who wrote it.
_NOBODY = {"user", "office", "unknown", "anonymous", "author", "admin", "administrator", "docx"}
_NAME = regex.compile(r"(?:\p{Lu}[\p{L}'’-]*+\.?\s+(?:\p{Ll}{2,3}\s){0,2}){1,3}\p{Lu}[\p{L}'’-]+")
_AFTER_NAME = regex.compile(r"[,;\d*†‡¶§]+|\band\b|^\s*(?i:by|von|par|por)\b|\n\n", regex.MULTILINE)
_BYLINE_LETTERS = 600


def authors_in(metadata: Mapping[str, object]) -> list[str]:
    """From fields such as `author`, `creator` and `dc.contributor.author`."""
    values = (value for name, value in metadata.items() if _FIELD.fullmatch(name))
    given = (one for value in values for one in (value if isinstance(value, list) else [value]))
    return [name for one in given if isinstance(one, str) for name in _names(one)]


def authors_of(text: Text) -> list[str]:
    """Without metadata, the first lines are read."""
    return list(
        dict.fromkeys(text.authors or (one for one in _byline(text) if _is_no_title(one, text)))
    )


def shared_authors(ours: list[str], source: Text) -> list[str]:
    """Those of our authors that the source has, by surname, and by first name or its initial."""
    if not ours:
        return []
    theirs = [(name, _parts(name)) for name in source.authors or _byline(source)]
    return [
        name
        for name, own in zip(ours, map(_parts, ours), strict=True)
        if any(
            _same(own, parts) and (source.authors or _is_no_title(one, source))
            for one, parts in theirs
        )
    ]


def _names(listed: str) -> Iterator[str]:
    for piece in _BETWEEN.split(listed):
        # A comma parts two names, or the two halves of one.
        halves = piece.split(",")
        several = len(halves) > 1 and all(len(_words(one)) > 1 for one in halves)
        several &= not any(one.strip().endswith(".") for one in halves)
        for name in map(str.strip, halves if several else [piece]):
            words = _words(name)
            if (len(words) > 1 or regex.match(r"\p{Lo}", name)) and _NOBODY.isdisjoint(words):
                yield name


def _byline(text: Text) -> list[str]:
    """Names that stand by themselves below the title, before any institution is named."""
    end = min(_BYLINE_LETTERS, len(text))
    end = next(notice_signs(text.folded, 0, end, text.fold), (end,))[0]
    below = text.between(0, end).partition("\n")[2] if end else ""
    pieces = (" ".join(one.split()) for one in _AFTER_NAME.split(below)[:-1])
    return list(filter(_NAME.fullmatch, pieces))


def _is_no_title(name: str, text: Text) -> bool:
    """A title has capitals too, but its words come again in small letters."""
    words = (word for word in name.split() if word[0].isupper() and word[1:].isalpha())
    return not any(f" {word.lower()} " in text.plain for word in words)


def _words(name: str) -> list[str]:
    plain = regex.sub(r"[\p{M}'’]", "", unicodedata.normalize("NFKD", name)).casefold()
    return regex.findall(r"\p{L}+", plain)


def _parts(name: str) -> tuple[str, str]:
    """The last word of the surname, and the first name."""
    surname, comma, given = name.partition(",")
    words = _words(surname) or [""]
    if comma and _words(given):
        return words[-1], _words(given)[0]
    # As in "Varley J" and "Varley JK".
    if len(words) > 1 and (len(words[-1]) == 1 or regex.search(r"\p{Ll} \p{Lu}{2}$", name)):
        return words[0], words[1][0]
    return words[-1], words[0]


def _same(one: tuple[str, str], other: tuple[str, str]) -> bool:
    short, long = sorted((one[1], other[1]), key=len)
    return bool(one[0]) and one[0] == other[0] and short in (long, long[:1])
