"""How alike the witnesses are: which belong together, what each counts for, and their tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from rapidfuzz.distance import Levenshtein

from pecia.services.consensus.fitted import LEAST_SHARED, LONG, SHARED_SLIPS
from pecia.services.consensus.symbols import SOFT, text_of
from pecia.services.consensus.witnesses.matching import Match, match
from pecia.services.consensus.witnesses.witness import Witness
from pecia.shared.compute.arrays import Float64s
from pecia.shared.compute.parallel import parallel_map
from pecia.shared.sequences.anchors import windows

# The identity of long texts is measured in this many windows, spread evenly.
_SAMPLES, _SAMPLE_SIZE = 300, 500


@dataclass(frozen=True)
class Kinship:
    """Each array is [witness, witness].

    identity     equal characters over the length of the alignment, where both have the text
    shared       the share of the shorter text that is anchored in the other
    line_ends    the share of their lines that begin at the same place
    """

    matches: dict[tuple[int, int], Match]
    identity: Float64s
    shared: Float64s
    line_ends: Float64s

    def of(self, chosen: Sequence[int]) -> "Kinship":
        """The same for some of the witnesses, in a new order."""
        pairs = [(a, b) for a in range(len(chosen)) for b in range(len(chosen)) if a != b]
        grid = np.ix_(chosen, chosen)
        matches = {(a, b): self.matches[chosen[a], chosen[b]] for a, b in pairs}
        return Kinship(matches, self.identity[grid], self.shared[grid], self.line_ends[grid])

    def family(self, lengths: Sequence[int]) -> list[int]:
        """The largest group of related witnesses: first the one most like the rest, and then
        always the best of those related to one before it.
        """
        related = self.shared >= LEAST_SHARED
        merit = (self.identity * related * np.minimum.outer(lengths, lengths)).sum(axis=1)
        waiting, groups = np.argsort(-merit, kind="stable").tolist(), []
        while waiting:
            group = [waiting.pop(0)]
            while kin := [other for other in waiting if related[other, group].any()]:
                group.append(kin[0])
                waiting.remove(kin[0])
            groups.append(group)
        return max(groups, key=len)

    def independence(self) -> Float64s:
        """1 for a witness that stands alone, and less for each copy of its typesetting."""
        same = np.where(self.line_ends > 0.5, SHARED_SLIPS, 0.0)
        # The same scan given twice is one witness.
        same[(self.identity > 0.9995) & (self.line_ends > 0.5)] = 1.0
        return np.asarray(1 / same.sum(axis=1))

    def quality(self) -> Float64s:
        """About 1, and lower for a witness that is far from all the others."""
        distances = np.where(self.shared >= LEAST_SHARED, 1 - self.identity, np.nan)
        if len(distances) < 3:
            return np.ones(len(distances))
        np.fill_diagonal(distances, np.nan)
        apart = np.nanmean(distances, axis=1)
        own = np.maximum(apart - apart.mean() / 2, apart / 4).clip(0.002, 0.5)
        return np.asarray(np.log(own) / np.log(own).mean())


def kinship(witnesses: Sequence[Witness], bits: float) -> Kinship:
    pairs = list(combinations(range(len(witnesses)), 2))
    found = parallel_map(
        lambda pair: match(witnesses[pair[0]].codes, witnesses[pair[1]].codes, bits),
        pairs,
        stage="Comparing the witnesses",
    )
    identity, shared, line_ends = (np.eye(len(witnesses)) for _ in range(3))
    matches = {}
    for (a, b), one in zip(pairs, found, strict=True):
        first, second = witnesses[a], witnesses[b]
        matches[a, b], matches[b, a] = one, one.swapped()
        identity[a, b] = identity[b, a] = _identity(first, second, one)
        shared[a, b] = shared[b, a] = one.agreed / min(len(first.codes), len(second.codes))
        line_ends[a, b] = line_ends[b, a] = _common_line_ends(first, second, one)
    return Kinship(matches, identity, shared, line_ends)


def _identity(a: Witness, b: Witness, found: Match) -> float:
    cuts = windows(found.runs, len(a.codes), len(b.codes), _SAMPLE_SIZE)
    sizes = np.diff(cuts, axis=0)
    whole = np.flatnonzero((abs(sizes[:, 0] - sizes[:, 1]) <= LONG) & (sizes[:, 0] < 10_000))
    edits = length = 0
    for at in whole[:: len(whole) // _SAMPLES + 1]:
        (i, j), (i_end, j_end) = cuts[at : at + 2]
        one, other = (
            text_of(side).replace(SOFT, "") for side in (a.codes[i:i_end], b.codes[j:j_end])
        )
        edits, length = edits + Levenshtein.distance(one, other), length + max(len(one), len(other))
    return 1 - edits / length if length else found.agreed / min(len(a.codes), len(b.codes))


def _common_line_ends(a: Witness, b: Witness, found: Match) -> float:
    """Only lines that were full count: every copy breaks its lines at paragraphs and verses."""
    starts = a.lines["start"][1:][((a.lines["paragraph"] < 0) & ~a.lines["verse"])[1:]]
    parted = np.searchsorted(found.partings[:, :2].ravel(), starts, "right") % 2 == 1
    places, theirs = found.in_b(starts[~parted]), b.lines["start"]
    if len(places) < 4:
        return 0.0
    nearest = theirs[np.searchsorted(theirs, places - 1).clip(max=len(theirs) - 1)]
    return float(np.mean(abs(nearest - places) <= 1))


def newick(names: Sequence[str], identity: Float64s) -> str:
    """The neighbour-joining tree of the witnesses, whose branch lengths are edits a character."""
    nodes = ["'" + name.replace("'", "''") + "'" for name in names]
    distances = 1 - identity
    while len(nodes) > 1:
        spread = distances.sum(axis=1) / max(len(nodes) - 2, 1)
        criterion = distances - np.add.outer(spread, spread) + np.diag([np.inf] * len(nodes))
        a, b = sorted(divmod(int(criterion.argmin()), len(nodes)))
        between = distances[a, b]
        to_a = np.clip((between + spread[a] - spread[b]) / 2, 0, max(between, 0))
        nodes[a] = f"({nodes[a]}:{to_a:.5f},{nodes[b]}:{max(between - to_a, 0):.5f})"
        distances[a] = distances[:, a] = (distances[a] + distances[b] - between) / 2
        distances = np.delete(np.delete(distances, b, 0), b, 1)
        del nodes[b]
    return f"{nodes[0]};"
