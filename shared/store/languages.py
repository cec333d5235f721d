"""Tags of languages in tables of whole numbers: a byte for each letter, and 0 for none."""

import numpy as np

from pecia.shared.compute.arrays import LANGUAGE, Int64s, Languages

_TAG = LANGUAGE.itemsize


def packed(rows: Languages) -> Int64s:
    """A number for each row of one or two tags."""
    whole = np.ascontiguousarray(rows, LANGUAGE).view(f"S{_TAG * rows.shape[1]}")
    return whole[:, 0].astype("S8").view("<i8")


def unpacked(numbers: Int64s) -> Languages:
    """Two tags for each number."""
    return numbers.astype("<i8").view("S8").astype(f"S{2 * _TAG}").view(LANGUAGE).reshape(-1, 2)


def number_of(tags: tuple[str, ...]) -> int:
    return int(packed(np.array([tags], LANGUAGE))[0]) if tags else 0


def tags_in(number: int) -> tuple[str, ...]:
    """Those of one number, which may be none."""
    return tuple(tag.decode() for tag in unpacked(np.array([number]))[0] if tag) if number else ()
