"""What a reviewer is told about an edition."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from pecia.services.consensus.blocks import Block
from pecia.services.consensus.corrections import taken_together
from pecia.services.consensus.edition import Edition, Source
from pecia.services.consensus.mending.additions import chapters_of
from pecia.services.consensus.publication import Publication
from pecia.services.consensus.witnesses.kinship import newick
from pecia.shared.compute.arrays import Int64s
from pecia.shared.contracts import editions as api

_CONTEXT_WORDS = 8
_DIGITS = 4


def summary(book: Publication) -> api.EditionSummary:
    edition = book.edition
    names = [source.name for source in edition.sources]
    identity = np.array([[one.identity[name] for name in names] for one in edition.sources])
    return api.EditionSummary(
        title=book.title,
        author=book.author,
        language=book.language,
        direction="rtl" if book.right_to_left else "ltr",
        collated=edition.collated,
        words=len(edition.words),
        characters=sum(map(len, edition.words)),
        doubts=int(np.count_nonzero(edition.confidences < api.DOUBTFUL)),
        omissions=len(omitted(book)),
        pages_from=book.paged.name if book.paged else None,
        notes_from=book.annotated.name if book.annotated else None,
        witnesses=[
            api.WitnessSummary(
                name=source.name,
                characters=len(source.text),
                pages=len(source.labels),
                weight=round(source.weight, _DIGITS),
                coverage=round(source.coverage, _DIGITS),
                agreement=round(source.agreement, _DIGITS),
                identity=row.round(_DIGITS).tolist(),
            )
            for source, row in zip(edition.sources, identity, strict=True)
        ],
        rejected=[
            api.RejectedWitness(name=name, reason=why) for name, why in edition.rejected.items()
        ],
        tree=newick(names, identity) if names else ";",
        chapters=chapters_of(book),
        structure_doubts=len(edition.questions),
    )


def doubtful(edition: Edition, below: float) -> Int64s:
    """The words with less confidence than this, the worst first."""
    found = np.flatnonzero(edition.confidences < below)
    return found[np.argsort(edition.confidences[found], kind="stable")]


def doubt(edition: Edition, word: int) -> api.Doubt:
    text = edition.words[word]
    after = "".join(edition.words[word + 1 : word + 1 + _CONTEXT_WORDS])
    span = taken_together(edition, word)
    return api.Doubt(
        word=word,
        text=text.rstrip(),
        confidence=round(float(edition.confidences[word]), _DIGITS),
        before="".join(edition.words[max(word - _CONTEXT_WORDS, 0) : word]),
        after=(text[len(text.rstrip()) :] + after).rstrip(),
        readings=[_reading(source, *span) for source in edition.sources],
    )


def _reading(source: Source, first: int, end: int) -> api.WitnessReading:
    text = source.reading(first, end)
    if text is None:
        return api.WitnessReading(source.name, None, None, None)
    page = source.page_of(first)
    return api.WitnessReading(source.name, text.strip(), page + 1, source.labels[page])


def opening_words(words: Sequence[str], first: int) -> str:
    return " ".join("".join(words[first : first + _CONTEXT_WORDS]).split())


def structure_doubts(edition: Edition) -> list[api.StructureDoubt]:
    return [
        api.StructureDoubt(word, about, reason, opening_words(edition.words, word))
        for word, about, reason in edition.questions
    ]


def omitted(book: Publication) -> list[api.OmittedText]:
    """In the order of the text."""
    found = (
        api.OmittedText(source.name, kind, text, after, page + 1, source.labels[page], name)
        for source in book.edition.sources
        for kind, text, after, page, *_, name in source.named_omissions
        if name not in book.restored
    )
    return sorted(found, key=lambda one: one.word)


def blocks(book: Publication, spans: Sequence[tuple[Block, int]]) -> list[api.EditionBlock]:
    edition = book.edition
    # What was added after words that have since been struck out goes with the block before them.
    firsts = [block.first for block, _ in edition.spans()] if book.added else []
    added = defaultdict(list)
    for one in book.added if firsts else ():
        added[firsts[max(bisect_right(firsts, one.word) - 1, 0)]].append(one)
    return [
        api.EditionBlock(
            kind,
            level,
            first,
            edition.words[first:end],
            edition.confidences[first:end].astype(float).round(_DIGITS).tolist(),
            (first + np.flatnonzero(edition.italic[first:end])).tolist(),
            added[first],
        )
        for (first, kind, level), end in spans
    ]
