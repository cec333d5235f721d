"""Paragraphs, verse lines, headings and italics, from the witnesses that show them."""

import re
from collections import Counter

import numpy as np

from pecia.services.consensus.blocks import Block
from pecia.services.consensus.fitted import MID_LINE, SET_OFF_BY_ALL
from pecia.services.consensus.model.fitting import ABSENT
from pecia.services.consensus.text.words import Words
from pecia.services.consensus.witnesses.marks import ITALIC
from pecia.shared.compute.arrays import Bools, Float64s
from pecia.shared.pages.headings import LONGEST_HEADING, is_division, is_part
from pecia.shared.text.numerals import ROMAN_LIMIT, numeral_value, roman
from pecia.shared.text.sentences import ends_sentence

# A line's start may miss its word by a misread quotation mark or initial.
_NEAR = 3
_NUMBERED = re.compile(r"(?:(\w+) )?(\d{1,3}|[IVXLC]+)\.?")
_MOST_WORDS_IN_A_HEADING, _MOST_WORDS_IN_A_VERSE = 60, 14
# Some lines of a stanza may have been missed.
_LONGEST_MEAN_VERSE = 20


def structure(words: Words, weights: Float64s) -> tuple[list[Block], Bools]:
    """The blocks, and for each word whether a line of verse begins with it."""
    size = len(words.texts)
    paragraph, broken, verse, early, voters, levels = np.zeros((6, size))
    for index, witness in enumerate(words.witnesses):
        at = words.at(index, witness.lines["start"])
        near = abs(words.firsts[index, at] - witness.lines["start"]) <= _NEAR
        at, lines = at[near], witness.lines[near]
        evidence = np.full(size, MID_LINE)
        np.maximum.at(evidence, at, lines["paragraph"])
        present = words.starts[index] != ABSENT
        # A text that was run into a few long lines has nothing to say against a break.
        lineless = len(witness.lines) == 1 < len(words.witnesses)
        voice = weights[index] * present * np.roll(present, 1) * (not lineless)
        paragraph, voters = paragraph + voice * evidence, voters + voice
        broken[at] += voice[at]
        verse[at[lines["verse"]]] += voice[at[lines["verse"]]]
        early[at[lines["early"]]] += voice[at[lines["early"]]]
        np.maximum.at(levels, at, lines["level"])
    new_line = (verse > voters / 3) & (broken > voters / 2)
    new_line |= _scattered_verse(
        words.texts, early > voters / 2, paragraph > SET_OFF_BY_ALL * voters
    ) & (levels == 0)
    new_line = _in_stanzas(new_line, paragraph > 0, broken > 2 * voters / 3, words.texts)
    begins = (paragraph > 0) & ~new_line
    begins[0], new_line[0] = True, False
    # A drop capital can draw the break to the numeral before it.
    for word in np.flatnonzero(begins[:-2] & begins[1:-1] & begins[2:]).tolist():
        begins[word + 1] = not is_division("".join(words.texts[word : word + 2]).strip())
    firsts = np.flatnonzero(begins)
    in_verse = np.logical_or.reduceat(new_line, firsts).tolist()
    blocks = [
        Block(first, "heading" if level else "verse" if lined else "paragraph", int(level))
        for first, lined, level in zip(firsts.tolist(), in_verse, levels[firsts], strict=True)
    ]
    return _with_headings(blocks, words), new_line


def _scattered_verse(texts: list[str], early: Bools, set_off: Bools) -> Bools:
    """OCR may set each line of a poem off like a paragraph. But they break within sentences."""
    starts = np.flatnonzero(early[1:]) + 1
    new_line = np.zeros(len(texts), np.bool_)
    for run in np.split(starts, np.flatnonzero(np.diff(starts) > _MOST_WORDS_IN_A_VERSE) + 1):
        if len(run) > 2:
            forced = np.array([_runs_on(texts[at - 1], texts[at]) for at in run.tolist()])
            if forced.sum() >= max(len(run) / 3, 2):
                inner = slice(forced.argmax(), len(run) - forced[::-1].argmax())
                new_line[run[inner]] = (forced | ~set_off[run])[inner]
    return new_line


def _in_stanzas(new_line: Bools, set_off: Bools, broken: Bools, texts: list[str]) -> Bools:
    """Keep the lines of blocks that are mostly verse, and there add those that fill the measure."""
    firsts = np.union1d(0, np.flatnonzero(set_off & ~new_line))
    lines = np.add.reduceat(new_line, firsts, dtype=np.int64)
    sizes = np.diff(firsts, append=len(texts))
    in_verse = np.repeat((lines > 0) & (sizes <= _LONGEST_MEAN_VERSE * (lines + 1)), sizes)
    found: Bools = new_line & in_verse
    for word in np.flatnonzero(in_verse & broken & ~set_off).tolist():
        found[word] |= texts[word].lstrip("\"'")[:1].isupper()
    return found


