"""A document as hOCR 1.2, with its pages, lines and boxes."""

from collections.abc import Iterator
from html import escape

from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.layout import LayoutPage, Role
from pecia.shared.pages.printed import NO_BOX, Rectangle
from pecia.shared.writers.printed import PrintedBlock, PrintedLine, pictures, printed_pages
from pecia.shared.writers.xml_text import xml_text

_CLASSES: dict[Role, str] = {
    "heading": "ocr_title",
    "header": "ocr_header",
    "footer": "ocr_footer",
    "page-number": "ocr_pageno",
    "caption": "ocr_caption",
    "footnote": "ocr_footnote",
}
_CAPABILITIES = " ".join(
    ("ocr_page ocr_carea ocr_par ocr_line ocrx_word ocr_photo", *_CLASSES.values())
)


def to_hocr(document: Document) -> bytes:
    about = {
        "ocr-system": "Pecia",
        "ocr-capabilities": _CAPABILITIES,
        "DC.title": document.title,
        "DC.date": document.date,
        "DC.language": document.language,
    }
    parts = [
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE html>\n'
        '<html xmlns="http://www.w3.org/1999/xhtml">\n<head>\n'
        '<meta http-equiv="Content-Type" content="text/html; charset=utf-8"/>\n'
        f"<title>{_escaped(document.title or document.id)}</title>\n",
        *(
            f'<meta name="{name}" content="{_escaped(one)}"/>\n'
            for name, one in about.items()
            if one
        ),
        "</head>\n<body>\n",
    ]
    for number, (page, blocks) in enumerate(printed_pages(document.text, document.layout)):
        parts.append(f'<div class="ocr_page" id="page_{number + 1}"{_page_title(page, number)}>\n')
        for block in blocks:
            parts += _block(block)
        parts += (f'<div class="ocr_photo"{_title(_bbox(box))}></div>\n' for box in pictures(page))
        parts.append("</div>\n")
    return "".join([*parts, "</body>\n</html>\n"]).encode()


def _page_title(page: LayoutPage, number: int) -> str:
    # hOCR has no way to write a quotation mark within one.
    image, label = ((one or "").replace('"', "'") for one in (page.image, page.label))
    return _title(
        image and f'image "{image}"',
        _bbox((0, 0, page.width or 0, page.height or 0)),
        f"ppageno {number}",
        label and f'lpageno "{label}"',
    )


def _block(block: PrintedBlock) -> Iterator[str]:
    title = _title(_bbox(block.box))
    tag = f"h{min(max(block.level, 1), 6)}" if block.role == "heading" else "p"
    yield f'<div class="{_CLASSES.get(block.role, "ocr_carea")}"{title}>'
    yield f'<{tag} class="ocr_par"{title}>\n'
    for line in block.lines:
        yield f'<span class="ocr_line"{_title(_bbox(line.box))}>{"".join(_words(line))}</span>\n'
    yield f"</{tag}></div>\n"


def _words(line: PrintedLine) -> Iterator[str]:
    for word in line.words:
        text = escape(word.text + line.hyphen * (word is line.words[-1]))
        title = _title(_bbox(word.box), f"x_wconf {word.confidence}" * (word.confidence >= 0))
        yield " " * (word.after_space and word is not line.words[0])
        yield f'<span class="ocrx_word"{title}>{f"<em>{text}</em>" if word.italic else text}</span>'


def _bbox(box: Rectangle) -> str:
    x, y, width, height = box
    return "" if box == NO_BOX else f"bbox {x} {y} {x + width} {y + height}"


def _title(*properties: str) -> str:
    joined = "; ".join(filter(None, properties))
    return joined and f' title="{_escaped(joined)}"'


def _escaped(text: str) -> str:
    return escape(xml_text(text))
