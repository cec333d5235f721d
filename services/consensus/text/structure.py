"""Blocks, their kinds, lines of verse and italics, from the witnesses that show them."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, cast

import numpy as np

from pecia.services.consensus.blocks import CELLS, Block
from pecia.services.consensus.edition import Question
from pecia.services.consensus.fitted import MID_LINE, SET_OFF_BY_ALL
from pecia.services.consensus.model.fitting import ABSENT
from pecia.services.consensus.symbols import DASH
from pecia.services.consensus.text.confidence import confidences
from pecia.services.consensus.text.heading_words import check_heading_words
from pecia.services.consensus.text.headings import with_headings
from pecia.services.consensus.text.initials import join_initials
from pecia.services.consensus.text.speakers import with_speakers
from pecia.services.consensus.text.words import Words
from pecia.services.consensus.witnesses.marks import ITALIC
from pecia.shared.compute.arrays import Bools, Float64s, Int64s
from pecia.shared.contracts.editions import DOUBTFUL, BlockKind
from pecia.shared.pages import rows
from pecia.shared.pages.headings import is_division
from pecia.shared.pages.lines import BODY
from pecia.shared.text.sentences import ends_sentence

# A line's start may miss its word by a misread quotation mark or initial.
_NEAR = 3
_MOST_WORDS_IN_A_VERSE = 14
# Some lines of a stanza may have been missed.
_LONGEST_MEAN_VERSE = 20
# A witness without boxes does not show these, so it has no vote against them.
_SHOWN_BY_TYPE = np.isin(rows.RUNNING, (rows.HEADING, rows.SUBTITLE, rows.VERSE, rows.QUOTATION))
_NEVER_VERSE = np.isin(rows.RUNNING, (rows.HEADING, rows.ITEM, rows.TITLE_PAGE, *CELLS))
_DISPUTED = "The witnesses disagree on what this is."


class Structure(NamedTuple):
    """`new_line` says for each word whether a line of verse begins with it, within a stanza."""

    blocks: list[Block]
    new_line: Bools
    questions: list[Question]


def structure(words: Words, weights: Float64s, independence: Float64s) -> Structure:
    # Few books need it, and it takes a pass over every word.
    doubtful = cache(lambda: confidences(words, independence) < DOUBTFUL)
    begins, new_line, broken = _breaks(words, weights)
    _open_with_dashes(words, np.flatnonzero(begins))
    blocks, disputed = _kinds(words, weights, np.flatnonzero(begins), new_line)
    blocks = with_speakers(blocks, new_line, broken, words, doubtful)
    blocks, questions = with_headings(blocks, words)
    check_heading_words(blocks, words)
    join_initials(blocks, words, doubtful)
    questions += _doubts(words, blocks, disputed)
    return Structure(blocks, new_line, questions)


def _breaks(words: Words, weights: Float64s) -> tuple[Bools, Bools, Bools]:
    """For each word, whether a block, a line of verse or a printed line begins with it."""
    size = len(words.texts)
    paragraph, broken, verse, early, voters, stanza, settled = np.zeros((7, size))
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
        stanza[at] += voice[at] * lines["paragraph"] * witness.measured
        other = _NEVER_VERSE[lines["role"]]
        settled[at[other | np.roll(other, 1)]] = 1
    measured = np.array([witness.measured for witness in words.witnesses])
    if 2 * weights[measured].sum() >= weights.sum():
        new_line = (verse > voters / 3) & (stanza <= 0)
    else:
        new_line = (verse > voters / 3) & (broken > voters / 2)
        set_off = paragraph > SET_OFF_BY_ALL * voters
        new_line |= _scattered_verse(words.texts, early > voters / 2, set_off)
        new_line &= settled == 0
        new_line = _in_stanzas(new_line, paragraph > 0, broken > 2 * voters / 3, words.texts)
    begins = (paragraph > 0) & ~new_line
    begins[0], new_line[0] = True, False
    # A drop capital can draw the break to the numeral before it.
    for word in np.flatnonzero(begins[:-2] & begins[1:-1] & begins[2:]).tolist():
        begins[word + 1] = not is_division("".join(words.texts[word : word + 2]).strip())
    return begins, new_line, broken > voters / 3


def _open_with_dashes(words: Words, firsts: Int64s) -> None:
    """A dash is collated with the word before it, though it may open a speech."""
    texts, starts = words.texts, [witness.lines["start"] for witness in words.witnesses]
    for word in (word for word in firsts[1:].tolist() if texts[word - 1][1:].endswith(DASH)):
        dashes = words.starts[:, word] - 1
        opening = np.array([at in own for at, own in zip(dashes, starts, strict=True)])
        if 2 * opening.sum() >= np.count_nonzero(dashes >= 0):
            texts[word - 1 : word + 1] = f"{texts[word - 1][:-1]} ", DASH + texts[word]
            words.ends[opening, word - 1] = words.starts[opening, word] = dashes[opening]
            words.firsts[opening, word] = dashes[opening]


def _kinds(
    words: Words, weights: Float64s, firsts: Int64s, new_line: Bools
) -> tuple[list[Block], set[int]]:
    """The blocks, and the first words of those on whose kind the witnesses are evenly divided."""
    votes, against, levels, best = np.zeros((4, len(firsts), len(rows.RUNNING)))
    every = np.arange(len(firsts))
    for index, witness in enumerate(words.witnesses):
        at = np.searchsorted(words.at(index, witness.lines["start"]), firsts, "right") - 1
        lines = witness.lines[at.clip(0)]
        if not len(lines):
            continue
        voice, role = weights[index] * (words.starts[index, firsts] != ABSENT), lines["role"]
        votes[every, role] += voice
        silent = _SHOWN_BY_TYPE & (not witness.measured) & (role == 0)[:, None]
        against += voice[:, None] * ~silent
        heavier = voice > best[every, role]
        levels[every[heavier], role[heavier]] = lines["level"][heavier]
        best[every[heavier], role[heavier]] = voice[heavier]
    shares = votes / against.clip(1e-9)
    # On a tie, a witness that sees a structure has the better of one that does not.
    shares[:, rows.RUNNING.index(BODY)] = 0.45
    in_cells = np.isin(rows.RUNNING, CELLS)
    shares[:, in_cells] += 0.99 * shares[:, in_cells][:, ::-1]
    winners, lined = shares.argmax(axis=1), np.logical_or.reduceat(new_line, firsts)
    blocks = []
    for first, role, level, verse in zip(
        firsts.tolist(), winners.tolist(), levels[every, winners].tolist(), lined, strict=True
    ):
        kind = cast(BlockKind, rows.RUNNING[role])
        kind = "verse" if verse and kind in (BODY, "quotation") else kind
        blocks.append(Block(first, kind, int(level) if kind in ("heading", "item", *CELLS) else 0))
    new_line &= np.repeat(
        [one.kind == "verse" for one in blocks], np.diff(firsts, append=len(new_line))
    )
    return blocks, set(firsts[(winners > 0) & (shares.max(axis=1) < 0.6)].tolist())


def _doubts(words: Words, blocks: list[Block], disputed: set[int]) -> Iterator[Question]:
    """Those that most witnesses have, and one for each run of disputed blocks."""
    doubted: dict[int, list[tuple[str, str]]] = {word: [] for word in disputed}
    for index, witness in enumerate(words.witnesses):
        places = words.at(index, np.array([one.at for one in witness.doubts], np.int64))
        for word, one in zip(places.tolist(), witness.doubts, strict=True):
            doubted.setdefault(word, []).append((one.kind, one.doubt))
    firsts, last = [block.first for block in blocks], -2
    for word, own in sorted(doubted.items()):
        at = bisect_right(firsts, word) - 1
        kind = blocks[at].kind
        if 2 * len(own) > len(words.witnesses) and own[0][0] == kind:
            yield Question(word, kind, own[0][1])
        elif word in disputed and kind not in ("speaker", "direction", "title-page"):
            if at > last + 1:
                yield Question(word, kind, _DISPUTED)
            last = at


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
