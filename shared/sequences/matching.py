"""The passages that folded texts share: seeds, chains, extension, joining, ends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int32s, Int64s, UInt8s
from pecia.shared.compute.workspace import IN_MEMORY, Workspace, gather
from pecia.shared.sequences.chains import Search, find_leads
from pecia.shared.sequences.explained import more_than_formulas
from pecia.shared.sequences.pairs import Settled, match_pairs
from pecia.shared.sequences.parts import Parts
from pecia.shared.sequences.paths import PAIR, SCORE, Texts, spans_of
from pecia.shared.sequences.quoting import best_sources
from pecia.shared.sequences.rarity import Rarity, Weighed, discount_formulas, weigh
from pecia.shared.sequences.routing import Routes, SeedIndex
from pecia.shared.sequences.scoring import Rules, Scoring, scoring_for
from pecia.shared.sequences.seeds import BIT, index_seeds, route_seeds
from pecia.shared.text.folding import Folded

__all__ = ["Matches", "Rules", "character_offsets", "match_texts"]

# A task extends a lead for this many letters of a block, as judged from this many samples.
_LETTERS_A_LEAD, _SAMPLES_A_TASK = 32, 64
# On disk, a lead maps about 2**15 letters round each side. They are let go after so many pieces.
_MAPPED_BITS, _MAPPED_PIECES = 15, 192
# The bits of a letter of an alphabet. Lengths in scripts well above it are scaled to it.
_ALPHABET_BITS = 4.2 * BIT
_DENSE = 1.3
_DENSITY_SAMPLE = 32


@dataclass(frozen=True)
class Matches:
    """Match `m` joins letters `spans[m, side, 0]:spans[m, side, 1]` of text `texts[m, side]`,
    counted from the start of that text, as are its shared `parts`. The first side is the earlier
    text. `bits` is the match's score, and `rarity` the statistics that it was judged by."""

    texts: Int64s
    spans: Int64s
    parts: Parts
    similarity: Float64s
    bits: Float64s
    rarity: Rarity

    def __len__(self) -> int:
        return len(self.texts)

    def take(self, rows: Bools | Int64s) -> "Matches":
        columns = self.texts[rows], self.spans[rows], self.parts[rows], self.similarity[rows]
        return Matches(*columns, self.bits[rows], self.rarity)

    def part_offsets(self, folded: Folded) -> Parts:
        return self.parts.at(
            character_offsets(folded, self.parts.spread(self.texts), self.parts.spans)
        )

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
    reference: Bools | None = None,
    repeats: bool = False,
    wanted: Bools | None = None,
    rarity: Rarity | None = None,
    searched: int | None = None,
    space: Workspace = IN_MEMORY,
) -> Matches:
    """Every passage that two of the texts share, sorted by texts and position.

    Each array of `apart` numbers the texts, and those with one number (but -1) are not compared.
    With `reference`, each match has one side in those texts, which the others may quote.
    `repeats` also compares a text with itself. With `wanted`, a match needs one such text.
    `rarity` replaces the texts' own statistics. `searched` is the number of letters that the
    texts were picked from, as a larger search must show more to rule out chance.
    `space` is where `folded` lies. The matches do not depend on it.
    """
    letters, bounds = folded.letters, folded.bounds
    shared = replace(folded, bounds=space.keep(bounds))
    weighed = weigh(letters, shared.bounds, rarity, space)
    least = scoring_for(rules, len(letters), weighed.rarity.size, searched or 0)
    everyone = np.arange(len(folded), dtype=np.int32)
    apart = apart if reference is None else [reference.astype(np.int32), *apart]
    groups = np.array([*apart, np.full_like(everyone, -1) if repeats else everyone], np.int32)
    wanted = np.ones(len(folded), np.bool_) if wanted is None else wanted
    reference = np.zeros(len(folded), np.bool_) if reference is None else reference
    batches = []
    if len(letters):
        leads, weighed = _chain(shared, weighed, least, groups, wanted, space)
        about = space.keep(_densities(folded, weighed.rarity)), space.keep(reference)
        texts = Texts(letters, folded.breaks, shared.bounds, *about)
        task = partial(_extend_pairs, texts, weighed, least, leads, space)
        batches = space.map(task, _cut_by_pair(leads, space), "Extending")
    return _chosen(Settled.joined(batches), bounds, reference, least, weighed.rarity)


def _chosen(
    found: Settled, bounds: Int64s, reference: Bools, scoring: Scoring, rarity: Rarity
) -> Matches:
    """The matches that others, of whatever texts, do not account for."""
    texts = np.stack(np.divmod(found.rows[:, PAIR], max(len(reference), 1)), axis=1)
    spans, margin = spans_of(found.rows), found.evidence / scoring.match
    if not scoring.quoting:
        kept = more_than_formulas(found.rows, found.similarity, margin, int(bounds[-1]))
    elif reference.any():
        kept = best_sources(spans[~reference[texts]], margin)
    else:
        kept = np.ones(len(texts), np.bool_)
    origins = bounds[texts][..., None]
    parts = found.parts.at(found.parts.spans - found.parts.spread(origins))
    bits = found.rows[:, SCORE] / BIT
    return Matches(texts, spans - origins, parts, found.similarity, bits, rarity).take(kept)


def _chain(
    folded: Folded,
    weighed: Weighed,
    least: Scoring,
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
    texts: Texts,
    weighed: Weighed,
    scoring: Scoring,
    runs: list[Int64s],
    space: Workspace,
    cuts: Int64s,
) -> Settled:
    def extend(leads: Int64s) -> Settled:
        mapped = replace(weighed, worth=np.asarray(weighed.worth))
        return match_pairs(Texts._make(map(np.asarray, texts)), mapped, leads, scoring)

    leads = gather(runs, cuts)
    leads = leads[np.lexsort((leads[:, 1], leads[:, 0]))]
    if not space.folder:
        return extend(leads)
    pairs = leads[:, 0].copy()
    touched = np.count_nonzero(np.diff(leads[:, 1:] >> _MAPPED_BITS, axis=0, prepend=-1), axis=1)
    opens = np.diff(touched.cumsum() // _MAPPED_PIECES, prepend=-1) > 0
    firsts = np.unique(pairs.searchsorted(pairs[opens]))
    return Settled.joined(list(map(extend, np.split(leads, firsts[1:]))))


def _densities(folded: Folded, rarity: Rarity) -> Float64s:
    """How many letters of an alphabet a letter of each text is worth, from a sample of them."""
    starts, lengths = folded.bounds[:-1, None], np.diff(folded.bounds)[:, None]
    places = starts + lengths * np.arange(_DENSITY_SAMPLE) // _DENSITY_SAMPLE
    places = places.clip(max=len(folded.letters) - 1)
    density: Float64s = rarity.letter_bits[folded.letters[places]].mean(axis=1) / _ALPHABET_BITS
    return np.where(density > _DENSE, density, 1.0)
