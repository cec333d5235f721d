"""Find where texts reuse one another, and rebuild the best text from its copies."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from pecia.functions import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        """Load on first use, so that `import pecia` and `pecia --help` stay quick."""
        if name == "__all__" or not name.startswith("_"):
            public = import_module("pecia.functions").public_names()
            globals().update(public, __all__=sorted(public))
        if name not in globals():
            raise AttributeError(f"module 'pecia' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
