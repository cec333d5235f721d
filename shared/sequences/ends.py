"""Cut a match into its shared parts, and move their ends to where a reader would put them."""

import numpy as np

from pecia.shared.compute.arrays import Int32s, Int64s, UInt8s, UInt64s
from pecia.shared.compute.kernels import kernel, lean_kernel
from pecia.shared.sequences import fitted
from pecia.shared.sequences.distance import distance_scratch, edit_distance
from pecia.shared.sequences.evidence import CHANCE_LETTERS, sure_runs
from pecia.shared.sequences.joining import parts_before
from pecia.shared.sequences.parts import Parts
from pecia.shared.sequences.paths import (
    A_END,
    A_START,
    B_END,
    B_START,
    FIRST,
    LAST,
    PAIR,
    Paths,
    Texts,
    density_of,
    looseness,
)
from pecia.shared.sequences.runs import LENGTH, A, B
from pecia.shared.sequences.scoring import Scoring
from pecia.shared.text.scanning import LINE, PARAGRAPH, SENTENCE, WORD

_LONGEST_WORD = 32
_STOP = SENTENCE | PARAGRAPH

# A place in both texts.
Point = tuple[int, int]
Scratch = tuple[UInt64s, Int32s]


def settle(texts: Texts, paths: Paths, scoring: Scoring) -> tuple[Int64s, Parts]:
    """The paths' rows with their new ends, and their parts."""
    rows, scratch = paths.rows.copy(), distance_scratch(_LONGEST_WORD)
    counts = np.empty(len(rows), np.int64)
    parts = np.empty((int((rows[:, LAST] - rows[:, FIRST]).sum()), 2, 2), np.int64)
    _settle(texts, Paths(rows, paths.runs), scoring, scratch, parts, counts)
    return rows, Parts(parts[: counts.sum()].copy(), counts)


@kernel
def _settle(
    texts: Texts, paths: Paths, scoring: Scoring, scratch: Scratch, parts: Int64s, counts: Int64s
) -> None:
    size, bounds = 0, texts.bounds
    for path in range(len(paths.rows)):
        row = paths.rows[path]
        text_a, text_b = divmod(row[PAIR], len(bounds) - 1)
        edges = (bounds[text_a], bounds[text_b]), (bounds[text_a + 1], bounds[text_b + 1])
        density, (loose, usual_gap) = density_of(texts, row), looseness(row, paths.runs)
        alike = min(fitted.ALIKE + min(loose, fitted.ALIKE), scoring.tolerance)
        counts[path] = _cut(texts, row, paths.runs, loose, scoring, parts[size:])
        own, size = parts[size : size + counts[path]], size + counts[path]
        for part in range(len(own)):
            chance = min(int(CHANCE_LETTERS / density), _inward(own[part]))
            for end in range(2):
                out = 2 * end - 1
                room = (
                    _point(own[part + out], 1 - end) if 0 <= part + out < len(own) else edges[end]
                )
                at = _on_over_words(texts, _point(own[part], end), room, out, alike, scratch)
                _move(own[part], end, _back_to_stop(texts.breaks, at, edges[end], out, chance))
        length = min(row[A_END] - row[A_START], row[B_END] - row[B_START])
        for end in range(2):
            outermost, out = own[-end], 2 * end - 1
            a, b = _point(outermost, end)
            on = _on_to_stop(
                texts.breaks, (a, b), edges[end], out, usual_gap * scoring.guessing, length
            )
            on = on if _are_two_places(on) else (a, b)
            row[A_START + end], row[B_START + end] = on
            if max(abs(on[0] - a), abs(on[1] - b)) * density < scoring.unshared:
                _move(outermost, end, on)


@lean_kernel
def _point(part: Int64s, end: int) -> Point:
    return part[0, end], part[1, end]


@lean_kernel
def _move(part: Int64s, end: int, to: Point) -> None:
    if _are_two_places(to):
        part[0, end], part[1, end] = to


@lean_kernel
def _are_two_places(point: Point) -> bool:
    """Within one text, both sides of a refrain could move to one stop, and so match itself."""
    return point[0] < point[1]


