"""An edition with what each witness reads, as TEI and as CollateX JSON."""

from collections.abc import Iterator
from itertools import groupby

from lxml import etree

from pecia.services.consensus.blocks import CELLS
from pecia.services.consensus.edition import Edition, Source
from pecia.services.consensus.output import flow
from pecia.services.consensus.output.flow import NoteCall, PageStart, Piece, Run, Setting
from pecia.services.consensus.publication import Publication
from pecia.services.consensus.text.typography import bare
from pecia.shared.readers.markup import XML_LANG
from pecia.shared.sequences.collation import Collation, Segment
from pecia.shared.writers.collation import (
    TEI,
    append_segments,
    child,
    tei_document,
    to_collatex_json,
)

_AGREES, _LACKS = 0, 1
_TAGS = {"verse": "lg", "speaker": "speaker", "direction": "stage", "item": "item"}
_AROUND = {"speaker": "sp", "item": "list", "quotation": "quote"}


def _segments(edition: Edition, first: int, end: int) -> Iterator[Segment]:
    """One for each word with a variant, and one for each stretch between those."""
    words = edition.words[first:end]
    rows = [list(_cells(source, words, first)) for source in edition.sources]
    places = zip(range(first, end), *rows, strict=True)
    # A place with a reading of its own is keyed by its number too, so that it joins no other.
    for _, group in groupby(places, lambda at: at if str in map(type, at) else at[1:]):
        stretch = list(group)
        start, stop = int(stretch[0][0]), int(stretch[-1][0]) + 1
        lemma = "".join(edition.words[start:stop])
        cells = [
            [lemma] if cell == _AGREES else [str(cell)] if cell and cell != _LACKS else []
            for cell in stretch[0][1:]
        ]
        only_lacking = _LACKS in stretch[0][1:] and str not in map(type, stretch[0])
        certainty = float(edition.confidences[start:stop].min())
        yield Segment(cells, lemma, certainty, "lacuna" if only_lacking else None)


def _cells(source: Source, words: list[str], first: int) -> Iterator[str | int]:
    """What a witness has for each word, with a space after it only where it has one."""
    ends = source.ends[first : first + len(words)].tolist()
    for word, reading, end in zip(
        words, source.readings(first, first + len(words)), ends, strict=True
    ):
        if not reading:
            yield _LACKS if reading is None else _AGREES if not word else ""
            continue
        space = word[len(word.rstrip()) :]
        around = source.text[end - 1 : end + 1]
        runs_on = len(around) == 2 and not any(map(str.isspace, around))
        own = "" if runs_on else space or " " * (end < len(source.text))
        yield _AGREES if reading == bare(word) and own == space else reading + own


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
    root[-1].set(XML_LANG, book.language)
    levels = {chapter.word: chapter.level for chapter in book.chapters}
    divisions = [body]
    speech = None
    for group in flow.groups(book):
        block = group[0].block
        if level := levels.get(block.first):
            divisions[level:] = [child(divisions[level - 1], "div")]
        if group[-1].block.kind in CELLS:
            _table(book, group, child(divisions[-1], "table"))
        elif block.kind in ("heading", "subtitle") and len(divisions) > 1:
            kind = {"type": "sub"} if block.kind == "subtitle" else {}
            _fill(book, group[0], child(divisions[-1], "head", **kind))
        else:
            spoken = speech is not None and block.kind in ("paragraph", "verse")
            parent = speech if speech is not None and spoken else divisions[-1]
            parent = child(parent, _AROUND[block.kind]) if block.kind in _AROUND else parent
            for setting in group:
                _fill(book, setting, child(parent, _TAGS.get(block.kind, "p")))
        speech = divisions[-1][-1] if divisions[-1][-1].tag == f"{{{TEI}}}sp" else None
        for figure in (figure for setting in group for figure in setting.figures):
            element = child(divisions[-1], "figure")
            for tag, text in (("head", figure.caption), ("figDesc", figure.description)):
                if text:
                    child(element, tag, text)
    return etree.tostring(root, encoding="utf-8", xml_declaration=True).decode() + "\n"


def _table(book: Publication, group: list[Setting], table: etree._Element) -> None:
    if group[0].block.kind == "table-title":
        _fill(book, group[0], child(table, "head"))
    for cells in flow.rows(group):
        row = child(table, "row")
        for cell in cells:
            role = {"role": "label"} if cell and cell.block.kind == "header-cell" else {}
            element = child(row, "cell", **role)
            if cell:
                _fill(book, cell, element)


def _fill(book: Publication, setting: Setting, element: etree._Element) -> None:
    element.tail = "\n"
    line = child(element, "l") if setting.block.kind == "verse" else element
    for piece in setting.pieces:
        line = _set(book, piece, line)


def _set(book: Publication, piece: Piece, line: etree._Element) -> etree._Element:
    """Add a piece to a paragraph or line, and return the one that the next piece goes in."""
    if isinstance(piece, Run):
        parent = child(line, "hi", rend="italic") if piece.italic else line
        if piece.language:
            parent = child(parent, "foreign", **{XML_LANG: piece.language})
        append_segments(parent, _segments(book.edition, piece.first, piece.end), trim=True)
    elif isinstance(piece, PageStart):
        names = [source.name for source in book.edition.sources]
        witness = {"edRef": f"#w{names.index(book.paged.name) + 1}"} if book.paged else {}
        child(line, "pb", n=piece.label, **witness)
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
