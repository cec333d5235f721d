"""Find where texts reuse one another, and rebuild the best text from its copies."""

# ruff: noqa: F405
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"
__all__ = [
    "BadInputError",
    "Client",
    "ConflictError",
    "NotFoundError",
    "PeciaError",
    "align",
    "cluster",
    "compare",
    "consensus",
    "find",
    "paraphrase",
    "read",
    "read_witnesses",
    "synopsis",
]

if TYPE_CHECKING:
    from pecia.functions import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        """Load on first use, so that `import pecia` and `pecia --help` stay quick."""
        if name not in __all__:
            raise AttributeError(f"module 'pecia' has no attribute {name!r}")
        from pecia import functions

        return getattr(functions, name)
