"""Word vectors as Pecia keeps them: by folded word, and by subword for words never seen."""

import io
import zipfile
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pecia.services.alignment.words.letters import LETTER_MASK, LONGEST_WORD
from pecia.services.alignment.words.similarity import Meanings
from pecia.services.alignment.words.tokens import Words
from pecia.shared.contracts.vectors import MAX_DIMENSIONS

_LONGEST_SUBWORD = 8


def subwords_of(word: str, shortest: int, longest: int) -> list[str]:
    """As fastText cuts them, with the word's ends marked."""
    marked = f"<{word[:LONGEST_WORD]}>"
    sizes = range(shortest, longest + 1)
    return [marked[at : at + size] for size in sizes for at in range(len(marked) - size + 1)]


class Vectors:
    """`table` has a row for each of `words`, and then one for each of `subwords`."""

    def __init__(self, words: Sequence[str], subwords: Sequence[str], table: NDArray[Any]) -> None:
        self.words = {word: row for row, word in enumerate(words)}
        self.subwords = {subword: row for row, subword in enumerate(subwords, len(words))}
        self.table = table.astype(np.float16, copy=False)
        sizes = {min(len(subword), _LONGEST_SUBWORD) for subword in subwords}
        self.subword_sizes = min(sizes, default=1), max(sizes, default=0)

    def meanings(self, words: Words, alpha: float) -> Meanings:
        records = np.concatenate([words.a, words.b])
        forms, rows = np.unique(records["form"], return_inverse=True)
        letters = (words.text & LETTER_MASK).tobytes().decode("utf-32-le", "surrogatepass")
        vectors = np.zeros((len(forms), self.table.shape[1]), np.float32)
        for row, (first, length) in enumerate(records[["first", "length"]][forms].tolist()):
            word = letters[first : first + length]
            if word in self.words:
                vectors[row] = self.table[self.words[word]]
            else:
                known = map(self.subwords.get, subwords_of(word, *self.subword_sizes))
                vectors[row] = self.table[list(filter(None, known))].sum(0, np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
        return Meanings(vectors, rows.astype(np.int32), float(alpha))

    def packed(self) -> bytes:
        stream = io.BytesIO()
        names = (
            "\n".join(one).encode(errors="surrogatepass") for one in (self.words, self.subwords)
        )
        words, subwords = (np.frombuffer(one, np.uint8) for one in names)
        np.savez(stream, words=words, subwords=subwords, table=self.table)
        return stream.getvalue()


def unpacked(content: bytes) -> Vectors:
    """Raises ValueError for anything that `packed` did not write."""
    try:
        with np.load(io.BytesIO(content)) as arrays:
            if sum(member.file_size for member in arrays.zip.infolist()) > len(content):
                raise ValueError("it is compressed")
            names = (
                arrays[name].tobytes().decode(errors="surrogatepass")
                for name in ("words", "subwords")
            )
            words, subwords = (list(filter(None, one.split("\n"))) for one in names)
            table = arrays["table"]
    except (KeyError, TypeError, EOFError, MemoryError, zipfile.BadZipFile) as error:
        raise ValueError("it is damaged") from error
    if table.dtype != np.float16 or table.ndim != 2 or len(table) != len(words) + len(subwords):
        raise ValueError("its table does not fit its words")
    if not (words and 0 < table.shape[1] <= MAX_DIMENSIONS and np.isfinite(table).all()):
        raise ValueError(f"it must have words, and 1 to {MAX_DIMENSIONS} finite numbers for each")
    return Vectors(words, subwords, table)
