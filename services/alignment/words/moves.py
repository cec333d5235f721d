"""Link passages that have moved further than the band reaches, by aligning what is left over."""

from collections.abc import Callable

import numpy as np

from pecia.services.alignment.words import fitted
from pecia.services.alignment.words.edges import Edges
from pecia.services.alignment.words.tokens import Records, Words
from pecia.shared.compute.arrays import Bools, Int64s
from pecia.shared.sequences.anchors import anchored_runs

# A pass takes the passages that are in order: of k shuffled ones, about twice the root of k.
_MOST_PASSES = 30


def with_moved(links: Edges, words: Words, link: Callable[[Words], Edges]) -> Edges:
    """`link` aligns any two lists of words."""
    found = [links]
    a_free, b_free = np.ones(len(words.a), np.bool_), np.ones(len(words.b), np.bool_)
    for _ in range(_MOST_PASSES):
        _take(a_free, links["i"], links["p"])
        _take(b_free, links["j"], links["q"])
        in_a, in_b = _in_long_runs(a_free), _in_long_runs(b_free)
        if not (len(in_a) and len(in_b)):
            break
        keys = words.a["spelling"][in_a], words.b["spelling"][in_b]
        runs = anchored_runs(*keys, fitted.MOVE_ANCHOR_WORDS)
        if not len(runs.length):
            break
        in_a, in_b = _near(in_a, runs.a, runs.length), _near(in_b, runs.b, runs.length)
        links = link(Words(words.a[in_a], words.b[in_b], words.text))
        links = links[
            _unbroken(in_a, links["i"], links["p"]) & _unbroken(in_b, links["j"], links["q"])
        ]
        if not len(links):
            break
        links["i"], links["j"] = in_a[links["i"]], in_b[links["j"]]
        found.append(links)
    if len(found) == 1:
        return found[0]
    links = np.concatenate(found)
    return links[np.argsort(links["i"])]


def _covered(size: int, starts: Records, ends: Records) -> Bools:
    changes = np.bincount(starts, minlength=size + 1) - np.bincount(ends, minlength=size + 1)
    return np.cumsum(changes[:size]) > 0


def _take(free: Bools, starts: Records, counts: Records) -> None:
    free &= ~_covered(len(free), starts, starts + counts)


def _in_long_runs(free: Bools) -> Int64s:
    starts, ends = np.flatnonzero(np.diff(free, prepend=False, append=False)).reshape(-1, 2).T
    long = ends - starts >= fitted.SHORTEST_MOVE
    return np.flatnonzero(_covered(len(free), starts[long], ends[long]))


def _near(places: Int64s, starts: Int64s, lengths: Int64s) -> Int64s:
    size = len(places)
    return places[
        _covered(
            size,
            (starts - fitted.MOVE_MARGIN).clip(0),
            (starts + lengths + fitted.MOVE_MARGIN).clip(0, size),
        )
    ]


def _unbroken(places: Int64s, starts: Records, counts: Records) -> Bools:
    """Whether each link's words were neighbours before the leftovers were put together."""
    together: Bools = places[starts + counts - 1] - places[starts] == counts - 1
    return together
