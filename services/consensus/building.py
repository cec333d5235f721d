"""Build an edition: fit the model to the witnesses, read its mode, and set the text."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from pecia.services.consensus.blocks import endings
from pecia.services.consensus.edition import Edition, Omission, Source
from pecia.services.consensus.model.confusions import SUSPECT
from pecia.services.consensus.model.decoding import Reading, agreement, read_with_priors
from pecia.services.consensus.model.fitting import ABSENT, Columns, fit
from pecia.services.consensus.preparation import RECIPES, WitnessSet, gather
from pecia.services.consensus.symbols import SOFT, text_of
from pecia.services.consensus.text.broken_words import join_broken_words, part_at_conjunctions
from pecia.services.consensus.text.confidence import confidences
from pecia.services.consensus.text.headings import restore_headings
from pecia.services.consensus.text.omissions import omissions
from pecia.services.consensus.text.phrases import foreign_phrases
from pecia.services.consensus.text.structure import italics, structure
from pecia.services.consensus.text.title_page import title_and_author
from pecia.services.consensus.text.typography import set_words
from pecia.services.consensus.text.variants import prefer, undo_blends, undo_digits
from pecia.services.consensus.text.words import Words, words_of
from pecia.services.consensus.witnesses.marks import CERTAIN, ITALIC
from pecia.services.consensus.witnesses.scaffold import window_spans
from pecia.shared.compute.arrays import Float64s
from pecia.shared.contracts.documents import Document
from pecia.shared.errors import BadInputError
from pecia.shared.progress import report
from pecia.shared.text.language import guess_language, language_tag

# Without priors, the log odds of a column on which all the witnesses agree.
_UNANIMOUS = 16


def build(documents: Sequence[Document], method: str, preferred: str | None = None) -> Edition:
    copies = gather(documents, preferred)
    names = [witness.name for witness in copies.witnesses]
    if preferred is not None and preferred not in names:
        reason = copies.rejected[preferred]
        raise BadInputError(f"{preferred} was left out ({reason}).", field="prefer")
    by_name = {document.id: document for document in documents}
    used = sorted((by_name[name] for name in names), key=lambda one: one.id != preferred)
    words = _read(copies, method)
    report("Setting the text")
    restore_headings(words)
    if method == "priors":
        undo_blends(words)
        undo_digits(words)
        join_broken_words(words)
    if preferred is not None:
        prefer(words, names.index(preferred))
    part_at_conjunctions(words)
    weights = copies.weights(method)
    blocks, new_line, questions = structure(words, weights, copies.kin.independence())
    left_out, more_questions = omissions(words)
    breaks = dict.fromkeys((np.flatnonzero(new_line) - 1).tolist(), "\n")
    breaks |= endings(blocks) | {len(words.texts) - 1: "\n"}
    habits = [one.habits for one in copies.witnesses if preferred in (None, one.name)]
    title, author = title_and_author(copies.witnesses, words.vocabulary)
    italic = italics(words, weights)
    language = _commonest(language_tag(one.language) for one in used if one.language)
    language = language or guess_language(text_of(copies.scaffold).replace(SOFT, ""))
    return Edition(
        words=set_words(words.texts, breaks, habits),
        confidences=confidences(words, copies.kin.independence()),
        italic=italic,
        blocks=blocks,
        sources=[
            _source(words, at, by_name[name], weights[at], copies.kin.identity[at], left_out[at])
            for at, name in enumerate(names)
        ],
        collated=len(names) > 1,
        rejected=dict(sorted(copies.rejected.items())),
        title=_commonest(one.title for one in used) or title,
        author=_commonest(one.metadata.get("author") for one in used) or author,
        language=language,
        phrases=foreign_phrases(words, italic, [block.first for block in blocks], language),
        questions=sorted(questions + more_questions),
    )


def _read(copies: WitnessSet, method: str) -> Words:
    alphabet, weights = copies.alphabet, copies.weights(method)
    texts = [witness.codes for witness in copies.witnesses]
    _, spans = window_spans(copies.scaffold, texts, alphabet.bits)
    spans = spans[(spans[:, :, 0] != ABSENT).any(axis=1)]
    columns = fit(
        [alphabet.encode(text) for text in texts], spans, weights, alphabet, RECIPES[method]
    )
    if method == "priors":
        reading = _with_priors(columns, copies)
    else:
        share = agreement(columns.seen, columns.mode, weights)
        reading = Reading(columns.mode, _UNANIMOUS * (2 * share - 1))
    return words_of(columns, reading, alphabet, copies.witnesses)


def _with_priors(columns: Columns, copies: WitnessSet) -> Reading:
    trust = [one.marks % ITALIC + one.suspects() * np.uint8(SUSPECT) for one in copies.witnesses]
    # GAP and ABSENT index the two entries at the end.
    table = np.concatenate([*trust, np.full(2, CERTAIN, np.uint8)])[columns.matched]
    return read_with_priors(
        columns, table, copies.weights("priors"), copies.kin.independence(), copies.alphabet
    )


def _source(
    words: Words,
    index: int,
    document: Document,
    weight: float,
    identity: Float64s,
    left_out: list[Omission],
) -> Source:
    witness = words.witnesses[index]
    offsets = np.append(0, witness.page_starts())
    pages = [witness.page_at(offset) for offset in offsets]
    parts = (document.title, document.metadata.get("publisher"), document.date)
    present = words.starts[index] >= 0
    return Source(
        name=witness.name,
        description=", ".join(str(part) for part in (*parts, witness.name) if part),
        text=text_of(witness.codes),
        starts=words.starts[index],
        ends=words.ends[index],
        pages=np.stack([pages, offsets, words.at(index, offsets)], axis=1).astype(np.int32),
        labels=witness.labels,
        omissions=left_out,
        weight=float(weight),
        agreement=float(words.agrees[index].sum() / max(present.sum(), 1)),
        identity={
            one.name: float(share) for one, share in zip(words.witnesses, identity, strict=True)
        },
    )


def _commonest(values: Iterable[object]) -> str | None:
    counts = Counter(value for value in values if isinstance(value, str) and value.strip())
    return counts.most_common(1)[0][0] if counts else None
