"""Cut documents into the lines, sentences or paragraphs that are to be clustered."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from pecia.services.clustering.corpus import in_blocks
from pecia.shared.contracts.cluster_options import Unit
from pecia.shared.readers.rows import Row
from pecia.shared.text.folding import Folded, folding
from pecia.shared.text.scanning import PARAGRAPH, SENTENCE

# The field of a part's row that holds its document and its start. No column can have this name.
ORIGIN = "\0origin"

_LINE_END = r"(?>\r\n|[\n\r\v\x85\u2028])"
_DIVIDERS = {
    "line": re.compile(rf"{_LINE_END}|[\f\u2029]"),
    "paragraph": re.compile(rf"{_LINE_END}[^\S\n\r]*{_LINE_END}|[\f\u2029]"),
}
# What stands between two sentences' letters goes to the first, up to its last space.
_BETWEEN_SENTENCES = re.compile(r"\n\s*\n|\s(?![\s»])(?=\S*\Z)|\s(?=[«“„])|(?=[「『（“])")
# An initial, or a title without vowels: J, Dr, Mrs.
_ABBREVIATION = re.compile(r"(?<![\w'’])[A-Z](?:[b-df-hj-np-tv-xz]{1,2})?\Z")
_LONGEST_ABBREVIATION = 3
# Abbreviations and stray stops may well outnumber the true ends of sentences.
_CAPITALISED_SHARE = 0.25


def in_units(rows: Iterable[Row], unit: Unit) -> Iterable[Row]:
    if unit == "text":
        return rows
    if unit == "sentence":
        return _sentences(rows)
    divider = _DIVIDERS[unit]
    return (
        part
        for row in rows
        for part in _parts(row, (one.end() for one in divider.finditer(row[1])))
    )


def part_id(document: str, start: int, end: int) -> str:
    return f"{document}:{start}-{end}"


def _parts(row: Row, cuts: Iterable[int]) -> Iterator[Row]:
    name, text, fields = row
    for start, end in pairwise([0, *cuts, len(text)]):
        part = text[start:end].lstrip()
        start, part = end - len(part), part.rstrip()
        if part:
            yield part_id(name, start, start + len(part)), part, fields | {ORIGIN: (name, start)}


def _sentences(rows: Iterable[Row]) -> Iterator[Row]:
    for block in in_blocks(rows):
        folded = folding("plain").fold([row[1] for row in block])
        for number, row in enumerate(block):
            yield from _parts(row, _sentence_ends(row[1], folded.part(number)))


def _sentence_ends(text: str, folded: Folded) -> Iterator[int]:
    firsts = np.flatnonzero(folded.breaks & (SENTENCE | PARAGRAPH))[1:]
    starts, ends = folded.ends[firsts - 1].tolist(), folded.starts[firsts].tolist()
    # Only in a text that begins its sentences with capitals does a small letter continue one.
    initials = [text[at] for at in (*folded.starts[:1], *ends)]
    capitalised = sum(map(str.isupper, initials)) >= _CAPITALISED_SHARE * len(initials)
    for start, end, paragraph in zip(starts, ends, folded.breaks[firsts] & PARAGRAPH, strict=True):
        abbreviated = text[start] == "." and _ABBREVIATION.search(
            text, max(start - _LONGEST_ABBREVIATION, 0), start
        )
        if paragraph or not (abbreviated or (capitalised and text[end].islower())):
            divide = _BETWEEN_SENTENCES.search(text, start, end)
            yield divide.start() if divide else end
