"""Project Gutenberg's header and licence, which would make each of its books match every other."""

import re
from collections.abc import Sequence

from pecia.shared.pages.printed import Page, lines_in

# The wrapper lies within this many characters of either end. Further in, a mark is only quoted.
_LONGEST_HEADER = 20_000
_LONGEST_LICENCE = 30_000
_START = re.compile(
    r"(?im)^[ \t]{0,9}(?:\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG(?:[^*]{0,300}\*{3}|.*)"
    r"|\*END\*? ?THE SMALL PRINT.*)"
)
_END = re.compile(
    r"(?im)^[ \t]{0,9}(?:\*{3} ?)?END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG"
    r"(?:['’]s| E-?(?:BOOK|TEXT))"
)
_CREDIT = re.compile(
    r"(?i)(?:\s*+(?:Produced by|E-?text prepared by|Credits?\b|Note: Project Gutenberg|"
    r"This (?:Project Gutenberg )?e-?(?:book|text) was (?:produced|prepared) by)"
    r".*\n(?:[ \t]*+\S.*\n){0,6}[ \t\r]*\n){1,3}"
)
_FIELD = re.compile(r"(?m)^(Title|Author): *(\S[^\r\n]*)")
_OLD_LINE_END = re.compile(r"\r(?!\n)")
_BLANK_LINES = re.compile(r"(?:[ \t\r]*\n)*")


def unwrap_text(text: str) -> tuple[str, dict[str, str]]:
    """The book, and the title and author in the header. Any other text is left as it is."""
    start, end = _book(text)
    fields = {name.lower(): value for name, value in _FIELD.findall(text, 0, start)}
    return text[start:end], fields


def unwrap_pages(pages: Sequence[Page]) -> None:
    """Empty the lines of the wrapper in HTML or EPUB."""
    lines = list(lines_in(pages))
    start, end = _book("\n\n".join(line.text for line in lines) + "\n\n")
    at = 0
    for line in lines:
        length = len(line.text)
        if not start <= at < end:
            line.text, line.italics = "", []
        at += length + 2


def _book(text: str) -> tuple[int, int]:
    if "gutenberg" not in text[:_LONGEST_HEADER].lower():
        return 0, len(text)
    text = _OLD_LINE_END.sub("\n", text).replace("\u00a0", " ")
    if not (mark := _START.search(text, 0, _LONGEST_HEADER)):
        return 0, len(text)
    start = mark.end()
    if credit := _CREDIT.match(text, start, start + _LONGEST_HEADER):
        start = credit.end()
    found = _END.search(text, max(start, len(text) - _LONGEST_LICENCE))
    blank = _BLANK_LINES.match(text, start)
    start, end = blank.end() if blank else start, found.start() if found else len(text)
    return (start, end) if start < end else (0, len(text))
