"""Send an edition its page images, and fetch parts of them."""

import io
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from pecia.cli.cluster_output import output
from pecia.cli.options import request_options
from pecia.cli.running import Run, print_json, runs
from pecia.cli.terminal import one_line
from pecia.shared.contracts import edition_images as api
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.operation import File
from pecia.shared.readers.page_images import image_type, images_of, packed, pages_in

_PAGES_IN_A_CALL = 25


def send_page_images(
    run: Run, edition: str, inputs: Sequence[str], witnesses: Sequence[Document]
) -> None:
    """Of the witnesses that were read from images among the inputs."""
    for witness in witnesses:
        # Pages that follow one another, a few at a time.
        for _, batch in groupby(
            enumerate(images_of(inputs, witness)),
            lambda one: (one[1][0] - one[0], one[0] // _PAGES_IN_A_CALL),
        ):
            files = {at + 1: _upload(at, packed(image)) for _, (at, image) in batch}
            pages = {"files": list(files.values()), "page": min(files)}
            run.call(api.ADD_PAGE_IMAGES, edition=edition, witness=witness.id, **pages)


def _upload(page: int, content: bytes) -> File:
    return File(name=f"{page:06}.{image_type(content)[0]}", content=content)


@click.command("images", help=f"{api.ADD_PAGE_IMAGES.summary}\n\nA SCAN is a file or a folder.")
@request_options(api.AddPageImagesRequest, without=["files"])
@click.argument("scan", nargs=-1, required=True, type=click.Path(exists=True))
@runs
def add_images(run: Run, /, scan: tuple[str, ...], **fields: Any) -> None:
    with pages_in(scan) as pages:
        files = [_upload(at, packed(page.image("RGB"))) for at, page in enumerate(pages)]
    added = run.call(api.ADD_PAGE_IMAGES, files=files, **fields)
    told = one_line(f"Pages of {added.witness} with an image: {added.pages:,}.")
    print_json([added]) if run.as_json else click.echo(told)


@click.command("cut-out", help=api.GET_CUT_OUT.summary)
@request_options(api.CutOutRequest)
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write: .png or .jpg.",
)
@runs
def cut_out(run: Run, /, out: Path, **fields: Any) -> None:
    from PIL import Image

    kind = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}.get(out.suffix.lower())
    if kind is None:
        raise click.UsageError("End --out in .png or .jpg.")
    image = Image.open(io.BytesIO(run.call(api.GET_CUT_OUT, **fields).content))
    with output(out) as stream:
        image.save(stream, kind)
