"""Find the words of a decision again in another build of the edition.

Builds are compared letter by letter, without spaces, as they cut the same text into other words.
A decision's own letters are those that are left between what stood before it and what stood after.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, product

import numpy as np
from rapidfuzz.distance import Levenshtein

from pecia.services.consensus.anchoring.places import Anchor, Place, anchor_of
from pecia.services.consensus.symbols import code_points
from pecia.services.consensus.text.typography import bare
from pecia.shared.compute.arrays import Int32s
from pecia.shared.compute.kernels import kernel
from pecia.shared.sequences.anchors import anchored_runs

# These were chosen by reading decisions carried between builds of the `finn` and `fraktur` scans.
# Words in a row that tie two builds together, and how far from there a decision is looked for.
_TIE_WORDS, _SLACK_WORDS = 3, 25
# Letters on either side that choose the place, and the nearest of them, which vouch for it.
_SIDE, _NEAR = 48, 16
# The share of wrong letters up to which a side, or the decision's own wording, is still there.
_WRONG_IN_SIDE, _WRONG_IN_WORDING = 0.35, 0.5
# Costs, in wrong letters. A doubtful letter is rather left outside the decision than taken in.
_OWN_LETTER, _CUT_IN_A_WORD, _LOST_NEIGHBOUR, _OTHER_WORDING = 1.1, 1.5, 1.5, 0.5
# Stands before and after the text, so that its ends are context like any other.
_EDGE = "\0" * _SIDE


def _letters(text: str) -> str:
    """One for each character that is not a space."""
    return "".join(bare(text).replace("İ", "i").lower().split())


class Relocation:
    """From the words of one build to those of the next.

    `wordings` are other forms that the words may have taken, such as the one that was decided.
    """

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        self.old, self._new = old, new
        self._numbers: dict[str, int] = {}
        self._new_codes = self._coded(new)
        a, b, length = anchored_runs(self._coded(old), self._new_codes, _TIE_WORDS)
        self._in_old, self._in_new = [0, *a.tolist(), len(old)], [0, *b.tolist(), len(new)]
        self._lengths = [0, *length.tolist(), 0]

    def follow(
        self, place: Place, wordings: Iterable[str] = (), after: Place | None = None
    ) -> Place | None:
        """The new place for an old one, in the same order of the text, and not before `after`."""
        firsts, ends = self._guesses(place.first), self._guesses(place.end)
        guesses = [(first, end) for first, end in product(firsts, ends) if first <= end]
        return self._best(anchor_of(self.old, place), wordings, guesses, after)

    def search(self, anchor: Anchor, wordings: Iterable[str] = ()) -> Place | None:
        """A place anywhere in the text that is new or has moved."""
        codes = self._coded([*anchor.before, *anchor.inside, *anchor.after])
        a, b, length = anchored_runs(codes, self._new_codes, _TIE_WORDS)
        if not len(a):
            return None
        shifts = b - a
        together = np.abs(shifts - shifts[length.argmax()]) <= _SLACK_WORDS + len(anchor.inside)
        if 3 * length[together].sum() < len(codes) - len(anchor.inside):
            return None
        first, size = len(anchor.before), len(anchor.inside)
        moves = dict.fromkeys(shifts[together].tolist())
        guesses = [(first + by, first + by + size) for by in moves]
        place = self._best(anchor, wordings, guesses, None)
        # Text that both builds share is another occurrence of the same words, such as a refrain.
        return None if place is None or self._is_unchanged(place) else place

    def _coded(self, words: Sequence[str]) -> Int32s:
        numbers = self._numbers
        codes = {
            word: numbers.setdefault(_letters(word), len(numbers)) for word in dict.fromkeys(words)
        }
        return np.array([codes[word] for word in words], np.int32)

    def _guesses(self, word: int) -> list[int]:
        """Where an old word may be, counted from the ties before and after it."""
        left = bisect_right(self._in_old, word) - 1
        inside = word <= self._in_old[left] + self._lengths[left]
        ties = [left] if inside and self._lengths[left] else [left, left + 1]
        ties = [tie for tie in ties if tie < len(self._in_old)]
        return list(dict.fromkeys(self._in_new[tie] + word - self._in_old[tie] for tie in ties))

    def _is_unchanged(self, place: Place) -> bool:
        tie = bisect_right(self._in_new, max(place.first - _TIE_WORDS, 0)) - 1
        return place.end + _TIE_WORDS <= self._in_new[tie] + self._lengths[tie]

    def _best(
        self,
        anchor: Anchor,
        wordings: Iterable[str],
        guesses: Iterable[tuple[int, int]],
        after: Place | None,
    ) -> Place | None:
        sought = _Sought(anchor, wordings)
        found = [
            sought.fit(_Window(self._new, first, end), after)
            for first, end in guesses
            if end - first <= sought.most_letters + len(anchor.inside) + _SLACK_WORDS
        ]
        return min(filter(None, found), key=lambda one: one[0], default=(0, None))[1]


class _Window:
    """The letters around words `first:end`, and the offsets among them at which words meet."""

    def __init__(self, words: Sequence[str], first: int, end: int) -> None:
        self._words = words
        reach = _SLACK_WORDS + _SIDE
        self._low = min(max(first - reach, 0), len(words) - 1)
        high = min(max(end + reach, self._low + 1), len(words))
        lead = _EDGE * (self._low == 0)
        own = [_letters(word) for word in words[self._low : high]]
        self.letters = lead + "".join(own) + _EDGE * (high == len(words))
        self._starts = list(accumulate(map(len, own), initial=len(lead)))
        # A word of the edition may hold several, where one witness's phrase was taken whole.
        pieces = (_letters(piece) for word in words[self._low : high] for piece in word.split())
        self.joints = set(accumulate(map(len, pieces), initial=len(lead)))
        self.guess = self._offset(first)
        self.starts, self.ends = (
            range(self._offset(word - _SLACK_WORDS), self._offset(word + _SLACK_WORDS) + 1)
            for word in (first, end)
        )

    def _offset(self, word: int) -> int:
        return self._starts[min(max(word - self._low, 0), len(self._starts) - 1)]

    def end_of(self, place: Place) -> int:
        rest = "" if place.stop is None else self._words[place.end - 1][place.stop :]
        return self._offset(place.end) - len(_letters(rest))

    def place(self, start: int, end: int, *, ends_line: bool) -> Place:
        """A place without letters goes with the word after it, unless it ends a line."""
        if start == end > self._starts[0] and (ends_line or start == self._starts[-1]):
            word, at = self._character(start - 1)
            return Place(word, word + 1, at + 1, at + 1)
        first, at = self._character(start)
        if start == end:
            return Place(first, first + 1, at, at)
        last, stop = self._character(end - 1)
        return Place(
            first, last + 1, at, stop + 1 if self._words[last][stop + 1 :].strip() else None
        )

    def _character(self, offset: int) -> tuple[int, int]:
        index = bisect_right(self._starts, offset) - 1
        word = self._words[self._low + index]
        printed = [at for at, character in enumerate(word) if not character.isspace()]
        return self._low + index, printed[offset - self._starts[index]]


class _Sought:
    def __init__(self, anchor: Anchor, wordings: Iterable[str]) -> None:
        self._before, self._after = "".join(anchor.before), "".join(anchor.after)
        self._wording = _letters("".join(anchor.inside))
        ends, opens = (
            "".join(part).endswith(("\n", "\t")) for part in (anchor.inside, anchor.before)
        )
        self._ends_line = ends and not opens
        self._wordings = {_letters(one): _OTHER_WORDING for one in wordings} | {self._wording: 0}
        longest = max(map(len, self._wordings))
        # Nothing fits anywhere, so struck words that are still there must be preferred to it.
        if "" in self._wordings:
            self._wordings[""] = _OTHER_WORDING * longest
        # More than this is a passage that the new build has put in among the words.
        self.most_letters = int(1.25 * longest) + _NEAR

    @cached_property
    def _sides(self) -> list[tuple[str, str]]:
        """Each side's letters and its nearest word's, read towards the decision."""
        before = [_letters(word) for word in self._before.split()]
        after = [_letters(word)[::-1] for word in reversed(self._after.split())]
        return [((_EDGE + "".join(side))[-_SIDE:], "".join(side[-1:])) for side in (before, after)]

    def fit(self, window: _Window, after: Place | None) -> tuple[tuple[float, ...], Place] | None:
        """The best place in a window, and its costs, if the passage is there."""
        text, size = window.letters, len(window.letters)
        (left, left_word), (right, right_word) = self._sides
        to_left, left_there = _side(left, left_word, text)
        to_right, right_there = (one[::-1] for one in _side(right, right_word, text[::-1]))
        cuts = np.full(size + 1, _CUT_IN_A_WORD)
        cuts[list(window.joints)] = 0
        lowest = window.end_of(after) if after else 0
        starts = np.array([at for at in window.starts if at >= lowest], np.int64)
        ends = np.array(window.ends)
        lengths = ends - starts[:, None]
        there = left_there[starts, None] | right_there[ends]
        rows, columns = np.nonzero(there & (lengths >= 0) & (lengths <= self.most_letters))
        starts, ends = starts[rows], ends[columns]
        outside = (to_left + cuts)[starts] + (to_right + cuts)[ends]
        best: tuple[tuple[float, int, int], int, int] | None = None
        for at in np.argsort(outside, kind="stable").tolist():
            if best and outside[at] > best[0][0]:
                break
            start, end = int(starts[at]), int(ends[at])
            cost = round(outside[at] + self._compared(text[start:end])[0], 6)
            costs = cost, abs(end - start - len(self._wording)), abs(start - window.guess)
            if best is None or costs < best[0]:
                best = costs, start, end
        if best is None:
            return None
        costs, start, end = best
        sides_there = left_there[start] and right_there[end]
        start, end = self._trimmed(window, start, end)
        if not sides_there and self._compared(text[start:end])[1] > _WRONG_IN_WORDING:
            return None
        return costs, window.place(start, end, ends_line=self._ends_line)

    def _trimmed(self, window: _Window, start: int, end: int) -> tuple[int, int]:
        """Without the words that the new build has gained beside the decision's."""

        def fit(span: tuple[int, int]) -> tuple[float, float]:
            return self._compared(window.letters[span[0] : span[1]])

        while joints := [at for at in window.joints if start < at < end]:
            shorter = min((min(joints), end), (start, max(joints)), key=lambda one: fit(one)[::-1])
            if fit(shorter)[0] >= fit((start, end))[0] - _OTHER_WORDING:
                return start, end
            start, end = shorter
        is_far_longer = end - start > 2 * max(map(len, self._wordings)) + 2
        return (start, start) if is_far_longer and fit((start, end))[1] == 1 else (start, end)

    def _compared(self, letters: str) -> tuple[float, float]:
        """The cost of taking these letters for the decision's, and the share that is wrong."""
        costs, shares = [], [1.0]
        for wording, extra in self._wordings.items():
            ours, theirs = _ends(wording), _ends(letters)
            distance = Levenshtein.distance(ours, theirs)
            costs.append(extra + _OWN_LETTER * distance)
            shares += [distance / max(len(ours), len(theirs))] if ours else []
        return min(costs), min(shares)


