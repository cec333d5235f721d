"""The default method: how probable each candidate is, over all ways of reading the texts together.

A hidden Markov model walks through `a`. Between two words it stands before some word of `b`,
either just after a link or in a gap, or else it is adrift, outside any shared passage. It may jump
forwards or back, so that transpositions need no pass of their own. Such a walk could use a word
of `b` twice, so belief propagation makes the candidates for each word of `b` compete. Each round
also learns from the last how often these two texts jump, and how they differ.
"""

import numpy as np

from pecia.services.alignment.words import fitted
from pecia.services.alignment.words.edges import KINDS, RECURRING, SAME, SUBSTITUTION, Edges
from pecia.services.alignment.words.tokens import Records
from pecia.shared.compute.arrays import Float64s, Int64s
from pecia.shared.compute.kernels import inner_kernel, kernel

# Edges are taken in rounds of falling certainty, which is quicker than sorting them.
_LEVELS = (0.999, 0.9, 0.8, 0.7, 0.6, 0.5, 0.45, 0.4, 0.3, 0.2, 0.0)
_TINY = 1e-12
# Rows of the table of states, and of the tables of one place in the walk.
_LINKED, _IN_GAP, _READY = range(3)


def weigh(edges: Edges, a: Records, b: Records, rows: range, kept: range, least: float) -> Edges:
    """Weigh the candidates of `rows` of `a`, and give those of `kept` that are certain enough."""
    return _weigh(edges, a, b, rows.start, rows.stop, kept.start, kept.stop, least).copy()


@inner_kernel
def _lay_out(edges: Edges, first: int, n: int, width: int) -> Int64s:
    """For each place between words: its first edge, its range in `b`, and its first state."""
    places = np.zeros((n + 2, 4), np.int64)
    for i in range(n + 1):
        places[i, 1] = width + 1
    if first == 0 and len(edges) and edges[0].j == 0:
        places[0, 1], places[0, 2] = 0, 1
    for edge in edges:
        i = edge.i - first
        places[i, 1], places[i, 2] = min(places[i, 1], edge.j), max(places[i, 2], edge.j + 1)
        i, j = i + edge.p, edge.j + edge.q
        places[i, 1], places[i, 2] = min(places[i, 1], j), max(places[i, 2], j + 1)
    for i in range(n + 1):
        places[i, 2] = max(places[i, 1], places[i, 2])
        places[i + 1, 3] = places[i, 3] + places[i, 2] - places[i, 1]
    _index(edges, first, places)
    return places


@inner_kernel
def _index(edges: Edges, first: int, places: Int64s) -> None:
    index = 0
    for i in range(len(places)):
        while index < len(edges) and edges[index].i < first + i:
            index += 1
        places[i, 0] = index


@inner_kernel
def _forward(
    edges: Edges,
    weights: Float64s,
    places: Int64s,
    first: int,
    unrest: float,
    states: Float64s,
    scales: Float64s,
) -> float:
    """Fill `states`, each place divided by its entry of `scales`; return the last drift."""
    adrift, pending = fitted.ADRIFT_AT_ENDS if first == 0 else 1.0, 0
    for state in range(len(states)):
        states[state, _LINKED] = states[state, _IN_GAP] = 0.0
    if first == 0 and places[0, 1] == 0:
        states[0, _LINKED] = 1.0
    for i in range(len(scales)):
        start, end = places[i, 3], places[i + 1, 3]
        held = 0.0
        for state in range(start, end):
            held += states[state, _LINKED] + states[state, _IN_GAP]
        scale = scales[i] = 1 / (held + adrift)
        for state in range(start, max(end, pending)):
            states[state, _LINKED] *= scale
            states[state, _IN_GAP] *= scale
        adrift = (adrift + held * fitted.DRIFT) * scale
        carried = 0.0
        for state in range(start, end):
            linked, in_gap = states[state, _LINKED], states[state, _IN_GAP]
            states[state, _READY] = linked + in_gap + carried + adrift * fitted.LANDING
            carried = carried * fitted.SKIP_ON + (
                linked * (fitted.SKIP * unrest) + in_gap * fitted.GAP_SKIP
            )
        carried = 0.0
        for state in range(end - 1, start - 1, -1):
            linked, in_gap = states[state, _LINKED], states[state, _IN_GAP]
            states[state, _READY] += carried
            carried = carried * fitted.RETURN_ON + (
                linked * (fitted.RETURN * unrest) + in_gap * fitted.GAP_RETURN
            )
        if i == len(scales) - 1:
            break
        adrift *= fitted.DRIFT_ON
        here, below = start - places[i, 1], end - places[i + 1, 1]
        for j in range(max(places[i, 1], places[i + 1, 1]), min(places[i, 2], places[i + 1, 2])):
            linked, in_gap = states[here + j, _LINKED], states[here + j, _IN_GAP]
            states[below + j, _IN_GAP] = linked * (fitted.GAP * unrest) + in_gap * fitted.GAP_ON
        for index in range(places[i, 0], places[i + 1, 0]):
            edge = edges[index]
            target = places[i + edge.p, 3] - places[i + edge.p, 1] + edge.j + edge.q
            states[target, _LINKED] += states[here + edge.j, _READY] * weights[index]
            pending = max(pending, target + 1)
    return adrift


