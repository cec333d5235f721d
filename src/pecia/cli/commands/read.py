"""Show the documents that Pecia reads from files."""

from typing import Literal

import click

from pecia.cli.corpus import corpus_argument
from pecia.cli.running import print_json
from pecia.cli.terminal import one_line, printable
from pecia.shared.readers.corpus import Corpus

_OPENING_CHARACTERS = 60


@click.command("read")
@corpus_argument()
@click.option("--json", "as_json", is_flag=True, help="Print each document as a line of JSON.")
@click.option("--text", is_flag=True, help="Print the text that offsets count into.")
@click.option("--lines", is_flag=True, help="Print the lines as they were printed.")
@click.option("--columns", is_flag=True, help="Print a table's columns and its first rows.")
@click.option(
    "--export",
    type=click.Choice(["hocr", "alto"]),
    help="Print one document in this format, with its boxes. A folder counts as its pages.",
)
def command(
    corpus: Corpus,
    as_json: bool,
    text: bool,
    lines: bool,
    columns: bool,
    export: Literal["hocr", "alto"] | None,
) -> None:
    """Show the documents that Pecia reads from files, to check them or to convert them."""
    from pecia.shared.pages.lines import lines_of

    if (as_json or columns) + text + lines + bool(export) > 1:
        raise click.UsageError("--text, --lines and --export each go alone.")
    if export:
        from pecia.shared.writers.page_files import pages_file

        click.echo(pages_file(corpus.document(), export).content, nl=False)
        return
    if columns:
        _show_columns(corpus, as_json)
        return
    if as_json:
        print_json(document.record() for document in corpus)
        return
    for document in corpus:
        if text:
            click.echo(printable(document.text))
        elif lines:
            click.echo("\n".join(map(printable, lines_of(document).texts)))
        else:
            facts = [document.id, f"{len(document.text):,} characters", document.date]
            if document.layout and len(document.layout.pages) > 1:
                facts.append(f"{len(document.layout.pages):,} pages")
            facts += [document.series, document.title, document.text[:_OPENING_CHARACTERS]]
            click.echo(one_line(" | ".join(filter(None, facts))))


def _show_columns(corpus: Corpus, as_json: bool) -> None:
    from pecia.cli.listing import print_table
    from pecia.shared.readers.preview import preview_table

    for given in corpus.inputs:
        preview = preview_table(given, corpus.options)
        if as_json:
            print_json([preview])
        elif preview.columns:
            rows = ([cell[:_OPENING_CHARACTERS] for cell in row] for row in preview.rows)
            print_table(preview.columns, rows)
        else:
            click.echo("This is not a table with rows.", err=True)
