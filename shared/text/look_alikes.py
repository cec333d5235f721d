"""Put back letters that were swapped for their look-alikes from another alphabet.

A word that mixes alphabets is read in the one that can spell all of it. A word that could be read
in several, as Russian "сор" and English "cop" can, follows the words on either side. It changes
only if it is mixed itself or stands beside such a word, so a text without mixed words never does.

`tables[OWN, point]` is a letter's alphabet, `SILENT` or 0. `tables[alphabet, point]` is the letter
that stands for it in that alphabet, or 0.
"""

import unicodedata
from functools import cache
from itertools import chain

import numpy as np

from pecia.shared.compute.arrays import Int64s, UInt16s, UInt32s
from pecia.shared.compute.kernels import inner_kernel, kernel
from pecia.shared.text.spelling import LATIN_LOOK_ALIKES, TWIN_LETTERS

OWN, LATIN, CYRILLIC, GREEK, OTHER, SILENT = range(6)
_ALPHABETS = {"Cyrillic": CYRILLIC, "Greek": GREEK}
_BLOCKS = (
    (LATIN, 0x41, 0x250),
    (LATIN, 0x1E00, 0x1F00),
    (GREEK, 0x370, 0x400),
    (GREEK, 0x1F00, 0x2000),
    (CYRILLIC, 0x400, 0x530),
    (OTHER, 0x530, 0x590),
    (OTHER, 0x13A0, 0x1400),
)
# Accents and characters without width, which do not end a word.
_SILENT = ((0xAD, 0xAE), (0x300, 0x370), (0x200B, 0x2010), (0x2060, 0x2065), (0xFEFF, 0xFF00))
_STYLED = (range(0x2126, 0x212C), range(0xFB00, 0xFB07), range(0xFF21, 0xFF5B))
# A neighbour's alphabet, or a letter that has no twin, says this many times more than one that has.
_SURE = 4
_POINTS = 1 << 16


def unmasked(characters: UInt32s, bounds: Int64s) -> UInt32s:
    """The code points of the texts that `bounds` parts; the same array if no word is mixed."""
    if not _has_mixed_word(characters, _tables()):
        return characters
    restored = characters.copy()
    _restore(restored, bounds, _tables())
    # Kernels would compile anew for an array that can be written.
    restored.flags.writeable = False
    return restored


def may_mask(character: str) -> bool:
    """True at least of every letter that is not Latin. No word is mixed without one."""
    return any(
        (one in LATIN_LOOK_ALIKES and not one.isascii())
        or any(first <= ord(one) < end for own, first, end in _BLOCKS if own != LATIN)
        for one in (character, unicodedata.normalize("NFKD", character)[0])
    )


@cache
def _tables() -> UInt16s:
    tables = np.zeros((GREEK + 1, _POINTS), np.uint16)
    for alphabet, first, end in _BLOCKS:
        letters = [
            point for point in range(first, end) if unicodedata.category(chr(point)) in ("Ll", "Lu")
        ]
        tables[OWN, letters] = alphabet
        if alphabet != OTHER:
            tables[alphabet, letters] = letters
    for first, end in _SILENT:
        tables[OWN, first:end] = SILENT
    for foreign, latin in (map(ord, pair) for pair in LATIN_LOOK_ALIKES.split()):
        tables[OWN, foreign] = tables[OWN, foreign] or OTHER
        tables[LATIN, foreign] = latin
    for name, pairs in TWIN_LETTERS.items():
        for foreign, latin in (map(ord, pair) for pair in pairs.split()):
            tables[LATIN, foreign], tables[_ALPHABETS[name], latin] = latin, foreign
    # A Greek letter stands for a Cyrillic one, and the reverse, if both are twins of one.
    for alphabet, other in ((CYRILLIC, "Greek"), (GREEK, "Cyrillic")):
        for foreign, latin in (map(ord, pair) for pair in TWIN_LETTERS[other].split()):
            tables[alphabet, foreign] = tables[alphabet, latin]
    # A letter with an accent, or in another style, goes with its plain form.
    for point in chain(*(range(first, end) for _, first, end in _BLOCKS), *_STYLED):
        first, *rest = map(ord, unicodedata.normalize("NFKD", chr(point)))
        if first != point and first < _POINTS and tables[OWN, first] % SILENT:
            own = tables[OWN, first]
            alone = all(one < _POINTS and tables[OWN, one] == SILENT for one in rest)
            tables[:, point] = tables[:, first] if alone else 0
            tables[OWN, point] = own
            if own != OTHER:
                tables[own, point] = point
    return tables


