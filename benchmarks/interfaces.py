"""Every operation through the CLI, REST, gRPC and Python, at three sizes.

Name operations to time only those: `python -m benchmarks.interfaces find read`.
"""

import multiprocessing
import os
import re
import statistics
import sys
import time
import uuid
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

import grpc
import psutil

from benchmarks import cases as computing
from benchmarks import meaning_cases, review_cases
from benchmarks.cases import NEW, SCALES, Case
from benchmarks.measuring import Cost, pecia, scratch
from pecia import Client
from pecia.shared.contracts.jobs import Job
from pecia.shared.contracts.operation import checked, operations
from pecia.shared.transport.protobuf import protobuf_class, to_protobuf
from tests.deployment import Process

CASES = computing.CASES | review_cases.CASES | meaning_cases.CASES
MOST_GROWTH = 13
_SECONDS_A_CASE, _LEAST_RUNS = 0.4, 3
MISSED = " **missed**"


def _fresh(value: object) -> object:
    return f"new-{uuid.uuid4().hex}" if value == NEW else value


def _fields(case: Case) -> dict[str, object]:
    return {name: _fresh(value) for name, value in case.fields.items()}


def _by_client(client: Client, case: Case) -> Callable[[], None]:
    fields = _fields(case)

    def call() -> None:
        if isinstance(reply := getattr(client, case.method)(**fields), Job):
            client.wait(reply)

    return call


def _by_grpc(channel: grpc.Channel, client: Client, case: Case) -> Callable[[], None]:
    """As generated code calls it: with a message in hand, and a message for an answer."""
    operation = operations()[case.method]
    request = to_protobuf(checked(operation.request, _fields(case)))
    method = channel.unary_unary(
        f"/{operation.grpc_service}/{operation.grpc_method}",
        type(request).SerializeToString,
        protobuf_class(operation.reply).FromString,
    )

    def call() -> None:
        reply = method(request)
        if operation.reply is Job:
            client.wait(reply.id)

    return call


def _cost(prepare: Callable[[], Callable[[], None]], worker: int) -> Cost:
    """The median time after a first call, and the CPU time and peak of the working process."""
    prepare()()
    process, times = psutil.Process(worker), []
    before = sum(process.cpu_times()[:2])
    while len(times) < _LEAST_RUNS or sum(times) < _SECONDS_A_CASE:
        call, started = prepare(), time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    cpu = (sum(process.cpu_times()[:2]) - before) / len(times)
    (peak,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{worker}/status").read_text())
    return Cost(statistics.median(times), cpu, int(peak) / 1024, "")


def _in_python(case: Case) -> Cost:
    with Client() as client:
        return _cost(partial(_by_client, client, case), os.getpid())


def _milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.{0 if seconds >= 0.01 else 1}f}"


def _cell(cost: Cost) -> str:
    figures = _milliseconds(cost.seconds), _milliseconds(cost.cpu_seconds), f"{cost.mebibytes:.0f}"
    return " / ".join(figures)


def _without_a_server(cases: list[Case]) -> tuple[list[Cost], list[Cost]]:
    """By command, and in Python."""
    commands = [pecia(*map(_fresh, case.arguments)) for case in cases]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as python:
        return commands, list(python.map(_in_python, cases))


def _on_a_server(cases: list[Case], folder: Path) -> list[tuple[Cost, Cost]]:
    with (
        Process(folder / "server.log") as server,
        Client(server.wait_until_ready().rest) as client,
        grpc.insecure_channel(server.grpc, [("grpc.max_receive_message_length", -1)]) as channel,
    ):
        return [
            (
                _cost(partial(_by_client, client, case), server.running.pid),
                _cost(partial(_by_grpc, channel, client, case), server.running.pid),
            )
            for case in cases
        ]


def measure(name: str, folder: Path) -> None:
    """Each operation has new processes, and its sizes rise, so that a peak is its own.

    The server starts last, or it would take the others' jobs.
    """
    cases = [CASES[name](Path(mkdtemp(dir=folder)), scale) for scale in SCALES]
    pecia(*map(_fresh, cases[0].arguments))  # its kernels may not be compiled yet
    commands, costs = _without_a_server(cases)
    usual, large = costs[-2].seconds, costs[-1].seconds
    growth = f"{large / usual:.1f}" + MISSED * (large / usual > MOST_GROWTH)
    rows = zip(cases, commands, costs, _on_a_server(cases, folder), strict=True)
    for case, command, here, served in rows:
        cells = [*map(_cell, (command, here, *served)), growth * (case is cases[-1])]
        print(f"| {name} | {case.size} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    print("| operation | input | CLI | Python | REST | gRPC | growth |")
    print("|---|---|---|---|---|---|---|")
    with scratch() as folder:
        os.environ["PECIA_HOME"] = str(folder / "home")
        os.environ.pop("PECIA_DATABASE_URL", None)
        for name in CASES:
            if name.startswith(tuple(sys.argv[1:]) or ""):
                measure(name, folder)


if __name__ == "__main__":
    main()
