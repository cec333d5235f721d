"""A Dask scheduler and its workers, as real processes on loopback."""

import subprocess
import sys

import distributed

from tests.deployment import free_port, until

_DASK = [sys.executable, "-m", "dask"]
_NO_DASHBOARD = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]


class DaskCluster:
    def __init__(self, folder):
        self.folder = folder
        port = free_port()
        self.address = f"tcp://127.0.0.1:{port}"
        self.workers = []
        self.scheduler = self._start("scheduler", f"--port={port}")

    def __enter__(self):
        try:
            self.add_workers(2)
        except BaseException:
            self.__exit__()
            raise
        return self

    def add_workers(self, count):
        options = "--no-nanny", "--nthreads=1", f"--local-directory={self.folder}"
        self.workers += [self._start("worker", self.address, *options) for _ in range(count)]
        with self._client() as client:
            until(lambda: len(client.nthreads()) == len(self.workers))

    def kill_a_worker(self):
        worker = self.workers.pop(0)
        worker.kill()
        worker.wait()

    def tasks_run(self):
        with self._client() as client:
            return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    def _client(self):
        return distributed.Client(self.address, timeout=120, set_as_default=False)

    def _start(self, *arguments):
        with (self.folder / "dask.log").open("ab") as log:
            return subprocess.Popen([*_DASK, *arguments, *_NO_DASHBOARD], stderr=log)

    def __exit__(self, *_):
        for process in (*self.workers, self.scheduler):
            process.kill()
            process.wait()
