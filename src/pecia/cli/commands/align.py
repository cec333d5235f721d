"""Link the words of two versions of a text."""

import tomllib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import Any

import click

from pecia.cli.cluster_output import format_of, output
from pecia.cli.corpus import reading_options
from pecia.cli.options import request_options
from pecia.cli.pairs import (
    NamedTexts,
    Record,
    in_requests,
    pair_arguments,
    read_gold,
    read_matches,
    read_pairs,
    read_plain_text,
)
from pecia.cli.running import Run, model_option, print_json, runs
from pecia.cli.terminal import one_line
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.languages import Language
from pecia.shared.contracts.operation import checked
from pecia.shared.contracts.words import (
    ALIGN_MATCH,
    ALIGN_PAIRS,
    AlignOptions,
    LinkScores,
    WordAlignment,
)
from pecia.shared.errors import BadInputError
from pecia.shared.text.counts import counted

_EXPORTS = {"txt": "text", "html": "html", "xml": "tei", "json": "collatex"}
_PAGES = {".hocr": "hocr", ".html": "hocr", ".alto": "alto", ".xml": "alto"}
_INPUT = click.Path(exists=True, dir_okay=False, allow_dash=True)
_OUTPUT = click.Path(dir_okay=False, path_type=Path)


@click.command("align")
@pair_arguments
@click.option(
    "--matches",
    type=_INPUT,
    help="Align each match in this output of find, compare or check. Give the files that it came "
    "from as arguments, or --collection.",
)
@click.option("--collection", help="The collection in which the matches were found.")
@click.option("--number", type=click.IntRange(1), help="Only this match or pair, counted from 1.")
@click.option("--gold", type=_INPUT, help="Score against true links, as --json prints them.")
@click.option("--out", type=_OUTPUT, help="Write .html, .txt, .xml (TEI) or .json (CollateX).")
@click.option(
    "--corrected",
    type=_OUTPUT,
    help="Write the text with its corrections made. As .hocr, .alto or .xml (ALTO) it keeps its "
    "boxes.",
)
@click.option("--language-file", multiple=True, type=_INPUT, help="A language to add, as TOML.")
@request_options(
    AlignOptions, without=["own_languages", "corrected_text", "corrected_format", "export"]
)
@model_option
@reading_options
@runs
def command(
    run: Run,
    /,
    files: Sequence[str],
    pairs: str | None,
    matches: str | None,
    collection: str | None,
    number: int | None,
    gold: str | None,
    out: Path | None,
    corrected: Path | None,
    language_file: Sequence[str],
    reading: ReadOptions,
    **options: Any,
) -> None:
    """Link the words of two versions of a text.

    Shows each word of A above its partner in B, and the corrections that B suggests for A.
    """
    if (matches and pairs) or (collection and not matches):
        raise click.UsageError("--collection goes with --matches, and --pairs with neither.")
    shown = None if run.as_json or gold or corrected else "text"
    options["export"] = _EXPORTS[format_of(out, list(_EXPORTS))] if out else shown
    options["own_languages"] = [_read_language(path, reading) for path in language_file]
    options["corrected_text"] = bool(corrected)
    options["corrected_format"] = _PAGES.get(corrected.suffix.lower()) if corrected else None
    layout_of = (options["correct"] or "a") if options["corrected_format"] else None
    if matches:
        texts = NamedTexts(files, reading)
        records = _matched(matches, texts, layout_of, stored=bool(collection))
    else:
        records = read_pairs(files, pairs, reading, layout_of)
        records = records if pairs else (_named(record, files) for record in records)
    if number or out or corrected:
        records = iter([_only(records, number)])
    if gold:
        records = _with_gold(records, gold, by_id=bool(pairs or matches))
    scores = []
    with ExitStack() as outputs:
        inputs = [*files, pairs, matches, gold, *language_file]
        table, text = (
            path and outputs.enter_context(output(path, inputs)) for path in (out, corrected)
        )
        for alignment in _alignments(run, records, collection, options):
            if table and alignment.export:
                table.write(alignment.export.content)
                alignment.export = None
            if text and alignment.corrected_file:
                text.write(alignment.corrected_file.content)
                alignment.corrected_file = None
            elif text:
                text.write((alignment.corrected_text or "").encode(errors="replace"))
            scores.append(alignment.scores)
            if run.as_json:
                print_json([alignment])
            elif not gold or not pairs:
                _show(alignment, titled=bool(pairs or matches))
    if total := LinkScores.pooled(scores):
        figures = f"Precision {total.precision:.4f}, recall {total.recall:.4f}, F1 {total.f1:.4f}"
        click.echo(f"{figures}, against {total.wanted:,} true pairs of words.", err=run.as_json)
    elif not scores:
        click.echo(f"{pairs or matches} holds nothing to align.", err=True)


