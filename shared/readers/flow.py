"""Collects running text with breaks in it, as HTML, TEI and DOCX have it, into pages."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from pecia.shared.contracts.layout import Role
from pecia.shared.pages.printed import Block, Line, Page
from pecia.shared.readers.looks import Look

_SPACES = re.compile(r"[ \t\r\n\f\u00a0]{2,}|[\t\r\n\f]")


class Flow:
    def __init__(self) -> None:
        self.pages = [Page()]
        self.role: Role = "paragraph"
        self.level = 0
        # How the text that comes now is cited, if it is.
        self.locus = ""
        self._loci: list[tuple[int, str]] = []
        self.look = Look()
        self._block: Block | None = None
        self._is_interrupted = False
        self._last_line: Line | None = None
        self._pieces: list[str] = []
        self._length = 0
        self._italics: list[tuple[int, int]] = []
        self._hidden: list[tuple[int, int]] = []
        self._is_quoted = True
        self._asides: list[Block] = []

    def text(self, text: str | None, italic: bool = False) -> None:
        if not text:
            return
        text = _SPACES.sub(" ", text)
        if not self._pieces or self._pieces[-1].endswith(" "):
            text = text.lstrip()
        if not text:
            return
        start = self._length
        self._pieces.append(text)
        self._length += len(text)
        if self.locus != (self._loci[-1][1] if self._loci else "") and text != " ":
            self._loci.append((start + text.startswith(" "), self.locus))
        self._is_quoted &= self.look.quoted
        if self.look.is_hidden and not text.isspace():
            self._hidden.append((start, self._length))
        if italic and (inner := text.strip()):
            start += text.index(inner[0])
            end = start + len(inner)
            if self._italics and self._italics[-1][1] == start:
                start = self._italics.pop()[0]
            self._italics.append((start, end))

    def end_line(self, joint: str | None = None) -> None:
        """`joint` replaces the line break in the text: nothing within a word, or a space."""
        if text := "".join(self._pieces).rstrip():
            if self._block is None:
                self._block = Block([], self.role, self.level, self._is_interrupted)
                self.pages[-1].blocks.append(self._block)
            self._last_line = Line(
                text,
                italics=self._italics,
                joint=joint,
                loci=self._loci,
                hidden=self._hidden,
                quoted=self._is_quoted,
            )
            self._block.lines.append(self._last_line)
        elif self._last_line and joint == "":
            self._last_line.joint = joint
        self._pieces, self._length, self._italics, self._loci = [], 0, [], []
        self._hidden, self._is_quoted = [], True

    def end_block(self) -> None:
        self.end_line()
        self.pages[-1].blocks.extend(self._asides)
        self._block, self._last_line, self._asides, self._is_interrupted = None, None, [], False

    def new_page(self, label: str | None, image: str | None = None, joint: str = " ") -> None:
        self.end_line(joint)
        self._is_interrupted = self._last_line is not None
        self._block = None
        page = self.pages[-1]
        page.blocks.extend(self._asides)
        self._asides = []
        if len(self.pages) == 1 and not (page.blocks or page.label or page.image):
            self.pages.pop()
        self.pages.append(Page(label=label or None, image=image or None))

    @property
    def is_within_word(self) -> bool:
        return bool(self._pieces) and not self._pieces[-1].endswith(" ")

    @contextmanager
    def block(self, role: Role | None = None, level: int = 0) -> Iterator[None]:
        """Without a role, the block has that of the one around it."""
        self.end_block()
        outer = self.role, self.level
        if role:
            self.role, self.level = role, level
        yield
        self.end_block()
        self.role, self.level = outer

    @contextmanager
    def looking(self, changes: dict[str, bool]) -> Iterator[None]:
        """For an element that sets these fields of `Look`."""
        outer = self.look
        if changes:
            self.look = outer._replace(**changes)
        yield
        self.look = outer

    @contextmanager
    def aside(self, role: Role) -> Iterator["Flow"]:
        """A flow for a note in mid-sentence. Its blocks follow the one that is being read."""
        inner = Flow()
        inner.role = role
        yield inner
        self._asides.extend(block for page in inner.finish() for block in page.blocks)
        if not self._pieces and self._last_line is None:
            self.end_block()

    def finish(self) -> list[Page]:
        self.end_block()
        return self.pages
