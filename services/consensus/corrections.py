"""Put a reviewer's corrections into an edition. Each changes its own words, and no break."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from pecia.services.consensus.anchoring.places import Place, bounds, own_parts
from pecia.services.consensus.edition import Edition
from pecia.services.consensus.symbols import DASH, UNSPACED, classes_of, code_points

_HYPHENS = ("–", "-")


class Change(NamedTuple):
    """A place is to read `text`. `rank` orders those that have come to one point."""

    place: Place
    text: str
    rank: int = 0


def corrected(edition: Edition, changes: Iterable[Change]) -> Edition:
    """Words keep their numbers, and so their blocks, pages and italics."""
    built = edition.words
    words, confidences = list(built), edition.confidences.copy()
    # Words whose space has to be set, and those whose space the decided text gives.
    edges: set[int] = set()
    within: set[int] = set()
    later: Place | None = None
    for place, text, _ in sorted(changes, key=lambda one: (bounds(one.place), one.rank))[::-1]:
        place = later = _before(place, later)
        first, end, start, stop = place
        parts = own_parts(built, place)
        stop = len(built[end - 1].rstrip()) if stop is None else stop
        head, tail = words[first][:start], words[end - 1][stop:].rstrip()
        if not head.strip() and not built[end - 1][stop:].strip():
            confidences[first:end] = 1
        if text.split() == "".join(parts).split() and not head and not tail:
            continue
        pieces = _shared_out(text, parts)
        filled = [at for at, piece in enumerate(pieces, first) if piece]
        within.update(filled[:-1])
        # Where the build has run the decision into a neighbour, only punctuation stays joined.
        own = "".join(parts)
        is_word = not own or _has_letters(own + text)
        pieces[0] = _joined(head, pieces[0], head, apart=is_word and _has_letters(head))
        pieces[-1] = _joined(pieces[-1], tail, own, apart=is_word and _has_letters(tail))
        words[first:end] = pieces
        edges.update(range(first, end), [previous_word(words, first)])
    _set_spaces(edition, words, edges, within)
    return replace(edition, words=words, confidences=confidences)


def taken_together(edition: Edition, word: int) -> tuple[int, int]:
    """The words for which a witness must be read, to have its reading of this one.

    A build that takes a phrase whole puts it in the first of its words and leaves the rest empty.
    """
    words = edition.words
    first = word if words[word] else max(previous_word(words, word), 0)
    end = _next(words, first)
    if end == first + 1:
        return first, end

    def distance(stop: int) -> int:
        readings = (source.reading(first, stop) for source in edition.sources)
        own = words[first].strip()
        return min((Levenshtein.distance(own, one.strip()) for one in readings if one), default=0)

    end = min(range(first + 1, end + 1), key=distance)
    return (first, end) if word < end else (word, word + 1)


def _before(place: Place, later: Place | None) -> Place:
    """Without what a later place has taken."""
    if later is None or bounds(place)[1] <= bounds(later)[0]:
        return place
    return place._replace(end=later.first + 1, stop=later.start)


def _shared_out(text: str, parts: Sequence[str]) -> list[str]:
    """Cut a text into one piece for each of the words that it stands for."""
    parts = [part.rstrip() + " " * part[-1:].isspace() for part in parts]
    old = "".join(parts).rstrip()
    in_text = [0] * (len(old) + 1)
    for step in reversed(Levenshtein.opcodes(old, text).as_list()):
        _, start, end, theirs, their_end = step
        in_text[start : end + 1] = [min(theirs + n, their_end) for n in range(end - start + 1)]
    spaces = [0, *(at + 1 for at, one in enumerate(text) if one == " "), len(text)]
    cuts = [0]
    for offset in accumulate(map(len, parts[:-1])):
        at = in_text[offset] if offset < len(old) else len(text)
        # Words that touch, after a dash or in Chinese, can be cut anywhere that they still do.
        touch = old[offset - 1 : offset] == text[at - 1 : at] != " " or _unspaced(text[at : at + 1])
        if not touch or text[at : at + 1] == " ":
            at = min(spaces, key=lambda space: (abs(space - at), -space))
        cuts.append(max(at, cuts[-1]))
    return [text[start:end] for start, end in pairwise([*cuts, len(text)])]


def _joined(left: str, right: str, was: str, *, apart: bool) -> str:
    if not left.strip() or not right.strip():
        return (left if left.strip() else "") + right.lstrip()
    spaced = (
        left[-1].isspace() or right[0].isspace() or (apart and not _stay_joined(left, right, was))
    )
    return left.rstrip() + " " * spaced + right.lstrip()


def _has_letters(text: str) -> bool:
    return any(map(str.isalnum, text))


def _set_spaces(edition: Edition, words: list[str], edges: set[int], within: set[int]) -> None:
    built = edition.words
    block_starts = {block.first for block in edition.blocks}

    def ending_at(word: int) -> str:
        """A break belongs after the empty words that follow it in its block."""
        if word + 1 not in block_starts and built[word + 1 : word + 2] == [""]:
            return ""
        while not built[word] and word not in block_starts:
            word -= 1
        return _ending(built[word])

    for at in sorted(edges):
        if at < 0 or not words[at]:
            continue
        own, following = words[at].rstrip(), _next(words, at)
        parting = _break([ending_at(word) for word in range(at, following)])
        if following == len(words):
            space = "\n"
        elif parting:
            space = parting
        elif at in within:
            space = _ending(words[at])
        else:
            space = _space(own, words[following], built[at])
        words[at] = own + space


def _break(endings: Sequence[str]) -> str:
    """The strongest line break among the ends of some words, and the tabs that lead to a column."""
    tabs = "".join(endings).rpartition("\n")[2].count("\t")
    return "\n" * max(ending.count("\n") for ending in endings) + "\t" * tabs


def _space(word: str, following: str, was: str) -> str:
    # A dash is set on its right as it is on its left.
    if word.endswith(DASH) and word != was.rstrip():
        stem = word.rstrip(DASH)
        return " " * (not stem or stem[-1].isspace())
    return _ending(was).strip("\n\t") or " " * (not _stay_joined(word, following, was))


def _stay_joined(left: str, right: str, was: str) -> bool:
    """A decided hyphen joins only where the build, which `was` for `left`, is joined by a mark."""
    is_new_hyphen = left.endswith(_HYPHENS) and not was.endswith((*_HYPHENS, DASH))
    return may_touch(left, right) and not is_new_hyphen


def may_touch(left: str, right: str) -> bool:
    is_hyphenated = left.endswith(_HYPHENS) and _has_letters(left)
    return is_hyphenated or left.endswith(DASH) or _unspaced(left[-3:] + right[:3])


def _unspaced(text: str) -> bool:
    return bool(text) and bool((classes_of(code_points(text)) & UNSPACED).any())


def _ending(text: str) -> str:
    return text[len(text.rstrip()) :]


def previous_word(words: Sequence[str], word: int) -> int:
    return next((at for at in range(word - 1, -1, -1) if words[at]), -1)


def _next(words: Sequence[str], word: int) -> int:
    return next((at for at in range(word + 1, len(words)) if words[at]), len(words))
