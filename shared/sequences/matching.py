"""The passages that folded texts share: seeds, chains, extension, joining, ends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int32s, Int64s, UInt8s
from pecia.shared.compute.workspace import CHUNK, IN_MEMORY, Workspace, cut, gather
from pecia.shared.sequences.chains import Search, find_leads
from pecia.shared.sequences.explained import more_than_formulas
from pecia.shared.sequences.links import Linking, SeedIndex, index_seeds
from pecia.shared.sequences.pairs import Settled, match_pairs
from pecia.shared.sequences.parts import Parts
from pecia.shared.sequences.paths import PAIR, SCORE, Texts, spans_of
from pecia.shared.sequences.quoting import best_sources
from pecia.shared.sequences.rarity import Formulas, Rarity, Weighed, letter_bits_of, weigh
from pecia.shared.sequences.routing import Routes, map_stretches
from pecia.shared.sequences.scoring import Rules, Scoring, scoring_for
from pecia.shared.sequences.seeds import BIT, Seeds
from pecia.shared.text.folding import Folded

__all__ = ["Matches", "Rules", "character_offsets", "match_leads", "match_texts"]

# Every task of extension looks into the leads of every stretch, so they must not be too many.
_MOST_STRETCHES = 128
# A task extends a lead for this many letters of a block, as judged from this many samples.
_LETTERS_A_LEAD, _SAMPLES_A_TASK = 32, 64
# On disk, a lead maps about 2**15 letters round each side. They are let go after so many pieces,
# or a piece for so many letters of a block.
_MAPPED_BITS, _MAPPED_PIECES, _LETTERS_A_PIECE = 15, 192, 1 << 12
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
    letter_bits = rarity.letter_bits if rarity else letter_bits_of(letters, space)
    least = scoring_for(rules, len(letters), rarity.size if rarity else len(letters), searched or 0)
    everyone = np.arange(len(folded), dtype=np.int32)
    apart = apart if reference is None else [reference.astype(np.int32), *apart]
    groups = np.array([*apart, np.full_like(everyone, -1) if repeats else everyone], np.int32)
    wanted = np.ones(len(folded), np.bool_) if wanted is None else wanted
    reference = np.zeros(len(folded), np.bool_) if reference is None else reference
    seeds = Seeds(letters, shared.bounds, letter_bits, least.seed)
    leads, formulas = _chain(seeds, least, groups, wanted, space)
    weighed = weigh(letters, shared.bounds, rarity or letter_bits, space, formulas)
    del formulas
    return match_leads(folded, weighed, leads, least, reference, space)


def match_leads(
    folded: Folded,
    weighed: Weighed,
    leads: list[Int64s],
    scoring: Scoring,
    reference: Bools,
    space: Workspace = IN_MEMORY,
) -> Matches:
    """The matches that runs of leads give, each run as from `find_leads`."""
    batches = []
    if leads:
        about = space.keep(_densities(folded, weighed.rarity)), space.keep(reference)
        texts = Texts(folded.letters, folded.breaks, space.keep(folded.bounds), *about)
        task = partial(_extend_pairs, texts, weighed, scoring, leads, space)
        batches = space.map(task, _cut_by_pair(leads, space), "Extending")
    return _chosen(Settled.joined(batches), folded.bounds, reference, scoring, weighed.rarity)


def _chosen(
    found: Settled, bounds: Int64s, reference: Bools, scoring: Scoring, rarity: Rarity
) -> Matches:
    """The matches that others, of whatever texts, do not account for."""
    texts = np.stack(np.divmod(found.rows[:, PAIR], max(len(reference), 1)), axis=1)
    spans, margin = spans_of(found.rows), found.evidence / scoring.match
    if not scoring.quoting:
        kept = more_than_formulas(found.rows, found.similarity, margin)
    elif reference.any():
        kept = best_sources(spans[~reference[texts]], margin)
    else:
        kept = np.ones(len(texts), np.bool_)
    origins = bounds[texts][..., None]
    parts = found.parts.at(found.parts.spans - found.parts.spread(origins))
    bits = found.rows[:, SCORE] / BIT
    return Matches(texts, spans - origins, parts, found.similarity, bits, rarity).take(kept)


def _chain(
    seeds: Seeds, least: Scoring, groups: Int32s, wanted: Bools, space: Workspace
) -> tuple[list[Int64s], Formulas | None]:
    """The leads of each stretch of the corpus, and how rare each seed proved."""
    if not len(seeds.letters):
        return [], None
    size, alone = len(seeds.letters), -1 - np.arange(len(wanted), dtype=np.int32)
    hub_groups = space.keep(np.where(groups[0] < 0, alone, groups[0]))
    linking = Linking(seeds.bounds, hub_groups, size)
    search = Search(*seeds, least.lead, space.keep(groups), space.keep(wanted))
    formulas = Formulas(space.empty(size, np.uint8), size)
    task = partial(_chain_stretch, search, formulas.rarities, space)
    if space.folder:
        leads = map_stretches(task, seeds, linking, wanted, space)
    else:
        index = index_seeds(seeds, linking, wanted)
        stretches = cut(range(size), CHUNK * (size // CHUNK // _MOST_STRETCHES + 1))
        leads = space.map(task, [(index, one) for one in stretches], "Chaining")
    return leads, formulas


def _chain_stretch(
    search: Search, rarities: UInt8s, space: Workspace, part: tuple[SeedIndex, range] | Routes
) -> Int64s:
    index, stretch = (part.index(), part.stretch) if isinstance(part, Routes) else part
    leads, rarities[stretch.start : stretch.stop] = find_leads(search, index, stretch)
    return space.keep(leads)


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
    pieces = max(_MAPPED_PIECES, space.block // _LETTERS_A_PIECE)
    opens = np.diff(touched.cumsum() // pieces, prepend=-1) > 0
    firsts = np.unique(pairs.searchsorted(pairs[opens]))
    return Settled.joined(list(map(extend, np.split(leads, firsts[1:]))))


def _densities(folded: Folded, rarity: Rarity) -> Float64s:
    """How many letters of an alphabet a letter of each text is worth, from a sample of them."""
    starts, lengths = folded.bounds[:-1, None], np.diff(folded.bounds)[:, None]
    places = starts + lengths * np.arange(_DENSITY_SAMPLE) // _DENSITY_SAMPLE
    places = places.clip(max=len(folded.letters) - 1)
    density: Float64s = rarity.letter_bits[folded.letters[places]].mean(axis=1) / _ALPHABET_BITS
    return np.where(density > _DENSE, density, 1.0)
