"""The evidence that one word stands for several: a split, an acronym or a number."""

from typing import Any

import numpy as np

from pecia.services.alignment.words import fitted
from pecia.services.alignment.words.edges import (
    ACRONYM,
    BARE_ACRONYM,
    JOINED,
    NUMBER,
)
from pecia.services.alignment.words.letters import (
    EDIT,
    LONGEST_WORD,
    SPELLINGS,
    Letters,
    common_start,
    distance,
    letters_in_order,
)
from pecia.services.alignment.words.lexicon import (
    FUNCTION_WORD,
    SHORT_FORM,
    Entries,
    hash_on,
    pair_key,
    slot_of,
)
from pecia.services.alignment.words.numbers import NO_NUMBER, phrase_length
from pecia.services.alignment.words.single import NO_EVIDENCE
from pecia.services.alignment.words.tokens import (
    CAPITALS,
    INNER_SIGN,
    SIGN,
    Records,
)
from pecia.shared.compute.arrays import Int32s, Int64s
from pecia.shared.compute.bits import count_bits
from pecia.shared.compute.kernels import lean_kernel

MOST_WORDS = 8
_LONGEST_ACRONYM = 10


@lean_kernel
def _contracts(word: Any, opening: Any, closing: Any, text: Int32s) -> bool:
    """Whether `word` is one of two words in full, and the far end of the other."""
    start = common_start(text, word.first, opening.first, min(word.length, opening.length))
    kept = opening.length if start == opening.length else word.length - closing.length
    rest = word.length - kept
    if not (0 < kept <= start and 0 < rest <= closing.length):
        return False
    same = common_start(text, word.first + kept, closing.first + closing.length - rest, rest)
    return same == rest  # type: ignore[no-any-return]


@lean_kernel
def _joined(
    word: Any, parts: Records, start: int, text: Int32s, letters: Letters, grid: Int64s
) -> tuple[int, float]:
    """How many words from `start` are `word` with spaces in it, and the evidence."""
    count, best, opening = 0, NO_EVIDENCE, parts[start]
    length, sounds, shape = opening.length, opening.sounds, opening.shape
    slack = 1 + word.length // 4
    for at in range(start + 1, len(parts)):
        part = parts[at]
        length, sounds, shape = length + part.length, sounds | part.sounds, shape | part.shape
        if at == start + 1 and length > word.length and _contracts(word, opening, parts[at], text):
            count, best = 2, word.evidence - fitted.CONTRACTION_COST
        if length > word.length + slack + 1 or count_bits(sounds & ~word.sounds) > slack:
            break
        if length < word.length - slack or count_bits(sounds ^ word.sounds) > slack:
            continue
        if 5 * count_bits(shape & word.shape) < 2 * count_bits(word.shape):
            continue
        spans = word.first, word.length, opening.first, np.int32(length)
        price = distance(text, spans, letters, SPELLINGS, grid)  # type: ignore[arg-type]
        evidence = (
            word.evidence * (1 - fitted.JOINED_LOSS * price / EDIT / word.weight)
            + fitted.JOINED_BONUS
        )
        if evidence <= max(best, 0.0):
            continue
        # Each end must bring letters that the word has.
        for first, size in (
            (opening.first, length - parts[at].length),
            (parts[start + 1].first, length - opening.length),
        ):
            spans = word.first, word.length, first, np.int32(size)
            without = distance(text, spans, letters, SPELLINGS, grid)  # type: ignore[arg-type]
            if without < price:
                evidence = NO_EVIDENCE
            elif without < price + fitted.NEAR_EDIT:
                evidence -= fitted.PART_DOUBT
        if evidence > best:
            count, best = at - start + 1, evidence
    return count, best


