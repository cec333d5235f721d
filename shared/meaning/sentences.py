"""Texts as sentences, each with its language and the model's pieces of its words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise, repeat
from pathlib import Path

import numpy as np
import regex

from pecia.shared.compute.arrays import LANGUAGE, Bools, Int32s, Int64s, Languages
from pecia.shared.compute.parallel import batches
from pecia.shared.meaning import fitted
from pecia.shared.meaning.model import Model
from pecia.shared.meaning.words import Speller
from pecia.shared.progress import report
from pecia.shared.text.held import HeldText
from pecia.shared.text.language_runs import Identifier, sentence_languages, unpacked_identifier
from pecia.shared.text.sentences import sentence_starts

# Raise it when `read_sentences` gives something else, so that stored sentences are read again.
FORMAT = 2
# In characters. Anything shorter is a number or a stray stop, and begins the next sentence.
_SHORTEST, _LONGEST = 8, 480
# Where a sentence that is too long is cut: at the first kind that it has near its middle.
_PAUSES = [
    regex.compile(one) for one in (r"[.;:!?·；：]\s+|；", r"[,،]\s+|[，、]", r"\n", r"\s", "(?s).")
]
# Thai and Lao end a sentence with a bare space, as they do a clause. Armenian's stop is often
# typed as a colon. Either is taken for an end, this far from the last one.
_UNMARKED_END = regex.compile(r"(?<=[\p{Thai}\p{Lao}])\s+(?=\w)|(?<=\p{Armenian}:)\s+")
_SHORTEST_UNMARKED = 50
# Three letters in a row, or those of a script whose words may be shorter.
_READABLE = regex.compile(r"[\p{L}\p{M}]{3,}|\p{Lo}+")
_BATCH = 1 << 19


@dataclass(frozen=True)
class Sentences:
    """Sentence `s` is characters `spans[s, 0]:spans[s, 1]` of text `texts[s]`, and has the pieces
    `pieces[bounds[s]:bounds[s + 1]]`, of which `begins` marks the first of each word.

    They are in order, and no text's depend on another's.
    """

    texts: Int32s
    spans: Int64s
    languages: Languages
    pieces: Int32s
    begins: Bools
    bounds: Int64s

    def __len__(self) -> int:
        return len(self.texts)


def read_sentences(model: Model, texts: Sequence[HeldText]) -> Sentences:
    speller, identifier = Speller(model), identifier_of(model)
    spans: list[Int64s] = []
    languages, spelled = [np.empty(0, LANGUAGE)], [speller.pieces([])]
    for batch in batches([len(text) for text in texts], _BATCH):
        sentences = []
        for place in batch:
            text = texts[place][:]
            found = sentence_spans(text)
            own = [_legible(text[start:end]) for start, end in found]
            spans.append(np.array(found, np.int64).reshape(-1, 2))
            languages.append(sentence_languages(identifier, own))
            sentences += own
        spelled.append(speller.pieces(sentences))
        report("Reading sentences", batch.stop, len(texts))
    pieces, begins, counts = map(np.concatenate, zip(*spelled, strict=True))
    return Sentences(
        np.repeat(np.arange(len(texts), dtype=np.int32), [len(one) for one in spans]),
        np.concatenate([np.empty((0, 2), np.int64), *spans]),
        np.concatenate(languages),
        pieces,
        begins,
        np.append(0, counts.cumsum()),
    )


def identifier_of(model: Model) -> Identifier:
    """It is kept unpacked beside the model, or it would take longer than comparing two articles."""

    def keep(folder: Path) -> None:
        for name, array in unpacked_identifier()._asdict().items():
            np.save(folder / f"{name}.npy", array)

    return Identifier(*model.mapped("languages-1", keep, Identifier._fields))


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Sentences of a length that can be compared, without the spaces round them."""
    starts = [0]
    unmarked = [(end.end(), _SHORTEST_UNMARKED) for end in _UNMARKED_END.finditer(text)]
    for start, shortest in sorted([*zip(sentence_starts(text), repeat(_SHORTEST)), *unmarked]):
        if start - starts[-1] >= shortest:
            starts.append(start)
    return list(chain.from_iterable(map(partial(_cut, text), pairwise([*starts, len(text)]))))


def _legible(sentence: str) -> str:
    """Nothing, for figures and specks. They have no language, and resemble all others."""
    readable = sum(map(len, _READABLE.findall(sentence)))
    return sentence if readable >= fitted.LEGIBLE * len("".join(sentence.split())) else ""


def _cut(text: str, span: tuple[int, int]) -> Iterator[tuple[int, int]]:
    start, end = span
    while start < end:
        stop = end
        if end - start > _LONGEST:
            middle, reach = start + min((end - start) // 2, 2 * _LONGEST // 3), _LONGEST // 3
            near = ([*one.finditer(text, middle - reach, middle + reach)] for one in _PAUSES)
            stop = min(
                (one.end() for one in next(filter(None, near))), key=lambda at: abs(at - middle)
            )
        if bare := (sentence := text[start:stop]).strip():
            first = stop - len(sentence.lstrip())
            yield first, first + len(bare)
        start = stop
