"""One book or table in every format, for tests and benchmarks.

A book is a list of pages, and a page a list of lines. Each character is 10 wide and each line 20
high, so that a box can be worked out from an offset.
"""

import csv
import io
import json
import re
import tarfile
import textwrap
import zipfile
from xml.sax.saxutils import escape, quoteattr

from tests.invented import prose

WORD_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def book(pages, lines=40):
    """Pages of about 400 words."""
    return [textwrap.wrap(prose(page, lines * 2), 70)[:lines] for page in range(pages)]


def _words(line):
    return [
        (found[0], 10 * found.start(), 10 * len(found[0])) for found in re.finditer(r"\S+", line)
    ]


def alto(pages, version=4):
    def line(row, text):
        strings = "<SP/>".join(
            f'<String CONTENT={quoteattr(word)} HPOS="{x}" VPOS="{20 * row}" WIDTH="{width}" '
            'HEIGHT="20" WC="0.9"/>'
            for word, x, width in _words(text)
        )
        box = f'HPOS="0" VPOS="{20 * row}" WIDTH="{10 * len(text)}" HEIGHT="20"'
        return f"<TextLine {box}>{strings}</TextLine>\n"

    return alto_file(
        "".join(
            '<Page WIDTH="800" HEIGHT="1000"><PrintSpace><TextBlock>'
            + "".join(line(*numbered) for numbered in enumerate(page))
            + "</TextBlock></PrintSpace></Page>"
            for page in pages
        ),
        head="<Description><sourceImageInformation><fileName>scan.tif</fileName>"
        "</sourceImageInformation></Description>",
        version=version,
    )


def alto_file(layout, head="", version=4):
    namespace = f"http://www.loc.gov/standards/alto/ns-v{version}#"
    return f'<alto xmlns="{namespace}">{head}<Layout>{layout}</Layout></alto>'.encode()


def hocr(pages):
    def line(row, text):
        top, bottom = 20 * row, 20 * row + 20
        words = " ".join(
            f'<span class="ocrx_word" title="bbox {x} {top} {x + width} {bottom}; x_wconf 90">'
            f"{escape(word)}</span>"
            for word, x, width in _words(text)
        )
        box = f"bbox 0 {top} {10 * len(text)} {bottom}"
        return f'<span class="ocr_line" title="{box}">{words}</span>\n'

    body = "".join(
        """<div class="ocr_page" title='image "scan.tif"; bbox 0 0 800 1000'><p class="ocr_par">"""
        + "".join(line(*numbered) for numbered in enumerate(page))
        + "</p></div>"
        for page in pages
    )
    return f"<html><head><title></title></head><body>{body}</body></html>".encode()


def page_xml(pages):
    def coords(x, row, width):
        return f'<Coords points="{x},{20 * row} {x + width},{20 * row + 20}"/>'

    def reading(text):
        return f'<TextEquiv conf="0.9"><Unicode>{escape(text)}</Unicode></TextEquiv>'

    def line(row, text):
        words = "".join(
            f"<Word>{coords(x, row, width)}{reading(word)}</Word>"
            for word, x, width in _words(text)
        )
        return f"<TextLine>{coords(0, row, 10 * len(text))}{words}{reading(text)}</TextLine>\n"

    return page_file(
        "".join(
            '<Page imageFilename="scan.tif" imageWidth="800" imageHeight="1000"><TextRegion>'
            + "".join(line(*numbered) for numbered in enumerate(page))
            + "</TextRegion></Page>"
            for page in pages
        )
    )


def page_file(pages):
    namespace = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"
    return f'<PcGts xmlns="{namespace}">{pages}</PcGts>'.encode()


def tei(pages):
    return tei_file(
        "<body>"
        + "".join(f"<pb/><p>{'<lb/>'.join(map(escape, page))}</p>" for page in pages)
        + "</body>"
    )


def tei_file(text, header=""):
    inside = f"<teiHeader>{header}</teiHeader><text>{text}</text>"
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{inside}</TEI>'.encode()


def text(pages):
    return "\f".join("\n".join(page) + "\n" for page in pages).encode()


def markdown(pages):
    return "\n\n".join("\n".join(page) for page in pages).encode()


def html(pages):
    body = "".join(f"<p>{escape(' '.join(page))}</p>" for page in pages)
    return f"<html><body>{body}</body></html>".encode()


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def tarred(members, packing=""):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode=f"w:{packing}") as archive:
        for name, content in members.items():
            packed = content.encode() if isinstance(content, str) else content
            entry = tarfile.TarInfo(name)
            entry.size = len(packed)
            archive.addfile(entry, io.BytesIO(packed))
    return stream.getvalue()


def abbyy(pages):
    def line(row, text):
        down = f't="{20 * row}" b="{20 * row + 20}"'
        characters = "".join(
            f'<charParams l="{10 * at}" r="{10 * at + 10}" {down} charConfidence="90">'
            f"{escape(character)}</charParams>"
            for at, character in enumerate(text)
        )
        return (
            f'<line l="0" r="{10 * len(text)}" {down}><formatting>{characters}</formatting></line>'
        )

    body = "".join(
        '<page width="800" height="1000"><block blockType="Text"><text><par>'
        + "".join(line(*numbered) for numbered in enumerate(page))
        + "</par></text></block></page>"
        for page in pages
    )
    namespace = "http://www.abbyy.com/FineReader_xml/FineReader10-schema-v1.xml"
    return f'<document xmlns="{namespace}">{body}</document>'.encode()


def jats(pages):
    body = "".join(f"<p>{escape(' '.join(page))}</p>" for page in pages)
    return f"<article><front/><body>{body}</body></article>".encode()


