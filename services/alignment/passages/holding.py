"""Hold a corpus in memory if `find` can then keep its budget, and otherwise on disk."""

import math
import pickle
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import Any

from pecia.shared.compute.machine import sharing_memory
from pecia.shared.compute.parallel import at_most_threads, tasks_a_process, using_scheduler
from pecia.shared.compute.spill import Spill, scratch_folder
from pecia.shared.compute.workspace import CHUNK, IN_MEMORY, MAX_BLOCK, Workspace
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.held import HeldDocument
from pecia.shared.contracts.memory import MemoryOptions
from pecia.shared.progress import report

# In memory a character takes this much with its letter, key, link and record. On newspapers it is
# 10, and where every passage has copies 14.
_CHARACTER_BYTES = 14
_DOCUMENT_BYTES = 2_000
_LAYOUT_BYTES_A_CHARACTER = 60
# A task on disk takes this much for each letter of its block, where most seeds have many places.
_TASK_BYTES_A_LETTER = 100
_LEAST_TASK_BYTES = 100 << 20
# Each task reads a piece of every earlier task's output, of about this many letters.
_BEST_PIECE, _LEAST_PIECE = 1 << 15, 1 << 12
_REPORTED_DOCUMENTS = 100


@contextmanager
def holding(
    corpora: Sequence[Iterable[Document]], options: MemoryOptions
) -> Iterator[tuple[list[list[HeldDocument]], Workspace]]:
    """Each corpus as a list, and the place to work on them."""
    with sharing_memory(), _holding(corpora, options) as held:
        yield held


@contextmanager
def _holding(
    corpora: Sequence[Iterable[Document]], options: MemoryOptions
) -> Iterator[tuple[list[list[HeldDocument]], Workspace]]:
    held: list[list[HeldDocument]] = [[] for _ in corpora]
    coming = ((number, one) for number, corpus in enumerate(corpora) for one in corpus)
    needed = 0
    for number, document in coming:
        held[number].append(document)
        each = _CHARACTER_BYTES + _LAYOUT_BYTES_A_CHARACTER * (document.layout is not None)
        needed += each * len(document.text) + _DOCUMENT_BYTES
        if options.scheduler or not options.has_room_for(needed):
            break
    else:
        yield held, IN_MEMORY
        return
    with ExitStack() as stack:
        stack.enter_context(using_scheduler(options.scheduler))
        folder = stack.enter_context(scratch_folder())
        spill = stack.enter_context(closing(Spill(folder=folder)))
        held = [[_DiskDocument(one, spill) for one in corpus] for corpus in held]
        for number, document in coming:
            held[number].append(_DiskDocument(document, spill))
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


class _DiskDocument:
    """A document of which only the short fields are in memory."""

    __slots__ = (
        "_layout",
        "_metadata",
        "date",
        "date_as_written",
        "id",
        "language",
        "series",
        "text",
        "title",
    )

    def __init__(self, one: HeldDocument, spill: Spill) -> None:
        self.id, self.series, self.title = one.id, one.series, one.title
        self.date, self.language = one.date, one.language
        self.date_as_written = one.date_as_written
        self.text = spill.put_text(one.text[:])
        self._metadata = spill.put_bytes(pickle.dumps(one.metadata))
        self._layout = spill.put_bytes(pickle.dumps(one.layout)) if one.layout else None

    @property
    def metadata(self) -> Any:
        return pickle.loads(self._metadata[:].data)

    @property
    def layout(self) -> Any:
        return None if self._layout is None else pickle.loads(self._layout[:].data)
