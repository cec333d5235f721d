"""Jobs: work that goes on after its request has been answered."""

from dataclasses import dataclass
from typing import Generic, Literal

from pydantic import Field, JsonValue

from pecia.shared.contracts.operation import File, Message, Operation, Request
from pecia.shared.contracts.paging import Page, PageRequest
from pecia.shared.contracts.problems import Problem
from pecia.shared.contracts.read_report import ReportsReading

DownloadFormat = Literal["jsonl", "csv", "xlsx"]
JobState = Literal["queued", "running", "succeeded", "failed", "canceled"]
UNFINISHED: tuple[JobState, ...] = ("queued", "running")

# Each waiting request holds a connection open.
MAX_WAIT_SECONDS = 600


@dataclass(frozen=True)
class JobKind(Generic[Request]):
    """Declared in a module of this package, like an operation.

    `run_<name>(context, request, job)` in `pecia.services.<handled_by>.service` does the work
    and returns the job's summary. It starts again from the beginning after a crash. `in_turn`
    runs one collection's jobs of this kind one at a time, oldest first.
    """

    name: str
    request: type[Request]
    handled_by: str
    in_turn: bool = False


class Job(ReportsReading):
    id: str
    kind: str
    collection: str | None = None
    state: JobState
    progress: float = Field(description="A rough share of the work done, from 0 to 1.")
    stage: str = Field(description="What it is doing now.")
    created: str
    started: str | None = None
    ended: str | None = None
    summary: dict[str, JsonValue] = Field(description="What it did, in a few figures.")
    parts: list[str] = Field(description="The lists of results that it has made.")
    error: Problem | None = None


class JobRequest(Message):
    id: str = Field(kw_only=False, min_length=1, max_length=100, description="The job's id.")


class GetJobRequest(JobRequest):
    wait: float = Field(
        default=0,
        ge=0,
        le=MAX_WAIT_SECONDS,
        description="Hold the reply until the job ends, for at most this many seconds.",
    )


class ListJobsRequest(PageRequest):
    collection: str | None = Field(default=None, description="Only this collection's jobs.")
    state: JobState | None = Field(default=None, description="Only jobs in this state.")
    kind: str | None = Field(default=None, pattern="^[a-z_]*$", description="Such as `find`.")


class JobPage(Page):
    jobs: list[Job]


class ResultsRequest(JobRequest):
    part: str | None = Field(default=None, description="One of the job's `parts`; else its first.")


class ListResultsRequest(PageRequest, ResultsRequest):
    pass


class ResultPage(Page):
    results: list[JsonValue]


class DownloadResultsRequest(ResultsRequest):
    format: DownloadFormat = Field(default="jsonl", description="The file's format.")


class Deleted(Message):
    """The reply to a deletion."""


_JOBS = "gateway.jobs"

LIST_JOBS = Operation(
    "list_jobs",
    ListJobsRequest,
    JobPage,
    handled_by=_JOBS,
    route="GET /v1/jobs",
    summary="List jobs, newest first.",
    filtered=True,
)
GET_JOB = Operation(
    "get_job",
    GetJobRequest,
    Job,
    handled_by=_JOBS,
    route="GET /v1/jobs/{id}",
    summary="Read a job's state and progress.",
)
CANCEL_JOB = Operation(
    "cancel_job",
    JobRequest,
    Job,
    handled_by=_JOBS,
    route="POST /v1/jobs/{id}/cancel",
    summary="Stop a job. One that has ended stays as it is.",
    scope="write",
    changes=True,
)
DELETE_JOB = Operation(
    "delete_job",
    JobRequest,
    Deleted,
    handled_by=_JOBS,
    route="DELETE /v1/jobs/{id}",
    summary="Delete a job that has ended, and its results.",
    scope="write",
    changes=True,
)
LIST_RESULTS = Operation(
    "list_results",
    ListResultsRequest,
    ResultPage,
    handled_by=_JOBS,
    route="GET /v1/jobs/{id}/results",
    summary="List a job's results.",
)
DOWNLOAD_RESULTS = Operation(
    "download_results",
    DownloadResultsRequest,
    File,
    handled_by=_JOBS,
    route="GET /v1/jobs/{id}/download",
    summary="Download a job's results as one file.",
)
