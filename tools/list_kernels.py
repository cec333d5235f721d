"""Write shared/compute/kernels.jsonl, by using each method once.

Run it after changing a kernel's name or arguments: python tools/list_kernels.py
"""

import json
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from numba.core.dispatcher import Dispatcher

from pecia import Client
from pecia.services.alignment.findings.run import searching
from pecia.shared.compute.parallel import using_threads
from pecia.shared.compute.precompile import LIST, Use, describe
from pecia.shared.contracts.operation import operations
from pecia.shared.contracts.shapes import shapes_of

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
# Any model calls the same kernels, so the tests' small one will do.
SMALL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# The options that choose between algorithms.
_CHOICES = ("method", "measure", "profile", "preset", "unit")


class Recorder:
    """Notes each kernel that Python calls with types that it has no code for."""

    def __init__(self) -> None:
        self.uses: list[Use] = []
        self._handler = self._call = ""
        self._called: set[Any] = set()
        compile_for = Dispatcher._compile_for_args

        def note(kernel: Any, *values: object) -> object:
            name = f"{kernel.py_func.__module__}:{kernel.__name__}"
            types = [describe(kernel.typeof_pyval(value)) for value in values]
            self.uses.append(Use(self._handler, self._call, name, types))
            self._called.add(kernel)
            return compile_for(kernel, *values)

        Dispatcher._compile_for_args = note

    def begin(self, handler: str, call: str) -> None:
        if handler != self._handler:
            for kernel in self._called:
                kernel._reset_overloads()
        self._handler, self._call = handler, call

    def once(self, call: Callable[..., Any], *values: object, **fields: object) -> Any:
        handler = operations()[call.__name__].handled_by
        self.begin(handler, " ".join([call.__name__, *fields]))
        return call(*values, **fields)

    def in_every_way(self, call: Callable[..., object], *values: object, **fields: object) -> None:
        self.once(call, *values, **fields)
        shapes = shapes_of(operations()[call.__name__].request)
        for option in sorted(shapes.keys() & _CHOICES):
            for choice in shapes[option].choices:
                self.once(call, *values, **fields, **{option: choice})


def use_everything(client: Client, recorder: Recorder) -> None:
    """The calls of one handler stand together, so that each of its kernels is listed once."""
    once, each = recorder.once, recorder.in_every_way
    documents = client.read(EXAMPLES / "reprints", metadata=EXAMPLES / "reprints.csv")
    copies = [document.text for document in documents if "Skerry" in document.text]
    scans = [document.text for document in client.read(EXAMPLES / "scans")]
    folder = EXAMPLES / "translations"
    pages = client.read(folder / "pages", metadata=folder / "pages.csv")
    french, [*_, english, _, german] = (folder / "recit.txt").read_text("utf-8"), pages

    each(client.find, documents)
    each(client.compare, *copies[:2])
    quoting, quoted = (EXAMPLES / "quotations" / name for name in ("sermons.jsonl", "reference"))
    once(client.find, quoting, against=quoted)
    once(client.find, documents, memory="1MB")
    once(client.find, pages, translations=True)
    once(client.find, [english, german], meaning=True)
    each(client.cluster, documents=EXAMPLES / "verses/verses.csv")
    each(client.cluster, documents=documents, differences=True)
    once(client.cluster, documents=[english, german], meaning=True)
    each(client.consensus, scans)
    once(client.consensus, copies, score=[{"id": "a", "text": copies[0]}], export="epub")
    edition = client.wait(once(client.create_edition, scans[:2])).summary["edition"]
    client.correct_edition(edition, 20, text="mended")
    client.wait(client.rebuild_edition(edition, texts=scans[2:]))
    each(client.align, *scans[:2])
    once(client.align, english.text, german.text, translations=True)
    each(client.paraphrase, *copies[:2])
    once(client.synopsis, copies)
    once(client.synopsis, [english.text, german.text], languages=["en", "de"])

    name, query = "examples", " ".join(copies[0].split()[20:28])
    for part in (documents[::2], documents[1::2]):
        recorder.begin("indexing", "add")
        client.add(name, part)
        recorder.begin("alignment.findings.run", "find")
        client.wait(client.find_in_collection(name))
    # As in a large collection, whose reruns go through the index.
    recorder.begin("indexing", "add")
    client.add(name, [{"id": "late", "text": copies[0]}])
    recorder.begin("alignment.findings.run", "find again")
    with patch.multiple(searching, _OPENING_COST=0, _LOOKUP_COST=0):
        client.wait(client.find_in_collection(name))
    recorder.begin("indexing", "add much")
    client.add("much", [{"id": "long", "text": "la " * 70_000}])
    client.add("pages", pages)
    recorder.begin("alignment.findings.run", "find translations")
    client.wait(client.find_in_collection("pages", translations=True))
    for call in (client.search, client.concordance, client.frequency, client.ngrams):
        each(call, name, query)
    recorder.begin("indexing", "merge")
    client.delete_document(name, documents[0].id)
    client.wait(client.merge_index(name))
    client.search(name, query)
    recorder.begin("indexing", "index meaning")
    client.wait(client.index_meaning("pages"))
    once(client.search, "pages", french[:200], meaning=True)
    each(client.related, name, documents[1].id)
    once(client.related, "pages", german.id, meaning=True)
    each(client.check, name, copies[0])
    each(client.check, name, copies[0], paraphrase=True)
    once(client.check, "pages", french, translations=True)
    recorder.begin("clustering.stored", "cluster")
    client.wait(client.cluster_collection(name))
    client.look_up_clusters(name, [query, copies[0]])
    recorder.begin("clustering.stored", "cluster meaning")
    client.wait(client.cluster_collection("pages", meaning=True))
    client.look_up_clusters("pages", [french[:200]])


def record() -> list[Use]:
    recorder, os.environ["PECIA_MODEL"] = Recorder(), SMALL_MODEL
    with TemporaryDirectory() as home, Client(home=home) as client, using_threads(1):
        use_everything(client, recorder)
    return recorder.uses


def listing() -> str:
    """A kernel that another has just compiled for itself is not noted, so a second run counts."""
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        *_, uses = [fresh.submit(record).result() for _ in range(2)]
    return "".join(dict.fromkeys(json.dumps(use, separators=(",", ":")) + "\n" for use in uses))


if __name__ == "__main__":
    LIST.write_text(listing(), "utf-8")
