"""Cut text into a model's word pieces, with tables that are mapped from disk.

The `tokenizers` library takes 1.4 s to load LaBSE's vocabulary, which is most of what a comparison
of two articles may cost. Tests hold this to the same pieces.
"""

import json
import string
import sys
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pecia.shared.compute.kernels import inner_kernel, kernel, lean_kernel

# What a character is to a word.
_LETTER, _SPACE, _IGNORED, _WORD_ALONE = range(4)
# A piece that begins a word is looked up with this before it.
_WORD_START = ord(" ")
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
# BERT's own limit, past which a word is unknown.
_LONGEST_WORD = 100
# SentencePiece's own: an unknown character scores this much under the rarest piece.
_UNKNOWN_PENALTY = 10
# The blocks whose characters BERT takes for words.
_HAN = (
    (0x3400, 0x4DBF),
    (0x4E00, 0x9FFF),
    (0xF900, 0xFAFF),
    (0x20000, 0x2A6DF),
    (0x2A700, 0x2B81F),
    (0x2B920, 0x2CEAF),
    (0x2F800, 0x2FA1F),
)


class Pieces(NamedTuple):
    """Text `i` has the pieces `ids[bounds[i] : bounds[i + 1]]`."""

    ids: NDArray[np.int32]
    bounds: NDArray[np.int64]


class _Tables(NamedTuple):
    kinds: NDArray[np.int8]  # of each code point
    hashes: NDArray[np.uint64]  # open addressing, where 0 is free
    ids: NDArray[np.int32]  # beside `hashes`
    scores: NDArray[np.float32]  # of each piece; none if the longest piece wins


class Tokenizer:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._rules: dict[str, Any] = json.loads((folder / "rules.json").read_bytes())
        self._tables = _Tables(
            *(np.asarray(np.load(folder / f"{name}.npy", "r")) for name in _Tables._fields)
        )
        # The pieces that the encoder expects before and after a text.
        self.first: int = self._rules["first"]
        self.last: int = self._rules["last"]

    def vocabulary(self) -> list[str]:
        """Each piece's text: "##" comes before one that continues a word, and special is empty."""
        pieces: list[str] = json.loads((self._folder / "vocabulary.json").read_bytes())
        return pieces

    def pieces(self, texts: Sequence[str], *, with_unknown: bool = False) -> Pieces:
        """What the model has no pieces for is left out, or becomes its piece for the unknown."""
        normal = [self._normal(text) for text in texts]
        ends = np.cumsum([len(text) + 1 for text in normal], dtype=np.int64)
        codes = np.frombuffer(" ".join([*normal, ""]).encode("utf-32-le", "replace"), np.uint32)
        unknown = self._rules["unknown"] if with_unknown else -1
        return Pieces(*_cut_texts(codes, ends, *self._tables, self._rules["longest"], unknown))

    def _normal(self, text: str) -> str:
        if form := self._rules["form"]:
            text = unicodedata.normalize(form, text)
        return text.lower() if self._rules["lowercase"] else text


def save_tokenizer(described: dict[str, Any], folder: Path) -> int:
    """Write the tables for the content of a `tokenizer.json`, and return how many pieces it has."""
    model, normalizer = described["model"], described["normalizer"]
    special = {token["content"]: token["id"] for token in described["added_tokens"]}
    by_score = "unk_id" in model  # older files do not state their type
    if by_score:
        names, scores = zip(*model["vocab"], strict=True)
        pieces = [name[1:] if name.startswith("▁") else f"##{name}" for name in names]
        rules = {"form": "NFKC", "lowercase": False, "unknown": model["unk_id"]}
    elif "max_input_chars_per_word" in model:
        names, scores = tuple(sorted(model["vocab"], key=model["vocab"].get)), ()
        pieces, strips = list(names), normalizer["strip_accents"]
        rules = {
            "form": "NFD" if (normalizer["lowercase"] if strips is None else strips) else None,
            "lowercase": normalizer["lowercase"],
            "unknown": special[model["unk_token"]],
        }
    else:
        raise ValueError("its tokenizer is neither WordPiece nor Unigram")
    keys = [piece[2:] if piece.startswith("##") else f" {piece}" for piece in pieces]
    for number in special.values():
        pieces[number] = keys[number] = ""
    first, last = ("[CLS]", "[SEP]") if "[CLS]" in special else ("<s>", "</s>")
    rules |= {"first": special[first], "last": special[last], "longest": max(map(len, keys))}

    codes = np.frombuffer("".join(keys).encode("utf-32-le"), np.uint32)
    hashes, ids = _hash_table(codes, np.cumsum([len(key) for key in keys], dtype=np.int64))
    scored = np.array([*scores, min(scores) - _UNKNOWN_PENALTY] if by_score else [], np.float32)
    kinds = _kinds(splits_words=not by_score, strips_accents=rules["form"] == "NFD")
    folder.mkdir()
    for name, table in _Tables(kinds, hashes, ids, scored)._asdict().items():
        np.save(folder / name, table)
    (folder / "rules.json").write_text(json.dumps(rules))
    (folder / "vocabulary.json").write_bytes(json.dumps(pieces, ensure_ascii=False).encode())
    return len(pieces)


