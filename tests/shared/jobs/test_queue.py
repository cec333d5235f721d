import sys
import threading
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from pecia import BadInputError, Client, PeciaError
from pecia.shared.contracts.jobs import JobKind, JobRequest
from pecia.shared.errors import CanceledError, ConflictError, NotFoundError, UnavailableError
from pecia.shared.jobs import queue, running
from pecia.shared.progress import report
from pecia.shared.store.collections import collection_named
from pecia.shared.store.tables.jobs import job_requests, job_results, jobs
from pecia.shared.transport.local import LocalTransport

RECORDS = [{"n": n, "at": {"start": n / 2}, "note": "=1+1\0"} for n in range(5)]


@pytest.fixture
def submit(context, monkeypatch):
    """Queue a function as a job."""
    functions = []
    service = SimpleNamespace(run_trial=lambda _, request, job: functions[int(request.id)](job))
    monkeypatch.setitem(sys.modules, "pecia.services.trial.service", service)
    monkeypatch.setattr(queue, "POLL_SECONDS", 0.02)
    monkeypatch.setattr(running, "_RETRY_SECONDS", 0.001)

    def submit(function, in_turn=False, on=context, **options):
        kind = JobKind("trial", JobRequest, "trial", in_turn)
        monkeypatch.setitem(queue.job_kinds(), "trial", kind)
        functions.append(function)
        return on.jobs.submit(kind, JobRequest(id=str(len(functions) - 1)), **options)

    return submit


@pytest.fixture
def local(context):
    return Client(transport=context)


def endless(job):
    job.save("early", RECORDS)
    while True:
        report("Counting", 1, 2)
        time.sleep(0.005)


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def rows(context, table):
    with context.store.read() as connection:
        return connection.execute(table.select()).all()


def test_results_are_paged_and_downloaded(database, submit, client, context):
    def work(job):
        job.save("first", RECORDS)
        job.save("second", [])
        return {"seen": 5}

    job = client.wait(submit(work, summary={"given": 1}))
    assert (job.progress, job.summary, job.parts) == (
        1,
        {"given": 1, "seen": 5},
        ["first", "second"],
    )
    assert list(client.each_result(job.id, page_size=2)) == RECORDS
    assert list(client.each_result(job.id, part="second")) == []
    table = client.download_results(job.id, format="csv")
    assert table.name == "first.csv"
    assert table.content.splitlines()[:2] == [b"n,at.start,note", b"0,0.0,'=1+1\0"]
    with pytest.raises(NotFoundError, match="only: first, second"):
        client.list_results(job.id, part="third")
    assert list(client.each_job(kind="trial", state="succeeded")) == [job]
    assert client.cancel_job(job.id) == job
    assert rows(context, job_requests) == []
    client.delete_job(job.id)
    assert rows(context, job_results) == []


def test_another_process_sees_progress_and_cancels(database, submit, context):
    job = submit(endless)
    with Client() as other:
        until(lambda: other.get_job(job.id).stage == "Counting")
        assert 0 < other.get_job(job.id).progress < 1
        with pytest.raises(TimeoutError):
            other.wait(job, timeout=0.05)
        for call in (other.list_results, other.delete_job):
            with pytest.raises(ConflictError):
                call(job.id)
        assert other.cancel_job(job.id).state == "canceled"
        with pytest.raises(CanceledError):
            other.wait(job)
    until(lambda: "job" not in [thread.name for thread in threading.enumerate()])
    assert [row.attempts for row in rows(context, jobs)] == [1]
    assert rows(context, job_results) == []


def test_a_jobs_error_reaches_whoever_waits(submit, client):
    def refuse(_):
        raise BadInputError("is too short", field="text")

    with pytest.raises(BadInputError, match="text: is too short"):
        client.wait(submit(refuse))
    with pytest.raises(PeciaError, match="its log says why"):
        client.wait(submit(lambda _: {}["private"]))
    assert [job.state for job in client.each_job()] == ["failed", "failed"]


def test_a_job_outlasts_a_service_that_is_down_for_a_while(submit, local):
    tries = []

    def flaky(job):
        tries.append(job.save("records", RECORDS))
        if len(tries) != 3:
            raise UnavailableError("down")

    assert list(local.each_result(local.wait(submit(flaky)).id)) == RECORDS
    with pytest.raises(UnavailableError):
        local.wait(submit(flaky))
    assert len(tries) == 3 + running.MAX_ATTEMPTS


def test_a_job_is_not_queued_unless_its_transaction_commits(database, submit, context):
    with pytest.raises(KeyError), context.store.write():
        submit(endless)
        raise KeyError
    assert rows(context, jobs) == []


def test_jobs_in_turn_run_once_each_and_in_order_among_several_workers(database, submit, context):
    steps = []

    def work(job):
        steps.append(job.id)
        time.sleep(0.01)
        steps.append(job.id)

    with closing(LocalTransport().context) as other:
        ids = [submit(work, in_turn=True, on=(context, other)[n % 2]).id for n in range(8)]
        other.jobs.serve()
        Client(transport=other).wait(ids[-1])
    assert steps == [one for one in ids for _ in range(2)]


def test_a_stopped_workers_job_is_finished_by_the_next(database, submit, context):
    tries = []

    def work(job):
        tries.append(job)
        endless(job) if len(tries) == 1 else job.save("late", RECORDS)

    with closing(LocalTransport().context) as first:
        job = submit(work, on=first)
        until(lambda: rows(context, job_results))
    assert context.jobs.wait(job.id, 0).state == "queued"
    context.jobs.serve()
    assert context.jobs.wait(job.id, 30).parts == ["late"]
    assert len(rows(context, job_results)) == len(RECORDS)
    with pytest.raises(CanceledError):
        tries[0].save("from a worker that was replaced", RECORDS)


def test_a_job_that_keeps_killing_its_worker_fails(submit, context, local):
    with closing(LocalTransport().context) as first:
        job = submit(endless, on=first)
    with context.store.write() as connection:
        connection.execute(jobs.update().values(state="running", attempts=running.MAX_ATTEMPTS))
    with pytest.raises(PeciaError, match="more memory"):
        local.wait(job)


def test_results_go_with_the_documents_they_quote(database, submit, context, local):
    local.add("papers", [{"id": one, "text": one} for one in "abcde"])
    local.delete_document("papers", "a")
    with context.store.read() as connection:
        key = collection_named(connection, "papers").key
    job = local.wait(submit(lambda job: job.save("x", RECORDS, range(5)), collection_key=key))
    local.replace_document("papers", "c", "another")
    assert [record["n"] for record in local.each_result(job.id)] == [1, 3, 4]
    local.delete_collection("papers")
    assert rows(context, job_results) == []
