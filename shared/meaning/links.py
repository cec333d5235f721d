"""Within a match: which sentences of two texts go together, and which words of two sentences."""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Float32s, Int64s
from pecia.shared.meaning import fitted
from pecia.shared.meaning.chains import chains_of
from pecia.shared.meaning.dictionary import dictionary_of
from pecia.shared.meaning.lookup import Pairing
from pecia.shared.meaning.model import Model
from pecia.shared.meaning.search import find_leads
from pecia.shared.meaning.sentences import read_sentences
from pecia.shared.meaning.sides import side_of, sides_of
from pecia.shared.meaning.tiles import TILE, pairs_in, tiles_of
from pecia.shared.meaning.words import Speller, word_spans

# No pair of sentences has more words, and the work grows with their square.
_MOST_WORDS = 2000


class Link(NamedTuple):
    """Two words, by their characters. `strength` is from 0 to 1."""

    a_start: int
    a_end: int
    b_start: int
    b_end: int
    strength: float


def linked_words(model: Model, a: str, b: str) -> list[Link]:
    """The words that answer to each other, in the order of `a`. Each is linked once at most."""
    (ours, our_rows), (theirs, their_rows) = _word_rows(model, a), _word_rows(model, b)
    if not (ours and theirs):
        return []
    cosines = our_rows @ their_rows.T
    places = [(np.arange(size) + 0.5) / size for size in cosines.shape]
    merit = cosines - fitted.LINK_DISTANCE * abs(np.subtract.outer(*places))
    links: dict[int, Link] = {}
    taken = set()
    likely = np.argwhere(merit >= fitted.LINK_COSINE)
    best_first: list[list[int]] = likely[np.argsort(-merit[*likely.T], kind="stable")].tolist()
    for one, other in best_first:
        if one not in links and other not in taken:
            strength = min(float(cosines[one, other]) / fitted.SAME_COSINE, 1)
            links[one] = Link(*ours[one], *theirs[other], round(strength, 2))
            taken.add(other)
    return sorted(links.values())


def pair_sentences(model: Model, a: str, b: str) -> Int64s:
    """For texts known to be translations: pair `p` is characters `[p, side, 0]:[p, side, 1]`.

    They are in the order of both texts, and a sentence may be in none.
    """
    sentences, dictionary = read_sentences(model, [a, b]), dictionary_of(model)
    ours, theirs = (side_of(sentences, sentences.texts == at, dictionary) for at in (0, 1))
    if not (len(ours.terms) and len(theirs.terms)):
        return np.empty((0, 2, 2), np.int64)
    sides, ends = sides_of(dictionary, ours, theirs), np.array([len(ours.rows), len(theirs.rows)])
    diagonal = np.linspace(0, ends - 1, ends.max()).astype(np.int64)
    cells = np.concatenate([find_leads(sides, Pairing.of(2)), diagonal])
    steps = np.array([(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1)]) * TILE // 2
    cells = (cells + steps[:, None]).clip(0, ends - 1).reshape(-1, 2)
    pairs = pairs_in(sides, np.unique(tiles_of(sides, cells)), fitted.KNOWN_PAIRS)
    kept = np.empty((0, 2, 2), np.int64)
    for chain in chains_of(sides, pairs, 0):
        first, last = chain.pairs.spans[0, :, 0], chain.pairs.spans[-1, :, 1]
        before = (kept[..., 1] <= first).all(axis=1)
        if (before | (kept[..., 0] >= last).all(axis=1)).all():
            kept = np.insert(kept, before.sum(), chain.pairs.spans, axis=0)
    kept[:, 1] += len(ours.rows)
    return np.stack([sentences.spans[kept[..., 0], 0], sentences.spans[kept[..., 1] - 1, 1]], -1)


def _word_rows(model: Model, text: str) -> tuple[list[tuple[int, int]], Float32s]:
    """Each word's span, and the sum of its pieces' rows, with a length of 1."""
    speller, dictionary = Speller(model), dictionary_of(model)
    spans = word_spans(speller, text)[:_MOST_WORDS]
    pieces, begins, _ = speller.pieces([text[start:end] for start, end in spans])
    rows = dictionary.rows[pieces] * dictionary.lengths[pieces, None].astype(np.float32)
    sums = np.add.reduceat(rows, np.flatnonzero(begins))
    return spans, sums / np.linalg.norm(sums, axis=1, keepdims=True)
