"""Read, search and export a collection's clusters, or look up new texts."""

from pathlib import Path
from typing import Any, get_args

import click

from pecia.cli.cluster_output import dates_of, format_of, output, shortened, show_clusters
from pecia.cli.options import request_options
from pecia.cli.running import Run, print_json, runs
from pecia.cli.terminal import one_line
from pecia.shared.contracts.clusters import Cluster, ClusterFormat, ClusterMember
from pecia.shared.contracts.stored_clusters import (
    EXPORT_CLUSTERS,
    GET_CLUSTER,
    LIST_CLUSTERS,
    LOOK_UP_CLUSTERS,
    MAX_LOOKUPS,
    Placement,
)
from pecia.shared.errors import BadInputError
from pecia.shared.readers.records import read_records
from pecia.shared.text.counts import counted

_PAGING = ["page_size", "page_token"]
_VALUES_SHOWN = 8


@click.group()
def command() -> None:
    pass


@command.command("list", help=LIST_CLUSTERS.summary)
@request_options(LIST_CLUSTERS.request, without=_PAGING)
@click.option("--limit", type=click.IntRange(1), help="[default: 50, or all with --json]")
@runs
def list_clusters(run: Run, /, limit: int | None, **fields: Any) -> None:
    limit = limit or (None if run.as_json else 50)
    clusters: list[Cluster] = []
    for page in run.each_page(LIST_CLUSTERS, page_size=min(limit or 1000, 1000), **fields):
        clusters += page.clusters
        if limit and len(clusters) >= limit:
            break
    print_json(clusters[:limit]) if run.as_json else show_clusters(clusters[:limit])
    if not clusters:
        click.echo("No cluster fits. Lone texts are listed only with --min-size 1.", err=True)
    elif page.next_page_token or clusters[limit or len(clusters) :]:
        click.echo("There are more. Raise --limit to see them.", err=True)
    if page.outdated:
        click.echo("The collection has changed since it was clustered.", err=True)


@command.command("show")
@request_options(GET_CLUSTER.request, without=_PAGING)
@runs
def show_cluster(run: Run, /, **fields: Any) -> None:
    """Show a cluster's texts. [-These words-] of the representative become {+these+}."""
    pages = [page.cluster for page in run.each_page(GET_CLUSTER, page_size=1000, **fields)]
    cluster = pages[0]
    cluster.members = [member for page in pages for member in page.members]
    if run.as_json:
        print_json([cluster])
        return
    heading = f"Cluster {cluster.id}: {counted(cluster.size, 'text')}"
    click.secho(f"{heading}, certainty {cluster.certainty:.2f}{dates_of(cluster)}", bold=True)
    for field in cluster.spread.fields:
        values = [f"{shortened(one.value)} ({one.count})" for one in field.values[:_VALUES_SHOWN]]
        more = ["…"] * (field.distinct > len(values))
        click.echo(f"{one_line(field.name)}: {', '.join(values + more)}")
    click.echo()
    for member in cluster.members:
        click.echo(
            f"{member.certainty:.2f}  {one_line(member.id)}  {_marked(cluster.text, member)}"
        )


def _marked(representative: str, member: ClusterMember) -> str:
    parts, at = [], 0
    for one in member.differences:
        old, new = representative[one.a_start : one.a_end], member.text[one.b_start : one.b_end]
        parts.append(one_line(member.text[at : one.b_start]))
        parts.append(click.style(f"[-{one_line(old)}-]", fg="red") if old else "")
        parts.append(click.style(f"{{+{one_line(new)}+}}", fg="green") if new else "")
        at = one.b_end
    return "".join(parts) + one_line(member.text[at:])


@command.command("export", help=EXPORT_CLUSTERS.summary)
@request_options(EXPORT_CLUSTERS.request, without=["format"])
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A .csv, .tsv, .xlsx, .parquet, .jsonl or .graphml file. By default CSV is printed.",
)
@runs
def export(run: Run, /, out: Path | None, **fields: Any) -> None:
    kind = format_of(out, get_args(ClusterFormat)) if out else "jsonl" if run.as_json else "csv"
    with output(out) as stream, run.stream(EXPORT_CLUSTERS, format=kind, **fields) as file:
        file.write(stream)


@command.command("look-up", help=LOOK_UP_CLUSTERS.summary)
@request_options(LOOK_UP_CLUSTERS.request, without=["texts"])
@click.argument("texts", nargs=-1)
@click.option("--queries", metavar="FILE", help="A table or JSON Lines with id and text.")
@runs
def look_up(run: Run, /, texts: tuple[str, ...], queries: str | None, **fields: Any) -> None:
    if bool(texts) == bool(queries):
        raise BadInputError("Give either texts or --queries.")
    named = [(str(number), text) for number, text in enumerate(texts, 1)]
    if queries:
        named = [(record["id"], record["text"]) for record in read_records(queries, ["text"])]
    for start in range(0, len(named), MAX_LOOKUPS):
        ids, batch = zip(*named[start : start + MAX_LOOKUPS], strict=True)
        reply = run.call(LOOK_UP_CLUSTERS, texts=batch, **fields)
        fields["job"] = reply.job
        for name, placement in zip(ids, reply.placements, strict=True):
            if run.as_json:
                print_json([{"id": name} | placement.model_dump()])
            else:
                click.echo(f"{one_line(name)}: {_verdict(placement)}")


def _verdict(placement: Placement) -> str:
    if not placement.candidates:
        return "like no text in these clusters"
    best = placement.candidates[0]
    where = f"{'cluster' if placement.cluster else 'in none; closest to cluster'} {best.cluster}"
    nearest = f"{one_line(best.nearest)}: {shortened(best.nearest_text)}"
    return f"{where} (similarity {best.similarity:.2f}), nearest to {nearest}"
