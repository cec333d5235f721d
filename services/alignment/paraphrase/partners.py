"""The default method: how closely each sentence follows the sentence most like it."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq

from pecia.services.alignment.paraphrase import fitted
from pecia.services.alignment.paraphrase.postings import Postings, postings_of
from pecia.services.alignment.paraphrase.sentences import Sentences
from pecia.services.alignment.paraphrase.tagging import Taggers
from pecia.shared.compute.arrays import Float32s, Int32s, Int64s
from pecia.shared.compute.kernels import kernel

# A word of the first sentence, and the range of words that stand in its place in the second.
Gap = tuple[int, int, int]


class Partner(NamedTuple):
    """`shared` pairs words of the two texts by their numbers."""

    a: int
    b: int
    score: float
    shared: list[tuple[int, int]]


def find_partners(a: Sentences, b: Sentences, taggers: Taggers, min_tags: int) -> Iterator[Partner]:
    """For each sentence of `a` that is more like one of `b` than chance makes it, that one."""
    postings = postings_of(b.stems, b.bounds, len(a.stems) + len(b.stems))
    candidates = _candidates(a.stems, a.weights, a.bounds, postings, len(b))
    fewest = fitted.FEWEST_WORDS + int(math.log(max(len(b.stems) / fitted.SHORT_SOURCE, 1), 3))
    if (a.ends - a.starts).sum() < (fitted.CHARACTERS_A_WORD - 0.5) * len(a.stems):
        fewest *= fitted.CHARACTERS_A_WORD
    for sentence, others in enumerate(candidates.tolist()):
        best = None
        for other in others:
            if other >= 0 and not (best and best.score == 1):
                found = _compare(a, sentence, b, other, taggers, (fewest, min_tags))
                best = found if found and not (best and best.score >= found.score) else best
        if best:
            yield best


def _compare(
    a: Sentences, one: int, b: Sentences, other: int, taggers: Taggers, least: tuple[int, int]
) -> Partner | None:
    fewest, min_tags = least
    here, there = a.words(one), b.words(other)
    x, y = a.stems[here].tolist(), b.stems[there].tolist()
    in_order = _common(x, y)
    needed = fitted.SHORTEST_SENTENCE if x == y else fewest
    if 2 * len(in_order) < needed:
        return None
    credits, weights = [0.0] * len(x), a.weights[here].tolist()
    for i, j in in_order:
        credits[i], x[i], y[j] = fitted.LONE_WORD, -1, -2
    # What is left may have a clause that has changed places.
    moved = _common(x, y)
    gaps = _credit_neighbours(in_order, credits) + _credit_neighbours(moved, credits)
    shared = len(x) - credits.count(0)
    if len(in_order) < needed and shared < max(needed, fitted.REORDERED * len(x)):
        return None

    def score(replaced: list[Gap]) -> float:
        extra = sum(weights[i] for i in {i for i, *_ in replaced if not credits[i]})
        credit = sum(map(float.__mul__, weights, credits))
        return (credit + fitted.REPLACED_WORD * extra) / sum(weights)

    if score(gaps) <= fitted.CHANCE:
        return None
    # Tagging is slow, and adds nothing where enough words are shared and none replaced.
    if taggers and (gaps or len(in_order) < min_tags):
        a_tags, b_tags = taggers[0](one), taggers[1](other)
        if LCSseq.similarity(a_tags.tags, b_tags.tags) < min(min_tags, len(weights)):
            return None
        gaps = [(i, j, m) for i, j, m in gaps if a_tags.of_words[i] in b_tags.of_words[j:m]]
    else:
        gaps = [(i, j, m) for i, j, m in gaps if m - j == 1]
    words = sorted((here.start + i, there.start + j) for i, j in in_order + moved)
    return Partner(one, other, score(gaps), words) if score(gaps) > fitted.CHANCE else None


def _common(x: list[int], y: list[int]) -> list[tuple[int, int]]:
    blocks = LCSseq.editops(x, y).as_matching_blocks()
    return [(i + step, j + step) for i, j, size in blocks for step in range(size)]


def _credit_neighbours(shared: list[tuple[int, int]], credits: list[float]) -> list[Gap]:
    """Give full credit to shared words that are near each other; list the words between them."""
    gaps = []
    for (i, j), (k, m) in pairwise(shared):
        if max(k - i, m - j) <= fitted.NEAR + 1:
            credits[i] = credits[k] = 1.0
            gaps += [(between, j + 1, m) for between in range(i + 1, k)]
    return gaps


def reworded_words(a: Sentences, partners: list[Partner]) -> Float32s:
    """For each word of `a`, how surely its sentence follows another, from 0 to 1."""
    scores = np.zeros(len(a), np.float32)
    scores[[one.a for one in partners]] = [one.score for one in partners]
    return np.repeat(
        ((scores - fitted.CHANCE) / (fitted.CERTAIN - fitted.CHANCE)).clip(0, 1), np.diff(a.bounds)
    )


@kernel
def _candidates(
    stems: Int32s, weights: Float32s, bounds: Int64s, postings: Postings, size: int
) -> Int64s:
    """For each sentence, those that share the greatest weight of words with it; -1 for none."""
    best = np.full((len(bounds) - 1, fitted.CANDIDATES), -1, np.int64)
    totals, touched = np.zeros(size, np.float32), np.empty(size, np.int64)
    for sentence in range(len(best)):
        count = 0
        for word in range(bounds[sentence], bounds[sentence + 1]):
            first, last = postings.firsts[stems[word]], postings.firsts[stems[word] + 1]
            # The first few still count, so that a text which repeats itself finds a partner.
            for at in range(
                first, last if last - first <= fitted.MOST_POSTINGS else first + fitted.CANDIDATES
            ):
                other = postings.sentences[at]
                if totals[other] == 0:
                    touched[count], count = other, count + 1
                totals[other] += weights[word] + 1e-6
        for at in range(count):
            other = touched[at]
            for rank in range(fitted.CANDIDATES):
                held = best[sentence, rank]
                if held < 0 or (other >= 0 and totals[other] > totals[held]):
                    best[sentence, rank], other = other, held
        for at in range(count):
            totals[touched[at]] = 0
    return best
