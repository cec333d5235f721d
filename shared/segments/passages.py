"""The passages that a text shares with stored documents.

The index says where to look. Those windows are then matched as `find` would match them.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from pecia.shared.compute.arrays import Bools, Float64s, Int64s
from pecia.shared.compute.parallel import batches
from pecia.shared.progress import as_one_step
from pecia.shared.segments import fitted
from pecia.shared.segments.index import Index
from pecia.shared.segments.windows import Windows
from pecia.shared.sequences.matching import Rules, match_texts
from pecia.shared.sequences.parts import Parts
from pecia.shared.sequences.rarity import Rarity, weigh
from pecia.shared.text.folding import Folded, join

# Letters of windows matched in one go, which bounds the memory.
_BATCH = 1 << 22
# What is common in a collection is judged from this many stretches of it.
_SAMPLES, _SAMPLE_LETTERS = 512, 512

_rarities: WeakKeyDictionary[Index, Rarity] = WeakKeyDictionary()


class Passages(NamedTuple):
    """Sorted by document. `spans[m, side]` is in letters and `offsets[m, side]` in characters,
    where side 0 is the text and side 1 the document. So are `parts` and `part_offsets`, which
    say what of each is shared."""

    documents: Int64s
    spans: Int64s
    offsets: Int64s
    similarity: Float64s
    bits: Float64s
    parts: Parts
    part_offsets: Parts

    @classmethod
    def joined(cls, several: Sequence["Passages"]) -> "Passages":
        no_spans = np.empty((0, 2, 2), np.int64)
        nothing = np.empty(0, np.int64), no_spans, no_spans, np.empty(0), np.empty(0)
        columns = zip(nothing, *(one[: len(nothing)] for one in several), strict=True)
        documents, spans, offsets, similarity, bits = map(np.concatenate, columns)
        parts = Parts.joined([one.parts for one in several])
        part_offsets = Parts.joined([one.part_offsets for one in several])
        found = cls(documents, spans, offsets, similarity, bits, parts, part_offsets)
        return found.only(np.lexsort((spans[:, 1, 0], spans[:, 0, 0], documents)))

    def only(self, which: Bools | Int64s | slice) -> "Passages":
        return Passages._make(column[which] for column in self)

    def by_document(self) -> dict[int, "Passages"]:
        cuts = np.flatnonzero(np.diff(self.documents, prepend=-1, append=-1)).tolist()
        ends = np.append(0, self.parts.counts.cumsum())[cuts].tolist()
        split: dict[int, Passages] = {}
        for (a, b), (first, last) in zip(pairwise(cuts), pairwise(ends), strict=True):
            parts = (Parts(one.spans[first:last], one.counts[a:b]) for one in self[-2:])
            columns = [*(one[a:b] for one in self[:-2]), *parts]
            split[int(self.documents[a])] = Passages._make(columns)
        return split


def identical_copies(index: Index, text: Folded, allowed: Bools, limit: int) -> Passages:
    """Documents with the very same letters, which need no seeds however short or repetitive."""
    size = len(text.letters)
    as_long = allowed & (index.lengths == size)
    if not size or not as_long.any():
        return Passages.joined([])
    documents = np.sort(index.occurrences(text.letters, as_long).documents)[:limit].astype(np.int64)
    spans = np.tile([0, size], (len(documents), 2, 1))
    offsets = [(text.span(0, size), index.folded(one).span(0, size)) for one in documents.tolist()]
    ones, characters = np.ones(len(documents)), np.array(offsets, np.int64).reshape(-1, 2, 2)
    parts = Parts.whole(spans), Parts.whole(characters)
    return Passages(documents, spans, characters, ones, size * ones, *parts)


def shared_passages(index: Index, text: Folded, windows: Windows, rules: Rules) -> Passages:
    parts: list[Passages] = []
    widening = fitted.WIDENING
    while len(windows.documents):
        runs = batches((windows.ends - windows.starts).tolist(), _BATCH)
        matched = []
        for done, run in enumerate(runs):
            with as_one_step("Matching", done, len(runs)):
                matched.append(_match(index, text, windows.only(slice(run.start, run.stop)), rules))
        cramped = np.concatenate([cramped for _, cramped in matched])
        unfinished = windows.documents[cramped]
        parts += [found.only(~np.isin(found.documents, unfinished)) for found, _ in matched]
        again = np.isin(windows.documents, unfinished)
        (documents, starts, ends), more = windows.only(again), widening * cramped[again]
        windows = Windows.over(index, documents, starts - more, ends + more)
        widening *= 4
    return Passages.joined(parts)


def _match(index: Index, text: Folded, windows: Windows, rules: Rules) -> tuple[Passages, Bools]:
    """The passages in the windows, and which windows cut one short."""
    folded = join([text, index.stretches(*windows)])
    is_text = np.arange(len(folded)) == 0
    matches = match_texts(
        folded,
        rules,
        apart=[is_text.astype(np.int32)],
        wanted=is_text,
        rarity=_rarity(index),
        searched=index.size,
    )
    window, spans = matches.texts[:, 1] - 1, matches.spans.copy()
    documents, starts, ends = (column[window] for column in windows)
    spans[:, 1] += starts[:, None]
    cramped = np.zeros(len(windows.documents), np.bool_)
    cramped[window[(starts > 0) & (spans[:, 1, 0] < starts + fitted.EDGE)]] = True
    near_end = spans[:, 1, 1] > ends - fitted.EDGE
    cramped[window[(ends < index.lengths[documents]) & near_end]] = True
    parts = matches.parts.at(matches.parts.spans.copy())
    parts.spans[:, 1] += parts.spread(starts)[:, None]
    measures = matches.similarity, matches.bits, parts, matches.part_offsets(folded)
    return Passages(documents, spans, matches.offsets(folded), *measures), cramped


def _rarity(index: Index) -> Rarity:
    """From stretches spread evenly over the live letters, or from all of a small collection."""
    if index not in _rarities:
        lengths = np.where(index.live, index.lengths, 0)
        ends = lengths.cumsum()
        places = np.arange(0, index.size, max(index.size // _SAMPLES, _SAMPLE_LETTERS))
        homes = ends.searchsorted(places, "right")
        starts = places - (ends - lengths)[homes]
        letters = np.concatenate(
            [
                index.letters(home, start, start + _SAMPLE_LETTERS)
                for home, start in zip(homes.tolist(), starts.tolist(), strict=True)
            ]
        )
        _rarities[index] = weigh(letters, np.array([0, len(letters)])).rarity
    return _rarities[index]