@inner_kernel
def _backward(
    edges: Edges,
    weights: Float64s,
    places: Int64s,
    ending: int,
    unrest: float,
    adrift_last: float,
    states: Float64s,
    scales: Float64s,
    ahead: Float64s,
) -> None:
    """Walk back, and set each edge's certainty. `ending` is the length of `b`, or -1 midway."""
    n = len(scales) - 1
    start, end = places[n, 3], places[n + 1, 3]
    adrift = fitted.ADRIFT_AT_ENDS if ending >= 0 else 1.0
    total = adrift * adrift_last
    for state in range(start, end):
        left = ending - (places[n, 1] + state - start)
        loose = fitted.SKIP_ON ** (left - 1) if left > 0 else 0.0
        linked = 1.0 if left <= 0 else fitted.SKIP * unrest * loose
        in_gap = 1.0 if left <= 0 else fitted.GAP_SKIP * loose
        ahead[state, _LINKED], ahead[state, _IN_GAP] = (
            linked + adrift * fitted.DRIFT,
            in_gap + adrift * fitted.DRIFT,
        )
        total += linked * states[state, _LINKED] + in_gap * states[state, _IN_GAP]
    for i in range(n - 1, -1, -1):
        start, end = places[i, 3], places[i + 1, 3]
        here, below, scale = start - places[i, 1], end - places[i + 1, 1], scales[i + 1]
        for state in range(start, end):
            ahead[state, _READY] = 0.0
        landing = 0.0
        for index in range(places[i, 0], places[i + 1, 0]):
            edge = edges[index]
            target = places[i + edge.p, 3] - places[i + edge.p, 1] + edge.j + edge.q
            onward = weights[index] * ahead[target, _LINKED] * scale
            for row in range(i + 2, i + edge.p + 1):
                onward *= scales[row]
            ahead[here + edge.j, _READY] += onward
            landing += onward
            edge.certainty = onward * states[here + edge.j, _READY] / total
        adrift = adrift * fitted.DRIFT_ON * scale + landing * fitted.LANDING
        carried = 0.0
        for state in range(start, end):
            ready = ahead[state, _READY]
            ahead[state, _LINKED] = (
                ready + adrift * fitted.DRIFT + carried * (fitted.RETURN * unrest)
            )
            ahead[state, _IN_GAP] = ready + adrift * fitted.DRIFT + carried * fitted.GAP_RETURN
            carried = carried * fitted.RETURN_ON + ready
        carried = 0.0
        for state in range(end - 1, start - 1, -1):
            ahead[state, _LINKED] += carried * (fitted.SKIP * unrest)
            ahead[state, _IN_GAP] += carried * fitted.GAP_SKIP
            carried = carried * fitted.SKIP_ON + ahead[state, _READY]
        for j in range(max(places[i, 1], places[i + 1, 1]), min(places[i, 2], places[i + 1, 2])):
            in_gap = ahead[below + j, _IN_GAP] * scale
            ahead[here + j, _LINKED] += in_gap * (fitted.GAP * unrest)
            ahead[here + j, _IN_GAP] += in_gap * fitted.GAP_ON


@inner_kernel
def _compete(edges: Edges, claims: Float64s, allowed: Float64s, demand: Float64s, low: int) -> None:
    """Set how far the other claims on its words of `b` allow each edge."""
    for j in range(len(demand)):
        demand[j] = 0.0
    for index in range(len(edges)):
        edge = edges[index]
        doubt = max(1 - edge.certainty, fitted.LEAST_DOUBT)
        claims[index] = edge.certainty / (doubt * allowed[index])
        for j in range(edge.j - low, edge.j - low + edge.q):
            demand[j] += claims[index]
    for index in range(len(edges)):
        edge, other_claims = edges[index], 0.0
        for j in range(edge.j - low, edge.j - low + edge.q):
            other_claims += max(demand[j] - claims[index], 0.0)
        allowed[index] = max(1 / (1 + other_claims), _TINY)


@inner_kernel
def _learn(edges: Edges, shares: Float64s) -> float:
    """Re-estimate the share of each kind of link, and return the unrest."""
    counts = np.zeros(KINDS, np.float64)
    links = jumps = 0.0
    i_next = j_next = -1
    for edge in edges:
        if edge.certainty > 0.01:
            own = shares[edge.kind] * edge.ratio
            explained = own / (own + shares[SUBSTITUTION] * edge.by_place)
            counts[edge.kind] += edge.certainty * explained
            counts[SUBSTITUTION] += edge.certainty * (1 - explained)
            links += edge.certainty
            if edge.certainty > 0.5:
                jumps += i_next >= 0 and (edge.i != i_next or edge.j != j_next)
                i_next, j_next = edge.i + edge.p, edge.j + edge.q
    for kind in range(KINDS):
        guessed = fitted.SHARE_LINKS * fitted.SHARES[kind]
        shares[kind] = (counts[kind] + guessed) / (links + fitted.SHARE_LINKS)
    return (jumps + fitted.UNREST * fitted.UNREST_LINKS) / (links + fitted.UNREST_LINKS)


