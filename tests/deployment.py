"""What docker-compose.yml starts, as plain processes on this machine."""

import os
import random
import re
import shlex
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import httpx
import psycopg
import yaml

from pecia import Client
from pecia.shared.compute.precompile import prepare

COMPOSE_FILE = Path(__file__).resolve().parent.parent / "docker-compose.yml"
PECIA = [sys.executable, "-m", "pecia"]
_VARIABLE = re.compile(r"\$\{(\w+):[-?][^}]*\}")
# Below the ports that outgoing connections are given, so a port stays free during a restart.
_PORTS = range(15_000, 32_000)
_START_SECONDS = 120


def free_port():
    while True:
        port = random.SystemRandom().choice(_PORTS)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def until(condition, seconds=_START_SECONDS):
    """The condition's value, once it is true."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.05)
    return value


# Once, and not in each of six processes.
compile_kernels = cache(prepare)


class Process:
    """One `pecia serve`, which can be killed and started again at the same address."""

    def __init__(self, log, arguments=("serve",), settings=None):
        self.log, self.arguments = log, arguments
        self.port, self.grpc_port = free_port(), free_port()
        self.rest, self.grpc = f"http://127.0.0.1:{self.port}", f"127.0.0.1:{self.grpc_port}"
        # Of an option given twice, the last counts.
        here = ["--host=127.0.0.1", f"--port={self.port}", f"--grpc-port={self.grpc_port}"]
        self.command = [*PECIA, *arguments, *here]
        self.settings = dict(settings or {})
        self.running = None
        self._http = httpx.Client(verify=False, trust_env=False)

    def start(self):
        compile_kernels()
        with self.log.open("ab") as log:
            environment = os.environ | self.settings
            self.running = subprocess.Popen(self.command, env=environment, stderr=log)
        return self

    def readiness(self):
        """The body of /readyz, or None unless it says that the process is ready."""
        try:
            reply = self._http.get(f"{self.rest}/readyz")
        except httpx.TransportError:
            return None
        return reply.json() if reply.is_success else None

    def reaches_all(self):
        parts = self.readiness()
        return parts and "down" not in parts.values()

    def wait_until_ready(self):
        until(lambda: self.running.poll() is not None or self.readiness())
        assert self.running.poll() is None, self.log.read_text()
        return self

    def kill(self):
        self.running.kill()
        self.running.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


class Deployment:
    """Only the addresses, the folders and the database's URL differ from the file's."""

    def __init__(self, folder, database_url):
        self.database_url = database_url
        self.processes = {}
        services = yaml.safe_load(COMPOSE_FILE.read_text())["services"]
        ours = [name for name, one in services.items() if one["command"].startswith("pecia ")]
        dot_env = {"PECIA_SERVICE_SECRET": os.urandom(16).hex()}
        for name in ours:
            settings = {
                variable: _VARIABLE.sub(lambda found: dot_env.get(found[1], ""), value)
                for variable, value in services[name]["environment"].items()
            }
            settings |= {"PECIA_HOME": str(folder / name), "PECIA_DATABASE_URL": database_url}
            arguments = shlex.split(services[name]["command"])[1:]
            self.processes[name] = Process(folder / f"{name}.log", arguments, settings)
        for process in self.processes.values():
            process.settings["PECIA_SERVICES"] = re.sub(
                r"=(\w+):50051",
                lambda found: f"={self.processes[found[1]].grpc}",
                process.settings["PECIA_SERVICES"],
            )
        self.gateway = self.processes["gateway"]
        self.key = subprocess.run(
            [*PECIA, "keys", "create", "admin", "--scope", "admin"],
            env=os.environ | self.gateway.settings,
            capture_output=True,
            text=True,
            check=True,
        ).stdout.strip()

    @contextmanager
    def replicas(self, *services):
        """A second process of each, with its own home, among `processes` during the block."""
        for service in services:
            first, name = self.processes[service], f"{service}-2"
            settings = first.settings | {"PECIA_HOME": f"{first.settings['PECIA_HOME']}-2"}
            second = Process(first.log.with_stem(name), first.arguments, settings)
            self.processes[name] = second.start()
        try:
            self.wait_until_ready()
            yield
        finally:
            for service in services:
                self.processes.pop(f"{service}-2").kill()

    def client(self):
        return Client(self.gateway.rest, key=self.key)

    def wait_until_ready(self):
        for process in self.processes.values():
            process.wait_until_ready()
        for process in self.processes.values():
            until(process.reaches_all)

    def empty(self):
        """Delete all but the keys. Every other row belongs to one of these."""
        with psycopg.connect(self.database_url, autocommit=True) as connection:
            for table in ("collections", "editions", "jobs", "webhooks", "replies"):
                connection.execute(f"DELETE FROM {table}")

    def __enter__(self):
        try:
            for process in self.processes.values():
                process.start()
            self.wait_until_ready()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for process in self.processes.values():
            if process.running:
                process.kill()
