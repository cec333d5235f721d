"""How an operation is declared. REST, gRPC, the client and the CLI all derive from this."""

import importlib
import pkgutil
import re
from collections.abc import Callable, Iterator, Mapping, Set
from functools import cache
from typing import IO, Any, Generic, Literal, ParamSpec, Protocol, TypeVar, cast, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from pecia.shared.errors import BadInputError


class Message(BaseModel):
    """A request, a reply or a part of one.

    A field declared with `kw_only=False` is positional in Python and an argument in the CLI.
    Records that come by the hundred thousand may be plain dataclasses instead.
    """

    model_config = ConfigDict(
        extra="forbid",
        defer_build=True,
        allow_inf_nan=False,
        ser_json_bytes="base64",
        val_json_bytes="base64",
    )


class File(Message):
    """An upload or a download. REST carries it as itself, not inside JSON."""

    name: str = Field(description="The file's name, whose extension tells its format.")
    media_type: str = "application/octet-stream"
    content: bytes

    def write(self, stream: IO[bytes]) -> None:
        stream.write(self.content)


class UnwrittenFile(File):
    """A file of a streamed reply, which is made as it is written."""

    content: bytes = b""
    writer: Callable[[IO[bytes]], None]

    def write(self, stream: IO[bytes]) -> None:
        self.writer(stream)


Service = Literal["indexing", "recommendation", "alignment", "clustering", "consensus"]
SERVICES: tuple[Service, ...] = get_args(Service)
PATH_FIELD = re.compile(r"\{(\w+)(?::\w+)?\}")
# Each includes those before it.
Scope = Literal["read", "write", "admin"]

Fields = ParamSpec("Fields")
Request = TypeVar("Request", bound=Message)
Reply = TypeVar("Reply", bound=Message)
Declared = TypeVar("Declared")
Checked = TypeVar("Checked", bound=BaseModel)


class Operation(Generic[Fields, Request, Reply]):
    """One call of the API.

    `name` is the client's method and the handler's function, which lives in
    `pecia.services.<handled_by>.service`. `route` is a method and a path, whose `{fields}` are
    the request's. `changes` marks a call that is not safe to repeat blindly.
    A handler that is a context manager streams: its reply may hold iterators in place of lists.

    `scope` is the least that a key needs: by default `write` for a change, else `read`.
    `filtered` vouches that the handler shows a caller only what its key may see. Without it, a
    key that is limited to collections is refused any stored thing outside a collection or a job.
    `frequent` marks a short read that many make at once, which a server shares among processes.
    `grpc_name` is the gRPC service that offers it, if that is not named after its handler.
    """

    def __init__(
        self,
        name: str,
        request: Callable[Fields, Request],
        reply: type[Reply],
        *,
        handled_by: str,
        route: str,
        summary: str,
        status: int = 200,
        scope: Scope | None = None,
        changes: bool = False,
        filtered: bool = False,
        frequent: bool = False,
        grpc_name: str | None = None,
    ) -> None:
        self.name = name
        self.request = cast(type[Request], request)
        self.reply = reply
        self.handled_by = handled_by
        self.http_method, self.path = route.split()
        self.summary = summary
        self.status = status
        self.scope: Scope = scope or ("write" if changes else "read")
        self.changes = changes
        self.filtered = filtered
        self.frequent = frequent
        self.grpc_name = grpc_name or self.service.title()
        self.grpc_service = f"pecia.v1.{self.grpc_name}"

    @property
    def service(self) -> str:
        return self.handled_by.partition(".")[0]

    @property
    def grpc_method(self) -> str:
        return self.name.title().replace("_", "")

    @property
    def path_fields(self) -> list[str]:
        return PATH_FIELD.findall(self.path)

    @property
    def starts_job(self) -> bool:
        return self.status == 202

    @property
    def waits(self) -> bool:
        """Whether it may spend minutes doing nothing."""
        return "wait" in self.request.model_fields

    @property
    def only_computes(self) -> bool:
        """Whether its reply follows from its request, with no use of the store."""
        named = "{" in self.path or self.changes
        return self.http_method == "POST" and self.status == 200 and not named

    @property
    def positional(self) -> list[str]:
        return [name for name, field in self.request.model_fields.items() if field.kw_only is False]

    def __repr__(self) -> str:
        return f"<operation {self.name}>"


AnyOperation = Operation[..., Any, Any]


class Transport(Protocol):
    """Carries a request to its service, in this process or another."""

    def call(self, operation: Operation[..., Request, Reply], request: Request) -> Reply: ...

    def close(self) -> None: ...


def declared(kind: type[Declared]) -> list[Declared]:
    """Every value of this kind in the modules of this package."""
    package = importlib.import_module(__name__.rpartition(".")[0])
    modules = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    values = (
        value for one in modules for value in vars(importlib.import_module(one.name)).values()
    )
    return [value for value in values if isinstance(value, kind)]


@cache
def operations() -> dict[str, AnyOperation]:
    return {operation.name: operation for operation in declared(Operation)}


def checked(model: type[Checked], fields: Mapping[str, Any] | bytes) -> Checked:
    """Validate fields, or their JSON, and name the field at fault."""
    try:
        if isinstance(fields, bytes):
            return model.model_validate_json(fields)
        return model.model_validate(fields)
    except ValidationError as error:
        first = error.errors(include_input=False, include_url=False)[0]
        message = first["msg"].removeprefix("Value error, ")
        raise BadInputError(message, field=".".join(map(str, first["loc"])) or None) from None


def as_json(message: BaseModel, *, exclude: Set[str] = frozenset(), given: bool = True) -> bytes:
    """The fields that differ from their defaults, and with `given` all others that were given.

    `exclude_unset` would lose what was put into a document's metadata after it was made.
    """
    to_json, fields = message.__pydantic_serializer__.to_json, type(message).model_fields
    at_default = {
        name
        for name in (message.model_fields_set - exclude if given else ())
        if getattr(message, name) == fields[name].get_default(call_default_factory=True)
    }
    try:
        changed = to_json(message, exclude=set(exclude), exclude_defaults=True)
    except ValueError:
        raise lone_surrogate_error(message) from None
    same = to_json(message, include=at_default, exclude_none=True) if at_default else b"{}"
    return changed if same == b"{}" else same[:-1] + b"," * (changed != b"{}") + changed[1:]


def lone_surrogate_error(message: BaseModel, field: str = "") -> BadInputError:
    """Python's strings can hold half a character, which neither JSON nor protobuf carries."""

    def places(value: Any, path: str) -> Iterator[str]:
        if isinstance(value, dict | list):
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                yield from places(key, path)
                yield from places(item, f"{path}.{key}")
        elif isinstance(value, str) and re.search("[\\ud800-\\udfff]", value):
            yield path.lstrip(".")

    return BadInputError(
        "holds a lone surrogate, which is not a Unicode character. Decode the text properly",
        field=next(places(message.model_dump(), field), field or None),
    )
