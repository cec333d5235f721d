"""The deposit check: of one deposit or a batch at once, or as a job."""

from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import fields, replace

from pecia.services.alignment.deposits.checking import Checked, check_deposit, with_batch
from pecia.services.alignment.deposits.verdict import judged
from pecia.services.alignment.passages.model import require_model
from pecia.shared.context import Context
from pecia.shared.contracts import deposits as api
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.jobs import Job
from pecia.shared.contracts.meaning_options import MeaningOptions
from pecia.shared.contracts.read_report import UnreadableFile
from pecia.shared.contracts.search import MAX_TEXT_LENGTH
from pecia.shared.errors import BadInputError, TooLargeError
from pecia.shared.jobs.running import RunningJob
from pecia.shared.progress import as_one_step, report
from pecia.shared.readers.deposits import deposit_corpus, unread_files
from pecia.shared.segments.opening import viewing
from pecia.shared.store.collections import collection_named

_TOO_LONG = f"A deposit may have {MAX_TEXT_LENGTH:,} characters. Check it volume by volume"


def check(context: Context, request: api.CheckRequest) -> api.DepositCheck:
    deposit = read_deposit(request)
    if isinstance(deposit, UnreadableFile):
        return check_all(context, request, [], [deposit])[0].check
    if len(deposit.text) > MAX_TEXT_LENGTH:
        raise TooLargeError(_TOO_LONG, field="text")
    found = check_all(context, request, [deposit])[0].check
    if len(request.files) > 1 and not found.note:
        found.note = "The files were read as the pages of one deposit. A batch checks each alone."
    return found


def check_batch(context: Context, request: api.BatchCheckRequest) -> api.BatchCheck:
    checked = check_all(context, request, *read_deposits(request))
    return api.BatchCheck(checks=[one.check for one in checked])


def submit_check(context: Context, request: api.SubmitCheckRequest) -> Job:
    require_model(context, request)
    deposits, unreadable = read_deposits(request)
    read = {"documents": deposits, "unreadable": unreadable, "files": [], "metadata": None}
    with context.store.write() as connection:
        key = collection_named(connection, request.collection, lock=True).key
        return context.jobs.submit(api.CHECKS, request.model_copy(update=read), collection_key=key)


def run_check(context: Context, request: api.SubmitCheckRequest, job: RunningJob) -> dict[str, int]:
    """Each source is a result of its own, so that it goes when its document is deleted."""
    checked = check_all(context, request, request.documents, request.unreadable)
    checks = [one.check for one in checked]
    serials = [serial for one in checked for serial in one.serials]
    job.save("sources", (_row(one, source) for one in checks for source in one.sources), serials)
    job.save("deposits", (_without_words(one) for one in checks))
    job.save("batch", (_row(one, _wordless(other)) for one in checks for other in one.batch))
    closest = Counter(str(one.sources[0].relation) for one in checks if one.sources)
    return {"deposits": len(checks), "with_sources": closest.total(), **closest}


def read_deposit(request: api.CheckRequest) -> Document | UnreadableFile:
    if (request.text is None) == (not request.files):
        raise BadInputError("give either the text or its files", field="text")
    if request.text is None:
        corpus = deposit_corpus(request.files, request)
        try:
            deposit = corpus.document()
        except (BadInputError, TooLargeError):
            if not (unread := unread_files(corpus)):
                raise
            return UnreadableFile(id=request.id or unread[0].id, reason=unread[0].reason)
    else:
        if request.exclude_self and not request.id:
            raise BadInputError("needs the deposit's id", field="exclude_self")
        if request.layout and not request.layout.fits(len(request.text)):
            raise BadInputError("points outside the text", field="layout")
        deposit = Document(id="deposit", text=request.text, layout=request.layout)
    deposit.id = request.id or deposit.id
    if request.authors:
        deposit.metadata = {"authors": [*request.authors]}
    return deposit


def read_deposits(request: api.BatchCheckRequest) -> tuple[list[Document], list[UnreadableFile]]:
    deposits, unreadable = list(request.documents), list(request.unreadable)
    if request.files:
        deposits += (corpus := deposit_corpus(request.files, request))
        unreadable += unread_files(corpus)
    if not deposits and not unreadable:
        raise BadInputError("there are none to check", field="documents")
    return deposits, unreadable


def check_all(
    context: Context,
    request: api.CheckRequest | api.BatchCheckRequest,
    deposits: Sequence[Document],
    unreadable: Sequence[UnreadableFile] = (),
) -> list[Checked]:
    """A check for each deposit, and then for each file that could not be read."""
    with context.store.read() as connection:
        collection = collection_named(connection, request.collection)
    thresholds = collection.review_thresholds
    seeking = collection.options(MeaningOptions, request, folds=False)
    request = request.model_copy(update=seeking.model_dump())

    def unread(name: str, reason: str) -> Checked:
        record = api.DepositCheck(
            id=name,
            verdict="unreadable",
            coverage=0,
            sources=[],
            unread=reason,
            thresholds=thresholds,
        )
        return Checked(judged(record), [])

    checked: list[Checked] = []
    for deposit in deposits:
        step = "Checking", len(checked), len(deposits)
        report(*step)
        if len(deposit.text) > MAX_TEXT_LENGTH:
            checked.append(unread(deposit.id, f"{_TOO_LONG}."))
            continue
        # A duplicate must not pass as new because its original is still being indexed.
        with (
            as_one_step(*step) if len(deposits) > 1 else nullcontext(),
            viewing(context, request.collection, whole=True) as view,
        ):
            checked.append(check_deposit(context, view, deposit, request))
    return with_batch(context, checked, request) + [
        unread(one.id, one.reason) for one in unreadable
    ]


def _row(check: api.DepositCheck, source: api.Source) -> dict[str, object]:
    return {"id": check.id} | {field.name: getattr(source, field.name) for field in fields(source)}


def _without_words(check: api.DepositCheck) -> dict[str, object]:
    """A deposit's row outlives its sources, and its own text is dropped."""
    row = check.model_dump(exclude={"sources", "batch", "reading", "unindexed"})
    return row | {"left_out": [replace(one, text=None) for one in check.left_out]}


def _wordless(source: api.Source) -> api.Source:
    matches = [replace(one, a_text=None, b_text=None) for one in source.matches]
    return replace(source, matches=matches, title=None, shared_authors=[])
