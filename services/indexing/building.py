"""Build one segment from texts. Time and memory depend on those texts alone."""

from collections.abc import Mapping

import numpy as np

from pecia.shared.compute.arrays import Bools, Int32s, Int64s, UInt8s, UInt16s, UInt32s
from pecia.shared.compute.kernels import kernel
from pecia.shared.contracts.folding import FoldingOptions
from pecia.shared.segments.layout import Columns
from pecia.shared.segments.offsets import MAX_STEP, MAX_WIDTH, STEP_SHIFT, WIDTH_SHIFT
from pecia.shared.segments.segment import field_bits
from pecia.shared.segments.tree import BLOCK_SHIFT, GRAM, gram_hash, gram_tag, home_slot
from pecia.shared.text.folding import folding
from pecia.shared.text.scanning import WORD

# Reading one letter's offsets unpacks at most this many before it.
_LANDMARK_SPACING = 256
# At this load a lookup that fails reads about one cache line of slots.
_LOAD = 0.75


def build_segment(texts: Mapping[int, str], options: FoldingOptions) -> Columns:
    """`texts` are keyed by their serials."""
    serials = sorted(texts)
    folded = folding(options).fold([texts[serial] for serial in serials])
    bounds = folded.bounds + np.arange(len(folded.bounds))
    # The padding lets kernels read a whole n-gram at any place.
    letters, marks = np.zeros((2, bounds[-1] + GRAM), np.uint16)
    listed = np.zeros(len(folded.letters), np.bool_)
    _pack(
        folded.letters,
        folded.breaks,
        folded.starts,
        folded.ends,
        folded.bounds,
        letters,
        marks,
        listed,
    )
    landmarks = np.flatnonzero(listed)
    offsets = folded.starts[landmarks], folded.ends[landmarks]
    landmarks += folded.bounds.searchsorted(landmarks, "right") - 1
    size = len(folded.letters)
    del folded, listed
    suffixes = _sort_suffixes(letters)[len(letters) - size :]
    owners = bounds.searchsorted(np.arange(0, bounds[-1], 1 << BLOCK_SHIFT), "right") - 1
    return Columns(
        np.array(serials, np.int64),
        bounds,
        letters,
        suffixes,
        _gram_table(letters, suffixes),
        owners.astype(np.int32),
        marks,
        landmarks,
        *offsets,
    )


def _sort_suffixes(letters: UInt16s) -> UInt32s:
    from pydivsufsort import divsufsort

    used = np.zeros(1 << 16, np.bool_)
    used[letters] = True
    # Most collections use under 256 letters, and bytes sort twice as fast.
    ranks = (np.cumsum(used) - 1).astype(np.uint8 if used.sum() <= 256 else np.uint16)
    suffixes: Int32s = divsufsort(ranks[letters])
    return suffixes.astype(np.int32, copy=False).view(np.uint32)


def _gram_table(letters: UInt16s, suffixes: UInt32s) -> Int64s:
    firsts = np.empty(len(suffixes) + 1, np.int32)
    count = _cut_nodes(letters, suffixes, firsts)
    slots = np.zeros(int(count / _LOAD) + 2, np.int64)
    _fill_slots(letters, suffixes, firsts[: count + 1], field_bits(len(letters)), slots)
    return slots


@kernel
def _pack(
    source: UInt16s,
    breaks: UInt8s,
    starts: Int32s,
    ends: Int32s,
    bounds: Int64s,
    letters: UInt16s,
    marks: UInt16s,
    listed: Bools,
) -> None:
    """Copy the letters with a gap after each text, write their marks, and flag the landmarks."""
    for text in range(len(bounds) - 1):
        for at in range(bounds[text], bounds[text + 1]):
            width, step = ends[at] - starts[at], starts[at] - starts[at - 1]
            fits = 0 < width <= MAX_WIDTH and 0 <= step <= MAX_STEP
            if not fits or (at - bounds[text]) % _LANDMARK_SPACING == 0:
                listed[at], width, step = True, 0, 0
            letters[at + text] = source[at]
            marks[at + text] = breaks[at] | width << WIDTH_SHIFT | step << STEP_SHIFT
        marks[bounds[text + 1] + text] = WORD


@kernel
def _cut_nodes(letters: UInt16s, suffixes: UInt32s, firsts: Int32s) -> int:
    """Write the first rank of each node at depth `GRAM`, then the end. Returns their number."""
    count = 0
    for rank in range(len(suffixes)):
        place, before, unlike = suffixes[rank], suffixes[rank - 1], int(rank == 0)
        for step in range(GRAM):
            unlike |= letters[place + step] ^ letters[before + step]
        firsts[count] = rank
        count += unlike != 0
    firsts[count] = len(suffixes)
    return count


@kernel
def _fill_slots(
    letters: UInt16s, suffixes: UInt32s, firsts: Int32s, bits: int, slots: Int64s
) -> None:
    for node in range(len(firsts) - 1):
        first = firsts[node] + 0
        value = gram_hash(letters, suffixes[first] + 0)
        if value >= 0:
            slot = home_slot(value, len(slots))
            while slots[slot]:
                slot = slot + 1 if slot + 1 < len(slots) else 0
            slots[slot] = (gram_tag(value, bits) << bits | first) << bits | firsts[node + 1] - first
