"""Rebuild a passage from whole and partial copies."""

import click

from pecia.cli.corpus import reading_options
from pecia.cli.running import Run, print_json, runs
from pecia.cli.terminal import one_line
from pecia.shared.contracts.best_text import BEST_TEXT
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.readers.corpus import read_document


@click.command("best-text")
@click.argument("files", nargs=-1, required=True, type=click.Path(allow_dash=True))
@reading_options
@runs
def command(run: Run, /, files: tuple[str, ...], reading: ReadOptions) -> None:
    """Rebuild a passage from its copies. The first says where it begins and ends."""
    best = run.call(BEST_TEXT, texts=[read_document(file, reading).text for file in files])
    if run.as_json:
        print_json([best])
    else:
        click.echo(one_line(best.text))
