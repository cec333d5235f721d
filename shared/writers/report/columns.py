"""The parallel columns that the reports and the web page show."""

from collections.abc import Callable, Mapping, Sequence
from html import escape

from pecia.shared.contracts.synopsis import Stretch, SynopsisCell, SynopsisReply, SynopsisRow
from pecia.shared.sequences.synopsis import side_by_side
from pecia.shared.sequences.translation import Translation

# Texts are read further than they are shown, so that the last row shown keeps step.
_READ_AHEAD = 1000
_MAX_DROPPED = 300


def in_columns(
    texts: Sequence[str],
    max_length: int,
    translated: Mapping[int, Callable[[str, str], Translation]] | None = None,
) -> SynopsisReply:
    """For the place of each text in another language, `translated` pairs it with the first."""
    read = [text[: max_length + _READ_AHEAD] for text in texts]
    cut_short = any(len(whole) > len(start) for whole, start in zip(texts, read, strict=True))
    translations = {at: paired(read[0], read[at]) for at, paired in (translated or {}).items()}
    rows, length = [], 0
    for row in side_by_side(read, translations):
        rows.append(SynopsisRow(list(map(SynopsisCell, row))))
        length += max(sum(len(one.text) for one in cell) for cell in row)
        if cut_short and length >= max_length:
            break
    return SynopsisReply(rows=rows, cut_short=cut_short)


def marked(stretches: list[Stretch], first_language: str | None = None) -> str:
    """A cell's markup. In a template this would take a tenth of a whole run."""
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
        elif one.change == "translated":
            language, gloss = escape(first_language or ""), escape(one.instead_of or "")
            over = f'<rt dir="auto" lang="{language}">{gloss}</rt>'
            text = f"<ruby>{text}<rp> (</rp>{over}<rp>)</rp></ruby>"
        elif one.change:
            text = f'<mark class="{one.change}">{text}</mark>'
        pieces.append(text)
    return "".join(pieces)
