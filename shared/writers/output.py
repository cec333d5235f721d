"""Output files that appear whole or not at all, and never in place of an input."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pecia.shared.errors import BadInputError
from pecia.shared.files_read import was_read

_DRAFTS = f".{'[0-9a-f]' * 12}.part"
# A draft that has not been written to for this long is one that a killed process left.
_ABANDONED_SECONDS = 86_400
_OPEN_FILES = Path("/proc/self/fd")


@contextmanager
def atomic_output(path: str | Path) -> Iterator[BinaryIO]:
    """A binary stream that replaces `path` once the block ends without an error.

    Missing folders are made. A device or pipe, such as /dev/stdout, is written to directly.
    """
    given = Path(path)
    if given.is_dir():
        raise BadInputError(f"{given} is a folder. Name a file to write.")
    if given.exists() and not given.is_file():
        with given.open("wb") as device:
            yield device
        return
    refuse_input(given)
    target = given.resolve()
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned_drafts(target.parent)
        nameless = _nameless_file(target.parent)
        stream = nameless or draft.open("x+b")
    except OSError as error:
        raise BadInputError(f"Cannot write {given}: {error.strerror}.") from error
    try:
        with stream:
            if target.exists():
                os.chmod(stream.fileno() if nameless else draft, target.stat().st_mode)  # noqa: PTH101
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
            refuse_input(given)  # it may have been read since
            if nameless:
                # Python follows the link only if given a descriptor, which the system ignores.
                os.link(_OPEN_FILES / str(stream.fileno()), draft, src_dir_fd=stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def refuse_input(path: Path) -> None:
    if was_read(path):
        raise BadInputError(f"{path} is also the input, which would be lost. Name another file.")


def _nameless_file(folder: Path) -> BinaryIO | None:
    """One that goes with its process, where the system has such files and can name them later."""
    if hasattr(os, "O_TMPFILE") and _OPEN_FILES.is_dir():
        with suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o666), "r+b")
    return None


def _remove_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(_DRAFTS):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()
