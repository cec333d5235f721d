"""An edition with what each witness reads, as TEI and as CollateX JSON."""

from collections.abc import Iterator
from itertools import groupby

from lxml import etree

from pecia.services.consensus.edition import Edition
from pecia.services.consensus.output.flow import NoteCall, PageStart, Piece, Run, settings
from pecia.services.consensus.publication import Publication
from pecia.services.consensus.text.typography import bare
from pecia.shared.sequences.collation import Collation, Segment
from pecia.shared.writers.collation import (
    TEI,
    append_segments,
    child,
    tei_document,
    to_collatex_json,
)

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_AGREES, _LACKS = 0, 1


def _segments(edition: Edition, first: int, end: int) -> Iterator[Segment]:
    """One for each word with a variant, and one for each stretch between those."""
    words = edition.words[first:end]
    plain = list(map(bare, words))
    rows: list[list[str | int]] = []
    for source in edition.sources:
        readings = source.readings(first, end)
        rows.append(
            [
                _LACKS if reading is None else _AGREES if reading == ours else reading
                for reading, ours in zip(readings, plain, strict=True)
            ]
        )
    places = zip(range(first, end), *rows, strict=True)
    # A place with a reading of its own is keyed by its number too, so that it joins no other.
    for _, group in groupby(places, lambda at: at if str in map(type, at) else at[1:]):
        stretch = list(group)
        start, stop = int(stretch[0][0]), int(stretch[-1][0]) + 1
        lemma = "".join(edition.words[start:stop])
        space = lemma[len(lemma.rstrip()) :]
        cells = [
            [lemma] if cell == _AGREES else [f"{cell}{space}"] if cell and cell != _LACKS else []
            for cell in stretch[0][1:]
        ]
        only_lacking = _LACKS in stretch[0][1:] and str not in map(type, stretch[0])
        certainty = float(edition.confidences[start:stop].min())
        yield Segment(cells, lemma, certainty, "lacuna" if only_lacking else None)


def to_json(book: Publication) -> str:
    edition = book.edition
    segments = [
        one for block, end in edition.spans() for one in _segments(edition, block.first, end)
    ]
    return to_collatex_json(Collation([one.name for one in edition.sources], segments)) + "\n"


def to_tei(book: Publication) -> str:
    names = [source.description for source in book.edition.sources]
    note = "Collated with Pecia." if book.edition.collated else "Uncollated: one copy, cleaned."
    root, body = tei_document(book.title, names, author=book.author, note=note)
    root[-1].set(_XML_LANG, book.language)
    levels = {chapter.word: chapter.level for chapter in book.chapters}
    divisions = [body]
    for block, pieces, figures in settings(book):
        if level := levels.get(block.first):
            divisions[level:] = [child(divisions[level - 1], "div")]
        is_head = block.kind in ("heading", "subtitle") and len(divisions) > 1
        outer = child(divisions[-1], "head" if is_head else "lg" if block.kind == "verse" else "p")
        if block.kind == "subtitle" and is_head:
            outer.set("type", "sub")
        outer.tail = "\n"
        line = child(outer, "l") if block.kind == "verse" else outer
        for piece in pieces:
            line = _set(book, piece, line)
        for figure in figures:
            element = child(divisions[-1], "figure")
            for tag, text in (("head", figure.caption), ("figDesc", figure.description)):
                if text:
                    child(element, tag, text)
    return etree.tostring(root, encoding="utf-8", xml_declaration=True).decode() + "\n"


def _set(book: Publication, piece: Piece, line: etree._Element) -> etree._Element:
    """Add a piece to a paragraph or line, and return the one that the next piece goes in."""
    if isinstance(piece, Run):
        parent = child(line, "hi", rend="italic") if piece.italic else line
        append_segments(parent, _segments(book.edition, piece.first, piece.end), trim=True)
    elif isinstance(piece, PageStart):
        sigil = next(n for n, one in enumerate(book.edition.sources, 1) if one is book.paged)
        child(line, "pb", n=piece.label, edRef=f"#w{sigil}")
    elif isinstance(piece, NoteCall):
        child(line, "note", piece.text, n=str(piece.number), place="foot")
    elif piece.text != "\n":
        append_segments(line, [Segment([], piece.text)])
    elif line.tag == f"{{{TEI}}}l":
        line.addnext(following := etree.Element(line.tag))
        line.tail = "\n"
        return following
    else:
        child(line, "lb").tail = "\n"
    return line
