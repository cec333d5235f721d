"""What may be asked of a text that need not be in memory."""

from typing import Protocol


class HeldText(Protocol):
    """A string is one. `text[:]` gives the whole of any as a string."""

    def __len__(self) -> int: ...

    def __getitem__(self, span: slice, /) -> str: ...
