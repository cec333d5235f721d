"""The text of a DOCX, with the notes, lists and pictures that it refers to."""

import io
from collections.abc import Iterator, Sequence
from itertools import groupby

from PIL import Image

from pecia.services.consensus.blocks import CELLS
from pecia.services.consensus.output import flow
from pecia.services.consensus.output.docx.styles import DEEPEST, language_of, style_id
from pecia.services.consensus.output.flow import (
    Listing,
    NoteCall,
    PageStart,
    Piece,
    Run,
    Setting,
    Space,
)
from pecia.services.consensus.output.xhtml import escaped
from pecia.services.consensus.publication import Publication
from pecia.shared.contracts.edition_review import Figure
from pecia.shared.contracts.editions import BlockKind
from pecia.shared.pages.lists import Count

_STYLES: dict[BlockKind, str] = {
    "subtitle": "Subtitle",
    "speaker": "Speaker",
    "direction": "Stage Direction",
    "quotation": "Quote",
    "table-title": "caption",
    "header-cell": "Table Heading",
    "cell": "Table Text",
    "title-page": "Title Page",
}
# A4 with margins of an inch, in twentieths of a point.
_PAGE = (
    '<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" w:right="1440" '
    'w:bottom="1440" w:left="1440" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr>'
)
_TEXT_WIDTH, _TALLEST_PICTURE = 9026, 12000
# Drawings are measured in EMU. A picture is set at 200 dots an inch, if that fits.
_EMU_A_TWENTIETH, _EMU_A_DOT = 635, 4572
_DRAWING = "http://schemas.openxmlformats.org/drawingml/2006"


