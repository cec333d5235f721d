"""The queue of jobs, which is a table, and the threads that work through it.

Whoever runs a job holds its lane's lock, which dies with the process. So any unfinished job whose
lock is free can be taken, whether it is new or its worker was killed.
"""

import logging
import threading
import time
import uuid
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack
from functools import cache
from typing import Any

import sqlalchemy as sa

from pecia.shared.caller import caller
from pecia.shared.compute.machine import sharing_memory
from pecia.shared.contracts.jobs import UNFINISHED, Job, JobKind
from pecia.shared.contracts.operation import Request, as_json, declared
from pecia.shared.errors import DiskFullError, PeciaError, UnavailableError, foreseen
from pecia.shared.jobs.records import read_job
from pecia.shared.jobs.running import JobFunction, RunningJob, end_job
from pecia.shared.store.access import visible_jobs
from pecia.shared.store.database import Store, insert_row
from pecia.shared.store.schema import now
from pecia.shared.store.tables.jobs import job_requests, jobs

log = logging.getLogger("pecia")

# How soon progress is written down, and other processes' jobs and cancels are noticed.
POLL_SECONDS = 0.2
# Counted by kind, so that a long `find` never holds up indexing. Each job uses every core, so
# a second only keeps a short job from waiting behind a long one.
_JOBS_OF_A_KIND = 2
# A job stops at its next report of progress. One that takes longer is left behind.
_STOP_SECONDS = 10

_OLDEST_OF_EACH_LANE = (
    sa.select(jobs.c.number, jobs.c.id, jobs.c.kind, jobs.c.lane, jobs.c.collection)
    .where(
        jobs.c.number.in_(
            sa.select(sa.func.min(jobs.c.number))
            .where(jobs.c.state.in_(UNFINISHED))
            .group_by(jobs.c.lane)
        )
    )
    .order_by(jobs.c.number)
)


@cache
def job_kinds() -> dict[str, JobKind[Any]]:
    return {kind.name: kind for kind in declared(JobKind)}


