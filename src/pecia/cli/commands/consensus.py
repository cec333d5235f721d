"""Make one text, or an ebook, from several copies."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from pecia.cli.cluster_output import output
from pecia.cli.corpus import reading_options
from pecia.cli.edition_output import (
    edition_format,
    out_option,
    show_doubts,
    show_edition,
    show_scores,
    show_structure_doubts,
    show_warnings,
)
from pecia.cli.options import request_options
from pecia.cli.running import Run, print_json, runs
from pecia.cli.terminal import one_line, printable
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.editions import CONSENSUS, ConsensusOutput
from pecia.shared.read_reports import gathering_reports
from pecia.shared.readers.page_images import picture_pages
from pecia.shared.readers.witnesses import read_witnesses


@click.command()
@click.argument("witness", nargs=-1, required=True, type=click.Path(allow_dash=True))
@out_option
@request_options(ConsensusOutput, without=["export"])
@click.option("--score", multiple=True, type=click.Path(), help="Score this text under the model.")
@reading_options
@runs
def command(
    run: Run,
    /,
    witness: tuple[str, ...],
    out: Path | None,
    score: tuple[str, ...],
    reading: ReadOptions,
    **fields: Any,
) -> None:
    """Make one text, or an ebook, from several copies.

    A WITNESS is a file, or a folder of its pages. Without --out the text is printed. To review
    and correct an edition, keep it with 'pecia editions create'.
    """
    export = edition_format(out) if out else None
    if export and not fields["modified"]:
        fields["modified"] = _last_change(witness)
    with output(out, witness + score) as stream, gathering_reports() as reports:
        documents = read_witnesses(witness, reading)
        made = run.call(
            CONSENSUS,
            documents=documents,
            page_images=picture_pages(witness, documents) if export else None,
            score=read_witnesses(score, reading),
            export=export,
            **fields,
        )
        if made.export:
            stream.write(made.export.content)
        elif not run.as_json:
            stream.write(printable(made.text).encode())
    reports.told_in(made)
    show_warnings(made.summary)
    if run.as_json:
        print_json([made.model_dump(exclude={"export", "text"} if out else {"export"})])
        return
    if out:
        show_edition(made.summary)
    if fields["doubts"]:
        show_structure_doubts(made.structure_doubts[: fields["doubts"]])
        show_doubts(made.doubts)
    for one in made.omissions:
        click.echo(one_line(f"{one.witness}, scan {one.page}, {one.kind}: {one.text}"))
    if made.scores:
        show_scores(made.scores)


def _last_change(witnesses: tuple[str, ...]) -> str | None:
    """SOURCE_DATE_EPOCH is how reproducible builds fix the date."""
    files = (one for path in map(Path, witnesses) for one in (path, *path.rglob("*")))
    fixed = os.environ.get("SOURCE_DATE_EPOCH", "")
    times = [int(fixed)] if fixed.isdecimal() else [x.stat().st_mtime for x in files if x.is_file()]
    return datetime.fromtimestamp(max(times), UTC).isoformat() if times else None
