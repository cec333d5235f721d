"""Page by page: store the records, then note the place, so that a crash only repeats a page."""

import logging
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass

from pydantic import Field

from pecia.client import Client
from pecia.harvest.bookmark import Bookmark, bookmark_path
from pecia.harvest.oai_pmh import Answer, ExpiredTokenError, Record, has_times, read_answer
from pecia.harvest.repository import Repository
from pecia.shared.contracts.collections import CollectionRequest
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.jobs import Job
from pecia.shared.errors import BadInputError, ConflictError, NotFoundError, TooLargeError
from pecia.shared.progress import report
from pecia.shared.readers.corpus import read_document

_DAY = r"^\d{4}-\d\d-\d\d$"
_DAY_LENGTH = len("2000-01-01")
_FILE_LINK = re.compile(r"(?i)\.(?:pdf|txt|epub|docx|xml|hocr|md)(?:$|[?#])")
# As many ids as fit in a URL.
_IDS_AT_ONCE = 40

_log = logging.getLogger(__name__)


class HarvestRequest(CollectionRequest):
    url: str = Field(kw_only=False, description="The repository's base URL.")
    metadata_prefix: str | None = Field(
        default=None, description="The format of the records. By default oai_dc."
    )
    set: str | None = Field(default=None, description="Only the records of this set.")
    since: str | None = Field(
        default=None, pattern=_DAY, description="Only records changed on or after YYYY-MM-DD."
    )
    until: str | None = Field(
        default=None, pattern=_DAY, description="Only records changed on or before YYYY-MM-DD."
    )
    text_field: list[str] = Field(
        default_factory=list,
        description="The element that holds the text. By default description and abstract.",
    )
    files: bool = Field(
        default=False, description="Take the text from the files that a record links to."
    )
    host: list[str] = Field(
        default_factory=list, description="Another host that links and redirects may lead to."
    )
    restart: bool = Field(default=False, description="Fetch every record again.")


@dataclass
class Harvested:
    stored: int = 0
    deleted: int = 0
    without_file: int = 0
    since: str | None = None


def harvest(client: Client, request: HarvestRequest) -> Harvested:
    with closing(Repository(request.url, request.host)) as repository:
        return _Harvest(client, request, repository).run()


class _Harvest:
    def __init__(self, client: Client, request: HarvestRequest, repository: Repository) -> None:
        self._client, self._request, self._repository = client, request, repository
        self._has_times = has_times(repository.address, repository.ask("Identify", {}))
        pasted = repository.given
        selection = {
            "metadataPrefix": request.metadata_prefix or pasted.get("metadataPrefix") or "oai_dc",
            "set": request.set or pasted.get("set"),
            "from": request.since or pasted.get("from"),
            "until": request.until or pasted.get("until"),
        }
        self._selection = {name: value for name, value in selection.items() if value}
        try:
            collection = client.get_collection(request.collection)
        except NotFoundError:
            with suppress(ConflictError):
                client.create_collection(request.collection)
            collection = client.get_collection(request.collection)
        self._path = bookmark_path(
            [collection.name, collection.created],
            [repository.address, self._selection, request.text_field, request.files, request.host],
        )
        self._bookmark = (
            Bookmark() if request.restart else Bookmark.load(self._path, collection.revision)
        )
        self._harvested = Harvested(since=self._bookmark.since)
        self._last_job: Job | None = None

    def run(self) -> Harvested:
        bookmark = self._bookmark
        for answer in self._answers():
            self._apply({record.id: record for record in answer.records})
            bookmark.token = answer.token
            bookmark.records_seen += len(answer.records)
            report("Harvesting", bookmark.records_seen, answer.total)
            if not answer.token:
                bookmark.since = bookmark.began
            bookmark.revision = self._client.get_collection(self._request.collection).revision
            bookmark.save(self._path)
        if self._last_job:
            self._client.wait(self._last_job)
        return self._harvested

    def _answers(self) -> Iterator[Answer]:
        bookmark, address = self._bookmark, self._repository.address
        tokens: set[str] = set()
        started_over = False
        while True:
            token = bookmark.token
            arguments = {"resumptionToken": token} if token else self._first_arguments()
            try:
                content = self._repository.ask("ListRecords", arguments)
                answer = read_answer(address, content, self._request.text_field)
            except ExpiredTokenError:
                if started_over:
                    raise
                _log.info("The repository has forgotten the place in its list. Starting it again.")
                bookmark.token, started_over, tokens = None, True, set()
                continue
            if not token:
                bookmark.began, bookmark.records_seen = answer.date, 0
            yield answer
            if not answer.token:
                return
            # Some repositories keep the place themselves and give one token throughout.
            page = repr((answer.token, [record.id for record in answer.records[:1]]))
            if page in tokens:
                raise BadInputError(f"{address}: the repository's list goes round in a circle.")
            tokens.add(page)

    def _first_arguments(self) -> dict[str, str]:
        arguments = dict(self._selection)
        # A closed range is fetched whole. Both bounds would have to be equally precise.
        if (since := self._bookmark.since) and "until" not in arguments:
            exact = self._has_times and re.fullmatch(r"[\d-]{10}T[\d:]{8}Z", since)
            since = since if exact else since[:_DAY_LENGTH]
            arguments["from"] = max(since, arguments.get("from", ""))
        return arguments

    def _apply(self, records: dict[str, Record]) -> None:
        client, name = self._client, self._request.collection
        documents = [self._full_text(one.document, one) for one in records.values() if one.document]
        if documents:
            self._last_job = client.add_documents(name, documents, replace=True)
            self._harvested.stored += len(documents)
        deleted = [record.id for record in records.values() if not record.document]
        for at in range(0, len(deleted), _IDS_AT_ONCE):
            listed = client.each_document(name, id=deleted[at : at + _IDS_AT_ONCE], text=False)
            if held := [document.id for document in listed]:
                self._last_job = client.delete_documents(name, held)
                self._harvested.deleted += len(held)

    def _full_text(self, document: Document, record: Record) -> Document:
        """The record with the text of the first of its files that can be read."""
        if not self._request.files:
            return document
        for link in filter(_FILE_LINK.search, record.links):
            try:
                read = read_document(self._repository.download(link))
            except (BadInputError, TooLargeError) as error:
                _log.info("%s: %s", record.id, error)
                continue
            if read.text.strip():
                document.metadata |= {"file": link, "record text": document.text}
                return document.model_copy(update={"text": read.text, "layout": read.layout})
        self._harvested.without_file += 1
        return document
