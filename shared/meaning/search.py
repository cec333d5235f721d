"""The passages that two sides share by the dictionary: look up, score tiles, chain."""

from functools import partial

import numpy as np

from pecia.shared.compute.arrays import Int64s
from pecia.shared.compute.parallel import parallel_map
from pecia.shared.meaning import fitted
from pecia.shared.meaning.chains import Chain, chains_of
from pecia.shared.meaning.lookup import Pairing, Postings, look_up, postings_of
from pecia.shared.meaning.sides import Sides
from pecia.shared.meaning.tiles import Pairs, pairs_in, tiles_of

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
    """The chains through these leads that score `least`. Each task takes whole runs of a."""
    tasks = sides.a.runs[leads[:, 0], 0] // _SENTENCES_A_TASK
    parts = np.split(leads, np.flatnonzero(np.diff(tasks)) + 1)
    found = parallel_map(lambda some: chains_of(sides, _pairs_round(sides, some), least), parts)
    return [chain for some in found for chain in some]


def _pairs_round(sides: Sides, cells: Int64s) -> Pairs:
    """Those of the cells' tiles, and of the tiles that clear pairs lead on to."""
    done, found = np.empty(0, np.int64), []
    while len(tiles := np.setdiff1d(tiles_of(sides, cells), done)):
        done = np.append(done, tiles)
        found.append(new := pairs_in(sides, tiles, fitted.PAIRS))
        clear = new.spans[new.scores >= fitted.PAIRS.clear, :, 0]
        runs = np.stack([sides.a.runs[clear[:, 0]], sides.b.runs[clear[:, 1]]], axis=1)
        cells = (clear + _STEPS[:, None]).clip(runs[..., 0], runs[..., 1] - 1).reshape(-1, 2)
    return Pairs.joined(found)
