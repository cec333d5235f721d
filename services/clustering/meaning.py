"""Group by meaning: texts are alike if the sentence model finds their sentences alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

import numpy as np

from pecia.services.clustering import fitted
from pecia.services.clustering.letters import Letters
from pecia.services.clustering.linkage import SCORE_SCALE, Links
from pecia.shared.compute.arrays import Float32s, Float64s, Int32s, Int64s
from pecia.shared.compute.parallel import batches, parallel_map, spread
from pecia.shared.contracts.memory import MemoryOptions
from pecia.shared.errors import TooLargeError
from pecia.shared.meaning.encoder import encode
from pecia.shared.meaning.model import Model
from pecia.shared.meaning.sentences import sentence_spans
from pecia.shared.meaning.words import plain

# About four seconds of the model's work.
_CHARACTERS_A_TASK = 50_000
_COSINES_A_TASK = 1 << 22
# The sentences' vectors, and the texts' own.
_BYTES_A_NUMBER = 8
# Each text's mean vector meets every other's. Beyond this, that takes longer than the model does.
_MOST_TEXTS = 200_000


@dataclass(frozen=True)
class MeaningSimilarity:
    """Text `t` has the sentences `bounds[t]:bounds[t + 1]`, each with a vector and a length."""

    vectors: Float32s
    lengths: Float32s
    bounds: Int64s

    def pairs(self, firsts: Int64s, seconds: Int64s) -> Float64s:
        return np.fromiter(map(self._similarity, firsts, seconds), np.float64, len(firsts))

    def mean(self, these: Int32s, those: Int32s) -> float:
        return float(np.mean([self._similarity(one, other) for one in these for other in those]))

    def links(self, threshold: float) -> Links:
        """Each text's partners among those whose mean vectors are near its own."""
        means = np.stack([lengths @ vectors for vectors, lengths in map(self._of, self._texts)])
        means /= np.linalg.norm(means, axis=1, keepdims=True)
        partners = np.full((len(means), 2 * fitted.MEANING_PARTNERS), -1, np.int32)
        scores = np.zeros(partners.shape, np.uint16)
        rows = max(_COSINES_A_TASK // len(means), 1)

        def fill(first: int) -> None:
            for text, cosines in enumerate(means[first : first + rows] @ means.T, first):
                cosines[text] = -1
                for slot, other in enumerate(_partners(cosines, threshold)):
                    if (score := self._similarity(text, other)) >= threshold:
                        partners[text, slot], scores[text, slot] = other, score * SCORE_SCALE

        parallel_map(fill, range(0, len(means), rows), stage="Comparing")
        return Links(partners, scores, np.zeros(partners.shape, np.bool_))

    @property
    def _texts(self) -> range:
        return range(len(self.bounds) - 1)

    def _of(self, text: int) -> tuple[Float32s, Float32s]:
        own = slice(self.bounds[text], self.bounds[text + 1])
        return self.vectors[own], self.lengths[own]

    def _similarity(self, one: int, other: int) -> float:
        """The mean cosine of each sentence with its best partner in the other text.

        Translators join and split sentences, so two neighbours may answer to one.
        """
        (ours, our_lengths), (theirs, their_lengths) = self._of(one), self._of(other)
        if len(ours) == len(theirs) == 1:
            return _bounded(ours[0] @ theirs[0])
        here, there = np.full(len(ours), -1.0), np.full(len(theirs), -1.0)
        # Two books have too many cosines to hold. Blocks share a row, so no join is lost.
        step = max(_COSINES_A_TASK // len(theirs), 1)
        for first in range(0, max(len(ours) - 1, 1), step):
            rows = slice(first, first + step + 1)
            cosines = ours[rows] @ theirs.T
            best = np.maximum(
                _with_neighbours(cosines, ours[rows], our_lengths[rows]),
                _with_neighbours(cosines.T, theirs, their_lengths).T,
            )
            np.maximum(here[rows], best.max(axis=1), out=here[rows])
            np.maximum(there, best.max(axis=0), out=there)
        both = here @ our_lengths / our_lengths.sum() + there @ their_lengths / their_lengths.sum()
        return _bounded(both / 2)


def meaning_similarity(model: Model, letters: Letters, memory: MemoryOptions) -> MeaningSimilarity:
    if len(letters) > _MOST_TEXTS:
        raise TooLargeError(
            f"at most {_MOST_TEXTS:,} different texts can be clustered by meaning, and there are "
            f"{len(letters):,}. Cluster fewer, or use find --translations",
            field="meaning",
        )
    texts = [one.encode("utf-16", "surrogatepass").decode("utf-16") for one in letters.strings()]
    sentences = [[plain(text[a:b]) for a, b in sentence_spans(text)] for text in texts]
    every = [*chain.from_iterable(sentences)]
    if not memory.has_room_for(needed := len(every) * model.dimensions * _BYTES_A_NUMBER):
        raise TooLargeError(
            f"the vectors of {len(every):,} sentences need {needed >> 20:,} MiB. "
            "Allow more, or cluster fewer texts",
            field="memory",
        )
    lengths = [len(one) for one in every]
    parts = [every[run.start : run.stop] for run in batches(lengths, _CHARACTERS_A_TASK)]
    vectors = spread(partial(encode, model), parts, stage="Reading for meaning")
    bounds = np.cumsum([0, *map(len, sentences)])
    return MeaningSimilarity(np.concatenate(vectors), np.array(lengths, np.float32), bounds)


def _bounded(cosine: float) -> float:
    return min(max(round(float(cosine), 5), 0.0), 1.0)


def _partners(cosines: Float32s, threshold: float) -> Sequence[int]:
    """The nearest, and some of the rest: many near copies must not hide a translation."""
    near = np.flatnonzero(cosines >= threshold)
    ranked: list[int] = near[np.argsort(-cosines[near], kind="stable")].tolist()
    count = fitted.MEANING_PARTNERS
    return ranked[:count] + ranked[: count - 1 : -(len(ranked) // count + 1)]


def _with_neighbours(cosines: Float32s, vectors: Float32s, lengths: Float32s) -> Float32s:
    """Each row's cosines, or those of its sentence joined to a neighbour where they are higher."""
    weighted = vectors * lengths[:, None]
    norms = np.linalg.norm(weighted[1:] + weighted[:-1], axis=1, keepdims=True)
    joined = (cosines[1:] * lengths[1:, None] + cosines[:-1] * lengths[:-1, None]) / norms
    best = cosines.copy()
    for rows in (best[1:], best[:-1]):
        np.maximum(rows, joined, out=rows)
    return best
