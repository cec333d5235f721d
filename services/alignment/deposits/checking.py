"""Check one deposit against one moment of a collection, and a batch of them against one another."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from pecia.services.alignment.deposits import fitted
from pecia.services.alignment.deposits.authors import authors_in
from pecia.services.alignment.deposits.counting import counting, left_out
from pecia.services.alignment.deposits.disguises import replaced, undisguised
from pecia.services.alignment.deposits.searching import (
    in_batch,
    in_collection,
    proper,
    stored_texts,
)
from pecia.services.alignment.deposits.sources import SourceMaker
from pecia.services.alignment.deposits.stretches import runs_of
from pecia.services.alignment.deposits.templates import templates_in
from pecia.services.alignment.deposits.texts import Text
from pecia.services.alignment.deposits.verdict import judged
from pecia.shared.compute.arrays import Bools
from pecia.shared.context import Context
from pecia.shared.contracts.deposits import CheckOptions, DepositCheck, Source
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.operation import checked
from pecia.shared.contracts.paraphrase import PARAPHRASE, ParaphraseRequest
from pecia.shared.contracts.read_report import TextFaults
from pecia.shared.pages.places import Locator, has_places
from pecia.shared.progress import as_one_step
from pecia.shared.readers.faults import text_faults
from pecia.shared.segments.neighbours import Neighbours
from pecia.shared.segments.view import Shown, View
from pecia.shared.text.folding import folding

# Documents that are judged for paraphrase.
_JUDGED = 10
_NO_TEXT = "The deposit has no text. If it is a scan, it needs OCR first."


class Checked(NamedTuple):
    """`serials` are those of the sources. A file that could not be read has no `maker`."""

    check: DepositCheck
    serials: list[int]
    maker: SourceMaker | None = None


def check_deposit(
    context: Context, view: View, deposit: Document, options: CheckOptions
) -> Checked:
    locator = Locator(deposit.text, deposit.layout) if has_places(deposit) else None
    described = deposit.model_dump(include={"series", "title", "date", "language"})
    shown = Shown(deposit.id, deposit.text, described, locator)
    plain, hidden, flags = undisguised(shown, deposit.layout)
    fold = folding(view.collection.folding_options)
    folded = proper(fold.fold([plain]), fold, options)
    text = Text(shown, plain, folded, fold, deposit.layout, authors_in(deposit.metadata))

    allowed = view.allowed(options, [*options.exclude, *[deposit.id] * options.exclude_self])
    others, neighbours, more_copies = in_collection(view, text, allowed, options)
    widespread = min(fitted.WIDESPREAD_SHARE * int(allowed.sum()), options.copies)
    counts = counting(text, text.mask(hidden), list(others.values()), widespread)
    maker = SourceMaker(text, counts.counted, options)
    made = zip(others, maker.sources(list(others.values())), strict=True)
    sources = {number: source for number, source in made if source}
    if options.seeks_meaning:
        _add_translations(context, view, maker, allowed, sources)
    if options.paraphrase:
        _add_paraphrases(context, view, _without(text, ~counts.counted), neighbours, sources)
    order = sorted(sources, key=lambda number: _precedence(sources[number]))

    note = unread = None if len(text) else _NO_TEXT
    if more_copies and len(sources) >= options.copies:
        note = f"Some of it has more than {options.copies:,} copies. To list more, raise --copies."
    check = DepositCheck(
        id=deposit.id,
        verdict="new",
        coverage=0,
        sources=_numbered((sources[number] for number in order), 1),
        letters=int(counts.counted.sum()),
        left_out=left_out(text, counts, list(others.values()), options.texts),
        flags=flags,
        unread=unread,
        faults=None if unread else _faults(text),
        thresholds=view.collection.review_thresholds,
        note=note or view.why_none_allowed(allowed),
        unindexed=view.unindexed,
    )
    return Checked(judged(check), view.index.serials[order].tolist(), maker)


def with_batch(context: Context, batch: Sequence[Checked], options: CheckOptions) -> list[Checked]:
    """The same checks, each with what its deposit shares with the others."""
    makers = {
        at: one.maker
        for at, one in enumerate(batch)
        if one.maker and one.check.verdict != "unreadable"
    }
    compared = list(batch)
    if len(makers) < 2:
        return compared
    with as_one_step("Comparing the batch", 0, 1):
        found = in_batch([maker.deposit for maker in makers.values()], options)
    in_common = []
    for maker, others in zip(makers.values(), found, strict=True):
        # A class may all copy one opening, so numbers alone make no template here.
        template = templates_in(maker.deposit, others, math.inf)
        in_common.append((list(filter(None, maker.sources(others, template))), template))
    if options.seeks_meaning:
        with as_one_step("Comparing the batch", 0, 1):
            _add_batch_translations(context, list(makers.values()), in_common)
    for at, (sources, _) in zip(makers, in_common, strict=True):
        check = batch[at].check
        first = 1 + sum(len(one.matches) for one in check.sources)
        shared = _numbered(sorted(sources, key=_precedence), first)
        compared[at] = batch[at]._replace(check=judged(check.model_copy(update={"batch": shared})))
    return compared


def _faults(text: Text) -> TextFaults | None:
    """A scanned page on which only a stamp or a page number is text has none."""
    locator = text.shown.locator
    layout = locator.layout if locator and locator.layout.lines.starts else None
    body = _without(text, text.furniture) if layout else text.plain
    return text_faults(text.shown.id, body, layout)


def _without(text: Text, letters: Bools) -> str:
    """The text with spaces in place of these letters and of the signs that follow them."""
    starts = np.append(text.folded.starts, len(text.plain))[runs_of(letters)].tolist()
    return replaced(text.plain, [(start, " " * (end - start)) for start, end in starts])


def _add_translations(
    context: Context, view: View, maker: SourceMaker, allowed: Bools, sources: dict[int, Source]
) -> None:
    from pecia.services.alignment.deposits.by_meaning import paired_in_collection, unexplained
    from pecia.services.alignment.deposits.translations import with_paired
    from pecia.shared.meaning.model import model_of

    model, options, left = model_of(context), maker.options, unexplained(maker, sources.values())
    paired = paired_in_collection(context, view, model, left, allowed, options)
    read = stored_texts(view, maker.deposit.fold, options, view.described(paired))
    for number, found in paired.items():
        sources[number] = with_paired(maker, model, sources.get(number), read(number), found)


def _add_batch_translations(
    context: Context, makers: list[SourceMaker], in_common: list[tuple[list[Source], Bools]]
) -> None:
    """`in_common` has each deposit's sources in the batch, and the template that it shares."""
    from pecia.services.alignment.deposits.by_meaning import paired_in_batch, unexplained
    from pecia.services.alignment.deposits.translations import with_paired
    from pecia.shared.meaning.model import model_of

    model = model_of(context)
    left = [
        unexplained(replace(maker, counted=maker.counted & ~template), sources)
        for maker, (sources, template) in zip(makers, in_common, strict=True)
    ]
    paired = paired_in_batch(model, left, makers[0].options)
    for maker, (sources, _), others in zip(makers, in_common, paired, strict=True):
        by_id = {one.document: one for one in sources}
        for other, found in others.items():
            text = makers[other].deposit
            by_id[text.shown.id] = with_paired(maker, model, by_id.get(text.shown.id), text, found)
        sources[:] = by_id.values()


def _add_paraphrases(
    context: Context, view: View, text: str, neighbours: Neighbours, sources: dict[int, Source]
) -> None:
    live = view.index.live
    likeliest = view.index.best(neighbours.chain_scores(len(live)), live, _JUDGED)
    for number, shown in view.each_shown(likeliest.tolist()):
        pair = {"id": shown.id, "a": text, "b": shown.text, "counts": False}
        verdict = context.call(PARAPHRASE, checked(ParaphraseRequest, pair))
        if verdict.reused and number not in sources:
            sources[number] = Source(shown.id, "quotes", 0, 0, 0, [], **shown.described)
        if number in sources:
            sources[number].paraphrase = verdict


def _precedence(source: Source) -> tuple[bool, bool, float, float, str]:
    explained = source.coverage * source.similarity
    kind = not source.identical, source.relation != "duplicate"
    return *kind, -explained, -source.source_coverage, source.document


def _numbered(sources: Iterable[Source], first: int) -> list[Source]:
    sources = list(sources)
    for match, number in zip((m for one in sources for m in one.matches), count(first)):
        match.number = number
    return sources
