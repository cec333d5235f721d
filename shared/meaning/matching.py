"""The passages that texts share in translation or in other words, a pair of languages at a time."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import LANGUAGE, Bools, Float64s, Int32s, Int64s, Languages
from pecia.shared.compute.memory_tuning import release_freed_pages
from pecia.shared.meaning import fitted
from pecia.shared.meaning.chains import Chain
from pecia.shared.meaning.dictionary import dictionary_of
from pecia.shared.meaning.ends import trimmed, without_strays
from pecia.shared.meaning.known import Known
from pecia.shared.meaning.lookup import Pairing
from pecia.shared.meaning.model import Model
from pecia.shared.meaning.search import chains_from, find_leads, with_ratio_of
from pecia.shared.meaning.sentences import Sentences, read_sentences
from pecia.shared.meaning.sides import Sides, side_of, sides_of
from pecia.shared.meaning.vectors import SentenceVectors, judged_chains, worth_judging
from pecia.shared.progress import as_one_step
from pecia.shared.sequences.parts import Parts
from pecia.shared.text.held import HeldText
from pecia.shared.text.language_runs import NO_LANGUAGE

_FIGURE = re.compile(r"\d+")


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
    # Reading leaves the heap full of holes, and the model's table is about to be mapped in.
    release_freed_pages()
    pairing = Pairing.of(len(texts), apart, reference, repeats=repeats, wanted=wanted, days=days)
    unseen = max((searched or 0) / max(sum(map(len, texts)), 1), 1)
    choose = combinations_with_replacement if reworded else combinations
    steps = [(a, b) for a, b in choose(each, 2) if pairing.compares_any(a, b)]
    least = least_score(unseen * sum(len(a.rows) * len(b.rows) for a, b in steps if a is not b))
    # The model's time is shared out by the size of each step's smaller side, as it is left.
    allowed = max(fitted.DOUBTFUL_SHARE * sum(one.ends[-1] for one in each), fitted.LEAST_JUDGED)
    to_come = sum(len(a.rows) for a, _ in steps)
    vectors = SentenceVectors(model, texts, sentences) if reworded else None
    search = _Search(texts, sentences, known or Known.nothing(), vectors, [], [])
    for step, (a, b) in enumerate(steps):
        with as_one_step("Matching by meaning", step, len(steps)):
            sides = sides_of(dictionary, a, b)
            leads = find_leads(sides, pairing._replace(one_side=a is b))
            needed = least_score(unseen * len(a.rows) ** 2) + fitted.REWORDED if a is b else least
            allowed -= search.add(sides, leads, needed, allowed * len(a.rows) / to_come)
            to_come -= len(a.rows)
    return _in_order(search.passages, search.replaced)


class _Search(NamedTuple):
    """The passages found so far, and the known matches that they replace."""

    texts: Sequence[HeldText]
    sentences: Sentences
    known: Known
    vectors: SentenceVectors | None
    passages: list[_Passage]
    replaced: list[int]

    def add(self, sides: Sides, leads: Int64s, least: float, allowed: float) -> float:
        """The model may read `allowed` characters for candidates that do not score `least`.
        This returns how many it did."""
        if self.vectors is None:
            chains, spent = chains_from(sides, leads, least), 0.0
            chains = trimmed(sides, chains, least, fitted.WEAK_END)
            chains = [without_strays(sides, one) for one in chains]
        else:
            chains = chains_from(sides, leads, least + fitted.CANDIDATE)
            sides = with_ratio_of(sides, chains)
            chains = [one for one in chains if self._is_new(sides, one)]
            chains, spent = worth_judging(self.vectors, sides, chains, least, allowed)
            chains = judged_chains(self.vectors, sides, chains, least + fitted.JUDGED)
            chains = trimmed(sides, chains, least, fitted.WEAK_JUDGED_END)
        for chain in filter(partial(_is_passage, sides), chains):
            passage = _passage(self.sentences, sides, chain)
            if self.vectors and sides.a is sides.b:
                if self._is_form(passage):
                    continue
                self._keep_ends_of_letters(self.vectors, passage)
            if (scraps := self.known.scraps_of(passage.texts, passage.pairs)) is not None:
                self.passages.append(passage)
                self.replaced.extend(scraps)
        return spent

    def _is_new(self, sides: Sides, chain: Chain) -> bool:
        passage = _passage(self.sentences, sides, chain)
        return self.known.scraps_of(passage.texts, passage.pairs) is not None

    def _is_form(self, passage: _Passage) -> bool:
        """A rewording keeps some of its figures. A form that was filled in twice need not."""
        ours, theirs = (
            set(_FIGURE.findall(self.texts[text][first[0] : last[1]]))
            for text, first, last in zip(
                passage.texts, *passage.pairs[[0, -1]].tolist(), strict=True
            )
        )
        return min(len(ours), len(theirs)) >= fitted.FORM_FIGURES and ours.isdisjoint(theirs)

    def _keep_ends_of_letters(self, vectors: SentenceVectors, passage: _Passage) -> None:
        """A copy may begin or end within a sentence, whose rest then says something else."""
        if (reach := self.known.reach(passage.texts, passage.pairs)) is None:
            return
        for end, pair in enumerate((passage.pairs[0], passage.pairs[-1])):
            cut = reach[:, end].clip(pair[:, 0], pair[:, 1])
            rest = np.sort(np.column_stack([cut, pair[:, end]]))
            within = (cut != pair[:, 1 - end]).all()
            if within and vectors.cosine(passage.texts, rest) < fitted.SAME_REST:
                pair[:, end] = cut


def _is_passage(sides: Sides, chain: Chain) -> bool:
    """It is more than a date or a heading, and not a text matched with itself."""
    (top, left), (bottom, right) = chain.pairs.spans[0, :, 0], chain.pairs.spans[-1, :, 1]
    a, b = sides.a, sides.b
    words = a.begins[a.bounds[top] : a.bounds[bottom]].sum()
    words += b.begins[b.bounds[left] : b.bounds[right]].sum()
    return bool(words >= fitted.LEAST_WORDS and (a is not b or bottom <= left))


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
