"""Page by page: store the records, then note the place, so that a crash only repeats a page."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field

from pydantic import Field

from pecia.client import Client
from pecia.harvest import fullness
from pecia.harvest.bookmark import Bookmark, bookmark_path
from pecia.harvest.oai_pmh import Answer, ExpiredTokenError, Record, has_times, read_answer
from pecia.harvest.repository import Repository
from pecia.shared.contracts.collections import CollectionRequest, Dependent, StoredDocument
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
    # Records whose stored text was fuller than what they gave now.
    kept_text: int = 0
    # The hand-made work that the changes and deletions touched.
    dependents: list[Dependent] = field(default_factory=list)


def harvest(client: Client, request: HarvestRequest, done: Harvested) -> None:
    """`done` is filled in on the way, so it also tells what a harvest did before it failed."""
    with closing(Repository(request.url, request.host)) as repository:
        _Harvest(client, request, repository, done).run()


class _Harvest:
    def __init__(
        self, client: Client, request: HarvestRequest, repository: Repository, done: Harvested
    ) -> None:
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
        if request.files and self._bookmark.awaited is None:
            self._bookmark = Bookmark()
        self._awaited = self._bookmark.awaited = self._bookmark.awaited or {}
        self._source = self._selection["metadataPrefix"], request.text_field
        self._harvested, done.since = done, self._bookmark.since
        self._last_job: Job | None = None

    def run(self) -> None:
        bookmark = self._bookmark
        untried = dict.fromkeys(self._awaited)
        for answer in self._answers():
            records = {record.id: record for record in answer.records}
            self._apply(records)
            for name in records:
                untried.pop(name, None)
            bookmark.token = answer.token
            bookmark.records_seen += len(answer.records)
            report("Harvesting", bookmark.records_seen, answer.total)
            if not answer.token:
                bookmark.since = bookmark.began
            self._save()
        if untried:
            self._fetch_awaited(untried)
            self._save()
        if self._last_job:
            self._client.wait(self._last_job)

    def _save(self) -> None:
        self._bookmark.revision = self._client.get_collection(self._request.collection).revision
        self._bookmark.save(self._path)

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
        held = self._held(records)
        documents = []
        for name, record in records.items():
            self._awaited.pop(name, None)
            if record.document:
                documents.append(self._fullest(record.document, record.links, held.get(name)))
        self._store(documents, held)
        for ids in _in_groups(name for name in held if not records[name].document):
            touched = self._client.list_dependents(self._request.collection, id=ids).dependents
            self._last_job = self._client.delete_documents(
                self._request.collection, ids, force=True
            )
            self._harvested.deleted += len(ids)
            self._harvested.dependents += touched

    def _fetch_awaited(self, names: Iterable[str]) -> None:
        """A record does not change when its embargo ends, or its server comes back."""
        for ids in _in_groups(names):
            links, held = {name: self._awaited.pop(name) for name in ids}, self._held(ids)
            bare = (
                Document(id=name, text=str(one.metadata.get(fullness.RECORD_TEXT, one.text)))
                for name, one in held.items()
            )
            read = (self._from_file(one, links[one.id], held[one.id]) for one in bare)
            self._store([one for one in read if one and one.text != held[one.id].text], held)

    def _held(self, names: Iterable[str]) -> dict[str, StoredDocument]:
        return {
            document.id: document
            for ids in _in_groups(names)
            for document in self._client.each_document(self._request.collection, id=ids)
        }

    def _store(self, documents: list[Document], held: dict[str, StoredDocument]) -> None:
        if not documents:
            return
        client, name = self._client, self._request.collection
        changed = (one.id for one in documents if one.id in held and one.text != held[one.id].text)
        touched = [
            one
            for ids in _in_groups(changed)
            for one in client.list_dependents(name, id=ids, replace=True).dependents
        ]
        self._last_job = client.add_documents(name, documents, replace=True, force=True)
        self._harvested.stored += len(documents)
        self._harvested.dependents += touched

    def _fullest(self, own: Document, links: list[str], stored: StoredDocument | None) -> Document:
        """The record with the text of its file, its own, or the stored one."""
        if self._request.files and (read := self._from_file(own, links, stored)):
            return read
        if stored and fullness.is_poorer(own, stored, self._source):
            self._harvested.kept_text += 1
            own.metadata[fullness.RECORD_TEXT] = own.text
            return own.model_copy(update={"text": stored.text, "layout": None})
        self._harvested.without_file += self._request.files
        own.metadata[fullness.DIGEST] = fullness.digest(own.text, self._source)
        if stored and fullness.RECORD_TEXT in stored.metadata:
            own.metadata[fullness.RECORD_TEXT] = own.text
        return own

    def _from_file(
        self, own: Document, links: list[str], stored: StoredDocument | None
    ) -> Document | None:
        """The record with the text of the first of its files that is worth having."""
        unfetched = []
        for link in filter(_FILE_LINK.search, links):
            file = None
            try:
                file = self._repository.download(link)
                read = read_document(file)
            except (BadInputError, TooLargeError) as error:
                _log.info("%s: %s", own.id, error)
                if file is None and isinstance(error, BadInputError):
                    unfetched.append(link)
                continue
            held = stored.text if stored else None
            if read.text.strip() and not fullness.is_far_shorter(read.text, held):
                own.metadata |= {fullness.FILE: link, fullness.RECORD_TEXT: own.text}
                return own.model_copy(update={"text": read.text, "layout": read.layout})
        if unfetched:
            self._awaited[own.id] = unfetched
        return None


def _in_groups(names: Iterable[str]) -> Iterator[list[str]]:
    listed = list(names)
    return (listed[at : at + _IDS_AT_ONCE] for at in range(0, len(listed), _IDS_AT_ONCE))
