"""`find` as a whole process, on a month, a quarter and the year."""

from pathlib import Path

from benchmarks.measuring import Cost, scratch
from benchmarks.side_by_side import Program, Year, compare_runs


def rows(year: Year) -> None:
    def on(months: list[Path]) -> list[tuple[Cost, int]]:
        return [find(program, months) for program in year.programs]

    # A first run compiles the kernels.
    on(year.months[:1])
    compare_runs("`find`, a month", on(year.months[:1]), times=1)
    compare_runs("`find`, a quarter", on(year.months[:3]), times=2)
    compare_runs("`find`, the year", on(year.months), times=3, most_scratch_gb=5)


def find(program: Program, months: list[Path]) -> tuple[Cost, int]:
    with scratch() as out:
        return program.run("find", *months, "--out", out)
