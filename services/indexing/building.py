"""Build one segment from texts that are read as it goes. Only their letters stay in memory."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pecia.services.indexing import planning
from pecia.shared.compute.arrays import UInt8s, UInt16s
from pecia.shared.compute.memory_tuning import release_freed_pages
from pecia.shared.compute.parallel import batches, parallel_map, spread
from pecia.shared.contracts.folding import FoldingOptions
from pecia.shared.errors import TooLargeError
from pecia.shared.segments.codes import PADDING, Coding, read_only
from pecia.shared.segments.offsets import Packed, packed
from pecia.shared.segments.sorting import sorted_suffixes
from pecia.shared.segments.tree import samples_of
from pecia.shared.text.folding import folding

# Characters folded and packed in one go, within the processor's cache.
_BATCH = 1 << 18
# Batches whose letters are given up together, once they have their codes.
_CODED_AT_ONCE = 64
# A place takes 32 bits. Only texts made of long ligatures could fold into more letters.
_MOST_LETTERS = 1 << 32


def build_segment(
    groups: Iterable[Mapping[int, str]], options: FoldingOptions, spare: int
) -> Iterator[tuple[str, NDArray[Any]]]:
    """The parts of each column, for `layout.encode`. Texts are keyed by their serials."""
    serials: list[int] = []
    lengths, landmarks = [np.empty(0, np.int64)], [np.empty((4, 0), np.uint32)]
    letters, word_bits = [], [np.empty(0, np.uint8)]
    used = np.arange(1 << 16) == 0
    size = marked = 0
    yield "marks", np.empty(0, np.uint16)
    for group in groups:
        serials += sorted(group)
        texts = [group[serial] for serial in sorted(group)]
        runs = batches([len(text) + 1 for text in texts], _BATCH)
        for part in spread(partial(_packed, options), [texts[r.start : r.stop] for r in runs]):
            if size + len(part.letters) >= _MOST_LETTERS:
                raise TooLargeError("the texts fold into too many letters for one segment")
            yield "marks", part.marks
            landmarks.append(part.landmarks + np.array([[size], [marked], [0], [0]], np.uint32))
            lengths.append(part.lengths)
            letters.append(part.letters)
            word_bits.append(part.word_bits)
            used |= part.used
            size, marked = size + len(part.letters), marked + len(part.marks)
    yield "landmarks", np.concatenate(landmarks, axis=1)
    yield from (("word_bits", part) for part in word_bits)
    del landmarks, word_bits
    yield "serials", np.array(serials, np.int64)
    yield "lengths", np.concatenate(lengths)
    coding = Coding(np.flatnonzero(used).astype(np.uint16))
    yield "alphabet", coding.alphabet
    codes = _codes(coding, letters)
    yield "codes", codes
    yield from _tree(codes, coding.shift, planning.places_sorted_at_once(spare - codes.nbytes))


def _packed(options: FoldingOptions, texts: Sequence[str]) -> Packed:
    return packed(folding(options).fold(texts))


def _codes(coding: Coding, letters: list[UInt16s]) -> UInt8s:
    """Empties `letters` as it goes, so that the text is never in memory twice."""
    bounds = np.cumsum([0, *map(len, letters)]) << coding.shift
    codes = np.zeros(bounds[-1] + (PADDING << coding.shift), np.uint8)

    def fill(at: int) -> None:
        codes[bounds[at] : bounds[at + 1]] = coding.encode(letters[at])

    while letters:
        first = max(len(letters) - _CODED_AT_ONCE, 0)
        parallel_map(fill, range(first, len(letters)))
        del letters[first:]
        if first:
            release_freed_pages()
    return read_only(codes)


def _tree(codes: UInt8s, shift: int, at_once: int) -> Iterator[tuple[str, NDArray[Any]]]:
    samples, rank = [np.empty(0, np.int64)], 0
    yield "suffixes", np.empty(0, np.uint32)
    for part in sorted_suffixes(codes, shift, at_once):
        yield "suffixes", part
        samples.append(samples_of(codes, shift, part, rank))
        rank += len(part)
    yield from (("samples", part) for part in samples)
