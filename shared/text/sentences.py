"""Where sentences end, in any script."""

import regex

from pecia.shared.text.characters import SPACELESS, STOPS

# A stop takes with it further stops, closing marks, and a verse's number between dandas.
_END = regex.compile(
    rf"(?P<stop>[{STOPS}])(?:\s?[{STOPS}]|[\p{{Pe}}\p{{Pf}}]|(?:\p{{Quotation_Mark}}|\s»)(?!\w)"
    r"|(?<=[।॥]) ?\d[\d.]* ?[।॥])*+(?P<space>\s*)|\n[^\S\n]*\n\s*"
)
# These also stand within numbers, addresses and abbreviations.
_NEED_A_SPACE = ".!?…．"
# An initial, or a title without vowels: J, Dr, Mrs.
_ABBREVIATION = regex.compile(r"(?<=(?<![\w'’])(?:\p{Lu}[b-df-hj-np-tv-xz]{0,2}|e\.g|i\.e))\.")
_INITIAL = regex.compile(r"\W{0,8}(\w?)")
# Abbreviations and stray stops may well outnumber the true ends of sentences.
_CAPITALISED_SHARE = 0.25
_CLOSED = regex.compile(rf"(?r)[{STOPS}:—][\p{{Pe}}\p{{Quotation_Mark}} ]{{0,3}}")


def sentence_starts(text: str) -> list[int]:
    """The offset of each sentence but the first. An empty line always ends one."""
    ends = [end for end in _END.finditer(text) if end.end() < len(text) and _parts_words(text, end)]
    initials = [_initial(text, at) for at in (0, *(end.end() for end in ends))]
    # Only in a text that begins its sentences with capitals does a small letter continue one.
    capitalised = sum(map(str.isupper, initials)) >= _CAPITALISED_SHARE * len(initials)
    return [
        end.end()
        for end, initial in zip(ends, initials[1:], strict=True)
        if end[0].count("\n") > 1
        or not (_ABBREVIATION.match(text, end.start()) or (capitalised and initial.islower()))
    ]


def ends_sentence(line: str) -> bool:
    """Whether a line ends as a paragraph may: with a stop, or the colon or dash before a speech."""
    return bool(_CLOSED.match(line))


def _parts_words(text: str, end: regex.Match[str]) -> bool:
    if end["space"] or not end["stop"] or end["stop"] not in _NEED_A_SPACE:
        return True
    return bool(SPACELESS.match(text, end.end()))


def _initial(text: str, at: int) -> str:
    found = _INITIAL.match(text, at)
    return found[1] if found else ""
