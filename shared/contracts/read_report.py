"""What became of the files that a call read."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from pecia.shared.contracts.operation import Message
from pecia.shared.text.counts import counted

# A delivery may hold a million images, so what is only passed over is counted.
NAMES_KEPT = 100
_NAMES_SHOWN = 3
_PAGES_SHOWN = 10


class UnreadableFile(Message):
    id: str = Field(description="The file's path inside its folder, as its document's id would be.")
    reason: str = Field(description="What is wrong, where, and what to do.")


class TextFaults(Message):
    """A document that was read, though not all of its pages have usable text."""

    document: str
    pages: int = Field(description="How many pages it has.")
    pages_without_text: list[int] = Field(default_factory=list, description="Counted from 1.")
    garbled_pages: list[int] = Field(
        default_factory=list,
        description="Pages whose text is not language, as when a PDF's font map is broken.",
    )

    def is_unreadable(self) -> bool:
        """Whether at least half of its pages have no usable text."""
        return 2 * (len(self.pages_without_text) + len(self.garbled_pages)) >= self.pages

    def notes(self) -> Iterator[str]:
        for pages, fault in (
            (self.pages_without_text, "no text"),
            (self.garbled_pages, "text that is not language"),
        ):
            if pages:
                named = _some(list(map(str, pages)), len(pages), _PAGES_SHOWN)
                yield f"{self.document}: {fault} on {len(pages)} of {self.pages} pages: {named}"


class Tally(Message):
    count: int = 0
    names: list[str] = Field(default_factory=list, description="The first hundred.")

    def add(self, name: str) -> None:
        self.count += 1
        if self.count <= NAMES_KEPT:
            self.names.append(name)

    def note(self, wording: str, thing: str) -> Iterator[str]:
        """`wording` has `{}` for the number of things."""
        if self.count:
            things = counted(self.count, thing)
            yield f"{wording.format(things)}: {_some(self.names, self.count, _NAMES_SHOWN)}"


class ReadReport(Message):
    unreadable: list[UnreadableFile] = Field(
        default_factory=list, description="The files that `skip_unreadable` left out."
    )
    faults: list[TextFaults] = Field(
        default_factory=list, description="Documents with empty or garbled pages."
    )
    skipped: Tally = Field(
        default_factory=Tally, description="Files in a folder that hold no text, such as images."
    )
    repeated: Tally = Field(
        default_factory=Tally, description="Files whose text was read from another format."
    )
    without_metadata: Tally = Field(
        default_factory=Tally, description="Documents that have no row in the metadata table."
    )
    unused_metadata: Tally = Field(
        default_factory=Tally, description="Rows of the metadata table that match no document."
    )
    notes: list[str] = Field(default_factory=list, description="All of this and more, in words.")

    def in_words(self) -> Iterator[str]:
        if count := len(self.unreadable):
            yield f"Left out {counted(count, 'file')} that cannot be read:"
        yield from (f"  {one.reason}" for one in self.unreadable)
        for faults in self.faults[:_PAGES_SHOWN]:
            yield from faults.notes()
        if (more := len(self.faults) - _PAGES_SHOWN) > 0:
            yield f"{more:,} more document{'s have' if more > 1 else ' has'} such pages."
        yield from self.skipped.note("Skipped {} with no text to read", "file")
        yield from self.repeated.note("Skipped {} already read in another format", "file")
        yield from self.without_metadata.note("The metadata has no row for {}", "document")
        yield from self.unused_metadata.note("No document matches {} of the metadata", "row")

    def extend(self, other: "ReadReport") -> None:
        """Take in the report of another corpus of the same call."""
        self.unreadable += other.unreadable
        self.faults += other.faults
        self.notes += other.notes
        for name, tally in self:
            if isinstance(tally, Tally):
                tally.count += getattr(other, name).count
                tally.names = (tally.names + getattr(other, name).names)[:NAMES_KEPT]


class ReportsReading(Message):
    """A reply to a call that may read files."""

    reading: ReadReport | None = Field(
        default=None, description="What was left out of the files or is amiss in them, if anything."
    )


def _some(names: Sequence[str], count: int, shown: int) -> str:
    return ", ".join(names[:shown]) + ", …" * (count > shown)
