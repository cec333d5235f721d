"""The memory and the machines that a large computation may use."""

import os
import re
from typing import Annotated

from pydantic import AfterValidator, ByteSize, Field, TypeAdapter

from pecia.shared.contracts.operation import Message
from pecia.shared.errors import BadInputError

_SIZE = r"^[0-9]{1,15}(\.[0-9]{1,6})? ?([KkMmGgTt]([Ii]?[Bb])?|[Bb])$"
_NO_SIZE = "give a size with its unit, such as 500MB or 4GiB"


def _is_a_size(size: str) -> str:
    if not re.fullmatch(_SIZE, size):
        raise ValueError(_NO_SIZE)
    return size


def size_in_bytes(size: str) -> int:
    return int(TypeAdapter(ByteSize).validate_python(size))


Memory = Annotated[
    str,
    AfterValidator(_is_a_size),
    Field(
        json_schema_extra={"pattern": _SIZE},
        description="The memory to stay within, such as 500MB or 4GiB. The rest goes to disk.",
    ),
]

# What the interpreter, the libraries and the kernels take before any work.
PROGRAM_BYTES = 256 << 20
CORPUS_MEMORY = "2GiB"


class MemoryOptions(Message):
    memory: Memory = Field(default="1GiB")
    scheduler: str | None = Field(
        default=None,
        max_length=300,
        description="The address of a Dask scheduler, whose workers are to do the work.",
    )

    def memory_bytes(self) -> int:
        """An operator's ceiling that is under a default lowers it, in jobs and commands too."""
        ceiling = os.environ.get("PECIA_MAX_MEMORY") or self.memory
        if not re.fullmatch(_SIZE, ceiling):
            raise BadInputError(_NO_SIZE, field="PECIA_MAX_MEMORY")
        return min(size_in_bytes(self.memory), size_in_bytes(ceiling))

    def asks_for_more_than(self, ceiling: int) -> bool:
        default = type(self).model_fields["memory"].default
        return self.memory != default and size_in_bytes(self.memory) > ceiling

    def spare_bytes(self) -> int:
        return max(self.memory_bytes() - PROGRAM_BYTES, 0)


class CorpusMemoryOptions(MemoryOptions):
    """For work that keeps numbers for every letter, where clustering keeps them for every text."""

    memory: Memory = Field(default=CORPUS_MEMORY)
