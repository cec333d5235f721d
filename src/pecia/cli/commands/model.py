"""Fetch and prepare the sentence model for translations and meaning, on this machine."""

import click

from pecia.cli.progress import showing_progress
from pecia.cli.running import model_option, print_json, threads_option
from pecia.shared.compute.parallel import using_threads


@click.command("model")
@model_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")
@threads_option
def command(sentence_model: str | None, as_json: bool, threads: int | None) -> None:
    from pecia.shared.meaning.dictionary import dictionary_of
    from pecia.shared.meaning.model import load_model
    from pecia.shared.meaning.sentences import identifier_of
    from pecia.shared.settings import Settings

    name = sentence_model or Settings().model
    with using_threads(threads), showing_progress():
        model = load_model(name)
        dictionary_of(model)
        identifier_of(model)
    size = sum(path.stat().st_size for path in model.folder.rglob("*") if path.is_file())
    if as_json:
        print_json([{"model": name, "folder": model.folder, "bytes": size}])
    else:
        click.echo(f"{name} is ready. It takes {size / 1e6:,.0f} MB in {model.folder}")
