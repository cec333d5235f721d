"""Where clusters are written, and how they are shown to people."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeVar

import click

from pecia.cli.terminal import one_line
from pecia.shared.contracts.clusters import Cluster, ClusterScores, ClusterSummary
from pecia.shared.errors import BadInputError
from pecia.shared.files_read import note_read
from pecia.shared.text.counts import counted
from pecia.shared.writers.output import atomic_output

Format = TypeVar("Format", bound=str)

_TEXT_SHOWN = 90


def format_of(out: Path, formats: Sequence[Format]) -> Format:
    for kind in formats:
        if out.suffix.lower() == f".{kind}":
            return kind
    endings = ", ".join(f".{kind}" for kind in formats)
    raise BadInputError(f"The name {out} must end in one of {endings}.")


@contextmanager
def output(out: Path | None, inputs: Iterable[object] = ()) -> Iterator[IO[bytes]]:
    """The file, or else standard output. Open it before the work, so a bad path fails at once."""
    if out is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    for one in inputs:
        if isinstance(one, str | Path):
            note_read(one)
    with atomic_output(out) as stream:
        yield stream


def show_summary(summary: ClusterSummary, *, aside: bool = False) -> None:
    grouped, groups = summary.texts - summary.lone, summary.clusters - summary.lone
    if not summary.texts:
        line = "There are no texts to cluster."
    elif not groups:
        line = f"None of the {summary.texts:,} texts is like another. A low --threshold joins more."
    else:
        line = (
            f"{grouped:,} of {summary.texts:,} texts are in "
            f"{counted(groups, 'cluster')}; the largest has {summary.largest:,}."
        )
    if summary.blank:
        line += f" Texts without letters stay alone: {summary.blank:,}."
    click.echo(line, err=aside)
    if summary.scores:
        click.echo(_scores(summary.scores), err=aside)


def _scores(scores: ClusterScores) -> str:
    return (
        f"Against {scores.groups:,} true groups of {scores.texts:,} texts: ARI {scores.ari:.4f}, "
        f"V-measure {scores.v_measure:.4f}, purity {scores.purity:.4f}, "
        f"group purity {scores.group_purity:.4f}, overclustering {scores.overclustering:.2f}."
    )


def show_clusters(clusters: Sequence[Cluster]) -> None:
    if clusters:
        click.secho(f"{'cluster':>7} {'texts':>7} {'certainty':>9}  representative", bold=True)
    for cluster in clusters:
        figures = f"{cluster.id:>7} {cluster.size:>7,} {cluster.certainty:>9.2f}"
        click.echo(f"{figures}  {shortened(cluster.text)}{dates_of(cluster)}")


def dates_of(cluster: Cluster) -> str:
    dates = dict.fromkeys(filter(None, (cluster.spread.first_date, cluster.spread.last_date)))
    return f"  ({one_line(' to '.join(dates))})" if dates else ""


def shortened(text: str) -> str:
    line = one_line(text[: 2 * _TEXT_SHOWN]).strip()
    return line if len(line) <= _TEXT_SHOWN else line[: _TEXT_SHOWN - 1] + "…"
