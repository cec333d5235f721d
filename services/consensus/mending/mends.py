"""Apply a reviewer's mends to a book, oldest first. Words keep their numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from pecia.services.consensus.blocks import CELLS, Block
from pecia.services.consensus.edition import Omission, Phrase
from pecia.services.consensus.mending.draft import Draft
from pecia.services.consensus.publication import Publication
from pecia.shared.contracts.edition_review import MendAction
from pecia.shared.contracts.editions import AddedText, BlockKind
from pecia.shared.pages.lines import NOTE

# These are placed after their word, and the others before it.
AFTER_A_WORD: tuple[MendAction, ...] = ("restore", "insert", "note")
# Two readings of one text are at least this alike, in per cent.
_SAME_TEXT = 80
# Words by which another build may move the edge of a block, and a note or a page.
_EDGE_MOVES, _PLACE_MOVES = 2, 50


@dataclass(frozen=True)
class Change:
    """A mend at words `first:end`. The fields from `kind` on are stored as its details.

    at        how its words began when it was made
    whole     it was made to a whole block
    was       the text of the note or caption, or the number of the page, that it replaces
    distance  how many words later that note or caption stood
    witness   the one whose page numbers it mends
    repeats   the text that it adds stood nearby already
    opens     it adds text before the book's first word
    """

    id: int
    action: MendAction
    first: int
    end: int
    kind: BlockKind | None = None
    level: int | None = None
    omission: str | None = None
    text: str | None = None
    language: str | None = None
    at: str = ""
    whole: bool = False
    was: str | None = None
    distance: int = 0
    witness: str | None = None
    repeats: bool = False
    opens: bool = False

    @property
    def word(self) -> int:
        return -1 if self.opens else self.end - 1 if self.action in AFTER_A_WORD else self.first

    def holds_in(self, book: Publication) -> bool:
        return self.witness is None or (book.paged is not None and book.paged.name == self.witness)


def mended(book: Publication, changes: Sequence[Change], built: Sequence[str]) -> Publication:
    """`built` are the book's words before correction."""
    changes = [change for change in changes if change.holds_in(book)]
    if not changes:
        return book
    draft, settled = Draft(book), set[int]()
    for change in changes:
        settled.update(range(change.first, change.end))
        if change.omission:
            settled.update(_take_out_aside(draft, change))
        is_supplied = change.action in ("restore", "insert") and not change.repeats
        # A new witness may have brought the passage that had to be added.
        if not (is_supplied and stands_near(built, change.word, change.text or "")):
            _ACTIONS[change.action](draft, change)
    made = draft.finished()
    questions = [one for one in book.edition.questions if one.word not in settled]
    return replace(
        made,
        edition=replace(made.edition, questions=questions),
        confirmed={one.first for one in changes if one.action == "confirm"},
        restored={one.omission for one in changes if one.omission and one.action == "restore"},
    )


def stands_near(words: Sequence[str], word: int, text: str) -> bool:
    """Whether the text is there just before or after a word."""
    reach = len(text.split()) + _EDGE_MOVES
    near = " ".join("".join(words[max(word + 1 - reach, 0) : word + 1 + reach]).split())
    return len(near) >= len(text) and fuzz.partial_ratio(text, near) >= _SAME_TEXT


def level_for(kind: BlockKind, level: int | None, was: Block, before: Block | None) -> int:
    """The level that was given, or else the one that a block of this kind would have there."""
    if kind in CELLS:
        next_column = before.level + 1 if before and before.kind in CELLS else 1
        return level or (was.level if was.kind in CELLS else next_column)
    return (level or (was.level if was.kind == kind else 1)) if kind in ("heading", "item") else 0


def _take_out_aside(draft: Draft, change: Change) -> list[int]:
    """The note or caption that a mend is about, perhaps as another witness has it, and its word."""
    stood = change.word + change.distance

    def is_like(aside: Omission) -> bool:
        near = aside.page >= 0 and abs(aside.after - stood) <= _PLACE_MOVES
        return near and change.was is not None and fuzz.ratio(aside.text, change.was) >= _SAME_TEXT

    asides = [*draft.notes, *draft.captions]
    found = [one for one in asides if one.id == change.omission] or filter(is_like, asides)
    aside = min(found, key=lambda one: abs(one.after - stood), default=None)
    if aside is None:
        return []
    (draft.notes if aside in draft.notes else draft.captions).remove(aside)
    return [max(aside.after, 0)]


def _block(draft: Draft, change: Change) -> None:
    assert change.kind and change.level is not None
    first, end = change.first, change.end
    if change.whole:
        edges = draft.edge_near(first, _EDGE_MOVES), draft.edge_near(end, _EDGE_MOVES)
        first, end = edges if edges[0] < edges[1] else (first, end)
    draft.set_block(Block(first, change.kind, change.level), end)


def _split(draft: Draft, change: Change) -> None:
    was = draft.block_at(change.first)
    if was.first == change.first and change.kind is None and change.level is None:
        return
    kind = change.kind or was.kind
    is_next_cell = kind in CELLS and was.kind in CELLS and not change.level
    level = was.level + 1 if is_next_cell else level_for(kind, change.level, was, was)
    end = draft.end_of(change.first)
    if is_next_cell:
        draft.move_cells_right(end, level)
    draft.set_block(Block(change.first, kind, level), end)


def _add(draft: Draft, change: Change) -> None:
    assert change.text
    draft.added.append(
        AddedText(change.id, change.word, change.text, change.kind, change.level or 0)
    )


def _note(draft: Draft, change: Change) -> None:
    if change.text:
        name = change.omission or f"mend-{change.id}"
        draft.notes.append(Omission(NOTE, change.text, change.word, -1, id=name))


def _page(draft: Draft, change: Change) -> None:
    word, pages = change.first, draft.pages
    before = max((at for at in pages if at < word), default=None)
    after = min((at for at in pages if at > word), default=None)
    was_here = pages.pop(word, None) is not None
    for at in (before, after):
        if at is not None:
            has_moved = not was_here and pages[at] == change.was and abs(at - word) <= _PLACE_MOVES
            # Giving a new place the number of its neighbour moves that page's beginning.
            if has_moved or (change.was is None and pages[at] == change.text):
                del pages[at]
    if change.text:
        pages[word] = change.text


def _language(draft: Draft, change: Change) -> None:
    parts = [
        part
        for one in draft.phrases
        for part in (
            one._replace(end=min(one.end, change.first)),
            one._replace(first=max(one.first, change.end)),
        )
    ]
    parts.append(Phrase(change.first, change.end, change.language or ""))
    draft.phrases = sorted(one for one in parts if one.first < one.end and one.language)


def _slant(draft: Draft, change: Change) -> None:
    draft.italic[change.first : change.end] = change.action == "italic"


_ACTIONS: dict[MendAction, Callable[[Draft, Change], None]] = {
    "block": _block,
    "split": _split,
    "line": lambda draft, change: draft.break_line(change.first),
    "join": lambda draft, change: draft.join(change.first),
    "restore": _add,
    "insert": _add,
    "note": _note,
    "page": _page,
    "language": _language,
    "italic": _slant,
    "roman": _slant,
    "confirm": lambda draft, change: None,
}
