"""The witnesses that a request gives, and the names by which it calls them."""

from collections.abc import Collection, Sequence
from pathlib import PurePosixPath

from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.editions import GivenWitnesses
from pecia.shared.errors import BadInputError
from pecia.shared.ocr.resuming import PageKeeper
from pecia.shared.readers.witnesses import named_apart, read_witnesses


def given_witnesses(
    request: GivenWitnesses, taken: Collection[str] = (), keeper: PageKeeper | None = None
) -> list[Document]:
    """Bare texts get the first numbers that are not `taken`."""
    numbers = range(1, len(request.texts) + len(taken) + 1)
    free = (name for name in map(str, numbers) if name not in taken)
    bare = [Document(id=name, text=text) for text, name in zip(request.texts, free, strict=False)]
    return named_apart([*bare, *request.documents, *read_witnesses(request.files, request, keeper)])


def witness_named(names: Sequence[str], given: str | None, field: str) -> str | None:
    if not given:
        return None
    if found := find_witness(names, given):
        return found
    listed = ", ".join(sorted(names))
    raise BadInputError(f"{given!r} is not the name of one witness ({listed})", field=field)


def find_witness(names: Sequence[str], given: str | None) -> str | None:
    """A file is also known by its path, and without its extensions."""
    if not given or given in names:
        return given or None
    base = PurePosixPath(given).name
    found = [name for name in names if name == base or name.startswith(f"{base}.")]
    return found[0] if len(found) == 1 else None
