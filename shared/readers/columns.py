"""What the readers of tables share: finding the header, and naming cells by it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pecia.shared.errors import BadInputError, TooLargeError
from pecia.shared.readers import limits
from pecia.shared.readers.sources import Source

# A record and the line or row where it begins.
Numbered = tuple[int, dict[str, Any]]

# How far down a header may stand, below titles and notes.
HEADER_ROWS = 50
_COLUMNS_SHOWN = 12
_NAMING = ("id", "file", "filename", "file name", "file_name", "document", "path")


def plain_name(name: str) -> str:
    return name.strip().strip("\ufeff").casefold()


def naming_column(names: Iterable[str]) -> str | None:
    """The column of a table of metadata that says which document a row is about."""
    there = {plain_name(name): name for name in names}
    return next((there[name] for name in _NAMING if name in there), None)


@dataclass(frozen=True)
class Columns:
    """The columns that the caller knows. They are found in any case, and given these names."""

    required: Collection[str]
    optional: Collection[str] = ()

    def rename(self, names: Iterable[str]) -> list[str]:
        known = {plain_name(name): name for name in (*self.optional, *self.required)}
        given = list(names)
        renamed = (known.get(plain_name(name), name.strip()) for name in given)
        # Where both "text" and "Text" are there, the one spelt as asked is meant.
        return [old if new in given else new for old, new in zip(given, renamed, strict=True)]

    def fit(self, cells: Sequence[Any]) -> int:
        """How well a row serves as the header; 0 if it lacks a required column."""
        names = {plain_name(cell) for cell in cells if isinstance(cell, str)}
        if not all(plain_name(name) in names for name in self.required):
            return 0
        return sum(plain_name(name) in names for name in {*self.required, *self.optional})

    def missing(self, source: Source, names: Sequence[Any], line: int | None) -> BadInputError:
        there = [str(name).strip() for name in names if name not in ("", None)]
        present = {plain_name(name) for name in there}
        absent = [name for name in self.required if plain_name(name) not in present]
        wanted = " or ".join(f'"{name}"' for name in absent or self.required)
        shown = ", ".join(f'"{name[:40]}"' for name in there[:_COLUMNS_SHOWN]) or "none"
        advice = ". Name the right one with --text-column" if "text" in absent else ""
        return source.error(f"there is no column {wanted}; the columns are {shown}{advice}", line)

    def header(self, source: Source, cells: Sequence[Any], line: int) -> list[str]:
        """The names of a table's columns. One with no heading is called by its position."""
        if len(cells) > limits.MAX_COLUMNS:
            raise TooLargeError(f"{source.name}: it has over {limits.MAX_COLUMNS:,} columns.")
        names = self.rename("" if cell is None else str(cell) for cell in cells)
        seen = set()
        for position, name in enumerate(names):
            if name in seen and (name in self.required or name == "id"):
                raise source.error(f'two columns are called "{name}". Rename one', line)
            if not name or name in seen:
                names[position] = f"{name or 'column'} {position + 1}"
            seen.add(names[position])
        return names

    def named(self, source: Source, records: Iterable[Numbered]) -> Iterator[Numbered]:
        """Records that carry their own field names, with the known ones respelt."""
        names: tuple[str, ...] | None = None
        renamed = None
        for line, record in records:
            if (given := tuple(record)) != names:
                names, renamed = given, self.rename(given)
                if not set(self.required) <= set(renamed):
                    raise self.missing(source, given, line)
                if tuple(renamed) == given:
                    renamed = None
            yield line, dict(zip(renamed, record.values(), strict=True)) if renamed else record
