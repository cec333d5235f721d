"""The options that find passages by meaning."""

from collections.abc import Callable

import click

from pecia.cli.running import model_option
from pecia.shared.contracts.meaning_options import MeaningOptions

MEANING = list(MeaningOptions.model_fields)


def meaning_options(function: Callable[..., None]) -> Callable[..., None]:
    """Each can be switched off too, as a collection may have it on by default."""
    function = model_option(function)
    for name, field in reversed(MeaningOptions.model_fields.items()):
        text = (field.description or "").replace("`", "'")
        function = click.option(f"--{name}/--no-{name}", default=None, help=text)(function)
    return function
