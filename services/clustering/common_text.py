"""Tell the links that rest only on text common to otherwise unlike texts, such as a licence.

Where linked texts prove unlike, the part that each has of its own is its body. A text then keeps
no link to one that lacks its body, so not even the bare licence can join two of them.

Each array has a row for each link and a column for each of its two sides. `own` holds masks of
the parts that the other side lacks, and `sizes` the lengths of the texts.
"""

import numpy as np

from pecia.services.clustering import fitted
from pecia.services.clustering.overlap import PARTS
from pecia.shared.compute.arrays import Bools, Float64s, Int64s, UInt64s


def by_common_text(ends: Int64s, own: UInt64s, sizes: Int64s) -> Bools:
    """Which links to cut. A link may be given twice, with its `ends` in the same order."""
    keys = ends[:, 0] << 32 | ends[:, 1]
    _, firsts, links = np.unique(keys, return_index=True, return_inverse=True)
    own, sizes = own[firsts], sizes[firsts]
    texts = np.unique(ends[firsts], return_inverse=True)[1].reshape(-1, 2)

    much = (_share(own) >= fitted.UNLIKE_SHARE) | _reach(own, sizes, *fitted.LONG_BODY)
    # A small body shows only where several texts have one: each differs from two or more there.
    recurring = own & _parts_in_more_than(1, texts, own)[texts]
    small = _lacked_bodies(texts, own, may_be_bodies(recurring, sizes))
    # But a garbled line is no body. The other text has there what its other partners have too.
    attested = (_share(own & ~recurring) * sizes)[:, ::-1] >= _share(own) * sizes / 2
    cut = _lacked_bodies(texts, own, much[:, 0] & much[:, 1]) | small & ~attested
    either: Bools = cut[:, 0] | cut[:, 1]
    return either[links]


def share_a_part(own: UInt64s) -> Bools:
    """Whether the two sides of each link have much in common, though one has parts of its own."""
    most = np.maximum(_share(own[:, 0]), _share(own[:, 1]))
    return (most > 0) & (most <= 1 - fitted.LEAST_COMMON_SHARE)


def may_be_bodies(own: UInt64s, sizes: Int64s) -> Bools:
    """Whether both sides of each link have more of their own than a heading."""
    each = _reach(own, sizes, *fitted.SMALL_BODY)
    return each[:, 0] & each[:, 1]


def _lacked_bodies(texts: Int64s, own: UInt64s, unlike: Bools) -> Bools:
    """Of each side: whether the `unlike` links show its body, and the other side lacks that."""
    shown = np.bincount(texts[unlike].ravel(), minlength=texts.max(initial=-1) + 1)
    bodies = _parts_in_more_than(shown // 2, texts, own * unlike[:, None])[texts]
    return unlike[:, None] | (_share(own & bodies) > _share(bodies) * fitted.LACKED_SHARE)


def _parts_in_more_than(times: int | Int64s, texts: Int64s, masks: UInt64s) -> UInt64s:
    """For each text, the parts that so many of its masks have."""
    order = np.argsort(texts, axis=None)
    starts = np.flatnonzero(np.diff(texts.ravel()[order], prepend=-1))
    masks, found = masks.ravel()[order], np.zeros(len(starts), np.uint64)
    for part in np.arange(PARTS, dtype=np.uint64):
        counts = np.add.reduceat(masks >> part & np.uint64(1), starts)
        found[counts > times] |= np.uint64(1) << part
    return found


def _reach(masks: UInt64s, sizes: Int64s, share: float, letters: int) -> Bools:
    return (_share(masks) >= share) & (_share(masks) * sizes >= letters)


def _share(masks: UInt64s) -> Float64s:
    return np.bitwise_count(masks) / PARTS
