"""`find` as a whole process on a month, a quarter and the year, and the year's report."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.measuring import Cost, differing, scratch
from benchmarks.side_by_side import Year, compare, compare_runs

BUDGET_MIB = 2048
# What a reader can do in the report. Each is timed to the next frame that is painted.
_ACTIONS = {
    "hiding the forms": "document.querySelector('#hide-forms')?.click()",
    "showing them again": "document.querySelector('#hide-forms')?.click()",
    "opening the longest family": """[...document.querySelectorAll('.family:not([open])')]
      .reduce((a, b) => (b.textContent.length > a.textContent.length ? b : a)).open = true""",
    "going to the last family": "location.hash = document.querySelector('.family:last-of-type').id",
}
_TIMED = """async () => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  await painted();
  const started = performance.now();
  %s;
  await painted();
  return performance.now() - started;
}"""


def rows(year: Year) -> None:
    with scratch() as folder:

        def on(months: list[Path]) -> list[tuple[Cost, int]]:
            programs = enumerate(year.programs)
            return [one.run("find", *months, "--out", folder / str(at)) for at, one in programs]

        # A first run compiles the kernels.
        on(year.months[:1])
        compare_runs("`find`, a month", on(year.months[:1]), times=1)
        compare_runs("`find`, a quarter", on(year.months[:3]), times=2)
        compare_runs("`find`, the year", on(year.months), times=3, most_scratch_gb=5)
        name, budget = f"`find`, the year in {BUDGET_MIB:,} MiB", f"--memory={BUDGET_MIB}MiB"
        tight = year.programs[0].run("find", *year.months, budget, "--out", folder / "tight")
        compare_runs(name, [tight], most_scratch_gb=5)
        compare(
            f"{name}: files that differ", [differing(folder / "0", folder / "tight")], at_most=0
        )
        report_rows(folder / "0" / "report.html")


def report_rows(report: Path) -> None:
    if not (chromium := shutil.which("chromium")):
        print("| Chromium | missing | | | |")
        return
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        page = browser.new_page()
        page.goto(report.as_uri())
        page.evaluate(_TIMED % "")
        compare("the year's report: opening", [page.evaluate("performance.now()")], "ms")
        for name, action in _ACTIONS.items():
            compare(
                f"the year's report: {name}", [page.evaluate(_TIMED % action)], "ms", at_most=200
            )
