"""From stored rows and newly found matches to the rows that are to be stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pecia.services.alignment.families.edits import Edit
from pecia.services.alignment.families.figures import figures_of
from pecia.services.alignment.families.gathering import Families, gather_families
from pecia.services.alignment.families.languages import with_languages
from pecia.services.alignment.families.spans import NONE, best_of_each, on_line, paired, unpaired
from pecia.services.alignment.findings.run.corpus import Corpus
from pecia.services.alignment.findings.run.rows import (
    COPY,
    COPY_LANGUAGE,
    FAMILY,
    HELD,
    ID,
    LANGUAGES,
    MATCH_FAMILY,
    OFFSETS,
    SERIAL,
    SERIALS,
    SPANS,
    Rows,
    spans_of,
)
from pecia.services.alignment.findings.run.succession import Succession, succession
from pecia.services.alignment.passages.finding import Found
from pecia.shared.compute.arrays import Bools, Int64s, Languages
from pecia.shared.store.languages import packed, unpacked
from pecia.shared.store.numbers import rows_among
from pecia.shared.store.tables.findings import SIMILARITY_SCALE
from pecia.shared.text.dates import UNDATED, interval_of


@dataclass(frozen=True)
class Gathered:
    """`families` come from the matches of `before` that are `kept`, and then from the `new` ones.

    They take the place of the `replaced` families, but for those with a `stand_in`: the id of a
    stored family that stays as it is. The `held` ones were held together.
    """

    before: Rows
    kept: Bools
    new: Found
    families: Families
    held: Int64s
    replaced: Int64s
    stand_ins: Int64s


@dataclass(frozen=True)
class Merged:
    """`ids` are those of the gathered families, and `heirs` are new rows of `family_heirs`."""

    rows: Rows
    ids: Int64s
    heirs: Int64s
    next_match: int
    next_family: int


def gathered(
    corpus: Corpus, before: Rows, new: Found, changed: Bools | None, edits: Sequence[Edit]
) -> Gathered:
    """`new` replaces the matches of the `changed` documents, or with None all matches."""
    places, held = corpus.places, before.families[before.families[:, HELD] > 0, ID]
    if changed is None:
        changed, held = np.ones(len(corpus.serials), np.bool_), held[:0]
    kept = ~np.logical_or(*changed[places[before.matches[:, SERIALS].T]])
    old = before.matches[kept]
    tied = before.copies[np.isin(before.copies[:, FAMILY], held)]
    ties = _ties(tied[~changed[places[tied[:, SERIAL]]]])
    sides = np.concatenate([places[old[:, SERIALS]], new.documents, places[ties[0]]])
    offsets = np.concatenate([old[:, OFFSETS].reshape(-1, 2, 2), new.offsets, ties[1]])
    languages = np.concatenate([unpacked(old[:, LANGUAGES]), new.languages, ties[2]])
    edits = [edit.numbered(places) for edit in edits]
    families = gather_families(corpus.documents, corpus.order, sides, offsets, edits)
    families = with_languages(families, sides, offsets, languages)
    families = replace(families, of_matches=families.of_matches[: len(old) + len(new)])
    stand_ins = np.full(len(families), NONE)
    return Gathered(before, kept, new, families, held, before.families[:, ID], stand_ins)


def gathered_spans(corpus: Corpus, families: Families) -> Int64s:
    """The copies on the line of serials."""
    return on_line(corpus.serials[families.passages[:, 0]], families.passages[:, 1:])


def merge(corpus: Corpus, fresh: Gathered, next_match: int, next_family: int) -> Merged:
    before, families, is_own = fresh.before, fresh.families, fresh.stand_ins == NONE
    family_of, spans = families.of_passages(), gathered_spans(corpus, families)
    own, going = is_own[family_of], np.isin(before.copies[:, FAMILY], fresh.replaced)
    old = before.copies[going]
    numbers = (is_own.cumsum() - 1)[family_of[own]]
    passed = succession(old[:, FAMILY], spans_of(old), numbers, spans[own], next_family)
    ids = fresh.stand_ins.copy()
    ids[is_own] = passed.ids

    ranks = np.arange(len(spans)) - families.bounds[family_of]
    told = families.languages
    languages = np.zeros_like(ranks) if told is None else packed(told[:, None])
    places = corpus.serials[families.passages[:, 0]], families.passages[:, 1:]
    copies = np.column_stack([ids[family_of], ranks, *places, families.parts, languages])
    staying = before.families[~np.isin(before.families[:, ID], fresh.replaced)]
    matches = _new_matches(corpus, fresh, ids, next_match)
    rows = Rows(
        np.concatenate([_kept_matches(fresh, ids), matches]),
        _part_rows(fresh.new, matches[:, ID]),
        np.concatenate([before.copies[~going], copies[own]]),
        np.concatenate([staying, _family_rows(corpus, fresh, passed)]),
        _links(fresh, ids),
    )
    next_match = max(next_match, int(matches[:, ID].max(initial=0)) + 1)
    return Merged(
        rows, ids, passed.heirs, next_match, max(next_family, int(ids.max(initial=0)) + 1)
    )


def _ties(copies: Int64s) -> tuple[Int64s, Int64s, Languages]:
    """Matches in name only, from each copy to the longest of its family."""
    family = np.unique(copies[:, FAMILY], return_inverse=True)[1]
    longest = best_of_each(family, np.diff(copies[:, COPY][:, 1:])[:, 0])[family]
    others = np.flatnonzero(longest != np.arange(len(copies)))
    rows = np.column_stack([longest[others], others])
    sides = copies[:, COPY][rows]
    return sides[..., 0], sides[..., 1:], unpacked(copies[:, COPY_LANGUAGE])[rows, 0]


def _family_rows(corpus: Corpus, fresh: Gathered, passed: Succession) -> Int64s:
    families, is_own = fresh.families, fresh.stand_ins == NONE
    figures = figures_of(corpus.documents, families.passages, families.bounds)
    counts = np.column_stack([*figures, families.edited])[is_own]
    held = np.zeros(len(counts), np.int64)
    held[passed.successors[np.isin(passed.old_ids, fresh.held)]] = 1
    return np.column_stack([passed.ids, counts[:, : HELD - 1], held, counts[:, HELD - 1 :]])


def _links(fresh: Gathered, ids: Int64s) -> Int64s:
    old, new = fresh.before.family_links, fresh.families.links
    new = ids[new[(fresh.stand_ins[new] == NONE).any(axis=1)]]
    links = np.concatenate([old[~np.isin(old, fresh.replaced).any(axis=1)], new[new.all(axis=1)]])
    return np.column_stack(unpaired(np.unique(paired(*links.T))))


def _kept_matches(fresh: Gathered, ids: Int64s) -> Int64s:
    matches: Int64s = fresh.before.matches[fresh.kept]
    now = fresh.families.of_matches[: len(matches)]
    moving = (fresh.stand_ins[now] == NONE) | np.isin(matches[:, MATCH_FAMILY], fresh.replaced)
    matches[moving, MATCH_FAMILY] = ids[now[moving]]
    return matches


def _new_matches(corpus: Corpus, fresh: Gathered, ids: Int64s, next_id: int) -> Int64s:
    found, stale = fresh.new, fresh.before.matches[~fresh.kept]
    spans = np.column_stack([corpus.serials[found.documents], found.offsets.reshape(-1, 4)])
    earlier = rows_among(spans, stale[:, SPANS])
    # Two matches can end up with the same spans, and only one of them is the earlier one.
    earlier[np.delete(np.arange(len(spans)), np.unique(earlier, return_index=True)[1])] = -1
    numbers = next_id + np.cumsum(earlier < 0) - 1
    numbers[earlier >= 0] = stale[earlier[earlier >= 0], ID]
    similarity = (found.similarity * SIMILARITY_SCALE).round().astype(np.int64)
    length = np.diff(found.offsets).min(axis=(1, 2))
    families = ids[fresh.families.of_matches[fresh.kept.sum() :]]
    about = packed(found.languages), _days_apart(corpus, found.documents)
    return np.column_stack([numbers, spans, similarity, length, families, *about])


def _days_apart(corpus: Corpus, pairs: Int64s) -> Int64s:
    """As `cascades.after_redating` counts them."""
    places, sides = np.unique(pairs, return_inverse=True)
    dates = (interval_of(corpus.documents[place].date) for place in places.tolist())
    ends = [(one.first_day, one.last_day) if one else (UNDATED, -UNDATED) for one in dates]
    first, last = np.array(ends, np.int64).reshape(-1, 2).T[:, sides.reshape(-1, 2)]
    days: Int64s = (first.max(axis=1) - last.min(axis=1)).clip(0, UNDATED)
    return days


def _part_rows(found: Found, ids: Int64s) -> Int64s:
    parts = found.parts.in_order()
    ranks = np.arange(len(parts.spans)) - parts.spread(parts.counts.cumsum() - parts.counts)
    rows = np.column_stack([parts.spread(ids), ranks, parts.spans.reshape(-1, 4)])
    partial = (parts.spans != parts.spread(found.offsets)).any(axis=(1, 2))
    return rows.compress(partial | (parts.spread(parts.counts) > 1), axis=0)
