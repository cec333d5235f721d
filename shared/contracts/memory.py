"""The memory and the machines that a large computation may use."""

import os
import re
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, ByteSize, Field, TypeAdapter

from pecia.shared.compute.machine import LEAST_SHARE, fair_share
from pecia.shared.contracts.operation import Message
from pecia.shared.errors import BadInputError

_SIZE = r"^[0-9]{1,15}(\.[0-9]{1,6})? ?([KkMmGgTt]([Ii]?[Bb])?|[Bb])$"
_NO_SIZE = "give a size with its unit, such as 500MB or 4GiB"


def _is_a_size(size: str) -> str:
    if not re.fullmatch(_SIZE, size):
        raise ValueError(_NO_SIZE)
    return size


@lru_cache(maxsize=64)
def size_in_bytes(size: str) -> int:
    return int(TypeAdapter(ByteSize).validate_python(size))


Memory = Annotated[
    str,
    AfterValidator(_is_a_size),
    Field(json_schema_extra={"pattern": _SIZE}),
]
MemoryBudget = Annotated[
    Memory | None,
    Field(
        description="The memory to stay within, such as 500MB or 4GiB. The rest goes to disk. "
        "By default, half of what is free."
    ),
]

# What the interpreter, the libraries and the kernels take before any work.
PROGRAM_BYTES = 256 << 20


class MemoryOptions(Message):
    memory: MemoryBudget = Field(default=None)
    scheduler: str | None = Field(
        default=None,
        max_length=300,
        description="The address of a Dask scheduler, whose workers are to do the work.",
    )

    def memory_bytes(self) -> int:
        return _under_ceiling(size_in_bytes(self.memory) if self.memory else fair_share())

    def spare_bytes(self) -> int:
        return max(self.memory_bytes() - PROGRAM_BYTES, 0)

    def has_room_for(self, needed: int) -> bool:
        """Small work takes no share from other calls."""
        least = 0 if self.memory else _under_ceiling(LEAST_SHARE) - PROGRAM_BYTES
        return needed <= least or needed <= self.spare_bytes()


def _under_ceiling(size: int) -> int:
    """An operator's ceiling lowers the default, in jobs and commands too."""
    ceiling = os.environ.get("PECIA_MAX_MEMORY")
    if ceiling and not re.fullmatch(_SIZE, ceiling):
        raise BadInputError(_NO_SIZE, field="PECIA_MAX_MEMORY")
    return min(size, size_in_bytes(ceiling)) if ceiling else size


CorpusMemoryOptions = MemoryOptions
