"""The passages that texts share in translation or in other words, a pair of languages at a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import LANGUAGE, Bools, Float64s, Int32s, Int64s, Languages
from pecia.shared.meaning import fitted
from pecia.shared.meaning.chains import Chain
from pecia.shared.meaning.dictionary import dictionary_of
from pecia.shared.meaning.known import Known
from pecia.shared.meaning.lookup import Pairing
from pecia.shared.meaning.model import Model
from pecia.shared.meaning.search import chains_from, find_leads
from pecia.shared.meaning.sentences import Sentences, read_sentences
from pecia.shared.meaning.sides import Sides, side_of, sides_of
from pecia.shared.progress import as_one_step
from pecia.shared.sequences.parts import Parts
from pecia.shared.text.held import HeldText
from pecia.shared.text.language_runs import NO_LANGUAGE


@dataclass(frozen=True)
class MeaningMatches:
    """Match `m` joins characters `offsets[m, side, 0]:offsets[m, side, 1]` of text
    `texts[m, side]`, the earlier text first. Its `parts` are its pairs of sentences.

    `replaced` lists the known matches that are only scraps of these.
    """

    texts: Int64s
    offsets: Int64s
    parts: Parts
    similarity: Float64s
    languages: Languages
    replaced: Int64s


class _Passage(NamedTuple):
    texts: list[int]
    pairs: Int64s
    similarity: float
    languages: list[bytes]


def match_meaning(
    model: Model,
    texts: Sequence[HeldText],
    *,
    reworded: bool = False,
    apart: Sequence[Int32s] = (),
    reference: Bools | None = None,
    repeats: bool = False,
    wanted: Bools | None = None,
    days: Int64s | None = None,
    known: Known | None = None,
    searched: int | None = None,
) -> MeaningMatches:
    """The options are as for `match_texts`, but `searched` counts characters.

    `reworded` also runs the sentence model, and compares each language with itself. With `days`,
    two texts are compared only if their rows, of a first and a last day, overlap.
    """
    sentences, dictionary = read_sentences(model, texts), dictionary_of(model)
    tags = set(np.unique(sentences.languages).tolist()) - {NO_LANGUAGE.encode()}
    each = [side_of(sentences, sentences.languages == tag, dictionary) for tag in sorted(tags)]
    each = sorted((one for one in each if len(one.terms)), key=lambda one: len(one.rows))
    pairing = Pairing.of(len(texts), apart, reference, repeats=repeats, wanted=wanted, days=days)
    unseen = max((searched or 0) / max(sum(map(len, texts)), 1), 1)
    known = known or Known.nothing()
    passages, replaced = [], []
    steps = [(a, b) for a, b in combinations(each, 2) if pairing.compares_any(a, b)]
    for step, (a, b) in enumerate(steps):
        with as_one_step("Matching by meaning", step, len(steps)):
            sides = sides_of(dictionary, a, b)
            least = least_score(len(a.rows) * len(b.rows) * unseen)
            for chain in chains_from(sides, find_leads(sides, pairing), least):
                passage = _passage(sentences, sides, chain)
                scraps = known.scraps_of(passage.texts, passage.pairs, translated=a is not b)
                if scraps is not None:
                    passages.append(passage)
                    replaced += scraps
    return _in_order(passages, replaced)


def least_score(cells: float) -> float:
    """What a chain must score, where so many pairs of sentences could have begun one."""
    return fitted.CHAIN + math.log(max(cells, fitted.LEAST_CELLS))


def _passage(sentences: Sentences, sides: Sides, chain: Chain) -> _Passage:
    spans = chain.pairs.spans
    firsts = np.column_stack([sides.a.rows[spans[:, 0, 0]], sides.b.rows[spans[:, 1, 0]]])
    lasts = firsts + np.diff(spans)[..., 0] - 1
    pairs = np.stack([sentences.spans[firsts, 0], sentences.spans[lasts, 1]], axis=-1)
    pieces = (sentences.bounds[lasts + 1] - sentences.bounds[firsts]).sum() / 2
    similarity = 1 - math.exp(-chain.score / pieces / fitted.SCORE_A_PIECE)
    order = firsts[0].argsort()
    first = firsts[0, order]
    return _Passage(
        sentences.texts[first].tolist(),
        pairs[:, order],
        similarity,
        sentences.languages[first].tolist(),
    )


def _in_order(passages: list[_Passage], replaced: list[int]) -> MeaningMatches:
    passages = sorted(passages, key=lambda one: (one.texts, one.pairs[0, :, 0].tolist()))
    pairs = np.concatenate([np.empty((0, 2, 2), np.int64), *(one.pairs for one in passages)])
    counts = np.array([len(one.pairs) for one in passages], np.int64)
    ends = counts.cumsum()
    return MeaningMatches(
        np.array([one.texts for one in passages], np.int64).reshape(-1, 2),
        np.stack([pairs[ends - counts, :, 0], pairs[ends - 1, :, 1]], axis=-1),
        Parts(pairs, counts),
        np.array([one.similarity for one in passages], np.float64),
        np.array([one.languages for one in passages], LANGUAGE).reshape(-1, 2),
        np.unique(np.array(replaced, np.int64)),
    )
