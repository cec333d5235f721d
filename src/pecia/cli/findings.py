"""Write what `find` found into a folder, and say what is there."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import get_args

import click
from pydantic import TypeAdapter

from pecia.cli import quotation_files
from pecia.cli.running import Run, print_json, with_reading
from pecia.shared.contracts.exports import ExportFormat, ResultPart
from pecia.shared.contracts.operation import File
from pecia.shared.contracts.passages import Family, Findings
from pecia.shared.contracts.synopsis import SYNOPSIS
from pecia.shared.errors import BadInputError
from pecia.shared.files_read import was_read
from pecia.shared.readers.earlier_results import REPORT, checksum, is_as_written, last_line
from pecia.shared.text.counts import counted, listed
from pecia.shared.writers.exports import export_path, write_match_lines
from pecia.shared.writers.output import atomic_output, refuse_input
from pecia.shared.writers.quotations import table_names
from pecia.shared.writers.report.families import MAX_FAMILIES, report_page

_ALWAYS = ("matches.jsonl", "families.jsonl", REPORT)


def check_folder(out: Path, formats: Sequence[ExportFormat], *, quoting: bool = False) -> None:
    """Refuse to replace an input, or a file of the user's own. Call it before the work too."""
    for name in dict.fromkeys([*_always(quoting), *_export_names(formats, quoting)]):
        if (out / name).exists():
            refuse_input(out / name)
            if not is_as_written(out, name):
                raise BadInputError(
                    f"{out / name} was not written by `pecia find`, or has been changed since, and "
                    "would be lost. Move it, or name another folder with --out."
                )


def write_findings(
    run: Run, findings: Findings, out: Path, formats: Sequence[ExportFormat]
) -> None:
    always = _always(quoting := findings.index is not None)
    # A server's word for a file's name is not taken as a path.
    own = "families.jsonl", *quotation_files.ALWAYS
    wanted = [name for name in _export_names(formats, quoting) if name not in own]
    exports = [one for one in findings.exports if one.name in wanted]
    others = [name for name in _export_names(get_args(ExportFormat), True) if (out / name).exists()]
    others = [name for name in others if name not in (*always, *(one.name for one in exports))]
    stale = [name for name in others if not was_read(out / name) and is_as_written(out, name)]
    check_folder(out, formats, quoting=quoting)
    _write_files(run, findings, exports, out)
    for name in others:
        if name not in stale:
            click.echo(f"{out / name} is not from this run, and was left as it is.", err=True)
            continue
        (out / name).unlink()
        if (out / name).parent != out:
            with suppress(OSError):
                (out / name).parent.rmdir()
    summary = findings.summary
    if run.as_json:
        print_json([with_reading(summary, findings.reading)])
        return
    found = (
        f"{counted(summary.matches, 'match', 'matches')} "
        f"in {counted(summary.families, 'family', 'families')}, "
        f"among {counted(summary.matched_documents, 'document')}"
    )
    if index := findings.index:
        passages = sum(one.quotations > 0 for one in index.passages)
        found = (
            f"{counted(index.quotations, 'quotation')} of {counted(passages, 'passage')}, "
            f"in {counted(len(index.documents), 'document')}"
        )
    click.echo(
        f"Read {counted(summary.documents, 'document')} "
        f"({counted(summary.characters, 'character')}). Found {found}."
    )
    # The reader has printed its own notes.
    for note in summary.notes:
        if not findings.reading or note not in findings.reading.notes:
            click.echo(note)
    names = dict.fromkeys((*always, *(one.name for one in exports)))
    click.echo(f"Wrote {listed(names)} in {out}")
    click.echo(f"Open {(out / 'report.html').resolve().as_uri()}")


def _write_files(run: Run, findings: Findings, exports: Sequence[File], out: Path) -> None:
    """No file takes its name until all are written, and the report takes its own last."""
    family = TypeAdapter(Family).serializer
    with ExitStack() as stack:
        exported = [one.name for one in exports]
        names = dict.fromkeys((REPORT, *_always(findings.index is not None), *exported))
        files = {name: stack.enter_context(atomic_output(out / name)) for name in names}
        rest = iter(findings.families)
        largest = list(islice(rest, MAX_FAMILIES))
        columns = {}
        for one in chain(largest, rest):
            files["families.jsonl"].write(family.to_json(one) + b"\n")
            columns.update({copy.document: copy.metadata for copy in one.passages if copy.metadata})
        if "matches.jsonl" not in exported:
            write_match_lines(files["matches.jsonl"], findings.matches, columns)
        for export in exports:
            export.write(files[export.name])
        opening = ""
        if findings.index is not None:
            opening = quotation_files.write_quotations(files, findings.quotations, findings.index)
        page = files.pop(REPORT)
        notes = [*findings.summary.notes, *(findings.reading.notes if findings.reading else ())]
        summary = findings.summary.model_copy(update={"notes": list(dict.fromkeys(notes))})
        page.write(report_page(summary, largest, partial(run.call, SYNOPSIS), opening).encode())
        page.write(last_line({name: checksum(file) for name, file in files.items()}))


def _always(quoting: bool) -> tuple[str, ...]:
    return (*quotation_files.ALWAYS, *_ALWAYS) if quoting else _ALWAYS


def _export_names(formats: Sequence[ExportFormat], quoting: bool) -> list[str]:
    names = [export_path(part, kind) for kind in formats for part in get_args(ResultPart)]
    return [*names, *table_names(formats)] if quoting else names
