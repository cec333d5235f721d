"""The markup that the EPUB and the single HTML page share."""

import base64
import html
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pecia.services.consensus.blocks import CELLS
from pecia.services.consensus.output import flow
from pecia.services.consensus.output.flow import Listing, NoteCall, PageStart, Piece, Run, Setting
from pecia.services.consensus.publication import Publication
from pecia.shared.contracts.edition_review import Figure
from pecia.shared.readers.page_images import image_type
from pecia.shared.writers.xml_text import xml_text

STYLE = """\
body { line-height: 1.5; }
h1, h2, h3, h4, h5, h6, .subtitle, .author, .title-page, figure { text-align: center; }
.subtitle, .author { font-size: 1.2em; }
.verse { margin-left: 2em; margin-right: 2em; }
.speaker { font-weight: bold; margin-bottom: 0; break-after: avoid; }
.speaker + p { margin-top: 0; }
.direction { font-style: italic; margin-left: 2em; margin-right: 2em; }
.marked { list-style: none; }
table { border-collapse: collapse; margin: 1em auto; }
th, td { border: 1px solid; padding: 0.2em 0.5em; }
img { max-width: 100%; }
figcaption, aside { font-size: 0.9em; }
nav ol { list-style: none; }
"""
# Some reading systems stall on a larger file, so a long chapter goes on in the next.
_LONGEST_PART = 250_000
_DEEPEST_HEADING = 6
# An empty `alt` would tell a reader that the picture does not matter.
_UNDESCRIBED = "Picture with no description"
# A screen reader cannot pause in an `alt`, so a longer description is set as text.
_LONGEST_ALT = 250


class PictureFile(NamedTuple):
    id: str
    name: str
    media_type: str
    content: bytes


@dataclass
class Part:
    """A chapter's markup, with the first words of the headings in it and its pages."""

    title: str
    lines: list[str] = field(default_factory=list)
    headings: list[int] = field(default_factory=list)
    pages: list[PageStart] = field(default_factory=list)
    notes: list[NoteCall] = field(default_factory=list)
    size: int = 0
    has_body: bool = False


def escaped(text: str) -> str:
    return html.escape(xml_text(text))


def picture_files(book: Publication) -> list[PictureFile]:
    return [_picture_file(book, one) for one in book.shown_figures if one.has_picture]


def _picture_file(book: Publication, figure: Figure) -> PictureFile:
    name, content = f"figure-{figure.id}", book.pictures[figure.id]
    extension, media_type = image_type(content)
    return PictureFile(name, f"{name}.{extension}", media_type, content)


def language_attributes(book: Publication) -> str:
    language, direction = escaped(book.language), "rtl" if book.right_to_left else "ltr"
    return f'lang="{language}" xml:lang="{language}" dir="{direction}"'


def title_page(book: Publication) -> str:
    author = f'\n<p class="author">{escaped(book.author)}</p>' if book.author else ""
    return f"<h1>{escaped(book.title)}</h1>{author}"


def nested_list(entries: Sequence[tuple[int, str, str]]) -> str:
    """Links from their level, address and text. Each level is at most one below the last."""
    lines, depth = [], 0
    for level, address, text in entries:
        lines.append("<ol>" if level > depth else "</li>" + "</ol></li>" * (depth - level))
        lines.append(f'<li><a href="{address}">{escaped(text)}</a>')
        depth = level
    return "\n".join([*lines, "</li></ol>" * depth])


