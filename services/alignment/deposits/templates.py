"""Template text, learned at each check from the documents that share it. Nothing is stored.

That many have a passage does not make it a template: it must also read like a notice, or stand in
the front or back matter of every one of them.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import regex

from pecia.services.alignment.deposits import fitted
from pecia.services.alignment.deposits.notices import notice_signs
from pecia.services.alignment.deposits.stretches import best_runs, covered_before, runs_of
from pecia.services.alignment.deposits.texts import Other, Text
from pecia.shared.compute.arrays import Bools, Float64s, Int64s
from pecia.shared.text.characters import STOPS
from pecia.shared.text.scanning import LINE, PARAGRAPH, SENTENCE

_WORD = regex.compile(r"\p{L}+")
_STOP = regex.compile(rf"[{STOPS}]\W*$")
_SHORT_LINE = 60
# A formula counts only if one of this many holders has it, as the depositor may have put it in.
_HOLDERS_ASKED = 5


def templates_in(deposit: Text, others: Sequence[Other], widespread: float) -> Bools:
    """Which letters are template text. `widespread` is how many works make much of a collection."""
    found = np.zeros(len(deposit), np.bool_)
    if not others:
        return found
    sentences = _Sentences(deposit, others)
    notices = sentences.notices()
    marked = np.zeros_like(notices)
    for first, last in runs_of(notices).tolist():
        marked[first:last] = sentences.is_convincing(first, last)
    for first, last in sentences.common_runs():
        marked[first:last] |= sentences.is_matter(first, last, notices, marked, widespread)
    return marked.repeat(np.diff(sentences.bounds))


def is_notice(text: Text, start: int, end: int) -> bool:
    """Whether letters that no other document has read like a cover sheet from end to end."""
    signs = list(notice_signs(text.folded, start, end, text.fold))
    weight = sum(fitted.FORMULA if formula else fitted.NOTICE_WORD for *_, formula in signs)
    return any(formula for *_, formula in signs) and weight >= (end - start) * text.density


class _Sentences:
    """The deposit's sentences and labels. `held[other, sentence]` says who has most of each."""

    def __init__(self, deposit: Text, others: Sequence[Other]) -> None:
        self._deposit, self._others = deposit, others
        apart = deposit.furniture | deposit.references
        begins = deposit.folded.breaks & (SENTENCE | PARAGRAPH) != 0
        begins[1:] |= apart[1:] != apart[:-1]
        begins[0] = True
        self.bounds = np.append(np.flatnonzero(begins), len(deposit))
        self._lengths = lengths = np.diff(self.bounds)
        self._apart = apart[self.bounds[:-1]]
        shares = (np.diff(covered_before(one.shared, self.bounds)) for one in others)
        self._held = np.array([2 * one >= lengths for one in shares])
        self._touched = (
            np.diff(covered_before(np.concatenate([one.shared for one in others]), self.bounds)) > 0
        )
        self._counts = self._held.sum(axis=0)
        own = lengths * ~self._apart
        # Versions of the deposit have all of it, and show nothing.
        self._unrelated = np.array([2 * own[held].sum() < own.sum() for held in self._held])
        self._formulas = np.zeros(len(lengths), np.int64)
        self._before = np.append(0, own.cumsum()) * deposit.density

    def notices(self) -> Bools:
        """Shared sentences that read like a notice, and are common or near either end."""
        outer = np.minimum(self._before[:-1], self._before[-1] - self._before[1:]) < fitted.EDGE
        open_to = self._counts >= fitted.COMMON
        for first, last in runs_of(self._counts > 0).tolist():
            inner = slice(first, last)
            # A version of a book shares one run from end to end.
            is_long = 2 * self._lengths[inner].sum() > len(self._deposit) > fitted.LONGEST_NOTICE
            open_to[inner] |= outer[inner] if is_long else outer[inner].any()
        # Authors' addresses are made of shared pieces, such as "University of".
        for at in np.flatnonzero(
            self._touched & ~open_to & (self._before[:-1] < fitted.EDGE)
        ).tolist():
            open_to[at] = not self._is_prose(at)
        found = np.zeros(len(open_to), np.bool_)
        for first, last in runs_of(open_to).tolist():
            scores, convincing = self._scores(first, last)
            runs = best_runs(scores, fitted.LEAST_NOTICE)
            for start, end in runs:
                found[first + start : first + end] = convincing[start:end].any()
            self._fill(found, first, last)
        return found

    def _fill(self, found: Bools, first: int, last: int) -> None:
        """Add the sentences between notices, and those that finish their paragraphs."""
        runs = runs_of(found[first:last]) + first
        if not len(runs):
            return
        places = self.bounds * self._deposit.density
        ends = places[runs]
        dense = np.diff(ends).sum() >= fitted.NOTICE_SHARE * (ends[-1, 1] - ends[0, 0])
        for (_, start), (end, _) in pairwise(runs.tolist()):
            is_licence = dense and len(runs) > fitted.COMMON
            found[start:end] = is_licence or places[end] - places[start] <= fitted.WITHIN_NOTICE
        breaks = np.append(self._deposit.folded.breaks, PARAGRAPH)[self.bounds[first : last + 1]]
        paragraphs = np.flatnonzero(breaks & PARAGRAPH) + first
        for start, end in pairwise(paragraphs.tolist()):
            rest = np.diff(places[start : end + 1])[~found[start:end]].sum()
            found[start:end] |= found[start:end].any() and rest <= fitted.WITHIN_NOTICE

    def is_convincing(self, first: int, last: int) -> bool:
        """Whether a run that reads like a notice is one, and not prose on the same subject."""
        prose = [self._is_prose(at) for at in range(first, last)]
        lengths = self._lengths[first:last] * self._deposit.density
        before, after = self._before[first], self._before[-1] - self._before[last]
        short = min(fitted.SHORT_NOTICE, before + after)
        # Names and addresses need no formula, but prose may be put in capitals.
        size = max(lengths[prose].sum(), lengths.sum() - short)
        needed = fitted.FORMULAS_IF_INNER
        # A note of a few lines is no body for its licence to stand in the middle of.
        if _is_outer(before, after) or min(before, after) < fitted.WITHIN_NOTICE:
            needed = fitted.FORMULAS_IF_SHORT if size <= short else fitted.FORMULAS_IF_OUTER
        return bool(fitted.FORMULA * self._formulas[first:last].sum() >= needed * size)

    def common_runs(self) -> Iterator[tuple[int, int]]:
        """Runs of sentences that several unrelated works have, and much the same ones."""
        held = self._held[self._unrelated]
        common = (held.sum(axis=0) >= fitted.COMMON) & ~self._apart
        for first, last in runs_of(common).tolist():
            before, after = held[:, first : last - 1], held[:, first + 1 : last]
            changes = 3 * (before & after).sum(axis=0) < 2 * (before | after).sum(axis=0)
            yield from pairwise([first, *(np.flatnonzero(changes) + first + 1).tolist(), last])

    def is_matter(
        self, first: int, last: int, notices: Bools, marked: Bools, widespread: float
    ) -> bool:
        """Whether a common run is front or back matter, or the rest of a notice."""
        lengths = self._lengths[first:last]
        if 2 * lengths[marked[first:last]].sum() >= lengths.sum():
            return True
        start, end = self.bounds[[first, last]].tolist()
        holders = np.flatnonzero(
            self._unrelated & (2 * (self._held[:, first:last] @ lengths) >= end - start)
        )
        edges = [_is_at_edge(self._others[at], start, end) for at in holders.tolist()]
        if not edges or end - start < fitted.SCRAP:
            return False
        if not _is_outer(self._before[first], self._before[-1] - self._before[last]):
            return False
        prose = [self._is_prose(at) for at in range(first, last)]
        if 2 * lengths[prose].sum() < lengths.sum():
            return 2 * sum(edges) > len(edges)
        # One document that has it in its body may be where the others copied it from.
        if not all(edges):
            return False
        if notices[first:last].any() or self._has_own_page(start, end):
            return True
        breaks = np.append(self._deposit.folded.breaks, LINE)
        stands_alone = breaks[start] & breaks[end] & LINE
        return bool(stands_alone) and len(edges) >= max(widespread, fitted.WIDESPREAD)

    def _scores(self, first: int, last: int) -> tuple[Float64s, Bools]:
        """Each sentence's score as a notice, and whether it could vouch for one."""
        deposit, bounds = self._deposit, self.bounds[first : last + 1]
        prose = np.array([self._is_prose(at) for at in range(first, last)])
        scores = -np.diff(bounds) * deposit.density * np.where(prose, 1, fitted.NOT_PROSE)
        convincing, seen = np.zeros(len(prose), np.bool_), set()
        for start, end, formula in notice_signs(
            deposit.folded, bounds[0], bounds[-1], deposit.fold
        ):
            at = int(bounds.searchsorted(start, "right")) - 1
            letters = deposit.folded.letters[start:end].tobytes()
            if (at, letters) in seen or (formula and not self._is_held(first + at, letters)):
                continue
            seen.add((at, letters))
            scores[at] += fitted.FORMULA if formula else fitted.NOTICE_WORD
            self._formulas[first + at] += formula
            convincing[at] |= formula or not prose[at]
        return scores, convincing

    def _is_held(self, sentence: int, letters: bytes) -> bool:
        holders = np.flatnonzero(self._held[:, sentence])[:_HOLDERS_ASKED].tolist()
        return any(letters in self._others[at].letters.tobytes() for at in holders)

    def _is_prose(self, sentence: int) -> bool:
        """As against names, dates and labels, which have capitals or stand on short lines."""
        text = self._deposit.between(*self.bounds[sentence : sentence + 2].tolist()).rstrip()
        words = _WORD.findall(text)
        if 2 * sum(word[0].isupper() for word in words) > len(words):
            return False
        longest = max(map(len, text.splitlines())) * self._deposit.density
        return longest >= _SHORT_LINE or bool(_STOP.search(text[-20:]))

    def _has_own_page(self, start: int, end: int) -> bool:
        """Whether it ends the first page or begins the last, as the text of a cover sheet does."""
        shown, folded = self._deposit.shown, self._deposit.folded

        def page(letter: int) -> int:
            places = shown.span(*folded.span(letter, letter + 1)).places
            return places[0].page if places else 0

        last = len(self._deposit) - 1
        opens = end <= last and page(0) == page(end - 1) != page(end)
        return opens or (start > 0 and page(last) == page(start) != page(start - 1))


def _is_at_edge(other: Other, start: int, end: int) -> bool:
    """Whether the other text has the deposit's letters `start:end` near one of its own ends."""
    parts: Int64s = other.passages.parts.spans
    inside = np.minimum(parts[:, 0, 1], end) - np.maximum(parts[:, 0, 0], start)
    (here, _), (there, _) = parts[inside.argmax()].tolist()
    before = there + start - here
    return _is_outer(before, len(other.letters) - before - (end - start))


def _is_outer(before: float, after: float) -> bool:
    return min(before, after) <= min(fitted.EDGE, fitted.EDGE_SHARE * max(before + after, 0))
