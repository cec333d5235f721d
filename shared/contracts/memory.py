"""The memory budget of a large computation."""

from pydantic import ByteSize, Field, TypeAdapter

from pecia.shared.contracts.operation import Message


class MemoryOptions(Message):
    memory: str = Field(
        default="1GiB",
        pattern=r"^[0-9]{1,15}(\.[0-9]{1,6})? ?([KkMmGgTt]([Ii]?[Bb])?|[Bb])$",
        description="The memory to stay within, such as 500MB or 4GiB. The rest goes to disk.",
    )

    def memory_bytes(self) -> int:
        return int(TypeAdapter(ByteSize).validate_python(self.memory))
