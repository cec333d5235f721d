"""Make a small store in today's format, for the tests of every later version to open.

Run it once for each release that changes the format: python -m tools.make_sample_store
"""

import tarfile
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from pecia import Client
from pecia.shared.contracts.collections import INDEX, CollectionRequest
from pecia.shared.settings import Settings
from pecia.shared.store.migrations import revisions
from pecia.shared.transport.local import LocalTransport
from tests.stores.sample import CORRECTION, DOCUMENTS, FOLDER, NOTE, WEBHOOK_HOST


def fill(client: Client) -> None:
    client.add("papers", [*DOCUMENTS, {"id": "deleted", "text": "Gone."}])
    client.wait(client.delete_document("papers", "deleted"))
    client.wait(client.find_in_collection("papers"))
    client.review_match("papers", next(client.each_match("papers")).id, "accepted", note=NOTE)
    client.wait(client.cluster_collection("papers"))
    client.wait(client.submit_check("papers", [{"id": "deposit", "text": DOCUMENTS[0]["text"]}]))
    client.wait(client.train_vectors("papers", dimensions=8, epochs=1))
    client.wait(
        client.create_edition(collection="papers", ids=[one["id"] for one in DOCUMENTS[:3]])
    )
    client.correct_edition(client.list_editions().editions[0].id, 0, text=CORRECTION)
    client.create_key("reader", collection=["papers"])  # its secret is thrown away
    with client.idempotency_key("sample"):
        client.create_webhook(f"https://{WEBHOOK_HOST}/ended", collection="papers")


def main() -> None:
    with TemporaryDirectory() as folder:
        home = Path(folder)
        settings = Settings(home=home, database_url=None, webhook_hosts=[WEBHOOK_HOST])
        with closing(LocalTransport(settings)) as transport:
            fill(Client(transport=transport))
            # An upgrade will also meet jobs that have yet to run.
            transport.context.jobs.close()
            request = CollectionRequest(collection="papers")
            transport.context.jobs.submit(INDEX, request, collection_key=1)
        with tarfile.open(FOLDER / f"{revisions()[-1]}.tar.gz", "w:gz") as archive:
            for file in sorted([home / "pecia.db", *home.rglob("*.segment")]):
                entry = tarfile.TarInfo(file.relative_to(home).as_posix())
                entry.size = file.stat().st_size
                with file.open("rb") as content:
                    archive.addfile(entry, content)


if __name__ == "__main__":
    main()
