"""Whether a reader can see a piece of text, and whether it is set as a quotation."""

import re
from collections.abc import Sequence
from typing import NamedTuple

# From 0 to 255. Grey lighter than this cannot be told from paper.
PALE = 235
# The smallest print in use is about twice this.
TINY_POINTS = 2

_HEX = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{3})")
_RGB = re.compile(r"rgba?\(\s*(\d{1,3})[\s,]+(\d{1,3})[\s,]+(\d{1,3})")
_WHITES = {"white", "snow", "ivory", "ghostwhite", "whitesmoke", "floralwhite", "transparent"}
_NO_COLOURS = {"", "auto", "none", "inherit", "initial", "unset"}


class Look(NamedTuple):
    """Each element inherits this from the one around it. `removed` text is not drawn at all."""

    removed: bool = False
    tiny: bool = False
    pale: bool = False
    shaded: bool = False
    quoted: bool = False

    @property
    def is_hidden(self) -> bool:
        return self.removed or self.tiny or (self.pale and not self.shaded)


def is_pale(channels: Sequence[int]) -> bool:
    return min(channels) >= PALE


def names_pale(colour: str) -> bool:
    """For a colour as CSS, DOCX or ODT writes it."""
    colour = colour.strip().lower()
    if found := _HEX.fullmatch(colour):
        digits = found[1] if len(found[1]) == 6 else "".join(2 * one for one in found[1])
        return is_pale(bytes.fromhex(digits))
    if found := _RGB.match(colour):
        return is_pale([int(one) for one in found.groups()])
    return colour in _WHITES


def is_shaded(background: str) -> bool:
    """Whether pale type would show on this background."""
    return background.strip().lower() not in _NO_COLOURS and not names_pale(background)