class Body:
    """`notes` and `lists` are filled as `text` is made."""

    def __init__(self, book: Publication) -> None:
        self._book, self._drawings = book, 0
        self._levels = {chapter.word: chapter.level for chapter in book.chapters}
        self.notes: list[str] = []
        self.lists: list[tuple[int, Count | bool]] = []

    def text(self) -> str:
        book = self._book
        parts = [_paragraph("Title", self._run(book.title))]
        parts += [_paragraph("Author", self._run(book.author))] if book.author else []
        for group in flow.groups(book):
            pieces = [piece for setting in group for piece in setting.pieces]
            pages = [self._page(piece) for piece in pieces if isinstance(piece, PageStart)]
            # A page that begins within a paragraph, list or table is marked after it.
            leading = isinstance(pieces[0], PageStart)
            parts += [*pages[:leading], *self._group(group), *pages[leading:]]
            parts += [self._figure(figure) for setting in group for figure in setting.figures]
        # Word refuses a document that ends in a table.
        return "\n".join([*parts, *["<w:p/>"] * parts[-1].endswith("</w:tbl>"), _PAGE])

    def _group(self, group: list[Setting]) -> Iterator[str]:
        kind = group[-1].block.kind
        if kind in CELLS:
            if group[0].block.kind == "table-title":
                yield _paragraph("caption", self._runs(group[0].pieces), "<w:keepNext/>")
            yield self._table(flow.rows(group))
        elif kind == "item":
            yield from self._list(flow.listing(self._book, group), 0)
        else:
            yield from map(self._block, group)

    def _block(self, setting: Setting) -> str:
        if level := self._levels.get(setting.block.first):
            return _paragraph(f"heading {min(level, DEEPEST)}", self._runs(setting.pieces))
        if setting.block.kind != "verse":
            style = _STYLES.get(setting.block.kind, "Body Text")
            return _paragraph(style, self._runs(setting.pieces))
        # A line is a paragraph, so that it hangs when large type makes it turn over.
        lines = groupby(setting.pieces, lambda piece: piece == Space("\n"))
        *others, last = filter(None, (self._runs(list(own)) for ends, own in lines if not ends))
        return "".join(_paragraph("Verse", one) for one in others) + _paragraph("Verse End", last)

    def _list(self, listing: Listing, depth: int) -> Iterator[str]:
        depth = min(depth, DEEPEST - 1)
        self.lists.append((depth, listing.numbered or listing.bulleted))
        style = "List Number" if listing.numbered else "List Bullet" if listing.bulleted else "List"
        place = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{len(self.lists)}"/></w:numPr>'
        for item, inner in listing.items:
            yield _paragraph(style, self._runs(item.pieces), place)
            for one in inner:
                yield from self._list(one, depth + 1)

    def _table(self, rows: list[list[Setting | None]]) -> str:
        def are_headers(cells: Sequence[Setting | None]) -> bool:
            return {cell.block.kind for cell in cells if cell} == {"header-cell"}

        heading = next((at for at, row in enumerate(rows) if not are_headers(row)), 1)
        first_column = are_headers([row[0] for row in rows[heading:]])
        columns = f'<w:gridCol w:w="{_TEXT_WIDTH // len(rows[0])}"/>' * len(rows[0])
        lines = [
            '<w:tbl><w:tblPr><w:tblStyle w:val="TableGrid"/>',
            "<w:bidiVisual/>" * self._book.right_to_left + '<w:tblW w:w="5000" w:type="pct"/>',
            f'<w:tblLook w:firstRow="{heading > 0:d}" w:firstColumn="{first_column:d}"/>',
            f"</w:tblPr><w:tblGrid>{columns}</w:tblGrid>",
        ]
        for at, row in enumerate(rows):
            cells = (self._block(cell) if cell else _paragraph("Table Text", "") for cell in row)
            repeated = "<w:trPr><w:tblHeader/></w:trPr>" * (at < heading)
            lines.append(f"<w:tr>{repeated}{''.join(f'<w:tc>{x}</w:tc>' for x in cells)}</w:tr>")
        return "\n".join([*lines, "</w:tbl>"])

    def _page(self, page: PageStart) -> str:
        return _paragraph("Print Page", self._run(page.label, "Page Number (DAISY)"))

    def _figure(self, figure: Figure) -> str:
        parts = []
        if figure.has_picture:
            parts.append(_paragraph("Figure", f"<w:r>{self._drawing(figure)}</w:r>"))
        if figure.caption:
            parts.append(_paragraph("caption", self._run(figure.caption)))
        if figure.description and not figure.has_picture:
            parts.append(_paragraph("Figure Description", self._run(figure.description)))
        return "".join(parts)

    def _drawing(self, figure: Figure) -> str:
        width, height = Image.open(io.BytesIO(self._book.pictures[figure.id])).size
        fitting = _EMU_A_TWENTIETH * min(_TEXT_WIDTH / width, _TALLEST_PICTURE / height)
        scale = min(_EMU_A_DOT, fitting)
        size = f'cx="{round(width * scale)}" cy="{round(height * scale)}"'
        self._drawings += 1
        description = escaped(figure.description)
        named = f'id="{self._drawings}" name="Picture {self._drawings}" descr="{description}"'
        return f"""\
<w:drawing><wp:inline xmlns:wp="{_DRAWING}/wordprocessingDrawing" xmlns:a="{_DRAWING}/main">
<wp:extent {size}/><wp:docPr {named}/><a:graphic><a:graphicData uri="{_DRAWING}/picture">
<pic:pic xmlns:pic="{_DRAWING}/picture"><pic:nvPicPr><pic:cNvPr {named}/><pic:cNvPicPr/>
</pic:nvPicPr><pic:blipFill><a:blip r:embed="figure-{figure.id}"/><a:stretch><a:fillRect/>
</a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm>
<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic>
</wp:inline></w:drawing>"""

    def _runs(self, pieces: Sequence[Piece]) -> str:
        """Without the spaces at either end."""
        shown = [at for at, piece in enumerate(pieces) if isinstance(piece, Run | NoteCall)]
        return "".join(map(self._piece, pieces[shown[0] : shown[-1] + 1])) if shown else ""

    def _piece(self, piece: Piece) -> str:
        if isinstance(piece, Run):
            words = "".join(self._book.edition.words[piece.first : piece.end]).rstrip()
            return self._run(words, "Emphasis" if piece.italic else None, piece.language)
        if isinstance(piece, NoteCall):
            raised = '<w:r><w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr>'
            runs = f"{raised}<w:footnoteRef/></w:r>{self._run(f' {piece.text}')}"
            note = _paragraph("footnote text", runs)
            self.notes.append(f'<w:footnote w:id="{piece.number}">{note}</w:footnote>')
            return f'{raised}<w:footnoteReference w:id="{piece.number}"/></w:r>'
        if isinstance(piece, PageStart) or not piece.text:
            return ""
        return "<w:r><w:br/></w:r>" if piece.text == "\n" else self._run(" ")

    def _run(self, text: str, style: str | None = None, language: str | None = None) -> str:
        looks = f'<w:rStyle w:val="{style_id(style)}"/>' if style else ""
        looks += language_of(language) if language else "<w:rtl/>" * self._book.right_to_left
        looks = looks and f"<w:rPr>{looks}</w:rPr>"
        return f'<w:r>{looks}<w:t xml:space="preserve">{escaped(text)}</w:t></w:r>'


def _paragraph(style: str, runs: str, own: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style_id(style)}"/>{own}</w:pPr>{runs}</w:p>'
