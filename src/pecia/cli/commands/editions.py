"""Keep editions, review and correct them, and download them."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from pecia.cli import edition_mends
from pecia.cli.cluster_output import output
from pecia.cli.corpus import reading_options
from pecia.cli.edition_images import add_images, cut_out, send_page_images
from pecia.cli.edition_output import (
    edition_format,
    out_option,
    show_doubts,
    show_edition,
    show_scores,
    show_warnings,
)
from pecia.cli.listing import list_command, print_table
from pecia.cli.options import request_options
from pecia.cli.running import Run, plain_command, print_json, runs, with_reading
from pecia.cli.terminal import one_line, printable
from pecia.shared.contracts import edition_certificates as certificates
from pecia.shared.contracts import edition_review as review
from pecia.shared.contracts import stored_editions as api
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.editions import EditionBlock, GivenWitnesses, OmittedText
from pecia.shared.contracts.operation import AnyOperation
from pecia.shared.read_reports import gathering_reports
from pecia.shared.readers.witnesses import read_witnesses

Command = Callable[..., None]


def _takes_witnesses(operation: AnyOperation) -> Callable[[Command], Command]:
    def decorate(function: Command) -> Command:
        files = click.argument("witness", nargs=-1, type=click.Path(allow_dash=True))
        options = request_options(operation.request, without=GivenWitnesses.model_fields)
        return options(files(reading_options(runs(function))))

    return decorate


def _building(name: str, operation: AnyOperation) -> click.Command:
    @click.command(
        name, help=f"{operation.summary}\n\nA WITNESS is a file, or a folder of its pages."
    )
    @out_option
    @_takes_witnesses(operation)
    def command(
        run: Run, /, witness: tuple[str, ...], out: Path | None, reading: ReadOptions, **fields: Any
    ) -> None:
        kind = edition_format(out) if out else None
        with output(out, witness) as stream, gathering_reports() as reports:
            documents = read_witnesses(witness, reading)
            edition = run.wait(run.call(operation, documents=documents, **fields)).summary[
                "edition"
            ]
            send_page_images(run, str(edition), witness, documents)
            if kind:
                stream.write(run.call(api.DOWNLOAD_EDITION, edition=edition, format=kind).content)
        made = run.call(api.GET_EDITION, edition=edition)
        show_warnings(made.summary)
        print_json([with_reading(made, reports.whole)]) if run.as_json else _show(made)

    return command


@click.command("download", help=api.DOWNLOAD_EDITION.summary)
@request_options(api.DownloadEditionRequest)
@out_option
@runs
def _download(run: Run, /, edition: str, out: Path | None, format: str | None) -> None:
    kind = format or (edition_format(out) if out else None)
    if kind is None:
        raise click.UsageError("Give --out, or --format to write to standard output.")
    with output(out) as stream:
        stream.write(run.call(api.DOWNLOAD_EDITION, edition=edition, format=kind).content)


@click.command("score", help=api.SCORE_COPIES.summary)
@_takes_witnesses(api.SCORE_COPIES)
def _score(run: Run, /, witness: tuple[str, ...], reading: ReadOptions, **fields: Any) -> None:
    found = run.call(api.SCORE_COPIES, documents=read_witnesses(witness, reading), **fields)
    (print_json if run.as_json else show_scores)(found.scores)


@click.command("undo")
@request_options(api.EditionRequest)
@click.argument("correction", type=int, required=False)
@runs
def _undo(run: Run, /, edition: str, correction: int | None) -> None:
    """Take back your last action, or this correction, and restore what that replaced."""
    if correction is not None:
        deleted = run.call(review.DELETE_CORRECTION, edition=edition, correction=correction)
        print_json([deleted]) if run.as_json else click.echo("Taken back.")
        return
    undone = run.call(review.UNDO_EDITION, edition=edition)
    if run.as_json:
        print_json([undone])
    elif undone.correction:
        click.echo(
            one_line(f"Taken back: “{undone.correction.text}” for “{undone.correction.was}”.")
        )
        if undone.restored:
            click.echo("These hold again:")
            _show_corrections(undone.restored)
    elif undone.mend:
        click.echo("Taken back:")
        edition_mends.show_mends([undone.mend])
    else:
        click.echo(f"Taken back: the last change to the {undone.kind}.")


def _show(edition: api.StoredEdition) -> None:
    click.echo(
        f"Edition {edition.id}, build {edition.build}. Corrections: {edition.corrections:,}. "
        f"Mends: {edition.mends:,}."
    )
    if edition.unplaced:
        click.echo(f"Unplaced, as their passage or figure has gone: {edition.unplaced:,}.")
    show_edition(edition.summary)


def _show_entries(found: Iterable[api.EditionEntry]) -> None:
    rows = ((one.id, one.title, one.collection, one.words, one.changed) for one in found)
    print_table(("id", "title", "collection", "words", "changed"), rows)


def _show_blocks(blocks: Iterable[EditionBlock]) -> None:
    for block in blocks:
        click.echo(f"[{block.word}] {printable(''.join(block.words)).rstrip()}", nl=False)
        level = f" {block.level}" if block.level else ""
        click.secho("" if block.kind == "paragraph" else f"  [{block.kind}{level}]", dim=True)
        for one in block.added:
            click.echo(one_line(f"[{one.kind or 'text'} added after word {one.word}] {one.text}"))
        click.echo()


def _show_omissions(found: Iterable[OmittedText]) -> None:
    for one in found:
        place = f"after word {one.word}, {one.witness} p. {one.label or one.page}"
        click.echo(one_line(f"{one.id}  {place}, {one.kind}: {one.text}"))


def _show_corrections(found: Iterable[review.Correction]) -> None:
    rows = (
        (one.id, "unplaced" if one.word is None else one.word, one.was, one.text) for one in found
    )
    print_table(("id", "word", "was", "is"), rows)


def _show_figures(found: Iterable[review.Figure]) -> None:
    rows = (
        (
            one.id,
            "unplaced" if one.unplaced else one.label or one.page,
            one.caption,
            one.description,
        )
        for one in found
    )
    print_table(("id", "page", "caption", "description"), rows)


def _show_certification(state: certificates.Certification) -> None:
    if held := state.certificate:
        click.echo(one_line(f"{held.conforms_to}, certified by {held.certified_by}, {held.date}."))
        return
    click.echo("It has changed since it was certified." if state.lapsed else "It is not certified.")
    if state.remaining:
        rows = ((one.count, one.word, one.advice) for one in state.remaining)
        print_table(("remaining", "first at word", ""), rows)
    click.echo("\nWhoever certifies it vouches for this:")
    for claim in state.vouches_for:
        click.echo(f"- {claim}")


command = click.Group(
    "editions",
    [
        _building("create", api.CREATE_EDITION),
        _building("rebuild", api.REBUILD_EDITION),
        list_command(api.LIST_EDITIONS, "editions", _show_entries, "No editions."),
        plain_command("show", api.GET_EDITION, _show),
        plain_command("update", api.UPDATE_EDITION, _show),
        plain_command("delete", api.DELETE_EDITION, lambda _: click.echo("Deleted.")),
        _download,
        _score,
        list_command(review.LIST_BLOCKS, "blocks", _show_blocks, "No text from there on.", "read"),
        list_command(review.LIST_DOUBTS, "doubts", show_doubts, "No word is in doubt.", "doubts"),
        plain_command("word", review.GET_WORD, lambda found: show_doubts([found.word])),
        list_command(
            review.LIST_OMISSIONS,
            "omissions",
            _show_omissions,
            "Nothing was left out.",
            "omissions",
        ),
        plain_command("correct", review.CORRECT_EDITION, lambda made: _show_corrections([made])),
        list_command(
            review.LIST_CORRECTIONS,
            "corrections",
            _show_corrections,
            "No corrections.",
            "corrections",
        ),
        _undo,
        list_command(
            review.LIST_FIGURES, "figures", _show_figures, "No captions were found.", "figures"
        ),
        plain_command("describe", review.DESCRIBE_FIGURE, lambda figure: _show_figures([figure])),
        *edition_mends.COMMANDS,
        add_images,
        cut_out,
        plain_command("certification", certificates.GET_CERTIFICATION, _show_certification),
        plain_command("certify", certificates.CERTIFY_EDITION, _show_certification),
        plain_command(
            "uncertify", certificates.WITHDRAW_CERTIFICATE, lambda _: click.echo("Withdrawn.")
        ),
    ],
)
