"""A document as a file of hOCR or ALTO."""

from typing import Literal

from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.operation import File
from pecia.shared.writers.alto import to_alto
from pecia.shared.writers.hocr import to_hocr


def pages_file(document: Document, kind: Literal["hocr", "alto"]) -> File:
    if kind == "hocr":
        return File(name=f"{document.id}.hocr", media_type="text/html", content=to_hocr(document))
    name = f"{document.id}.alto.xml"
    return File(name=name, media_type="application/xml", content=to_alto(document))
