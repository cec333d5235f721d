"""What one text suggests for the other: spaces to add or remove, and letters that were misread."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex
from rapidfuzz.distance import Levenshtein

from pecia.services.alignment.words import fitted
from pecia.shared.contracts.words import Link, Suggestion
from pecia.shared.text.characters import HYPHENS, STOPS

_CORRECTABLE = frozenset(("split", "merged", "confusable"))
# A space, with the hyphen that a line's end may have left before it.
_BREAK = regex.compile(rf"[{HYPHENS}]?\s+")
# A space after punctuation is no slip.
_STOP = regex.compile(rf"[{STOPS},;:]\s")
_APOSTROPHES = frozenset("'’")


def suggest(links: Sequence[Link], a: str, b: str, side: str) -> list[Suggestion]:
    """Corrections to text `side`, in its order."""
    found: list[Suggestion] = []
    for link in [link for link in links if link.method in _CORRECTABLE]:
        sides = (link.a, a[link.a.start : link.a.end]), (link.b, b[link.b.start : link.b.end])
        (span, own), (_, other) = sides if side == "a" else sides[::-1]
        if link.method == "confusable":
            after = _in_case_of(own, other)
            found.append(Suggestion(span.start, span.end, own, after, "misread letters"))
        elif (after := _respaced(own, other)) != own:
            fewer = len(own.split()) < len(after.split())
            reason = "missing space" if fewer else "extra space"
            found.append(Suggestion(span.start, span.end, own, after, reason))  # type: ignore[arg-type]
    return found if side == "a" else sorted(found, key=lambda one: one.start)


def corrected(text: str, corrections: Sequence[Suggestion]) -> str:
    def pieces() -> Iterator[str]:
        at = 0
        for one in corrections:
            yield text[at : one.start] + one.after
            at = one.end
        yield text[at:]

    return "".join(pieces())


def _in_case_of(own: str, other: str) -> str:
    """The other's letters where they differ, in the case of the word that they go into."""
    capitals = own.isupper() and len(own) > 1
    pieces = []
    for step in Levenshtein.opcodes(_lower(own), _lower(other)):
        was, new = own[step.src_start : step.src_end], other[step.dest_start : step.dest_end]
        if step.tag == "equal":
            pieces.append(was)
        elif capitals or was[:1].isupper():
            pieces.append(new.upper() if capitals or not step.src_start else new)
        else:
            pieces.append(new.lower() if was[:1].islower() or step.src_start else new)
    return "".join(pieces)


def _respaced(own: str, other: str) -> str:
    """`own`'s letters with `other`'s spaces, if that is all but the whole difference."""
    letters, parts = _BREAK.sub("", own), _BREAK.split(other)
    if _STOP.search(own):
        return own
    plain, wanted = _lower(letters), _lower("".join(parts))
    contracted = _APOSTROPHES.isdisjoint(own) != _APOSTROPHES.isdisjoint(other)
    if contracted or Levenshtein.normalized_distance(plain, wanted) > fitted.MOST_CORRECTED:
        return own
    if len(parts) == 1:
        return letters
    cuts, reached, steps = [0], 0, Levenshtein.opcodes(plain, wanted)
    for part in parts[:-1]:
        reached += len(part)
        step = next(step for step in steps if step.dest_end >= reached)
        cuts.append(min(step.src_start + reached - step.dest_start, step.src_end))
    return " ".join(filter(None, (letters[i:j] for i, j in pairwise([*cuts, len(letters)]))))


def _lower(word: str) -> str:
    """In small letters, each in its place: İ would otherwise become two. Sigmas are all alike."""
    return word.replace("İ", "i").lower().replace("ς", "σ")
