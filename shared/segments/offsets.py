"""The way back from letters to characters, in about half a byte a letter.

Most letters are plain: one character, straight after the letter before, with no break. Each other
letter has a mark, which packs its breaks, its width in characters, how far it starts after the
letter before, and how many plain letters follow it. A width of 0 makes it a landmark, which has
its place, the number of its mark, its start and its end in the four rows of `landmarks`.
"""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import Bools, Int32s, Int64s, UInt8s, UInt16s, UInt32s
from pecia.shared.compute.kernels import kernel
from pecia.shared.segments.codes import letter_at
from pecia.shared.text.folding import Folded
from pecia.shared.text.scanning import WORD

_BREAKS_MASK = 31
_WIDTH_SHIFT, _MAX_WIDTH = 5, 7
_STEP_SHIFT, _MAX_STEP = 8, 15
_RUN_SHIFT, _MAX_RUN = 12, 15
# Reading one letter's offsets passes over about this many before it, at the most.
_LANDMARK_SPACING = 512


class Packed(NamedTuple):
    """Some documents, as in a segment's `Columns`. `used` says which letters they have."""

    lengths: Int64s
    letters: UInt16s
    used: Bools
    word_bits: UInt8s
    marks: UInt16s
    landmarks: UInt32s


def bounds_of(lengths: Int64s) -> Int64s:
    """Where each document begins. One to eight zeros follow it, so that its bits fill bytes."""
    return np.append(0, np.cumsum((lengths | 7) + 1))


def packed(folded: Folded) -> Packed:
    lengths = np.diff(folded.bounds)
    bounds = bounds_of(lengths)
    letters, begins = np.zeros(bounds[-1], np.uint16), np.zeros(bounds[-1], np.bool_)
    used = np.zeros(1 << 16, np.bool_)
    marks, landmarks = np.empty(len(letters), np.uint16), np.empty((len(letters), 4), np.uint32)
    columns = folded.letters, folded.breaks, folded.starts, folded.ends, folded.bounds
    marked, listed = _pack(*columns, bounds, letters, begins, used, marks, landmarks)
    word_bits = np.packbits(begins, bitorder="little")
    return Packed(
        lengths, letters, used, word_bits, marks[:marked].copy(), landmarks[:listed].T.copy()
    )


@kernel
def _pack(
    source: UInt16s,
    breaks: UInt8s,
    starts: Int32s,
    ends: Int32s,
    bounds: Int64s,
    firsts: Int64s,
    letters: UInt16s,
    begins: Bools,
    used: Bools,
    marks: UInt16s,
    landmarks: UInt32s,
) -> tuple[int, int]:
    """Copy each text to its place in `firsts`. Returns the numbers of marks and of landmarks."""
    marked = listed = 0
    for text in range(len(bounds) - 1):
        mark = last_start = last_end = 0
        for number in range(bounds[text + 1] - bounds[text]):
            at, place = np.uint64(bounds[text] + number), np.uint64(firsts[text] + number)
            letters[place], begins[place], used[source[at]] = source[at], breaks[at] & WORD, True
            width, step = ends[at] - starts[at], starts[at] - last_start
            plain = (breaks[at] | (width ^ 1) | (starts[at] ^ last_end)) == 0
            plain &= mark >> _RUN_SHIFT < _MAX_RUN
            fits = (np.uint64(width - 1) < _MAX_WIDTH) & (np.uint64(step) <= _MAX_STEP)
            if not fits or number % _LANDMARK_SPACING == 0:
                landmarks[listed, 0], landmarks[listed, 1] = place, marked
                landmarks[listed, 2], landmarks[listed, 3] = starts[at], ends[at]
                listed, width, step, plain = listed + 1, 0, 0, False
            # Without a branch, which word starts would defeat.
            own = breaks[at] | width << _WIDTH_SHIFT | step << _STEP_SHIFT
            mark = own ^ (own ^ mark + (1 << _RUN_SHIFT)) & -np.int64(plain)
            marked += 1 - plain
            marks[np.uint64(marked - 1)] = mark
            last_start, last_end = starts[at], ends[at]
        begins[firsts[text] + bounds[text + 1] - bounds[text]] = True
    return marked, listed


@kernel
def unpack(
    codes: UInt8s,
    alphabet: UInt16s,
    shift: int,
    marks: UInt16s,
    landmarks: UInt32s,
    stretches: Int64s,
    letters: UInt16s,
    breaks: UInt8s,
    starts: Int32s,
    ends: Int32s,
) -> None:
    """Fill the columns of a `Folded` with stretches, each within one document.

    A column of `stretches` has the last landmark up to its first letter, that letter's place, the
    number of letters, and where they are to go.
    """
    for one in range(stretches.shape[1]):
        landmark, first, size = stretches[0, one], stretches[1, one], stretches[2, one]
        if not size:
            continue
        out = stretches[3, one] - first
        number, left = landmarks[1, landmark] - 1, 0
        start = end = 0
        for place in range(landmarks[0, landmark] + 0, first + size):
            # All ones for a letter that has a mark. A branch could not be predicted.
            marked = -int(left == 0)
            number -= marked
            mark = marks[np.uint64(min(number, len(marks) - 1))] + 0
            width = mark >> _WIDTH_SHIFT & _MAX_WIDTH
            start = end + (marked & start + (mark >> _STEP_SHIFT & _MAX_STEP) - end)
            end = start + 1 + (marked & width - 1)
            left += (marked & (mark >> _RUN_SHIFT) + 1) - 1
            if end == start:
                start, end = landmarks[2, landmark], landmarks[3, landmark]
                landmark = min(landmark + 1, landmarks.shape[1] - 1)
            if place >= first:
                at = np.uint64(out + place)
                letters[at] = letter_at(codes, alphabet, shift, place)
                breaks[at], starts[at], ends[at] = mark & marked & _BREAKS_MASK, start, end
