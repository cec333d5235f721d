"""The parallel columns that report.html and the web page both show."""

from collections.abc import Sequence

from pecia.shared.contracts.synopsis import SynopsisCell, SynopsisReply, SynopsisRow
from pecia.shared.sequences.synopsis import side_by_side

# Texts are read further than they are shown, so that the last row shown keeps step.
_READ_AHEAD = 1000


def in_columns(texts: Sequence[str], max_length: int) -> SynopsisReply:
    read = [text[: max_length + _READ_AHEAD] for text in texts]
    cut_short = any(len(whole) > len(start) for whole, start in zip(texts, read, strict=True))
    rows, length = [], 0
    for row in side_by_side(read):
        rows.append(SynopsisRow(list(map(SynopsisCell, row))))
        length += max(sum(len(one.text) for one in cell) for cell in row)
        if cut_short and length >= max_length:
            break
    return SynopsisReply(rows=rows, cut_short=cut_short)
