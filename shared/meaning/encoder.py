"""Run the sentence model: texts to vectors, which are close where the texts mean the same."""

import os
import threading
from collections.abc import Sequence
from functools import cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from pecia.shared.compute.parallel import parallel_map
from pecia.shared.compute.processor import host_has
from pecia.shared.meaning.model import Model

# A batch holds about this many pieces. Larger ones are no quicker, and smaller ones spread better.
_BATCH_PIECES = 320
_loading = threading.Lock()


def encode(model: Model, texts: Sequence[str], *, stage: str | None = None) -> NDArray[np.float32]:
    """A vector of length 1 for each text. The model reads no further than its limit of pieces."""
    vectors = np.empty((len(texts), model.dimensions), np.float32)
    if not texts:
        return vectors
    tokenizer, most = model.tokenizer, model.description["most_pieces"] - 2
    ids, bounds = tokenizer.pieces(texts, with_unknown=True)
    places: dict[tuple[int, ...], list[int]] = {}
    for place in range(len(texts)):
        pieces = ids[bounds[place] : bounds[place + 1]][:most].tolist()
        places.setdefault((tokenizer.first, *pieces, tokenizer.last), []).append(place)
    with _loading:
        network = _network(model)

    def run(batch: list[tuple[int, ...]]) -> None:
        for pieces, vector in zip(batch, network.vectors(batch), strict=True):
            vectors[places[pieces]] = vector

    batches = []
    for width, group in groupby(sorted(places, key=len, reverse=True), _width):
        alike, size = list(group), max(1, _BATCH_PIECES // width)
        batches += [alike[start : start + size] for start in range(0, len(alike), size)]
    parallel_map(run, batches, stage=stage)
    return vectors


def _width(pieces: tuple[int, ...]) -> int:
    """Padding shifts the rounding, so a text is padded alike in any batch."""
    step = 4 if len(pieces) <= 32 else 8
    return -(-len(pieces) // step) * step


class _Network:
    def __init__(self, model: Model) -> None:
        import ctranslate2

        # It leaves AVX-512 unused unless asked, which is a fifth quicker on recent processors.
        if host_has("avx512vnni"):
            os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")
        self._view = ctranslate2.StorageView.from_array
        # Its workers share the weights, and only as many run as Pecia's threads give it batches.
        self._encoder = ctranslate2.Encoder(
            str(model.folder / "encoder"),
            compute_type="int8",
            inter_threads=os.cpu_count() or 1,
            intra_threads=1,
        )
        self._takes_mean = model.description["pooling"] == "mean"
        self._dense = []
        for number, activation in enumerate(model.description["dense"]):
            with np.load(model.folder / f"dense_{number}.npz") as layer:
                self._dense.append((layer["weight"], layer["bias"], activation == "Tanh"))

    def vectors(self, batch: list[tuple[int, ...]]) -> list[NDArray[np.float32]]:
        ids = np.zeros((len(batch), _width(batch[0])), np.int32)
        lengths = np.array([len(pieces) for pieces in batch], np.int32)
        for row, pieces in zip(ids, batch, strict=True):
            row[: len(pieces)] = pieces
        output = self._encoder.forward_batch(self._view(ids), self._view(lengths))
        padded = zip(np.asarray(output.last_hidden_state), lengths, strict=True)
        return [self._pooled(states[:length]) for states, length in padded]

    def _pooled(self, states: NDArray[np.float32]) -> NDArray[np.float32]:
        vector: NDArray[np.float32] = states.mean(axis=0) if self._takes_mean else states[0]
        for weight, bias, is_bounded in self._dense:
            vector = weight @ vector + bias
            vector = np.tanh(vector) if is_bounded else vector
        return vector / np.float32(np.linalg.norm(vector))


_network = cache(_Network)
