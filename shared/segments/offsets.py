"""The way back from letters to characters, in two bytes a letter.

`marks[i]` packs letter `i`'s breaks, its width in characters, and how far it starts after the
letter before. A width of 0 makes it a landmark, whose characters are listed in full.
"""

from pecia.shared.compute.arrays import Int32s, Int64s, UInt8s, UInt16s
from pecia.shared.compute.kernels import kernel

BREAKS_MASK = 31
WIDTH_SHIFT = 5
MAX_WIDTH = 15
STEP_SHIFT = 9
MAX_STEP = 127


@kernel
def unpack_marks(
    marks: UInt16s,
    landmarks: Int64s,
    landmark_starts: Int32s,
    landmark_ends: Int32s,
    landmark: int,
    first: int,
    breaks: UInt8s,
    starts: Int32s,
    ends: Int32s,
) -> None:
    """Fill the columns of the letters from `first` on, given the last landmark up to it."""
    start = end = 0
    for at in range(landmarks[landmark], first + len(breaks)):
        mark = marks[at]
        width = mark >> WIDTH_SHIFT & MAX_WIDTH
        if width:
            start += mark >> STEP_SHIFT
            end = start + width
        else:
            start, end = landmark_starts[landmark], landmark_ends[landmark]
            landmark += 1
        if at >= first:
            breaks[at - first], starts[at - first], ends[at - first] = (
                mark & BREAKS_MASK,
                start,
                end,
            )
