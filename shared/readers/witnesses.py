"""Read the copies of one text, each from a file or from a folder of its pages."""

import io
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from pecia.shared.contracts.documents import Document, ReadOptions
from pecia.shared.contracts.operation import File
from pecia.shared.errors import BadInputError, PeciaError
from pecia.shared.ocr.resuming import KeptPages, PageKeeper
from pecia.shared.readers.collatex import from_collatex_json
from pecia.shared.readers.corpus import Corpus, read_corpus
from pecia.shared.readers.decoding import read_text
from pecia.shared.readers.detection import TABLES, format_of, is_image, may_hold_text
from pecia.shared.readers.inputs import walk
from pecia.shared.readers.outcome import Outcome, tell
from pecia.shared.readers.rows import RowMaker
from pecia.shared.readers.scans import is_pdf, lacking_text, page_images
from pecia.shared.readers.sources import Input, Source, input_name, natural_key

if TYPE_CHECKING:
    from PIL.Image import Image

_COLLATEX = re.compile(r'"witnesses"\s*:\s*\[')
_ABOUT_PAGES = re.compile(
    r"(?i)(?<![a-z])(?:read_?me|licen[cs]e|copyright|manifest|meta(?:data)?|mets|marc|checksums?)"
    r"(?![a-z])[^/]*$"
)
_SPACE_AT_AN_END = re.compile(r"^\s|\s$")


def read_witnesses(
    inputs: Iterable[Input], options: ReadOptions | None = None, keeper: PageKeeper | None = None
) -> list[Document]:
    """A file, folder or archive is one witness. A table or CollateX JSON may hold several."""
    options = options or ReadOptions()
    witnesses: list[Document] = []
    outcome, kept = Outcome(), KeptPages()
    for name, folder, group in _named_groups(inputs):
        with outcome.reading(Source(name, name, io.BytesIO, 0)):
            own = options.model_copy(update={"ocr": options.ocr or _is_scan(group)})
            several = None if folder else _records(group[0], own)
            if several is None:
                own_keeper = keeper or (None if isinstance(group[0], File) else kept)
                whole = Corpus(group, own, own_keeper).document()
                several = [whole.model_copy(update={"id": name})]
            witnesses += several
    if not options.skip_unreadable or not witnesses:
        outcome.refuse_unreadable()
    kept.remove()
    tell(outcome.report, list(outcome.report.in_words()))
    return named_apart(witnesses)


def witness_images(inputs: Iterable[Input], witness: Document) -> Iterator["Image | None"]:
    """For each page of a witness that `read_witnesses` made of these inputs, its image or None."""
    groups = (group for name, _, group in _named_groups(inputs) if name == witness.id)
    with ExitStack() as cleanup:
        sources = walk(next(groups, []), cleanup)
        yield from page_images(sources, witness.layout.pages if witness.layout else [])


def named_apart(witnesses: Sequence[Document]) -> list[Document]:
    """Number those that share a name, in an order that their texts decide."""
    taken, named = {one.id for one in witnesses}, list(witnesses)
    order = sorted(range(len(named)), key=lambda at: (named[at].id, named[at].text))
    seen = Counter[str]()
    for at in order:
        name = named[at].id
        seen[name] += 1
        if seen[name] > 1:
            while f"{name} ({seen[name]})" in taken:
                seen[name] += 1
            named[at] = named[at].model_copy(update={"id": f"{name} ({seen[name]})"})
    return named


def _named_groups(inputs: Iterable[Input]) -> Iterator[tuple[str, str, list[Input]]]:
    """Each witness's name, the folder of its uploads if it has one, and its inputs."""
    groups = _by_folder(inputs)
    names = Counter(input_name(group[0]) for _, group in groups)
    uploads = [group[0] for folder, group in groups if not folder and isinstance(group[0], File)]
    for folder, group in groups:
        name, first = folder or input_name(group[0]), group[0]
        if names[name] > 1 and not isinstance(first, File):
            name = Path(first).as_posix()
        elif names[name] > 1 and not folder and isinstance(first, File):
            # Each must find its own images again by its name.
            ahead = sum(one.name == first.name and one.content < first.content for one in uploads)
            name += f" ({ahead + 1})" * bool(ahead)
        yield name, folder, group


def _is_scan(group: list[Input]) -> bool:
    """Whether most pages of its PDFs lack text, or it has images and no file of text at all."""
    # A pipe can be read only once.
    if not all(isinstance(one, File) or Path(one).is_file() or Path(one).is_dir() for one in group):
        return False
    lacking: list[bool] = []
    has_images = False
    # Reading it will name the fault.
    with ExitStack() as cleanup, suppress(PeciaError):
        for source in walk(group, cleanup):
            if is_image(source):
                has_images = True
            elif (source.suffix == ".pdf" or not source.found) and is_pdf(source):
                lacking += lacking_text(source)
            elif may_hold_text(source) and not _ABOUT_PAGES.search(source.id):
                return False
    return 2 * sum(lacking) > len(lacking) if lacking else has_images


def _by_folder(inputs: Iterable[Input]) -> list[tuple[str, list[Input]]]:
    """Uploads named `folder/page` go together; anything else stands alone."""
    alone: list[tuple[str, list[Input]]] = []
    folders: dict[str, list[Input]] = {}
    for given in inputs:
        if isinstance(given, File) and (folder := given.name.rpartition("/")[0]):
            folders.setdefault(folder, []).append(given)
        else:
            alone.append(("", [given if isinstance(given, File) else os.fspath(given)]))
    for pages in folders.values():
        pages.sort(key=lambda page: natural_key(input_name(page)))
    return [*alone, *folders.items()]


def _records(given: Input, options: ReadOptions) -> list[Document] | None:
    """The witnesses in a file that is a table or CollateX JSON."""
    if not isinstance(given, File) and not Path(given).is_file():
        return None
    with ExitStack() as cleanup:
        source = next(walk([given], cleanup), None)
        if source is None or source.found:
            return None
        kind = format_of(source, options, RowMaker(options).columns)
        if kind == "json" and _COLLATEX.search(text := read_text(source, options.encoding)):
            return _from_collatex(text, source.name)
    return list(read_corpus([given], options)) if kind in TABLES else None


def _from_collatex(text: str, file_name: str) -> list[Document]:
    try:
        collation = from_collatex_json(text)
    except ValueError as error:
        raise BadInputError(f"{file_name}: {error}.") from None
    documents = []
    for at, name in enumerate(collation.witnesses):
        tokens = [token for segment in collation.segments for token in segment.readings[at]]
        # CollateX's own tokens keep their spaces; those made by hand often have none.
        spaced = any(map(_SPACE_AT_AN_END.search, tokens))
        documents.append(
            Document(id=name or str(at + 1), text=("" if spaced else " ").join(tokens))
        )
    return documents
