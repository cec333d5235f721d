"""Check one deposit against one moment of a collection."""

from dataclasses import fields
from typing import NamedTuple

import numpy as np

from pecia.services.alignment.deposits.relations import covered, relation, reworded_share
from pecia.services.alignment.deposits.verdict import judged
from pecia.services.alignment.passages.boilerplate import without_boilerplate
from pecia.services.alignment.passages.finding import rules_for
from pecia.shared.compute.arrays import Bools, UInt16s
from pecia.shared.context import Context
from pecia.shared.contracts.deposits import CheckOptions, DepositCheck, DepositMatch, Source
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.operation import checked
from pecia.shared.contracts.paraphrase import PARAPHRASE, ParaphraseRequest
from pecia.shared.pages.places import Locator
from pecia.shared.readers.faults import text_faults
from pecia.shared.segments.diagonals import Places
from pecia.shared.segments.index import Index
from pecia.shared.segments.neighbours import Neighbours, find_neighbours
from pecia.shared.segments.passages import Passages, identical_copies, shared_passages
from pecia.shared.segments.view import Shown, View
from pecia.shared.segments.windows import windows_around
from pecia.shared.text.folding import Folded, join

# Documents that are judged for paraphrase.
_JUDGED = 10


class Checked(NamedTuple):
    """`serials` are those of the sources."""

    check: DepositCheck
    serials: list[int]


def check_deposit(
    context: Context, view: View, deposit: Document, options: CheckOptions
) -> Checked:
    known = [view.fold(one) for one in options.boilerplate]

    def proper(whole: Folded) -> Folded:
        return without_boilerplate(join([*known, whole]), len(known)) if known else whole

    def length(number: int) -> int:
        return len(proper(index.folded(number)).letters if known else index.letters(number))

    index, text = view.index, proper(view.fold(deposit.text))
    allowed = view.allowed(options, [*options.exclude, *[deposit.id] * options.exclude_self])
    copies, others = identical_copies(index, text, allowed, options.copies), allowed.copy()
    others[copies.documents] = False
    neighbours = find_neighbours(index, text.letters, others)
    passages, more_copies = _passages(index, text, neighbours.places, others, options)
    passages = Passages.joined([copies, passages])
    paged = deposit.layout or "\f" in deposit.text
    asked = Shown(
        deposit.id, deposit.text, {}, Locator(deposit.text, deposit.layout) if paged else None
    )
    by_source = passages.by_document()
    sources = {
        number: _source(
            asked, text, shown, index.letters(number), by_source[number], length(number)
        )
        for number, shown in view.each_shown(list(by_source))
    }
    if options.paraphrase:
        _add_verdicts(context, view, deposit, neighbours, sources)
    order = sorted(sources, key=lambda number: _precedence(sources[number]))
    note = None
    if not len(text.letters):
        note = "The deposit has no text. If it is a scan, it needs OCR first."
    elif more_copies:
        note = f"Some of it has more than {options.copies:,} copies. To list more, raise --copies."
    check = DepositCheck(
        id=deposit.id,
        coverage=round(covered(passages.parts.spans[:, 0]) / max(len(text.letters), 1), 4),
        sources=[sources[number] for number in order],
        note=note or view.why_none_allowed(allowed),
        unindexed=view.unindexed,
        verdict="new",
        letters=len(text.letters),
        unread=None if len(text.letters) else note,
        faults=text_faults(deposit.id, deposit.text, deposit.layout),
        thresholds=view.collection.review_thresholds,
    )
    for number, match in enumerate((one for source in check.sources for one in source.matches), 1):
        match.number = number
        if not options.texts:
            match.a_text = match.b_text = None
    return Checked(judged(check), index.serials[order].tolist())


def _passages(
    index: Index, text: Folded, places: Places, allowed: Bools, options: CheckOptions
) -> tuple[Passages, bool]:
    """What the text shares, and whether some of it has more copies than were wanted."""

    def seek(places: Places) -> tuple[Passages, bool]:
        windows, more_copies = windows_around(index, places, options.copies)
        found = shared_passages(index, text, windows, rules_for(options))
        shorter_sides = np.diff(found.offsets).min(axis=(1, 2))
        return found.only(shorter_sides >= (options.min_length or 0)), more_copies

    found, more_copies = seek(places)
    if more_copies:
        # The many copies of one passage may have displaced the sources of what lies beside it.
        grams, others = index.grams(text.letters), allowed.copy()
        for start, end in found.parts.spans[:, 0].tolist():
            grams.counts[start:end] = 0
        others[found.documents] = False
        beside, _ = seek(find_neighbours(index, text.letters, others, grams).places)
        found = Passages.joined([found, beside])
    return found, more_copies


def _add_verdicts(
    context: Context,
    view: View,
    deposit: Document,
    neighbours: Neighbours,
    sources: dict[int, Source],
) -> None:
    live = view.index.live
    likeliest = view.index.best(neighbours.chain_scores(len(live)), live, _JUDGED)
    for number, shown in view.each_shown(likeliest.tolist()):
        pair = {"id": shown.id, "a": deposit.text, "b": shown.text, "counts": False}
        verdict = context.call(PARAPHRASE, checked(ParaphraseRequest, pair))
        if verdict.reused and number not in sources:
            sources[number] = Source(shown.id, "quotes", 0, 0, 0, [], **shown.described)
        if number in sources:
            sources[number].paraphrase = verdict


def _source(
    asked: Shown, text: Folded, shown: Shown, stored: UInt16s, passages: Passages, length: int
) -> Source:
    """`length` is that of the `stored` letters without their boilerplate."""
    spans, shared = passages.spans, passages.parts.spans
    coverage = round(covered(shared[:, 0]) / len(text.letters), 4)
    source_coverage = round(min(covered(shared[:, 1]) / max(length, 1), 1), 4)
    lengths = spans[:, 0, 1] - spans[:, 0, 0]
    similarity = round(float(passages.similarity @ lengths / lengths.sum()), 4)
    kind = relation(
        coverage, source_coverage, similarity, lambda: reworded_share(text.letters, stored, spans)
    )
    matches = [
        DepositMatch(
            **{field.name: getattr(one, field.name) for field in fields(one)},
            letters=passages.parts[at : at + 1].spans[:, 0].ravel().tolist(),
            a_text=asked.text[one.a.start : one.a.end],
            b_text=shown.text[one.b.start : one.b.end],
        )
        for at, one in enumerate(asked.matches(shown, passages))
    ]
    return Source(shown.id, kind, coverage, source_coverage, similarity, matches, **shown.described)


def _precedence(source: Source) -> tuple[bool, float, float, str]:
    explained = source.coverage * source.similarity
    return source.relation != "duplicate", -explained, -source.source_coverage, source.document
