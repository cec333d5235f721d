"""Give each listed record its fullest text, check it, and store it."""

from collections.abc import Iterable, Iterator, Sequence

from pecia.client import Client
from pecia.harvest import fullness
from pecia.harvest.full_texts import FullText, FullTexts
from pecia.harvest.ledger import Ledger
from pecia.harvest.oai_pmh import Record
from pecia.harvest.request import Harvested, HarvestRequest
from pecia.harvest.shortfalls import Shortfall
from pecia.shared.contracts.collections import MAX_ID_LENGTH, StoredDocument
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.jobs import Job
from pecia.shared.errors import BadInputError, TooLargeError
from pecia.shared.progress import as_one_step, report

# As many ids as fit in a URL.
_IDS_AT_ONCE = 40
_RECORDS_AT_ONCE, _FULL_TEXTS_AT_ONCE = 400, 10


class Storing:
    def __init__(
        self,
        client: Client,
        request: HarvestRequest,
        ledger: Ledger,
        full_texts: FullTexts,
        source: object,
        done: Harvested,
    ) -> None:
        self._client, self._request, self._name = client, request, request.collection
        self._ledger, self._full_texts, self._source = ledger, full_texts, source
        self._done = done
        self._last_job: Job | None = None
        # A record is checked against those that came just before it too.
        self._at_once = _FULL_TEXTS_AT_ONCE if request.files else _RECORDS_AT_ONCE
        self._at_once = 1 if request.check else self._at_once

    def store_listed(self) -> None:
        count, total = 0, self._ledger.count_waiting()
        while records := self._ledger.waiting(self._at_once):
            report("Harvesting", count, total)
            with as_one_step("Harvesting", count, total):
                self._apply(records)
            count += len(records)
        self._finish()

    def fetch_again(self, awaited: Sequence[Record]) -> None:
        """A record does not change when its embargo ends, or its server comes back."""
        for count, record in enumerate(awaited):
            report("Trying files again", count, len(awaited))
            if stored := self.held([record.id]).get(record.id):
                own = str(stored.metadata.get(fullness.RECORD_TEXT, stored.text))
                described = stored.model_dump(include={"id", "title", "metadata"})
                record.document = Document(text=own, **described)
                found = self._full_texts.of(record, stored.text or "")
                if found.document and found.document.text != stored.text:
                    self._store([(record, self._fullest(record, found, stored), found)], [stored])
                else:
                    self._note_done(record, found, stored)
                self._save()
        self._finish()

    def held(self, names: Iterable[str], *, text: bool = True) -> dict[str, StoredDocument]:
        return {
            document.id: document
            for ids in _in_groups(name for name in names if len(name) <= MAX_ID_LENGTH)
            for document in self._client.each_document(self._name, id=ids, text=text)
        }

    def _finish(self) -> None:
        self._save()
        if self._last_job:
            self._client.wait(self._last_job)

    def _save(self) -> None:
        self._ledger.place.revision = self._client.get_collection(self._name).revision
        self._ledger.save()

    def _apply(self, records: list[Record]) -> None:
        held, ready = self.held(one.id for one in records), []
        for record in records:
            stored, found = held.get(record.id), FullText()
            if record.fault:
                found.shortfall = Shortfall(record.id, "broken record", record.fault)
                self._note_done(record, found, stored)
            elif own := record.document:
                if page := self._full_texts.platform.page(record):
                    own.metadata.setdefault("link", page)
                if self._request.files:
                    longest = max(own.text, stored.text or "" if stored else "", key=len)
                    found = self._full_texts.of(record, longest)
                ready.append((record, self._fullest(record, found, stored), found))
        self._store(ready, held.values())
        self._delete([one for one in records if one.deleted], held)
        self._save()

    def _fullest(self, record: Record, found: FullText, stored: StoredDocument | None) -> Document:
        """The record with the text of its files, its own, or the stored one."""
        assert record.document
        own = record.document
        if read := found.document:
            own.metadata |= {fullness.FILE: found.link, fullness.RECORD_TEXT: own.text}
            return own.model_copy(update={"text": read.text, "layout": read.layout})
        if stored and fullness.is_poorer(own, stored, self._source):
            self._done.kept_text += 1
            own.metadata[fullness.RECORD_TEXT] = own.text
            return own.model_copy(update={"text": stored.text, "layout": None})
        self._done.without_file += self._request.files
        own.metadata[fullness.DIGEST] = fullness.digest(own.text, self._source)
        if stored and fullness.RECORD_TEXT in stored.metadata:
            own.metadata[fullness.RECORD_TEXT] = own.text
        return own

    def _store(
        self, ready: list[tuple[Record, Document, FullText]], held: Iterable[StoredDocument]
    ) -> None:
        stored = {one.id: one for one in held}
        try:
            for _, document, found in ready if self._request.check else ():
                self._check(document, found, stored.get(document.id))
            self._add([document for _, document, _ in ready], stored)
        except (BadInputError, TooLargeError) as error:
            for one in ready if ready[1:] else ():
                self._store([one], stored.values())
            if not ready[1:]:
                refused = Shortfall(ready[0][0].id, "broken record", str(error))
                self._note_done(ready[0][0], FullText(shortfall=refused), None)
        else:
            for record, _, found in ready:
                self._note_done(record, found, stored.get(record.id))

    def _note_done(self, record: Record, found: FullText, stored: StoredDocument | None) -> None:
        has_file = bool(found.document or (stored and fullness.has_file(stored)))
        if found.shortfall:
            found.shortfall.partial = has_file
        self._ledger.note_done(record, found.shortfall, has_file=has_file)

    def _check(self, document: Document, found: FullText, stored: StoredDocument | None) -> None:
        """A stored record is checked again when its files give a new text."""
        if stored and (stored.text == document.text or not found.document):
            return
        # Its abstract must not pass for a work that could not be read.
        if found.shortfall and found.shortfall.is_unreadable and not found.document:
            document = document.model_copy(update={"text": "", "layout": None})
        kept = self._client.keep_checks(self._name, [document], exclude_self=True, skip_new=True)
        self._done.checked += 1
        for check in kept.checks:
            self._client.wait(self._client.announce_check(self._name, check.id))
            self._done.to_review.append(check)

    def _add(self, documents: list[Document], held: dict[str, StoredDocument]) -> None:
        if not documents:
            return
        changed = (one.id for one in documents if one.id in held and one.text != held[one.id].text)
        touched = [
            one
            for ids in _in_groups(changed)
            for one in self._client.list_dependents(self._name, id=ids, replace=True).dependents
        ]
        self._last_job = self._client.add_documents(self._name, documents, replace=True, force=True)
        self._done.stored += len(documents)
        self._done.dependents += touched

    def _delete(self, records: list[Record], held: dict[str, StoredDocument]) -> None:
        for ids in _in_groups(one.id for one in records if one.id in held):
            touched = self._client.list_dependents(self._name, id=ids).dependents
            self._last_job = self._client.delete_documents(self._name, ids, force=True)
            self._done.deleted += len(ids)
            self._done.dependents += touched
        for record in records:
            self._note_done(record, FullText(), None)


def _in_groups(names: Iterable[str]) -> Iterator[list[str]]:
    listed = list(names)
    return (listed[at : at + _IDS_AT_ONCE] for at in range(0, len(listed), _IDS_AT_ONCE))
