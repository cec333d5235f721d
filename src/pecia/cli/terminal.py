"""Print users' text to a terminal as text."""

import re

# Control characters could move the cursor or recolour the screen.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def one_line(text: str) -> str:
    return re.sub(r"\s+", " ", printable(text))
