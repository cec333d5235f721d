"""Turn arrays of matches and families into the records that users get."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from pecia.services.alignment.families.choosing import chosen_families
from pecia.services.alignment.families.figures import figures_of, is_form, text_part
from pecia.services.alignment.families.gathering import Families
from pecia.services.alignment.passages.finding import Found
from pecia.shared.compute.arrays import Int64s
from pecia.shared.contracts.exports import ExportFormat
from pecia.shared.contracts.families import FamilyChoice
from pecia.shared.contracts.held import HeldDocument
from pecia.shared.contracts.operation import File
from pecia.shared.contracts.passages import (
    MAX_COMPLETE_FAMILY,
    Family,
    Findings,
    FindOptions,
    FindSummary,
    Match,
    Passage,
    Span,
    how_found,
)
from pecia.shared.pages.places import DocumentLookup, has_places, lookup_of
from pecia.shared.text.dates import UnreadDates
from pecia.shared.text.language_mix import has_several_languages
from pecia.shared.text.own_columns import own_columns

# Records take twenty times the memory of their rows, so they are made this many at a time.
_BATCH = 20_000


def findings_of(
    summary: FindSummary,
    matches: Callable[[], Iterator[Match]],
    families: Callable[[], Iterator[Family]],
    formats: Sequence[ExportFormat],
    documents: Sequence[HeldDocument],
) -> Findings:
    """A streamed reply. Its records are made as they are read, and again for each export."""
    exports: Iterable[File] = []
    if formats:
        from pecia.shared.writers.exports import export_files

        exports = export_files(formats, matches, families, lookup_of(documents))
    return Findings.model_construct(
        summary=summary, matches=matches(), families=families(), exports=exports
    )


def match_records(
    documents: Sequence[HeldDocument], found: Found, family_ids: Sequence[str | None]
) -> Iterator[Match]:
    ids = [document.id for document in documents]
    paged = {one.id: one for one in documents if has_places(one)}
    for first in range(0, len(found), _BATCH):
        rows = slice(first, first + _BATCH)
        sides = zip(found.documents[rows].T, found.offsets[rows].swapaxes(0, 1), strict=True)
        a, b = (
            list(map(Span, map(ids.__getitem__, places.tolist()), *offsets.T.tolist()))
            for places, offsets in sides
        )
        lookup = DocumentLookup(paged.__getitem__, kept=1)
        placed = [span for span in (*a, *b) if span.document in paged] if paged else []
        for span in sorted(placed, key=lambda span: span.document):
            span.places = tuple(lookup.places(span))
        similarity, parts = found.similarity[rows].tolist(), found.parts[rows].records()
        pairs = found.language_pairs(rows)
        how = zip(*map(how_found, pairs), strict=True) if any(pairs) else ()
        yield from map(Match, a, b, similarity, family_ids[rows], parts, *how)


def family_records(
    documents: Sequence[HeldDocument],
    families: Families,
    ids: Sequence[str],
    chosen: Iterable[int] | None = None,
) -> Iterator[Family]:
    """As yet without their texts and sources."""
    columns = lru_cache(_BATCH)(lambda place: own_columns(documents[place].metadata))
    figures = figures_of(documents, families.passages, families.bounds)
    counts = np.column_stack([figures.documents, figures.series, figures.days])
    forms, copies = is_form(figures), np.column_stack([families.passages, families.parts])
    links = families.links[:, 0].searchsorted(np.arange(len(families) + 1))
    for at in range(len(families)) if chosen is None else chosen:
        passages = []
        for place, start, end, *part in copies[slice(*families.bounds[at : at + 2])].tolist():
            one = documents[place]
            described = one.text[start:end], one.series, one.title, one.date
            passages.append(
                Passage(
                    one.id, start, end, *described, metadata=columns(place), part=text_part(*part)
                )
            )
        if families.languages is not None:
            for copy, tag in zip(passages, families.languages[families.bounds[at] :], strict=False):
                copy.language = tag.decode() or None
        family = Family(ids[at], len(passages), passages, len(passages) > MAX_COMPLETE_FAMILY)
        family.documents, family.series, family.days = counts[at].tolist()
        family.form, family.edited = bool(forms[at]), bool(families.edited[at])
        family.length = max(one.end - one.start for one in passages)
        related = families.links[links[at] : links[at + 1], 1].tolist()
        family.related = sorted((ids[one] for one in related), key=int)
        yield family


def narrowed(
    documents: Sequence[HeldDocument],
    found: Found,
    families: Families,
    summary: FindSummary,
    wanted: FamilyChoice,
) -> tuple[list[int], Int64s, FindSummary]:
    """The families asked for in their order, the rows of their matches, and a summary of those."""
    chosen = chosen_families(documents, families, wanted)
    if len(chosen) == len(families):
        return chosen.tolist(), np.arange(len(found)), summary
    rows = np.flatnonzero(np.isin(families.of_matches, chosen))
    note = f"The filters leave out {len(families) - len(chosen):,} of {len(families):,} families."
    counts = {
        "matched_documents": len(np.unique(found.documents[rows])),
        "matches": len(rows),
        "families": len(chosen),
        "notes": [*summary.notes, note],
    }
    return chosen.tolist(), rows, summary.model_copy(update=counts)


def summarise(
    documents: Sequence[HeldDocument], options: FindOptions, found: Found, families: Families
) -> FindSummary:
    return FindSummary(
        documents=len(documents),
        characters=sum(len(one.text) for one in documents),
        matched_documents=len(np.unique(found.documents)),
        matches=len(found),
        families=len(families),
        notes=notes_on(documents, options, matched=len(found) > 0),
    )


def notes_on(
    documents: Sequence[HeldDocument], options: FindOptions, *, matched: bool
) -> list[str]:
    series = [one.series for one in documents if one.series]
    unread = UnreadDates(one.date_as_written for one in documents if not one.date)
    notes = unread.notes()
    if len(set(series)) < len(series) and not options.within_series:
        notes.append(
            "Documents of one series were not matched with each other; --within-series does that."
        )
    if options.within_days is not None and (undated := sum(not one.date for one in documents)):
        notes.append(f"--within-days leaves out documents without a date: {undated:,}.")
    if not options.seeks_meaning and has_several_languages([one.text for one in documents]):
        notes.append(
            "The documents are in several languages; --translations also finds what was translated."
        )
    if not matched:
        notes.append(_why_nothing(documents, options))
    return notes


def _why_nothing(documents: Sequence[HeldDocument], options: FindOptions) -> str:
    with_text = [one for one in documents if any(map(str.isalnum, one.text[:]))]
    if not with_text:
        return "No document has any text."
    if len(with_text) == 1 and not options.repeats:
        return "Only one document has text; --repeats finds what it repeats within itself."
    series = {one.series for one in with_text}
    if len(series) == 1 and all(series) and not options.within_series:
        return "All the documents are of one series, so none was compared."
    if options.within_days is not None:
        return "No passage is shared by documents as close in time as --within-days asks."
    if options.min_length or options.tolerance is not None or options.preset == "verbatim":
        return "No shared passage is as long and as close as the options ask."
    return "No passage is shared beyond chance; --min-length 20 looks for short phrases."
