"""Fields for which Python callers may give more than a request can carry, such as a path.

The client converts what is given. Validation never does, so no request can name a server's file.
"""

from typing import TYPE_CHECKING, Any, Generic, TypeVar, get_args

Given = TypeVar("Given")
Held = TypeVar("Held")


class Converted(Generic[Given, Held]):
    """Type checkers take a descriptor's two types as those of the argument and of the attribute."""

    if TYPE_CHECKING:

        def __set__(self, message: object, value: Given) -> None: ...
        def __get__(self, message: object, owner: type) -> Held: ...

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        return handler.generate_schema(get_args(source)[1])
