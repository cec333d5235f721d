"""What may be asked of a document that need not be in memory."""

from typing import Any, Protocol

from pecia.shared.contracts.layout import Layout
from pecia.shared.text.held import HeldText


class HeldDocument(Protocol):
    """A `Document` is one."""

    id: str
    series: str | None
    title: str | None
    date: str | None
    date_as_written: str | None
    language: str | None

    @property
    def text(self) -> HeldText: ...

    @property
    def metadata(self) -> dict[str, Any]: ...

    @property
    def layout(self) -> Layout | None: ...
