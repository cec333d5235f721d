"""Find a line in other languages and other words: look it up, place it, and ask the model."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np
import regex

from pecia.services.indexing import fitted
from pecia.shared.compute.arrays import Bools, Float32s, Int32s
from pecia.shared.meaning.encoder import encode
from pecia.shared.meaning.sides import Sides
from pecia.shared.meaning.words import WORD, Speller, plain
from pecia.shared.segments.candidates import Lead, leads_of_line
from pecia.shared.segments.sentence_index import SentenceIndex
from pecia.shared.segments.view import View
from pecia.shared.store.documents import read_texts

_PAUSE = regex.compile(r"[\p{Terminal_Punctuation}—–]")


class Meant(NamedTuple):
    """Characters `start:end` of a document, whose vector has this cosine with the line's."""

    document: int
    cosine: float
    start: int
    end: int

    @property
    def score(self) -> float:
        """On the scale of letters, between their least score and the one at which they win."""
        scale = (fitted.LEAST_COSINE, 1), (fitted.LEAST_SCORE, fitted.FOUND_BY_LETTERS)
        return round(float(np.interp(self.cosine, *scale)), 4)


class _Place(NamedTuple):
    score: float
    serial: int
    start: int
    end: int


Scored = TypeVar("Scored", Lead, _Place)


def find_line(
    index: SentenceIndex, view: View, line: str, limit: int, allowed: Bools
) -> list[Meant]:
    """The best place in each of the documents that may say the same."""
    count = min(limit + fitted.MORE_PLACES, fitted.MOST_PLACES)
    by_language = list(leads_of_line(index, line, view.index.serials[allowed], 3 * count))
    leads = _best(by_language, 3 * count)
    texts = read_texts(view.connection, view.collection, {one.serial for one in chain(*leads)})
    speller = Speller(index.model)
    speller.pieces([texts[one.serial][slice(*_window(one))] for one in chain(*leads)])  # at once
    placed = [{_place(speller, lead, texts[lead.serial]) for lead in own} for own in leads]
    places = [*chain(*_best([_few_a_document(own) for own in placed], count))]
    wordings = [line, *(texts[one.serial][one.start : one.end] for one in places)]
    vectors = encode(index.model, [plain(one) for one in wordings])
    found: dict[int, Meant] = {}
    for cosine, one in sorted(zip((vectors[1:] @ vectors[0]).tolist(), places, strict=True)):
        if cosine >= fitted.LEAST_COSINE and (number := view.index.number(one.serial)) is not None:
            found[number] = Meant(number, min(cosine, 1), one.start, one.end)
    return [*found.values()]


def _best(by_language: list[list[Scored]], count: int) -> list[list[Scored]]:
    """The best of all, and the first few of each language, whose scores the line's own outdoes."""
    scores = sorted((one.score for one in chain(*by_language)), reverse=True)[:count]
    ranked = sorted(filter(None, by_language), key=lambda own: -own[0].score)
    return [
        [
            one
            for at, one in enumerate(own[:count])
            if one.score >= scores[-1]
            or (at < fitted.FEW and one.score >= fitted.LANGUAGE_SHARE * scores[0])
        ]
        for own in ranked[: fitted.MOST_LANGUAGES]
    ]


def _few_a_document(places: Iterable[_Place]) -> list[_Place]:
    """The best first. A long book must not take the turns of all the others."""
    kept: dict[int, list[_Place]] = {}
    for one in sorted(places, reverse=True):
        kept.setdefault(one.serial, []).append(one)
    return sorted(chain(*(own[: fitted.FEW] for own in kept.values())), reverse=True)


def _window(lead: Lead) -> tuple[int, int]:
    return lead.part.around(lead.sentence, lead.sentence + 1, 1 + len(lead.sides.a.terms) // 20)


def _place(speller: Speller, lead: Lead, text: str) -> _Place:
    """The run of clauses, in or beside the lead's sentence, that best answers to the line."""
    sides, length = lead.sides, len(lead.sides.a.terms)
    clauses = _clauses(text, *_window(lead), max(length, fitted.CLAUSE_WORDS))
    pieces, _, sizes = speller.pieces([text[start:end] for start, end in clauses])
    lifts, ends = _lifts(sides, pieces), np.append(0, sizes.cumsum())
    best = _Place(0, lead.serial, lead.start, lead.end)
    for first in range(len(clauses)):
        lasts = np.arange(first, len(clauses))
        counts = ends[lasts + 1] - ends[first]
        if not counts[0]:
            continue
        within = np.maximum.accumulate(lifts[:, ends[first] :], axis=1)[:, counts - 1]
        scores = np.log1p(within / np.maximum(counts, length)).sum(axis=0)
        scores -= fitted.PIECE_COST * np.abs(counts - length)
        if (score := round(float(scores.max()), 3)) > best.score:
            last = lasts[scores.argmax()]
            best = _Place(score, lead.serial, clauses[first][0], clauses[last][1])
    return best


def _clauses(text: str, start: int, end: int, most_words: int) -> list[tuple[int, int]]:
    """They end at stops and commas. Where those are lacking, a few words make one."""
    runs: list[list[tuple[int, int]]] = []
    for word in WORD.finditer(text, start, end):
        if not runs or _PAUSE.search(text, runs[-1][-1][1], word.start()):
            runs.append([])
        runs[-1].append(word.span())
    clauses = []
    for run in runs:
        step = len(run) if len(run) <= 2 * most_words else most_words // 3
        clauses += [(run[at][0], run[at : at + step][-1][1]) for at in range(0, len(run), step)]
    return clauses


def _lifts(sides: Sides, pieces: Int32s) -> Float32s:
    """A row for each of the line's different pieces, with its lift from each of these."""
    lexicon = sides.lexicon
    rows = np.repeat(np.arange(len(sides.a.pieces)), np.diff(lexicon.bounds))
    links, columns = (sides.b.pieces[lexicon.terms][:, None] == pieces).nonzero()
    lifts = np.zeros((len(sides.a.pieces), len(pieces)), np.float32)
    lifts[rows[links], columns] = lexicon.lifts[links]
    return lifts