def _runs_on(last: str, first: str) -> bool:
    return not ends_sentence(last) and first[:1].isalpha() and not first[1:].isupper()


def _with_headings(blocks: list[Block], words: Words) -> list[Block]:
    ends = [*(block.first for block in blocks[1:]), len(words.texts)]
    texts = [
        "".join(words.texts[block.first : end]).strip()
        if end - block.first <= _MOST_WORDS_IN_A_HEADING
        else ""
        for block, end in zip(blocks, ends, strict=True)
    ]
    named = [at for at, text in enumerate(texts) if is_division(text)]
    declared = any(block.kind == "heading" for block in blocks)
    if not named and not declared:
        named = _numbered(texts) or _in_capitals(texts)
    _mend_numerals([(blocks[at].first, ends[at]) for at in named], words)
    in_parts = len({is_part(texts[at]) for at in named}) == 2
    for at in named:
        if blocks[at].kind != "heading":
            blocks[at] = Block(
                blocks[at].first, "heading", 1 + (in_parts and not is_part(texts[at]))
            )
    bare = [at for at in named if len(texts[at].split()) <= 3 and at + 2 < len(blocks)]
    titled = [at + 1 for at in bare if at + 1 not in named and _is_title(texts[at + 1])]
    for at in titled if 2 * len(titled) > len(bare) else ():
        blocks[at] = Block(blocks[at].first, "subtitle", 0)
    return blocks


def _is_title(text: str) -> bool:
    capitals = sum(word[0].isupper() for word in text.split())
    styled = 2 * capitals > len(text.split()) and not text.endswith('"')
    return 0 < len(text) <= LONGEST_HEADING and (styled or not ends_sentence(text))


def _numbered(texts: list[str]) -> list[int]:
    """Blocks that are a numeral, alone or after one word that is always the same."""
    found = {at: one for at, text in enumerate(texts) if (one := _NUMBERED.fullmatch(text))}
    counts = Counter(one[1] for one in found.values())
    return [at for at, one in found.items() if counts[one[1]] > 1]


def _in_capitals(texts: list[str]) -> list[int]:
    """Titles in capitals, unless they recur as the speakers of a play do."""
    counts = Counter(texts)
    return [
        at
        for at, text in enumerate(texts[:-1])
        if 3 < len(text) <= LONGEST_HEADING
        and text.isupper()
        and text[0].isalnum()
        and counts[text] == 1
        and not texts[at + 1].isupper()
    ]


def _mend_numerals(headings: list[tuple[int, int]], words: Words) -> None:
    """Where a chapter's number is out of step, take the witness that has it in step."""
    places = [min(first + 1, end - 1) for first, end in headings]
    numbers = [numeral_value(words.texts[word].strip(". ")) for word in places]
    offsets = [number and number - at for at, number in enumerate(numbers)]
    for at, word in enumerate(places):
        around = Counter(o for o in offsets[max(at - 3, 0) : at + 4] if o is not None)
        own = offsets[at]
        if not around or (own is not None and around[own] > 1):
            continue
        offset, count = around.most_common(1)[0]
        readings = (words.reading(one, word, word + 1) or "" for one in range(len(words.witnesses)))
        numerals = [text.strip(". ") for text in readings]
        fitting = [text for text in numerals if numeral_value(text) == offset + at]
        if own is None and 0 < offset + at < ROMAN_LIMIT:
            # I is the letter that OCR misreads most, so every witness may have one wrong.
            expected = roman(offset + at)
            if any(re.fullmatch(expected.replace("I", "[^VXLC]"), text) for text in numerals):
                fitting.append(expected)
        if fitting and count > 1:
            words.replace(word, word + 1, fitting[0] + "." * ("." in words.texts[word]))


def italics(words: Words, weights: Float64s) -> Bools:
    """Only a witness that has italics somewhere has a say."""
    votes = np.zeros(len(words.texts))
    for index, witness in enumerate(words.witnesses):
        if (witness.marks >= ITALIC).any():
            before = np.append(0, np.cumsum(witness.marks >= ITALIC))
            starts, ends = words.starts[index].clip(0), words.ends[index].clip(0)
            slanted = 3 * (before[ends] - before[starts]) >= ends - starts
            # OCR overlooks italics more often than it imagines them.
            votes += weights[index] * np.where(slanted, 1, -0.6) * (ends > starts)
    return votes > 0
