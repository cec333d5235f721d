"""Write what `find` found into a folder, and say what is there."""

from contextlib import ExitStack
from pathlib import Path

import click
from pydantic import TypeAdapter

from pecia.cli.running import Run, print_json
from pecia.shared.contracts.passages import Family, Findings, Match
from pecia.shared.formats.output import atomic_output
from pecia.shared.report.families import report_page


def write_findings(run: Run, findings: Findings, out: Path) -> None:
    match, family = TypeAdapter(Match).serializer, TypeAdapter(Family).serializer
    # No file takes its name until all are written.
    with ExitStack() as files:
        matches, families, page = (
            files.enter_context(atomic_output(out / name))
            for name in ("matches.jsonl", "families.jsonl", "report.html")
        )
        matches.writelines(
            match.to_json(one, exclude_defaults=True) + b"\n" for one in findings.matches
        )
        families.writelines(family.to_json(one) + b"\n" for one in findings.families)
        page.write(report_page(findings.summary, findings.families).encode())
    summary = findings.summary
    if run.as_json:
        print_json([summary])
        return
    click.echo(
        f"Read {counted(summary.documents, 'document')} "
        f"({counted(summary.characters, 'character')}). "
        f"Found {counted(summary.matches, 'match', 'matches')} "
        f"in {counted(summary.families, 'family', 'families')}, "
        f"among {counted(summary.matched_documents, 'document')}."
    )
    for note in summary.notes:
        click.echo(note)
    click.echo(f"Wrote matches.jsonl, families.jsonl and report.html in {out}")
    click.echo(f"Open {(out / 'report.html').resolve().as_uri()}")


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
