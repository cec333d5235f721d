"""Tell the files that `pecia find` wrote in a folder from those of the folder's owner.

The report's last line lists the others with their checksums. Where that is missing, as beside a
report of version 0.1 or a deleted one, a file is known by its content and its age.
"""

import hashlib
import io
import json
import os
import re
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, cast

from pecia.shared.files_read import reading_own_files

REPORT = "report.html"
_LIST = re.compile(rb"<!-- written with (\{.*\}) -->\n\Z")
# As much of a file's start or end as tells what it is.
_SAMPLE_BYTES = 1 << 14
# A run finishes all its files within this time. One that is newer has been edited.
_RUN_SECONDS = 60

_SPAN = "{0}document,{0}start,{0}end,{0}text,{0}series,{0}title,{0}date,{0}pages"
_HEADINGS = {
    "matches": f"family,similarity,{_SPAN.format('a_')},{_SPAN.format('b_')}",
    "families": f"family,size,{_SPAN.format('')},source_document,source_start",
    "quotations": "source,parallels,quoted_in,before,text,after,.*,source_end",
    "passages": "passage,work,quotations,parallels,.*,source_end",
    "passages-by-document": "passage,work,document,quotations,series,title,date",
    "passages-by-year": "passage,work,year,quotations,characters_searched",
}
# passim's own uids have 64 bits.
_PASSIM = r'\A\Z|"uid":\d{1,15},"id":".*","begin":\d+,"end":\d+'
_MARKS = {
    REPORT: r"<title>Parallel passages · Pecia</title>",
    "matches.jsonl": r'\A(\Z|\{"a":\{"document":.*"similarity":)',
    "families.jsonl": r'\A(\Z|\{"id":"\d+","size":\d+,"passages":)',
    "quotations.jsonl": r'\A(\Z|\{"document":.*"sources":\[\{"citation":)',
    "matches.parquet": r"(?s)similarity.*a_document.*b_pages",
    "families.parquet": r"(?s)source_document.*source_start",
    "matches.graphml": r'<key id="e1" for="edge" attr.name="matches"',
    "families.graphml": r'<key id="e0" for="edge" attr.name="relation"',
    "align.json/part-00000.json": _PASSIM,
    "out.json/part-00000.json": _PASSIM,
}
for _part, _heading in _HEADINGS.items():
    _MARKS[f"{_part}.csv"] = rf"\A{_heading}(\r\n|,)"
    _MARKS[f"{_part}.tsv"] = rf"\A{_heading}(\r\n|,)".replace(",", "\t")
    _MARKS[f"{_part}.jsonld"] = r'"id":"urn:pecia:annotations"'
    _MARKS[f"{_part}.xlsx"] = r">2000-01-01T00:00:00Z</dcterms:modified>"


def checksum(stream: IO[bytes]) -> str:
    from xxhash import xxh3_64

    stream.seek(0)
    return hashlib.file_digest(cast(io.BufferedReader, stream), xxh3_64).hexdigest()


def last_line(checksums: Mapping[str, str]) -> bytes:
    """Of a report that was written with these files."""
    return f"\n<!-- written with {json.dumps(checksums)} -->\n".encode()


def results_in(folder: Path) -> set[Path]:
    """What a reader of the folder should pass over, be it edited or not."""
    with reading_own_files():
        if not _is_marked(folder, REPORT):
            return set()
        names = _listed(folder) or [name for name in _MARKS if _is_marked(folder, name)]
    return {folder / name.partition("/")[0] for name in (*names, REPORT)}


def is_as_written(folder: Path, name: str) -> bool:
    """Whether `find` wrote this file, and nobody has changed it since."""
    path = folder / name
    with reading_own_files(), suppress(OSError):
        if (listed := _listed(folder)) and name != REPORT:
            with path.open("rb") as stream:
                return checksum(stream) == listed.get(name)
        if not _is_marked(folder, name):
            return False
        first = [one for one in (folder / REPORT, folder / "matches.jsonl") if one.exists()]
        ended = max(one.stat().st_mtime for one in first or [path])
        return path.stat().st_mtime <= ended + _RUN_SECONDS
    return False


def _listed(folder: Path) -> dict[str, str]:
    with suppress(OSError, ValueError):
        if found := _LIST.search(_end(folder / REPORT)):
            return dict(json.loads(found[1]))
    return {}


def _is_marked(folder: Path, name: str) -> bool:
    path = folder / name
    with suppress(OSError, KeyError, zipfile.BadZipFile):
        if not path.is_file():
            return False
        if path.suffix == ".parquet":
            sample = _end(path)
        elif path.suffix == ".xlsx":
            with zipfile.ZipFile(path) as book, book.open("docProps/core.xml") as properties:
                sample = properties.read(_SAMPLE_BYTES)
        else:
            with path.open("rb") as stream:
                sample = stream.read(_SAMPLE_BYTES)
        return bool(re.search(_MARKS[name].encode(), sample))
    return False


def _end(path: Path) -> bytes:
    with path.open("rb") as stream:
        stream.seek(max(stream.seek(0, os.SEEK_END) - _SAMPLE_BYTES, 0))
        return stream.read()
