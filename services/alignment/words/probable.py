"""The default method, from words to chosen links, a window of the texts at a time."""

import numpy as np

from pecia.services.alignment.words import fitted
from pecia.services.alignment.words.band import find_band
from pecia.services.alignment.words.candidates import find_candidates
from pecia.services.alignment.words.chance import beyond_chance
from pecia.services.alignment.words.edges import Edges
from pecia.services.alignment.words.lexicon import Lexicon
from pecia.services.alignment.words.moves import with_moved
from pecia.services.alignment.words.phrases import with_phrases
from pecia.services.alignment.words.posterior import choose, weigh
from pecia.services.alignment.words.similarity import Meanings, add_meanings
from pecia.services.alignment.words.tokens import Words
from pecia.shared.compute.parallel import parallel_map

# A window's tables fit the processor's cache, and it is long enough to learn the texts' habits.
_WINDOW = 4000
# What lies further than this past a window's edge does not bear on its links.
_OVERLAP = 24


def probable_links(
    words: Words, lexicon: Lexicon, meanings: Meanings | None, least: float
) -> Edges:
    n, m = len(words.a), len(words.b)

    def link(part: Words, strictness: float) -> Edges:
        return beyond_chance(_in_band(part, lexicon, meanings, least), n, m, strictness)

    links = link(words, 1.0)
    if max(n, m) > fitted.WHOLE_BAND and min(n, m) - len(links) >= fitted.SHORTEST_MOVE:
        links = with_moved(links, words, lambda rest: link(rest, fitted.STRICTNESS_FOR_MOVES))
    return with_phrases(links, words.a, words.b, least)


def _in_band(words: Words, lexicon: Lexicon, meanings: Meanings | None, least: float) -> Edges:
    band, size = find_band(words.a, words.b), len(words.a)

    def weighed(first: int) -> Edges:
        rows = range(max(first - _OVERLAP, 0), min(first + _WINDOW + _OVERLAP, size))
        edges = find_candidates(words, band, rows, lexicon)
        if meanings:
            add_meanings(edges, words, lexicon, meanings)
        return weigh(edges, words.a, words.b, rows, range(first, first + _WINDOW), least)

    if size <= _WINDOW:
        edges = weighed(0)
    else:
        edges = np.concatenate(parallel_map(weighed, range(0, size, _WINDOW), stage="Linking"))
    return choose(edges, size, len(words.b))