class JobQueue:
    """A server runs any job. Any other process runs only those it submits or waits for."""

    def __init__(self, store: Store, function_of: Callable[[JobKind[Any]], JobFunction]) -> None:
        self._store = store
        self._function_of = function_of
        self._changed = threading.Condition()
        self._wake = threading.Event()
        self._serving = False
        self._served: set[str] = set()
        # The last job wanted of each lane.
        self._wanted: dict[str, int] = {}
        self._running: dict[str, RunningJob] = {}
        self._dispatcher: threading.Thread | None = None
        self._closed = False
        # When a job last could not be taken or recorded, and why.
        self._setback: tuple[float, PeciaError] | None = None

    @property
    def running(self) -> int:
        """How many jobs this process is at work on."""
        return len(self._running)

    def submit(
        self,
        kind: JobKind[Request],
        request: Request,
        *,
        collection_key: int | None = None,
        summary: Mapping[str, Any] | None = None,
    ) -> Job:
        """Queue a job. Inside `store.write()` it is part of that transaction."""
        job_id = uuid.uuid4().hex
        lane = f"{kind.name} of {collection_key}" if kind.in_turn else f"job {job_id}"
        row: dict[str, Any] = {
            "id": job_id,
            "kind": kind.name,
            "collection": collection_key,
            "lane": lane,
            "state": "queued",
            "attempts": 0,
            "progress": 0.0,
            "stage": "",
            "created": now(),
            "summary": dict(summary or {}),
            "parts": [],
            "owner": caller().key,
            "caller": caller().as_text(),
        }
        content = as_json(request)
        with self._store.write() as connection:
            number = insert_row(connection, jobs, row)
            connection.execute(job_requests.insert(), {"job": number, "request": content})
            self._store.after_commit(lambda: self._want(kind.name, lane, number))
            return read_job(connection, job_id)

    def wait(self, job_id: str, seconds: float) -> Job:
        """The job, once it has ended or the time is up.

        A store that cannot be written cannot say that a job has failed, so that is raised.
        """
        began = time.monotonic()
        deadline = began + seconds
        while True:
            with self._changed:
                with self._store.read() as connection:
                    job = read_job(connection, job_id)
                    if job.state not in UNFINISHED:
                        return job
                    if self._setback and self._setback[0] >= began:
                        error = self._setback[1]
                        raise type(error)(f"job {job.id} is kept, but must wait: {error}")
                    left = deadline - time.monotonic()
                    if left <= 0 or self._closed:
                        return job
                    place = sa.select(jobs.c.lane, jobs.c.number).where(jobs.c.id == job_id)
                    self._want(job.kind, *connection.execute(place).one())
                self._changed.wait(min(left, POLL_SECONDS))

    def cancel(self, job_id: str) -> Job:
        with self._store.write() as connection:
            end_job(connection, (jobs.c.id == job_id) & visible_jobs(), "canceled")
            return read_job(connection, job_id)

    def serve(self, services: Collection[str] | None = None) -> None:
        """From now on, run every job of these services, or of all."""
        with self._changed:
            self._serving = True
            self._served = {
                name
                for name, kind in job_kinds().items()
                if services is None or kind.handled_by.partition(".")[0] in services
            }
            self._start_dispatcher()

    def close(self) -> None:
        """Stop working. Jobs under way go back into the queue."""
        with self._changed:
            self._closed = True
            self._wake.set()
            for job in self._running.values():
                job.stop()
            self._changed.notify_all()
            self._changed.wait_for(lambda: not (self._running or self._dispatcher), _STOP_SECONDS)

    def _want(self, kind: str, lane: str, number: int) -> None:
        with self._changed:
            if not self._serving:
                if number <= self._wanted.get(lane, 0):
                    return
                self._wanted[lane] = number
            if kind in self._served or not self._serving:
                self._start_dispatcher()

    def _start_dispatcher(self) -> None:
        self._wake.set()
        if not self._dispatcher and not self._closed:
            self._dispatcher = threading.Thread(target=self._dispatch, name="jobs", daemon=True)
            self._dispatcher.start()

    def _dispatch(self) -> None:
        published = time.monotonic()
        while True:
            self._wake.wait(POLL_SECONDS)
            self._wake.clear()
            with self._changed:
                if self._closed or not (self._served or self._wanted or self._running):
                    self._dispatcher = None
                    self._changed.notify_all()
                    return
                running, wanted = list(self._running.values()), dict(self._wanted)
            try:
                self._take_jobs(wanted)
                if time.monotonic() - published >= POLL_SECONDS:
                    published = time.monotonic()
                    for job in running:
                        job.publish()
            except Exception as error:
                self._set_back(error)

    def _take_jobs(self, wanted: dict[str, int]) -> None:
        with self._store.read() as connection:
            oldest = {row.lane: row for row in connection.execute(_OLDEST_OF_EACH_LANE)}
        with self._changed:
            for lane, number in wanted.items():
                ended = lane not in oldest or oldest[lane].number > number
                if ended and self._wanted[lane] == number:
                    del self._wanted[lane]
            for lane, row in oldest.items():
                mine = row.kind in self._served or row.number <= wanted.get(lane, 0)
                alike = sum(job.kind.name == row.kind for job in self._running.values())
                if mine and lane not in self._running and alike < _JOBS_OF_A_KIND:
                    self._take(row)

    def _take(self, row: Any) -> None:
        kind = job_kinds()[row.kind]
        with ExitStack() as stack:
            lock = self._store.lock(row.lane, wait=False, once=not kind.in_turn)
            if not self._closed and stack.enter_context(lock):
                job = self._running[row.lane] = RunningJob(self._store, kind, row)
                arguments = (job, row.lane, stack.pop_all())
                threading.Thread(target=self._work, args=arguments, name="job", daemon=True).start()

    def _work(self, job: RunningJob, lane: str, lock: ExitStack) -> None:
        try:
            with lock, sharing_memory():
                job.run(self._function_of)
        except Exception as error:
            self._set_back(error)
            time.sleep(POLL_SECONDS)
        finally:
            with self._changed:
                del self._running[lane]
                self._changed.notify_all()
            self._wake.set()

    def _set_back(self, error: Exception) -> None:
        told = foreseen(error)
        if not isinstance(told, UnavailableError):
            log.exception("jobs are waiting")
        elif self._serving:
            log.warning("jobs are waiting: %s", told)
        # A server outlasts an outage. A full disk needs a person, and so does a command that fails.
        if isinstance(told, DiskFullError) or not self._serving:
            with self._changed:
                self._setback = time.monotonic(), told or PeciaError(type(error).__name__)
                self._changed.notify_all()
