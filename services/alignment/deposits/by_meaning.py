"""Seek by meaning what letters have left of a deposit: in the collection, and in its batch."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pecia.services.alignment.deposits.disguises import replaced
from pecia.services.alignment.deposits.sources import SourceMaker
from pecia.services.alignment.deposits.stretches import as_rows, runs_of
from pecia.shared.compute.arrays import Bools, Int64s
from pecia.shared.context import Context
from pecia.shared.contracts.deposits import CheckOptions, Source
from pecia.shared.errors import ConflictError
from pecia.shared.meaning.matching import MeaningMatches, match_meaning
from pecia.shared.meaning.model import Model
from pecia.shared.segments.meaning import meaning_candidates
from pecia.shared.segments.view import View

# Without an index for meaning, each deposit is set against all the text, at about this many
# letters in a few seconds.
_MOST_WITHOUT_INDEX = 2_000_000


class Paired(NamedTuple):
    """A match by meaning. Pair `p` is characters `pairs[p, side]`, with the deposit as side 0."""

    pairs: Int64s
    similarity: float
    languages: tuple[str, ...]


def unexplained(maker: SourceMaker, sources: Iterable[Source]) -> str:
    """The deposit with blanks for what is left out, and for what these sources have of it.

    A blank ends a sentence, unless it stands for a running head or the like.
    """
    text = maker.deposit
    parts = (part for source in sources for match in source.matches for part in match.parts)
    blank = ~maker.counted | text.mask(as_rows((one.a_start, one.a_end) for one in parts))
    runs, starts = runs_of(blank), np.append(text.folded.starts, len(text.plain))
    blanks = (
        (start, (" " if text.furniture[first:last].all() else "\n") * (end - start))
        for (first, last), (start, end) in zip(runs.tolist(), starts[runs].tolist(), strict=True)
    )
    return replaced(text.plain, list(blanks))


def paired_in_collection(
    context: Context, view: View, model: Model, text: str, allowed: Bools, options: CheckOptions
) -> dict[int, list[Paired]]:
    """By the documents' numbers in the index."""
    if not any(map(str.isalpha, text)):
        return {}
    near = meaning_candidates(context, view, text, allowed, reworded=options.meaning)
    if near == {}:
        return {}
    if near is None and view.index.lengths[allowed].sum() > _MOST_WITHOUT_INDEX:
        raise ConflictError(
            "a collection of this size must first be indexed for translations and meaning: "
            f"pecia index meaning {view.collection.name}",
            field="collection",
        )
    numbers = np.flatnonzero(allowed) if near is None else np.array(sorted(near), np.int64)
    windows = [
        (number, start, whole[start:end])
        for number, whole in view.texts(numbers)
        for start, end in (near[number] if near else [(0, len(whole))])
    ]
    texts = [text, *(window for _, _, window in windows)]
    stored = np.arange(len(texts)) > 0
    searched = len(text) + int(view.index.lengths[allowed].sum())
    matches = match_meaning(
        model, texts, reworded=options.meaning, reference=stored, searched=searched
    )
    found = defaultdict(list)
    for ours, theirs, paired in _from_either_side(matches, options):
        if ours == 0:
            number, start, _ = windows[theirs - 1]
            found[number].append(paired._replace(pairs=paired.pairs + np.array([[0], [start]])))
    return found


def paired_in_batch(
    model: Model, texts: Sequence[str], options: CheckOptions
) -> list[dict[int, list[Paired]]]:
    """For each deposit, by the places of the others."""
    found: list[dict[int, list[Paired]]] = [defaultdict(list) for _ in texts]
    matches = match_meaning(model, texts, reworded=options.meaning)
    for ours, theirs, paired in _from_either_side(matches, options):
        found[ours][theirs].append(paired)
    return found


def _from_either_side(
    matches: MeaningMatches, options: CheckOptions
) -> Iterator[tuple[int, int, Paired]]:
    pairs = np.split(matches.parts.spans, matches.parts.counts.cumsum()[:-1])
    long_enough = np.diff(matches.offsets).min(axis=(1, 2)) >= (options.min_length or 0)
    for row in np.flatnonzero(long_enough).tolist():
        similarity = round(float(matches.similarity[row]), 4)
        languages = tuple(map(bytes.decode, matches.languages[row]))
        for step in (1, -1):
            ours, theirs = matches.texts[row, ::step].tolist()
            yield ours, theirs, Paired(pairs[row][:, ::step], similarity, languages[::step])