def openiti(pages):
    ended = (f"# {'~~'.join(f'{line}{chr(10)}' for line in page)}" for page in pages)
    body = "".join(f"{page}PageV01P{at:03}\n" for at, page in enumerate(ended, 1))
    return f"######OpenITI#\n#META#Header#End#\n{body}".encode()


def odt(pages):
    return odt_file("".join(f"<p>{escape(' '.join(page))}</p>" for page in pages))


def odt_file(body, styles=""):
    content = f'<content xmlns:t="urn:text">{styles}<body><text>{body}</text></body></content>'
    kind = "application/vnd.oasis.opendocument.text"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})


def epub(pages, more=None):
    """The chapters lie in the archive in the reverse of their reading order."""
    numbers = range(len(pages))
    items = "".join(
        f'<item id="c{at}" href="part%20{at}.xhtml" media-type="application/xhtml+xml"/>'
        for at in reversed(numbers)
    )
    spine = "".join(f'<itemref idref="c{at}"/>' for at in numbers)
    about = '<metadata><dc:title xmlns:dc="http://purl.org/dc/elements/1.1/">A book</dc:title>'
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book/p.opf"/></container>',
            "book/p.opf": f"<package>{about}</metadata><manifest>{items}</manifest>"
            f"<spine>{spine}</spine></package>",
            **{f"book/part {at}.xhtml": html([pages[at]]) for at in reversed(numbers)},
            **(more or {}),
        }
    )


def docx(pages):
    runs = ("".join(f"<r><t>{escape(line)} </t></r>" for line in page) for page in pages)
    return docx_file("".join(f"<p>{one}</p>" for one in runs))


def docx_file(body, **parts):
    names = f'xmlns="{WORD_NAMESPACE}" xmlns:w="{WORD_NAMESPACE}"'
    parts["document"] = f"<body>{body}</body>"
    return zipped(
        {f"word/{name}.xml": f"<{name} {names}>{one}</{name}>" for name, one in parts.items()}
    )


def pdf(pages):
    """Lines of 10-point Courier from the top left of an A4 page."""
    shown = (" ".join(f"<{line.encode('cp1252').hex()}> Tj T*" for line in page) for page in pages)
    return pdf_file([f"BT /F 10 Tf 12 TL 50 800 Td {lines} ET" for lines in shown])


def pdf_file(pages, meanings=None):
    """Each page is what is drawn. `meanings` gives some of the font's glyphs other characters."""
    mapped = "".join(
        f"<{ord(glyph):02x}> <{text.encode('utf-16-be').hex()}>\n"
        for glyph, text in (meanings or {}).items()
    )
    table = f"1 begincodespacerange <00> <FF> endcodespacerange {len(meanings or ())} beginbfchar"
    table = f"begincmap {table}\n{mapped}endbfchar endcmap"
    font = f"/ToUnicode {4 + 2 * len(pages)} 0 R " if meanings else ""
    kids = " ".join(f"{4 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        f"<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding {font}>>",
    ]
    for drawing in pages:
        objects += [
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] "
            f"/Resources << /Font << /F 3 0 R >> >> /Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(drawing)} >>\nstream\n{drawing}\nendstream",
        ]
    objects.append(f"<< /Length {len(table)} >>\nstream\n{table}\nendstream")
    file, table = io.StringIO(), ["0000000000 65535 f \n"]
    file.write("%PDF-1.4\n")
    for number, one in enumerate(objects, 1):
        table.append(f"{file.tell():010} 00000 n \n")
        file.write(f"{number} 0 obj\n{one}\nendobj\n")
    trailer = f"trailer\n<< /Size {len(table)} /Root 1 0 R >>\nstartxref\n{file.tell()}\n%%EOF\n"
    return f"{file.getvalue()}xref\n0 {len(table)}\n{''.join(table)}{trailer}".encode()


def delimited(records, delimiter=",", **dialect):
    file = io.StringIO()
    writer = csv.DictWriter(file, records[0], delimiter=delimiter, lineterminator="\n", **dialect)
    writer.writeheader()
    writer.writerows(records)
    return file.getvalue().encode()


def json_lines(records):
    return "".join(json.dumps(one, ensure_ascii=False) + "\n" for one in records).encode()


def workbook(**sheets):
    """Each sheet is a list of rows."""
    import xlsxwriter

    stream = io.BytesIO()
    settings = {"in_memory": True, "default_date_format": "dd/mm/yyyy", "strings_to_urls": False}
    with xlsxwriter.Workbook(stream, settings) as file:
        for name, rows in sheets.items():
            sheet = file.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return stream.getvalue()


def parquet(records):
    import pyarrow as pa
    import pyarrow.parquet as pq

    stream = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(records), stream, compression="zstd")
    return stream.getvalue()


# By the name of a file in that format.
BOOKS = {
    "alto.xml": alto,
    "book.hocr": hocr,
    "page.xml": page_xml,
    "tei.xml": tei,
    "book_djvu.txt": text,
    "book.pdf": pdf,
    "book.epub": epub,
    "book.docx": docx,
    "book.odt": odt,
    "abbyy.xml": abbyy,
    "jats.nxml": jats,
    "book.mARkdown": openiti,
    "book.html": html,
    "book.md": markdown,
    "book.txt": text,
}
TABLES = {
    "table.jsonl": json_lines,
    "table.json": lambda records: json.dumps(records, ensure_ascii=False, indent=1).encode(),
    "table.csv": delimited,
    "table.tsv": lambda records: delimited(records, "\t"),
    "table.xlsx": lambda records: workbook(
        texts=[list(records[0]), *(list(one.values()) for one in records)]
    ),
    "table.parquet": parquet,
}
