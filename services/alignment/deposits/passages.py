"""Cut a source's matches down to the passages that a person could be asked about.

What is left out goes first. So do stock phrases, which any two texts of one field share, and titles
that the source only cites.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from pecia.services.alignment.deposits import fitted
from pecia.services.alignment.deposits.stretches import covered, covered_within, mask_of, runs_of
from pecia.services.alignment.deposits.texts import Other, Text
from pecia.shared.compute.arrays import Bools, Int64s
from pecia.shared.sequences.anchors import anchored_runs
from pecia.shared.text.scanning import PARAGRAPH, SENTENCE

_ANCHOR = 8


@dataclass(frozen=True)
class Cutter:
    """`shared` are the letters that any source has. With `phrases`, short matches count too."""

    deposit: Text
    counted: Bools
    shared: Bools
    phrases: bool

    def parts(self, other: Other) -> dict[int, Int64s]:
        """By the row of each match that counts, what is left of its parts."""
        parts = other.passages.parts.in_order()
        left = {}
        for row, whole in enumerate(parts.by_match()):
            masks = [self.counted[start:end] for start, end in whole[:, 0].tolist()]
            if all(mask.all() for mask in masks):
                left[row] = whole
            elif sum(mask.sum() for mask in masks) * self.deposit.density >= fitted.OVERRUN:
                left[row] = np.concatenate(
                    [self._cut(other, *one) for one in zip(whole, masks, strict=True)]
                )
        if self.phrases:
            return {row: one for row, one in left.items() if len(one)}
        left = {row: self._without_phrases(one) for row, one in left.items() if len(one)}
        passages = {row for row, one in left.items() if self._is_passage(one)}
        # Telling a citation means reading the source, so one without a passage is spared that.
        kept = [row for row, one in left.items() if passages and len(one)]
        kept = [row for row in kept if not self._is_cited(other, left[row])]
        return {row: left[row] for row in kept} if passages.intersection(kept) else {}

    def _cut(self, other: Other, part: Int64s, kept: Bools) -> Int64s:
        """The runs of a part that are kept, with their places in the other text."""
        (a, a_end), (b, b_end) = part.tolist()
        if kept.all() and a_end - a >= fitted.PATCHWORK:
            return part[None]
        runs = runs_of(kept)
        runs = runs[(runs[:, 1] - runs[:, 0]) * self.deposit.density >= fitted.SCRAP]
        here, there, length = anchored_runs(
            self.deposit.folded.letters[a:a_end], other.letters[b:b_end], _ANCHOR
        )
        # A match may run on past a footer through text that is alike only by chance.
        exact = covered_within(np.stack([here, here + length], axis=1), runs)
        sizes = runs[:, 1] - runs[:, 0]
        runs = runs[(exact >= fitted.LEAST_EXACT * sizes) | (sizes >= fitted.PATCHWORK)]
        ours, theirs = (
            np.concatenate([[0], np.stack([one, one + length], axis=1).ravel(), [size]])
            for one, size in ((here, a_end - a), (there, b_end - b))
        )
        # The middles of the first and last letter keep to their own side of an insertion.
        last = np.array([0, 1])
        mapped = np.interp(runs - last + 0.5, ours, theirs).astype(np.int64)
        return np.stack([runs + a, np.minimum(mapped + b, b_end - 1) + last], axis=1)

    def _runs(self, parts: Int64s) -> list[Int64s]:
        """The parts, in groups that have only a few words between them."""
        edges, density = self._before[parts[:, 0]].tolist(), self.deposit.density
        gaps = [after[0] - before[1] for before, after in pairwise(edges)]
        cuts = [at for at, gap in enumerate(gaps, 1) if gap * density > fitted.FEW_WORDS]
        return [parts[first:last] for first, last in pairwise([0, *cuts, len(parts)])]

    def _length(self, parts: Int64s) -> float:
        return covered(parts[:, 0]) * self.deposit.density

    def _without_phrases(self, parts: Int64s) -> Int64s:
        if self._is_rewording(parts):
            return parts
        runs = (
            one
            for one in self._runs(parts)
            if self._length(one) >= fitted.PHRASE or self._fills(one)
        )
        return np.concatenate([parts[:0], *runs])

    def _is_rewording(self, parts: Int64s) -> bool:
        """Whether much is shared over a long stretch, though not in long runs."""
        hull = int(self._before[parts[:, 0, 1].max()] - self._before[parts[0, 0, 0]])
        return self._length(parts) >= max(fitted.PATCHWORK, hull * self.deposit.density / 2)

    def _is_passage(self, parts: Int64s) -> bool:
        return len(parts) > 0 and (
            self._is_rewording(parts)
            or any(
                self._length(run) >= fitted.PASSAGE or self._is_sentence(run) or self._fills(run)
                for run in self._runs(parts)
            )
        )

    def _is_sentence(self, run: Int64s) -> bool:
        start, end = run[0, 0, 0], run[:, 0, 1].max()
        breaks = self.deposit.folded.breaks
        begins = breaks[start] & (SENTENCE | PARAGRAPH)
        return bool(begins and (end == len(breaks) or breaks[end] & SENTENCE))

    def _fills(self, run: Int64s) -> bool:
        """Whether it lies in a patchwork of short pieces, or is most of a very short deposit."""
        inside = any(self._patchworks[start:end].any() for start, end in run[:, 0].tolist())
        return bool(inside or 2 * covered(run[:, 0]) >= self._before[-1])

    def _is_cited(self, other: Other, parts: Int64s) -> bool:
        if self._length(parts) > fitted.LEAST_DRESSED_UP or self._before[-1] < 2 * covered(
            parts[:, 0]
        ):
            return False
        letters = int(parts[:, 1, 0].min()), int(parts[:, 1, 1].max())
        lists, (start, end) = (
            other.text.references_around(*letters),
            other.text.folded.span(*letters),
        )
        return bool(len(lists) and 2 * covered_within(lists, np.array([start, end])) > end - start)

    @cached_property
    def _before(self) -> Int64s:
        return np.append(0, self.counted.cumsum())

    @cached_property
    def _patchworks(self) -> Bools:
        """The letters of long stretches in which one shared piece follows another."""
        runs = runs_of(self.shared & self.counted)
        apart = np.flatnonzero((runs[1:, 0] - runs[:-1, 1]) * self.deposit.density > fitted.SCRAP)
        joined = np.stack(
            [np.append(runs[:1, 0], runs[apart + 1, 0]), np.append(runs[apart, 1], runs[-1:, 1])],
            axis=1,
        )
        long = joined[np.diff(joined)[:, 0] * self.deposit.density >= fitted.PATCHWORK]
        return mask_of(long, len(self.counted))
