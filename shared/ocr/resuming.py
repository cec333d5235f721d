"""Keeps the pages that have been read until their run ends, so that another run can go on."""

import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Protocol

# What an abandoned run left is removed by the first run after this long.
_KEPT_SECONDS = 7 * 24 * 3600


class PageKeeper(Protocol):
    """`KeptPages`, or a running job."""

    def kept(self, key: str) -> bytes | None: ...

    def keep(self, key: str, content: bytes) -> None: ...


class KeptPages:
    """For a user's own files, and only that user may open them. Uploads are never kept here.

    A disk that is full or closed costs only the chance to resume.
    """

    def __init__(self) -> None:
        self._keys: set[str] = set()

    @property
    def _folder(self) -> Path:
        from pecia.shared.compute.kernels import cache_root

        return cache_root() / "ocr"

    def kept(self, key: str) -> bytes | None:
        self._keys.add(key)
        with suppress(OSError):
            return (self._folder / key).read_bytes()
        return None

    def keep(self, key: str, content: bytes) -> None:
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as file:
                file.write(content)
            Path(file.name).replace(self._folder / key)

    def remove(self) -> None:
        """Call it when the work has ended."""
        for path in self._folder.glob("*") if self._keys else ():
            with suppress(OSError):
                if path.name in self._keys or path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    path.unlink()
        self._keys.clear()
