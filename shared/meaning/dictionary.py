"""The model's table of word pieces as a dictionary: pieces whose rows are close mean the same."""

from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pecia.shared.compute.arrays import Float32s, Int32s, Int64s, UInt8s, UInt64s
from pecia.shared.compute.bits import count_bits
from pecia.shared.compute.kernels import kernel, lean_kernel
from pecia.shared.compute.parallel import parallel_map
from pecia.shared.meaning import fitted
from pecia.shared.meaning.model import Model
from pecia.shared.meaning.near_spellings import spelling_table

Int8s = NDArray[np.int8]

_SAMPLE, _ROWS_A_TASK = 50_000, 4096
# A row is scaled so that its typical number is this, and fits in a byte.
_TYPICAL = 30.0
# The signs of so many pieces stay in the processor's cache.
_COLUMNS = 256
_PIECES_A_TASK = 512


class Neighbours(NamedTuple):
    """The piece at place `p` of one list is near those at `places[bounds[p]:bounds[p + 1]]` of
    another, the nearest first."""

    bounds: Int64s
    places: Int32s
    cosines: Float32s


class Dictionary(NamedTuple):
    """For each piece, its row of one length, the row's signs as bits, and its characters' count.

    `figures` is the number that a piece of digits stands for, or -1. `spellings` is for
    `near_spellings`. All are mapped from disk.
    """

    rows: Int8s
    signs: UInt64s
    lengths: UInt8s
    figures: Int32s
    spellings: UInt64s

    def neighbours(self, pieces: Int32s, among: Int32s) -> Neighbours:
        """Signs that mostly agree pick the few pairs whose rows are compared."""
        signs = np.zeros((-(-len(among) // _COLUMNS) * _COLUMNS, self.signs.shape[1]), np.uint64)
        signs[: len(among)] = self.signs[among]
        columns = signs.reshape(-1, _COLUMNS, signs.shape[1]).swapaxes(1, 2).copy()
        differing = int(self.rows.shape[1] * np.arccos(fitted.SIGNS_COSINE) / np.pi)
        task = partial(
            _nearest, self, among, columns, differing, fitted.NEIGHBOURS, fitted.LEAST_COSINE
        )
        parts = parallel_map(
            task, np.split(pieces, range(_PIECES_A_TASK, len(pieces), _PIECES_A_TASK))
        )
        places, cosines = map(np.concatenate, zip(*parts, strict=True))
        near = places >= 0
        return Neighbours(np.append(0, near.sum(axis=1).cumsum()), places[near], cosines[near])


@cache
def dictionary_of(model: Model) -> Dictionary:
    """It is derived on first use, and kept beside the model."""
    return Dictionary(*model.mapped("dictionary-3", partial(_derive, model), Dictionary._fields))


def _derive(model: Model, folder: Path) -> None:
    """Rows are centred, and their widest directions, which tell only the language, are shrunk."""
    sample = model.word_rows(slice(None, None, -(-model.size // _SAMPLE)))
    centre, width = sample.mean(axis=0), sample.shape[1]
    variances, directions = np.linalg.eigh(np.cov(sample, rowvar=False))
    shrunk = directions / np.maximum(variances, np.median(variances)) ** fitted.WHITENING
    turn = (shrunk @ directions.T).astype(np.float32)
    create = partial(np.lib.format.open_memmap, mode="w+")
    rows = create(folder / "rows.npy", dtype=np.int8, shape=(model.size, width))
    signs = create(folder / "signs.npy", dtype=np.uint64, shape=(model.size, -(-width // 64)))

    def fill(first: int) -> None:
        some = slice(first, first + _ROWS_A_TASK)
        turned = (model.word_rows(some) - centre) @ turn
        turned *= _TYPICAL * width**0.5 / np.linalg.norm(turned, axis=1, keepdims=True)
        rows[some] = turned.round().clip(-127, 127)
        signs[some].view(np.uint8)[:, : -(-width // 8)] = np.packbits(turned > 0, axis=1)

    parallel_map(fill, range(0, model.size, _ROWS_A_TASK), stage="Deriving the dictionary")
    rows.flush()
    signs.flush()
    vocabulary = model.tokenizer.vocabulary()
    lengths = [min(len(piece.removeprefix("##")), 255) for piece in vocabulary]
    np.save(folder / "lengths.npy", np.array(lengths, np.uint8))
    bare = (piece.removeprefix("##") for piece in vocabulary)
    figures = [int(piece[-9:]) if piece.isdecimal() else -1 for piece in bare]
    np.save(folder / "figures.npy", np.array(figures, np.int32))
    np.save(folder / "spellings.npy", spelling_table(vocabulary))


@kernel
def _nearest(
    dictionary: Dictionary,
    among: Int32s,
    columns: UInt64s,
    differing: int,
    most: int,
    least: float,
    pieces: Int32s,
) -> tuple[Int32s, Float32s]:
    """A row of places and of cosines for each piece, which ends in places of -1.

    `columns[block, word, column]` holds the signs of `among`, a block at a time.
    """
    places = np.full((len(pieces), most), -1, np.int32)
    cosines = np.full((len(pieces), most), least, np.float32)
    distances = np.empty(_COLUMNS, np.uint64)
    for block in range(len(columns)):
        first = block * _COLUMNS
        for at, piece in enumerate(pieces):
            _count_differing(dictionary.signs[piece], columns[block], distances)
            for column in range(min(_COLUMNS, len(among) - first)):
                if distances[column] <= differing:
                    other = among[first + column]
                    ours, theirs = dictionary.figures[piece], dictionary.figures[other]
                    # All numbers are close in the table, but none translates another.
                    if ours == theirs or min(ours, theirs) < 0:
                        cosine = _cosine(dictionary.rows[piece], dictionary.rows[other])
                        keep_best(places[at], cosines[at], first + column, cosine)
    return places, cosines


@lean_kernel
def _count_differing(signs: UInt64s, columns: UInt64s, distances: UInt64s) -> None:
    distances[:] = 0
    for word in range(len(signs)):
        own, others = signs[word], columns[word]
        for column in range(len(distances)):
            distances[column] += np.uint64(count_bits(own ^ others[column]))


@lean_kernel
def _cosine(a: Int8s, b: Int8s) -> float:
    total = np.int32(0)
    for at in range(len(a)):
        total = np.int32(total + np.int32(a[at]) * np.int32(b[at]))
    return float(total / (_TYPICAL * _TYPICAL * len(a)))


@lean_kernel
def keep_best(places: Int32s, scores: Float32s, place: int, score: float) -> None:
    """Put a place among the best, which are in falling order, if it beats the last of them."""
    at = len(scores) - 1
    if score > scores[at]:
        while at and score > scores[at - 1]:
            places[at], scores[at] = places[at - 1], scores[at - 1]
            at -= 1
        places[at], scores[at] = place, score
