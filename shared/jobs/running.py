"""One attempt at one job."""

import logging
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

import pydantic_core
import sqlalchemy as sa

from pecia.shared.caller import Caller, acting_as
from pecia.shared.contracts.jobs import UNFINISHED, JobKind, JobState
from pecia.shared.contracts.problems import problem_for
from pecia.shared.errors import CanceledError, DiskFullError, PeciaError, UnavailableError, foreseen
from pecia.shared.jobs.outbox import announce_end
from pecia.shared.progress import listening
from pecia.shared.store.database import Store
from pecia.shared.store.schema import now
from pecia.shared.store.tables.documents import collections, documents
from pecia.shared.store.tables.jobs import job_requests, job_results, jobs

log = logging.getLogger("pecia")

# A job that kills its worker, say by using all memory, must not do so for ever.
MAX_ATTEMPTS = 10
# The pause before trying again when the store or a service is down, times the attempts so far.
_RETRY_SECONDS = 0.5
# How many stages there will be is unknown, so each is given this share of what is left.
_STAGE_SHARE = 0.4
# Results are saved in transactions of this many, to let other writers in between.
_SAVE_BATCH = 5_000
# The number of a record that is no result, but work which the next attempt need not do again.
_KEPT = -1

# From a request to the summary of its results.
JobFunction = Callable[[Any, "RunningJob"], Any]


