"""The argument and options of every command that reads files."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from pecia.cli.options import given, request_options
from pecia.client.requests import request_from
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.readers.corpus import read_corpus

Command = Callable[..., None]

# These say how a table or a folder becomes many documents.
_FOR_A_CORPUS = ("series_column", "date_column", "pages", "metadata")


def corpus_argument(*, required: bool = True) -> Callable[[Command], Command]:
    """Add `CORPUS…` and the reading options. The command receives a `Corpus` as `corpus`."""

    def decorate(function: Command) -> Command:
        @click.argument("corpus", nargs=-1, required=required, type=click.Path(allow_dash=True))
        @request_options(ReadOptions, without=["metadata"])
        @click.option(
            "--metadata",
            type=click.Path(exists=True, dir_okay=False, path_type=Path),
            help=ReadOptions.model_fields["metadata"].description,
        )
        @functools.wraps(function)
        def command(*arguments: Any, corpus: tuple[str, ...], **fields: Any) -> None:
            options = _take_options(fields)
            function(*arguments, corpus=read_corpus(corpus, options), **fields)

        return command

    return decorate


def reading_options(function: Command) -> Command:
    """For a command that reads single documents. It receives `ReadOptions` as `reading`."""

    @request_options(ReadOptions, without=_FOR_A_CORPUS)
    @functools.wraps(function)
    def command(*arguments: Any, **fields: Any) -> None:
        options = _take_options(fields)
        function(*arguments, reading=options, **fields)

    return command


def _take_options(fields: dict[str, Any]) -> ReadOptions:
    taken = {name: fields.pop(name, None) for name in ReadOptions.model_fields}
    return request_from(ReadOptions, given(taken), streams=False)
