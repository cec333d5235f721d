"""From paths, standard input and uploads to lists of files."""

import os
import posixpath
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from urllib.parse import unquote

from pecia.shared.contracts.operation import File
from pecia.shared.errors import BadInputError, TooLargeError
from pecia.shared.readers import limits
from pecia.shared.readers.archives import ARCHIVE_SUFFIX, files_in, is_archive
from pecia.shared.readers.detection import is_image, may_hold_text
from pecia.shared.readers.earlier_results import results_in
from pecia.shared.readers.sources import (
    STANDARD_INPUT,
    Input,
    Source,
    input_name,
    is_hidden,
    natural_key,
    open_file,
    printable,
    spooled,
    unpacked_name,
    uploaded,
)

_ADDRESS = re.compile(r"(?i)[a-z][a-z0-9+.-]+:|/")


@dataclass
class Listing:
    """Files that may refer to one another: all the inputs, or those in one archive."""

    sources: list[Source]
    depth: int = 0
    # Whether an archive's name leads the ids of its files.
    several: bool = True

    def near(self, source: Source, reference: str) -> Source | None:
        """The file that `source` refers to. It is never one from outside the folders given."""
        link = re.sub(r"(?i)^file:(?://)?", "", reference.replace("\\", "/"))
        folder = posixpath.dirname(source.name.replace(os.sep, "/"))
        # A delivery often keeps the addresses that its files had at the library.
        tails = [link.split("/")[-2:], link.split("/")[-1:]] if _ADDRESS.match(link) else [[link]]
        for tail in map("/".join, tails):
            for path in dict.fromkeys((tail, unquote(tail))):
                name = _plain_path(posixpath.join(folder, path))
                found = self._by_name.get(name) or self._by_name.get(name.casefold())
                if found := found or _beside_on_disk(source, path):
                    return found
        return None

    @cached_property
    def _by_name(self) -> dict[str, Source]:
        exact = {_plain_path(source.name): source for source in self.sources}
        loose = {unpacked_name(name).casefold(): source for name, source in exact.items()}
        return loose | exact

    def inside(self, source: Source, cleanup: ExitStack) -> "Listing":
        """The files in an archive."""
        if self.depth >= limits.MAX_ARCHIVE_DEPTH:
            raise TooLargeError(
                f"{source.name}: archives are nested over {limits.MAX_ARCHIVE_DEPTH} deep."
            )
        members = files_in(source, cleanup)
        stem = ARCHIVE_SUFFIX.sub("", unpacked_name(source.id))
        prefix = f"{stem}/" if self.several or source.found else ""
        paths = sorted(members, key=natural_key)
        return Listing([replace(members[path], id=prefix + path) for path in paths], self.depth + 1)


def may_be_archive(source: Source) -> bool:
    if not source.found:
        return True
    return bool(ARCHIVE_SUFFIX.search(unpacked_name(source.name))) and not is_hidden(source.id)


def list_inputs(inputs: Sequence[Input], cleanup: ExitStack, *, pages: bool = False) -> Listing:
    """Every file of the inputs in order. They can be opened until `cleanup` is closed."""
    paths = [given for given in inputs if not isinstance(given, File)]
    for given in paths:
        if given != STANDARD_INPUT and not Path(given).exists():
            raise BadInputError(f"{given}: there is no such file or folder.")
    names = Counter(map(input_name, inputs))
    uploads = _uploads([given for given in inputs if isinstance(given, File)], pages)
    sources = []
    for one in inputs:
        if isinstance(one, File):
            sources.append(next(uploads))
            continue
        name = input_name(one) if names[input_name(one)] == 1 else printable(Path(one).as_posix())
        if one != STANDARD_INPUT and Path(one).is_dir():
            sources += _folder(Path(one), f"{name}/" if len(inputs) > 1 else "", set())
        else:
            sources.append(_single(one, name, cleanup))
    return Listing(sources, several=len(inputs) > 1)


def walk(inputs: Sequence[Input], cleanup: ExitStack) -> Iterator[Source]:
    """Every file of the inputs and of the archives among them, for a caller that skips none."""

    def files(listing: Listing) -> Iterator[Source]:
        for source in listing.sources:
            packed = may_be_archive(source) and is_archive(source)
            yield from files(listing.inside(source, cleanup)) if packed else [source]

    return files(list_inputs(inputs, cleanup))


def _uploads(files: list[File], pages: bool) -> Iterator[Source]:
    """Several uploads are the files of a folder, unless as such none would be read."""
    sources = list(map(uploaded, files))
    found = [replace(source, found=True) for source in sources]
    kinds = (may_hold_text, may_be_archive, is_image)
    if len(found) < 2 or not any(is_kind(one) for one in found for is_kind in kinds):
        return iter(sources)
    if pages or any("/" in source.id for source in found):
        found.sort(key=lambda source: natural_key(source.id))
    return iter(found)


def _single(given: str | os.PathLike[str], name: str, cleanup: ExitStack) -> Source:
    path = Path(given)
    if given == STANDARD_INPUT or not path.is_file():
        # A pipe can be read only once, and telling the format takes a look at the start.
        pipe = sys.stdin.buffer if given == STANDARD_INPUT else path.open("rb")
        path = cleanup.enter_context(spooled(pipe))
    shown = "standard input" if given == STANDARD_INPUT else printable(os.fspath(given))
    return Source(shown, name, partial(open_file, path), path.stat().st_size, False, path)


def _folder(folder: Path, prefix: str, above: set[Path]) -> Iterator[Source]:
    # A link back to an enclosing folder would never end.
    if (real := folder.resolve()) in above:
        return
    try:
        paths = sorted(folder.iterdir(), key=lambda path: natural_key(path.name))
    except OSError as error:
        source = _on_disk(folder, prefix.removesuffix("/") or printable(folder.name))
        yield replace(source, failure=source.error(f"cannot read it ({error.strerror})"))
        return
    results = results_in(folder)
    for path in (one for one in paths if one not in results):
        name = prefix + printable(path.name)
        # A link that leads nowhere is listed, so that it is named as unreadable.
        if path.is_file() or not path.exists():
            yield _on_disk(path, name)
        elif path.is_dir() and not is_hidden(path.name):
            yield from _folder(path, f"{name}/", above | {real})


def _on_disk(path: Path, name: str) -> Source:
    size = path.stat().st_size if path.exists() else 0
    return Source(printable(str(path)), name, partial(open_file, path), size, True, path)


def _beside_on_disk(source: Source, link: str) -> Source | None:
    """For a file that was named alone: one in its own folder or below it."""
    if source.path is None or "\0" in link:
        return None
    path = source.path.parent / link
    within = Path(os.path.realpath(path)).is_relative_to(source.path.parent.resolve())
    # Unlike `Path.is_file`, this does not fail on a name that is too long.
    if not within or not os.path.isfile(path):  # noqa: PTH113
        return None
    return _on_disk(path, posixpath.join(posixpath.dirname(source.id), link))


def _plain_path(name: str) -> str:
    return unicodedata.normalize("NFC", posixpath.normpath(name.replace(os.sep, "/")))
