"""Train or load a collection's word vectors, for `align --vectors`."""

from pathlib import Path
from typing import Any

import click

from pecia.cli.options import request_options
from pecia.cli.running import Run, plain_command, print_json, runs
from pecia.cli.terminal import one_line
from pecia.shared.contracts.vectors import (
    DELETE_VECTORS,
    GET_VECTORS,
    TRAIN_VECTORS,
    TrainVectorsRequest,
    VectorsInfo,
)


@click.group("vectors")
def command() -> None:
    pass


def _show(info: VectorsInfo) -> None:
    sizes = f"{info.words:,} words and {info.subwords:,} subwords"
    click.echo(
        f"{one_line(info.collection)} has vectors of {info.dimensions} dimensions for {sizes}."
    )


@command.command("train", help=TRAIN_VECTORS.summary)
@request_options(TrainVectorsRequest)
@runs
def train(run: Run, /, **fields: Any) -> None:
    job = run.wait(run.call(TRAIN_VECTORS, **fields))
    print_json([job]) if run.as_json else _show(VectorsInfo.model_validate(job.summary))


@command.command("load")
@click.argument("collection")
@click.argument("model", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@runs
def load(run: Run, /, collection: str, model: Path) -> None:
    """Give a collection the vectors of a fastText or word2vec model, .bin or .vec."""
    info = run.client.load_vectors(collection, model)
    print_json([info]) if run.as_json else _show(info)


command.add_command(plain_command("show", GET_VECTORS, _show))
command.add_command(plain_command("delete", DELETE_VECTORS, lambda _: click.echo("Deleted.")))
