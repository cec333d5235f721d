"""Write shared/compute/kernels.jsonl, by using each method once.

Run it after changing a kernel's name or arguments: python tools/list_kernels.py
"""

import json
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
# The options that choose between algorithms.
_CHOICES = ("method", "measure", "profile", "preset", "unit")


class Recorder:
    """Notes each kernel that Python calls with types that it has no code for."""

    def __init__(self) -> None:
        self.uses: list[Use] = []
        self._handler, self._usual = "", True
        self._called: set[Any] = set()
        compile_for = Dispatcher._compile_for_args

        def note(kernel: Any, *values: object) -> object:
            name = f"{kernel.py_func.__module__}:{kernel.__name__}"
            types = [describe(kernel.typeof_pyval(value)) for value in values]
            self.uses.append(Use(self._handler, self._usual, name, types))
            self._called.add(kernel)
            return compile_for(kernel, *values)

        Dispatcher._compile_for_args = note

    def begin(self, handler: str, *, usual: bool = True) -> None:
        if handler != self._handler:
            for kernel in self._called:
                kernel._reset_overloads()
        self._handler, self._usual = handler, usual

    def in_every_way(self, call: Callable[..., object], *values: object, **fields: object) -> None:
        operation = operations()[call.__name__]
        shapes = shapes_of(operation.request)
        self.begin(operation.handled_by, usual=operation.handled_by != self._handler)
        call(*values, **fields)
        self._usual = False
        for option in sorted(shapes.keys() & _CHOICES):
            for choice in shapes[option].choices:
                call(*values, **fields, **{option: choice})


def use_everything(client: Client, recorder: Recorder) -> None:
    each = recorder.in_every_way
    documents = client.read(EXAMPLES / "reprints", metadata=EXAMPLES / "reprints.csv")
    copies = [document.text for document in documents if "Skerry" in document.text]
    scans = [document.text for document in client.read(EXAMPLES / "scans")]
    each(client.find, documents)
    each(client.compare, *copies[:2])
    quoting, quoted = (EXAMPLES / "quotations" / name for name in ("sermons.jsonl", "reference"))
    client.find(quoting, against=quoted)
    each(client.cluster, documents=EXAMPLES / "verses/verses.csv")
    each(client.cluster, documents=documents, differences=True)
    each(client.consensus, scans)
    client.consensus(copies, score=[{"id": "a", "text": copies[0]}], export="epub")
    each(client.align, *scans[:2])
    each(client.paraphrase, *copies[:2])

    name, query = "examples", " ".join(copies[0].split()[20:28])
    for part in (documents[::2], documents[1::2]):
        recorder.begin("indexing")
        client.add(name, part)
        recorder.begin("alignment.findings.run")
        client.wait(client.find_in_collection(name))
    # As in a large collection, whose reruns go through the index.
    recorder.begin("indexing")
    client.add(name, [{"id": "late", "text": copies[0]}])
    recorder.begin("alignment.findings.run", usual=False)
    with patch.multiple(searching, _OPENING_COST=0, _LOOKUP_COST=0):
        client.wait(client.find_in_collection(name))
    for call in (client.search, client.concordance, client.frequency, client.ngrams):
        each(call, name, query)
    client.delete_document(name, documents[0].id)
    client.wait(client.merge_index(name))
    client.search(name, query)
    each(client.related, name, documents[1].id)
    each(client.check, name, copies[0])
    each(client.check, name, copies[0], paraphrase=True)
    recorder.begin("clustering.stored")
    client.wait(client.cluster_collection(name))
    client.look_up_clusters(name, [query])


def record() -> list[Use]:
    recorder = Recorder()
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
