"""The letters of a PDF's page that a reader cannot see: white on white, unpainted or tiny."""

import ctypes
import math
from collections.abc import Callable, Iterator
from typing import Any, Literal

import pypdfium2.raw as raw

from pecia.shared.readers.looks import PALE, TINY_POINTS, is_pale
from pecia.shared.readers.pdf_glyphs import Edges

_Way = Literal["pale", "unpainted", "tiny"]
_DEEPEST_FORM = 8
_FAINTEST_ALPHA = 12
# The longer side of the picture in which a letter's background is looked up.
_PIXELS = 800


def hidden_letters(sheet: Any, layer: Any, text: str, edges_of: Callable[[int], Edges]) -> set[int]:
    """Their places in `text`, which is that of the page's text `layer`."""
    objects = list(_objects(sheet.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject))
    texts = [one for kind, one in objects if kind == raw.FPDF_PAGEOBJ_TEXT]
    suspects = dict(_suspects(texts))
    has_image = any(kind == raw.FPDF_PAGEOBJ_IMAGE for kind, _ in objects)
    # OCR lays unpainted text over a scan.
    if has_image and 2 * sum(way != "tiny" for way in suspects.values()) > len(texts):
        suspects = {one: way for one, way in suspects.items() if way != "unpainted"}
    hidden: set[int] = set()
    picture = None
    for at, character in enumerate(text if suspects else ""):
        if character.isspace():
            continue
        way = suspects.get(_address(raw.FPDFText_GetTextObject(layer, at)))
        if way == "tiny":
            if character.isalnum():
                hidden.add(at)
        elif way:
            picture = picture or _Picture(sheet)
            if picture.is_blank(edges_of(at)):
                hidden.add(at)
    return hidden


def _objects(
    owner: Any, count: Callable[[Any], int], get: Callable[[Any, int], Any], depth: int = 0
) -> Iterator[tuple[int, Any]]:
    for at in range(count(owner)):
        kind = raw.FPDFPageObj_GetType(one := get(owner, at))
        if kind != raw.FPDF_PAGEOBJ_FORM:
            yield kind, one
        elif depth < _DEEPEST_FORM:
            inner = raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject
            yield from _objects(one, *inner, depth + 1)


def _address(handle: Any) -> int | None:
    return ctypes.cast(handle, ctypes.c_void_p).value


def _suspects(texts: list[Any]) -> Iterator[tuple[int | None, _Way]]:
    """The address of each piece of text that may be hidden, and in what way."""
    red, green, blue, alpha = colour = [ctypes.c_uint() for _ in "rgba"]
    _, bottom, _, top = bounds = [ctypes.c_float() for _ in range(4)]
    for text in texts:
        mode = raw.FPDFTextObj_GetTextRenderMode(text)
        filled = mode == raw.FPDF_TEXTRENDERMODE_FILL and raw.FPDFPageObj_GetFillColor(
            text, *colour
        )
        raw.FPDFPageObj_GetBounds(text, *bounds)
        if mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or (filled and alpha.value < _FAINTEST_ALPHA):
            yield _address(text), "unpainted"
        elif filled and is_pale((red.value, green.value, blue.value)):
            yield _address(text), "pale"
        # A dot is small in type of any size, and bitmap fonts give their size in odd units.
        elif top.value - bottom.value < TINY_POINTS and _points(text) < TINY_POINTS:
            yield _address(text), "tiny"


def _points(text: Any) -> float:
    size, matrix = ctypes.c_float(), raw.FS_MATRIX()
    raw.FPDFTextObj_GetFontSize(text, size)
    raw.FPDFPageObj_GetMatrix(text, matrix)
    return abs(size.value) * math.hypot(matrix.c, matrix.d)


class _Picture:
    """The page in grey, as a viewer shows it."""

    def __init__(self, sheet: Any) -> None:
        self._scale = _PIXELS / max(*sheet.get_size(), 1)
        self._pixels = sheet.render(scale=self._scale, grayscale=True).to_numpy().copy()

    def is_blank(self, edges: Edges) -> bool:
        """Ink of the letters on either side may reach a little way into the box."""
        left, top, right, bottom = (max(round(edge * self._scale), 0) for edge in edges)
        box = self._pixels[top : bottom + 1, left : max(right, left + 1)]
        return bool(4 * (box < PALE).sum() <= box.size)
