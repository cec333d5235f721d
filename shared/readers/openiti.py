"""OpenITI mARkdown: the book without its header and its tags."""

import re

from pecia.shared.contracts.layout import Role
from pecia.shared.pages.printed import MAX_PAGES, Reading
from pecia.shared.readers.decoding import read_text
from pecia.shared.readers.flow import Flow
from pecia.shared.readers.sources import Source

_HEADER_END = "#META#Header#End#"
_FIELDS = {
    **dict.fromkeys(("020.BookTITLE", "الكتاب"), "title"),
    **dict.fromkeys(("010.AuthorNAME", "المؤلف"), "author"),
}
_FIELD = re.compile(r"(?m)^#META# *([^\s:]+)[ \t]*::?(.*)")
_NO_VALUE = ("", "NODATA", "NOTGIVEN", "NOCODE")
_LANGUAGE = re.compile(r"-([a-z]{3})\d\w*(?:\.\w+)*$")
# A heading with its depth, an entry of a dictionary or a chronicle, or a paragraph.
_OPENING = re.compile(
    r"### *(?:\|[A-Z_]+\||(?P<depth>\|+)|\$[A-Z_]+\$|\$+|@ ?[A-Z_]*)?(?: *AUTO\b)?|#(?: *\$RWY\$)?"
)
# It ends the page that it names.
_PAGE = re.compile(r"(?:Page|Folio)(?:Beg|End)?V(\d{1,4})[PF](\d{1,6}[ABab]?)")
# Milestones, verse marks, named entities, links to images and the like.
_TAGS = re.compile(
    r"\bms[A-Z]?\d+\b|\bMilestone\d+\b|%~%|%|\||@[A-Z][\w@#-]*|!\[[^\]]{0,200}\]\([^)]{0,500}\)|"
    r"\bNO[_ ]PAGE[_ ]N(?:UMBER|O)\b|\bPageWrong\w+|~~"
)


def read_openiti(source: Source, encoding: str | None) -> Reading:
    header, ended, body = read_text(source, encoding).partition(_HEADER_END)
    fields = {
        _FIELDS[name]: value.partition("¶")[0].strip()
        for name, value in reversed(_FIELD.findall(header))
        if name in _FIELDS and value.strip() not in _NO_VALUE
    }
    if found := _LANGUAGE.search(source.name):
        fields["language"] = found[1]
    flow = Flow()
    for line in map(str.lstrip, (body if ended else header).splitlines()):
        if line.startswith(("#META#", "######OpenITI#")):
            continue
        if opening := _OPENING.match(line):
            flow.end_block()
            role: Role = "verse" if "%" in line else "paragraph"
            depth = len(opening["depth"] or "")
            flow.role, flow.level = "heading" if depth else role, depth
        *ended_pages, last = _PAGE.split(line[opening.end() if opening else 0 :])
        for text, volume, page in zip(*(ended_pages[at::3] for at in range(3)), strict=True):
            flow.text(_TAGS.sub(" ", f" {text}"))
            _end_page(flow, int(volume), page.lstrip("0"))
        flow.text(_TAGS.sub(" ", f" {last}"))
        if len(flow.pages) > MAX_PAGES:
            raise source.past_limit(f"it has over {MAX_PAGES:,} pages")
    pages = flow.finish()
    return Reading(pages if pages[-1].blocks else pages[:-1] or pages, fields)


def _end_page(flow: Flow, volume: int, number: str) -> None:
    """Page 0 stands for a number that is not known."""
    if number:
        flow.pages[-1].label = f"{volume}:{number}" if volume else number
        flow.new_page(None)
