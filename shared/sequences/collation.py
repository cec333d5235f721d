"""An alignment table of several witnesses."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Segment:
    """One place in the text, and the tokens that each witness has there.

    A token keeps the space that follows it, so a witness's tokens join to its text.
    """

    readings: Sequence[Sequence[str]]
    lemma: str | None = None
    certainty: float | None = None
    kind: str | None = None


@dataclass(frozen=True, slots=True)
class Collation:
    """Named witnesses and the segments in which they are aligned."""

    witnesses: Sequence[str]
    segments: Sequence[Segment]

    def text_of(self, witness: int) -> str:
        """Join the tokens of one witness."""
        return "".join(token for segment in self.segments for token in segment.readings[witness])
