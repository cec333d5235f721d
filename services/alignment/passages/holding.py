"""Hold a corpus in memory if `find` can then keep its budget, and otherwise on disk."""

import math
import pickle
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, cast

import numpy as np

from pecia.shared.compute.parallel import at_most_threads, tasks_a_process, using_scheduler
from pecia.shared.compute.workspace import (
    CHUNK,
    IN_MEMORY,
    MAX_BLOCK,
    Workspace,
    scratch_folder,
    writing,
)
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.memory import MemoryOptions
from pecia.shared.progress import report

# In memory a character takes this much, with its letter, seed, links and leads.
_CHARACTER_BYTES = 44
_DOCUMENT_BYTES = 2_000
_LAYOUT_BYTES_A_CHARACTER = 60
# A task on disk takes this much for each letter of its block, where most seeds have many places.
_TASK_BYTES_A_LETTER = 100
_LEAST_TASK_BYTES = 100 << 20
# Each task reads a piece of every earlier task's output, of about this many letters.
_BEST_PIECE, _LEAST_PIECE = 1 << 15, 1 << 12
_REPORTED_DOCUMENTS = 100
# Every character of a text takes the same room, so that a passage can be read by its offsets.
_ENCODINGS = {1: "latin-1", 2: "utf-16-le", 4: "utf-32-le"}
_FIRST_SURROGATE = 0xD800


@contextmanager
def holding(
    corpora: Sequence[Iterable[Document]], options: MemoryOptions
) -> Iterator[tuple[list[list[Document]], Workspace]]:
    """Each corpus as a list, and the place to work on them."""
    held: list[list[Document]] = [[] for _ in corpora]
    coming = ((number, one) for number, corpus in enumerate(corpora) for one in corpus)
    room = -1 if options.scheduler else options.spare_bytes()
    for number, document in coming:
        held[number].append(document)
        each = _CHARACTER_BYTES + _LAYOUT_BYTES_A_CHARACTER * (document.layout is not None)
        room -= each * len(document.text) + _DOCUMENT_BYTES
        if room < 0:
            break
    else:
        yield held, IN_MEMORY
        return
    with ExitStack() as stack:
        stack.enter_context(using_scheduler(options.scheduler))
        folder = stack.enter_context(scratch_folder())
        with Path(folder, "documents").open("wb") as file:
            held = [[_shelve(file, one) for one in corpus] for corpus in held]
            for number, document in coming:
                held[number].append(_shelve(file, document))
                if len(held[number]) % _REPORTED_DOCUMENTS == 0:
                    report("Reading", sum(map(len, held)))
        characters = sum(len(one.text) for corpus in held for one in corpus)
        # The other half is for the documents' descriptions and the results.
        block, threads = _plan(characters, options.spare_bytes() // 2)
        stack.enter_context(at_most_threads(threads))
        yield held, Workspace(folder, block)


def _plan(characters: int, room: int) -> tuple[int, int]:
    """The size of a block, and how many fit in `room`.

    Tasks exchange a piece for each two blocks. So before blocks get too small, threads go.
    """
    best, least = (math.isqrt(characters * piece) for piece in (_BEST_PIECE, _LEAST_PIECE))
    letters = room // _TASK_BYTES_A_LETTER
    wanted = min(max(letters // tasks_a_process(), least), best, letters, MAX_BLOCK)
    block = 1 << max(wanted, CHUNK).bit_length() - 1
    return block, room // max(block * _TASK_BYTES_A_LETTER, _LEAST_TASK_BYTES)


@dataclass(frozen=True, slots=True)
class _Text:
    """As much of `str` as `find` uses, for a text in a file, at `width` bytes a character."""

    path: str
    start: int
    length: int
    width: int

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, span: slice) -> str:
        start, stop, _ = span.indices(self.length)
        content = _read(self.path, self.start + start * self.width, (stop - start) * self.width)
        return content.decode(_ENCODINGS[self.width], "surrogatepass")

    def __str__(self) -> str:
        return self[:]

    def __iter__(self) -> Iterator[str]:
        return iter(self[:])

    def __contains__(self, part: str) -> bool:
        return part in self[:]

    def startswith(self, mark: str, start: int) -> bool:
        return self[start : start + len(mark)] == mark

    def endswith(self, mark: str, start: int, end: int) -> bool:
        return self[max(start, end - len(mark)) : end] == mark


@dataclass(frozen=True, slots=True)
class _Shelved:
    """Stands for a `Document`. Its metadata and layout follow its text in the file."""

    id: str
    series: str | None
    title: str | None
    date: str | None
    language: str | None
    text: _Text
    metadata_bytes: int
    layout_bytes: int

    @property
    def metadata(self) -> Any:
        return self._load(0, self.metadata_bytes)

    @property
    def layout(self) -> Any:
        return self._load(self.metadata_bytes, self.layout_bytes) if self.layout_bytes else None

    def _load(self, offset: int, size: int) -> Any:
        end = self.text.start + self.text.length * self.text.width
        return pickle.loads(_read(self.text.path, end + offset, size))


def _shelve(file: IO[bytes], one: Document) -> Document:
    points = np.frombuffer(one.text.encode(_ENCODINGS[4], "surrogatepass"), "<u4")
    highest = points.max(initial=0)
    width = 1 if highest < 1 << 8 else 2 if highest < _FIRST_SURROGATE else 4
    content = points.astype(f"<u{width}").tobytes()
    text = _Text(file.name, file.tell(), len(one.text), width)
    rest = pickle.dumps(one.metadata), pickle.dumps(one.layout) if one.layout else b""
    with writing(file.name):
        file.writelines((content, *rest))
    described = one.id, one.series, one.title, one.date, one.language
    return cast(Document, _Shelved(*described, text, len(rest[0]), len(rest[1])))


def _read(path: str, start: int, size: int) -> bytes:
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
        file.seek(start)
        return file.read(max(size, 0))
