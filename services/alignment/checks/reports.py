"""A check's report, with the words of its sources and without them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from pecia.shared.contracts.deposits import DepositCheck, Source
from pecia.shared.contracts.documents import DESCRIPTIVE_FIELDS, Document
from pecia.shared.contracts.kept_checks import CheckReport
from pecia.shared.pages.places import Locator, has_places
from pecia.shared.store.schema import now
from pecia.shared.text.own_columns import record_address


def bare_report(collection: str, deposit: Document, check: DepositCheck) -> CheckReport:
    """What may be kept. A source can be deleted, so only its id and offsets are in it."""
    text = deposit.text
    pages = Locator(text, deposit.layout).places(0, len(text)) if has_places(deposit) else []
    bare = {
        "sources": _bare(check.sources),
        "batch": _bare(check.batch),
        "left_out": [replace(one, text=None) for one in check.left_out],
    }
    return CheckReport(
        collection=collection,
        created=now(),
        check=check.model_copy(update=bare),
        text=text,
        first_coverage=check.coverage,
        pages=[replace(one, boxes=()) for one in pages],
    )


def with_words(
    report: CheckReport, held: Mapping[str, Document], batch: Mapping[str, Document]
) -> CheckReport:
    """`held` and `batch` are the sources that are still there, by id."""
    check, text = report.check, report.text

    def filled(source: Source, document: Document | None) -> Source:
        matches = [
            replace(
                one,
                a_text=text[one.a.start : one.a.end],
                b_text=document.text[one.b.start : one.b.end] if document else None,
            )
            for one in source.matches
        ]
        described = document.model_dump(include=set(DESCRIPTIVE_FIELDS)) if document else {}
        return replace(source, matches=matches, **described)

    worded = {
        "sources": [filled(one, held.get(one.document)) for one in check.sources],
        "batch": [filled(one, batch.get(one.document)) for one in check.batch],
        "left_out": [
            replace(one, text=text[one.span.start : one.span.end]) for one in check.left_out
        ],
    }
    gone = [one.document for one in check.sources if one.document not in held]
    gone += [one.document for one in check.batch if one.document not in batch]
    links = {name: link for name, one in held.items() if (link := record_address(one.metadata))}
    return report.model_copy(
        update={"check": check.model_copy(update=worded), "gone": gone, "links": links}
    )


def _bare(sources: Iterable[Source]) -> list[Source]:
    quoting: dict[str, object] = {"sentences": [], "pos_lcs": None}
    return [
        replace(
            source,
            matches=[replace(one, a_text=None, b_text=None) for one in source.matches],
            paraphrase=source.paraphrase and source.paraphrase.model_copy(update=quoting),
            series=None,
            title=None,
            date=None,
            language=None,
        )
        for source in sources
    ]
