"""The Python client."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pecia.client.methods import Client as Client
else:

    def __getattr__(name: str) -> Any:
        """Load on first use, as the CLI needs this package's transports without every call."""
        if name != "Client":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module("pecia.client.methods").Client
