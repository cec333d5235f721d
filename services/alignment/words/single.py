"""The evidence that one word stands for another."""

import math
from typing import Any

from pecia.services.alignment.words import fitted
from pecia.services.alignment.words.edges import (
    ABBREVIATION,
    BARE_ABBREVIATION,
    FRAGMENT,
    LISTED,
    NUMBER,
    SPELLING,
    SUBSTITUTION,
)
from pecia.services.alignment.words.letters import (
    EDIT,
    SOUND_SHIFT,
    SPELLINGS,
    Letters,
    common_start,
    distance,
    letters_in_order,
)
from pecia.services.alignment.words.lexicon import (
    FUNCTION_WORD,
    SHORT_FORM,
    VARIANT,
    Entries,
    pair_key,
    slot_of,
)
from pecia.services.alignment.words.numbers import NO_NUMBER
from pecia.services.alignment.words.tokens import (
    CAPITALS,
    DOT,
    INNER_SIGN,
    SIGN,
)
from pecia.shared.compute.arrays import Int32s, Int64s
from pecia.shared.compute.bits import count_bits
from pecia.shared.compute.kernels import lean_kernel

NO_EVIDENCE = -99.0


@lean_kernel
def _spelling(one: Any, other: Any, text: Int32s, letters: Letters, grid: Int64s) -> float:
    edits = (
        distance(text, (one.first, one.length, other.first, other.length), letters, SPELLINGS, grid)
        / EDIT
    )
    edits *= max(one.weight / one.length, 1.0)  # an ideograph stands for several letters
    if one.spelling == other.spelling:
        edits = min(edits, fitted.EQUIVALENT_DISTANCE)
    worth = (one.evidence + other.evidence) / 2
    evidence = fitted.SPELLING_BONUS + worth * (
        1 - fitted.EDIT_LOSS * 2 * edits / (one.weight + other.weight)
    )
    stem = common_start(text, one.first, other.first, min(one.length, other.length))
    if text[one.first] >> SOUND_SHIFT == text[other.first] >> SOUND_SHIFT:
        evidence += fitted.INITIAL_BONUS
    if stem >= fitted.STEM_LETTERS:
        evidence = max(evidence, min(fitted.STEM_GAIN * stem, worth) - fitted.STEM_COST)
    return evidence  # type: ignore[no-any-return]


@lean_kernel
def _shortening(short: Any, full: Any, text: Int32s) -> tuple[int, float]:
    """An abbreviation keeps the first letter and some others; a fragment has lost its start."""
    if letters_in_order(text, short.first, short.length, full.first, full.length) < short.length:
        return SUBSTITUTION, NO_EVIDENCE
    evidence = min(fitted.KEPT_GAIN * short.weight, fitted.KEPT_MOST)
    start = common_start(text, short.first, full.first, short.length)
    if start == 0:
        tail = full.first + full.length - short.length
        whole = common_start(text, short.first, tail, short.length) == short.length
        return FRAGMENT, evidence + (fitted.PREFIX_BONUS if whole else 0.0) - fitted.FRAGMENT_COST
    evidence += fitted.PREFIX_BONUS if start == short.length else 0.0
    if short.marks & (SIGN | INNER_SIGN):
        return ABBREVIATION, evidence + fitted.SIGN_BONUS
    if short.marks & DOT and not full.marks & DOT:
        return ABBREVIATION, evidence + fitted.DOT_BONUS
    return BARE_ABBREVIATION, evidence


@lean_kernel
def _number(one: Any, other: Any) -> float:
    if one.value == other.value != NO_NUMBER:
        return fitted.NUMBER_EVIDENCE
    if one.numeral and (one.numeral == other.value or one.numeral == other.numeral):
        sure = other.value == one.numeral or one.marks & other.marks & (SIGN | INNER_SIGN)
        return fitted.NUMBER_EVIDENCE if sure else fitted.NUMERAL_EVIDENCE
    return fitted.NUMBER_EVIDENCE if other.numeral and other.numeral == one.value else NO_EVIDENCE


