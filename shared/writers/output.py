"""Output files that appear whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from pecia.shared.errors import BadInputError


@contextmanager
def atomic_output(path: str | Path) -> Iterator[BinaryIO]:
    """A binary stream that replaces `path` once the block ends without an error.

    Missing folders are made. A device or pipe, such as /dev/stdout, is written to directly.
    """
    given = Path(path)
    if given.is_dir():
        raise BadInputError(f"{given} is a folder. Name a file to write.")
    if given.exists() and not given.is_file():
        with given.open("wb") as stream:
            yield stream
        return
    target = given.resolve()
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        stream = draft.open("xb")
    except OSError as error:
        raise BadInputError(f"Cannot write {given}: {error.strerror}.") from error
    try:
        with stream:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
