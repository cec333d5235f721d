"""EPUB 3: its package, its navigation and its files."""

import hashlib
import uuid
from collections.abc import Iterator, Sequence

from pecia.services.consensus.output.archive import zipped
from pecia.services.consensus.output.claims import accessibility
from pecia.services.consensus.output.xhtml import (
    STYLE,
    Markup,
    Part,
    escaped,
    language_attributes,
    nested_list,
    picture_files,
    title_page,
)
from pecia.services.consensus.publication import Publication

MEDIA_TYPE = "application/epub+zip"
_MATTER = {True: "bodymatter", False: "frontmatter"}
_XHTML = "application/xhtml+xml"
_CONTAINER = """\
<?xml version="1.0" encoding="UTF-8"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles>
<rootfile full-path="EPUB/package.opf" media-type="application/oebps-package+xml"/>
</rootfiles>
</container>
"""


def to_epub(book: Publication, identity: str | None, changed: str) -> bytes:
    """`identity` stays the same through corrections; without one, the text gives it."""
    parts = {
        f"text-{number:03}.xhtml": part
        for number, part in enumerate(Markup(book, in_epub=True).parts(), 1)
    }
    digest = hashlib.sha256((identity or book.title + book.edition.text).encode()).digest()
    pages = {
        "title.xhtml": _page(book, book.title, title_page(book), "frontmatter titlepage"),
        **{
            name: _page(book, part.title, "\n".join(part.lines), _MATTER[part.has_body])
            for name, part in parts.items()
        },
    }
    files: dict[str, str | bytes] = {
        "mimetype": MEDIA_TYPE,
        "META-INF/container.xml": _CONTAINER,
        "EPUB/package.opf": _package(
            book, [*pages], uuid.UUID(bytes=digest[:16], version=4), changed
        ),
        "EPUB/nav.xhtml": _page(book, book.title, _navigation(book, parts), "frontmatter"),
        "EPUB/style.css": STYLE,
        **{f"EPUB/{name}": page for name, page in pages.items()},
        **{f"EPUB/{one.name}": one.content for one in picture_files(book)},
    }
    return zipped(files)


def _page(book: Publication, title: str, body: str, matter: str) -> str:
    return f"""\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" \
{language_attributes(book)}>
<head>
<title>{escaped(title)}</title>
<link rel="stylesheet" type="text/css" href="style.css"/>
</head>
<body epub:type="{matter}">
{body}
</body>
</html>
"""


def _navigation(book: Publication, parts: dict[str, Part]) -> str:
    files = {word: name for name, part in parts.items() for word in part.headings}
    contents = [(1, "title.xhtml", book.title)]
    contents += [
        (one.level, f"{files[one.word]}#word-{one.word}", one.title) for one in book.chapters
    ]
    pages = [
        (1, f"{name}#page-{page.number}", page.label)
        for name, part in parts.items()
        for page in part.pages
    ]
    lists = [f'<nav epub:type="toc" role="doc-toc">\n{nested_list(contents)}\n</nav>']
    if pages:
        opening = '<nav epub:type="page-list" role="doc-pagelist" hidden="hidden">'
        lists.append(f"{opening}\n{nested_list(pages)}\n</nav>")
    lists.append(_landmarks(book, parts))
    return "\n".join(lists)


def _landmarks(book: Publication, parts: dict[str, Part]) -> str:
    """Each is named by its title, which is in the book's language."""
    places = [("titlepage", "title.xhtml", book.title)]
    bodies = [("bodymatter", name, one.title) for name, one in parts.items() if one.has_body]
    links = "\n".join(
        f'<li><a epub:type="{kind}" href="{address}">{escaped(title)}</a></li>'
        for kind, address, title in places + bodies[:1]
    )
    return f'<nav epub:type="landmarks" hidden="hidden">\n<ol>\n{links}\n</ol>\n</nav>'


def _package(book: Publication, pages: Sequence[str], name: uuid.UUID, changed: str) -> str:
    direction = "rtl" if book.right_to_left else "ltr"
    metadata = [
        f'<dc:identifier id="book">{name.urn}</dc:identifier>',
        f"<dc:title>{escaped(book.title)}</dc:title>",
        *([f"<dc:creator>{escaped(book.author)}</dc:creator>"] if book.author else []),
        f"<dc:language>{escaped(book.language)}</dc:language>",
        f'<meta property="dcterms:modified">{changed}</meta>',
        *_page_source(book),
        *accessibility(book),
    ]
    items = [
        f'<item id="nav" href="nav.xhtml" media-type="{_XHTML}" properties="nav"/>',
        '<item id="style" href="style.css" media-type="text/css"/>',
        *(f'<item id="{page}" href="{page}" media-type="{_XHTML}"/>' for page in pages),
        *(
            f'<item id="{one.id}" href="{one.name}" media-type="{one.media_type}"/>'
            for one in picture_files(book)
        ),
    ]
    return "\n".join(
        [
            '<?xml version="1.0" encoding="UTF-8"?>',
            '<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="book" '
            f'xml:lang="{escaped(book.language)}" dir="{direction}">',
            '<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">',
            *metadata,
            "</metadata>\n<manifest>",
            *items,
            f'</manifest>\n<spine page-progression-direction="{direction}">',
            *(f'<itemref idref="{page}"/>' for page in pages),
            "</spine>\n</package>\n",
        ]
    )


def _page_source(book: Publication) -> Iterator[str]:
    if book.paged and book.pages:
        scanned = "" if book.printed_numbers else " (pages counted as scanned)"
        yield f'<dc:source id="paged">{escaped(book.paged.description + scanned)}</dc:source>'
        yield '<meta refines="#paged" property="source-of">pagination</meta>'
