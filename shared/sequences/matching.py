"""The passages that folded texts share: seeds, chains, extension, joining, ends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pecia.shared.compute.arrays import Bools, Float64s, Int32s, Int64s, UInt8s
from pecia.shared.compute.workspace import IN_MEMORY, Workspace, gather
from pecia.shared.sequences.chains import Search, find_leads
from pecia.shared.sequences.ends import settle_ends, similarities
from pecia.shared.sequences.evidence import (
    Rules,
    Thresholds,
    margins,
    more_than_formulas,
    thresholds,
)
from pecia.shared.sequences.extension import A_START, B_END, B_START, PAIR, SCORE, extend_leads
from pecia.shared.sequences.joining import join_pieces
from pecia.shared.sequences.rarity import Rarity, Weighed, discount_formulas, weigh
from pecia.shared.sequences.routing import Routes, SeedIndex
from pecia.shared.sequences.seeds import BIT, index_seeds, route_seeds
from pecia.shared.text.folding import Folded

__all__ = ["Matches", "Rules", "character_offsets", "match_texts"]

# A task extends a lead for this many letters of a block, as judged from this many samples.
_LETTERS_A_LEAD, _SAMPLES_A_TASK = 32, 64
# What a lead touches of files stays in memory until they are closed, after this many leads.
_MAPPED_LEADS = 128
# The bits of a letter of an alphabet. Lengths in scripts well above it are scaled to it.
_ALPHABET_BITS = 4.2 * BIT
_DENSE = 1.3
_DENSITY_SAMPLE = 32


@dataclass(frozen=True)
class Matches:
    """Match `m` joins letters `spans[m, side, 0]:spans[m, side, 1]` of text `texts[m, side]`,
    counted from the start of that text. The first side is the earlier text. `bits` is the
    evidence for the match, and `rarity` the statistics that it was judged by."""

    texts: Int64s
    spans: Int64s
    similarity: Float64s
    bits: Float64s
    rarity: Rarity

    def __len__(self) -> int:
        return len(self.texts)

    def take(self, rows: Bools | Int64s) -> "Matches":
        columns = self.texts[rows], self.spans[rows], self.similarity[rows], self.bits[rows]
        return Matches(*columns, self.rarity)

    def offsets(self, folded: Folded) -> Int64s:
        return character_offsets(folded, self.texts, self.spans)


def character_offsets(folded: Folded, texts: Int64s, spans: Int64s) -> Int64s:
    """Spans of letters as offsets into the texts as they were given."""
    places = spans + folded.bounds[texts][..., None]
    offsets = folded.starts[places[..., 0]], folded.ends[places[..., 1] - 1]
    return np.stack(offsets, axis=-1).astype(np.int64)


def match_texts(
    folded: Folded,
    rules: Rules = Rules(),  # noqa: B008
    *,
    apart: Sequence[Int32s] = (),
    repeats: bool = False,
    wanted: Bools | None = None,
    rarity: Rarity | None = None,
    searched: int | None = None,
    space: Workspace = IN_MEMORY,
) -> Matches:
    """Every passage that two of the texts share, sorted by texts and position.

    Each array of `apart` numbers the texts, and those with one number (but -1) are not compared.
    `repeats` also compares a text with itself. With `wanted`, a match needs one such text.
    `rarity` replaces the texts' own statistics. `searched` is the number of letters that the
    texts were picked from, as a larger search must show more to rule out chance.
    `space` is where `folded` lies. The matches do not depend on it.
    """
    letters, bounds = folded.letters, folded.bounds
    shared = replace(folded, bounds=space.keep(bounds))
    weighed = weigh(letters, shared.bounds, rarity, space)
    least = thresholds(rules, len(letters), weighed.rarity.size, searched or 0)
    everyone = np.arange(len(folded), dtype=np.int32)
    groups = np.array([*apart, np.full_like(everyone, -1) if repeats else everyone], np.int32)
    wanted = np.ones(len(folded), np.bool_) if wanted is None else wanted
    batches = []
    if len(letters):
        leads, weighed = _chain(shared, weighed, least, groups, wanted, space)
        density = space.keep(_densities(folded, weighed.rarity))
        task = partial(_extend_pairs, shared, weighed, density, rules, least, leads, space)
        parts = space.map(task, _cut_by_pair(leads, space), "Extending")
        batches = [one for part in parts for one in part]
    nothing = np.empty((0, SCORE + 1), np.int64), np.empty(0), np.empty(0)
    rows, similarity, margin = map(np.concatenate, zip(nothing, *batches, strict=True))
    kept = more_than_formulas(rows, similarity, margin, bounds)
    rows, similarity = rows[kept], similarity[kept]
    texts = np.stack(np.divmod(rows[:, PAIR], max(len(folded), 1)), axis=1)
    spans = rows[:, A_START : B_END + 1].reshape(-1, 2, 2) - bounds[texts][..., None]
    return Matches(texts, spans, similarity, rows[:, SCORE] / BIT, weighed.rarity)


def _chain(
    folded: Folded,
    weighed: Weighed,
    least: Thresholds,
    groups: Int32s,
    wanted: Bools,
    space: Workspace,
) -> tuple[list[Int64s], Weighed]:
    """The leads of each stretch of the corpus, and the weights with formulas discounted."""
    seeding = folded.letters, folded.bounds, weighed.rarity.letter_bits, least.seed
    hub_groups = np.where(groups[0] < 0, -1 - np.arange(len(folded), dtype=np.int32), groups[0])
    search = Search(*seeding, least.lead, space.keep(groups), space.keep(wanted))
    worth = space.empty(len(weighed.worth), np.uint8)
    task = partial(_chain_stretch, search, weighed.worth, worth, space)
    if space.folder:
        routes = route_seeds(*seeding, hub_groups, wanted, space)
        leads = space.map(task, [(one, one.stretch) for one in routes], "Chaining")
        space.discard(routes[0].streams)
    else:
        index = index_seeds(*seeding, hub_groups, wanted)
        leads = space.map(task, [(index, one) for one in space.blocks(len(worth))], "Chaining")
    return leads, replace(weighed, worth=worth)


def _chain_stretch(
    search: Search,
    worth: UInt8s,
    discounted: UInt8s,
    space: Workspace,
    part: tuple[SeedIndex | Routes, range],
) -> Int64s:
    links, stretch = part
    index = links.index() if isinstance(links, Routes) else links
    discounted[stretch.start : stretch.stop] = discount_formulas(worth, index, stretch)
    return space.keep(find_leads(search, index, stretch))


def _cut_by_pair(leads: list[Int64s], space: Workspace) -> list[Int64s]:
    """For each task, its rows in each run of leads. All the leads of a pair go to one task."""
    step = space.block // _LETTERS_A_LEAD // _SAMPLES_A_TASK
    samples = np.sort(np.concatenate([run[:][::step, 0].copy() for run in leads]))
    firsts = np.unique(samples[::_SAMPLES_A_TASK])
    cuts = np.array([np.append(run[:][:, 0].searchsorted(firsts), len(run)) for run in leads])
    return [cuts[:, task : task + 2] for task in range(len(firsts))]


def _extend_pairs(
    folded: Folded,
    weighed: Weighed,
    density: Float64s,
    rules: Rules,
    least: Thresholds,
    runs: list[Int64s],
    space: Workspace,
    cuts: Int64s,
) -> list[tuple[NDArray[Any], ...]]:
    def extend(leads: Int64s) -> tuple[NDArray[Any], ...]:
        letters, breaks, bounds = map(np.asarray, (folded.letters, folded.breaks, folded.bounds))
        texts = Folded(letters, breaks, folded.starts, folded.ends, bounds)
        weights = Weighed(np.asarray(weighed.codes), np.asarray(weighed.worth), weighed.rarity)
        return _match_leads(texts, weights, np.asarray(density), leads, rules, least)

    leads = gather(runs, cuts)
    leads = leads[np.lexsort((leads[:, 1], leads[:, 0]))]
    if not space.folder:
        return [extend(leads)]
    pairs = leads[:, 0].copy()
    firsts = np.unique(pairs.searchsorted(pairs[::_MAPPED_LEADS]))
    return list(map(extend, np.split(leads, firsts[1:])))


def _densities(folded: Folded, rarity: Rarity) -> Float64s:
    """How many letters of an alphabet a letter of each text is worth, from a sample of them."""
    starts, lengths = folded.bounds[:-1, None], np.diff(folded.bounds)[:, None]
    places = starts + lengths * np.arange(_DENSITY_SAMPLE) // _DENSITY_SAMPLE
    places = places.clip(max=len(folded.letters) - 1)
    density: Float64s = rarity.letter_bits[folded.letters[places]].mean(axis=1) / _ALPHABET_BITS
    return np.where(density > _DENSE, density, 1.0)


def _match_leads(
    folded: Folded,
    weighed: Weighed,
    density: Float64s,
    leads: Int64s,
    rules: Rules,
    least: Thresholds,
) -> tuple[Int64s, Float64s, Float64s]:
    def density_of(rows: Int64s) -> Float64s:
        return density[rows[:, PAIR] // len(folded)]

    letters, bounds, tolerance = folded.letters, folded.bounds, rules.tolerance
    pieces = extend_leads(folded, weighed, leads, tolerance, least.piece)
    matches, before = join_pieces(
        pieces.rows, density_of(pieces.rows), float(rules.reach), tolerance, least.piece
    )
    # Guessing at reworded ends would break a tolerance.
    guessing = float(rules.reach if tolerance is None else 0)
    settle_ends(letters, folded.breaks, bounds, matches, density_of(matches), guessing)
    similarity = similarities(letters, matches, pieces.rows, before, pieces.waypoints)
    margin = margins(folded.breaks, bounds, matches, similarity, density_of(matches), rules, least)
    order = np.lexsort((matches[:, B_START], matches[:, A_START], matches[:, PAIR]))
    order = order[margin[order] >= 1]
    return matches[order, : SCORE + 1], similarity[order], margin[order]
