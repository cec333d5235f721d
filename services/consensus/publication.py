"""An edition as it goes out: its title, language, chapters, page numbers, notes and figures."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property

from pecia.services.consensus.edition import Edition, Omission, Source
from pecia.services.consensus.requests import find_witness
from pecia.shared.contracts.edition_certificates import Certificate
from pecia.shared.contracts.edition_review import Figure
from pecia.shared.contracts.editions import AddedText, Chapter, EditionOptions
from pecia.shared.pages.direction import runs_from_right
from pecia.shared.pages.lines import CAPTION, NOTE

# A reviewer's caption and description, by the figure's id.
Descriptions = Mapping[str, tuple[str, str]]

NOTES = (NOTE, "marginalia")
_WORDS_IN_A_MADE_TITLE = 6
# What may stand alone in a caption: between two words, and anywhere.
_JOINTS, _SIGNS = set("—–-+−×=/:;<>→§"), set("&%€$£")
# Of the share of numbered pages in the best numbered witness.
_WELL_NUMBERED = 0.8


@dataclass(frozen=True)
class Publication:
    """`paged` gives the page numbers, and `annotated` the notes and captions.

    pages      page numbers, by the word that the page begins with
    added      text that mends have put in, and that is not yet among the words
    restored   the ids of the omissions among that
    confirmed  the words at which a reviewer has found the structure right
    pictured   the ids of the figures whose picture can be cut out
    pictures   those pictures, once they have been
    """

    edition: Edition
    title: str
    is_titled: bool
    author: str | None
    language: str
    paged: Source | None
    annotated: Source | None
    descriptions: Descriptions
    pages: dict[int, str]
    notes: list[Omission]
    captions: list[Omission]
    added: Sequence[AddedText] = ()
    restored: Set[str] = frozenset()
    confirmed: Set[int] = frozenset()
    pictured: Set[str] = frozenset()
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    certificate: Certificate | None = None

    @cached_property
    def right_to_left(self) -> bool:
        return runs_from_right("".join(self.edition.words[:20_000]))

    @cached_property
    def chapters(self) -> list[Chapter]:
        """The headings, each at most one level below the last."""
        chapters: list[Chapter] = []
        above: list[int] = []
        before = None
        for block, end in self.edition.spans():
            if block.kind in ("heading", "subtitle"):
                title = " ".join("".join(self.edition.words[block.first : end]).split())
                if block.kind == "heading":
                    above = [*(level for level in above if level < block.level), block.level]
                    chapters.append(Chapter(title=title, level=len(above), word=block.first))
                elif before == "heading":
                    joint = ": " if chapters[-1].title[-1].isalnum() else " "
                    chapters[-1].title += joint + title
            before = block.kind
        return chapters

    @cached_property
    def printed_numbers(self) -> bool:
        return self.paged is not None and any(self.paged.labels)

    @cached_property
    def figures(self) -> list[Figure]:
        figures = []
        for aside in self.captions:
            assert self.annotated
            read = _unspecked(aside.wording or aside.text), ""
            caption, description = self.descriptions.get(aside.id, read)
            figures.append(
                Figure(
                    id=aside.id,
                    caption=caption,
                    description=description,
                    word=aside.after,
                    page=aside.page + 1,
                    label=self.annotated.labels[aside.page],
                    has_picture=aside.id in self.pictured,
                )
            )
        return figures

    @cached_property
    def shown_figures(self) -> list[Figure]:
        """Without those that have nothing to show, or that a reviewer has emptied."""
        return [
            one
            for one in self.figures
            if one.caption
            or one.description
            or (one.has_picture and one.id not in self.descriptions)
        ]

    @cached_property
    def unplaced_figures(self) -> list[Figure]:
        """The descriptions of figures that the edition no longer shows."""
        shown = {figure.id for figure in self.figures}
        return [
            Figure(id=key, caption=caption, description=text, word=-1, page=0, unplaced=True)
            for key, (caption, text) in sorted(self.descriptions.items())
            if key not in shown
        ]


def publish(
    edition: Edition, options: EditionOptions, descriptions: Descriptions | None = None
) -> Publication:
    by_name = {source.name: source for source in edition.sources}

    def named(name: str | None) -> Source | None:
        return by_name.get(find_witness(list(by_name), name) or "")

    preferred = named(options.prefer)
    candidates = [preferred] if preferred and any(preferred.labels) else edition.sources
    least = _WELL_NUMBERED * max(map(_numbered_share, candidates), default=0)
    well_numbered = (source for source in candidates if _numbered_share(source) >= least)
    numbered = min(well_numbered, key=lambda source: source.name, default=None)
    paged = named(options.pages_from) or (numbered if numbered and any(numbered.labels) else None)
    annotated = (
        named(options.notes_from) or preferred or max(edition.sources, key=_wealth, default=None)
    )
    first = next((one.first for one in edition.blocks if one.kind in ("paragraph", "verse")), 0)
    opening = "".join(edition.words[first:][:_WORDS_IN_A_MADE_TITLE]).strip().partition("\n")[0]
    title = " ".join((options.title or "").split()) or edition.title
    return Publication(
        edition,
        title=title or opening or "Untitled",
        is_titled=bool(title),
        author=" ".join((options.author or "").split()) or edition.author,
        language=options.language or edition.language,
        paged=paged,
        annotated=annotated,
        descriptions=descriptions or {},
        pages=_pages(paged) if paged else {},
        notes=_asides(annotated, NOTES),
        captions=_asides(annotated, (CAPTION,)),
    )


def _pages(paged: Source) -> dict[int, str]:
    """As scanned if no number is printed."""
    firsts: dict[int, int] = {}
    for page, _, word in paged.pages.tolist():
        firsts.setdefault(page, word)
    counted = [str(number) for number in range(1, len(paged.labels) + 1)]
    labels = paged.labels if any(paged.labels) else counted
    return {word: label for page, word in firsts.items() if (label := labels[page])}


def _asides(source: Source | None, kinds: tuple[str, ...]) -> list[Omission]:
    return [aside for aside in (source.named_omissions if source else ()) if aside.kind in kinds]


def _unspecked(caption: str) -> str:
    """OCR reads parts of the picture too."""
    words = caption.split()
    worded = [False, *(any(map(str.isalnum, word)) for word in words), False]
    return " ".join(
        word
        for at, word in enumerate(words, 1)
        if worded[at] or word in _SIGNS or (word in _JOINTS and worded[at - 1] and worded[at + 1])
    )


def _numbered_share(source: Source) -> float:
    """How much of the edition lies on numbered pages of this witness."""
    numbered = sum(bool(source.labels[page]) for page in source.pages[:, 0].tolist())
    return numbered / len(source.pages) * source.coverage


def _wealth(source: Source) -> tuple[int, int]:
    return len(_asides(source, NOTES)), len(_asides(source, (CAPTION,)))
