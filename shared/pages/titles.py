"""Headings and their levels, from how they are set and from the printed contents."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from rapidfuzz import fuzz, process

from pecia.shared.pages import fitted
from pecia.shared.pages.furniture import NOT_LETTERS, in_capitals
from pecia.shared.pages.headings import LONGEST_HEADING, is_division, is_label, is_part
from pecia.shared.pages.lines import BODY
from pecia.shared.pages.rows import HEADING, RUNNING, SUBTITLE, Row
from pecia.shared.text.numerals import misread_roman
from pecia.shared.text.sentences import ends_sentence

_MOST_ROWS = 3
_DECIMAL = re.compile(r"\d{1,2}((?:\.\d{1,2})*)\.? +\w")
_MAYBE = "This line is set like a heading, but was not taken for one."
_BARELY = "This may be no heading."
_NOT_FOUND = "The printed contents name a heading that was not found: {}"


def open_to_judgement(rows: Sequence[Row]) -> None:
    """What a file calls a heading may be a title page's line or a subtitle. It keeps its level."""
    for row in (row for row in rows if row.role == HEADING):
        row.role, row.level = BODY, max(row.level, 1)


def mark_headings(rows: Sequence[Row], contents: Sequence[Row]) -> None:
    text = [row for row in rows if row.role in RUNNING]
    entries = [_key(row.text) for row in contents]
    counts = Counter(_key(row.text) for row in text if len(row.text) < 30)
    tops = [row.y for row in text if row.gap is None]
    top, at = median(tops or [0]), 0
    top = min(top, sorted(tops or [0])[len(tops) // 4])
    headings: list[list[Row]] = []
    while at < len(text) - 1:
        row, before = text[at], text[at - 1] if at else None
        under = before is not None and before.role in (HEADING, SUBTITLE)
        if row.role != BODY or not (
            row.apart or row.level or under or row.size > fitted.LARGE_TYPE
        ):
            at += 1
            continue
        group = _alike(text[at : min(at + _MOST_ROWS + 1, len(text) - 1)])
        score = _evidence(group, before, text[at + len(group) : at + len(group) + 2], top)
        key = _key(" ".join(one.text for one in group))
        score += fitted.LISTED * _is_listed(key, entries)
        # A play's speakers may be set like headings.
        score -= fitted.LISTED * (counts[key] > 3 and len(key) > 3 and not is_label(row.text))
        if score >= fitted.HEADING:
            titles = bool(headings) and headings[-1] == [before] and is_label(headings[-1][0].text)
            titles &= not is_label(row.text) and not is_division(row.text)
            for one in group:
                one.role, one.begins = SUBTITLE if titles else HEADING, -fitted.DECLARED
            row.begins, row.doubt = fitted.DECLARED, _BARELY * (score < fitted.HEADING + 0.5)
            headings[-1:] = [headings[-1] + group] if titles else [*headings[-1:], group]
        elif score >= fitted.HEADING - 0.5:
            row.doubt = _MAYBE
        at += len(group)
    if len({heading[0].level for heading in headings} - {0}) < 2:
        _set_levels(headings, top)


def mark_listed(rows: Sequence[Row], contents: Sequence[Row]) -> None:
    """Without boxes: a line that stands alone, and is all of an entry in the contents."""
    entries = {_key(re.sub(r"[ .…]+[ivxl]+$", "", row.text)) for row in contents}
    for row, following in pairwise(rows) if entries else ():
        alone = row.role == BODY and row.apart and following.apart
        if alone and 3 < len(row.text) <= LONGEST_HEADING and not is_division(row.text):
            found = process.extractOne(_key(row.text), entries, scorer=fuzz.ratio, score_cutoff=88)
            if found:
                entries.remove(found[0])
                row.role, row.level = HEADING, 1
                row.begins = following.begins = fitted.DECLARED


def doubt_unfound(rows: Sequence[Row], contents: Sequence[Row]) -> None:
    """An entry of the contents may show a heading that OCR has lost."""
    if not contents:
        return
    found = [row.text for row in rows if row.role in (HEADING, SUBTITLE) or is_division(row.text)]
    keys = [key for text in found if len(key := _key(text)) > 3]
    unfound = []
    for entry in contents:
        key = _key(entry.text)
        if len(key) > 5 and not process.extractOne(
            key, keys, scorer=fuzz.partial_ratio, score_cutoff=fitted.SAME_HEAD
        ):
            unfound.append(entry)
    # Some books name their chapters in the contents alone.
    for entry in unfound if 2 * len(unfound) <= len(contents) else ():
        entry.doubt = _NOT_FOUND.format(entry.text)


def _key(text: str) -> str:
    return NOT_LETTERS.sub("", text).casefold()


def _is_listed(key: str, entries: Sequence[str]) -> bool:
    long_enough = [entry for entry in entries if len(key) <= len(entry) + 2]
    return len(key) > 4 and bool(
        process.extractOne(key, long_enough, scorer=fuzz.partial_ratio, score_cutoff=85)
    )


def _alike(rows: Sequence[Row]) -> list[Row]:
    """The first row, and those that may go on with it as one heading."""
    group = [rows[0]]
    for row in rows[1:]:
        last = group[-1]
        same = in_capitals(row.text) == in_capitals(last.text) and row.role == BODY
        same = same and row.level == last.level
        same &= abs(row.size / last.size - 1) < (0.15 if len(row.text) > 8 else 0.3)
        is_large = last.size > fitted.LARGE_TYPE
        close = row.gap is not None and row.gap < max(
            (1.25 if is_large else 1.15) * last.size, 1.2 + in_capitals(row.text) / 4
        )
        first_word = row.words[0].right - row.left if row.words else 0
        wrapped = last.slack < max(first_word + 1, 5) and (is_large or in_capitals(last.text))
        centred = row.centred and abs(last.indent - last.slack) < 1 + last.centred
        if not (same and close and (wrapped or centred)) or is_label(last.text):
            break
        group.append(row)
    return group


def _evidence(
    group: Sequence[Row], before: Row | None, following: Sequence[Row], top: float
) -> float:
    first, last, after, then = group[0], group[-1], following[0], following[-1]
    text = " ".join(row.text for row in group)
    named = is_division(first.text) or is_label(first.text) or bool(misread_roman(text.strip(".")))
    worded = 2 * sum(map(str.isalpha, text)) > len(text) > 2
    too_long = len(group) > _MOST_ROWS or len(text) > 2 * LONGEST_HEADING
    if not first.level and (too_long or not (worded or named)):
        return 0.0
    closed, capitals = ends_sentence(text), in_capitals(text) and worded
    above, below = first.gap, after.gap
    spaced = below is not None and below > 1.15
    wraps = not then.initial.isupper() or max(after.slack, then.slack) < 0.3
    opens_prose = wraps and then.indent < after.indent + fitted.ALIGNED
    opens_prose &= len(after.text) > 1.3 * len(last.text)
    opens_prose &= last.slack > 3 and not after.initial.islower()
    interrupts = before is not None and before.role == BODY and before.slack < 1
    interrupts = interrupts and before is not None and not ends_sentence(before.text)
    signs = {
        "declared": first.level > 0,
        "named": is_division(first.text),
        "under a number": before is not None
        and before.role == HEADING
        and is_label(before.text)
        and last.centred,
        "numbered": bool(_DECIMAL.match(text)) and not closed,
        "centred": all(row.centred or row.slack < 1 for row in group) and last.centred,
        "capitals": capitals,
        "large": min(row.size for row in group) > fitted.LARGE_TYPE + 0.15 * (len(text) < 8),
        "space above": above is None or above > fitted.SET_OFF,
        "nearer its text": (spaced or opens_prose) and (above or 9) > max(1.1 * (below or 9), 1.5),
        "sunk": above is None and first.y > top + fitted.SUNK,
        "open end": not closed and last.slack > 2 and (spaced or opens_prose),
        "stop": closed and not capitals and not named,
        "runs on": not spaced and not opens_prose,
        "in a sentence": not named and (interrupts or text[-1] in ",;" or text[0].islower()),
        "spoken": text[0] in '[({"“‘«„—' or text[-1] in "]}:",
        "to the right": first.indent > 3 * max(first.slack, 1),
    }
    return sum(fitted.HEADING_SIGNS[sign] for sign, shown in signs.items() if shown)


def _set_levels(headings: Sequence[Sequence[Row]], top: float) -> None:
    """Headings that are set alike have one level, and the more prominent stand higher."""

    def prominence(heading: Sequence[Row]) -> float:
        worded = [
            row
            for row in heading
            if len(_key(row.text)) > 2 and not misread_roman(row.text.strip("."))
        ]
        capitals = fitted.CAPITALS_STAND_OUT
        return max((r.size * (capitals if in_capitals(r.text) else 1) for r in worded), default=0.9)

    def kind(heading: Sequence[Row]) -> object:
        first = heading[0]
        if numbered := _DECIMAL.match(first.text):
            return numbered[1].count(".")
        if is_part(first.text):
            return "part"
        if is_division(first.text):
            return "chapter"
        return "opening" if first.gap is None and first.y > top + fitted.SUNK else heading[0]

    kinds: dict[object, list[Sequence[Row]]] = {}
    for heading in headings:
        kinds.setdefault(kind(heading), []).append(heading)
    ranks = {name: median(map(prominence, own)) for name, own in kinds.items()}
    # What a heading calls itself counts for more than its size.
    for lower, higher in ((3, 2), (2, 1), (1, 0), (1, "chapter"), ("chapter", "part")):
        if lower in ranks and higher in ranks:
            ranks[higher] = max(ranks[higher], ranks[lower] * fitted.OTHER_LEVEL**2)
    # One line that begins with a number does not make a book's chapters.
    peer = "chapter" if "chapter" in ranks or len(kinds.get(0, ())) < 2 else 0
    if "opening" in ranks and peer in ranks:
        ranks["opening"] = ranks[peer]
    level, last = 0, float("inf")
    for name in sorted(ranks, key=ranks.__getitem__, reverse=True):
        level += ranks[name] * fitted.OTHER_LEVEL < last
        last = ranks[name]
        for row in (row for heading in kinds[name] for row in heading if row.role == HEADING):
            row.level = min(level, fitted.DEEPEST)
