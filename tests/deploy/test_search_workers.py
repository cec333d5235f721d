"""A server shares many searches at once with helpers, and nobody can tell from its answers."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import psutil
import pytest

from pecia import Client
from pecia.shared.errors import NotFoundError
from tests.deployment import Process, until
from tests.invented import prose


@pytest.mark.slow
def test_helpers_give_the_same_answers_and_may_die_but_never_outlive_the_server(tmp_path):
    queries, enough = [prose(seed, 1) for seed in range(10)], threading.Event()
    with Client() as here:
        here.add("papers", [{"id": str(seed), "text": prose(seed)} for seed in range(50)])
        expected = [here.search("papers", query) for query in queries]

    def keep_searching():
        with Client(server.rest) as client:
            for query, wanted in cycle(zip(queries, expected, strict=True)):
                assert client.search("papers", query) == wanted
                if query == queries[0]:
                    with pytest.raises(NotFoundError, match="no collection 'letters'"):
                        client.search("letters", query)
                if enough.is_set():
                    return

    def busy_helpers():
        """A helper sleeps once for each call that it waits for."""
        helpers = psutil.Process(server.running.pid).children()
        try:
            return all(one.num_ctx_switches().voluntary > 100 for one in helpers) and helpers
        except psutil.Error:
            return None

    with (
        Process(tmp_path / "log", ("serve", "--threads=2")) as server,
        ThreadPoolExecutor(8) as pool,
    ):
        server.wait_until_ready()
        clients = [pool.submit(keep_searching) for _ in range(8)]
        try:
            first = until(busy_helpers)
            first[0].kill()
            until(lambda: not any(one.is_running() for one in first))
            second = until(busy_helpers)
        finally:
            enough.set()
        for client in clients:
            client.result()
    assert len(second) == 2
    until(lambda: all(map(has_ended, second)))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
