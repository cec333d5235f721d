"""Cut two texts into sentences of weighted words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pecia.services.alignment.paraphrase import fitted
from pecia.services.alignment.words.fitted import MOST_EVIDENCE
from pecia.services.alignment.words.letters import LETTER_MASK
from pecia.services.alignment.words.lexicon import hash_on, lexicon
from pecia.services.alignment.words.tokens import PAUSE_BEFORE, Records, read_words
from pecia.shared.compute.arrays import Float32s, Int32s, Int64s
from pecia.shared.compute.kernels import kernel
from pecia.shared.text.folding import Folding
from pecia.shared.text.sentences import sentence_starts


@dataclass(frozen=True)
class Sentences:
    """Sentence `s` is words `bounds[s]` up to `bounds[s + 1]`. Stems are small numbers."""

    text: str
    starts: Int32s
    ends: Int32s
    forms: Int32s
    stems: Int32s
    weights: Float32s
    bounds: Int64s

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def words(self, sentence: int) -> slice:
        return slice(int(self.bounds[sentence]), int(self.bounds[sentence + 1]))


def read_sentences(
    texts: tuple[str, str], spelling: Folding, ends: Sequence[Sequence[int]] | None = None
) -> tuple[Sentences, Sentences]:
    """`ends` gives the offsets at which each text's sentences end, where they are known."""
    words = read_words(*texts, lexicon(), spelling, fitted.LETTERS_A_WORD)
    both = np.concatenate([words.a, words.b])
    keys = _stem_keys(both, words.text)
    # Spellings that fold alike share the stem of the first of them.
    _, firsts, spellings = np.unique(both["spelling"], return_index=True, return_inverse=True)
    stems = np.unique(keys[firsts], return_inverse=True)[1][spellings].astype(np.int32)

    def side(number: int, own: Records, stems: Int32s) -> Sentences:
        text, starts = texts[number], np.ascontiguousarray(own["start"])
        stops = ends[number] if ends else sentence_starts(text)
        cuts = np.unique([0, *starts.searchsorted(stops).tolist(), len(own)]).tolist()
        bounds = np.array([0, *_shortened(cuts, own)], np.int64)
        weights = (own["evidence"] / MOST_EVIDENCE) ** 2
        return Sentences(text, starts, own["end"], own["form"].copy(), stems, weights, bounds)

    return side(0, words.a, stems[: len(words.a)]), side(1, words.b, stems[len(words.a) :])


def _shortened(cuts: list[int], words: Records) -> Iterator[int]:
    """The ends of the sentences, with long ones cut at a pause if they have one."""
    for start, end in pairwise(cuts):
        while end - start > fitted.LONGEST_SENTENCE:
            start += fitted.LONGEST_SENTENCE // 2
            pauses = words["marks"][start : start + fitted.LONGEST_SENTENCE // 3] & PAUSE_BEFORE
            start += int(pauses.argmax())
            yield start
        yield end


@kernel
def _stem_keys(words: Records, text: Int32s) -> Int64s:
    keys = np.zeros(len(words), np.int64)
    for index in range(len(words)):
        word = words[index]
        length = min(word.length, fitted.STEM) if word.value < 0 else word.length
        if (
            word.length == length > fitted.STEM // 2
            and text[word.first + length - 1] & LETTER_MASK == 0x73
        ):
            length -= 1  # the commonest ending of short words, in many languages
        for at in range(word.first, word.first + length):
            keys[index] = hash_on(keys[index], text[at])
    return keys
