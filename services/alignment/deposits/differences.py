"""Whether two texts that are much alike differ in anything of substance.

Misreadings are scattered over a text, a letter or two at a time. Their number says how many changed
words and figures can be put down to OCR too. Where there are none, every such change counts.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import compress

import numpy as np
from rapidfuzz.distance import Levenshtein

from pecia.services.alignment.deposits import fitted
from pecia.services.alignment.deposits.stretches import as_rows, covered_within, mask_of, runs_of
from pecia.services.alignment.deposits.templates import is_notice
from pecia.services.alignment.deposits.texts import Text
from pecia.shared.compute.arrays import Bools, Int64s
from pecia.shared.sequences.anchors import anchored_runs
from pecia.shared.text.scanning import WORD

_ANCHOR, _GRAM = 12, 8
# No scan runs this far without a dozen letters right, and aligning it would take long.
_LONGEST_GAP = 20_000
_FIGURE = re.compile(r"(?:(?<![^\s(\[=:;|])(?:[-−–]|[<>≤≥] ?))?(?<![\w.,])\.?\d+(?:[.,]\d+)*%?")
_PLAIN_FIGURE = str.maketrans("−–", "--", " ")

_Span = tuple[int, int]


def are_identical(one: str, other: str) -> bool:
    first, second = (unicodedata.normalize("NFC", text).split() for text in (one, other))
    return first == second


def difference(deposit: Text, source: Text, template: Bools, parts: Int64s) -> str | None:
    """The first that is found, as a sentence.

    `template` marks letters of the deposit, and `parts` are those of all matches between the two.
    """
    ours, theirs = (
        _Side(deposit, template, parts[:, 0]),
        _Side(source, np.zeros(len(source), np.bool_), parts[:, 1]),
    )
    edits = _compared(ours, theirs)
    size = max(len(ours.letters), 1)
    noise = edits.scattered / size
    is_scan = noise >= fitted.SCAN_NOISE
    added, dropped = ours.new_stretches(theirs, is_scan), theirs.new_stretches(ours, is_scan)
    longest = (fitted.LOST_LINES if is_scan else fitted.NEW_PASSAGE) / deposit.density
    if max(added, default=0) >= longest:
        return f"It has {sum(added):,} letters that the other lacks."
    if max(dropped, default=0) >= longest:
        return f"It lacks {sum(dropped):,} letters of the other."
    if figures := _changed_figures(ours, theirs, noise):
        return f"{figures:,} of its figures differ{'s' * (figures == 1)}."
    debris = fitted.PAGE_DEBRIS * size if deposit.shown.locator or source.shown.locator else 0
    reworded = edits.replaced + max(edits.inserted + sum(added) + sum(dropped) - debris, 0)
    misread = size * max(fitted.MISREAD_WORDS, fitted.MISREAD_PAIRS * noise**2)
    if reworded > min(edits.scattered, misread):
        return f"Words differ, by about {math.ceil(reworded):,} letters."
    return None


@dataclass
class _Edits:
    """Counts of letters: those that differ singly, and those of words."""

    scattered: int = 0
    replaced: int = 0
    inserted: int = 0


@dataclass
class _Side:
    """A text without its furniture. `apart` are the stretches that the other has not there."""

    text: Text
    template: Bools
    shared: Int64s
    apart: list[_Span] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.places = np.flatnonzero(~self.text.furniture)
        whole = self.text.folded.string()
        kept, dropped = (
            runs_of(one).tolist() for one in (~self.text.furniture, self.text.furniture)
        )
        self.letters = "".join(whole[start:end] for start, end in kept)
        self._furniture = [whole[start:end] for start, end in dropped]
        self.ignored = self.template[self.places]

    def new_stretches(self, other: "_Side", is_scan: bool) -> list[int]:
        """The lengths of those that are neither a cover sheet nor elsewhere in the other text."""
        elsewhere = {
            piece[at : at + _GRAM]
            for piece in {*other._furniture, *(other.letters[a:b] for a, b in other.apart)}
            for at in range(len(piece) - _GRAM + 1)
        }
        lengths = []
        for start, end in self.apart:
            if self._is_cover_sheet(start, end) or self._is_repeated(start, end):
                self.ignored[start:end] = True
            known = (at for at in range(start, end) if self.letters[at : at + _GRAM] in elsewhere)
            moved = mask_of(as_rows((at - start, at - start + _GRAM) for at in known), end - start)
            sizes = np.diff(runs_of(~moved & ~self.ignored[start:end]))[:, 0]
            # Text that has moved shows holes where it is misread, and ragged ends.
            least = (fitted.NEW_PASSAGE if is_scan else _GRAM) if moved.any() else 1
            lengths.append(int(sizes[sizes >= least].sum()))
        return lengths

    def figures(self) -> list[str]:
        """With their signs and points, which folding drops, and without page numbers."""
        text, counted = self.text, np.zeros(len(self.text) + 1, np.bool_)
        counted[self.places[~self.ignored]] = True
        found = list(_FIGURE.finditer(text.plain))
        letters = text.folded.starts.searchsorted([one.start() for one in found])
        # One in boilerplate has no letters.
        kept = counted[letters] & (
            np.append(text.folded.starts, 0)[letters] < [one.end() for one in found]
        )
        figures = list(compress(found, kept))
        paged = [_may_number_page(one) for one in figures]
        is_column = sum(paged) * fitted.SHORTEST_PAGE > len(text.plain)
        return [
            one[0].translate(_PLAIN_FIGURE)
            for one, alone in zip(figures, paged, strict=True)
            if is_column or not alone
        ]

    def is_word(self, start: int, end: int) -> bool:
        """Whether these letters, or as many a step earlier or later, are whole words."""
        breaks = self.text.folded.breaks[self.places[max(start - 1, 0) : end + 2]] & WORD
        return bool((breaks[: start - end] & breaks[end - start :]).any())

    def _is_repeated(self, start: int, end: int) -> bool:
        """Whether a long stretch matches another place, as a page that was scanned twice does."""
        if end - start < fitted.LOST_LINES:
            return False
        first, last = ends = self.places[[start, end - 1]]
        unshared = last - first - covered_within(self.shared, ends)
        return bool(unshared < fitted.NEW_PASSAGE)

    def _is_cover_sheet(self, start: int, end: int) -> bool:
        outer = start <= fitted.OVERRUN or end >= len(self.letters) - fitted.OVERRUN
        if not outer or end - start > 2 * fitted.EDGE:
            return False
        return is_notice(self.text, int(self.places[start]), int(self.places[end - 1]) + 1)


def _may_number_page(figure: re.Match[str]) -> bool:
    text, (start, end) = figure.string, figure.span()
    before, after = text[max(start - 1, 0) : start], text[end : end + 1]
    return figure[0].isdecimal() and before in "\n\f" and after in "\r\n\f"


def _gaps(ours: _Side, theirs: _Side) -> Iterator[tuple[_Span, _Span]]:
    """What lies between the runs of letters that both have."""
    if ours.letters == theirs.letters:
        return
    one, other = (side.text.folded.letters[side.places] for side in (ours, theirs))
    a, b, length = anchored_runs(one, other, _ANCHOR)
    here = zip([0, *(a + length).tolist()], [*a.tolist(), len(one)], strict=True)
    there = zip([0, *(b + length).tolist()], [*b.tolist(), len(other)], strict=True)
    yield from zip(here, there, strict=True)


def _compared(ours: _Side, theirs: _Side) -> _Edits:
    """Count the small differences, and give each side its larger ones as `apart`."""
    edits = _Edits()
    for (a, a_end), (b, b_end) in _gaps(ours, theirs):
        one, other = ours.letters[a:a_end], theirs.letters[b:b_end]
        if not (one or other) or (one and ours.ignored[a:a_end].all()):
            continue
        shorter, longer = sorted((len(one), len(other)))
        if longer >= _ANCHOR and (
            longer > _LONGEST_GAP
            or longer - shorter >= fitted.NEW_PASSAGE
            or 2 * Levenshtein.distance(one, other) > longer
        ):
            ours.apart += [(a, a_end)] * bool(one)
            theirs.apart += [(b, b_end)] * bool(other)
        elif (one + other).isdecimal():
            continue
        elif (
            shorter == 0
            and longer > 1
            and (ours.is_word(a, a_end) if one else theirs.is_word(b, b_end))
        ):
            edits.inserted += longer
        else:
            _count(one, other, edits)
    return edits


def _count(one: str, other: str, edits: _Edits) -> None:
    """Changes of digits are left to the comparison of figures."""
    size, last = 0, 0
    steps = [(edit.tag, edit.src_pos, edit.dest_pos) for edit in Levenshtein.editops(one, other)]
    for tag, here, there in [*steps, ("end", len(one) + 3, 0)]:
        if here - last > 2:
            edits.replaced += size * (size >= fitted.WORD_EDITS)
            edits.scattered += size * (size < fitted.WORD_EDITS)
            size = 0
        changed = one[here : here + (tag != "insert")] + other[there : there + (tag != "delete")]
        size, last = size + (not changed.isdecimal()), here


def _changed_figures(ours: _Side, theirs: _Side, noise: float) -> int:
    """How many stand in the place of another, if that is more than OCR would account for."""
    one, other = ours.figures(), theirs.figures()
    if one == other:
        return 0
    changed = min((Counter(one) - Counter(other)).total(), (Counter(other) - Counter(one)).total())
    if not (ours.apart or theirs.apart) and len(one) == len(other) and not noise:
        changed = sum(a != b for a, b in zip(one, other, strict=True))
    misread = fitted.MISREAD_FIGURES * noise * sum(map(len, one))
    misread += len(ours.letters) / fitted.STRAY_FIGURE
    allowed = misread + 3 * math.sqrt(misread) if noise >= fitted.SCAN_NOISE else 0
    return changed if changed > allowed else 0
