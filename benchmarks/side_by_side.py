"""What the parts of `benchmarks.year` share: two programs, and rows that compare them."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.measuring import Cost, rounded, run
from pecia.shared.compute.spill import scratch_root

_SAMPLING_SECONDS = 0.25


@dataclass(frozen=True)
class Program:
    command: tuple[str, ...]

    def run(self, *arguments: object, **environment: object) -> tuple[Cost, int]:
        """The cost of a whole process, and the most bytes of scratch that it held."""
        with TemporaryDirectory(dir=scratch_root()) as folder, most_bytes(Path(folder)) as sizes:
            environment = {"PECIA_SCRATCH": folder} | environment
            cost = run(*self.command, *arguments, environment=environment)
        return cost, max(sizes)


@dataclass(frozen=True)
class Year:
    """`programs` has this version, and then the other if one was named."""

    months: list[Path]
    programs: list[Program]


def compare(
    name: str,
    figures: Sequence[float],
    unit: str = "",
    *,
    times: float | None = None,
    at_most: float | None = None,
    at_least: float | None = None,
) -> None:
    """Print a row, from a figure for each program. Less is better unless the goal is `at_least`.

    `times` is how many times better than the other this version should be.
    """
    ours, *others = figures
    worse, better = (ours, others[0]) if others and at_least is not None else (figures[-1], ours)
    gain = worse / better if others and better else None
    goals = []
    if times is not None:
        goals.append(f"{times:g} times" + " **missed**" * (gain is not None and gain < times))
    if at_most is not None:
        goals.append(f"≤ {at_most:,g}" + " **missed**" * (ours > at_most))
    if at_least is not None:
        goals.append(f"≥ {at_least:,g}" + " **missed**" * (ours < at_least))
    cells = [f"{rounded(figure)} {unit}".strip() for figure in figures] + [""] * (not others)
    cells += ["" if gain is None else f"{gain:.2f}", ", ".join(goals)]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def compare_runs(
    name: str,
    runs: Sequence[tuple[Cost, int]],
    *,
    times: float | None = None,
    most_scratch_gb: float | None = None,
) -> None:
    """The rows of one `Program.run` for each program."""
    compare(name, [cost.seconds for cost, _ in runs], "s", times=times)
    compare(f"{name}: CPU", [cost.cpu_seconds for cost, _ in runs], "s")
    compare(f"{name}: memory", [cost.mebibytes for cost, _ in runs], "MiB")
    compare(f"{name}: scratch", [size / 1e9 for _, size in runs], "GB", at_most=most_scratch_gb)


@contextmanager
def most_bytes(folder: Path) -> Iterator[list[int]]:
    """The bytes in a folder, sampled while the block runs."""
    sizes, done = [0], threading.Event()

    def sample() -> None:
        while not done.wait(_SAMPLING_SECONDS):
            with suppress(OSError):
                files = [*folder.rglob("*"), *_files_without_names(folder)]
                sizes.append(sum(512 * one.stat().st_blocks for one in files))

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield sizes
    finally:
        done.set()


def _files_without_names(folder: Path) -> Iterator[Path]:
    for child in psutil.Process().children(recursive=True):
        for opened in Path(f"/proc/{child.pid}/fd").iterdir():
            target = opened.readlink()
            if target.is_relative_to(folder) and target.name.endswith(" (deleted)"):
                yield opened
