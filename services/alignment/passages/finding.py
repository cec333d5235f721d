"""From documents and a user's options to matches, as offsets into the documents."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pecia.services.alignment.passages.preparing import fold_for_matching
from pecia.shared.compute.arrays import LANGUAGE, Bools, Float64s, Int32s, Int64s, Languages
from pecia.shared.compute.workspace import IN_MEMORY, Workspace
from pecia.shared.contracts.held import HeldDocument
from pecia.shared.contracts.passages import FindOptions, PassageOptions, Preset
from pecia.shared.sequences.matching import Matches, Rules, match_texts
from pecia.shared.sequences.parts import Parts
from pecia.shared.sequences.rarity import Rarity
from pecia.shared.text.dates import date_key
from pecia.shared.text.held import HeldText
from pecia.shared.text.punctuation import with_shared_punctuation

_PRESETS: dict[Preset, Rules] = {
    "general": Rules(),
    "newspapers": Rules(reach=1.5),
    "editions": Rules(reach=3),
    "quotations": Rules(evidence=0.555, reach=0.08, quoting=True),
    "verbatim": Rules(tolerance=0.1),
}


@dataclass(frozen=True)
class Found:
    """Match `m` joins characters `offsets[m, side, 0]:offsets[m, side, 1]` of document
    `documents[m, side]`, which is its place in the corpus. `parts` are in characters too.

    A match by meaning has the `languages` of its two sides, and its parts are pairs of sentences.
    """

    documents: Int64s
    offsets: Int64s
    similarity: Float64s
    parts: Parts
    languages: Languages

    def __len__(self) -> int:
        return len(self.documents)

    @classmethod
    def by_letters(
        cls, documents: Int64s, offsets: Int64s, similarity: Float64s, parts: Parts
    ) -> "Found":
        return cls(documents, offsets, similarity, parts, np.zeros((len(documents), 2), LANGUAGE))

    @property
    def by_meaning(self) -> Bools:
        return np.not_equal(self.languages[:, 0], b"")

    def language_pairs(self, rows: slice) -> list[tuple[str, ...]]:
        """Empty for a match by letters."""
        languages = self.languages[rows]
        pairs: list[tuple[str, ...]] = [()] * len(languages)
        for at in np.flatnonzero(languages[:, 0] != b"").tolist():
            pairs[at] = tuple(map(bytes.decode, languages[at]))
        return pairs

    @classmethod
    def joined(cls, several: Sequence["Found"]) -> "Found":
        return cls(
            np.concatenate([one.documents for one in several]),
            np.concatenate([one.offsets for one in several]),
            np.concatenate([one.similarity for one in several]),
            Parts.joined([one.parts for one in several]),
            np.concatenate([one.languages for one in several]),
        )

    def take(self, rows: Bools | Int64s) -> "Found":
        columns = self.documents[rows], self.offsets[rows], self.similarity[rows]
        return Found(*columns, self.parts[rows], self.languages[rows])

    def turn(self, rows: Bools) -> None:
        """Exchange the two sides of these matches."""
        for column in (self.documents, self.offsets, self.languages):
            column[rows] = column[rows, ::-1]
        parts = self.parts.spread(rows)
        self.parts.spans[parts] = self.parts.spans[parts, ::-1]

    def in_order(self, ranks: Int64s) -> "Found":
        """By the `ranks` of the two documents, and then by position."""
        pairs = np.sort(ranks[self.documents])
        return self.take(np.lexsort((*self.offsets[:, ::-1, 0].T, *pairs[:, ::-1].T)))


def time_order(documents: Sequence[HeldDocument]) -> list[int]:
    """Places of the documents by date, undated ones last, and then by id."""
    keys = [(not one.date, date_key(one.date) or 0, one.id) for one in documents]
    return sorted(range(len(documents)), key=keys.__getitem__)


def find_matches(
    documents: Sequence[HeldDocument],
    options: FindOptions,
    *,
    against: Bools | None = None,
    changed: Bools | None = None,
    rarity: Rarity | None = None,
    space: Workspace = IN_MEMORY,
) -> tuple[Found, Rarity]:
    """The matches, whatever the order of the documents, and the statistics they were judged by.

    With `against`, each match has its first side outside those documents and its second in them.
    With `changed`, only matches that touch such a document are sought, by an earlier `rarity`.
    """
    order = np.array(time_order(documents), np.int64)
    texts = [documents[place].text for place in order]
    apart = [] if options.within_series else [series_numbers(documents)[order]]
    with space.for_a_while() as own:
        prepared = fold_for_matching(texts, options, own)
        matches = match_texts(
            prepared.folded,
            rules_for(options),
            apart=apart,
            reference=None if against is None else against[order],
            repeats=options.repeats,
            wanted=None if changed is None else changed[order],
            rarity=rarity,
            space=own,
        )
        found = in_characters(matches, texts, order, prepared.offsets)
    if against is not None:
        found.turn(against[found.documents[:, 0]])
    return long_enough(found, options.min_length), matches.rarity


def in_characters(
    matches: Matches,
    texts: Sequence[HeldText],
    places: Int64s,
    offsets_of: Callable[[Int64s, Int64s], Int64s],
) -> Found:
    """The `texts` have these `places` in the corpus. `offsets_of` is given texts and spans."""
    sides = np.concatenate([matches.texts, matches.parts.spread(matches.texts)])
    placed = offsets_of(sides, np.concatenate([matches.spans, matches.parts.spans]))
    bare = placed[: len(matches)]
    offsets = with_shared_punctuation(texts, matches.texts, bare)
    parts = matches.parts.at(placed[len(matches) :]).widened(bare, offsets)
    return Found.by_letters(places[matches.texts], offsets, matches.similarity.round(4), parts)


def long_enough(found: Found, min_length: int | None) -> Found:
    return found.take(np.diff(found.offsets).min(axis=(1, 2)) >= (min_length or 0))


def rules_for(options: PassageOptions) -> Rules:
    rules = replace(_PRESETS[options.preset], shortest=options.min_length)
    return rules if options.tolerance is None else replace(rules, tolerance=options.tolerance)


def series_numbers(documents: Sequence[HeldDocument]) -> Int32s:
    numbers: dict[str, int] = {}
    series = (
        numbers.setdefault(one.series, len(numbers)) if one.series else -1 for one in documents
    )
    return np.fromiter(series, np.int32, len(documents))
