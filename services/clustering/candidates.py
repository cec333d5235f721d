"""Find each form's likely partners by locality-sensitive hashing.

In each band a text takes one partner: the likest of the next few in its bucket. A bucket of any
size so costs time in proportion to its size, and its texts still end up connected.
"""

import numpy as np

from pecia.services.clustering import fitted
from pecia.services.clustering.corpus import Corpus
from pecia.services.clustering.minhash import ORDER_BITS, SKETCH_WORDS, VALUES
from pecia.services.clustering.seeds import pair_by_seeds
from pecia.shared.compute.arrays import Float64s, Int32s, Int64s, UInt8s, UInt32s, UInt64s
from pecia.shared.compute.kernels import inner_kernel, kernel
from pecia.shared.compute.parallel import parallel_map, thread_count
from pecia.shared.progress import report

# The partners that the bands give a form. This bounds the memory, however low the threshold.
MAX_PARTNERS = 12
_CHANCE_AGREEMENT = 1 / 16
_BANDS_AT_ONCE = 8
_FIRST_BIT_OF_EACH_VALUE = np.uint64(0x1111111111111111)
_LOW_VALUES = np.uint64(0x0F0F0F0F0F0F0F0F)
_EACH_BYTE = np.uint64(0x0101010101010101)


def find_partners(corpus: Corpus, weakest: Float64s) -> Int32s:
    """For each form, a row of the forms that may reach its `weakest` similarity, padded with -1.

    Those that it may be a noisy copy of follow them.
    """
    partners = _by_bands(corpus, weakest)
    forms, keys = corpus.seeded_forms()
    if len(forms) > 1:
        _append(pair_by_seeds(keys, corpus.lengths[forms]), forms, partners)
    return partners


def _by_bands(corpus: Corpus, weakest: Float64s) -> Int32s:
    sketches = corpus.sketches(SKETCH_WORDS)
    estimate = np.maximum(weakest - fitted.SKETCH_ERROR, 0)
    least = (VALUES * (estimate + (1 - estimate) * _CHANCE_AGREEMENT)).astype(np.uint8)
    least = least[corpus.form_of_set]
    del estimate, weakest
    partners = np.full((len(corpus.copies), MAX_PARTNERS + fitted.SEED_PARTNERS), -1, np.int32)
    strengths = np.zeros((len(partners), MAX_PARTNERS), np.uint8)

    def search(band: int) -> tuple[Int32s, UInt8s]:
        return pair_band(corpus.keys(band), corpus.set_numbers, sketches, least)

    at_once = min(thread_count(), _BANDS_AT_ONCE)
    for first in range(0, corpus.bands, at_once):
        report("Finding candidates", first, corpus.bands)
        for found in parallel_map(search, range(corpus.bands)[first : first + at_once]):
            _admit(*found, corpus.form_of_set, partners, strengths)
    return partners


def pair_band(
    keys: UInt32s, numbers: Int32s, sketches: UInt64s, least: UInt8s
) -> tuple[Int32s, UInt8s]:
    """For each set, its partner in this band and how many values they agree in; 0 if none."""
    count = len(sketches) - 1
    entries = np.empty(count, np.uint64)
    _pack(keys, numbers, entries)
    entries.sort()
    partners, agreements = np.empty(count, np.int32), np.zeros(count, np.uint8)
    _pair_neighbours(entries, sketches, least, partners, agreements)
    return partners, agreements


@kernel
def _pack(keys: UInt32s, numbers: Int32s, entries: UInt64s) -> None:
    size = 0
    for at, number in enumerate(numbers):
        if number >= 0:
            entries[size] = np.uint64(keys[at]) << np.uint64(32) | np.uint64(number)
            size += 1


@inner_kernel
def _agreement(sketches: UInt64s, one: np.uint32, other: np.uint32) -> int:
    differing = np.uint64(0)
    for word in range(SKETCH_WORDS):
        bits = sketches[one, word] ^ sketches[other, word]
        bits |= bits >> np.uint64(2)
        differing += (bits | bits >> np.uint64(1)) & _FIRST_BIT_OF_EACH_VALUE
    by_byte = (differing & _LOW_VALUES) + (differing >> np.uint64(4) & _LOW_VALUES)
    return VALUES - int(by_byte * _EACH_BYTE >> np.uint64(56))


@kernel
def _pair_neighbours(
    entries: UInt64s, sketches: UInt64s, least: UInt8s, partners: Int32s, agreements: UInt8s
) -> None:
    bucket_shift = np.uint64(32 + ORDER_BITS)
    for at, entry in enumerate(entries):
        one, best, partner = np.uint32(entry), 0, np.uint32(0)
        for after in range(at + 1, min(at + 1 + fitted.NEXT_IN_BUCKET, len(entries))):
            if (entries[after] ^ entry) >> bucket_shift:
                break
            other = np.uint32(entries[after])
            agreement = _agreement(sketches, one, other)
            if agreement > best:
                best, partner = agreement, other
        if best and best >= least[one]:
            partners[one], agreements[one] = partner, best


@kernel
def _admit(
    found: Int32s, agreements: UInt8s, form_of_set: Int32s, partners: Int32s, strengths: UInt8s
) -> None:
    """Add one band's partners to the rows.

    In a full row the first half stays, so that weak links between tight groups survive. The
    second half keeps the strongest.
    """
    for one, agreement in enumerate(agreements):
        if agreement == 0:
            continue
        form, partner = form_of_set[one], form_of_set[found[one]]
        known = False
        for slot in range(MAX_PARTNERS):
            known |= partners[form, slot] == partner
        if known:
            continue
        weakest = 0
        for slot in range(MAX_PARTNERS):
            if slot == MAX_PARTNERS // 2 or strengths[form, slot] < strengths[form, weakest]:
                weakest = slot
            if strengths[form, slot] == 0:
                break
        if agreement > strengths[form, weakest]:
            partners[form, weakest], strengths[form, weakest] = partner, agreement


@kernel
def _append(found: Int32s, forms: Int64s, partners: Int32s) -> None:
    """Add the partners that a row lacks. `found` has a row for each of `forms`, and names those."""
    for index, form in enumerate(forms):
        for other in found[index]:
            if other >= 0:
                slot = 0
                while partners[form, slot] >= 0 and partners[form, slot] != forms[other]:
                    slot += 1
                partners[form, slot] = forms[other]
