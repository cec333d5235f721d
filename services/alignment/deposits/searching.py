"""Find the texts that share passages with a deposit: in the collection, and in its batch."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from pecia.services.alignment.deposits.authors import authors_in
from pecia.services.alignment.deposits.texts import Other, Text
from pecia.services.alignment.passages.boilerplate import without_boilerplate
from pecia.services.alignment.passages.finding import rules_for
from pecia.shared.compute.arrays import Bools
from pecia.shared.compute.parallel import batches
from pecia.shared.contracts.deposits import CheckOptions
from pecia.shared.segments.diagonals import Places
from pecia.shared.segments.index import Found, Index
from pecia.shared.segments.neighbours import Neighbours, find_neighbours
from pecia.shared.segments.passages import Passages, identical_copies, shared_passages
from pecia.shared.segments.view import View
from pecia.shared.segments.windows import windows_around
from pecia.shared.sequences.matching import match_texts
from pecia.shared.text.folding import Folded, Folding, join

# Fetching this much takes about as long as asking for it.
_FETCHED_LETTERS = 1 << 17
# The 7-grams of a longer deposit take too much memory to keep in case they are needed again.
_KEPT_GRAMS = 1 << 20


class Searched(NamedTuple):
    """`others` are by their numbers in the index. `more_copies` were there than were wanted."""

    others: dict[int, Other]
    neighbours: Neighbours
    more_copies: bool


def proper(whole: Folded, fold: Folding, options: CheckOptions) -> Folded:
    """A text without the boilerplate that the options name."""
    known = options.boilerplate
    return without_boilerplate(join([fold.fold(known), whole]), len(known)) if known else whole


def in_collection(view: View, deposit: Text, allowed: Bools, options: CheckOptions) -> Searched:
    index, text = view.index, deposit.folded
    copies, rest = identical_copies(index, text, allowed, options.copies), allowed.copy()
    rest[copies.documents] = False
    grams = index.grams(text.letters) if len(text.letters) <= _KEPT_GRAMS else None
    neighbours = find_neighbours(index, text.letters, rest, grams)
    passages, more_copies = _passages(index, text, grams, neighbours.places, rest, options)
    by_document = Passages.joined([copies, passages]).by_document()
    described = view.described(by_document)
    read = stored_texts(view, deposit.fold, options, described)
    others = {
        number: Other(described[number][0], index.letters(number), own, partial(read, number))
        for number, own in by_document.items()
    }
    return Searched(others, neighbours, more_copies)


def stored_texts(
    view: View,
    fold: Folding,
    options: CheckOptions,
    described: dict[int, tuple[str, dict[str, Any]]],
) -> Callable[[int], Text]:
    """A reader of the documents that `View.described` gave. Short ones are fetched together."""
    numbers = sorted(described)
    runs = batches(view.index.lengths[numbers].tolist(), _FETCHED_LETTERS)
    groups = {numbers[at]: tuple(numbers[run.start : run.stop]) for run in runs for at in run}
    fetch = cache(view.show)

    def read(number: int) -> Text:
        shown, whole = fetch(groups[number])[number], view.index.folded(number)
        boilerplate = None
        if options.boilerplate:
            boilerplate = ~np.isin(whole.starts, proper(whole, fold, options).starts)
        authors = authors_in(described[number][1].get("metadata", {}))
        layout = shown.locator.layout if shown.locator else None
        return Text(shown, shown.text, whole, fold, layout, authors, boilerplate)

    return read


def in_batch(deposits: Sequence[Text], options: CheckOptions) -> list[list[Other]]:
    """For each deposit, the others that share text with it."""
    folded = join([one.folded for one in deposits])
    matches = match_texts(folded, rules_for(options))
    offsets, part_offsets = matches.offsets(folded), matches.part_offsets(folded)
    # Each match once from either side, under the number of its pair.
    both = Passages.joined(
        [
            Passages(
                matches.texts[:, ::step] @ np.array([len(deposits), 1]),
                matches.spans[:, ::step],
                offsets[:, ::step],
                matches.similarity,
                matches.bits,
                matches.parts.at(matches.parts.spans[:, ::step]),
                part_offsets.at(part_offsets.spans[:, ::step]),
            )
            for step in (1, -1)
        ]
    )
    found: list[list[Other]] = [[] for _ in deposits]
    for pair, passages in _long_enough(both, options).by_document().items():
        one, other = divmod(pair, len(deposits))
        text = deposits[other]
        read = partial(deposits.__getitem__, other)
        found[one].append(Other(text.shown.id, text.folded.letters, passages, read))
    return found


def _long_enough(found: Passages, options: CheckOptions) -> Passages:
    return found.only(np.diff(found.offsets).min(axis=(1, 2)) >= (options.min_length or 0))


def _passages(
    index: Index,
    text: Folded,
    grams: Found | None,
    places: Places,
    allowed: Bools,
    options: CheckOptions,
) -> tuple[Passages, bool]:
    """What the text shares, and whether some of it has more copies than were wanted."""

    def seek(places: Places) -> tuple[Passages, bool]:
        windows, more_copies = windows_around(index, places, options.copies)
        found = shared_passages(index, text, windows, rules_for(options))
        return _long_enough(found, options), more_copies

    found, more_copies = seek(places)
    if more_copies:
        # The many copies of one passage may have displaced the sources of what lies beside it.
        grams, others = grams or index.grams(text.letters), allowed.copy()
        for start, end in found.parts.spans[:, 0].tolist():
            grams.counts[start:end] = 0
        others[found.documents] = False
        beside, _ = seek(find_neighbours(index, text.letters, others, grams).places)
        found = Passages.joined([found, beside])
    return found, more_copies
