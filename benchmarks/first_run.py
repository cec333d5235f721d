"""Each job's first run, which compiles: python -m benchmarks.first_run [--beside PECIA]"""

import argparse
from pathlib import Path

from benchmarks.measuring import PECIA, Cost, run, scratch
from benchmarks.side_by_side import compare

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
SCANS = sorted(EXAMPLES.glob("scans/*.txt"))
# The arguments of each job, and the name of its output.
JOBS = {
    "find": ([EXAMPLES / "reprints", "--metadata", EXAMPLES / "reprints.csv"], "found"),
    "cluster": ([EXAMPLES / "verses/verses.csv"], "clusters.csv"),
    "consensus": (SCANS, "book.epub"),
    "align": (SCANS[:2], "links.json"),
}


def first_run(program: tuple[str, ...], job: str) -> Cost:
    arguments, output = JOBS[job]
    with scratch() as folder:
        empty = {"PECIA_CACHE": folder / "cache", "PECIA_HOME": folder / "home"}
        return run(*program, job, *arguments, "--out", folder / output, environment=empty)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", metavar="PECIA", help="another `pecia` program to run")
    parser.add_argument("--only", action="append", choices=JOBS)
    given = parser.parse_args()
    programs = [PECIA, *([(given.beside,)] if given.beside else [])]
    print("| what | this version | the other | times better | goal |\n|---|---|---|---|---|")
    for job in given.only or JOBS:
        costs = [first_run(program, job) for program in programs]
        compare(f"first {job}", [cost.seconds for cost in costs], "s", times=2)
        compare(f"first {job}: CPU", [cost.cpu_seconds for cost in costs], "s")


if __name__ == "__main__":
    main()
