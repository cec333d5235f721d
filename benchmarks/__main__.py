"""Every benchmark, printed as Markdown: python -m benchmarks --long"""

import platform
import re
import subprocess
import sys
from pathlib import Path

import psutil

from benchmarks.measuring import SHARED

PARTS = {
    "find": "Passages",
    "families": "A family's text and sources",
    "search": "Collections, search and checks",
    "meaning_index": "Search, related and clusters by meaning",
    "cluster": "Clustering",
    "consensus": "Editions",
    "words": "Word links and rewording",
    "meaning": "Translations and meaning",
    "formats": "Formats",
    "scale": "Memory budgets and Dask",
    "load": "Load",
    "faults": "Faults",
    "web": "The web page",
}

OPENING = """\
# Figures

This is the output of one run of `python -m benchmarks{options}`, on {machine}.
The machine is a shared virtual one, on which a time can vary by half or more between runs.
A goal that was not reached is marked **missed**.

Times are of the whole process with its kernels compiled, unless a row names a call. Peers are timed
in the same run where they are installed, and are shown as missing where they are not. The
benchmarks need Linux, GNU `time` and the `dev` extra. All but the first table also read the
labelled corpora and their scorers from `../shared`, which are not part of Pecia.

## Every operation through every interface

`python -m benchmarks.interfaces`, on generated text in six scripts that nothing was tuned on. A
cell gives wall time in ms, CPU time in ms and peak memory in MiB. The CLI's figures include
start-up; the others are medians in a running process, and for REST and gRPC the CPU time and
memory are the server's. *Growth* is the time in Python of the last input over that of the
one before, a tenth of its size. It should be at most 13.
"""

QUALITY = """
## Quality

`../shared/score/scorecard.py` runs the CLI with default options on each labelled set. These are
the sets that the defaults were tuned on. The peer's figure is the best on record for the set,
often with options chosen for it.

| area | set | measure | Pecia | target | best peer |
|---|---|---|---|---|---|"""

_SCORE = re.compile(r"(\w+) +(\S+) +(\S.*?) *(\d[\d.e-]*) +([<>]= \S+) +peer (\S+) +(ok|SHORT)")


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cores = len(psutil.Process().cpu_affinity())
    return (
        f"{cores} cores of an {model[1] if model else platform.machine()} with "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, under Python {platform.python_version()}"
    )


def say(text: str) -> None:
    print(text, flush=True)


def ran(module: str, *options: str) -> bool:
    """In a process of its own, so that no part inherits another's memory or settings."""
    command = [sys.executable, "-m", f"benchmarks.{module}", *options]
    failed = subprocess.run(command, check=False).returncode
    if failed:
        say(f"\n`benchmarks.{module}` **failed** here.")
    return not failed


def scorecard() -> None:
    say(QUALITY)
    command = [sys.executable, SHARED / "score/scorecard.py"]
    *rows, total = subprocess.run(
        command, stdout=subprocess.PIPE, text=True, check=False
    ).stdout.splitlines()
    for row in rows:
        if score := _SCORE.match(row):
            area, name, measure, figure, target, peer, verdict = score.groups()
            target = target.replace(">=", "≥").replace("<=", "≤")
            target += " **missed**" * (verdict != "ok")
            say(f"| {area} | {name} | {measure} | {figure} | {target} | {peer.strip('-')} |")
        else:
            say(f"| {row} | | | | **missed** | |")
    say(f"\n{total.partition(';')[0]}.")


def main() -> None:
    options = ["--long"] * ("--long" in sys.argv)
    say(OPENING.format(options="".join(f" {one}" for one in options), machine=machine()))
    done = [ran("interfaces")]
    if SHARED.exists():
        scorecard()
        for module, title in PARTS.items():
            say(f"\n## {title}\n\n`{' '.join(['python -m', f'benchmarks.{module}', *options])}`\n")
            say("| what | figure | goal |\n|---|---|---|")
            done.append(ran(module, *options))
    sys.exit(not all(done))


if __name__ == "__main__":
    main()