@lean_kernel
def _acronym(word: Any, parts: Records, start: int, text: Int32s) -> tuple[int, float]:
    """How many words from `start` the letters of `word` begin, and the evidence.

    Each word gives its initial and perhaps more letters; a function word may give none.
    """
    marked = word.marks & (SIGN | INNER_SIGN | CAPITALS)
    reached, count, skipped = 1, 0, 0  # bit n: the words so far can spell the first n letters
    for at in range(start, min(start + MOST_WORDS, len(parts))):
        part, ahead = parts[at], 0
        for done in range(word.length):
            if reached >> done & 1 and text[word.first + done] == text[part.first]:
                rest = word.length - done if marked else 1
                more = letters_in_order(text, word.first + done, rest, part.first, part.length)
                ahead |= (1 << more) - 1 << done + 1
        if ahead >> word.length and at > start:
            count = at - start + 1
        if at > start and part.roles & FUNCTION_WORD and marked:
            skipped += ahead == 0 and count == 0
            ahead |= reached
        reached = ahead & (1 << word.length) - 1
        if not reached:
            break
    initials = min(count - skipped, word.length)
    bonus = fitted.ACRONYM_BONUS if word.marks & (INNER_SIGN | CAPITALS) else 0.0
    return count, fitted.INITIAL_GAIN * initials + bonus


@lean_kernel
def _expansion(word: Any, parts: Records, start: int, text: Int32s, entries: Entries) -> int:
    """How many words from `start` are a listed expansion of `word`."""
    key = parts[start].key
    for at in range(start + 1, min(start + MOST_WORDS // 2, len(parts))):
        for place in range(parts[at].first, parts[at].first + parts[at].length):
            key = hash_on(key, text[place])
        if entries[slot_of(entries, pair_key(word.key, key))].roles & SHORT_FORM:
            return at - start + 1
    return 0


@lean_kernel
def may_begin(word: Any, opening: Any, second: Any) -> bool:
    """A quick test that rules out most of what `one_for_many` would be asked."""
    slack, sounds = 1 + word.length // 4, opening.sounds | second.sounds
    fits = opening.length + second.length <= word.length + slack + 1
    fits &= (opening.shape | second.shape) & word.shape != 0
    strays = slack if word.length > fitted.SHORT_WORD else 0
    joins = fits & (count_bits(sounds & ~word.sounds) <= strays) & (word.length > 1)
    counts = (max(opening.value, opening.numeral - 1) >= 0) & (max(word.value, word.numeral) > 1)
    return joins | counts | (word.initial == opening.initial) | (word.roles & SHORT_FORM != 0)  # type: ignore[no-any-return]


@lean_kernel
def one_for_many(
    word: Any,
    parts: Records,
    start: int,
    text: Int32s,
    letters: Letters,
    entries: Entries,
    grid: Int64s,
) -> tuple[int, int, float]:
    """The kind, word count and evidence of the best link from `word` to words from `start`."""
    kind, count, best, opening = JOINED, 0, 0.0, parts[start]
    begins = opening.length <= word.length or text[word.first] == text[opening.first]
    if begins and 1 < word.length <= LONGEST_WORD and opening.sounds & word.sounds:
        count, best = _joined(word, parts, start, text, letters, grid)
    if 1 < word.length <= _LONGEST_ACRONYM and text[word.first] == text[opening.first]:
        size, evidence = _acronym(word, parts, start, text)
        if size and evidence > best + 1 and not (count and best >= word.evidence):
            marked = word.marks & (SIGN | INNER_SIGN | CAPITALS)
            kind, count, best = ACRONYM if marked else BARE_ACRONYM, size, evidence
    if (opening.value != NO_NUMBER or opening.numeral) and (word.value > 1 or word.numeral > 1):
        size = phrase_length(parts, start, word.value if word.value > 1 else word.numeral, 2)
        sure = word.value > 1 or opening.value != NO_NUMBER
        evidence = (
            fitted.NUMBER_EVIDENCE + fitted.PHRASE_GAIN * (size - 1)
            if sure
            else fitted.NUMERAL_EVIDENCE
        )
        if size and evidence > best:
            kind, count, best = NUMBER, size, evidence
    if word.roles & SHORT_FORM:
        size = _expansion(word, parts, start, text, entries)
        if size:
            kind, count, best = ACRONYM, size, fitted.NUMBER_EVIDENCE
    return kind, count, best
