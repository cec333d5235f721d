"""A year of newspapers: python -m benchmarks.year FOLDER [--beside PECIA] [--only PART]

FOLDER has a JSONL file for each month, whose names sort by date. Each part is a module
`year_PART.py` with a function `rows(year)`.
"""

import argparse
import importlib
from pathlib import Path

from benchmarks.measuring import PECIA
from benchmarks.side_by_side import Program, Year


def main() -> None:
    modules = sorted(Path(__file__).parent.glob("year_*.py"))
    parts = [module.stem.removeprefix("year_") for module in modules]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--beside", metavar="PECIA", help="another `pecia` program to run")
    parser.add_argument("--only", action="append", choices=parts)
    given = parser.parse_args()
    months = sorted(given.folder.glob("*.jsonl"))
    if not months:
        parser.error(f"{given.folder} has no JSONL files")
    others = [Program((given.beside,))] if given.beside else []
    print("| what | this version | the other | times better | goal |\n|---|---|---|---|---|")
    for part in given.only or parts:
        module = importlib.import_module(f"benchmarks.year_{part}")
        module.rows(Year(months, [Program(PECIA), *others]))


if __name__ == "__main__":
    main()
