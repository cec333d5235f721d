"""`find` on a quarter with two Dask workers, whose output must be that of threads."""

from psutil import Process

from benchmarks.measuring import differing, scratch
from benchmarks.side_by_side import Year, compare, compare_runs
from tests.dask_cluster import DaskCluster


def rows(year: Year) -> None:
    program, name = year.programs[0], "`find`, a quarter on Dask"
    with scratch() as folder, DaskCluster(folder) as dask:
        find = "find", *year.months[:3], "--out"
        program.run(*find, folder / "threads")
        cost, size = program.run(*find, folder / "dask", "--scheduler", dask.address)
        workers = sum(sum(Process(one.pid).cpu_times()[:2]) for one in dask.workers)
        compare_runs(name, [(cost, size)])
        compare(f"{name}: the workers' CPU", [workers], "s")
        compare(f"{name}: tasks", [dask.tasks_run()])
        compare(
            f"{name}: files that differ",
            [differing(folder / "threads", folder / "dask")],
            at_most=0,
        )
