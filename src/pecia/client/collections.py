"""Calls for collections, documents, stored findings and jobs."""

import logging
import os
from collections.abc import Iterable, Mapping
from typing import Any, cast

from pecia.client.base import BaseClient, Call, Each
from pecia.shared.contracts import collections, findings, jobs
from pecia.shared.contracts.collections import ADD_COUNTS, AddDocumentsRequest
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.jobs import Job
from pecia.shared.contracts.operation import checked
from pecia.shared.errors import TooLargeError

log = logging.getLogger("pecia")


class CollectionCalls(BaseClient):
    create_collection = Call(collections.CREATE_COLLECTION)
    list_collections = Call(collections.LIST_COLLECTIONS)
    get_collection = Call(collections.GET_COLLECTION)
    update_collection = Call(collections.UPDATE_COLLECTION)
    delete_collection = Call(collections.DELETE_COLLECTION)

    add_documents = Call(collections.ADD_DOCUMENTS)
    list_documents = Call(collections.LIST_DOCUMENTS)
    get_document = Call(collections.GET_DOCUMENT)
    replace_document = Call(collections.REPLACE_DOCUMENT)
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

    each_match = Each(findings.LIST_MATCHES, lambda page: page.matches)
    each_family = Each(findings.LIST_FAMILIES, lambda page: page.families)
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
    ) -> Job:
        """Store documents, or those of a file or folder, and wait until they can be searched.

        The collection is created if need be. The reply is the job that indexed them.
        """
        if isinstance(documents, str | os.PathLike):
            from pecia.shared.formats.corpus import read_corpus

            documents = read_corpus([documents])
        fields = {"collection": collection, "documents": list(documents), "replace": replace}
        sent = self._add_in_parts(checked(AddDocumentsRequest, fields | {"create": True}))
        last = self.wait(sent[-1])
        counts = {name: sum(cast(int, job.summary[name]) for job in sent) for name in ADD_COUNTS}
        return last.model_copy(update={"summary": last.summary | counts})

    def _add_in_parts(self, request: AddDocumentsRequest) -> list[Job]:
        try:
            return [self.transport.call(collections.ADD_DOCUMENTS, request)]
        except TooLargeError:
            half = len(request.documents) // 2
            if not half:
                raise
        log.warning(
            "%s documents are too many for one request, so they go in parts, each stored whole.",
            f"{len(request.documents):,}",
        )
        return [
            job
            for part in (request.documents[:half], request.documents[half:])
            for job in self._add_in_parts(request.model_copy(update={"documents": part}))
        ]
