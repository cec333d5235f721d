"""XML of no known kind. It is read if it is prose, such as DocBook, and refused if it is data."""

from collections.abc import Iterator

from pecia.shared.pages.printed import Block, Line, Page, Reading
from pecia.shared.readers.markup import Element, local_name, parse_xml, text_of
from pecia.shared.readers.sources import Source

# A paragraph has this many letters or more, and this share of the text is in paragraphs.
_SHORTEST_PARAGRAPH = 40
_LEAST_PROSE = 0.5
# Unbroken ASCII of this length is an encoded picture or a key.
_LONGEST_WORD = 60


def read_other_xml(source: Source) -> Reading:
    root = parse_xml(source)
    texts = [text for text in _texts(root) if not _is_encoded(text)]
    prose = [text for text in texts if sum(map(str.isalpha, text)) >= _SHORTEST_PARAGRAPH]
    if sum(map(len, prose)) <= _LEAST_PROSE * sum(map(len, texts)):
        raise source.error(
            f"this is XML of a kind that Pecia does not read (<{local_name(root)}>), and not "
            "prose. To take all the text between its tags, give --input-format html"
        )
    return Reading([Page([Block([Line(text)]) for text in texts])])


def _texts(element: Element) -> Iterator[str]:
    """An element with text of its own is a paragraph."""
    if any(text and text.strip() for text in (element.text, *(one.tail for one in element))):
        yield text_of(element)
    else:
        for child in element:
            yield from _texts(child)


def _is_encoded(text: str) -> bool:
    return text.isascii() and len(text) > _LONGEST_WORD * (text.count(" ") + 1)
