"""A passing copy of a store, as an SQLite file that does not outlive its process."""

import re
import secrets
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import sqlalchemy as sa

# Whoever has a copy in a home holds the store's lock of this name.
COPY_LOCK = "copy"
_COPY_NAME = re.compile(r"\.pecia-\w{8}")


@contextmanager
def passing_copy(home: Path) -> Iterator[tuple[BinaryIO, sa.Connection]]:
    """An empty file, and a connection to it. Nothing written to it can be rolled back.

    It is in the home, as the system's temporary folder is often smaller than a store.
    """
    folder = home / f".pecia-{secrets.token_hex(4)}"
    path = folder / "pecia.db"
    with ExitStack() as stack:
        folder.mkdir(mode=0o700)
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        file = stack.enter_context(path.open("x+b"))
        opened = stack.enter_context(closing(sqlite3.connect(path, isolation_level=None)))
        opened.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
        # With no name it goes however the process ends. Windows and Apple's SQLite need one.
        if sys.platform == "linux":
            shutil.rmtree(folder, ignore_errors=True)
        engine = sa.create_engine(
            "sqlite://", creator=lambda: opened, hide_parameters=True, poolclass=sa.StaticPool
        )
        yield file, stack.enter_context(engine.connect())


def named_copies(home: Path) -> list[Path]:
    return [path for path in home.glob(".pecia-*") if _COPY_NAME.fullmatch(path.name)]


def remove_copy(folder: Path) -> None:
    """Only what a copy consists of, as a home may be a folder that has other uses."""
    with suppress(OSError):
        for path in folder.glob("pecia.db*"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        folder.rmdir()
