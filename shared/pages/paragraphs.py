"""Paragraphs, block quotations and verse, from where lines begin and end."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import log
from statistics import median
from typing import NamedTuple

import regex

from pecia.shared.contracts.layout import BOX_NUMBERS, Layout
from pecia.shared.pages import fitted
from pecia.shared.pages.hyphens import broken_end
from pecia.shared.pages.lines import BODY
from pecia.shared.pages.rows import QUOTATION, RUNNING, VERSE, Row
from pecia.shared.text.sentences import ends_sentence

_STANZA = "A page turns here, so it does not show whether a stanza begins."

_LINE = re.compile(r"^([ \t>]*)(\S[^\r\n]*)", re.MULTILINE)
_ITEM = regex.compile(r"[•◦▪*–-]\s|\(?\w{1,2}[.)]\s|\[\d")


class Joint(NamedTuple):
    """How a row follows the last.

    room     what the last row would have had left, with this one's first word on it
    chosen   whether the last row was ended by choice and not by the margin
    """

    before: Row
    row: Row
    room: float
    chosen: bool
    closed: bool

    @property
    def set_off(self) -> bool:
        return self.row.gap is not None and self.row.gap > fitted.SET_OFF


def mark_paragraphs(rows: Sequence[Row]) -> None:
    text = [row for row in rows if row.role in RUNNING]
    carried = [a.slack for a, b in pairwise(text) if b.initial.islower()]
    justified = sum(abs(slack) < 0.5 for slack in carried) > 0.6 * len(carried)
    sections = [
        list(group) for plain, group in groupby(text, lambda r: r.role in (BODY, VERSE)) if plain
    ]
    joints = [_joints(section, justified) for section in sections]
    every = [joint for own in joints for joint in own]
    within = [joint for joint in every if not joint.closed and not _is_turnover(joint)]
    cut = sum(joint.row.initial.isupper() or joint.room > 2 for joint in within)
    poetry = cut > fitted.POETRY * len(within)
    for section, own in zip(sections, joints, strict=True):
        _mark_verse(section, own, fitted.IN_POETRY * poetry)
    indents = _Indents([one for one in every if one.row.role == one.before.role == BODY])
    for section, own in zip(sections, joints, strict=True):
        section[0].begins = fitted.DECLARED
        for joint in own:
            if joint.row.role != joint.before.role:
                joint.row.begins = fitted.DECLARED
            elif joint.row.role == BODY:
                joint.row.begins = _paragraph_evidence(joint, indents)
        for role, group in groupby(own, lambda joint: (joint.before.role, joint.row.role)):
            if role == (VERSE, VERSE):
                _mark_stanzas(list(group))
        _mark_quotations(section)
    for before, row in pairwise(text):
        # No word is broken at the end of a verse or a paragraph, so that stroke is a dash.
        if before.text[-1] == "-" and before.slack > 1 and (row.new_line or row.begins > 0):
            before.rewrite(len(before.text.rstrip("-—")), len(before.text), "—")
        row.doubt = "" if row.role == VERSE and row.doubt != _STANZA else row.doubt


def _joints(section: Sequence[Row], justified: bool) -> list[Joint]:
    joints = []
    for at, (before, row) in enumerate(pairwise(section)):
        first = row.words[0].right - row.left if row.words else _first_word(row)
        room = before.slack - first - 0.3
        chosen = before.slack > 0.8 if justified else room > 0.5
        # A quotation, or the text beside a picture, has a margin of its own.
        around = [one for one in section[max(at - 2, 0) : at + 3] if len(one.text) > 20]
        flush = sum(abs(one.slack - before.slack) < fitted.ALIGNED / 2 for one in around)
        narrow = justified and flush > 2 - row.initial.islower()
        narrow |= abs(before.indent - before.slack) < 0.3 and abs(before.indent - row.indent) < 0.3
        closed = ends_sentence(before.text) or before.text[-1] in "]}"
        broken = bool(broken_end(before.text)) and not row.initial.isupper()
        joints.append(Joint(before, row, room, chosen and not narrow and not broken, closed))
    return joints


def _first_word(row: Row) -> float:
    letters = min(len(row.text.partition(" ")[0]), 12)
    return (row.right - row.left) * letters / len(row.text)


def _is_turnover(joint: Joint) -> bool:
    """Whether a row holds what a line of verse had no room for."""
    before, row = joint.before, joint.row
    step = row.indent - before.indent
    if row.initial.islower():
        return step > 0.5 and joint.room < 2
    short = row.right - row.left < (before.right - before.left) / 3
    return step > 1.5 and joint.room < 0.5 and short and not joint.set_off


def _verse_evidence(joint: Joint) -> float:
    before, row = joint.before, joint.row
    # A speaker's name may have a line to itself.
    name = before.text.count(" ") < 2 and (before.apart or before.text.isupper())
    if joint.set_off or name or (_is_turnover(joint) and row.slack > 3):
        return 0.0
    signs = fitted.VERSE_SIGNS
    if not joint.chosen:
        return signs["capital" if row.initial.isupper() else "filled"]
    if joint.closed and not before.text.endswith("—"):
        return signs["closed"]
    if row.initial.isupper():
        return signs["cut before a capital"]
    return signs["cut" if joint.room > 2 else "ragged"]


def _mark_verse(section: Sequence[Row], joints: Sequence[Joint], leaning: float) -> None:
    """The likeliest division into prose and verse. They change most readily at a gap."""
    prose, verse = 0.0, leaning - fitted.CHANGE_AT_GAP
    changes: list[tuple[bool, bool]] = []
    for joint in joints:
        shifted = joint.chosen and abs(joint.row.indent - joint.before.indent) > 1.2
        cost = fitted.CHANGE_AT_INDENT if shifted or joint.row.gap is None else fitted.CHANGE
        cost = fitted.CHANGE_AT_GAP if joint.set_off else cost * (1 if joint.chosen else 2)
        kept = verse + _verse_evidence(joint) + leaning - 0.05
        changes.append((verse - cost > prose, prose - cost > kept))
        prose, verse = max(prose, verse - cost), max(kept, prose - cost)
    in_verse = verse - fitted.CHANGE_AT_GAP > prose
    for row, change in zip(section[::-1], [*changes[::-1], (False, False)], strict=True):
        row.role = VERSE if in_verse else row.role
        in_verse ^= change[in_verse]


def _mark_stanzas(joints: Sequence[Joint]) -> None:
    gaps = [joint.row.gap for joint in joints if joint.row.gap]
    wide = fitted.SET_OFF * min(max(median(gaps or [1]), 0.8), 1.3)
    capitals = sum(joint.row.initial.isupper() for joint in joints) > 0.7 * len(joints)
    lines = [
        joint
        for joint in joints
        if not _is_turnover(joint)
        and not (capitals and joint.room < 0 and joint.row.initial.islower())
    ]
    for joint in joints:
        joint.row.begins = -fitted.DECLARED
    for joint in lines:
        joint.row.new_line = (joint.row.gap or 0) <= wide
        joint.row.begins = -fitted.DECLARED if joint.row.new_line else fitted.DECLARED
    # Where a page turns, the other stanzas' lengths must tell.
    cuts = [at for at, one in enumerate(lines, 1) if one.row.gap is None or not one.row.new_line]
    sizes = [end - start for start, end in pairwise([0, *cuts, len(lines) + 1])]
    turns = [lines[cut - 1].row.gap is None for cut in cuts]
    edges = pairwise([False, *turns, False])
    whole = Counter(size for size, ends in zip(sizes, edges, strict=True) if not any(ends))
    for at, cut in enumerate(cuts):
        if turns[at]:
            joint, (above, below) = lines[cut - 1], sizes[at : at + 2]
            evidence = (whole[above] + whole[below]) / 2 - whole[above + below]
            evidence += (above == below > 2) - (min(above, below) < 3)
            evidence += (0.4 if whole else -0.2) if joint.closed else -0.8
            joint.row.begins = max(min(evidence, 1), -1)
            joint.row.new_line, joint.row.doubt = evidence <= 0, _STANZA * (abs(evidence) < 1)


class _Indents:
    """What an indent means in this book: some indent a first line, some the others."""

    def __init__(self, joints: Sequence[Joint]) -> None:
        self._first = sorted(one.row.indent for one in joints if one.chosen and one.closed)
        self._later = sorted(one.row.indent for one in joints if not one.chosen and not one.closed)

    def evidence(self, indent: float) -> float:
        def share(indents: list[float]) -> float:
            low, high = indent - fitted.ALIGNED, indent + fitted.ALIGNED
            return (bisect_right(indents, high) - bisect_left(indents, low)) / (len(indents) + 1)

        return log((share(self._first) + 0.04) / (share(self._later) + 0.04))


def _paragraph_evidence(joint: Joint, indents: _Indents) -> float:
    row, signs = joint.row, fitted.PARAGRAPH_SIGNS
    if row.initial.islower() and not joint.closed and not joint.set_off and joint.room < 3:
        return -fitted.DECLARED
    evidence = indents.evidence(row.indent) + signs["short" if joint.chosen else "full"]
    evidence += signs["closed" if joint.closed else "open"] + signs["set off"] * joint.set_off
    evidence += signs["small letter"] * row.initial.islower()
    # Within a block that is indented as a whole, the indent says nothing.
    first_lines = joint.closed and joint.before.begins > 0
    level = abs(row.indent - joint.before.indent) < fitted.ALIGNED
    if level and not joint.chosen and not joint.set_off and not first_lines:
        evidence = min(evidence, -1)
    return max(min(evidence, fitted.DECLARED), -fitted.DECLARED)


def _mark_quotations(section: Sequence[Row]) -> None:
    """Paragraphs between gaps, of which every line is indented, centred or in smaller type."""
    starts = [at for at, row in enumerate(section) if not at or (row.apart and row.begins > 0)]
    for start, end in pairwise([*starts, len(section)]):
        rows = section[start:end]
        if len(rows) == 1 and rows[0].centred and rows[0].indent > 2:
            rows[0].role = QUOTATION
        elif all(row.role == BODY for row in rows) and any(row.begins < 0 for row in rows):
            small = median(row.size for row in rows) < fitted.SMALL_TYPE
            if small or min(row.indent for row in rows) > 0.6:
                for row in rows:
                    row.role = QUOTATION


def indented_quotations(text: str, layout: Layout | None) -> Iterator[tuple[int, int]]:
    """The block quotations of a stored text, by indents alone, for when its rows have no roles."""
    if not layout:
        return _typed_in(text)
    return _set_in(text, layout) if layout.lines.boxes else iter(())


def _typed_in(text: str) -> Iterator[tuple[int, int]]:
    """Lines after `>`, and those set in further than most, unless they only begin a paragraph."""
    lines = list(_LINE.finditer(text))
    depths = [len(one[1].expandtabs(4)) for one in lines]
    letters: Counter[int] = Counter()
    for depth, line in zip(depths, lines, strict=True):
        letters[depth] += len(line[2])
    margin = min(
        (depth for depth, count in letters.items() if 5 * count > letters.total()), default=0
    )
    yield from (one.span() for one in lines if ">" in one[1])
    for depth, group in groupby(range(len(lines)), depths.__getitem__):
        run = list(group)
        first, last, above = lines[run[0]], lines[run[-1]], lines[max(run[0] - 1, 0)]
        # Where a line is a whole paragraph, only its being introduced tells it from the others.
        whole = len(first[2]) > fitted.PARAGRAPH_LINE
        is_block = above[2].rstrip().endswith((":", "：")) if whole else len(run) > 1
        if (
            depth >= margin + fitted.QUOTATION_SPACES
            and is_block
            and not _is_item(above[2], first[2])
        ):
            yield first.start(), last.end()


def _set_in(text: str, layout: Layout) -> Iterator[tuple[int, int]]:
    """Two lines or more that begin at one place, a little to the right of the text beside them."""
    lines = layout.lines
    lefts, _, widths, heights = (lines.boxes[at::BOX_NUMBERS] for at in range(BOX_NUMBERS))

    def line(at: int) -> str:
        return text[lines.starts[at] : lines.ends[at]]

    for _, group in groupby(range(len(lefts)), lines.pages.__getitem__):
        page = list(group)
        widest, first = max(widths[at] for at in page), page[0]
        long = Counter(lefts[at] for at in page if 2 * widths[at] > widest)
        for at in [*page[1:], None]:
            if at is not None and 3 * abs(lefts[at] - lefts[first]) <= heights[first]:
                continue
            last = page[-1] if at is None else at - 1
            beside = (lefts[one] for one in (first - 1, last + 1) if page[0] <= one <= page[-1])
            is_set_in = any(
                fitted.QUOTATION_INDENTS[0]
                < (lefts[first] - margin) / max(heights[first], 1)
                < fitted.QUOTATION_INDENTS[1]
                and long[margin - 1] + long[margin] + long[margin + 1] >= fitted.MARGIN_LINES
                for margin in beside
            )
            is_text = last > first and 2 * widths[first] > widest
            if is_set_in and is_text and not _is_item(line(max(first - 1, 0)), line(first)):
                yield lines.starts[first], lines.ends[last]
            first = last + 1


def _is_item(above: str, first: str) -> bool:
    """The items of a list are indented too, or their lines after the first."""
    return bool(_ITEM.match(above) or _ITEM.match(first))
