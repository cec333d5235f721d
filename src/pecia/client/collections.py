"""Calls for collections, documents, stored findings and jobs."""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any, cast

from pecia.client.base import BaseClient, Call, Each
from pecia.shared.contracts import collections, describing, family_edits, findings, jobs, uploads
from pecia.shared.contracts.collections import ADD_COUNTS, AddDocumentsRequest
from pecia.shared.contracts.documents import Document, ReadOptions
from pecia.shared.contracts.jobs import Job
from pecia.shared.contracts.operation import checked
from pecia.shared.errors import TooLargeError
from pecia.shared.idempotency import idempotency_key, using_idempotency_key
from pecia.shared.read_reports import gathering_reports
from pecia.shared.transport.local import LocalTransport

log = logging.getLogger("pecia")

# The memory that a document takes on its way to the store, and each of its characters, without and
# with a layout. Python gives little of it back, so they leave room for indexing.
_DOCUMENT_BYTES, _CHARACTER_BYTES, _PAGED_BYTES = 4_000, 16, 80
_LEAST_PART_BYTES = 16 << 20


class CollectionCalls(BaseClient):
    create_collection = Call(collections.CREATE_COLLECTION)
    list_collections = Call(collections.LIST_COLLECTIONS)
    get_collection = Call(collections.GET_COLLECTION)
    update_collection = Call(collections.UPDATE_COLLECTION)
    delete_collection = Call(collections.DELETE_COLLECTION)
    list_dependents = Call(collections.LIST_DEPENDENTS)

    add_documents = Call(collections.ADD_DOCUMENTS)
    list_documents = Call(collections.LIST_DOCUMENTS)
    get_document = Call(collections.GET_DOCUMENT)
    replace_document = Call(collections.REPLACE_DOCUMENT)
    upload_document = Call(uploads.UPLOAD_DOCUMENT)
    describe_documents = Call(describing.DESCRIBE_DOCUMENTS)
    count_series = Call(describing.COUNT_SERIES)
    delete_document = Call(collections.DELETE_DOCUMENT)
    delete_documents = Call(collections.DELETE_DOCUMENTS)
    export_documents = Call(collections.EXPORT_DOCUMENTS)

    list_jobs = Call(jobs.LIST_JOBS)
    get_job = Call(jobs.GET_JOB)
    cancel_job = Call(jobs.CANCEL_JOB)
    delete_job = Call(jobs.DELETE_JOB)
    list_results = Call(jobs.LIST_RESULTS)
    download_results = Call(jobs.DOWNLOAD_RESULTS)

    find_in_collection = Call(findings.FIND_IN_COLLECTION)
    get_find_state = Call(findings.GET_FIND_STATE)
    get_findings = Call(findings.GET_FINDINGS)
    list_matches = Call(findings.LIST_MATCHES)
    list_families = Call(findings.LIST_FAMILIES)
    export_matches = Call(findings.EXPORT_MATCHES)
    export_families = Call(findings.EXPORT_FAMILIES)
    list_series_pairs = Call(findings.LIST_SERIES_PAIRS)
    review_match = Call(findings.REVIEW_MATCH)
    list_reviews = Call(findings.LIST_REVIEWS)
    delete_review = Call(findings.DELETE_REVIEW)
    split_family = Call(family_edits.SPLIT_FAMILY)
    merge_families = Call(family_edits.MERGE_FAMILIES)
    move_copies = Call(family_edits.MOVE_COPIES)
    list_family_edits = Call(family_edits.LIST_FAMILY_EDITS)
    undo_family_edit = Call(family_edits.UNDO_FAMILY_EDIT)

    each_match = Each(findings.LIST_MATCHES, lambda page: page.matches)
    each_family = Each(findings.LIST_FAMILIES, lambda page: page.families)
    each_family_edit = Each(family_edits.LIST_FAMILY_EDITS, lambda page: page.edits)
    each_review = Each(findings.LIST_REVIEWS, lambda page: page.reviews)
    each_collection = Each(collections.LIST_COLLECTIONS, lambda page: page.collections)
    each_document = Each(collections.LIST_DOCUMENTS, lambda page: page.documents)
    each_job = Each(jobs.LIST_JOBS, lambda page: page.jobs)
    each_result = Each(jobs.LIST_RESULTS, lambda page: page.results)

    def add(
        self,
        collection: str,
        documents: str | os.PathLike[str] | Iterable[Document | Mapping[str, Any]],
        *,
        replace: bool = False,
        force: bool = False,
        clear_metadata: bool = False,
        skip_unreadable: bool = False,
        memory: str | None = None,
        scheduler: str | None = None,
    ) -> Job:
        """Store documents, or those of a file or folder, and wait until they can be searched.

        The collection is created if need be. The reply is the job that indexed them.
        """
        if isinstance(documents, str | os.PathLike):
            from pecia.shared.readers.corpus import read_corpus

            documents = read_corpus([documents], ReadOptions(skip_unreadable=skip_unreadable))
        fields = {"collection": collection, "replace": replace, "create": True}
        fields |= {"force": force, "clear_metadata": clear_metadata}
        fields |= {"scheduler": scheduler} | ({"memory": memory} if memory else {})
        room = checked(AddDocumentsRequest, fields).spare_bytes()
        sent: list[Job] = []
        with self._one_commit(), gathering_reports() as reports:
            for part in _parts(documents, max(room, _LEAST_PART_BYTES)):
                sent += self._add_in_parts(
                    checked(AddDocumentsRequest, fields | {"documents": part}), len(sent)
                )
        last = reports.told_in(self.wait(sent[-1]))
        counts = {name: sum(cast(int, job.summary[name]) for job in sent) for name in ADD_COUNTS}
        summary = last.summary | counts
        if unread := sum(cast(int, job.summary.get("dates_not_understood", 0)) for job in sent):
            summary["dates_not_understood"] = unread
        for name in ("dependents", "notes"):
            if listed := [one for job in sent for one in cast(Any, job.summary.get(name, ()))]:
                summary[name] = listed
        return last.model_copy(update={"summary": summary})

    def _one_commit(self) -> AbstractContextManager[None]:
        """In this process, the parts of a large batch are still stored all or none."""
        if isinstance(self.transport, LocalTransport):
            return self.transport.context.store.one_commit()
        return nullcontext()

    def _add_in_parts(self, request: AddDocumentsRequest, before: int) -> list[Job]:
        """`before` counts the parts sent already, each of which had a key of its own."""
        if before == 1 and not isinstance(self.transport, LocalTransport):
            log.warning(
                "The documents do not fit one request, so they go in parts, each stored whole."
            )
        key = idempotency_key()
        try:
            with using_idempotency_key(f"{key}/{before}" if key and before else key):
                return [self.transport.call(collections.ADD_DOCUMENTS, request)]
        except TooLargeError:
            half = len(request.documents) // 2
            if not half:
                raise
        sent: list[Job] = []
        for part in (request.documents[:half], request.documents[half:]):
            sent += self._add_in_parts(
                request.model_copy(update={"documents": part}), before + len(sent)
            )
        return sent


def _parts(documents: Iterable[Any], room: int) -> Iterator[list[Any]]:
    """As many documents at a time as fit in memory. Even none make one part."""
    part: list[Any] = []
    taken = 0
    for one in documents:
        if taken > room:
            yield part
            part, taken = [], 0
        part.append(one)
        taken += _DOCUMENT_BYTES
        # Other callers' documents are in memory already.
        if isinstance(one, Document):
            taken += len(one.text) * (_PAGED_BYTES if one.layout else _CHARACTER_BYTES)
    yield part
