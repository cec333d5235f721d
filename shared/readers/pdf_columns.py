"""Columns by their place on the page. All other text keeps the order it was drawn in."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from pecia.shared.pages.printed import PlacedWord

# In line heights: the narrowest gutter, and the white space that sets off a running head.
_GUTTER = 0.7
_HEAD_GAP = 1.0
# A column of running text, unlike one of a table, has this many lines, most of them this long in
# letters and this full.
_FEWEST_LINES = 3
_SHORTEST_LINE = 15
_LEAST_FILLED = 0.6
# The least that one column has of the other's width, and of its lines.
_NARROWEST = 0.7
_SPARSEST = 0.75
_EDGES_TRIED = 8
_MOST_COLUMNS = 12


@dataclass(slots=True, eq=False)
class _Piece:
    """Words of one drawn line with no wide gap among them."""

    line: int
    words: list[PlacedWord]
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left


def by_columns(lines: list[list[PlacedWord]], *, from_right: bool) -> list[list[PlacedWord]]:
    """The lines with each column whole, and the columns in the order that they are read."""
    pieces = [piece for at, words in enumerate(lines) for piece in _pieces(at, words)]
    ordered = _ordered(pieces, from_right, _MOST_COLUMNS)
    return [
        [word for piece in same for word in piece.words]
        for _, same in groupby(ordered, key=lambda piece: piece.line)
    ]


def _pieces(line: int, words: list[PlacedWord]) -> Iterator[_Piece]:
    piece = None
    for word in words:
        x, y, width, height = word[1]
        if piece and max(x - piece.right, piece.left - x - width) <= _GUTTER * height:
            piece.words.append(word)
            piece.left, piece.right = min(piece.left, x), max(piece.right, x + width)
        else:
            yield (piece := _Piece(line, [word], x, y, x + width, y + height))


def _ordered(pieces: list[_Piece], from_right: bool, depth: int) -> list[_Piece]:
    if not depth or len(pieces) < 2 * _FEWEST_LINES:
        return pieces
    # A gutter lies just outside an edge that several lines share.
    edges = Counter(x for piece in pieces for x in (piece.left - 2, piece.right + 2))
    for x, count in edges.most_common(_EDGES_TRIED):
        if count > 1 and (found := list(_column_pairs(pieces, x))):
            break
    else:
        return pieces
    drawn = {piece: at for at, piece in enumerate(pieces)}
    taken: dict[_Piece, list[_Piece]] = {}
    left_alone: set[_Piece] = set()
    for pair in found:
        first, second = pair[::-1] if from_right else pair
        if _were_misdrawn(first, second, drawn):
            both = _ordered(first, from_right, depth - 1) + _ordered(second, from_right, depth - 1)
            taken |= dict.fromkeys(both, both)
        else:
            left_alone.update(first, second)
    others = [piece for piece in pieces if piece not in taken and piece not in left_alone]
    # The columns go where the first of their lines was drawn. The rest may hold other columns.
    rest = iter(_ordered(others, from_right, depth // 2))
    ordered: list[_Piece] = []
    for piece in pieces:
        if piece in taken:
            ordered += taken[piece]
            taken[piece].clear()
        else:
            ordered.append(piece if piece in left_alone else next(rest))
    return ordered


def _were_misdrawn(first: list[_Piece], second: list[_Piece], drawn: dict[_Piece, int]) -> bool:
    """Whether two columns were drawn row by row, or the second first.

    Any other order is the writer's own: of a margin, of notes, or of a table's cells.
    """
    if drawn[second[-1]] < drawn[first[0]]:
        narrow, wide = sorted(median(piece.width for piece in side) for side in (first, second))
        return narrow >= _NARROWEST * wide
    turns = groupby(sorted(first + second, key=drawn.__getitem__), set(first).__contains__)
    return len(list(turns)) > min(len(_rows(first)), len(_rows(second)))


def _column_pairs(pieces: list[_Piece], x: int) -> Iterator[tuple[list[_Piece], list[_Piece]]]:
    """The two sides of each stretch of the page in which nothing crosses `x`, if both are prose."""
    drawn = {piece: at for at, piece in enumerate(pieces)}
    downwards = sorted(pieces, key=lambda piece: piece.top)
    for crosses, stretch in groupby(downwards, key=lambda piece: piece.left < x < piece.right):
        if not crosses:
            band = sorted(_without_heads(list(stretch)), key=drawn.__getitem__)
            left = [piece for piece in band if piece.right <= x]
            right = [piece for piece in band if piece.right > x]
            if _lie_side_by_side(left, right) and _is_prose(left) and _is_prose(right):
                yield left, right


def _without_heads(band: list[_Piece]) -> list[_Piece]:
    """A first or last row that white space sets off belongs to neither column."""
    cuts = [
        at
        for at, (above, below) in enumerate(pairwise(band), 1)
        if below.top - above.bottom > _HEAD_GAP * (above.bottom - above.top)
    ]
    start = cuts[0] if cuts and band[cuts[0] - 1].top < band[0].bottom else 0
    end = cuts[-1] if cuts and band[-1].top < band[cuts[-1]].bottom else len(band)
    return band[start:end]


def _is_prose(side: list[_Piece]) -> bool:
    widths = [piece.width for piece in side]
    if median(widths) < _LEAST_FILLED * max(widths):
        return False
    # A character of Chinese, Japanese or Korean says as much as two letters or more.
    texts = (" ".join(word[0] for word in piece.words) for piece in side)
    lengths = [sum(1 + (one >= "\u3000") for one in text if one.isalpha()) for text in texts]
    return median(lengths) >= _SHORTEST_LINE


def _rows(side: list[_Piece]) -> list[int]:
    """The top of each row of lines. A side may itself hold several columns."""
    tops: list[int] = []
    for piece in sorted(side, key=lambda piece: piece.top):
        if not tops or piece.top - tops[-1] > (piece.bottom - piece.top) / 2:
            tops.append(piece.top)
    return tops


def _lie_side_by_side(left: list[_Piece], right: list[_Piece]) -> bool:
    """Whether they are level and as closely set. A table's cells are of unlike heights."""
    rows = [_rows(left), _rows(right)]
    if min(map(len, rows)) < _FEWEST_LINES or max(rows)[0] > min(one[-1] for one in rows):
        return False
    close, wide = sorted(median(b - a for a, b in pairwise(tops)) for tops in rows)
    return close >= _SPARSEST * wide
