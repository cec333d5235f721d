"""What a page's own styles say about whether its text can be seen."""

import re
from collections.abc import Iterable
from itertools import product

from pecia.shared.readers.looks import TINY_POINTS, is_shaded, names_pale
from pecia.shared.readers.markup import Element

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_BRACE = re.compile(r"([{}])")
_SELECTOR = re.compile(r"(?=.)([\w-]*+)([.#][\w-]++)?")
_SIZE = re.compile(r"(\d*\.?\d+)(pt|px|r?em|%|)")
_POINTS = {"pt": 1, "px": 0.75, "em": 12, "rem": 12, "%": 0.12, "": 0.75}
_ZERO = re.compile(r"0*\.?0+%?")


class Styles:
    """Only rules for one tag, class or id are read, and none under `@media`."""

    def __init__(self, sheets: Iterable[str]) -> None:
        self._rules: dict[str, dict[str, bool]] = {}
        # A background that is set by a rule which is not read could lie behind any text.
        self._may_be_shaded = False
        for sheet in sheets:
            depth, selectors, last = 0, "", ""
            for piece in _BRACE.split(_COMMENT.sub("", sheet)):
                if piece == "{":
                    depth, selectors = depth + 1, last.rpartition(";")[2]
                elif piece == "}":
                    self._add(selectors if depth == 1 else "", _look(last))
                    depth, selectors = max(depth - 1, 0), ""
                last = piece

    def look_of(self, element: Element) -> dict[str, bool]:
        """The fields of `Look` that this element sets."""
        look: dict[str, bool] = {}
        if self._rules:
            classes = [f".{one}" for one in element.get("class", "").split()]
            # From the least specific rule to the most.
            for names in ([""], classes, [f"#{element.get('id')}"]):
                for tag, name in product(("", str(element.tag)), names):
                    look |= self._rules.get(tag + name, {})
        if self._may_be_shaded:
            look.pop("pale", None)
        if element.attrib:
            if element.get("hidden") is not None:
                look["removed"] = True
            if colour := element.get("color"):
                look["pale"] = names_pale(colour)
            if colour := element.get("bgcolor"):
                look["shaded"] = is_shaded(colour)
            look |= _look(element.get("style", ""))
        # `display` may undo the element's own rule, but never that of an element around it.
        if look.pop("undisplayed", False):
            look["removed"] = True
        return look

    def _add(self, selectors: str, look: dict[str, bool]) -> None:
        for selector in selectors.split(",") if look else ():
            if found := _SELECTOR.fullmatch(selector.strip()):
                self._rules.setdefault(found[1].lower() + (found[2] or ""), {}).update(look)
            else:
                self._may_be_shaded |= look.get("shaded", False)


def _look(declarations: str) -> dict[str, bool]:
    look: dict[str, bool] = {}
    for declaration in declarations.lower().replace("!important", "").split(";"):
        name, _, value = map(str.strip, declaration.partition(":"))
        if name == "display":
            look["undisplayed"] = value == "none"
        elif (name, value) == ("visibility", "hidden") or (
            name == "opacity" and _ZERO.fullmatch(value[:9])
        ):
            look["removed"] = True
        elif name == "color":
            look["pale"] = names_pale(value)
        elif name in ("background", "background-color", "background-image") and is_shaded(value):
            look["shaded"] = True
        elif name == "font-size":
            size = _SIZE.fullmatch(value[:20])
            look["tiny"] = size is not None and float(size[1]) * _POINTS[size[2]] < TINY_POINTS
    return look
