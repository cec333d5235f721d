"""The package's public names. The functions are a client's calls that need no store."""

from pecia.client import Client
from pecia.shared.errors import BadInputError, ConflictError, NotFoundError, PeciaError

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

_here = Client()

align = _here.align
cluster = _here.cluster
compare = _here.compare
consensus = _here.consensus
find = _here.find
paraphrase = _here.paraphrase
read = _here.read
read_witnesses = _here.read_witnesses
synopsis = _here.synopsis
