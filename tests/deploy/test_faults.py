import resource
from contextlib import closing

import httpx
import pytest

from benchmarks.faults import disturb
from pecia import Client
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
