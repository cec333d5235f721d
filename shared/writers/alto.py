"""A document as ALTO 4, with its pages, lines and boxes."""

from collections.abc import Iterator
from itertools import count
from xml.sax.saxutils import escape, quoteattr

from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.layout import LayoutPage
from pecia.shared.pages.printed import NO_BOX, Rectangle, enclosing
from pecia.shared.text.language import language_tag
from pecia.shared.writers.printed import PrintedBlock, PrintedLine, pictures, printed_pages
from pecia.shared.writers.xml_text import xml_text

_NAMESPACE = "http://www.loc.gov/standards/alto/ns-v4#"


def to_alto(document: Document) -> bytes:
    """ALTO has no points, so a PDF's boxes are given as the pixels of a scan at 72 to the inch."""
    pages = printed_pages(document.text, document.layout)
    first = pages[0][0] if pages else LayoutPage()
    roles = sorted({block.role for _, blocks in pages for block in blocks} - {"paragraph"})
    parts = [
        f'<?xml version="1.0" encoding="UTF-8"?>\n<alto xmlns="{_NAMESPACE}">\n<Description>',
        f"<MeasurementUnit>{first.unit.replace('point', 'pixel')}</MeasurementUnit>",
    ]
    # A file names one image for all its pages.
    if first.image and all(page.image == first.image for page, _ in pages):
        name = f"<fileName>{escape(xml_text(first.image))}</fileName>"
        parts.append(f"<sourceImageInformation>{name}</sourceImageInformation>")
    tags = "".join(f'<StructureTag ID="{role}" LABEL="{role}"/>' for role in roles)
    parts.append(f"</Description>\n{tags and f'<Tags>{tags}</Tags>'}<Layout>\n")
    numbers, language = count(1), language_tag(document.language or "")
    for number, (page, blocks) in enumerate(pages, 1):
        about = _attributes(WIDTH=page.width, HEIGHT=page.height, PRINTED_IMG_NR=page.label)
        parts.append(f'<Page ID="page{number}" PHYSICAL_IMG_NR="{number}"{about}>')
        parts.append(f"<PrintSpace{_box(enclosing(block.box for block in blocks))}>\n")
        for block in blocks:
            parts += _block(block, next(numbers), language)
        parts += (f'<Illustration ID="block{next(numbers)}"{_box(one)}/>' for one in pictures(page))
        parts.append("</PrintSpace></Page>\n")
    return "".join([*parts, "</Layout>\n</alto>\n"]).encode()


def _block(block: PrintedBlock, number: int, language: str | None) -> Iterator[str]:
    about = _attributes(TAGREFS=None if block.role == "paragraph" else block.role, LANG=language)
    yield f'<TextBlock ID="block{number}"{_box(block.box)}{about}>\n'
    for line in block.lines:
        yield f"<TextLine{_box(line.box)}>{''.join(_strings(line))}</TextLine>\n"
    yield "</TextBlock>\n"


def _strings(line: PrintedLine) -> Iterator[str]:
    for word in line.words:
        part = "HypPart1" if line.hyphen and word is line.words[-1] else "HypPart2"
        about = _attributes(
            WC=word.confidence / 100 if word.confidence >= 0 else None,
            STYLE="italics" if word.italic else None,
            SUBS_TYPE=word.whole and part,
            SUBS_CONTENT=word.whole,
        )
        yield "<SP/>" * (word.after_space and word is not line.words[0])
        yield f"<String CONTENT={quoteattr(word.text)}{_box(word.box)}{about}/>"
    if line.hyphen:
        yield f"<HYP CONTENT={quoteattr(line.hyphen.strip())}/>"


def _box(box: Rectangle) -> str:
    return "" if box == NO_BOX else ' HPOS="{}" VPOS="{}" WIDTH="{}" HEIGHT="{}"'.format(*box)


def _attributes(**values: str | float | None) -> str:
    known = ((name, value) for name, value in values.items() if value is not None)
    return "".join(f" {name}={quoteattr(xml_text(str(value)))}" for name, value in known)
