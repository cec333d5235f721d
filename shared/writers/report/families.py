"""One self-contained page of families, small enough to open at once however many there are."""

from collections.abc import Sequence

from pecia.shared.contracts.passages import Family, FindSummary
from pecia.shared.text.dates import years_of
from pecia.shared.writers.report.columns import in_columns
from pecia.shared.writers.report.templates import TEMPLATES

MAX_FAMILIES = 200
_MAX_COLUMNS = 8
_MAX_LISTED = 100
_MAX_PASSAGE = 3000
_MAX_CHARACTERS = 1_000_000


def report_page(summary: FindSummary, families: Sequence[Family], opening: str = "") -> str:
    """`opening` is the markup of a section to stand first."""
    shown, characters = [], 0
    for family in families[:MAX_FAMILIES]:
        texts = [one.text for one in family.passages[:_MAX_COLUMNS]]
        shown.append((family, in_columns(texts, _MAX_PASSAGE)))
        characters += sum(min(len(text), _MAX_PASSAGE) for text in texts)
        if characters > _MAX_CHARACTERS:
            break
    return TEMPLATES.get_template("families.html").render(
        opening=opening,
        summary=summary,
        shown=shown,
        columns=_MAX_COLUMNS,
        listed=_MAX_LISTED,
        years_of=years_of,
    )
