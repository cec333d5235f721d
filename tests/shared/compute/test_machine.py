import contextvars
from types import SimpleNamespace

import proclimits
import psutil
import pytest

from pecia.shared.compute.machine import LEAST_SHARE, sharing_memory, usable_cores
from pecia.shared.contracts.memory import MemoryOptions
from pecia.shared.settings import Settings

GIB = 1 << 30


@pytest.fixture
def machine(monkeypatch):
    """64 GiB, of which 40 are free."""
    memory = SimpleNamespace(total=64 * GIB, available=40 * GIB)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)
    monkeypatch.setattr(proclimits, "get_memory_budget", lambda: None)
    return memory


def in_another_job():
    with sharing_memory():
        return MemoryOptions().memory_bytes()


def test_jobs_that_overlap_share_what_is_free(machine):
    with sharing_memory():
        assert MemoryOptions().has_room_for(1 << 20)
        assert contextvars.Context().run(in_another_job) == 20 * GIB
        assert MemoryOptions().memory_bytes() == 20 * GIB
        assert contextvars.Context().run(in_another_job) == 10 * GIB
        machine.available = GIB
        assert MemoryOptions().memory_bytes() == 20 * GIB
        assert contextvars.Context().run(in_another_job) == LEAST_SHARE
    assert in_another_job() == GIB // 2
    assert MemoryOptions(memory="3GiB").memory_bytes() == 3 * GIB


def test_a_container_limits_the_default_the_ceiling_and_the_threads(machine, monkeypatch):
    assert Settings().memory_ceiling() == "32GiB"
    container = SimpleNamespace(limit=12 * GIB, available=10 * GIB)
    monkeypatch.setattr(proclimits, "get_memory_budget", lambda: container)
    monkeypatch.setattr(proclimits, "get_cpu_limit", lambda: 0.5)
    assert MemoryOptions().memory_bytes() == 5 * GIB
    assert Settings().memory_ceiling() == "6GiB"
    assert usable_cores.__wrapped__() == 1
