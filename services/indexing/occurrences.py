"""Every place where a phrase stands, by its folded letters or as it is written."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import regex

from pecia.shared.compute.arrays import Bools, Int64s, UInt16s
from pecia.shared.segments.index import Index
from pecia.shared.text.folding import Folded

# Interior words of this many letters pick out few enough documents to read.
_SELECTIVE = 6


class Occurrences(NamedTuple):
    """In the order of documents and places. `whole` ones neither begin nor end inside a word."""

    documents: Int64s
    starts: Int64s
    ends: Int64s
    whole: Bools

    @classmethod
    def none(cls) -> "Occurrences":
        nothing = np.empty(0, np.int64)
        return cls(nothing, nothing, nothing, nothing > 0)

    def only(self, which: Bools | Int64s | slice) -> "Occurrences":
        return Occurrences(
            self.documents[which], self.starts[which], self.ends[which], self.whole[which]
        )

    def by_document(self) -> tuple["Occurrences", Int64s]:
        """Each document's first occurrence, and how many it has."""
        edges = np.ones(len(self.documents) + 1, np.bool_)
        edges[1:-1] = self.documents[1:] != self.documents[:-1]
        bounds = np.flatnonzero(edges)
        return self.only(bounds[:-1]), bounds[1:] - bounds[:-1]


def folded_occurrences(index: Index, phrase: UInt16s, allowed: Bools | None = None) -> Occurrences:
    leaves = index.occurrences(phrase, allowed)
    if not len(leaves.documents):
        return Occurrences.none()
    keys = np.sort(leaves.documents.astype(np.int64) << 32 | leaves.places)
    starts = keys & 0xFFFFFFFF
    return _described(index, keys >> 32, starts, starts + len(phrase))


def written_occurrences(
    index: Index,
    phrase: str,
    folded: Folded,
    texts_of: Callable[[Int64s], Iterable[tuple[int, str]]],
    *,
    match_case: bool,
    allowed: Bools | None = None,
) -> Occurrences:
    """Where the characters themselves stand, in either normal form and with any spacing.

    The index names the documents that can hold the phrase, and `texts_of` reads them in order.
    """
    stable = _stable_part(folded)
    if len(stable):
        holders = np.flatnonzero(np.bincount(index.occurrences(stable, allowed).documents))
    else:
        holders = np.flatnonzero(index.live if allowed is None else index.live & allowed)
    pattern = _pattern(phrase, match_case)
    rows = [np.empty((3, 0), np.int64)]
    for document, text in texts_of(holders):
        if spans := [match.span() for match in pattern.finditer(text, overlapped=True)]:
            letters, (starts, ends) = index.folded(document), np.array(spans).T
            firsts, lasts = (
                letters.ends.searchsorted(starts, "right"),
                letters.starts.searchsorted(ends),
            )
            rows.append(np.array([np.full(len(spans), document), firsts, lasts])[:, firsts < lasts])
    return _described(index, *np.concatenate(rows, axis=1))


def _described(index: Index, documents: Int64s, starts: Int64s, ends: Int64s) -> Occurrences:
    whole = index.begin_words(documents, starts) & index.begin_words(documents, ends)
    return Occurrences(documents, starts, ends, whole)


def _stable_part(phrase: Folded) -> UInt16s:
    """The letters that fold alike even if the phrase begins or ends inside a digraph."""
    words = phrase.word_bounds()
    if words[-2] - words[1] >= _SELECTIVE:
        return phrase.letters[words[1] : words[-2]]
    return phrase.letters[1:-1] if len(phrase.letters) > 2 else phrase.letters[:0]


def _pattern(phrase: str, match_case: bool) -> regex.Pattern[str]:
    forms = dict.fromkeys(
        [phrase, *(unicodedata.normalize(form, phrase) for form in ("NFC", "NFD"))]
    )
    either = "|".join(r"\s+".join(map(regex.escape, form.split())) for form in forms)
    # A letter that carries a further accent is another letter.
    return regex.compile(
        rf"(?:{either})(?!\p{{Diacritic}}(?<=\p{{M}}))", 0 if match_case else regex.IGNORECASE
    )
