"""The reference work: its documents in order, each read only if it is quoted."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate

from pecia.services.alignment.quotations.citing import Citable
from pecia.services.alignment.quotations.ranking import Borrowing
from pecia.services.alignment.quotations.units import Unit, work_of
from pecia.shared.contracts.held import HeldDocument

# Several Bibles, whether they come as books or as verses.
_CHARACTERS_KEPT, _LEAST_DOCUMENTS_KEPT = 1 << 24, 2048
# A match is cited for the index, and again for its record.
_CITATIONS_KEPT = 1 << 14


class Reference:
    """`works` and `lengths` have an entry for each document, and `document` fetches one."""

    def __init__(
        self, works: list[str], lengths: list[int], document: Callable[[int], HeldDocument]
    ) -> None:
        self.works = works
        self.offsets = [0, *accumulate(lengths)]
        kept = max(len(lengths) * _CHARACTERS_KEPT // (self.offsets[-1] + 1), _LEAST_DOCUMENTS_KEPT)
        self.citable = lru_cache(kept)(lambda number: Citable(document(number)))
        self._cited = lru_cache(_CITATIONS_KEPT)(
            lambda number, spans: self.citable(number).cited(spans)
        )

    @classmethod
    def of(cls, documents: Sequence[HeldDocument]) -> "Reference":
        works = [work_of(one.id, one.title, one.metadata)[0] for one in documents]
        return cls(works, [len(one.text) for one in documents], documents.__getitem__)

    def cited(self, match: Borrowing) -> list[Unit]:
        return self._cited(match.source, tuple((one.b_start, one.b_end) for one in match.parts))
