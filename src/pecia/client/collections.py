"""Calls for collections, documents and jobs."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from pecia.client.base import BaseClient, Call, Each
from pecia.shared.contracts import collections, jobs
from pecia.shared.contracts.collections import AddDocumentsRequest
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.jobs import Job
from pecia.shared.contracts.operation import checked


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

        The collection is created if need be.
        """
        if isinstance(documents, str | os.PathLike):
            from pecia.shared.formats.corpus import read_corpus

            documents = read_corpus([documents])
        fields = {"collection": collection, "documents": list(documents), "replace": replace}
        request = checked(AddDocumentsRequest, fields | {"create": True})
        return self.wait(self.transport.call(collections.ADD_DOCUMENTS, request))