def _kinds(*, splits_words: bool, strips_accents: bool) -> NDArray[np.int8]:
    categories = np.array([unicodedata.category(chr(code)) for code in range(sys.maxunicode + 1)])
    kinds = np.full(len(categories), _LETTER, np.int8)
    kinds[np.isin(categories, ["Cc", "Mn"] if strips_accents else ["Cc"])] = _IGNORED
    kinds[np.char.startswith(categories, "Z")] = _SPACE
    kinds[list(b"\t\n\r")] = _SPACE
    if splits_words:
        kinds[np.isin(categories, ["Cf", "Co"])] = kinds[0xFFFD] = _IGNORED
        kinds[np.char.startswith(categories, "P")] = _WORD_ALONE
        kinds[list(string.punctuation.encode())] = _WORD_ALONE
        for low, high in _HAN:
            kinds[low : high + 1] = _WORD_ALONE
    else:
        kinds[list(map(ord, "\f\u200b\u200c\u200d\u200e\u200f\ufeff\ufffd▁"))] = _SPACE
    return kinds


@lean_kernel
def _extended(hashed: np.uint64, code: np.uint32) -> np.uint64:
    mixed = (hashed + np.uint64(code) + np.uint64(1)) * _MULTIPLIER
    return mixed ^ (mixed >> np.uint64(32))


@lean_kernel
def _slot(hashes: NDArray[np.uint64], hashed: np.uint64) -> int:
    """Where the hash is, or would be put."""
    slot = int(np.int64(hashed >> np.uint64(1))) & (len(hashes) - 1)
    while hashes[slot] != 0 and hashes[slot] != hashed:
        slot = (slot + 1) & (len(hashes) - 1)
    return slot


@kernel
def _hash_table(
    codes: NDArray[np.uint32], ends: NDArray[np.int64]
) -> tuple[NDArray[np.uint64], NDArray[np.int32]]:
    """Piece `i` ends at `codes[ends[i]]`. Free slots have the id -1."""
    size = 2
    while size < 2 * len(ends):
        size *= 2
    hashes, ids = np.zeros(size, np.uint64), np.full(size, -1, np.int32)
    start = 0
    for piece, end in enumerate(ends):
        hashed = np.uint64(0)
        for at in range(start, end):
            hashed = _extended(hashed, codes[at])
        if end > start:
            slot = _slot(hashes, hashed)
            hashes[slot], ids[slot] = hashed, piece
        start = end
    return hashes, ids


@kernel
def _cut_texts(
    codes: NDArray[np.uint32],
    ends: NDArray[np.int64],
    kinds: NDArray[np.int8],
    hashes: NDArray[np.uint64],
    ids: NDArray[np.int32],
    scores: NDArray[np.float32],
    longest: int,
    unknown: int,
) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """`codes` holds the texts, each followed by a space, up to its entry of `ends`."""
    found, bounds = np.empty(len(codes), np.int32), np.zeros(len(ends) + 1, np.int64)
    word, length = np.empty(len(codes) + 1, np.uint32), 1
    word[0] = _WORD_START
    count = text = 0
    for at, code in enumerate(codes):
        kind = kinds[code]
        if kind == _IGNORED:
            continue
        if length > 1 and (kind != _LETTER or kinds[word[1]] == _WORD_ALONE):
            if len(scores):
                cut = _likeliest_pieces(word[:length], hashes, ids, scores, longest, found[count:])
            else:
                cut = _longest_pieces(word[:length], hashes, ids, longest, found[count:])
            for piece in found[count : count + cut]:
                if piece >= 0 or unknown >= 0:
                    found[count] = piece if piece >= 0 else unknown
                    count += 1
            length = 1
        if kind != _SPACE:
            word[length] = code
            length += 1
        if at + 1 == ends[text]:
            text += 1
            bounds[text] = count
    return found[:count].copy(), bounds


@lean_kernel
def _longest_pieces(
    word: NDArray[np.uint32],
    hashes: NDArray[np.uint64],
    ids: NDArray[np.int32],
    longest: int,
    found: NDArray[np.int32],
) -> int:
    """WordPiece. Writes the pieces to `found`, or -1 for the whole word, and returns how many."""
    start = count = 0
    while start < len(word):
        hashed, piece, end = np.uint64(0), -1, 0
        for at in range(start, min(len(word), start + longest)):
            hashed = _extended(hashed, word[at])
            longer = ids[_slot(hashes, hashed)]
            if longer >= 0:
                piece, end = longer, at + 1
        if piece < 0 or len(word) > _LONGEST_WORD + 1:
            found[0] = -1
            return 1
        found[count] = piece
        start, count = end, count + 1
    return count


@inner_kernel
def _likeliest_pieces(
    word: NDArray[np.uint32],
    hashes: NDArray[np.uint64],
    ids: NDArray[np.int32],
    scores: NDArray[np.float32],
    longest: int,
    found: NDArray[np.int32],
) -> int:
    """Unigram. As above, with -1 for each run of unknown characters, which has the last score."""
    best = np.full(len(word) + 1, -np.inf)
    first_piece, first_end = np.empty(len(word), np.int32), np.empty(len(word), np.int64)
    best[-1] = 0
    for start in range(len(word) - 1, -1, -1):
        hashed = np.uint64(0)
        for at in range(start, min(len(word), start + longest)):
            hashed = _extended(hashed, word[at])
            piece = ids[_slot(hashes, hashed)]
            if (piece >= 0 or at == start) and scores[piece] + best[at + 1] > best[start]:
                best[start] = scores[piece] + best[at + 1]
                first_piece[start], first_end[start] = piece, at + 1
    start = count = 0
    while start < len(word):
        if not (first_piece[start] < 0 and count and found[count - 1] < 0):
            found[count] = first_piece[start]
            count += 1
        start = first_end[start]
    return count
