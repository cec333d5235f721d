"""One self-contained page of families, small enough to open at once however many there are."""

from collections.abc import Sequence
from html import escape

from pecia.shared.contracts.passages import Family, FindSummary
from pecia.shared.contracts.synopsis import Stretch
from pecia.shared.text.dates import years_of
from pecia.shared.text.own_columns import as_cell, web_address
from pecia.shared.writers.report.columns import in_columns
from pecia.shared.writers.report.templates import TEMPLATES

MAX_FAMILIES = 200
_MAX_COLUMNS = 6
_MAX_LISTED = 100
_MAX_PASSAGE = 3000
_MAX_CHARACTERS = 1_000_000
_MAX_DROPPED = 300


def report_page(summary: FindSummary, families: Sequence[Family], opening: str = "") -> str:
    """`opening` is the markup of a section to stand first."""
    shown, characters = [], 0
    for family in families[:MAX_FAMILIES]:
        # Unless the text is rebuilt, the typical copy is the first column itself.
        places = [at for at in range(family.size) if family.rebuilt or at != family.typical]
        # The earliest that are no mere fragments.
        places.sort(key=lambda at: 2 * len(family.passages[at].text) < len(family.text))
        beside = sorted(places[: _MAX_COLUMNS - 1])
        further = sorted(places[_MAX_COLUMNS - 1 :])[:_MAX_LISTED]
        texts = [family.text, *(family.passages[at].text for at in beside)]
        shown.append((family, in_columns(texts, _MAX_PASSAGE), beside, further))
        characters += sum(min(len(text), _MAX_PASSAGE) for text in texts)
        if characters > _MAX_CHARACTERS:
            break
    return TEMPLATES.get_template("families.html").render(
        opening=opening,
        summary=summary,
        shown=shown,
        as_cell=as_cell,
        marked=_marked,
        web_address=web_address,
        years_of=years_of,
    )


def _marked(stretches: list[Stretch]) -> str:
    """A cell's markup. In the template this would take a tenth of a whole run."""
    pieces = []
    for one in stretches:
        text = escape(one.text, quote=False)
        if one.unshared:
            text = f'<span class="unshared">{text}</span>'
        elif one.change == "dropped":
            lacking = escape((one.instead_of or "")[:_MAX_DROPPED])
            text = f'<mark class="dropped" title="{lacking}"> […] </mark>'
        elif one.change == "wording":
            text = f"<mark>{text}</mark>"
        elif one.change:
            text = f'<mark class="{one.change}">{text}</mark>'
        pieces.append(text)
    return "".join(pieces)
