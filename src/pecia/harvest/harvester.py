"""List what has changed, then store it bit by bit, so that a crash repeats only the last bit."""

from contextlib import closing, suppress

from pecia.client import Client
from pecia.harvest.full_texts import FullTexts
from pecia.harvest.ledger import Ledger
from pecia.harvest.listing import Listing
from pecia.harvest.oai_pmh import has_times, root_of
from pecia.harvest.platforms import recognise
from pecia.harvest.repository import Repository
from pecia.harvest.request import Harvested, HarvestRequest
from pecia.harvest.shortfalls import Shortfall
from pecia.harvest.storing import Storing
from pecia.shared.contracts.collections import Collection
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.operation import checked
from pecia.shared.errors import (
    ConflictError,
    NotFoundError,
    PeciaError,
)


def harvest(client: Client, request: HarvestRequest, done: Harvested) -> None:
    """`done` is filled in on the way, so it also tells what a harvest did before it failed."""
    with closing(Repository(request.url, request.host)) as repository:
        identify = root_of(repository.address, repository.ask("Identify", {}))
        platform, selection = recognise(repository, identify), _selection(request, repository)
        collection = _collection(client, request.collection)
        identity = (
            [collection.name, collection.created],
            [repository.address, selection, request.text_field, request.files, request.host],
        )
        with closing(Ledger(identity, collection.revision, restart=request.restart)) as ledger:
            done.platform, done.since = platform.name, ledger.place.since
            listing = Listing(repository, ledger, selection, request.text_field)
            reading = checked(ReadOptions, request.model_dump(include={"ocr", "ocr_language"}))
            full_texts = FullTexts(repository, platform, reading)
            source = selection["metadataPrefix"], request.text_field
            storing = Storing(client, request, ledger, full_texts, source, done)
            try:
                listing.note_changes(has_times=has_times(identify))
            except PeciaError:
                storing.store_listed()
                raise
            awaited = [
                one
                for why, one in ledger.shortfalls()
                if why.awaits_file or (request.ocr and why.reason == "no text")
            ]
            storing.store_listed()
            storing.fetch_again(awaited)
            done.records, done.full_texts = len(ledger.live_ids()), ledger.count_with_file()
            done.shortfalls = [why for why, _ in ledger.shortfalls()]
            done.shortfalls += [Shortfall("", "broken record", "no identifier")] * listing.nameless
            done.unlisted = list(storing.held(listing.unlisted, text=False))


def _selection(request: HarvestRequest, repository: Repository) -> dict[str, str]:
    pasted = repository.given
    selection = {
        "metadataPrefix": request.metadata_prefix or pasted.get("metadataPrefix") or "oai_dc",
        "set": request.set or pasted.get("set"),
        "from": request.since or pasted.get("from"),
        "until": request.until or pasted.get("until"),
    }
    return {name: value for name, value in selection.items() if value}


def _collection(client: Client, name: str) -> Collection:
    with suppress(NotFoundError):
        return client.get_collection(name)
    with suppress(ConflictError):
        client.create_collection(name)
    return client.get_collection(name)