def _ends(letters: str) -> str:
    """The middle of a long passage says nothing of where it ends."""
    return letters if len(letters) <= 2 * _SIDE else letters[:_SIDE] + letters[-_SIDE:]


def _side(context: str, neighbour: str, text: str) -> tuple[np.ndarray, np.ndarray]:
    """For each offset: the cost of the context ending there, and whether it does end there."""
    codes = code_points(text)
    far, near, word = (
        _errors_up_to(code_points(part), codes) for part in (context, context[-_NEAR:], neighbour)
    )
    # Beyond half of its letters a side is missing, and how much so is chance.
    cost = np.minimum(far, _SIDE // 2) + _LOST_NEIGHBOUR * (word > 0)
    return cost, (near <= _WRONG_IN_SIDE * _NEAR) | (far <= _WRONG_IN_SIDE * _SIDE) & (word == 0)


@kernel
def _errors_up_to(pattern: Int32s, text: Int32s) -> Int32s:
    """For each offset, the edit distance from `pattern` to the nearest text that ends there."""
    row = np.zeros(len(text) + 1, np.int32)
    for at in range(len(pattern)):
        diagonal, row[0] = row[0], at + 1
        for column in range(len(text)):
            changed = diagonal + (pattern[at] != text[column])
            diagonal = row[column + 1]
            row[column + 1] = min(changed, diagonal + 1, row[column] + 1)
    return row
