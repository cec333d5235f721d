"""Cut documents into the lines, sentences or paragraphs that are to be clustered."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from pecia.services.clustering.corpus import in_blocks
from pecia.shared.contracts.cluster_options import Unit
from pecia.shared.formats.rows import Row
from pecia.shared.text.folding import folding
from pecia.shared.text.scanning import LINE, PARAGRAPH, SENTENCE

# The field of a part's row that holds its document and its start. No column can have this name.
ORIGIN = "\0origin"

_BREAKS = {"line": LINE, "sentence": SENTENCE | PARAGRAPH, "paragraph": PARAGRAPH}
# What stands between two parts' letters goes to the first, up to its last space or line end.
_DIVIDE = {
    "line": re.compile(r"[\n\f\v\x85\u2028\u2029]"),
    "sentence": re.compile(r"\n\s*\n|\s(?![\s»])(?=\S*\Z)|\s(?=[«“„])|(?=[「『（“])"),
}
_DIVIDE["paragraph"] = re.compile(r"\n[^\S\n]*\n|[\f\u2029]")


def in_units(rows: Iterable[Row], unit: Unit) -> Iterable[Row]:
    return rows if unit == "text" else _parts(rows, unit)


def part_id(document: str, start: int, end: int) -> str:
    return f"{document}:{start}-{end}"


def _parts(rows: Iterable[Row], unit: Unit) -> Iterator[Row]:
    for block in in_blocks(rows):
        folded = folding("plain").fold([row[1] for row in block])
        for number, (name, text, fields) in enumerate(block):
            one = folded.part(number)
            if not len(one.letters):
                continue
            firsts = np.flatnonzero(one.breaks & _BREAKS[unit])[1:]
            gaps = zip(one.ends[firsts - 1].tolist(), one.starts[firsts].tolist(), strict=True)
            cuts = [0, *(_cut(text, *gap, unit) for gap in gaps), len(text)]
            for start, end in pairwise(cuts):
                part = text[start:end].lstrip()
                start, part = end - len(part), part.rstrip()
                yield (
                    part_id(name, start, start + len(part)),
                    part,
                    fields | {ORIGIN: (name, start)},
                )


def _cut(text: str, start: int, end: int, unit: Unit) -> int:
    divide = _DIVIDE[unit].search(text, start, end)
    return divide.start() if divide else end
