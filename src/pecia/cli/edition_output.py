"""Where an edition is written, and how it is shown to people."""

from collections.abc import Iterable
from pathlib import Path

import click

from pecia.cli.listing import print_table
from pecia.cli.terminal import one_line
from pecia.shared.contracts.editions import (
    CopyScore,
    Doubt,
    EditionFormat,
    EditionSummary,
    StructureDoubt,
)
from pecia.shared.errors import BadInputError

_FORMATS: dict[str, EditionFormat] = {
    ".txt": "txt",
    ".epub": "epub",
    ".docx": "docx",
    ".html": "html",
    ".xml": "tei",
    ".tei": "tei",
    ".json": "json",
}
_WHY = {"empty": "it holds no text", "another work": "it is another work"}

out_option = click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write: .txt, .epub, .docx, .html, .xml for TEI, or .json for CollateX.",
)


def edition_format(out: Path) -> EditionFormat:
    if out.suffix.lower() not in _FORMATS:
        raise BadInputError(f"The name {out} must end in one of {', '.join(_FORMATS)}.")
    return _FORMATS[out.suffix.lower()]


def show_warnings(summary: EditionSummary) -> None:
    for witness in summary.rejected:
        click.echo(f"Left out {one_line(witness.name)}: {_WHY[witness.reason]}.", err=True)
    if not summary.collated:
        click.echo(
            "Uncollated: there is one witness, and no other to correct it by. "
            "(A folder counts as the pages of one witness.)",
            err=True,
        )


def show_edition(summary: EditionSummary) -> None:
    author = f", by {summary.author}" if summary.author else ""
    click.secho(one_line(f"{summary.title}{author} ({summary.language})"), bold=True)
    click.echo(
        f"Words: {summary.words:,}, of which doubtful: {summary.doubts:,}. "
        f"Headings: {len(summary.chapters):,}. Pieces left out: {summary.omissions:,}. "
        f"Doubts about structure: {summary.structure_doubts:,}."
    )
    uses = {"page numbers": summary.pages_from, "notes": summary.notes_from}
    rows = (
        (
            one.name,
            one.pages,
            one.weight,
            f"{one.coverage:.1%}",
            f"{one.agreement:.1%}",
            [use for use, name in uses.items() if name == one.name],
        )
        for one in summary.witnesses
    )
    print_table(("witness", "pages", "weight", "coverage", "agreement", "gives"), rows)


def show_doubts(doubts: Iterable[Doubt]) -> None:
    for doubt in doubts:
        before, after = one_line(doubt.before), one_line(doubt.after)
        word = click.style(f"[{one_line(doubt.text)}]", bold=True)
        click.echo(f"\nword {doubt.word} ({doubt.confidence:.0%}): {before}{word}{after}")
        readings: dict[str, list[str]] = {}
        for one in doubt.readings:
            if one.text is not None:
                page = f"p. {one.label}" if one.label else f"scan {one.page}"
                readings.setdefault(one.text or "(nothing)", []).append(f"{one.witness} {page}")
        for text, places in readings.items():
            click.echo(f"  {one_line(text):20}  {one_line(', '.join(places))}")


def show_structure_doubts(doubts: Iterable[StructureDoubt]) -> None:
    for doubt in doubts:
        click.echo(one_line(f"word {doubt.word}, {doubt.about}: {doubt.reason} [{doubt.text}]"))


def show_scores(scores: Iterable[CopyScore]) -> None:
    rows = (
        (one.name, round(one.bits), one.bits_per_character, f"{one.coverage:.1%}") for one in scores
    )
    print_table(("text", "bits", "a character", "coverage"), rows)
