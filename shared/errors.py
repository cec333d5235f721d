"""One tree of errors, each with the status that REST, gRPC and the CLI give it."""

from typing import ClassVar


class PeciaError(Exception):
    """Says what was wrong, where, and what to do. `field` names the request field at fault."""

    http_status: ClassVar[int] = 500
    grpc_status: ClassVar[str] = "INTERNAL"
    exit_status: ClassVar[int] = 1

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message


class BadInputError(PeciaError, ValueError):
    http_status, grpc_status, exit_status = 422, "INVALID_ARGUMENT", 2


class NotFoundError(PeciaError):
    http_status, grpc_status, exit_status = 404, "NOT_FOUND", 2


class ConflictError(PeciaError):
    http_status, grpc_status, exit_status = 409, "FAILED_PRECONDITION", 2


class InProgressError(ConflictError):
    """The same call is still being answered. Trying again later gets its reply."""

    grpc_status = "ABORTED"


class TooLargeError(PeciaError):
    http_status, grpc_status, exit_status = 413, "OUT_OF_RANGE", 2


class ForbiddenError(PeciaError):
    http_status, grpc_status = 403, "PERMISSION_DENIED"


class UnavailableError(PeciaError):
    http_status, grpc_status = 503, "UNAVAILABLE"


class CanceledError(PeciaError):
    http_status, grpc_status = 499, "CANCELLED"


def error_for(http_status: int) -> type[PeciaError]:
    """The class of error that a server's status stands for."""
    kinds = {kind.http_status: kind for kind in PeciaError.__subclasses__()}
    return kinds.get(http_status, PeciaError)
