"""An edition as it goes out: its title, language, chapters, page numbers, notes and figures."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from pecia.services.consensus.edition import Edition, Omission, Source
from pecia.services.consensus.requests import find_witness
from pecia.services.consensus.symbols import code_points, is_right_to_left
from pecia.shared.contracts.edition_review import Figure
from pecia.shared.contracts.editions import Chapter, EditionOptions
from pecia.shared.pages.lines import CAPTION, NOTE

# A reviewer's caption and description, by the figure's id.
Descriptions = Mapping[str, tuple[str, str]]

_NOTES = (NOTE, "marginalia")
_WORDS_IN_A_MADE_TITLE = 6
# Of the share of numbered pages in the best numbered witness.
_WELL_NUMBERED = 0.8


@dataclass(frozen=True)
class Publication:
    edition: Edition
    title: str
    author: str | None
    language: str
    paged: Source | None
    annotated: Source | None
    descriptions: Descriptions

    @cached_property
    def right_to_left(self) -> bool:
        return is_right_to_left(code_points("".join(self.edition.words[:20_000])))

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
    def pages(self) -> dict[int, str]:
        """Page numbers by the word that the page begins with; as scanned if none is printed."""
        if self.paged is None:
            return {}
        labels: dict[str, int] = {}
        for page, _, word in self.paged.pages.tolist():
            if label := self.paged.labels[page] if self.printed_numbers else str(page + 1):
                # A second volume counts from 1 again, so the label alone is no key.
                labels[f"{page} {label}"] = labels.get(f"{page} {label}", word)
        return {word: key.partition(" ")[2] for key, word in labels.items()}

    @cached_property
    def notes(self) -> list[Omission]:
        return list(_asides(self.annotated, _NOTES))

    @cached_property
    def figures(self) -> list[Figure]:
        figures, seen = [], Counter[tuple[int, str]]()
        for aside in _asides(self.annotated, (CAPTION,)):
            assert self.annotated
            seen[aside.page, aside.text] += 1
            place = (self.annotated.name, aside.page, aside.text, seen[aside.page, aside.text])
            key = hashlib.sha256(ascii(place).encode()).hexdigest()[:12]
            caption, description = self.descriptions.get(key, (_unspecked(aside.text), ""))
            figures.append(
                Figure(
                    id=key,
                    caption=caption,
                    description=description,
                    word=aside.after,
                    page=aside.page + 1,
                    label=self.annotated.labels[aside.page],
                )
            )
        return figures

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
    return Publication(
        edition,
        title=" ".join((options.title or "").split()) or edition.title or opening or "Untitled",
        author=" ".join((options.author or "").split()) or edition.author,
        language=options.language or edition.language,
        paged=paged,
        annotated=annotated,
        descriptions=descriptions or {},
    )


def _asides(source: Source | None, kinds: tuple[str, ...]) -> Iterator[Omission]:
    return (aside for aside in (source.omissions if source else ()) if aside.kind in kinds)


def _unspecked(caption: str) -> str:
    """OCR reads parts of the picture too."""
    return " ".join(word for word in caption.split() if word == "&" or any(map(str.isalnum, word)))


def _numbered_share(source: Source) -> float:
    """How much of the edition lies on numbered pages of this witness."""
    numbered = sum(bool(source.labels[page]) for page in source.pages[:, 0].tolist())
    return numbered / len(source.pages) * source.coverage


def _wealth(source: Source) -> tuple[int, int]:
    return len(list(_asides(source, _NOTES))), len(list(_asides(source, (CAPTION,))))
