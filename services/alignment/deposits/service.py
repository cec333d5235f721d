"""The deposit check, at once or as a job."""

from collections import Counter
from contextlib import nullcontext
from dataclasses import fields

from pecia.services.alignment.deposits.checking import Checked, check_deposit
from pecia.shared.context import Context
from pecia.shared.contracts import deposits as api
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.jobs import Job
from pecia.shared.contracts.search import MAX_TEXT_LENGTH
from pecia.shared.errors import BadInputError, TooLargeError
from pecia.shared.jobs.running import RunningJob
from pecia.shared.progress import as_one_step, report
from pecia.shared.readers.corpus import read_corpus, read_document
from pecia.shared.segments.opening import viewing
from pecia.shared.store.collections import collection_named


def check(context: Context, request: api.CheckRequest) -> api.DepositCheck:
    if (request.text is None) == (not request.files):
        raise BadInputError("give either the text or its files", field="text")
    if request.text is None:
        deposit = read_document(request.files, request)
    else:
        if request.exclude_self and not request.id:
            raise BadInputError("needs the deposit's id", field="exclude_self")
        if request.layout and not request.layout.fits(len(request.text)):
            raise BadInputError("points outside the text", field="layout")
        deposit = Document(id="deposit", text=request.text, layout=request.layout)
    deposit.id = request.id or deposit.id
    _refuse_too_long(deposit, "text")
    return _check(context, request, deposit).check


def submit_check(context: Context, request: api.SubmitCheckRequest) -> Job:
    # Files are read now, so that a bad one is refused and does not fail the job.
    deposits = [*request.documents, *(read_corpus(request.files, request) if request.files else ())]
    if not deposits:
        raise BadInputError("there are none to check", field="documents")
    for deposit in deposits:
        _refuse_too_long(deposit, "documents")
    ready = request.model_copy(update={"documents": deposits, "files": [], "metadata": None})
    with context.store.write() as connection:
        key = collection_named(connection, request.collection, lock=True).key
        return context.jobs.submit(api.CHECKS, ready, collection_key=key)


def run_check(context: Context, request: api.SubmitCheckRequest, job: RunningJob) -> dict[str, int]:
    """Each source is a result of its own, so that it goes when its document is deleted."""
    checks: list[api.DepositCheck] = []
    serials: list[int] = []
    for deposit in request.documents:
        step = "Checking", len(checks), len(request.documents)
        report(*step)
        with as_one_step(*step) if len(request.documents) > 1 else nullcontext():
            checked = _check(context, request, deposit)
        checks.append(checked.check)
        serials += checked.serials
    names = [field.name for field in fields(api.Source)]
    sources = [
        {"id": one.id} | {name: getattr(source, name) for name in names}
        for one in checks
        for source in one.sources
    ]
    job.save("sources", sources, serials)
    job.save("deposits", (one.model_dump(include={"id", "coverage", "note"}) for one in checks))
    closest = Counter(str(one.sources[0].relation) for one in checks if one.sources)
    return {"deposits": len(checks), "with_sources": closest.total(), **closest}


def _check(
    context: Context, request: api.CheckRequest | api.SubmitCheckRequest, deposit: Document
) -> Checked:
    # A duplicate must not pass as new because its original is still being indexed.
    with viewing(context, request.collection, whole=True) as view:
        return check_deposit(context, view, deposit, request)


def _refuse_too_long(deposit: Document, field: str) -> None:
    if len(deposit.text) > MAX_TEXT_LENGTH:
        message = f"a deposit may have {MAX_TEXT_LENGTH:,} characters. Check it volume by volume"
        raise TooLargeError(message, field=field)