@lean_kernel
def _inward(part: Int64s) -> int:
    """How far an end may move into the part."""
    return int(min(min(part[0, 1] - part[0, 0], part[1, 1] - part[1, 0]) // 3, _LONGEST_WORD))


@lean_kernel
def _cut(
    texts: Texts, row: Int64s, runs: Int64s, loose: float, scoring: Scoring, parts: Int64s
) -> int:
    """Write and count a path's parts, each from and to a word's edge that the texts share."""
    count, first, breaks = 0, row[FIRST], texts.breaks
    unshared = scoring.unshared / density_of(texts, row)
    for run in range(first + 1, row[LAST] + 1):
        if run < row[LAST] and not parts_before(runs, run, unshared):
            continue
        part, (first, last) = parts[count], sure_runs(runs, first, run, loose, scoring)
        for side in (A, B):
            part[side, 0] = runs[first, side]
            part[side, 1] = runs[last - 1, side] + runs[last - 1, LENGTH]
        inward = _inward(part)
        for end in range(2):
            for back in range(inward):
                a, b = part[0, end] - back * (2 * end - 1), part[1, end] - back * (2 * end - 1)
                if breaks[a] & WORD and (b == len(breaks) or breaks[b] & WORD):
                    _move(part, end, (a, b))
                    break
        count, first = count + 1, run
    return count


@lean_kernel
def _letters_to(breaks: UInt8s, at: int, direction: int, kind: int, edge: int, limit: int) -> int:
    """How far from `at` the next break of this kind, or the `edge`, is. -1 past `limit`."""
    for gone in range(limit + 1):
        place = at + gone * direction
        if place == edge or place == len(breaks) or breaks[place] & kind:
            return gone
    return -1


@lean_kernel
def _on_over_words(
    texts: Texts, at: Point, edge: Point, out: int, alike: float, scratch: Scratch
) -> Point:
    """On over words that are much alike, and then to the edge of a word in each text."""
    (a, b), (edge_a, edge_b), breaks = at, edge, texts.breaks
    # Numba would compile a callee anew for each literal that it is given.
    word, longest = int(np.int64(WORD)), int(np.int64(_LONGEST_WORD))
    while a != edge_a and b != edge_b:
        next_a = 1 + _letters_to(breaks, a + out, out, word, edge_a, longest - 1)
        next_b = 1 + _letters_to(breaks, b + out, out, word, edge_b, longest - 1)
        start_a, start_b = min(a, a + next_a * out), min(b, b + next_b * out)
        edits = edit_distance(
            texts.letters, start_a, start_a + next_a, start_b, start_b + next_b, *scratch
        )
        if not (next_a and next_b) or (edits and edits >= alike * max(next_a, next_b)):
            break
        a, b = a + next_a * out, b + next_b * out
    a += out * max(0, _letters_to(breaks, a, out, word, edge_a, longest))
    return a, b + out * max(0, _letters_to(breaks, b, out, word, edge_b, longest))


@lean_kernel
def _back_to_stop(breaks: UInt8s, at: Point, edge: Point, out: int, limit: int) -> Point:
    """A copy that ends with its text, or with a line in both, was cut there on purpose."""
    (a, b), stop = at, int(np.int64(_STOP))
    if a == edge[0] or b == edge[1] or breaks[a] & breaks[b] & LINE:
        return at
    back_a = _letters_to(breaks, a, -out, stop, edge[0], limit)
    back_b = _letters_to(breaks, b, -out, stop, edge[1], limit)
    return (a - back_a * out, b - back_b * out) if min(back_a, back_b) >= 0 else at


@lean_kernel
def _on_to_stop(
    breaks: UInt8s, at: Point, edge: Point, out: int, usual_gap: float, length: int
) -> Point:
    """A reworded copy has its ends reworded too. One with gaps of a letter is only misread."""
    (a, b), stop = at, int(np.int64(_STOP))
    if max(abs(edge[0] - a), abs(edge[1] - b)) <= min(fitted.TO_EDGE * (usual_gap - 1), length / 3):
        return edge
    limit = int(min(fitted.TO_STOP * usual_gap, length, fitted.UNSHARED - 1))
    on_a = _letters_to(breaks, a, out, stop, edge[0], limit)
    on_b = _letters_to(breaks, b, out, stop, edge[1], limit)
    return (a + on_a * out, b + on_b * out) if min(on_a, on_b) >= 0 else at
