"""Show a request's fields as a function's parameters, to `help`, `inspect` and notebooks."""

import textwrap
from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any, get_args, get_origin, get_type_hints

from pecia.shared.contracts.conversions import Converted
from pecia.shared.contracts.operation import Message


def describe(
    function: Callable[..., Any], first: Parameter, request: type[Message], reply: Any
) -> None:
    """`first` comes before the fields, whose descriptions are added to the docstring."""
    parameters, lines = [first], [function.__doc__ or "", ""]
    hints = get_type_hints(request)  # without the limits that annotations carry
    for name, field in sorted(request.model_fields.items(), key=lambda one: one[1].kw_only is None):
        kind = Parameter.KEYWORD_ONLY if field.kw_only is None else Parameter.POSITIONAL_OR_KEYWORD
        default = field.get_default(call_default_factory=True)
        given = hints[name]
        parameters.append(
            Parameter(
                name,
                kind,
                default=Parameter.empty if field.is_required() else default,
                annotation=get_args(given)[0] if get_origin(given) is Converted else given,
            )
        )
        if field.description:
            lines += textwrap.wrap(f"{name}: {field.description}", 88, subsequent_indent="    ")
    function.__doc__ = "\n".join(lines).strip()
    function.__dict__["__signature__"] = Signature(parameters, return_annotation=reply)