@lean_kernel
def _is_number(word: Any) -> bool:
    """Short words often spell a numeral by chance, so a numeral needs a mark or capitals."""
    return word.value > 1 or (word.numeral > 1 and word.marks & (INNER_SIGN | CAPITALS) != 0)  # type: ignore[no-any-return]


@lean_kernel
def by_place(one: Any, other: Any) -> float:
    longer = max(one.length, other.length)
    ratio = 1 - fitted.LENGTH_PENALTY * abs(one.length - other.length) / longer
    if (one.roles ^ other.roles) & FUNCTION_WORD:
        ratio *= fitted.FUNCTION_MISMATCH
    return ratio * fitted.OTHER_NUMBER if _is_number(one) and _is_number(other) else ratio  # type: ignore[no-any-return]


@lean_kernel
def _sound_alike(one: Any, other: Any) -> bool:
    short, long = min(one.length, other.length), max(one.length, other.length)
    near = 2 * count_bits(one.sounds & other.sounds) >= count_bits(one.sounds | other.sounds)
    near &= (short <= fitted.SHORT_WORD) | (one.shape & other.shape != 0)
    near = (near | (long <= fitted.SHORT_WORD)) & (long <= 2 * short + 1)
    return near | (one.spelling == other.spelling)  # type: ignore[no-any-return]


@lean_kernel
def may_relate(one: Any, other: Any) -> bool:
    """A quick test that rules out most of what `word_for_word` would be asked."""
    shared = one.sounds & other.sounds
    within = (shared == one.sounds) | (shared == other.sounds)
    counts = min(max(one.value, one.numeral - 1), max(other.value, other.numeral - 1)) >= 0
    listed = (one.roles | other.roles) & SHORT_FORM | one.roles & other.roles & VARIANT
    return _sound_alike(one, other) | within | counts | (listed != 0)  # type: ignore[no-any-return]


@lean_kernel
def word_for_word(
    one: Any, other: Any, text: Int32s, letters: Letters, entries: Entries, grid: Int64s
) -> tuple[int, float]:
    """The likeliest kind of link between two words that are not the same, and its ratio."""
    short, full = (one, other) if one.length < other.length else (other, one)
    kind, ratio = SUBSTITUTION, 0.0
    if _sound_alike(one, other):
        kind, ratio = SPELLING, math.exp(_spelling(one, other, text, letters, grid))
    if short.length < full.length and short.sounds & ~full.sounds == 0:
        shortened, evidence = _shortening(short, full, text)
        if (
            evidence > 0
            and fitted.SHARES[shortened] * math.exp(evidence) > fitted.SHARES[kind] * ratio
        ):
            kind, ratio = shortened, math.exp(evidence)
    evidence = _number(one, other)
    if evidence > 0 and fitted.SHARES[NUMBER] * math.exp(evidence) > fitted.SHARES[kind] * ratio:
        kind, ratio = NUMBER, math.exp(evidence)
    roles = 0
    if (one.roles | other.roles) & SHORT_FORM:
        roles = entries[slot_of(entries, pair_key(one.key, other.key))].roles & SHORT_FORM
    if one.roles & other.roles & VARIANT:
        roles |= entries[slot_of(entries, pair_key(one.key, other.key))].roles & VARIANT
        roles |= entries[slot_of(entries, pair_key(one.lemma, other.lemma))].roles & VARIANT
        roles |= VARIANT if one.lemma == other.lemma else 0
    if roles:
        listed = ABBREVIATION if roles & SHORT_FORM else LISTED
        evidence = fitted.LISTED_EVIDENCE * (one.evidence + other.evidence) / 2 - fitted.LISTED_COST
        evidence += fitted.SIGN_BONUS if roles & SHORT_FORM else 0.0
        if fitted.SHARES[listed] * math.exp(evidence) > fitted.SHARES[kind] * ratio:
            kind, ratio = listed, math.exp(evidence)
    return kind, ratio