@inner_kernel
def _remember(edges: Edges, a: Records, b: Records, ratios: Float64s) -> None:
    """Set the ratio that each pair of words has from being linked in other places."""
    size = 64
    while size < 2 * len(edges):
        size *= 2
    keys, times = np.zeros(size, np.int64), np.zeros(size, np.float64)
    for edge in edges:
        if edge.certainty > 0.5 and edge.kind != SAME and edge.p == edge.q == 1:
            key = a[edge.i].key ^ b[edge.j].key >> 1
            if keys[key & size - 1] != key and times[key & size - 1] < 1:
                keys[key & size - 1], times[key & size - 1] = key, 0.0
            if keys[key & size - 1] == key:
                times[key & size - 1] += edge.certainty
    for index in range(len(edges)):
        edge = edges[index]
        key = a[edge.i].key ^ b[edge.j].key >> 1
        ratios[index] = 0.0
        if keys[key & size - 1] == key and edge.p == edge.q == 1:
            others = times[key & size - 1] - (edge.certainty if edge.certainty > 0.5 else 0.0)
            evidence = min(a[edge.i].evidence, b[edge.j].evidence)
            ratios[index] = fitted.RECURRING_RATIO * np.exp(evidence) * others / (others + 1)


@inner_kernel
def _certain(edges: Edges, first: int, last: int, least: float) -> Edges:
    count = 0
    for edge in edges:
        if edge.certainty >= least and first <= edge.i < last:
            edges[count] = edge
            count += 1
    return edges[:count]


@kernel
def _weigh(
    edges: Edges,
    a: Records,
    b: Records,
    first: int,
    last: int,
    first_kept: int,
    last_kept: int,
    least: float,
) -> Edges:
    places = _lay_out(edges, first, last - first, len(b))
    low, high = len(b), 0
    for edge in edges:
        low, high = min(low, edge.j), max(high, edge.j + edge.q)
    states, ahead = np.empty((places[-1, 3], 3)), np.empty((places[-1, 3], 3))
    scales, demand = np.empty(last - first + 1), np.empty(max(high - low, 0))
    weights, claims = np.empty(len(edges)), np.empty(len(edges))
    allowed, recurring = np.ones(len(edges)), np.zeros(len(edges))
    shares, unrest = np.empty(KINDS), fitted.UNREST
    for kind in range(KINDS):
        shares[kind] = fitted.SHARES[kind]
    for turn in range(fitted.ROUNDS):
        if turn == 1:
            edges = _certain(edges, first, last, fitted.LEAST_CANDIDATE)
            _index(edges, first, places)
        if turn:
            unrest = _learn(edges, shares)
            _compete(edges, claims, allowed, demand, low)
        if turn == 2:
            _remember(edges, a, b, recurring)
        for index in range(len(edges)):
            edge = edges[index]
            own = shares[edge.kind] * edge.ratio + shares[SUBSTITUTION] * edge.by_place
            weights[index] = fitted.LINK * allowed[index] * (own + recurring[index])
        adrift = _forward(edges, weights, places, first, unrest, states, scales)
        ending = len(b) if last == len(a) else -1
        _backward(edges, weights, places, ending, unrest, adrift, states, scales, ahead)
    for index in range(len(edges)):
        if edges[index].kind == SUBSTITUTION and recurring[index] > 0:
            edges[index].kind = RECURRING
    return _certain(edges, first_kept, last_kept, least)


@kernel
def choose(edges: Edges, n: int, m: int) -> Edges:
    """The most certain edges that share no word, in the order of `a`."""
    a_taken, b_taken = np.zeros(n, np.bool_), np.zeros(m, np.bool_)
    chosen = np.full(n, -1, np.int32)
    for level in _LEVELS:
        for index in range(len(edges)):
            edge = edges[index]
            free = edge.certainty >= level
            for i in range(edge.i, edge.i + edge.p * free):
                free = free and not a_taken[i]
            for j in range(edge.j, edge.j + edge.q * free):
                free = free and not b_taken[j]
            if free:
                chosen[edge.i] = index
                for i in range(edge.i, edge.i + edge.p):
                    a_taken[i] = True
                for j in range(edge.j, edge.j + edge.q):
                    b_taken[j] = True
    links, count = np.empty(min(n, m), edges.dtype), 0
    for place in chosen:
        if place >= 0:
            links[count] = edges[place]
            count += 1
    return links[:count]
