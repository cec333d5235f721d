"""Turn ranked places into the quotations that users get."""

import re
from collections.abc import Iterable, Iterator

from pecia.services.alignment.quotations.citing import Citable, citation
from pecia.services.alignment.quotations.ranking import Ranked
from pecia.services.alignment.quotations.reference import Reference
from pecia.shared.contracts.held import HeldDocument
from pecia.shared.contracts.passages import how_found
from pecia.shared.contracts.quotations import Quotation, QuotedSource

# Characters given on either side of a quotation, less a word that this would cut.
_AROUND = 70
_CUT_AT_START, _CUT_AT_END = re.compile(r"\A\S{0,20}\s+"), re.compile(r"\s+\S{0,20}\Z")


def quotation_records(
    document: HeldDocument, places: Iterable[Ranked], reference: Reference
) -> Iterator[Quotation]:
    text, quoting = document.text[:], Citable(document)
    for place in places:
        start, end = place[0].a_start, place[0].a_end
        before, after = text[max(start - _AROUND, 0) : start], text[end : end + _AROUND]
        yield Quotation(
            document=document.id,
            start=start,
            end=end,
            text=text[start:end],
            sources=_sources(place, reference),
            before=_CUT_AT_START.sub("", before) if start > _AROUND else before,
            after=_CUT_AT_END.sub("", after) if end + _AROUND < len(text) else after,
            citation=citation(quoting.cited([(start, end)])),
            series=document.series,
            title=document.title,
            date=document.date,
        )


def _sources(place: Ranked, reference: Reference) -> list[QuotedSource]:
    """A verse that has the words twice is one source."""
    sources: dict[tuple[int, str], QuotedSource] = {}
    for match in place:
        document, units = reference.citable(match.source), reference.cited(match)
        name, start, end = citation(units), match.b_start, match.b_end
        passages = [citation([one]) for one in units]
        source = QuotedSource(
            name, document.id, start, end, document.text[start:end], match.similarity, passages
        )
        source.by = how_found(match.languages)[0]
        sources.setdefault((match.source, name), source)
    return list(sources.values())
