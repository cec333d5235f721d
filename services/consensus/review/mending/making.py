"""Turn a reviewer's request into a mend that can be applied to any build."""

from collections.abc import Sequence
from dataclasses import replace

from pecia.services.consensus.blocks import CELLS, Block
from pecia.services.consensus.corrections import previous_word
from pecia.services.consensus.edition import Omission
from pecia.services.consensus.mending.draft import Draft
from pecia.services.consensus.mending.mends import AFTER_A_WORD, Change, level_for, stands_near
from pecia.services.consensus.publication import NOTES, Publication
from pecia.services.consensus.reports import opening_words
from pecia.shared.contracts.edition_mends import MendEditionRequest
from pecia.shared.errors import BadInputError, ConflictError, NotFoundError
from pecia.shared.pages.lines import CAPTION
from pecia.shared.writers.xml_text import xml_text

_LONGEST_PAGE_NUMBER = 50


def change_for(request: MendEditionRequest, book: Publication, built: Sequence[str]) -> Change:
    """`book` has the earlier mends. The id is left for the store to give."""
    words, action = book.edition.words, request.action
    aside = _aside(book, request.omission) if request.omission else None
    word = aside.after if aside and request.word is None else request.word or 0
    if word + (request.words or 1) > len(words):
        raise BadInputError(f"the edition's words are numbered 0 to {len(words) - 1}", field="word")
    if action in AFTER_A_WORD:
        word = previous_word(words, word + 1)
    first = max(word, 0)
    text = (aside.wording or aside.text) if aside and request.text is None else request.text
    change = Change(
        0,
        action,
        first,
        first + (request.words or 1),
        kind=request.kind,
        level=request.level,
        omission=request.omission,
        text=text and _tidied(text, keep_lines=request.kind == "verse"),
        language=request.language,
        opens=word < 0 and action != "note",
    )
    if aside and aside.kind in (*NOTES, CAPTION):
        change = replace(change, was=aside.text, distance=aside.after - word)
    if action in ("block", "split", "restore", "insert"):
        change = _with_block(change, book, is_whole=request.words is None)
    if action in ("restore", "insert") or (action == "note" and not aside):
        if not change.text:
            raise BadInputError("there is no text to add", field="text")
        change = replace(change, repeats=stands_near(built, word, change.text))
    if action == "page":
        change = _with_page(change, book)
    if action in ("split", "line", "join"):
        _check_break(change, book)
    return replace(change, at=opening_words(words, change.first))


def _aside(book: Publication, name: str) -> Omission:
    if name in book.restored:
        raise ConflictError("this omission has been restored already", field="omission")
    omitted = (one for source in book.edition.sources for one in source.named_omissions)
    for aside in (*book.notes, *omitted):
        if aside.id == name:
            return aside
    raise NotFoundError(f"there is no omission or note {name!r}", field="omission")


def _tidied(text: str, *, keep_lines: bool) -> str:
    lines = filter(None, (" ".join(xml_text(line).split()) for line in text.splitlines()))
    return ("\n" if keep_lines else " ").join(lines)


def _with_block(change: Change, book: Publication, *, is_whole: bool) -> Change:
    draft = Draft(book)
    was = draft.block_at(change.first)
    kind = change.kind or (was.kind if change.action in ("block", "split") else None)
    if change.level and kind not in ("heading", "item", *CELLS):
        raise BadInputError("only a heading, an item or a cell has a level", field="level")
    if kind is None or change.action == "split":
        return change
    if change.action != "block":
        return replace(change, level=level_for(kind, change.level, Block(0, "paragraph", 0), was))
    if is_whole:
        change = replace(change, first=was.first, end=draft.end_of(was.first), whole=True)
    before = draft.block_at(change.first - 1) if change.first else None
    return replace(change, kind=kind, level=level_for(kind, change.level, was, before))


def _with_page(change: Change, book: Publication) -> Change:
    if len(change.text or "") > _LONGEST_PAGE_NUMBER:
        limit = f"a page's number has at most {_LONGEST_PAGE_NUMBER} characters"
        raise BadInputError(limit, field="text")
    was = book.pages.get(change.first)
    if was is None and not change.text:
        raise BadInputError("no numbered page begins at this word", field="word")
    return replace(change, was=was, witness=book.paged.name if book.paged else None)


def _check_break(change: Change, book: Publication) -> None:
    words = book.edition.words
    last = previous_word(words, change.first)
    begins_block = last < Draft(book).block_at(change.first).first
    if change.action != "join":
        if begins_block:
            raise BadInputError("a block begins at this word already", field="word")
    elif last < 0 or not (begins_block or words[last].endswith("\n")):
        raise BadInputError("give the first word of the later block or line", field="word")
