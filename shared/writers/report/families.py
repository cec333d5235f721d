"""One self-contained page of families, small enough to open at once however many there are."""

from collections.abc import Callable, Sequence

from pecia.shared.contracts.passages import Family, FindSummary
from pecia.shared.contracts.synopsis import SynopsisReply
from pecia.shared.text.dates import years_of
from pecia.shared.text.own_columns import as_cell, web_address
from pecia.shared.writers.report.columns import in_columns
from pecia.shared.writers.report.templates import TEMPLATES

MAX_FAMILIES = 200
_MAX_COLUMNS = 6
_MAX_LISTED = 100
_MAX_PASSAGE = 3000
_MAX_CHARACTERS = 1_000_000


def report_page(
    summary: FindSummary,
    families: Sequence[Family],
    synopsis: Callable[..., SynopsisReply],
    opening: str = "",
) -> str:
    """`synopsis` calls that operation, which sets translations beside their text.
    `opening` is the markup of a section to stand first."""
    shown, characters = [], 0
    for family in families[:MAX_FAMILIES]:
        places = _best_first(family)
        beside = sorted(places[: _MAX_COLUMNS - 1])
        further = sorted(places[_MAX_COLUMNS - 1 :])[:_MAX_LISTED]
        copies = [family.passages[at] for at in beside]
        texts = [family.text, *(one.text for one in copies)]
        languages = [*(family.languages[:1] or ["und"]), *(one.language or "und" for one in copies)]
        if len(set(languages)) > 1:
            columns = synopsis(texts=texts, languages=languages, max_length=_MAX_PASSAGE)
        else:
            columns = in_columns(texts, _MAX_PASSAGE)
        shown.append((family, columns, languages, beside, further))
        characters += sum(min(len(text), _MAX_PASSAGE) for text in texts)
        if characters > _MAX_CHARACTERS:
            break
    return TEMPLATES.get_template("families.html").render(
        opening=opening,
        summary=summary,
        shown=shown,
        as_cell=as_cell,
        web_address=web_address,
        years_of=years_of,
    )


def _best_first(family: Family) -> list[int]:
    """The earliest copies that are no mere fragments, and before them one in each language."""
    copies = family.passages
    longest = {one.language: len(one.text) for one in sorted(copies, key=lambda o: len(o.text))}
    longest[copies[family.typical or 0].language] = len(family.text)
    # Unless the text is rebuilt, the typical copy is the first column itself.
    places = [at for at in range(family.size) if family.rebuilt or at != family.typical]
    places.sort(key=lambda at: 2 * len(copies[at].text) < longest[copies[at].language])
    firsts = {copies[at].language: at for at in reversed(places)}
    return sorted(places, key=lambda at: firsts[copies[at].language] != at)