def _read_language(path: str, reading: ReadOptions) -> Language:
    text = read_plain_text(path, reading.encoding)
    try:
        return checked(Language, {"name": Path(path).stem} | tomllib.loads(text))
    except (tomllib.TOMLDecodeError, BadInputError, RecursionError) as error:
        raise BadInputError(f"{path}: {error}") from None


def _named(record: Record, files: Sequence[str]) -> Record:
    """A passage that is the whole of both files, so that an export can name its witnesses."""
    names = [Path(click.format_filename(file)).name for file in files]
    names = names if names[0] != names[1] else ["a", "b"]
    sides = {
        side: {"document": name, "start": 0, "end": len(record[side])}
        for side, name in zip("ab", names, strict=True)
    }
    return record | {"passage": sides | {"similarity": 0}}


def _matched(
    path: str, texts: NamedTexts, layout_of: str | None, *, stored: bool
) -> Iterator[Record]:
    for number, (checked_id, passage) in enumerate(read_matches(path), 1):
        record: Record = {"id": str(number), "passage": passage}
        if not stored:
            record |= {side: texts[passage[side]["document"]] for side in "ab"}
            if layout_of:
                record["layout"] = texts.document(passage[layout_of]["document"]).layout
        elif checked_id is not None:
            record["text"] = texts[checked_id]
        yield record


def _only(records: Iterator[Record], number: int | None) -> Record:
    found = list(islice(records, number - 1, number) if number else islice(records, 2))
    if not found:
        raise BadInputError(f"There is no match or pair number {number or 1}.")
    if len(found) > 1:
        raise click.UsageError("A file holds one alignment. Choose it with --number.")
    return found[0]


def _with_gold(records: Iterator[Record], path: str, *, by_id: bool) -> Iterator[Record]:
    known = read_gold(path)
    for record in records:
        gold = known.get(record["id"]) if by_id or len(known) != 1 else next(iter(known.values()))
        if gold is None or not isinstance(gold.get("links"), list):
            raise BadInputError(f'{path} has no list of "links" for the id {record["id"]!r}.')
        yield record | {"gold": gold["links"], "possible": gold.get("possible") or []}


def _alignments(
    run: Run, records: Iterator[Record], collection: str | None, options: dict[str, Any]
) -> Iterator[WordAlignment]:
    if collection:
        for record in records:
            name = record.pop("id")
            alignment = run.call(ALIGN_MATCH, collection=collection, **record, **options)
            yield alignment.model_copy(update={"id": name})
    else:
        for batch in in_requests(records):
            yield from run.call(ALIGN_PAIRS, pairs=batch, **options).alignments


def _show(alignment: WordAlignment, *, titled: bool) -> None:
    if titled:
        click.secho(one_line(alignment.id), bold=True)
    if alignment.export:
        click.echo(alignment.export.content.decode())
    for note in alignment.notes:
        click.echo(note)
    unlinked = f"{len(alignment.unlinked_a):,} in a, {len(alignment.unlinked_b):,} in b"
    click.echo(f"{counted(len(alignment.links), 'link')}. Unlinked words: {unlinked}.")
    if alignment.corrections:
        click.echo("Suggested corrections:" if alignment.corrected_text is None else "Corrected:")
    for one in alignment.corrections:
        click.echo(
            f"{one.start:>8}  {one_line(one.before)} → {one_line(one.after)}  ({one.reason})"
        )
    if titled:
        click.echo()
