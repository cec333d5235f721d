"""The examples that the page offers, as files that it uploads like any others."""

from collections.abc import Callable
from pathlib import Path

import pecia
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.operation import File

_FOLDER = Path(pecia.__file__).parent / "examples"


def _reprints() -> bytes:
    from pecia.shared.readers.corpus import read_corpus
    from pecia.shared.transport.ceiling import collected
    from pecia.shared.writers.downloads import records_file

    table = File(name="reprints.csv", content=(_FOLDER / "reprints.csv").read_bytes())
    corpus = read_corpus([_FOLDER / "reprints"], ReadOptions(metadata=table))
    return collected(records_file("reprints", "jsonl", (one.record() for one in corpus))).content


EXAMPLES: dict[str, Callable[[], bytes]] = {
    "reprints.jsonl": _reprints,
    "verses.csv": (_FOLDER / "verses" / "verses.csv").read_bytes,
}
