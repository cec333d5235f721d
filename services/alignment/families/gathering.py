"""Gather the sides of matches into copies, and the copies into families."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pecia.services.alignment.families.edits import Edit, after_edits
from pecia.services.alignment.families.fitted import CONTAINED, HOLDERS, LINKING, NEARBY
from pecia.services.alignment.families.grouping import groups_of, usual_lengths, with_continuations
from pecia.services.alignment.families.placing import as_shares, places_in_text, settled
from pecia.services.alignment.families.spans import (
    NONE,
    Pieces,
    best_of_each,
    clipped,
    distinct,
    documents_of,
    each_once,
    lengths,
    on_line,
    overlapping,
    paired,
    pieces_of,
    unpaired,
)
from pecia.services.alignment.families.stretches import stretches_of
from pecia.shared.compute.arrays import Bools, Int64s, Languages
from pecia.shared.contracts.held import HeldDocument
from pecia.shared.text.sentences import sentence_starts

# The characters on each side of a break that are read to tell whether a sentence ends there.
_CONTEXT = 40
_STRAY = 8


@dataclass(frozen=True)
class Families:
    """`passages` has rows of (document, start, end), and `parts` says which part of its family's
    text each has. Family `f` is rows `bounds[f]:bounds[f + 1]`, in time order, and the largest
    family is first. `links` has rows of two families that share text, in order and both ways
    round. Match `m` belongs to family `of_matches[m]`. With matches by meaning, the passages have
    `languages`."""

    passages: Int64s
    bounds: Int64s
    parts: Int64s
    links: Int64s
    edited: Bools
    of_matches: Int64s
    languages: Languages | None = None

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def of_passages(self) -> Int64s:
        return np.repeat(np.arange(len(self)), np.diff(self.bounds))


def gather_families(
    documents: Sequence[HeldDocument],
    order: Sequence[int],
    places: Int64s,
    offsets: Int64s,
    edits: Sequence[Edit] = (),
) -> Families:
    """`order` is the documents' `time_order`. Each side of a match is in the document at
    `places[m, side]`, at `offsets[m, side]`."""
    ranks = np.argsort(order)
    matches = on_line(ranks[places], offsets)

    def in_a_sentence(end: int, start: int) -> bool:
        rank, (first, last) = unpaired(np.array([end, start]))
        begin = max(0, first - _CONTEXT)
        around = documents[order[rank[0]]].text[begin : last + _CONTEXT]
        # A headline has no stop, but what follows it has a capital.
        if around[last - begin :].lstrip()[:1].isupper():
            return False
        return not any(
            first - _STRAY <= begin + at <= last + _STRAY for at in sentence_starts(around)
        )

    stretches = stretches_of(matches)
    pieces = pieces_of(matches, stretches)
    # A stretch that only the ragged end of a match reaches is no copy of anything.
    used, rows = np.unique(pieces.rows, return_inverse=True)
    stretches, pieces = stretches[used], replace(pieces, rows=rows.reshape(-1, 2))
    texts = groups_of(stretches, pieces)
    groups = with_continuations(stretches, texts, in_a_sentence)
    copies, groups = _copies(stretches, pieces, texts, groups)
    del pieces
    groups, edited = after_edits(copies, groups, matches, [edit.numbered(ranks) for edit in edits])

    copies, groups, edited = _ranked(copies, groups, edited)
    of_matches, parts, links = relate(matches, copies, groups)
    numbers, ends = unpaired(copies)
    bounds = np.append(0, np.bincount(groups).cumsum())
    passages = np.column_stack([np.array(order, np.int64)[numbers[:, 0]], ends])
    return Families(passages, bounds, parts, links, np.bincount(groups, edited) > 0, of_matches)


def relate(matches: Int64s, copies: Int64s, groups: Int64s) -> tuple[Int64s, Int64s, Int64s]:
    """`of_matches`, `parts` and `links` for copies that are grouped already."""
    pieces = pieces_of(matches, copies)
    shared, of_sides = pieces.shared(), groups[pieces.rows]
    within = of_sides[:, 0] == of_sides[:, 1]
    sizes = lengths(copies)[pieces.rows]

    # A match belongs to the family that has most of it, on both sides if any has.
    shorter = np.where(sizes[:, 1] < sizes[:, 0], of_sides[:, 1], of_sides[:, 0])
    best = best_of_each(
        pieces.match, within, shared, -sizes.sum(axis=1), -copies[pieces.rows[:, 0], 0]
    )
    of_matches = np.full(len(matches), NONE)
    of_matches[pieces.match[best]] = shorter[best]
    # What is left lies between copies, as in a headline, and goes with the copy that it precedes.
    left = np.flatnonzero(of_matches == NONE)
    of_matches[left] = groups[_following(matches[left, 0], copies)]

    linked = of_sides[~within & (shared >= LINKING * sizes.min(axis=1))]
    links = each_once(paired(*np.concatenate([linked, linked[:, ::-1]]).T))
    parts = as_shares(
        settled(places_in_text(copies, groups, pieces), copies, groups, pieces), groups
    )
    return of_matches, parts, np.column_stack(unpaired(links))


def _following(spans: Int64s, copies: Int64s) -> Int64s:
    """For each span, the first copy in its document that ends after it starts, or the last."""
    by_end = np.argsort(copies[:, 1], kind="stable")
    at = copies[by_end, 1].searchsorted(spans[:, 0], side="right").clip(max=len(copies) - 1)
    rows: Int64s = by_end[at - (documents_of(copies[by_end[at]]) > documents_of(spans))]
    return rows


def _copies(
    stretches: Int64s, pieces: Pieces, texts: Int64s, groups: Int64s
) -> tuple[Int64s, Int64s]:
    """The copies and their groups. Neighbouring stretches are one, unless one is a repeat."""
    places = places_in_text(stretches, texts, pieces)
    repeated = 2 * lengths(clipped(places[1:], places[:-1])) > np.minimum(
        lengths(places[1:]), lengths(places[:-1])
    )
    goes_on = (groups[1:] == groups[:-1]) & (stretches[1:, 0] - stretches[:-1, 1] <= NEARBY)
    goes_on &= ~repeated | (texts[1:] != texts[:-1])
    copies, of_copies = _hulls(stretches, groups, goes_on)

    inner, of_inner = _inner_copies(stretches, pieces, groups)
    row, known = overlapping(inner, copies)
    new = np.delete(np.arange(len(inner)), row[of_inner[row] == of_copies[known]])
    return np.concatenate([copies, inner[new]]), np.append(of_copies, of_inner[new])


def _inner_copies(stretches: Int64s, pieces: Pieces, groups: Int64s) -> tuple[Int64s, Int64s]:
    """Copies of one group's text that lie within the stretches of another, as a quotation does."""
    across = pieces[groups[pieces.rows[:, 0]] != groups[pieces.rows[:, 1]]].both_ways()
    usual = usual_lengths(stretches, groups)[groups]
    quoted, quoting = usual[across.rows].T
    across = across[(across.shared() >= CONTAINED * quoted) & (quoted < quoting)]
    # Half of the group must vouch for one, as a single stretch may hold the end of another text.
    own = groups[across.rows[:, 0]]
    _, pair = np.unique(paired(own, across.rows[:, 1]), return_inverse=True)
    needed = np.clip(np.bincount(groups)[own] / 2, 2, HOLDERS)
    across = across[distinct(pair, across.rows[:, 0])[pair] >= needed]
    spans, of_spans = across.spans[:, 1], groups[across.rows[:, 0]]
    order = np.lexsort((spans[:, 1], spans[:, 0], of_spans))
    spans, of_spans = spans[order], of_spans[order]
    return _hulls(spans, of_spans, (np.diff(of_spans) == 0) & (spans[1:, 0] < spans[:-1, 1]))


def _hulls(spans: Int64s, groups: Int64s, goes_on: Bools) -> tuple[Int64s, Int64s]:
    """Each run of spans as one. `goes_on[n]` says that span `n + 1` belongs with span `n`."""
    firsts = np.flatnonzero(np.append(True, ~goes_on)[: len(spans)])
    ends = np.maximum.reduceat(spans[:, 1], firsts)
    return np.column_stack([spans[firsts, 0], ends]), groups[firsts]


def _ranked(copies: Int64s, groups: Int64s, edited: Bools) -> tuple[Int64s, Int64s, Bools]:
    """With the groups numbered from the largest, and the rows in their order."""
    _, groups, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    earliest = copies[best_of_each(groups, -copies[:, 0])]
    groups = np.argsort(np.lexsort((earliest[:, 0], -lengths(earliest), -sizes)))[groups]
    order = np.lexsort((copies[:, 1], copies[:, 0], groups))
    return copies[order], groups[order], edited[order]
