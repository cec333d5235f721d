"""Match a few changed documents through the collection's index, and read only their partners."""

from dataclasses import replace
from functools import partial

import numpy as np

from pecia.services.alignment.findings.run.corpus import Corpus
from pecia.services.alignment.passages.finding import (
    Found,
    in_characters,
    long_enough,
    rules_for,
    series_numbers,
)
from pecia.shared.compute.arrays import Bools, Int64s
from pecia.shared.contracts.memory import MemoryOptions
from pecia.shared.contracts.passages import FindOptions
from pecia.shared.segments.index import Index
from pecia.shared.segments.leads import Leads, Seeking
from pecia.shared.sequences.matching import Matches, Rules, character_offsets, match_leads
from pecia.shared.sequences.rarity import Formulas, Rarity, weigh
from pecia.shared.sequences.scoring import Scoring, scoring_for
from pecia.shared.text.folding import Folded

# Most partners have a lead or two, by chance. One with less than a lead for so many letters is
# first read this far around each, and then whole only if that shows this share of a match.
_SPARSE, _AROUND, _PROMISING = 6400, 400, 0.6
# With its offsets, weights and text.
_BYTES_A_LETTER = 24


def indexed_matches(
    index: Index,
    corpus: Corpus,
    changed: Bools,
    options: FindOptions,
    rarity: Rarity,
    limits: MemoryOptions,
) -> Found | None:
    """As `find_matches` gives them, or None if their partners do not fit in memory."""
    # Deleted documents stay in the index for a time, but nothing leads to them.
    places = corpus.places[np.where(index.live, index.serials, 0)]
    sought, rules = np.flatnonzero(index.live & changed[places]), rules_for(options)
    groups = np.full(len(places), -1, np.int32)
    if not options.within_series:
        groups = series_numbers(corpus.documents)[places]
    scoring = _scoring(index, rules, rarity)
    leads = Seeking(index, sought, groups, options.repeats, rarity.letter_bits, scoring).leads()
    relaxed = _scoring(index, replace(rules, evidence=rules.evidence * _PROMISING), rarity)
    extend = partial(_extend, index, sought, rarity)

    documents, counts = np.unique(leads.documents[:, 1], return_counts=True)
    sparse = np.setdiff1d(documents[counts * _SPARSE < index.lengths[documents]], sought)
    partners = np.union1d(sought, np.setdiff1d(documents, sparse))
    doubtful = _only(leads, np.isin(leads.documents[:, 1], sparse))
    if not limits.has_room_for(2 * _AROUND * _BYTES_A_LETTER * len(doubtful.documents)):
        return None
    _, glimpsed = extend(*_windows(index, sought, doubtful), leads, relaxed)
    partners = np.union1d(partners, doubtful.documents[glimpsed.texts[:, 1] - len(sought), 1])
    if not limits.has_room_for(_BYTES_A_LETTER * int(index.lengths[partners].sum())):
        return None

    partners = partners[np.argsort(np.argsort(corpus.order)[places[partners]])]
    folded, matches = extend(*_whole(index, partners, leads), leads, scoring)
    texts = [corpus.documents[place].text for place in places[partners].tolist()]
    found = in_characters(matches, texts, places[partners], partial(character_offsets, folded))
    return long_enough(found, options.min_length)


def _scoring(index: Index, rules: Rules, rarity: Rarity) -> Scoring:
    return scoring_for(rules, index.size, rarity.size, 0)


def _only(leads: Leads, which: Bools) -> Leads:
    return Leads(leads.documents[which], leads.places[which], leads.rarities)


def _windows(index: Index, sought: Int64s, leads: Leads) -> tuple[Int64s, Int64s, Int64s]:
    """The sought documents, and then a stretch around each lead, as `_extend` takes them."""
    others, places = leads.documents[:, 1], leads.places[:, 1]
    starts = (places - _AROUND).clip(0)
    stretches = np.concatenate(
        [_all_of(index, sought), np.column_stack([others, starts, places + _AROUND])]
    )
    texts = sought.searchsorted(leads.documents[:, 0]), len(sought) + np.arange(len(others))
    return stretches, np.column_stack(texts), np.column_stack([leads.places[:, 0], places - starts])


def _whole(index: Index, documents: Int64s, leads: Leads) -> tuple[Int64s, Int64s, Int64s]:
    """The same for whole documents, and the leads between them."""
    numbers = np.full(len(index.lengths), -1)
    numbers[documents] = np.arange(len(documents))
    leads = _only(leads, numbers[leads.documents[:, 1]] >= 0)
    return _all_of(index, documents), numbers[leads.documents], leads.places


def _all_of(index: Index, documents: Int64s) -> Int64s:
    return np.column_stack([documents, np.zeros_like(documents), index.lengths[documents]])


def _extend(
    index: Index,
    sought: Int64s,
    rarity: Rarity,
    stretches: Int64s,
    texts: Int64s,
    places: Int64s,
    leads: Leads,
    scoring: Scoring,
) -> tuple[Folded, Matches]:
    """`stretches` has rows of a document, a start and an end, with each sought document whole.

    A lead joins two of them, the `texts`, at these `places`.
    """
    folded = index.stretches(*np.ascontiguousarray(stretches.T))
    rarities = np.zeros(len(folded.letters), np.uint8)
    ends = index.lengths[sought].cumsum()
    for text in np.flatnonzero(np.isin(stretches[:, 0], sought)).tolist():
        start, stop = folded.bounds[text : text + 2]
        end = ends[sought.searchsorted(stretches[text, 0])]
        rarities[start:stop] = leads.rarities[end - (stop - start) : end]
    weighed = weigh(folded.letters, folded.bounds, rarity, formulas=Formulas(rarities, index.size))
    pairs = np.sort(texts) @ [len(stretches), 1]
    rows = np.column_stack([pairs, np.sort(folded.bounds[texts] + places)])
    runs = [rows[np.argsort(pairs, kind="stable")]] if len(rows) else []
    return folded, match_leads(folded, weighed, runs, scoring, np.zeros(len(folded), np.bool_))
