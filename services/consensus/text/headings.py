"""Headings by their wording: chapters that count on, and the words with which they open."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from rapidfuzz import fuzz

from pecia.services.consensus.blocks import Block
from pecia.services.consensus.edition import Question
from pecia.services.consensus.fitted import BY_RULE, SAME_WORD
from pecia.services.consensus.text.words import Words
from pecia.shared.pages.fitted import DECLARED
from pecia.shared.pages.headings import (
    LONGEST_HEADING,
    MISNUMBERED,
    is_division,
    is_label,
    is_part,
    is_section,
)
from pecia.shared.pages.lines import CAPTION
from pecia.shared.text.numerals import ROMAN_LIMIT, misread_roman, numeral_value, roman
from pecia.shared.text.sentences import ends_sentence

_NUMBERED = re.compile(r"(?:(\w+) |\W{0,2})(\d{1,3}|[IVXLC]+)\W{0,2}")
_MOST_WORDS_IN_A_HEADING, _MOST_LOST_WORDS = 60, 12
_SAME_LABEL = 80
# A heading's place among the blocks, its number as it was read, and its stop.
_Label = tuple[int, str, str]
_SKIPPED = "The heading before this is numbered {}, so one may have been lost."


def restore_headings(words: Words) -> None:
    """A chapter's heading and first words are often an ornament that OCR cannot read. So one
    witness that has them is believed against those that have nothing.
    """
    for index, witness in enumerate(words.witnesses if len(words.witnesses) > 1 else ()):
        starts = np.append(witness.lines["start"], len(witness.codes)).tolist()
        declared = np.flatnonzero(witness.lines["paragraph"][:-1] >= DECLARED).tolist()
        named = {
            at: witness.text(starts[at], min(starts[at + 1], starts[at] + 200)) for at in declared
        }
        counts = Counter(named.values())
        for at, text in reversed(named.items()):
            if is_division(text) and text.count(" ") == 1 == counts[text]:
                _restore(words, index, starts[at], starts[at + 1], text)


def _restore(words: Words, index: int, start: int, after: int, label: str) -> None:
    """`label` runs from `start` to `after` in the witness."""
    inside = np.flatnonzero(words.ends[index] > start + 1)[:_MOST_LOST_WORDS]
    heading = inside[words.starts[index, inside] < after - 1]
    sound = words.agrees[index, inside] & (words.starts[index, inside] >= after)
    resumed = inside[:-1][sound[:-1] & sound[1:]]
    if not len(heading) or not len(resumed) or resumed[-1] - inside[0] >= len(inside):
        return
    first, end = int(heading[0]), int(heading[-1]) + 1
    around = slice(max(first - _MOST_LOST_WORDS, 0), end + _MOST_LOST_WORDS)

    def shows(text: str) -> bool:
        return len(text) >= len(label) and fuzz.partial_ratio(label, text) >= _SAME_LABEL

    others = (
        witness.text(own.min(), own.max())
        for witness, starts in zip(words.witnesses, words.starts[:, around], strict=True)
        if witness is not words.witnesses[index] and len(own := starts[starts >= 0])
    )
    if not any(map(shows, others)):
        words.take(index, first, int(resumed[0]), BY_RULE)
    elif not shows("".join(words.texts[around])):
        words.take(index, first, end, BY_RULE)


def with_headings(blocks: list[Block], words: Words) -> tuple[list[Block], list[Question]]:
    ends = [*(block.first for block in blocks[1:]), len(words.texts)]
    texts = [
        "".join(words.texts[block.first : end]).strip()
        if end - block.first <= _MOST_WORDS_IN_A_HEADING and _may_be_heading(blocks, at)
        else ""
        for at, (block, end) in enumerate(zip(blocks, ends, strict=True))
    ]
    questions = list(_mend_numbers(blocks, ends, texts, words))
    named = [at for at, text in enumerate(texts) if is_division(text)]
    if not named and not any(block.kind == "heading" for block in blocks):
        named = _numbered(texts) or _in_capitals(texts, words)
    in_parts = len({is_part(texts[at]) for at in named}) == 2
    levels = {is_part(texts[at]): blocks[at].level for at in named if blocks[at].kind == "heading"}
    for at in (at for at in named if blocks[at].kind != "heading"):
        level = levels.get(is_part(texts[at]), 1 + (in_parts and not is_part(texts[at])))
        blocks[at] = Block(blocks[at].first, "heading", level)
    for at, text in enumerate(texts[:-1]):
        if blocks[at].kind == "paragraph" and is_section(text) and not is_label(texts[at - 1]):
            blocks[at] = Block(blocks[at].first, "heading", 1)
    bare = [at for at in named if len(texts[at].split()) <= 3 and at + 2 < len(blocks)]
    titled = [at + 1 for at in bare if at + 1 not in named and _is_title(texts[at + 1])]
    for at in titled if 2 * len(titled) > len(bare) else ():
        if blocks[at].kind == "paragraph":
            blocks[at] = Block(blocks[at].first, "subtitle", 0)
    for at, (before, block) in enumerate(pairwise(blocks), 1):
        if block.kind == "subtitle" and before.kind != "heading":
            blocks[at] = Block(block.first, "heading", 1)
    return blocks, questions


def _may_be_heading(blocks: Sequence[Block], at: int) -> bool:
    """A half-title may end in the name of the part that it opens."""
    if blocks[at].kind == "title-page":
        return at + 1 < len(blocks) and blocks[at + 1].kind != "title-page"
    return blocks[at].kind in ("paragraph", "heading", "subtitle")


def _is_title(text: str) -> bool:
    capitals = sum(word[0].isupper() for word in text.split())
    styled = 2 * capitals > len(text.split()) and not text.endswith('"')
    return 0 < len(text) <= LONGEST_HEADING and (styled or not ends_sentence(text))


def _numbered(texts: list[str]) -> list[int]:
    """Blocks that count on, alone or after one word that is always the same."""
    series: dict[str | None, list[tuple[int, int]]] = {}
    for at, text in enumerate(texts):
        if (found := _NUMBERED.fullmatch(text)) and (value := numeral_value(found[2])):
            series.setdefault(found[1], []).append((at, value))
    steps = (
        [(a, b) for (a, one), (b, other) in pairwise(own) if other == one + 1]
        for own in series.values()
    )
    return sorted(
        at
        for own, counting in zip(series.values(), steps, strict=True)
        if 2 * len(counting) >= len(own)
        for at in {at for pair in counting for at in pair}
    )


def _in_capitals(texts: list[str], words: Words) -> list[int]:
    """Titles in capitals, unless more such lines interrupt sentences, as captions do."""
    counts = Counter(texts)
    found = [
        at
        for at, text in enumerate(texts[:-1])
        if 3 < len(text) <= LONGEST_HEADING
        and text.isupper()
        and text[0].isalnum()
        and counts[text] == 1
        and not texts[at + 1].isupper()
    ]
    captions = max(sum(aside.kind == CAPTION for aside in one.asides) for one in words.witnesses)
    return found if len(found) > captions else []


def _mend_numbers(
    blocks: Sequence[Block], ends: Sequence[int], texts: list[str], words: Words
) -> Iterator[Question]:
    """I is the letter that OCR misreads most, but chapters are numbered in turn."""
    series: dict[str, list[_Label]] = {}
    for at, text in enumerate(texts):
        if found := MISNUMBERED.fullmatch(text):
            series.setdefault(found[1], []).append((at, found[2] or found[3], found[4]))
        elif blocks[at].kind == "heading" and misread_roman(number := text.rstrip(".")):
            series.setdefault("", []).append((at, number, text[len(number) :]))
    for name, own in series.items():
        for at, text in enumerate(texts if len(own) > 2 else ()):
            word, _, number = text.partition(" ")
            like = word != name and fuzz.ratio(word, name) >= SAME_WORD - 10 and word not in series
            if like and numeral_value(number.rstrip(".")):
                own.append((at, number.rstrip("."), "." * number.endswith(".")))
        own.sort()
        if len(own) > 1 or blocks[own[0][0]].kind == "heading":
            spans = [(blocks[at].first, ends[at]) for at, _, _ in own]
            last = None
            for (at, number, stop), span, value in zip(
                own, spans, _values(own, spans, words), strict=True
            ):
                if value and value < ROMAN_LIMIT:
                    if numeral_value(number) != value or (number.isdecimal() != _in_figures(own)):
                        number = str(value) if _in_figures(own) else roman(value)
                    texts[at] = f"{name} {number}{stop}".strip()
                    _reword(words, *span, texts[at])
                    if last and value > last[0] + 1:
                        yield Question(span[0], "heading", _SKIPPED.format(last[1]))
                last = (value, number) if value else None


def _in_figures(labels: Sequence[_Label]) -> bool:
    return 2 * sum(number.isdecimal() for _, number, _ in labels) > len(labels)


def _values(
    labels: Sequence[_Label], spans: Sequence[tuple[int, int]], words: Words
) -> list[int | None]:
    read = numeral_value if _in_figures(labels) else misread_roman
    values = [read(number) for _, number, _ in labels]
    for place, ((_, number, _), span) in enumerate(zip(labels, spans, strict=True)):
        readings = (words.reading(one, *span) or "" for one in range(len(words.witnesses)))
        others = {numeral_value(one.rpartition(" ")[2].strip(".")) for one in readings}
        sound = numeral_value(number) == values[place] and not number.islower()
        values[place] = _in_turn(values, place, others, sound=sound)
    return values


def _in_turn(
    values: Sequence[int | None], at: int, others: set[int | None], *, sound: bool
) -> int | None:
    """A heading's number, given those around it and what the other witnesses read."""
    own, near = values[at], range(max(at - 3, 0), min(at + 4, len(values)))
    implied = {n: value + at - n for n in near if n != at and (value := values[n])}
    if not implied or own in implied.values():
        return own
    [(due, count)] = Counter(implied.values()).most_common(1)
    between = implied.get(at - 1) == implied.get(at + 1) == due
    if own == 1 and sound and not between:
        return own
    return (
        due
        if due > 0 and (between or (count > 1 and (due in others or (own and not sound))))
        else own
    )


def _reword(words: Words, first: int, end: int, text: str) -> None:
    if "".join(words.texts[first:end]).strip() == text:
        return
    name, _, number = text.partition(" ")
    if end - first > 1:
        words.replace(first, first + 1, name)
    words.replace(first + (end - first > 1), end, number if end - first > 1 else text)
