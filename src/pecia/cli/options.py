"""Command-line options, taken from the fields of a request."""

import json
from collections.abc import Callable, Collection
from typing import Any, TypeVar

import click
from pydantic import BaseModel

from pecia.shared.contracts.shapes import Shape, shapes_of

Function = TypeVar("Function", bound=Callable[..., Any])

_TYPES = {"string": click.STRING, "integer": click.INT, "number": click.FLOAT}


def request_options(
    model: type[BaseModel], *, without: Collection[str] = ()
) -> Callable[[Function], Function]:
    """Add an option for each field, or an argument for a positional one.

    The command receives None for each that was not given; `given` drops those.
    """

    def decorate(function: Function) -> Function:
        for name, shape in reversed(shapes_of(model).items()):
            if name not in without:
                positional = model.model_fields[name].kw_only is False
                function = (_argument if positional else _option)(name, shape)(function)
        return function

    return decorate


def given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value not in (None, ())}


def _argument(name: str, shape: Shape) -> Callable[[Function], Function]:
    count = -1 if shape.container == "list" else 1
    return click.argument(name, type=_type(shape), required=shape.required, nargs=count)


def _option(name: str, shape: Shape) -> Callable[[Function], Function]:
    flag = f"--{name.replace('_', '-')}"
    text = shape.description.replace("`", "'")
    if shape.default not in (None, False, "", []):
        text += f"  [default: {shape.default}]"
    if shape.container == "map":
        return click.option(flag, multiple=True, metavar="KEY=VALUE", callback=_pairs, help=text)
    if shape.item == "boolean":
        flags = flag if shape.default is False else f"{flag}/--no-{flag[2:]}"
        return click.option(flags, is_flag=True, default=None, help=text)
    return click.option(
        flag,
        type=_type(shape),
        multiple=shape.container == "list",
        required=shape.required,
        metavar=None if shape.is_scalar else "JSON",
        help=text,
    )


def _type(shape: Shape) -> Any:
    if shape.choices:
        return click.Choice(shape.choices, case_sensitive=False)
    return _TYPES.get(shape.item, json.loads)


def _pairs(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str] | None:
    for pair in pairs:
        if "=" not in pair:
            raise click.BadParameter(f"{pair!r} has no '='")
    return dict(pair.split("=", 1) for pair in pairs) or None
