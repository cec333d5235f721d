"""The passages that two sides share by the dictionary: look up, score tiles, chain."""

from functools import partial

import numpy as np

from pecia.shared.compute.arrays import Int32s, Int64s
from pecia.shared.compute.parallel import parallel_map
from pecia.shared.meaning import fitted
from pecia.shared.meaning.chains import Chain, chains_of
from pecia.shared.meaning.fitted import PairWeights
from pecia.shared.meaning.lookup import Pairing, Postings, look_up, postings_of
from pecia.shared.meaning.sides import Sides
from pecia.shared.meaning.tiles import Pairs, pairs_at, pairs_in, tiles_of

_SENTENCES_A_TASK = 1024
# From a clear pair, the tiles this far along either text are scored too.
_STEPS = np.array([(i, j) for i in (-4, 0, 4) for j in (-4, 0, 4) if i * j >= 0])


def find_leads(sides: Sides, pairing: Pairing, postings: Postings | None = None) -> Int64s:
    """Rows of a sentence of each side that may be translations, in the order of the first side."""
    a, b = sides.a, sides.b
    asked = np.flatnonzero(pairing.wanted[a.texts] | pairing.wanted[b.texts].any())
    task = partial(look_up, a, b, sides.lexicon, postings or postings_of(b), pairing, fitted.LOOKUP)
    parts = np.split(asked, range(_SENTENCES_A_TASK, len(asked), _SENTENCES_A_TASK))
    hits, scores = map(np.concatenate, zip(*parallel_map(task, parts), strict=True))
    kept = (hits >= 0) & (scores >= np.log(len(b.rows)) + fitted.LEAD)
    leads = np.column_stack([asked[kept.nonzero()[0]], hits[kept]])
    return np.unique(np.sort(leads), axis=0) if pairing.one_side else leads


def chains_from(sides: Sides, leads: Int64s, least: float) -> list[Chain]:
    """The chains through these leads that score `least`.

    How long a translation is in these languages is only guessed at first, and then measured.
    """
    weights = fitted.PAIRS._replace(spread=fitted.ROUGH_SPREAD)
    leads = _borne_out(sides, leads, weights, least * fitted.BORNE_OUT)
    rough = _chains(sides, leads, weights, least + fitted.ROUGH)
    return _chains(with_ratio_of(sides, rough), _cells_of(rough), fitted.PAIRS, least)


def _borne_out(sides: Sides, leads: Int64s, weights: PairWeights, least: float) -> Int64s:
    """Most leads are chance, which the sentences next to them show for far less than a tile."""
    pairs = pairs_at(sides, leads, weights)
    clear = pairs.spans[pairs.scores >= weights.clear]
    beside = _within_runs(sides, clear[..., 0], np.stack([clear[..., 0] - 1, clear[..., 1] + 1]))
    pairs = Pairs.joined([pairs, pairs_at(sides, beside, weights._replace(clear=0.0))])
    return _cells_of(chains_of(sides, pairs, least))


def _cells_of(chains: list[Chain]) -> Int64s:
    """Where their pairs begin, in the order of the first side."""
    none = np.empty((0, 2), np.int64)
    cells = np.concatenate([none, *(chain.pairs.spans[..., 0] for chain in chains)])
    return cells[np.argsort(cells[:, 0], kind="stable")]


def _within_runs(sides: Sides, cells: Int32s, moved: Int32s | Int64s) -> Int64s:
    """`moved` has some other places for each cell. None is let out of the cell's runs."""
    runs = np.stack([sides.a.runs[cells[:, 0]], sides.b.runs[cells[:, 1]]], axis=1)
    kept: Int64s = moved.clip(runs[..., 0], runs[..., 1] - 1).reshape(-1, 2)
    return kept


def with_ratio_of(sides: Sides, chains: list[Chain]) -> Sides:
    """With the ratio of lengths that these chains have. The surest of them count most."""
    logs, weights = [np.log(sides.ratio)], [fitted.GUESSED_RATIO]
    for chain in chains:
        spans = chain.pairs.spans
        ours, theirs = np.diff(sides.a.ends[spans[:, 0]]), np.diff(sides.b.ends[spans[:, 1]])
        logs.append(np.log(ours.sum() / theirs.sum()))
        weights.append(chain.score)
    return sides._replace(ratio=float(np.exp(np.average(logs, weights=np.square(weights)))))


def _chains(sides: Sides, cells: Int64s, weights: PairWeights, least: float) -> list[Chain]:
    """Each task takes whole runs of a."""
    tasks = sides.a.runs[cells[:, 0], 0] // _SENTENCES_A_TASK
    parts = np.split(cells, np.flatnonzero(np.diff(tasks)) + 1)
    found = parallel_map(
        lambda some: chains_of(sides, _pairs_round(sides, some, weights), least), parts
    )
    return [chain for some in found for chain in some]


def _pairs_round(sides: Sides, cells: Int64s, weights: PairWeights) -> Pairs:
    """Those of the cells' tiles, and of the tiles that clear pairs lead on to."""
    done, found = np.empty(0, np.int64), []
    while len(tiles := np.setdiff1d(tiles_of(sides, cells), done)):
        done = np.append(done, tiles)
        found.append(new := pairs_in(sides, tiles, weights))
        clear = new.spans[new.scores >= weights.clear, :, 0]
        cells = _within_runs(sides, clear, clear + _STEPS[:, None])
    return Pairs.joined(found)
