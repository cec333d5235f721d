"""A check's figures and its verdict, from nothing but the check's own record."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

import numpy as np

from pecia.services.alignment.deposits.relations import overlap, relation, translated_between
from pecia.services.alignment.deposits.stretches import covered
from pecia.shared.contracts.deposits import DepositCheck, DepositMatch, DepositVerdict, Source
from pecia.shared.text.language_names import language_name

_SOURCES_NAMED = 3
_RELATED = {"version": "is a version of", "contains": "contains", "contained": "is contained in"}
_TRANSLATED = {
    "version": "It is a translation of {name}, or its original",
    "contains": "It contains a translation of {name}, or its original",
    "contained": "It is a translation of a part of {name}, or the original of that",
    "quotes": "It shares {letters:,} letters with {name} in translation, without quotation marks",
}


def judged(
    check: DepositCheck, *, sources: Collection[str] = (), matches: Collection[int] = ()
) -> DepositCheck:
    """The check with its figures, verdict and reasons worked out, less what is dismissed.

    `sources` are ids of documents, in the collection or the batch, and `matches` are numbers. They
    stay in the record, marked. Always give the check as it was first made, with all that has been
    dismissed so far.
    """
    held = [_dismissing(one, check.letters, sources, matches) for one in check.sources]
    batch = [_dismissing(one, check.letters, sources, matches) for one in check.batch]
    copied, unquoted = letters_in(_standing(held)), letters_in(_unquoted(held))
    shared = copied + sum(one.shared_letters for one in check.left_out)
    check = check.model_copy(
        update={
            "sources": held,
            "batch": batch,
            "coverage": share(copied, check.letters),
            "quoted_coverage": share(copied - unquoted, check.letters),
            "total_coverage": share(shared, check.letters + sum(o.letters for o in check.left_out)),
            "batch_coverage": share(letters_in(_standing(batch)), check.letters),
            "identical": any(one.identical and not one.dismissed for one in held),
        }
    )
    check.verdict, check.reasons = _verdict(check)
    return check


def letters_in(matches: Iterable[DepositMatch]) -> int:
    ends = [end for match in matches for end in match.letters]
    return covered(np.array(ends, np.int64).reshape(-1, 2))


def share(part: int, whole: int) -> float:
    return round(min(part / max(whole, 1), 1), 4)


def _standing(sources: Iterable[Source]) -> Iterator[DepositMatch]:
    return (match for one in sources for match in one.matches if not match.dismissed)


def _unquoted(sources: Iterable[Source]) -> Iterator[DepositMatch]:
    return (match for match in _standing(sources) if not match.quoted)


def _dismissing(
    source: Source, letters: int, sources: Collection[str], matches: Collection[int]
) -> Source:
    whole = source.document in sources
    if not whole and not any(one.number in matches for one in source.matches):
        return source
    marked = [replace(one, dismissed=whole or one.number in matches) for one in source.matches]
    left = letters_in(one for one in marked if not one.dismissed)
    coverage = share(left, letters)
    source_coverage = round(source.source_coverage * share(left, letters_in(marked)), 4)
    source = replace(
        source,
        matches=marked,
        dismissed=not left,
        coverage=coverage,
        source_coverage=source_coverage,
    )
    return replace(source, relation=relation(source)) if left else source


def _verdict(check: DepositCheck) -> tuple[DepositVerdict, list[str]]:
    disguises = [flag.description for flag in check.flags if flag.serious]
    if check.unread or (check.faults and check.faults.is_unreadable()):
        return "unreadable", [check.unread or _unread_pages(check), *disguises]
    duplicates = [one for one in check.sources if one.relation == "duplicate" and not one.dismissed]
    if duplicates:
        return "duplicate", [*map(_duplicate, duplicates[:_SOURCES_NAMED]), *disguises]
    reasons = [
        *_copying(check, check.sources, "the collection", ""),
        *_copying(check, check.batch, "other deposits of this batch", " in this batch"),
        *disguises,
    ]
    if _unread_share(check) >= check.thresholds.review_unread:
        reasons.append(_unread_pages(check))
    if reasons:
        return "review", reasons
    if not check.coverage:
        return "new", ["No passage that counts was found in the collection."]
    quoted = f", {check.quoted_coverage:.1%} as quotations" if check.quoted_coverage else ""
    return "new", [f"{check.coverage:.1%} of it is in the collection{quoted}, which is allowed."]


def _copying(check: DepositCheck, sources: list[Source], where: str, note: str) -> Iterator[str]:
    limits, sources = check.thresholds, [one for one in sources if not one.dismissed]
    unquoted = share(letters_in(_unquoted(sources)), check.letters)
    copied = share(letters_in(_standing(sources)), check.letters)
    if unquoted >= limits.review_coverage:
        yield (
            f"{unquoted:.1%} of it is in {where}, without quotation marks. "
            f"The threshold is {100 * limits.review_coverage:g}%."
        )
    elif copied >= limits.review_with_quotations:
        yield (
            f"{copied:.1%} of it is in {where}, quotations included. "
            f"The threshold is {100 * limits.review_with_quotations:g}%."
        )
    notable = [one for source in sources if (one := _notable(source, limits.review_letters, note))]
    yield from notable[:_SOURCES_NAMED]
    if more := len(notable[_SOURCES_NAMED:]):
        yield f"The like holds for {more:,} more in {where}."


def _notable(source: Source, most: int, note: str) -> str | None:
    """Why this source is a reason by itself, if it is."""
    name, taken = source.document + note, letters_in(_unquoted([source]))
    if source.relation == "duplicate":
        return _duplicate(source, note)
    extent = overlap(source.coverage, source.source_coverage)
    is_large = extent != "quotes" and (taken or extent != "contains")
    if (languages := translated_between(source)) and (is_large or taken >= most):
        ours, theirs = map(language_name, languages)
        what = _TRANSLATED[extent].format(name=name, letters=taken)
        reason = f"{what}: it has in {ours} what that has in {theirs}."
    elif is_large:
        reason = f"It {_RELATED[extent]} {name}. {source.difference or ''}".rstrip()
    elif taken >= most:
        reason = f"It shares {taken:,} letters with {name}, without quotation marks."
    elif source.paraphrase and source.paraphrase.reused and not source.matches:
        reason = f"It rewords {name}."
    else:
        return None
    return reason + " They have an author in common." * bool(source.shared_authors)


def _duplicate(source: Source, note: str = "") -> str:
    if source.identical:
        return f"Its text is identical to that of {source.document}{note}."
    return f"It differs from {source.document}{note} in nothing of substance."


def _unread_share(check: DepositCheck) -> float:
    if not (faults := check.faults):
        return 0
    return share(len(faults.pages_without_text) + len(faults.garbled_pages), faults.pages)


def _unread_pages(check: DepositCheck) -> str:
    assert check.faults
    found = [
        f"{len(pages):,} of {check.faults.pages:,} with {fault}"
        for pages, fault in (
            (check.faults.pages_without_text, "no text"),
            (check.faults.garbled_pages, "text that is not language"),
        )
        if pages
    ]
    return f"Pages could not be checked: {', and '.join(found)}. A scan needs OCR."
