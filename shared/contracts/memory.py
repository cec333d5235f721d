"""The memory budget of a large computation."""

import re

from pydantic import ByteSize, Field, TypeAdapter, field_validator

from pecia.shared.contracts.operation import Message

_SIZE = r"^[0-9]{1,15}(\.[0-9]{1,6})? ?([KkMmGgTt]([Ii]?[Bb])?|[Bb])$"


class MemoryOptions(Message):
    memory: str = Field(
        default="1GiB",
        json_schema_extra={"pattern": _SIZE},
        description="The memory to stay within, such as 500MB or 4GiB. The rest goes to disk.",
    )

    @field_validator("memory")
    @classmethod
    def _is_a_size(cls, size: str) -> str:
        if not re.fullmatch(_SIZE, size):
            raise ValueError("give a size with its unit, such as 500MB or 4GiB")
        return size

    def memory_bytes(self) -> int:
        return int(TypeAdapter(ByteSize).validate_python(self.memory))
