"""What a text or a line may translate, looked up in a collection's sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import LANGUAGE, Bools, Int64s
from pecia.shared.meaning import fitted as matching
from pecia.shared.meaning.dictionary import dictionary_of
from pecia.shared.meaning.lookup import Pairing, look_up
from pecia.shared.meaning.matching import least_score
from pecia.shared.meaning.search import chains_from, find_leads
from pecia.shared.meaning.sentences import Sentences, read_sentences
from pecia.shared.meaning.sides import Side, Sides, side_of, sides_of
from pecia.shared.meaning.words import Speller
from pecia.shared.segments import fitted
from pecia.shared.segments.sentence_index import Inverted, SentenceIndex
from pecia.shared.segments.view import View
from pecia.shared.text.language_runs import NO_LANGUAGE


class Lead(NamedTuple):
    """Sentence `sentence` of `part`, at `start:end` of a document, answers to a line."""

    score: float
    serial: int
    start: int
    end: int
    part: Inverted
    sides: Sides
    sentence: int


def candidates(
    index: SentenceIndex, view: View, text: str, allowed: Bools, *, reworded: bool
) -> dict[int, list[tuple[int, int]]]:
    """The documents that hold a chain of sentences like the text's, with the stretches round."""
    sentences, dictionary = read_sentences(index.model, [text]), dictionary_of(index.model)
    pairing = _pairing(index, view.index.serials[allowed])
    scores: Counter[int] = Counter()
    stretches = defaultdict(list)
    for language in sorted(set(sentences.languages.tolist()) - {NO_LANGUAGE.encode()}):
        a = _asked(index, sentences, sentences.languages == language)
        for part in index.parts:
            other, b, postings, _ = part
            if len(a.terms) and other != NO_LANGUAGE.encode() and (reworded or other != language):
                sides = sides_of(dictionary, a, b)
                least = fitted.CANDIDATE_SHARE * least_score(len(a.rows) * len(b.rows))
                for chain in chains_from(sides, find_leads(sides, pairing, postings), least):
                    first, end = chain.pairs.spans[0, 1, 0], chain.pairs.spans[-1, 1, 1]
                    serial = int(index.serials[b.texts[first]])
                    scores[serial] += round(chain.score)
                    stretches[serial].append(part.around(first, end, fitted.MARGIN_SENTENCES))
    return {
        number: _joined(stretches[serial])
        for serial, _ in scores.most_common()
        if (number := view.index.number(serial)) is not None
    }


def leads_of_line(
    index: SentenceIndex, line: str, serials: Int64s, count: int
) -> Iterator[list[Lead]]:
    """For each language, the sentences of these documents that best answer to the line."""
    pieces, begins, sizes = Speller(index.model).pieces([line])
    if not dictionary_of(index.model).lengths[pieces].any():
        return  # the model knows none of its letters
    whole = np.zeros(1, np.int32), np.array([[0, len(line)]]), np.zeros(1, LANGUAGE)
    a = _asked(index, Sentences(*whole, pieces, begins, np.append(0, sizes)), np.ones(1, np.bool_))
    limits = matching.LOOKUP._replace(hits=count, postings=fitted.LINE_POSTINGS)
    pairing, asked = _pairing(index, serials), np.zeros(1, np.int64)
    for part in index.parts:
        _, b, postings, _ = part
        sides = sides_of(dictionary_of(index.model), a, b)
        (hits,), (scores,) = look_up(a, b, sides.lexicon, postings, pairing, limits, asked)
        yield [
            Lead(score, serial, *part.around(hit, hit + 1), part, sides, hit)
            for hit, score, serial in zip(
                hits.tolist(), scores.tolist(), index.serials[b.texts[hits]].tolist(), strict=True
            )
            if hit >= 0
        ]


def _asked(index: SentenceIndex, sentences: Sentences, chosen: Bools) -> Side:
    """The text asked about takes the number after the collection's."""
    texts = np.full(len(sentences), len(index.serials), np.int32)
    return side_of(replace(sentences, texts=texts), chosen, dictionary_of(index.model))


def _pairing(index: SentenceIndex, serials: Int64s) -> Pairing:
    wanted = np.append(np.isin(index.serials, serials), False)
    return Pairing.of(len(wanted), wanted=wanted)


def _joined(stretches: list[tuple[int, int]]) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for start, end in sorted(stretches):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(joined[-1][1], end)
        else:
            joined.append((start, end))
    return joined
