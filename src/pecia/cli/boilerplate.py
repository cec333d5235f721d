"""The `--boilerplate` option, which names files where the API takes texts."""

import click

from pecia.shared.readers.corpus import read_corpus


def _texts(_: click.Context, __: click.Parameter, paths: tuple[str, ...]) -> list[str]:
    return [document.text for path in paths for document in read_corpus([path])]


boilerplate_option = click.option(
    "--boilerplate",
    multiple=True,
    type=click.Path(),
    callback=_texts,
    help="A file or folder of texts to leave out, such as mastheads and licences.",
)
