"""Write what `find` found into a folder, and say what is there."""

from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from typing import get_args

import click
from pydantic import TypeAdapter

from pecia.cli.running import Run, print_json
from pecia.shared.contracts.exports import ExportFormat, ResultPart
from pecia.shared.contracts.passages import Family, Findings
from pecia.shared.writers.exports import export_path, write_match_lines
from pecia.shared.writers.output import atomic_output
from pecia.shared.writers.report.families import MAX_FAMILIES, report_page

_ALWAYS = ("matches.jsonl", "families.jsonl", "report.html")
_EXPORT_NAMES = {
    export_path(part, kind) for part in get_args(ResultPart) for kind in get_args(ExportFormat)
}


def write_findings(run: Run, findings: Findings, out: Path) -> None:
    family = TypeAdapter(Family).serializer
    # A server's word for a file's name is not taken as a path.
    exports = [one for one in findings.exports if one.name in _EXPORT_NAMES - set(_ALWAYS)]
    # No file takes its name until all are written.
    with ExitStack() as files:
        matches, families, page = (
            files.enter_context(atomic_output(out / name)) for name in _ALWAYS
        )
        write_match_lines(matches, findings.matches)
        rest = iter(findings.families)
        largest = list(islice(rest, MAX_FAMILIES))
        families.writelines(family.to_json(one) + b"\n" for one in chain(largest, rest))
        page.write(report_page(findings.summary, largest).encode())
        for export in exports:
            files.enter_context(atomic_output(out / export.name)).write(export.content)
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
    *names, last = (*_ALWAYS, *(one.name for one in exports))
    click.echo(f"Wrote {', '.join(names)} and {last} in {out}")
    click.echo(f"Open {(out / 'report.html').resolve().as_uri()}")


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
