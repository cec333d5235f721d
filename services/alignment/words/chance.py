"""Drop the links that any two texts would have: a stray `the`, and whatever stands beside it."""

import math
from typing import Any

import numpy as np

from pecia.services.alignment.words import fitted
from pecia.services.alignment.words.edges import SAME, Edges
from pecia.shared.compute.kernels import kernel, lean_kernel


def beyond_chance(links: Edges, n: int, m: int, strictness: float) -> Edges:
    """Keep links in a stretch with more evidence than the best of `n` by `m` places would have."""
    places = math.log(n * m)
    needed = strictness * max(places - fitted.UNEQUAL_COST, fitted.LEAST_EQUAL_GAIN)
    return _supported(links, needed, min(places, fitted.UNEQUAL_COST))


@lean_kernel
def _gain(link: Any, unequal: float) -> float:
    cost, least = (
        (fitted.EQUAL_COST, fitted.LEAST_EQUAL_GAIN)
        if link.kind == SAME
        else (unequal, fitted.LEAST_UNEQUAL_GAIN)
    )
    return max(math.log(link.ratio + 1e-9) - cost, least)


@lean_kernel
def _step_cost(one: Any, following: Any) -> float:
    down, across = following.i - one.i - one.p, following.j - one.j - one.q
    return fitted.SKIPPED_WORD * min(down, abs(across)) + math.log1p(abs(across - down))  # type: ignore[no-any-return]


@kernel
def _supported(links: Edges, needed: float, unequal: float) -> Edges:
    """The best stretch through a link is the best that ends there and the best that begins."""
    totals, carried = np.empty(len(links)), 0.0
    for index in range(len(links)):
        carried -= _step_cost(links[index - 1], links[index]) if index else 0.0
        totals[index] = carried = min(
            max(carried, 0) + _gain(links[index], unequal), needed + fitted.MOST_TO_SPARE
        )
    carried = 0.0
    for index in range(len(links) - 1, 0, -1):
        carried = min(carried + _gain(links[index], unequal), needed + fitted.MOST_TO_SPARE)
        carried = max(carried - _step_cost(links[index - 1], links[index]), 0)
        totals[index - 1] += carried
    count = 0
    for index in range(len(links)):
        if totals[index] >= needed:
            links[count] = links[index]
            count += 1
    return links[:count]
