"""Move a match's ends to where a reader would put them, and measure it."""

import numpy as np

from pecia.shared.compute.arrays import Float64s, Int32s, Int64s, UInt8s, UInt16s, UInt64s
from pecia.shared.compute.kernels import kernel, lean_kernel
from pecia.shared.sequences import fitted
from pecia.shared.sequences.distance import distance_scratch, edit_distance
from pecia.shared.sequences.extension import (
    A_END,
    A_START,
    AGREED,
    B_END,
    B_START,
    FIRST,
    GAPS,
    LAST,
    PAIR,
)
from pecia.shared.text.scanning import LINE, PARAGRAPH, SENTENCE, WORD

_LONGEST_WORD = 32


def settle_ends(
    letters: UInt16s,
    breaks: UInt8s,
    bounds: Int64s,
    matches: Int64s,
    density: Float64s,
    reach: float,
) -> None:
    _settle(letters, breaks, bounds, matches, density, reach, *distance_scratch(_LONGEST_WORD))
    # A passage repeated at once runs on into its own copy, so it is cut to one period.
    period = matches[:, B_START] - matches[:, A_START]
    into_itself = matches[:, A_END] > matches[:, B_START]
    matches[into_itself, A_END] = matches[into_itself, B_START]
    ends = np.minimum(matches[:, B_START] + period, matches[:, B_END])
    matches[into_itself, B_END] = ends[into_itself]


def similarities(
    letters: UInt16s, matches: Int64s, pieces: Int64s, before: Int64s, waypoints: Int64s
) -> Float64s:
    lengths = np.maximum(*(matches[:, at + 1] - matches[:, at] for at in (A_START, B_START)))
    distances = np.empty(len(matches), np.int64)
    scratch = distance_scratch(int(lengths.max(initial=0)))
    _measure(letters, matches, pieces, before, waypoints, *scratch, distances)
    shares: Float64s = distances / np.maximum(lengths, 1)
    return (1 - shares).clip(0)


@lean_kernel
def _letters_to(breaks: UInt8s, at: int, direction: int, kind: int, edge: int, limit: int) -> int:
    """How far from `at` the next break of this kind, or the text's edge, is. -1 past `limit`."""
    for gone in range(limit + 1):
        place = at + gone * direction
        if place == edge or place == len(breaks) or breaks[place] & kind:
            return gone
    return -1


@kernel
def _settle(
    letters: UInt16s,
    breaks: UInt8s,
    bounds: Int64s,
    matches: Int64s,
    density: Float64s,
    reach: float,
    masks: UInt64s,
    steps: Int32s,
) -> None:
    # Numba would compile a callee anew for each literal that it is given.
    word, stop = int(np.int64(WORD)), int(np.int64(SENTENCE | PARAGRAPH))
    here, longest = int(np.int64(0)), int(np.int64(_LONGEST_WORD))
    for match in range(len(matches)):
        text_a, text_b = divmod(matches[match, PAIR], len(bounds) - 1)
        row = matches[match]
        length = min(row[A_END] - row[A_START], row[B_END] - row[B_START])
        loose = max(0.0, 1 - matches[match, AGREED] / length) * reach
        gap = matches[match, GAPS] / length * density[match]
        gap = (gap - fitted.NOISE_GAP) / (fitted.REWORDING_GAP - fitted.NOISE_GAP)
        reworded = loose * min(1.0, max(0.0, gap)) / density[match]
        growth = fitted.MAX_GROWTH * length
        for side in range(2):
            out = 2 * side - 1
            a, b = matches[match, A_START + side], matches[match, B_START + side]
            edge_a, edge_b = bounds[text_a + side], bounds[text_b + side]
            inward = min(length // 3, _LONGEST_WORD)
            # Back to a word's edge that the texts share, then on over words that are much alike.
            for back in range(inward):
                in_a = _letters_to(breaks, a - back * out, out, word, edge_a, here)
                if in_a == 0 == _letters_to(breaks, b - back * out, out, word, edge_b, here):
                    a, b = a - back * out, b - back * out
                    break
            while a != edge_a and b != edge_b:
                next_a = 1 + _letters_to(breaks, a + out, out, word, edge_a, longest - 1)
                next_b = 1 + _letters_to(breaks, b + out, out, word, edge_b, longest - 1)
                start_a, start_b = min(a, a + next_a * out), min(b, b + next_b * out)
                distance = edit_distance(
                    letters, start_a, start_a + next_a, start_b, start_b + next_b, masks, steps
                )
                if distance >= (fitted.ALIKE + min(loose, fitted.ALIKE)) * max(next_a, next_b):
                    break
                a, b = a + next_a * out, b + next_b * out
            chance = int((fitted.CHANCE_LETTERS + fitted.LOOSE_BACK * loose) / density[match])
            chance = min(chance, inward)
            # A copy that ends with its text, or with a line in both, was cut there on purpose.
            if a == edge_a or b == edge_b or breaks[a] & breaks[b] & LINE:
                chance = 0
            back_a = _letters_to(breaks, a, -out, stop, edge_a, chance)
            back_b = _letters_to(breaks, b, -out, stop, edge_b, chance)
            limit = int(min(fitted.LOOSE_ON * reworded, growth))
            on_a = _letters_to(breaks, a, out, stop, edge_a, limit)
            on_b = _letters_to(breaks, b, out, stop, edge_b, limit)
            if max(abs(edge_a - a), abs(edge_b - b)) <= min(
                fitted.LOOSE_TO_EDGE * reworded, growth
            ):
                a, b = edge_a, edge_b
            elif back_a >= 0 and back_b >= 0:
                a, b = a - back_a * out, b - back_b * out
            elif on_a >= 0 and on_b >= 0:
                a, b = a + on_a * out, b + on_b * out
            a += out * max(0, _letters_to(breaks, a, out, word, edge_a, longest))
            b += out * max(0, _letters_to(breaks, b, out, word, edge_b, longest))
            matches[match, A_START + side], matches[match, B_START + side] = a, b


@kernel
def _measure(
    letters: UInt16s,
    matches: Int64s,
    pieces: Int64s,
    before: Int64s,
    waypoints: Int64s,
    masks: UInt64s,
    steps: Int32s,
    distances: Int64s,
) -> None:
    """Add up the edit distances between the waypoints of each match, from its end."""
    for match in range(len(matches)):
        start_a, start_b = matches[match, A_START], matches[match, B_START]
        end_a, end_b = matches[match, A_END], matches[match, B_END]
        piece, distance = matches[match, LAST], 0
        while piece >= 0:
            for point in range(pieces[piece, LAST] - 1, pieces[piece, FIRST] - 1, -1):
                a, b = waypoints[point, 0], waypoints[point, 1]
                if start_a < a < end_a and start_b < b < end_b:
                    distance += edit_distance(letters, a, end_a, b, end_b, masks, steps)
                    end_a, end_b = a, b
            piece = before[piece]
        distances[match] = distance + edit_distance(
            letters, start_a, end_a, start_b, end_b, masks, steps
        )
