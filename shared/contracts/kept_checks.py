"""A check as a person reviews it: its report, and checks that are kept with their dismissals."""

from typing import Annotated

from pydantic import Field

from pecia.shared.contracts.collections import CollectionRequest, DocumentId
from pecia.shared.contracts.deposits import BatchCheckRequest, DepositCheck, DepositVerdict
from pecia.shared.contracts.jobs import Deleted, Job, JobKind
from pecia.shared.contracts.layout import Place
from pecia.shared.contracts.operation import File, Message, Operation
from pecia.shared.contracts.paging import Page, PageRequest

_MatchNumber = Annotated[int, Field(ge=1, lt=1 << 31)]


class KeptCheck(Message):
    """Its verdict and figure are those that stand after its dismissals."""

    id: str
    deposit: str = Field(description="The deposit's id.")
    created: str
    verdict: DepositVerdict
    coverage: float
    reasons: list[str]
    dismissals: int = Field(default=0, description="How many it has.")


class Dismissal(Message):
    source: str = Field(description="The id of the source.")
    match: int | None = Field(default=None, description="Absent if all of it is dismissed.")
    note: str
    created: str


class CheckReport(Message):
    """All that a report shows. The matches of its `check` carry their texts."""

    collection: str
    created: str
    check: DepositCheck
    text: str = Field(description="The deposit's text, as it was read.")
    pages: list[Place] = Field(default_factory=list, description="Its pages, without boxes.")
    links: dict[str, str] = Field(
        default_factory=dict, description="The address of each source's record, where it has one."
    )
    id: str | None = Field(default=None, description="If the check is kept.")
    dismissals: list[Dismissal] = Field(default_factory=list)
    first_coverage: float = Field(description="The figure before any dismissal.")
    gone: list[str] = Field(
        default_factory=list,
        description="Sources that have since been deleted or replaced. They still count, but "
        "their words are not kept.",
    )


class CheckReports(Message):
    reports: list[CheckReport]


class KeepChecksRequest(BatchCheckRequest):
    skip_new: bool = Field(default=False, description="Keep only those whose verdict is not `new`.")


class KeptChecks(Message):
    checks: list[KeptCheck]


class ListKeptChecksRequest(PageRequest, CollectionRequest):
    verdict: DepositVerdict | None = Field(default=None, description="Only with this verdict.")
    deposit: DocumentId | None = Field(default=None, description="Only those of this deposit.")


class KeptCheckPage(Page):
    checks: list[KeptCheck]


class KeptCheckRequest(CollectionRequest):
    id: str = Field(kw_only=False, pattern="^[0-9a-f]{16}$", description="The kept check's id.")


class DismissalRequest(KeptCheckRequest):
    source: str | None = Field(default=None, max_length=10_000, description="A source's id.")
    match: _MatchNumber | None = Field(default=None, description="Or else one passage's number.")


class DismissRequest(DismissalRequest):
    note: str | None = Field(
        default=None, max_length=10_000, description="Why. By default an earlier note stays."
    )


_HERE = "alignment.checks"
_CHECK = "/v1/collections/{collection}/check"
_ALL = "/v1/collections/{collection}/kept-checks"
_ONE = _ALL + "/{id}"

# Its end is what webhooks send as `check.review`.
ANNOUNCEMENT = JobKind("announce", KeptCheckRequest, handled_by=_HERE)

REPORT_CHECKS = Operation(
    "report_checks",
    BatchCheckRequest,
    CheckReports,
    handled_by=_HERE,
    route=f"POST {_CHECK}/report",
    summary="Check deposits and give all that their reports show, storing nothing.",
)
EXPORT_CHECKS = Operation(
    "export_checks",
    BatchCheckRequest,
    File,
    handled_by=_HERE,
    route=f"POST {_CHECK}/report.html",
    summary="Check deposits and download their report for a person, storing nothing.",
)
KEEP_CHECKS = Operation(
    "keep_checks",
    KeepChecksRequest,
    KeptChecks,
    handled_by=_HERE,
    route=f"POST {_ALL}",
    summary="Check deposits, and keep each check with the deposit's text.",
    status=201,
    changes=True,
)
LIST_KEPT_CHECKS = Operation(
    "list_kept_checks",
    ListKeptChecksRequest,
    KeptCheckPage,
    handled_by=_HERE,
    route=f"GET {_ALL}",
    summary="List kept checks, the latest first.",
)
GET_KEPT_CHECK = Operation(
    "get_kept_check",
    KeptCheckRequest,
    CheckReport,
    handled_by=_HERE,
    route=f"GET {_ONE}",
    summary="Read a kept check, with its texts and dismissals.",
)
EXPORT_KEPT_CHECK = Operation(
    "export_kept_check",
    KeptCheckRequest,
    File,
    handled_by=_HERE,
    route=f"GET {_ONE}/report.html",
    summary="Download a kept check's report for a person.",
)
DISMISS = Operation(
    "dismiss",
    DismissRequest,
    KeptCheck,
    handled_by=_HERE,
    route=f"POST {_ONE}/dismissals",
    summary="Take a source or a passage out of a kept check's figure, with a note.",
    changes=True,
)
DELETE_DISMISSAL = Operation(
    "delete_dismissal",
    DismissalRequest,
    KeptCheck,
    handled_by=_HERE,
    route=f"DELETE {_ONE}/dismissals",
    summary="Count a dismissed source or passage again.",
    changes=True,
)
ANNOUNCE_CHECK = Operation(
    "announce_check",
    KeptCheckRequest,
    Job,
    handled_by=_HERE,
    route=f"POST {_ONE}/announcements",
    summary="Send a kept check to the webhooks, as the event check.review.",
    status=202,
    changes=True,
)
DELETE_KEPT_CHECK = Operation(
    "delete_kept_check",
    KeptCheckRequest,
    Deleted,
    handled_by=_HERE,
    route=f"DELETE {_ONE}",
    summary="Delete a kept check, with the deposit's text and the notes.",
    changes=True,
)
