"""Compile the kernels into PECIA_CACHE, by using each method once, so that no caller waits for it.

python deploy/compile_kernels.py
"""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from pecia import Client
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.operation import operations
from pecia.shared.contracts.shapes import shapes_of

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
# The options that choose between algorithms.
_CHOICES = ("method", "measure", "profile", "preset", "unit")


def in_every_way(call: Callable[..., object], *values: object, **fields: object) -> None:
    shapes = shapes_of(operations()[call.__name__].request)
    call(*values, **fields)
    for option in shapes.keys() & _CHOICES:
        for choice in shapes[option].choices:
            call(*values, **fields, **{option: choice})


def on_texts(client: Client, documents: list[Document], copies: list[str]) -> None:
    in_every_way(client.find, documents)
    in_every_way(client.cluster, documents=documents, differences=True)
    in_every_way(client.consensus, copies, score=[{"id": "a", "text": copies[0]}], export="epub")
    for call in (client.compare, client.align, client.paraphrase):
        in_every_way(call, *copies[:2])


def on_a_collection(client: Client, documents: list[Document], copies: list[str]) -> None:
    name, query = "examples", " ".join(copies[0].split()[20:28])
    for part in (documents[::2], documents[1::2]):
        client.add(name, part)
        client.wait(client.find_in_collection(name))
    for call in (client.search, client.concordance, client.frequency, client.ngrams):
        in_every_way(call, name, query)
    in_every_way(client.related, name, documents[0].id)
    in_every_way(client.check, name, copies[0], paraphrase=True)
    client.wait(client.cluster_collection(name))
    client.look_up_clusters(name, [query])
    client.delete_document(name, documents[0].id)
    client.wait(client.merge_index(name))
    client.search(name, query)


def main() -> None:
    with TemporaryDirectory() as home, Client(home=home) as client:
        documents = list(client.read(EXAMPLES / "reprints"))
        copies = [document.text for document in documents if "Skerry" in document.text]
        on_texts(client, documents, copies)
        on_a_collection(client, documents, copies)


if __name__ == "__main__":
    main()