class Markup:
    """`in_epub` adds EPUB's own attributes. On one page, chapters stand below the title."""

    def __init__(self, book: Publication, *, in_epub: bool) -> None:
        self._book, self._in_epub = book, in_epub
        self._chapters = {chapter.word: chapter for chapter in book.chapters}

    def parts(self) -> Iterator[Part]:
        part = Part(self._book.title)
        for group in flow.groups(self._book):
            chapter = self._chapters.get(group[0].block.first)
            if part.lines and ((chapter and chapter.level <= 2) or part.size > _LONGEST_PART):
                yield self._closed(part)
                part = Part(part.title)
            if chapter:
                part.title = part.title if part.lines else chapter.title
                part.headings.append(chapter.word)
            part.lines.append(self._group(group))
            part.has_body |= group[0].block.kind != "title-page"
            part.size += len(part.lines[-1])
            part.lines += [self._figure(figure) for setting in group for figure in setting.figures]
            pieces = [piece for setting in group for piece in setting.pieces]
            part.pages += [piece for piece in pieces if isinstance(piece, PageStart)]
            part.notes += [piece for piece in pieces if isinstance(piece, NoteCall)]
        if part.lines:
            yield self._closed(part)

    def _closed(self, part: Part) -> Part:
        for number, text in part.notes:
            back = f'<a href="#call-{number}" role="doc-backlink">{number}.</a>'
            opening = f'<aside id="note-{number}" {self._role("footnote")}>'
            part.lines.append(f"{opening}<p>{back} {escaped(text)}</p></aside>")
        return part

    def _role(self, name: str) -> str:
        return f'epub:type="{name}" ' * self._in_epub + f'role="doc-{name}"'

    def _group(self, group: list[Setting]) -> str:
        kind = group[-1].block.kind
        if kind in CELLS:
            return self._table(group)
        if kind == "item":
            return self._list(flow.listing(self._book, group))
        text = "\n".join(map(self._block, group))
        return f"<blockquote>\n{text}\n</blockquote>" if kind == "quotation" else text

    def _table(self, group: list[Setting]) -> str:
        titled = group[0].block.kind == "table-title"
        lines = ["<table>", *[f"<caption>{self._text(group[0])}</caption>"] * titled]
        for row in flow.rows(group):
            headers = all(cell.block.kind == "header-cell" for cell in row if cell)
            cells = (self._cell(cell, "col" if headers else "row") for cell in row)
            lines.append(f"<tr>{''.join(cells)}</tr>")
        return "\n".join([*lines, "</table>"])

    def _cell(self, cell: Setting | None, scope: str) -> str:
        if cell and cell.block.kind == "header-cell":
            return f'<th scope="{scope}">{self._text(cell)}</th>'
        return f"<td>{self._text(cell) if cell else ''}</td>"

    def _list(self, listing: Listing) -> str:
        items = "\n".join(
            f"<li>{self._text(item)}{''.join(map(self._list, inner))}</li>"
            for item, inner in listing.items
        )
        if count := listing.numbered:
            return f'<ol type="{count.first}" start="{count.value}">\n{items}\n</ol>'
        opening = "<ul>" if listing.bulleted else '<ul class="marked">'
        return f"{opening}\n{items}\n</ul>"

    def _text(self, setting: Setting) -> str:
        return "".join(map(self._piece, setting.pieces)).strip()

    def _block(self, setting: Setting) -> str:
        text, block = self._text(setting), setting.block
        if chapter := self._chapters.get(block.first):
            tag = f"h{min(chapter.level + (not self._in_epub), _DEEPEST_HEADING)}"
            return f'<{tag} id="word-{block.first}">{text}</{tag}>'
        if block.kind == "subtitle":
            return f'<p class="subtitle" role="doc-subtitle">{text}</p>'
        plain = block.kind in ("paragraph", "quotation")
        return f"<p>{text}</p>" if plain else f'<p class="{block.kind}">{text}</p>'

    def _figure(self, figure: Figure) -> str:
        parts = [self._picture(figure)] if figure.has_picture else []
        if len(figure.description) > _LONGEST_ALT * figure.has_picture:
            parts += [f"<p>{escaped(line)}</p>" for line in figure.description.splitlines() if line]
        if figure.caption:
            parts.append(f"<figcaption>{escaped(figure.caption)}</figcaption>")
        return f'<figure id="figure-{figure.id}">{"".join(parts)}</figure>'

    def _picture(self, figure: Figure) -> str:
        _, address, media_type, content = _picture_file(self._book, figure)
        if not self._in_epub:
            address = f"data:{media_type};base64,{base64.b64encode(content).decode()}"
        if not figure.description:
            return f'<img src="{address}" alt="{_UNDESCRIBED}" lang="en" xml:lang="en"/>'
        is_long = len(figure.description) > _LONGEST_ALT
        alt = f"{figure.description[: _LONGEST_ALT // 3]}…" if is_long else figure.description
        return f'<img src="{address}" alt="{escaped(alt)}"/>'

    def _piece(self, piece: Piece) -> str:
        if isinstance(piece, Run):
            words = "".join(self._book.edition.words[piece.first : piece.end]).rstrip()
            text = html.escape(xml_text(words), quote=False)
            tag = "i" if piece.italic else "span"
            if language := escaped(piece.language or ""):
                return f'<{tag} lang="{language}" xml:lang="{language}">{text}</{tag}>'
            return f"<i>{text}</i>" if piece.italic else text
        if isinstance(piece, PageStart):
            label = f'aria-label="{escaped(piece.label)}"'
            return f'<span id="page-{piece.number}" {self._role("pagebreak")} {label}></span>'
        if isinstance(piece, NoteCall):
            link = f'id="call-{piece.number}" href="#note-{piece.number}" {self._role("noteref")}'
            return f"<a {link}><sup>{piece.number}</sup></a>"
        return "<br/>\n" if piece.text == "\n" else piece.text


def to_html(book: Publication) -> str:
    entries = [(one.level, f"#word-{one.word}", one.title) for one in book.chapters]
    contents = f'<nav role="doc-toc">\n{nested_list(entries)}\n</nav>\n' if entries else ""
    text = "\n".join(line for part in Markup(book, in_epub=False).parts() for line in part.lines)
    author = f'<meta name="author" content="{escaped(book.author)}">\n' if book.author else ""
    return f"""\
<!DOCTYPE html>
<html {language_attributes(book)}>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{author}<title>{escaped(book.title)}</title>
<style>
{STYLE}body {{ max-width: 40em; margin: auto; padding: 1em; }}
</style>
</head>
<body>
<header>
{title_page(book)}
</header>
{contents}<main>
{text}
</main>
</body>
</html>
"""
