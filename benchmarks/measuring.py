"""What every benchmark shares: the cost of a command or a call, and a table against targets."""

import filecmp
import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SHARED = Path(__file__).resolve().parents[2] / "shared"
CORPORA = SHARED / "corpora"
PECIA = (sys.executable, "-m", "pecia")


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    mebibytes: float
    printed: str


def run(*command: object, environment: Mapping[str, object] | None = None) -> Cost:
    """The cost of a whole process. GNU time starts it, or it would inherit this one's peak."""
    variables = os.environ | {name: str(value) for name, value in (environment or {}).items()}
    with tempfile.NamedTemporaryFile("r") as usage:
        timed = ["time", "-f", "%U %S %M", "-o", usage.name, *map(str, command)]
        started = time.perf_counter()
        child = subprocess.run(timed, capture_output=True, text=True, env=variables, check=False)
        seconds = time.perf_counter() - started
        if child.returncode:
            raise RuntimeError(f"{' '.join(timed[5:])} failed:\n{child.stderr[-2000:]}")
        user, system, peak = map(float, usage.read().split())
    return Cost(seconds, user + system, peak / 1024, child.stdout)


def pecia(*arguments: object, repeat: int = 1, **environment: object) -> Cost:
    """The quickest of `repeat` runs of the command. Keywords are environment variables."""
    costs = [run(*PECIA, *arguments, environment=environment) for _ in range(repeat)]
    return min(costs, key=lambda cost: cost.seconds)


def median_seconds(call: Callable[[], object], repeat: int = 21) -> float:
    """After one call to warm up."""
    call()
    times = []
    for _ in range(repeat):
        started = time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="pecia-benchmark-") as folder:
        yield Path(folder)


def differing(one: Path, other: Path) -> int:
    """How many of a folder's files are not the same in another."""
    return sum(not filecmp.cmp(file, other / file.name, shallow=False) for file in one.iterdir())


def read_text(path: Path) -> str:
    content = path.read_bytes()
    return (gzip.decompress(content) if path.suffix == ".gz" else content).decode()


def read_records(path: Path) -> list[Any]:
    return [json.loads(line) for line in read_text(path).split("\n") if line]


def write_records(path: Path, records: Iterable[object]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    return path


def show(
    name: str,
    figure: float,
    unit: str = "",
    *,
    at_most: float | None = None,
    at_least: float | None = None,
) -> None:
    """Print a row of a Markdown table: what was measured, its figure, and its target."""
    target = ""
    if at_most is not None:
        target = f"≤ {at_most:,g}" + " **missed**" * (figure > at_most)
    if at_least is not None:
        target = f"≥ {at_least:,g}" + " **missed**" * (figure < at_least)
    print(f"| {name} | {f'{rounded(figure)} {unit}'.strip()} | {target} |", flush=True)


def rounded(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"
