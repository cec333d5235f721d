"""From the stored rows and the newly found matches to the rows that are to be stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pecia.services.alignment.families.edits import Edit
from pecia.services.alignment.families.figures import figures_of
from pecia.services.alignment.families.gathering import Families, gather_families
from pecia.services.alignment.families.languages import with_languages
from pecia.services.alignment.families.spans import NONE, best_of_each, heirs_of, on_line
from pecia.services.alignment.findings.run.succession import inherit_ids
from pecia.services.alignment.passages.finding import Found, time_order
from pecia.shared.compute.arrays import Bools, Int64s
from pecia.shared.contracts.held import HeldDocument
from pecia.shared.sequences.parts import Parts
from pecia.shared.store.languages import packed, unpacked
from pecia.shared.store.numbers import rows_among
from pecia.shared.store.tables.findings import SIMILARITY_SCALE

# The columns of the tables.
ID = 0
SERIALS, OFFSETS, SPANS = slice(1, 3), slice(3, 7), slice(1, 7)
SIMILARITY, MATCH_FAMILY, LANGUAGES = 7, 9, 10
FAMILY, RANK, SERIAL, COPY = 0, 1, 2, slice(2, 5)
COPY_PART, COPY_LANGUAGE = slice(5, 7), 7
HELD, EDITED = 5, 10
PART = slice(2, 6)


@dataclass(frozen=True)
class Rows:
    """A collection's rows in the tables of these names, and the next ids to give."""

    matches: Int64s
    match_parts: Int64s
    copies: Int64s
    families: Int64s
    family_links: Int64s
    family_heirs: Int64s
    next_match: int
    next_family: int


@dataclass(frozen=True)
class Merged:
    rows: Rows
    found: Found
    families: Families


def merge(
    documents: Sequence[HeldDocument],
    serials: Int64s,
    before: Rows,
    new: Found,
    changed: Bools | None,
    edits: Sequence[Edit],
) -> Merged:
    """`new` replaces the matches of the `changed` documents, or with None all matches.

    The `edits` name documents by their serials.
    """
    places = places_by_serial(serials)
    found, held = new, before.copies[:0]
    held_ids = before.families[before.families[:, HELD] > 0, ID]
    if changed is not None:
        old = found_in(before, places)
        found = Found.joined([old.take(np.flatnonzero(~changed[old.documents].any(axis=1))), new])
        held = before.copies[np.isin(before.copies[:, FAMILY], held_ids)]
        held = held[~changed[places[held[:, SERIAL]]]]
    edits = [edit.numbered(places) for edit in edits]
    tied = Found.joined([found, _ties(held, places)])
    families = gather_families(
        documents, time_order(documents), tied.documents, tied.offsets, edits
    )
    families = with_languages(families, tied.documents, tied.offsets, tied.languages)
    families = replace(families, of_matches=families.of_matches[: len(found)])

    family_of = families.of_passages()
    spans = np.column_stack([serials[families.passages[:, 0]], families.passages[:, 1:]])
    heirs = heirs_of(*(on_line(one[:, 0], one[:, 1:]) for one in (before.copies[:, COPY], spans)))
    old_ids, successors = before.copies[heirs != NONE, FAMILY], family_of[heirs[heirs != NONE]]
    ids, retired = inherit_ids(old_ids, successors, len(families), before.next_family)
    still_held = np.zeros(len(families), np.int64)
    still_held[successors[np.isin(old_ids, held_ids)]] = changed is not None

    ranks = np.arange(len(spans)) - families.bounds[family_of]
    matches = _match_rows(found, serials, ids[families.of_matches], before)
    figures = figures_of(documents, families.passages, families.bounds)
    told = families.languages
    languages = np.zeros_like(ranks) if told is None else packed(told[:, None])
    rows = Rows(
        matches,
        _part_rows(found, matches[:, ID]),
        np.column_stack([ids[family_of], ranks, spans, families.parts, languages]),
        np.column_stack(
            [ids, *figures[: HELD - 1], still_held, *figures[HELD - 1 :], families.edited]
        ),
        ids[families.links],
        np.concatenate([before.family_heirs, retired]),
        max(before.next_match, int(matches[:, ID].max(initial=0)) + 1),
        max(before.next_family, int(ids.max(initial=0)) + 1),
    )
    return Merged(rows, found, families)


def places_by_serial(serials: Int64s) -> Int64s:
    places = np.zeros(serials.max(initial=0) + 1, np.int64)
    places[serials] = np.arange(len(serials))
    return places


def found_in(rows: Rows, places: Int64s) -> Found:
    """From rows in the order of their keys."""
    matches, stored = rows.matches, rows.match_parts
    offsets = matches[:, OFFSETS].reshape(-1, 2, 2)
    counts = np.bincount(matches[:, ID].searchsorted(stored[:, ID]), minlength=len(matches))
    parts = Parts(offsets.repeat(counts.clip(1), axis=0), counts.clip(1))
    parts.spans[parts.spread(counts) > 0] = stored[:, PART].reshape(-1, 2, 2)
    similarity = matches[:, SIMILARITY] / SIMILARITY_SCALE
    languages = unpacked(matches[:, LANGUAGES])
    return Found(places[matches[:, SERIALS]], offsets, similarity, parts, languages)


def _ties(copies: Int64s, places: Int64s) -> Found:
    """Matches in name only, from each copy to the longest of its family."""
    family = np.unique(copies[:, FAMILY], return_inverse=True)[1]
    longest = best_of_each(family, np.diff(copies[:, COPY][:, 1:])[:, 0])[family]
    others = np.flatnonzero(longest != np.arange(len(copies)))
    rows = np.column_stack([longest[others], others])
    sides, languages = copies[:, COPY][rows], unpacked(copies[:, COPY_LANGUAGE])[rows, 0]
    offsets = sides[..., 1:]
    similarity, parts = np.zeros(len(sides)), Parts.whole(offsets)
    return Found(places[sides[..., 0]], offsets, similarity, parts, languages)


def _match_rows(found: Found, serials: Int64s, families: Int64s, before: Rows) -> Int64s:
    spans = np.column_stack([serials[found.documents], found.offsets.reshape(-1, 4)])
    earlier = rows_among(spans, before.matches[:, SPANS])
    # Two matches can end up with the same spans, and only one of them is the earlier one.
    earlier[np.delete(np.arange(len(spans)), np.unique(earlier, return_index=True)[1])] = -1
    ids = before.next_match + np.cumsum(earlier < 0) - 1
    ids[earlier >= 0] = before.matches[earlier[earlier >= 0], ID]
    similarity = (found.similarity * SIMILARITY_SCALE).round().astype(np.int64)
    length = np.diff(found.offsets).min(axis=(1, 2))
    return np.column_stack([ids, spans, similarity, length, families, packed(found.languages)])


def _part_rows(found: Found, ids: Int64s) -> Int64s:
    parts = found.parts.in_order()
    ranks = np.arange(len(parts.spans)) - parts.spread(parts.counts.cumsum() - parts.counts)
    rows = np.column_stack([parts.spread(ids), ranks, parts.spans.reshape(-1, 4)])
    partial = (parts.spans != parts.spread(found.offsets)).any(axis=(1, 2))
    return rows.compress(partial | (parts.spread(parts.counts) > 1), axis=0)
