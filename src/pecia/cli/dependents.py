"""Telling people which hand-made work a delete or replace touches."""

from collections.abc import Iterable
from typing import Any, cast

import click

from pecia.cli.terminal import one_line
from pecia.shared.contracts.collections import Dependent
from pecia.shared.contracts.jobs import Job


def show_dependents(found: Iterable[Dependent], heading: str, *, err: bool = False) -> None:
    if lines := [f"  {one_line(str(one))}" for one in found]:
        click.echo("\n".join([heading, *lines]), err=err)


def show_touched(found: Iterable[Dependent], *, err: bool = False) -> None:
    show_dependents(found, "Hand-made work that this touched:", err=err)


def touched_by(job: Job) -> list[Dependent]:
    return [Dependent(**one) for one in cast(Any, job.summary.get("dependents", ()))]
