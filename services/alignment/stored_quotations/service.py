"""The operations on a collection's quotations of another."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pecia.services.alignment.passages.model import require_model
from pecia.services.alignment.stored_quotations.reading import StoredQuotations
from pecia.services.alignment.stored_quotations.runs import (
    chosen_run,
    forget,
    reference_named,
    state_of,
    visible_runs,
)
from pecia.shared.context import Context
from pecia.shared.contracts import stored_quotations as api
from pecia.shared.contracts.collections import CollectionRequest
from pecia.shared.contracts.jobs import Deleted, Job
from pecia.shared.contracts.operation import File
from pecia.shared.contracts.passages import Findings, FindSummary
from pecia.shared.contracts.quotations import PassageIndex, Quotation
from pecia.shared.errors import BadInputError
from pecia.shared.jobs.running import RunningJob
from pecia.shared.store.collections import collection_named
from pecia.shared.store.paging import PAGE_CHARACTERS, PageTokens, page_size
from pecia.shared.writers.quotations import quotation_files, table_file


def find_quotations(context: Context, request: api.FindQuotationsRequest) -> Job:
    require_model(context, request)
    with context.store.write() as connection:
        collection = collection_named(connection, request.collection, lock=True)
        if reference_named(connection, request.against).key == collection.key:
            raise BadInputError("must be another collection", field="against")
        return context.jobs.submit(api.QUOTATIONS_JOB, request, collection_key=collection.key)


def run_quotations(
    context: Context, request: api.FindQuotationsRequest, job: RunningJob
) -> dict[str, Any]:
    from pecia.services.alignment.stored_quotations.searching import search

    return search(context, request, job)


def list_references(context: Context, request: CollectionRequest) -> api.References:
    with context.store.read() as connection:
        runs = visible_runs(connection, collection_named(connection, request.collection))
        return api.References(references=[state_of(connection, run) for run in runs.values()])


def list_quotations(context: Context, request: api.ListQuotationsRequest) -> api.QuotationPage:
    tokens, size = PageTokens(request, 2), page_size(request)
    found: list[Quotation] = []
    characters, token = 0, ""
    with context.store.read() as connection:
        for row, quotation in StoredQuotations(connection, request).quotations(tokens.last()):
            if len(found) == size or characters > PAGE_CHARACTERS:
                return api.QuotationPage(quotations=found, next_page_token=token)
            found.append(quotation)
            characters += len(quotation.text) * (1 + len(quotation.sources))
            token = tokens.after([row.position, row.place])
    return api.QuotationPage(quotations=found)


def get_passage_index(context: Context, request: api.QuotationQuery) -> PassageIndex:
    with context.store.read() as connection:
        return StoredQuotations(connection, request).index()


@contextmanager
def export_quotations(context: Context, request: api.ExportQuotationsRequest) -> Iterator[File]:
    with context.store.read() as connection:
        stored = StoredQuotations(connection, request)
        yield table_file(request.table, request.format, stored.records, stored.index)


@contextmanager
def get_quotation_findings(
    context: Context, request: api.QuotationFindingsRequest
) -> Iterator[Findings]:
    with context.store.read() as connection:
        query = api.QuotationQuery(collection=request.collection, against=request.against)
        stored = StoredQuotations(connection, query)
        index, sides = stored.index(), (stored.collection, stored.against)
        sources = [one.source for _, place in stored.places() for one in place]
        summary = FindSummary(
            documents=sum(one.documents for one in sides),
            characters=sum(one.characters for one in sides),
            matched_documents=len(index.documents) + len(set(sources)),
            matches=len(sources),
            families=0,
            quotations=index.quotations,
        )
        yield Findings.model_construct(
            summary=summary,
            matches=stored.matches(),
            families=[],
            exports=quotation_files(request.export, stored.records, index),
            quotations=stored.records(),
            index=index,
        )


def delete_quotations(context: Context, request: api.ReferenceRequest) -> Deleted:
    with context.store.write() as connection:
        collection = collection_named(connection, request.collection, lock=True)
        against, _ = chosen_run(connection, collection, request.against)
        forget(connection, collection.key, against.key)
        context.store.after_commit(context.store.scrub)
    return Deleted()
