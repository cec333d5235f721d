"""Score each shingle size and threshold against true groups."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any, get_args

import click

from pecia.cli.cluster_output import format_of, output
from pecia.cli.corpus import corpus_argument
from pecia.cli.options import request_options
from pecia.cli.running import Run, print_json, runs, with_reading
from pecia.shared.contracts.clusters import SWEEP_CLUSTERS, SweepOptions, SweepTrial
from pecia.shared.readers.corpus import Corpus
from pecia.shared.writers.tables import TableFormat, write_table

_COLUMNS = {
    "shingle": int,
    "threshold": float,
    "ari": float,
    "v_measure": float,
    "purity": float,
    "group_purity": float,
    "overclustering": float,
    "clusters": int,
    "largest": int,
}
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option("--out", type=_FILE, help="Write the table here, as .csv, .xlsx or the like.")
@click.option("--plot", type=_FILE, help="Draw the scores here, as .svg.")
@request_options(SweepOptions)
@corpus_argument()
@runs
def command(
    run: Run, /, corpus: Corpus, out: Path | None, plot: Path | None, **fields: Any
) -> None:
    kind: TableFormat = format_of(out, get_args(TableFormat)) if out else "csv"
    if plot:
        format_of(plot, ["svg"])
    with ExitStack() as stack:
        table, image = (
            one and stack.enter_context(output(one, corpus.inputs)) for one in (out, plot)
        )
        reply = run.call(SWEEP_CLUSTERS, documents=corpus, **fields)
        if table:
            write_table(table, kind, _COLUMNS, map(_cells, reply.trials))
        if image:
            image.write(reply.plot.encode())
    if run.as_json:
        print_json([with_reading(reply.trials[0], reply.reading), *reply.trials[1:]])
    else:
        _show(reply.trials)


def _cells(trial: SweepTrial) -> list[Any]:
    return [getattr(trial, name) for name in _COLUMNS]


def _show(trials: list[SweepTrial]) -> None:
    def line(cells: list[str]) -> str:
        widths = (max(len(name), len("default")) for name in _COLUMNS)
        return "  ".join(map(str.rjust, cells, widths))

    click.secho(line(list(_COLUMNS)), bold=True)
    best = max(trials, key=lambda trial: trial.ari)
    for trial in trials:
        shingle, threshold, *scores, clusters, largest = _cells(trial)
        settings = [str(one or "default") for one in (shingle, threshold)]
        cells = [*settings, *(f"{one:.4f}" for one in scores), f"{clusters:,}", f"{largest:,}"]
        click.echo(line(cells) + "  best ARI" * (trial is best))
