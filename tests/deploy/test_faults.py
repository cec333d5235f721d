import errno
import resource
from contextlib import closing

import httpx
import pytest
import sqlalchemy as sa

from benchmarks.faults import disturb
from pecia import Client
from pecia.shared.errors import DiskFullError
from tests.deployment import Process
from tests.invented import prose


def test_kills_and_a_restart_of_postgres_lose_and_double_nothing(deployment, postgres):
    deployment.empty()
    with deployment.replicas("gateway", "indexing"), Client() as undisturbed:
        outcome = disturb(deployment, postgres, 5, undisturbed)
    assert (outcome.restarts, bool(outcome.rounds)) == (1, True)
    faults = outcome.jobs_lost_or_doubled, outcome.jobs_not_succeeded, outcome.results_that_differ
    assert faults == (0, 0, 0)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_gives_a_clear_error_and_loses_nothing(tmp_path):
    """A limit on the size of the server's files stands in for a disk, which takes root to mount."""

    def limit(size):
        resource.prlimit(server.running.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    large = {"id": "large", "text": prose("large", 20_000)}
    with Process(tmp_path / "log") as server, closing(Client(server.rest)) as client:
        server.wait_until_ready()
        client.add("papers", [{"id": "small", "text": "Ships sail."}])
        limit(1 << 20)
        refused = httpx.post(f"{server.rest}/v1/collections/papers/documents", json=large)
        assert refused.status_code == 507
        assert "disk" in refused.json()["detail"]
        assert client.search("papers", "ships").hits
        with Client() as other:
            assert [one.id for one in other.each_document("papers")] == ["small"]
        limit(resource.RLIM_INFINITY)
        assert client.add("papers", [large]).summary["added"] == 1


@pytest.mark.parametrize("serving", [False, True])
def test_a_wait_ends_when_the_disk_fills_before_the_job_is_recorded(serving, context):
    full = True

    def fill(connection, cursor, statement, *_):
        if full and statement.startswith("UPDATE jobs"):
            raise OSError(errno.ENOSPC, "No space left on device")

    sa.event.listen(context.store.engine, "before_cursor_execute", fill)
    if serving:
        context.jobs.serve()
    client = Client(transport=context)
    job = client.add_documents("papers", [{"id": "a", "text": "Ships sail."}], create=True)
    with pytest.raises(DiskFullError, match="is kept, but must wait: the disk is full"):
        client.wait(job, timeout=30)
    full = False
    with Client() as later:
        assert later.wait(job, timeout=120).state == "succeeded"
