"""Where two versions of a text differ."""

from dataclasses import dataclass


@dataclass(slots=True)
class Difference:
    """Words of the first text, and those that stand for them in the second. Either may be empty."""

    a_start: int
    a_end: int
    b_start: int
    b_end: int
