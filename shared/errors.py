"""One tree of errors, each with the status that REST, gRPC and the CLI give it."""

import errno
from typing import ClassVar

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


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


class TooManyError(PeciaError):
    """A limit on rate or on waiting work. The same call may succeed later."""

    http_status, grpc_status = 429, "RESOURCE_EXHAUSTED"


class UnauthenticatedError(PeciaError):
    http_status, grpc_status = 401, "UNAUTHENTICATED"


class ForbiddenError(PeciaError):
    http_status, grpc_status = 403, "PERMISSION_DENIED"


class UnavailableError(PeciaError):
    http_status, grpc_status = 503, "UNAVAILABLE"


class DeadlineError(PeciaError):
    http_status, grpc_status = 504, "DEADLINE_EXCEEDED"


class DiskFullError(UnavailableError):
    http_status, grpc_status = 507, "RESOURCE_EXHAUSTED"


class CanceledError(PeciaError):
    http_status, grpc_status = 499, "CANCELLED"


def error_for(http_status: int) -> type[PeciaError]:
    """The class of error that a server's status stands for."""
    kinds = {kind.http_status: kind for kind in PeciaError.__subclasses__()}
    kinds[DiskFullError.http_status] = DiskFullError
    return kinds.get(http_status, PeciaError)


def foreseen(error: BaseException) -> PeciaError | None:
    """The error as a client may be told it. Any other could hold anything, and is only logged."""
    if isinstance(error, OSError) and error.errno in _NO_ROOM:
        return DiskFullError("the disk is full. Free some space and try again")
    return error if isinstance(error, PeciaError) else None


def public_error(error: BaseException) -> PeciaError:
    return foreseen(error) or PeciaError("The server failed; its log says why.")