class RunningJob:
    """What a job's function is given. It reports through `progress.report`, which also stops it
    once it has been canceled."""

    def __init__(self, store: Store, kind: JobKind[Any], row: Any) -> None:
        self.id: str = row.id
        self.number: int = row.number
        self.collection_key: int | None = row.collection
        self.kind = kind
        self.parts: list[str] = []
        self._store = store
        self._claim = uuid.uuid4().hex
        self._stop = threading.Event()
        self._stages: list[str] = []
        self._progress = self._published = (0.0, "")
        self._claimed = False

    def save(
        self, part: str, records: Iterable[object], serials: Sequence[int] | None = None
    ) -> None:
        """Store a list of results: messages, dataclasses or dictionaries.

        `serials` ties each record to a document of the job's collection, with which it is deleted.
        """
        self.parts.append(part)
        numbered = enumerate(records)
        while batch := list(islice(numbered, _SAVE_BATCH)):
            rows = [
                {
                    "job": self.number,
                    "part": part,
                    "number": number,
                    "collection": None if serials is None else self.collection_key,
                    "serial": None if serials is None else serials[number],
                    "record": pydantic_core.to_json(record),
                }
                for number, record in batch
            ]
            with self.write() as connection:
                if serials is not None:
                    live = self._live(connection, [serials[number] for number, _ in batch])
                    rows = [row for row in rows if row["serial"] in live]
                if rows:
                    connection.execute(job_results.insert(), rows)

    def keep(self, key: str, content: bytes) -> None:
        """Store a piece of work for any later attempt. It goes when the job ends."""
        row = {"job": self.number, "part": key, "number": _KEPT}
        with self.write() as connection:
            connection.execute(job_results.delete().filter_by(**row))
            connection.execute(job_results.insert(), row | {"record": content})

    def kept(self, key: str) -> bytes | None:
        query = sa.select(job_results.c.record).filter_by(job=self.number, part=key, number=_KEPT)
        with self._store.read() as connection:
            return connection.execute(query).scalar()

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """A transaction, unless the job has been canceled or taken over.

        The documents of the job's collection do not change during it.
        """
        with self._store.write() as connection:
            owner = collections.c.key == self.collection_key
            connection.execute(
                sa.select(collections.c.key).where(owner).with_for_update(key_share=True)
            )
            if not connection.scalar(
                sa.select(jobs.c.number).where(self._mine).with_for_update(key_share=True)
            ):
                raise CanceledError("the job was canceled")
            yield connection

    def run(self, function_of: Callable[[JobKind[Any]], JobFunction]) -> None:
        """Do the job, whose lane's lock the caller holds."""
        started = self._start()
        if started is None:
            return
        row, request = started
        try:
            if row.attempts > MAX_ATTEMPTS:
                raise PeciaError(
                    f"the job's worker died {MAX_ATTEMPTS} times. It may need more memory"
                )
            work = function_of(self.kind)
            with listening(self._report), acting_as(Caller.from_text(row.caller)):
                summary = work(self.kind.request.model_validate_json(request), self)
            summary = row.summary | pydantic_core.to_jsonable_python(summary or {})
            self._end("succeeded", summary=summary, parts=self.parts, progress=1.0)
        except CanceledError:
            # If the job is still ours, it is the worker that is stopping.
            self._update(state="queued", claim=None, attempts=row.attempts - 1)
        except Exception as error:
            passing = isinstance(error, UnavailableError) and not isinstance(error, DiskFullError)
            if passing and row.attempts < MAX_ATTEMPTS:
                log.warning("job %s will be tried again: %s", self.id, error)
                self._stop.wait(_RETRY_SECONDS * row.attempts)
                self._update(state="queued", claim=None)
                return
            if not foreseen(error):
                log.exception("job %s failed", self.id)
            self._end("failed", error=problem_for(error).model_dump())

    def stop(self) -> None:
        self._stop.set()

    def publish(self) -> None:
        """Write the progress down, and learn whether the job has been canceled elsewhere."""
        if not self._claimed:
            return
        progress = self._progress
        if progress != self._published:
            self._update(progress=progress[0], stage=progress[1])
            self._published = progress
        with self._store.read() as connection:
            if not connection.scalar(sa.select(jobs.c.number).where(self._mine)):
                self.stop()

    @property
    def _mine(self) -> sa.ColumnElement[bool]:
        return (jobs.c.number == self.number) & (jobs.c.claim == self._claim)

    def _report(self, stage: str, done: int, total: int) -> None:
        if self._stop.is_set():
            raise CanceledError("the job was canceled")
        if stage not in self._stages:
            self._stages.append(stage)
        left = (1 - _STAGE_SHARE) ** self._stages.index(stage)
        share = 1 - left + left * _STAGE_SHARE * (min(done / total, 1) if total else 0)
        self._progress = max(self._progress[0], round(share, 3)), stage

    def _start(self) -> tuple[Any, bytes] | None:
        claim = (
            jobs.update()
            .where(jobs.c.number == self.number, jobs.c.state.in_(UNFINISHED))
            .values(state="running", claim=self._claim, attempts=jobs.c.attempts + 1, started=now())
        )
        with self._store.write() as connection:
            if not connection.execute(claim).rowcount:
                return None
            row = connection.execute(sa.select(jobs).where(self._mine)).one()
            earlier = job_results.delete().where(job_results.c.job == self.number)
            connection.execute(earlier.where(job_results.c.number != _KEPT))
            request = sa.select(job_requests.c.request).where(job_requests.c.job == self.number)
            started = row, connection.execute(request).scalar_one()
        self._claimed = True
        return started

    def _update(self, **values: Any) -> None:
        with self._store.write() as connection:
            connection.execute(jobs.update().where(self._mine).values(**values))

    def _end(self, state: JobState, **values: Any) -> None:
        with self._store.write() as connection:
            end_job(connection, self._mine, state, **values)

    def _live(self, connection: sa.Connection, serials: list[int]) -> set[int]:
        query = sa.select(documents.c.serial).where(
            documents.c.collection == self.collection_key, documents.c.serial.in_(serials)
        )
        return set(connection.scalars(query))


def end_job(
    connection: sa.Connection, which: sa.ColumnElement[bool], state: JobState, **values: Any
) -> None:
    """Record how a job ended, unless it already has, and drop what it no longer needs."""
    unfinished = sa.select(jobs.c.number).where(which, jobs.c.state.in_(UNFINISHED))
    number = connection.scalar(unfinished.with_for_update(key_share=True, of=jobs))
    ending = jobs.update().values(state=state, claim=None, stage="", ended=now(), **values)
    connection.execute(ending.where(jobs.c.number == number))
    announce_end(connection, number)
    connection.execute(job_requests.delete().where(job_requests.c.job == number))
    needless = job_results.delete().where(job_results.c.job == number)
    if state == "succeeded":
        needless = needless.filter_by(number=_KEPT)
    connection.execute(needless)
