"""What each method makes of a text: its letters, its signature and its similarity to others."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np

from pecia.services.clustering import fitted
from pecia.services.clustering.letters import SPREAD, Letters
from pecia.services.clustering.minhash import Signatures, bands_for, sign
from pecia.services.clustering.numbers import fold_with_numbers
from pecia.services.clustering.shingles import Shingling
from pecia.services.clustering.similarity import EditSimilarity, Jaccard
from pecia.shared.compute.arrays import Float64s, Int64s
from pecia.shared.contracts.cluster_options import ClusterOptions
from pecia.shared.text.alphabet import code_points, letter_code
from pecia.shared.text.folding import folding

# The paper's signature, and the settings that it found best.
_PAPER_VALUES = 64
_PAPER_SHINGLE = 4
_PAPER_THRESHOLD = 0.2
_REMEMBERED_SHINGLES = 1 << 18


@dataclass(frozen=True)
class AverageLink:
    options: ClusterOptions
    # Certainty compares every pair in clusters of up to this many forms.
    exact_forms = 64

    @property
    def threshold(self) -> float | None:
        """None where each group sets its own."""
        by_edit = self.options.measure == "edit"
        return self.options.threshold or (fitted.EDIT_THRESHOLD if by_edit else None)

    @property
    def lenient(self) -> bool:
        """Whether long texts are candidates at a lower Jaccard similarity than short ones."""
        by_edit = self.options.measure == "edit"
        return not self.options.shingle and (by_edit or not self.threshold)

    @property
    def aligns(self) -> bool:
        """Whether paragraphs and longer texts are aligned: only if the user sets no measure."""
        return not (self.threshold or self.options.shingle)

    def weakest(self, lengths: Int64s) -> Float64s:
        """The least similarity of a link that is worth keeping, for texts of these lengths."""
        if self.threshold:
            return np.full(len(lengths), self.threshold)
        return self.weakest_jaccard(lengths)

    def weakest_jaccard(self, lengths: Int64s) -> Float64s:
        short = self._weakest_short_jaccard
        return np.where(
            self.lenient & (lengths >= fitted.LONG_TEXT), min(short, fitted.LONG_THRESHOLD), short
        )

    @property
    def _weakest_short_jaccard(self) -> float:
        weakest = self.threshold or fitted.WEAKEST_LINK
        if self.options.measure == "jaccard":
            return weakest
        # Edits that fall at random leave a shingle of three letters whole this often.
        whole = weakest**3
        return max(whole / (2 - whole), min(fitted.WEAKEST_EDIT_CANDIDATE, weakest / 2))

    def letters(self, texts: Sequence[str]) -> Letters:
        return fold_with_numbers(folding(self.options), texts)

    def sign(self, letters: Letters) -> Signatures:
        bands = bands_for(self._weakest_short_jaccard if self.threshold else fitted.LONE_THRESHOLD)
        return sign(letters, Shingling(self.options.shingle), bands, self.lenient)

    def measure(self, letters: Letters) -> Jaccard | EditSimilarity:
        if self.options.measure == "edit":
            return EditSimilarity(letters)
        return Jaccard(Shingling(self.options.shingle).sets(letters))


@dataclass(frozen=True)
class CorpusClues:
    """Lemay, Bentein and Lefever's method. Its signatures and its bands are datasketch's."""

    options: ClusterOptions
    exact_forms = 1000
    aligns = False

    @property
    def threshold(self) -> float:
        return self.options.threshold or _PAPER_THRESHOLD

    @property
    def shingle(self) -> int:
        return self.options.shingle or _PAPER_SHINGLE

    def prepared(self, text: str) -> str:
        import regex

        options = self.options
        if not options.keep_case:
            text = text.lower()
        if not options.keep_diacritics:
            text = regex.sub(r"\p{Mn}+", "", unicodedata.normalize("NFD", text))
        if not options.keep_punctuation:
            text = regex.sub(r"[\p{P}\p{S}]+", "", text)
        return " ".join(unicodedata.normalize("NFC", text).split())

    def letters(self, texts: Sequence[str]) -> Letters:
        prepared = [self.prepared(text) for text in texts]
        joined = re.sub("[^\0-\uffff]", lambda one: chr(letter_code(one[0])), "".join(prepared))
        return Letters(code_points(joined).astype(np.uint16), np.cumsum([0, *map(len, prepared)]))

    def sign(self, letters: Letters) -> Signatures:
        from datasketch import MinHash

        size = self.shingle
        sets = (
            {text[at : at + size] for at in range(max(len(text) - size + 1, 1))}
            for text in letters.strings()
        )
        signed = MinHash.generator(sets, num_perm=_PAPER_VALUES, hashfunc=_shingle_hash())
        values = np.array([one.hashvalues for one in signed], np.uint64).reshape(-1, _PAPER_VALUES)
        bands = _paper_bands(self.threshold)
        keys = np.zeros((len(bands), len(values)), np.uint64)
        for key, (start, end) in zip(keys, bands, strict=True):
            for column in values.T[start:end]:
                key[:] = (key ^ key >> 32 ^ column) * SPREAD
        return Signatures(np.arange(len(values)), keys, np.empty(0, np.uint64))

    def measure(self, letters: Letters) -> Jaccard:
        return Jaccard(Shingling(self.shingle, padded=False).sets(letters))


@dataclass(frozen=True)
class ByMeaning:
    """The model reads a text as it is written, so its letters are its UTF-16. Nothing is signed."""

    options: ClusterOptions
    exact_forms = 32
    aligns = False

    @property
    def threshold(self) -> float:
        return self.options.threshold or fitted.MEANING_THRESHOLD

    def letters(self, texts: Sequence[str]) -> Letters:
        written = (" ".join(text.split()) * any(map(str.isalnum, text)) for text in texts)
        encoded = [text.encode("utf-16-le", "replace") for text in written]
        codes = np.frombuffer(bytearray().join(encoded), "<u2")
        return Letters(codes, np.cumsum([0, *map(len, encoded)]) // 2)

    def sign(self, letters: Letters) -> Signatures:
        return Signatures(
            np.empty(0, np.int64), np.empty((0, 0), np.uint32), np.empty(0, np.uint64)
        )


ByLetters = AverageLink | CorpusClues
Method = ByLetters | ByMeaning


def method_for(given: ClusterOptions) -> Method:
    # A request holds its texts too, which must not travel with every task.
    options = ClusterOptions(**given.model_dump(include=set(ClusterOptions.model_fields)))
    if options.meaning:
        return ByMeaning(options)
    return CorpusClues(options) if options.method == "corpusclues" else AverageLink(options)


@cache
def _shingle_hash() -> Any:
    from datasketch.hashfunc import sha1_hash32

    @lru_cache(_REMEMBERED_SHINGLES)
    def shingle_hash(shingle: str) -> Any:
        return sha1_hash32(shingle.encode("utf-8", "surrogatepass"))

    return shingle_hash


@lru_cache(64)
def _paper_bands(threshold: float) -> list[tuple[int, int]]:
    from datasketch import MinHashLSH

    try:
        return list(MinHashLSH(threshold=threshold, num_perm=_PAPER_VALUES).hashranges)
    except ValueError:
        # Near 1 its best choice is a single band, which it then refuses.
        return list(MinHashLSH(num_perm=_PAPER_VALUES, params=(2, _PAPER_VALUES // 2)).hashranges)
