"""The default method: how closely each sentence follows the sentence most like it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq

from pecia.services.alignment.paraphrase.postings import Postings, postings_of
from pecia.services.alignment.paraphrase.sentences import Sentences
from pecia.services.alignment.paraphrase.tagging import Tagger
from pecia.shared.arrays import Float32s, Int32s, Int64s
from pecia.shared.kernels import kernel

_CANDIDATES = 3
# A word in more sentences than this does not help to choose among them.
_MOST_POSTINGS = 300
# Fewer shared words than this are a term of the subject, or chance.
_FEWEST_WORDS = 4
# Words that two writers chose apart seldom stand this close together in both their sentences.
_NEAR = 2
LONE_WORD = 0.5
# A different word of the same part of speech in the same place: the mark of rewording.
REPLACED_WORD = 0.5
# Sentences on one subject reach the first score; from the second up, one is the other reworded.
CHANCE, CERTAIN = 0.3, 0.7


class Partner(NamedTuple):
    """`shared` pairs words of the two texts by their numbers."""

    a: int
    b: int
    score: float
    shared: list[tuple[int, int]]


def find_partners(
    a: Sentences, b: Sentences, taggers: tuple[Tagger, Tagger] | None, min_tags: int
) -> Iterator[Partner]:
    """For each sentence of `a` that is more like one of `b` than chance makes it, that one."""
    postings = postings_of(b.stems, b.bounds, len(a.stems) + len(b.stems))
    candidates = _candidates(a.stems, a.weights, a.bounds, postings, len(b))
    for sentence, others in enumerate(candidates.tolist()):
        found = (
            _compare(a, sentence, b, other, taggers, min_tags) for other in others if other >= 0
        )
        if best := max(filter(None, found), key=lambda one: one.score, default=None):
            yield best


def _compare(
    a: Sentences,
    one: int,
    b: Sentences,
    other: int,
    taggers: tuple[Tagger, Tagger] | None,
    min_tags: int,
) -> Partner | None:
    here, there = a.words(one), b.words(other)
    blocks = LCSseq.editops(a.stems[here].tolist(), b.stems[there].tolist()).as_matching_blocks()
    shared = [(i + step, j + step) for i, j, size in blocks for step in range(size)]
    if len(shared) < _FEWEST_WORDS:
        return None
    weights = a.weights[here].tolist()
    credits, gaps = [0.0] * len(weights), []
    for i, _ in shared:
        credits[i] = LONE_WORD
    for (i, j), (k, m) in pairwise(shared):
        if max(k - i, m - j) <= _NEAR + 1:
            credits[i] = credits[k] = 1.0
            gaps += [(between, j + 1, m) for between in range(i + 1, k)]
    score = sum(map(float.__mul__, weights, credits)) / sum(weights)
    replaceable = REPLACED_WORD * sum(weights[i] for i, *_ in gaps) / sum(weights)
    if score + replaceable <= CHANCE:
        return None
    if taggers:
        a_tags, b_tags = taggers[0](one), taggers[1](other)
        if LCSseq.similarity(a_tags.tags, b_tags.tags) < min(min_tags, len(weights)):
            return None
        gaps = [(i, j, m) for i, j, m in gaps if a_tags.of_words[i] in b_tags.of_words[j:m]]
    else:
        gaps = [(i, j, m) for i, j, m in gaps if m - j == 1]
    score += REPLACED_WORD * sum(weights[i] for i, *_ in gaps) / sum(weights)
    words = [(here.start + i, there.start + j) for i, j in shared]
    return Partner(one, other, score, words) if score > CHANCE else None


def reworded_words(a: Sentences, partners: list[Partner]) -> Float32s:
    """For each word of `a`, how surely its sentence follows another, from 0 to 1."""
    scores = np.zeros(len(a), np.float32)
    scores[[one.a for one in partners]] = [one.score for one in partners]
    return np.repeat(((scores - CHANCE) / (CERTAIN - CHANCE)).clip(0, 1), np.diff(a.bounds))


@kernel
def _candidates(
    stems: Int32s, weights: Float32s, bounds: Int64s, postings: Postings, size: int
) -> Int64s:
    """For each sentence, those that share the greatest weight of words with it; -1 for none."""
    best = np.full((len(bounds) - 1, _CANDIDATES), -1, np.int64)
    totals, touched = np.zeros(size, np.float32), np.empty(size, np.int64)
    for sentence in range(len(best)):
        count = 0
        for word in range(bounds[sentence], bounds[sentence + 1]):
            first, last = postings.firsts[stems[word]], postings.firsts[stems[word] + 1]
            # The first few still count, so that a text which repeats itself finds a partner.
            for at in range(first, last if last - first <= _MOST_POSTINGS else first + _CANDIDATES):
                other = postings.sentences[at]
                if totals[other] == 0:
                    touched[count], count = other, count + 1
                totals[other] += weights[word] + 1e-6
        for at in range(count):
            other = touched[at]
            for rank in range(_CANDIDATES):
                rival = best[sentence, rank]
                if rival < 0 or (other >= 0 and totals[other] > totals[rival]):
                    best[sentence, rank], other = other, rival
        for at in range(count):
            totals[touched[at]] = 0
    return best
