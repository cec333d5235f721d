"""The files of a DOCX."""

from collections.abc import Iterable

from pecia.services.consensus.output.archive import zipped
from pecia.services.consensus.output.docx.body import Body
from pecia.services.consensus.output.docx.styles import numbering, styles
from pecia.services.consensus.output.xhtml import escaped, picture_files
from pecia.services.consensus.publication import Publication

_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
MEDIA_TYPE = f"{_TYPE}.document"
_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
# The rules above the notes of a page are notes themselves, with numbers that no call has.
_RULES = {-1: "separator", 0: "continuationSeparator"}
_SETTINGS = (
    '<w:footnotePr><w:footnote w:id="-1"/><w:footnote w:id="0"/></w:footnotePr><w:compat>'
    '<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" '
    'w:val="15"/></w:compat>'
)


def to_docx(book: Publication, changed: str) -> bytes:
    body = Body(book)
    text = body.text()
    rules = [
        f'<w:footnote w:type="{kind}" w:id="{key}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
        for key, kind in _RULES.items()
    ]
    parts = {
        "styles": styles(book.language, right_to_left=book.right_to_left),
        "numbering": numbering(body.lists),
        "footnotes": "\n".join([*rules, *body.notes]),
        "settings": _SETTINGS,
    }
    pictures = picture_files(book)
    related = [(name, f"{_RELATION}/{name}", f"{name}.xml") for name in parts]
    related += [(one.id, f"{_RELATION}/image", f"media/{one.name}") for one in pictures]
    core = f"{_SCHEMAS}/package/2006/relationships/metadata/core-properties"
    return zipped(
        {
            "[Content_Types].xml": _content_types(parts),
            "_rels/.rels": _relations(
                [
                    ("document", f"{_RELATION}/officeDocument", "word/document.xml"),
                    ("core", core, "docProps/core.xml"),
                ]
            ),
            "word/document.xml": _part("document", f"<w:body>\n{text}\n</w:body>"),
            "word/_rels/document.xml.rels": _relations(related),
            **{f"word/{name}.xml": _part(name, content) for name, content in parts.items()},
            **{f"word/media/{one.name}": one.content for one in pictures},
            "docProps/core.xml": _properties(book, changed),
        }
    )


def _part(root: str, content: str) -> str:
    names = f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{_RELATION}"'
    return f"{_DECLARATION}<w:{root} {names}>\n{content}\n</w:{root}>\n"


def _relations(relations: Iterable[tuple[str, str, str]]) -> str:
    listed = "\n".join(
        f'<Relationship Id="{name}" Type="{kind}" Target="{target}"/>'
        for name, kind, target in relations
    )
    opening = f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
    return f"{_DECLARATION}{opening}\n{listed}\n</Relationships>\n"


def _content_types(parts: Iterable[str]) -> str:
    package = "application/vnd.openxmlformats-package"
    by_extension = {"rels": f"{package}.relationships+xml", "png": "image/png", "jpg": "image/jpeg"}
    by_name = {f"word/{name}.xml": f"{_TYPE}.{name}+xml" for name in parts}
    by_name["word/document.xml"] = f"{MEDIA_TYPE}.main+xml"
    by_name["docProps/core.xml"] = f"{package}.core-properties+xml"
    return "\n".join(
        [
            f'{_DECLARATION}<Types xmlns="{_SCHEMAS}/package/2006/content-types">',
            *(
                f'<Default Extension="{x}" ContentType="{kind}"/>'
                for x, kind in by_extension.items()
            ),
            *(f'<Override PartName="/{x}" ContentType="{kind}"/>' for x, kind in by_name.items()),
            "</Types>\n",
        ]
    )


def _properties(book: Publication, changed: str) -> str:
    return f"""\
{_DECLARATION}<cp:coreProperties xmlns:cp="{_SCHEMAS}/package/2006/metadata/core-properties" \
xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/" \
xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
<dc:title>{escaped(book.title)}</dc:title>
<dc:creator>{escaped(book.author or "")}</dc:creator>
<dc:language>{escaped(book.language)}</dc:language>
<dcterms:modified xsi:type="dcterms:W3CDTF">{changed}</dcterms:modified>
</cp:coreProperties>
"""
