"""Show the passages that two files share."""

from typing import Any

import click

from pecia.cli.boilerplate import boilerplate_option
from pecia.cli.corpus import reading_options
from pecia.cli.meaning import MEANING, meaning_options
from pecia.cli.options import request_options
from pecia.cli.running import Run, print_json, runs
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.passages import COMPARE, CompareRequest
from pecia.shared.pages.places import Locator
from pecia.shared.readers.corpus import read_document


@click.command("compare")
@click.argument("a", type=click.Path(allow_dash=True))
@click.argument("b", type=click.Path(allow_dash=True))
@request_options(CompareRequest, without=["a", "b", "boilerplate", *MEANING])
@meaning_options
@boilerplate_option
@reading_options
@runs
def command(run: Run, /, a: str, b: str, reading: ReadOptions, **options: Any) -> None:
    first, second = read_document(a, reading), read_document(b, reading)
    matches = run.call(COMPARE, a=first.text, b=second.text, **options).matches
    names = (a, b) if first.id == second.id else (first.id, second.id)
    locators = [Locator(one.text, one.layout) for one in (first, second)]
    for match in matches:
        for span, name, locator in zip((match.a, match.b), names, locators, strict=True):
            span.document, span.places = name, tuple(locator.places(span.start, span.end))
    if run.as_json:
        print_json(matches)
    else:
        from pecia.cli.side_by_side import show_matches

        show_matches(matches, first.text, second.text, by_meaning=any(map(options.get, MEANING)))
