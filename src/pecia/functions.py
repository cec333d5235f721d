"""The package's public names. The functions are a client's calls that need no store."""

from pecia.client import Client as Client
from pecia.shared.errors import BadInputError as BadInputError
from pecia.shared.errors import ConflictError as ConflictError
from pecia.shared.errors import NotFoundError as NotFoundError
from pecia.shared.errors import PeciaError as PeciaError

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
