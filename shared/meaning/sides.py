"""A corpus's sentences in one language, and how their pieces answer to those of another."""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Float32s, Int32s, Int64s
from pecia.shared.meaning import fitted
from pecia.shared.meaning.dictionary import Dictionary
from pecia.shared.meaning.sentences import Sentences

_BALANCING_ROUNDS = 8


class Side(NamedTuple):
    """Sentence `s` is row `rows[s]` of the corpus's, and has `terms[bounds[s]:bounds[s + 1]]`.

    A term is a place in `pieces`, and makes up `shares[term]` of the language. `runs[s]` holds the
    first and the end of the unbroken sentences round `s`, and `ends[s]` the characters before it.
    `begins` marks the first piece of each word, and `parts` says how much of its word a piece is.
    """

    rows: Int64s
    texts: Int32s
    runs: Int64s
    ends: Int64s
    terms: Int32s
    begins: Bools
    parts: Float32s
    bounds: Int64s
    pieces: Int32s
    shares: Float32s


class Lexicon(NamedTuple):
    """Term `t` of side a answers to the terms `terms[bounds[t]:bounds[t + 1]]` of side b.

    A lift says how many times likelier either is where the other is translated. `a_chance` and
    `b_chance` are each term's mean lift from a piece taken at random.
    """

    bounds: Int64s
    terms: Int32s
    lifts: Float32s
    a_chance: Float32s
    b_chance: Float32s


class Sides(NamedTuple):
    """A translation in a's language has about `ratio` times the characters that it has in b's."""

    a: Side
    b: Side
    lexicon: Lexicon
    ratio: float


def side_of(sentences: Sentences, chosen: Bools, dictionary: Dictionary) -> Side:
    rows, sizes = np.flatnonzero(chosen), np.diff(sentences.bounds)
    texts, pieces = sentences.texts[rows], sentences.pieces[chosen.repeat(sizes)]
    opens = (np.diff(rows, prepend=-2) > 1) | (np.diff(texts, prepend=-1) != 0)
    firsts, run = np.append(np.flatnonzero(opens), len(rows)), opens.cumsum()
    begins, parts = (
        sentences.begins[chosen.repeat(sizes)],
        dictionary.lengths[pieces].clip(1).astype(np.float32) ** 2,
    )
    words = np.flatnonzero(begins)
    parts /= np.add.reduceat(parts, words).repeat(np.diff(words, append=len(parts)))
    counts = np.bincount(pieces)
    return Side(
        rows,
        texts,
        np.column_stack([firsts[run - 1], firsts[run]]),
        np.append(0, np.diff(sentences.spans[rows]).cumsum()),
        ((counts > 0).cumsum(dtype=np.int32) - np.int32(1))[pieces],
        begins,
        parts,
        np.append(0, sizes[rows].cumsum()),
        np.flatnonzero(counts).astype(np.int32),
        _shares(counts[counts > 0]),
    )


def _shares(counts: Int64s) -> Float32s:
    """A short text shows which of its pieces are common, but not how rare the others are."""
    total = max(counts.sum(), 1)
    shares = np.maximum(counts / (total + fitted.PRIOR_PIECES), (counts - 1) / total)
    return shares.astype(np.float32)


def sides_of(dictionary: Dictionary, a: Side, b: Side) -> Sides:
    ratio = a.ends[-1] / a.bounds[-1] * b.bounds[-1] / b.ends[-1]
    return Sides(a, b, _lexicon(dictionary, a, b), float(ratio))


def _lexicon(dictionary: Dictionary, a: Side, b: Side) -> Lexicon:
    """Lifts grow with the cosine, but a term's partners share no more than all its uses.

    So a piece that is near everything counts for little, and a close partner silences the rest.
    """
    bounds, theirs, cosines = dictionary.neighbours(a.pieces, b.pieces)
    ours = np.repeat(np.arange(len(a.pieces)), np.diff(bounds))
    lifts = np.exp(
        (np.minimum(cosines, fitted.SAME_COSINE) - fitted.CHANCE_COSINE) / fitted.COSINE_STEP
    )
    to_a, to_b = lifts * b.shares[theirs], lifts * a.shares[ours]
    a_free, b_free = np.ones(len(a.pieces)), np.ones(len(b.pieces))
    for _ in range(_BALANCING_ROUNDS):
        a_taken = np.bincount(ours, to_a * b_free[theirs], len(a_free))
        b_taken = np.bincount(theirs, to_b * a_free[ours], len(b_free))
        a_free, b_free = np.sqrt(a_free / (1 + a_taken)), np.sqrt(b_free / (1 + b_taken))
    lifts = lifts * a_free[ours] * b_free[theirs]
    kept = lifts > fitted.LEAST_LIFT
    ours, theirs, lifts = ours[kept], theirs[kept], lifts[kept]
    return Lexicon(
        ours.searchsorted(np.arange(len(a.pieces) + 1)),
        theirs,
        lifts.astype(np.float32),
        np.bincount(ours, lifts * b.shares[theirs], len(a_free)).astype(np.float32),
        np.bincount(theirs, lifts * a.shares[ours], len(b_free)).astype(np.float32),
    )
