"""The texts of a METS package: one for each article, or else one for all its pages."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.pages.printed import FURNITURE, Block, Line, Page, lines_in
from pecia.shared.readers.documents import Text, read_texts
from pecia.shared.readers.inputs import Listing
from pecia.shared.readers.mets import Area, Package, describe
from pecia.shared.readers.outcome import Outcome

# The key of the text that is in no article, such as the masthead.
_REST = "rest"

# A line with its page and its block.
_Placed = tuple[Page, Block, Line]


def read_package(
    package: Package, listing: Listing, options: ReadOptions, outcome: Outcome
) -> list[Text]:
    fields, articles = describe(package.source, listing)
    whole = Text("alto", [], {})
    lines: dict[str, list[_Placed]] = {}
    places: dict[str, dict[str, list[int]]] = {}
    for sheet in package.sheets:
        pages, name = [Page()], sheet.source.name
        with outcome.reading(sheet.source):
            wanted = places.setdefault(name, {}) if articles and not options.pages else None
            [text] = read_texts(sheet.source, sheet.kind, options, listing, wanted)
            # A workspace of OCR also lists the files of steps that found only regions.
            for other in sheet.others:
                if not any(line.text for line in lines_in(text.printed())):
                    [text] = read_texts(*other, options, listing)
            pages, whole.fields = text.printed(), text.fields | whole.fields
        for page in pages if len(pages) == 1 else ():
            page.label, page.image = sheet.label or page.label, sheet.image or page.image
        whole.pages += pages
        blocks = ((page, block) for page in pages for block in page.blocks)
        lines[name] = [(page, block, line) for page, block in blocks for line in block.lines]
    whole.fields |= {name: value for name, value in fields.items() if value}
    if not places:
        return [whole]
    left = {name: dict(enumerate(placed)) for name, placed in lines.items()}
    texts = []
    for article in articles:
        taken = [one for area in article.areas for one in _taken(area, places, left)]
        if taken:
            own = {name: value for name, value in article.fields.items() if value}
            texts.append(Text("alto", _pages(taken), whole.fields | own, article.key))
    rest = [placed for placed_lines in left.values() for placed in placed_lines.values()]
    if texts and any(line.text and block.role not in FURNITURE for _, block, line in rest):
        texts.append(Text("alto", _pages(rest), whole.fields, _REST))
    return texts or [whole]


def _taken(
    area: Area, places: dict[str, dict[str, list[int]]], left: dict[str, dict[int, _Placed]]
) -> Iterator[_Placed]:
    """The area's lines. One that two articles claim goes to the first."""
    lines_of = places.get(area.file, {})
    first, last = lines_of.get(area.begin), lines_of.get(area.end)
    if not first or not last or not left[area.file].keys() & {first[0], last[-1]}:
        return
    headings: dict[int, Block] = {}
    for at in first if area.begin == area.end else range(first[0], last[-1] + 1):
        if at in left[area.file]:
            page, block, line = left[area.file].pop(at)
            if area.is_heading:
                block = headings.setdefault(id(block), Block([], "heading", 1))
            yield page, block, line


def _pages(lines: list[_Placed]) -> list[Page]:
    pages = []
    for _, on_page in groupby(lines, lambda placed: id(placed[0])):
        blocks = [list(same) for _, same in groupby(on_page, lambda placed: id(placed[1]))]
        own = [replace(same[0][1], lines=[line for _, _, line in same]) for same in blocks]
        pages.append(replace(blocks[0][0][0], blocks=own))
    return pages
