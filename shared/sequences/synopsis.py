"""Set versions of a passage side by side, in rows that keep step, with their differences marked."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from pecia.shared.contracts.differences import Difference
from pecia.shared.contracts.synopsis import Change, Stretch
from pecia.shared.sequences.changes import changes
from pecia.shared.sequences.differences import Words
from pecia.shared.sequences.translation import Translation, shared_cuts, unpaired
from pecia.shared.text.sentences import sentence_starts

Cell = list[Stretch]
# A start and an end in a text, and what a stretch there says beside its text.
_Mark = tuple[int, int, Change | None, str | None]

_REPLACING = ("number", "name", "wording")
# So many characters in a row are no variant, but text that the first lacks: half a line.
_UNSHARED = 28

# A row ends with the first sentence past its least length, or else with a clause or at any space.
_SHORTEST_ROW, _LONGEST_ROW, _SHORTEST_LAST_ROW = 200, 400, 40
_ROW = re.compile(r".{200,400}?(?:[;:]\W*\s|；)|.{300,500}?\s|.{1,500}", re.DOTALL)


def side_by_side(
    texts: Sequence[str], translations: Mapping[int, Translation] | None = None
) -> list[list[Cell]]:
    """Rows with a cell for each text. The others are marked where they differ from the first,
    and the first where at least half of them do.

    With `translations`, by their places among the texts, a row is a pair of sentences.
    """
    translations, first = translations or {}, texts[0]
    if len(texts) == 2 and translations:
        return _in_pairs(first, texts[1], translations[1])
    alike = [text for at, text in enumerate(texts) if at not in translations]
    words = Words(alike) if alike[1:] else None
    against = [changes(words, other) for other in range(1, len(alike))] if words else []
    cuts = shared_cuts(translations.values()) if translations else _row_ends(first)
    # Where most copies are partial, the rest of the first text is not thereby in dispute.
    disputed = _disputed([[one for one, kind in found if kind != "dropped"] for found in against])
    reworded = {one.a_start for found in against for one, kind in found if kind in _REPLACING}
    own: list[_Mark] = [(a, b, "wording" if a in reworded else None, None) for a, b in disputed]
    columns = [_cells(first, cuts, own)]
    for text, found in zip(alike[1:], against, strict=True):
        marks: list[_Mark] = [
            (one.b_start, one.b_end, kind, _replaced(first, one, kind)) for one, kind in found
        ]
        carried = _carried(cuts, [one for one, _ in found], first, text)
        columns.append(_cells(text, carried, marks))
    for at in sorted(translations):
        carried = translations[at].carried(cuts, len(texts[at]))
        columns.insert(at, _translated(first, texts[at], translations[at], carried))
    return [list(row) for row in zip(*columns, strict=True)]


def _in_pairs(first: str, text: str, translation: Translation) -> list[list[Cell]]:
    ours, theirs = translation.own_cuts(first, text)
    alone = unpaired(first, [(one.a_start, one.a_end) for one in translation.pairs])
    own = _cells(first, ours, [(*span, "added", None) for span in alone])
    return list(map(list, zip(own, _translated(first, text, translation, theirs), strict=True)))


def _translated(first: str, text: str, translation: Translation, cuts: list[int]) -> list[Cell]:
    paired = [(one.b_start, one.b_end) for one in translation.pairs]
    marks: list[_Mark] = [(*span, "added", None) for span in unpaired(text, paired)]
    for one in translation.words:
        gloss = " ".join(first[one.a_start : one.a_end].split())
        marks.append((one.b_start, one.b_end, "translated", gloss))
    return _cells(text, cuts, sorted(marks, key=lambda one: one[0]))


def _row_ends(text: str) -> list[int]:
    sentences, ends = [*sentence_starts(text), len(text)], [0]
    while len(text) - ends[-1] > _SHORTEST_ROW and (row := _ROW.match(text, ends[-1])):
        end = sentences[bisect_right(sentences, ends[-1] + _SHORTEST_ROW)]
        ends.append(end if end - ends[-1] <= _LONGEST_ROW else row.end())
    return [end for end in ends[1:] if end < len(text) - _SHORTEST_LAST_ROW]


def _disputed(against: list[list[Difference]]) -> list[tuple[int, int]]:
    changes: Counter[int] = Counter()
    for found in against:
        changes.update(one.a_start for one in found)
        changes.subtract(one.a_end for one in found)
    spans: list[tuple[int, int]] = []
    depth = 0
    for start, end in pairwise(sorted(changes)):
        depth += changes[start]
        if depth and 2 * depth >= len(against):
            spans.append((spans.pop()[0] if spans and spans[-1][1] == start else start, end))
    return spans


_WORD = re.compile(r"[\u3000-\u9fff]|[^\W\u3000-\u9fff]+(?:['’]\w+)*")


def _carried(cuts: list[int], found: list[Difference], first: str, other: str) -> list[int]:
    """Where the first text's cuts fall in the other: as many words past the last difference."""
    starts, carried = [one.a_start for one in found], [0]
    for cut in cuts:
        at = bisect_right(starts, cut - 1)
        from_a, from_b = (found[at - 1].a_end, found[at - 1].b_end) if at else (0, 0)
        passed = len(_WORD.findall(first, from_a, max(cut, from_a)))
        words = (
            word for number, word in enumerate(_WORD.finditer(other, from_b)) if number == passed
        )
        carried.append(max(carried[-1], next((word.start() for word in words), len(other))))
    return carried[1:]


def _replaced(first: str, where: Difference, kind: Change) -> str | None:
    return None if kind == "misreading" else " ".join(first[where.a_start : where.a_end].split())


def _cells(text: str, cuts: list[int], marks: list[_Mark]) -> list[Cell]:
    """Words that a text drops are an empty stretch."""
    cells: list[Cell] = [[]]
    ends, done = [*cuts, len(text) + 1], 0

    def add(end: int, differs: bool, change: Change | None, instead_of: str | None) -> None:
        nonlocal done
        unshared = change == "added" and end - done >= _UNSHARED
        while True:
            stop = min(end, ends[len(cells) - 1])
            if done < stop:
                cells[-1].append(Stretch(text[done:stop], differs, change, instead_of, unshared))
            done = stop
            if stop == end:
                return
            cells.append([])

    for start, end, change, instead_of in marks:
        add(max(start, done), False, None, None)
        if start < end:
            add(end, True, change, instead_of)
        elif change == "dropped":
            cells[-1].append(Stretch("", True, change, instead_of))
    add(len(text), False, None, None)
    return cells + [[] for _ in range(len(ends) - len(cells))]