@kernel
def _has_mixed_word(characters: UInt32s, tables: UInt16s) -> bool:
    before = mixed = 0
    for at in range(len(characters)):
        own = tables[OWN, min(characters[at], _POINTS - 1)]
        if own != SILENT:
            # Without a branch, which would be mispredicted at every word.
            mixed, before = mixed | (own ^ before) * own * before, own
    return mixed != 0


@inner_kernel
def _word(characters: UInt32s, at: int, end: int, tables: UInt16s) -> tuple[int, int, int, int]:
    """The next word's start and end, and a bit for each alphabet that it has or can be read in."""
    while at < end and (characters[at] >= _POINTS or tables[OWN, characters[at]] % SILENT == 0):
        at += 1
    start, has, fits = at, 0, 1 << LATIN | 1 << CYRILLIC | 1 << GREEK
    twins = True
    while at < end and characters[at] < _POINTS and tables[OWN, characters[at]]:
        own = int(tables[OWN, characters[at]])
        if own != SILENT:
            has |= 1 << own
            twins &= _has_twin(characters[at], tables)
            for alphabet in range(LATIN, OTHER):
                if not tables[alphabet, characters[at]]:
                    fits &= ~(1 << alphabet)
        at += 1
    # Letters that are only somewhat alike, as п and n are, count only in a mixed word.
    return start, at, has, fits if twins or _is_mixed(has) else has & ~(1 << OTHER)


@inner_kernel
def _has_twin(letter: int, tables: UInt16s) -> bool:
    own = tables[OWN, letter]
    return bool(own < OTHER and tables[own, tables[LATIN, letter]] != 0)


@inner_kernel
def _is_mixed(has: int) -> bool:
    return has & (has - 1) != 0


@kernel
def _restore(characters: UInt32s, bounds: Int64s, tables: UInt16s) -> None:
    """Words in doubt wait, from `waiting`, until one that is not shows what alphabet follows."""
    for text in range(1, len(bounds)):
        at = waiting = bounds[text - 1]
        before, mixed = 0, False
        while at < bounds[text] or waiting < at:
            _, at, has, fits = _word(characters, at, bounds[text], tables)
            mixed |= _is_mixed(has) and fits != 0
            # A word of a fourth alphabet may be what it seems.
            readings = fits if _is_mixed(has) else fits | has
            if has and (not readings or _is_mixed(readings)):
                continue
            after = readings if has else 0
            if mixed:
                _settle(characters, waiting, at, before, after, tables)
            waiting, before, mixed = at, after, _is_mixed(has)


@inner_kernel
def _settle(
    characters: UInt32s, at: int, end: int, before: int, after: int, tables: UInt16s
) -> None:
    """Rewrite the words of a stretch, which words in these alphabets stand before and after."""
    while at < end:
        start, at, has, fits = _word(characters, at, end, tables)
        if not fits or (
            not _is_mixed(has) and (has & (before | after) or not fits & (before | after))
        ):
            continue
        chosen, most = 0, -1
        for alphabet in range(LATIN, OTHER):
            if fits >> alphabet & 1:
                votes = _SURE * (at - start) * ((before >> alphabet & 1) + (after >> alphabet & 1))
                for place in range(start, at):
                    if tables[OWN, characters[place]] == alphabet:
                        votes += 1 if _has_twin(characters[place], tables) else _SURE
                if votes > most:
                    chosen, most = alphabet, votes
        before = before or 1 << chosen
        for place in range(start, at):
            characters[place] = tables[chosen, characters[place]] or characters[place]
