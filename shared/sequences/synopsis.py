"""Set versions of a passage side by side, in rows that keep step, with their differences marked."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from pecia.shared.contracts.differences import Difference
from pecia.shared.contracts.synopsis import Stretch
from pecia.shared.sequences.differences import differences
from pecia.shared.text.sentences import sentence_starts

Cell = list[Stretch]

# So many characters in a row are no variant, but text that the other lacks: half a line.
_UNSHARED = 28

# A row ends with the first sentence past its least length, or else with a clause or at any space.
_SHORTEST_ROW, _LONGEST_ROW, _SHORTEST_LAST_ROW = 200, 400, 40
_ROW = re.compile(r".{200,400}?(?:[;:]\W*\s|；)|.{300,500}?\s|.{1,500}", re.DOTALL)


def side_by_side(texts: Sequence[str]) -> list[list[Cell]]:
    """Rows with a cell for each text. The others are marked where they differ from the first,
    and the first where at least half of them do."""
    against = differences(texts, [(0, other) for other in range(1, len(texts))])
    cuts = _row_ends(texts[0])
    columns = [_cells(texts[0], cuts, _disputed(against))]
    for text, found in zip(texts[1:], against, strict=True):
        marked = [(one.b_start, one.b_end) for one in found]
        columns.append(_cells(text, _carried(cuts, found, texts[0], text), marked))
    return [list(row) for row in zip(*columns, strict=True)]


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
        if 2 * depth >= len(against):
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


def _cells(text: str, cuts: list[int], marked: list[tuple[int, int]]) -> list[Cell]:
    edges = [edge for start, end in marked if start < end for edge in (start, end)]

    def stretch(place: int, start: int, end: int) -> Stretch:
        differs = place % 2 == 1
        unshared = differs and edges[place] - edges[place - 1] >= _UNSHARED
        return Stretch(text[start:end], differs, unshared)

    cells = []
    for start, end in pairwise([0, *cuts, len(text)]):
        first, last = bisect_right(edges, start), bisect_right(edges, end)
        stretches = enumerate(pairwise([start, *edges[first:last], end]), first)
        cells.append([stretch(place, a, b) for place, (a, b) in stretches if a < b])
    return cells
