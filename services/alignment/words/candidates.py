"""Every link that the band allows, with the evidence for it.

Evidence is the logarithm of how much likelier two sides are as a link than side by side by chance.
"""

import math
from typing import Any

import numpy as np

from pecia.services.alignment.words.band import count_bits
from pecia.services.alignment.words.edges import (
    ABBREVIATION,
    ACRONYM,
    BARE_ABBREVIATION,
    BARE_ACRONYM,
    EDGE,
    FRAGMENT,
    JOINED,
    LISTED,
    NUMBER,
    SAME,
    SHARES,
    SPELLING,
    SUBSTITUTION,
    Edges,
)
from pecia.services.alignment.words.letters import (
    EDIT,
    LONGEST_WORD,
    NEAR_EDIT,
    SOUND_SHIFT,
    SPELLINGS,
    Letters,
    common_start,
    distance,
    letters_in_order,
    new_grid,
)
from pecia.services.alignment.words.lexicon import (
    FUNCTION_WORD,
    SHORT_FORM,
    VARIANT,
    Entries,
    Lexicon,
    hash_on,
    pair_key,
    slot_of,
)
from pecia.services.alignment.words.numbers import NO_NUMBER, phrase_length
from pecia.services.alignment.words.tokens import (
    CAPITALS,
    DOT,
    INNER_SIGN,
    PAUSE_AFTER,
    PAUSE_BEFORE,
    SIGN,
    Records,
    Words,
)
from pecia.shared.arrays import Int32s, Int64s, UInt16s
from pecia.shared.kernels import kernel, lean_kernel

_NONE = -99.0
_MOST_WORDS = 8
_LONGEST_ACRONYM = 10
# Two spellings of so short a word may have no pair of letters in common.
_SHORT_WORD = 3
# Spellings: a word's evidence runs out as edits reach a share of its length.
EDIT_LOSS = 1.6
SPELLING_BONUS = 0.5
INITIAL_BONUS = 0.7
EQUIVALENT_DISTANCE = 0.4
STEM_LETTERS = 4
STEM_GAIN = 0.9
STEM_COST = 1.5
# Shortenings gain with each letter that they keep.
KEPT_GAIN = 1.3
KEPT_MOST = 6.0
PREFIX_BONUS = 1.2
SIGN_BONUS = 3.0
DOT_BONUS = 1.5
FRAGMENT_COST = 1.5
ACRONYM_BONUS = 4.0
INITIAL_GAIN = 2.0
NUMBER_EVIDENCE = 7.5
NUMERAL_EVIDENCE = 4.0
PHRASE_GAIN = 2.0
JOINED_BONUS = 1.0
JOINED_LOSS = 2.0
LISTED_EVIDENCE = 0.8
LISTED_COST = 1.0
# Unlike words in one place tend to be of one length, both function words or neither, and to
# have the same punctuation beside them.
LENGTH_PENALTY = 0.8
FUNCTION_MISMATCH = 0.5
PAUSE_MISMATCH = 0.6
OTHER_NUMBER = 0.002


def find_candidates(words: Words, band: Int32s, rows: range, lexicon: Lexicon) -> Edges:
    """The candidates that begin in those rows of `a`, in the order of `a`."""
    return _candidates(*words, band, rows.start, rows.stop, *lexicon.letters, lexicon.entries)


@lean_kernel
def _spelling(one: Any, other: Any, text: Int32s, letters: Letters, grid: Int64s) -> float:
    edits = (
        distance(text, (one.first, one.length, other.first, other.length), letters, SPELLINGS, grid)
        / EDIT
    )
    edits *= max(one.weight / one.length, 1.0)  # an ideograph stands for several letters
    if one.spelling == other.spelling:
        edits = min(edits, EQUIVALENT_DISTANCE)
    worth = (one.evidence + other.evidence) / 2
    evidence = SPELLING_BONUS + worth * (1 - EDIT_LOSS * 2 * edits / (one.weight + other.weight))
    stem = common_start(text, one.first, other.first, min(one.length, other.length))
    if text[one.first] >> SOUND_SHIFT == text[other.first] >> SOUND_SHIFT:
        evidence += INITIAL_BONUS
    if stem >= STEM_LETTERS:
        evidence = max(evidence, min(STEM_GAIN * stem, worth) - STEM_COST)
    return evidence  # type: ignore[no-any-return]


@lean_kernel
def _shortening(short: Any, full: Any, text: Int32s) -> tuple[int, float]:
    """An abbreviation keeps the first letter and some others; a fragment has lost its start."""
    if letters_in_order(text, short.first, short.length, full.first, full.length) < short.length:
        return SUBSTITUTION, _NONE
    evidence = min(KEPT_GAIN * short.weight, KEPT_MOST)
    start = common_start(text, short.first, full.first, short.length)
    if start == 0:
        tail = full.first + full.length - short.length
        whole = common_start(text, short.first, tail, short.length) == short.length
        return FRAGMENT, evidence + (PREFIX_BONUS if whole else 0.0) - FRAGMENT_COST
    evidence += PREFIX_BONUS if start == short.length else 0.0
    if short.marks & (SIGN | INNER_SIGN):
        return ABBREVIATION, evidence + SIGN_BONUS
    if short.marks & DOT and not full.marks & DOT:
        return ABBREVIATION, evidence + DOT_BONUS
    return BARE_ABBREVIATION, evidence


@lean_kernel
def _number(one: Any, other: Any) -> float:
    if one.value == other.value != NO_NUMBER:
        return NUMBER_EVIDENCE
    if one.numeral and (one.numeral == other.value or one.numeral == other.numeral):
        sure = other.value == one.numeral or one.marks & other.marks & (SIGN | INNER_SIGN)
        return NUMBER_EVIDENCE if sure else NUMERAL_EVIDENCE
    return NUMBER_EVIDENCE if other.numeral and other.numeral == one.value else _NONE


@lean_kernel
def _is_number(word: Any) -> bool:
    """Short words often spell a numeral by chance, so a numeral needs a mark or capitals."""
    return word.value > 1 or (word.numeral > 1 and word.marks & (INNER_SIGN | CAPITALS) != 0)  # type: ignore[no-any-return]


@lean_kernel
def _by_place(one: Any, other: Any) -> float:
    ratio = 1 - LENGTH_PENALTY * abs(one.length - other.length) / max(one.length, other.length)
    if (one.roles ^ other.roles) & FUNCTION_WORD:
        ratio *= FUNCTION_MISMATCH
    return ratio * OTHER_NUMBER if _is_number(one) and _is_number(other) else ratio  # type: ignore[no-any-return]


@lean_kernel
def _sound_alike(one: Any, other: Any) -> bool:
    short, long = min(one.length, other.length), max(one.length, other.length)
    near = 2 * count_bits(one.sounds & other.sounds) >= count_bits(one.sounds | other.sounds)
    near &= (short <= _SHORT_WORD) | (one.shape & other.shape != 0)
    return (near | (long <= _SHORT_WORD)) & (long <= 2 * short + 1) | (one.spelling == other.spelling)  # type: ignore[no-any-return]


@lean_kernel
def _may_relate(one: Any, other: Any) -> bool:
    """A quick test that rules out most of what `_word_for_word` would be asked."""
    shared = one.sounds & other.sounds
    within = (shared == one.sounds) | (shared == other.sounds)
    counts = min(max(one.value, one.numeral - 1), max(other.value, other.numeral - 1)) >= 0
    listed = (one.roles | other.roles) & SHORT_FORM | one.roles & other.roles & VARIANT
    return _sound_alike(one, other) | within | counts | (listed != 0)  # type: ignore[no-any-return]


@lean_kernel
def _word_for_word(
    one: Any, other: Any, text: Int32s, letters: Letters, entries: Entries, grid: Int64s
) -> tuple[int, float]:
    """The likeliest kind of link between two words that are not the same, and its ratio."""
    short, full = (one, other) if one.length < other.length else (other, one)
    kind, ratio = SUBSTITUTION, 0.0
    if _sound_alike(one, other):
        kind, ratio = SPELLING, math.exp(_spelling(one, other, text, letters, grid))
    if short.length < full.length and short.sounds & ~full.sounds == 0:
        shortened, evidence = _shortening(short, full, text)
        if evidence > 0 and SHARES[shortened] * math.exp(evidence) > SHARES[kind] * ratio:
            kind, ratio = shortened, math.exp(evidence)
    evidence = _number(one, other)
    if evidence > 0 and SHARES[NUMBER] * math.exp(evidence) > SHARES[kind] * ratio:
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
        evidence = LISTED_EVIDENCE * (one.evidence + other.evidence) / 2 - LISTED_COST
        evidence += SIGN_BONUS if roles & SHORT_FORM else 0.0
        if SHARES[listed] * math.exp(evidence) > SHARES[kind] * ratio:
            kind, ratio = listed, math.exp(evidence)
    return kind, ratio


CONTRACTION_COST = 1.5


@lean_kernel
def _contracts(word: Any, head: Any, tail: Any, text: Int32s) -> bool:
    """Whether `word` is one of two words in full, and the far end of the other."""
    start = common_start(text, word.first, head.first, min(word.length, head.length))
    kept = head.length if start == head.length else word.length - tail.length
    rest = word.length - kept
    if not (0 < kept <= start and 0 < rest <= tail.length):
        return False
    return common_start(text, word.first + kept, tail.first + tail.length - rest, rest) == rest  # type: ignore[no-any-return]


@lean_kernel
def _joined(
    word: Any, parts: Records, start: int, text: Int32s, letters: Letters, grid: Int64s
) -> tuple[int, float]:
    """How many words from `start` are `word` with spaces in it, and the evidence."""
    count, best, head = 0, _NONE, parts[start]
    length, sounds, shape, slack = head.length, head.sounds, head.shape, 1 + word.length // 4
    for at in range(start + 1, len(parts)):
        part = parts[at]
        length, sounds, shape = length + part.length, sounds | part.sounds, shape | part.shape
        if at == start + 1 and length > word.length and _contracts(word, head, parts[at], text):
            count, best = 2, word.evidence - CONTRACTION_COST
        if length > word.length + slack + 1 or count_bits(sounds & ~word.sounds) > slack:
            break
        if length < word.length - slack or count_bits(sounds ^ word.sounds) > slack:
            continue
        if 5 * count_bits(shape & word.shape) < 2 * count_bits(word.shape):
            continue
        price = distance(
            text, (word.first, word.length, head.first, length), letters, SPELLINGS, grid
        )
        evidence = word.evidence * (1 - JOINED_LOSS * price / EDIT / word.weight) + JOINED_BONUS
        if evidence <= max(best, 0.0):
            continue
        # Each end must bring letters that the word has.
        for first, size in (
            (head.first, length - parts[at].length),
            (parts[start + 1].first, length - head.length),
        ):
            without = distance(
                text, (word.first, word.length, first, size), letters, SPELLINGS, grid
            )
            if without < price:
                evidence = _NONE
            elif without < price + NEAR_EDIT:
                evidence -= PART_DOUBT
        if evidence > best:
            count, best = at - start + 1, evidence
    return count, best


PART_DOUBT = 2.5


@lean_kernel
def _acronym(word: Any, parts: Records, start: int, text: Int32s) -> tuple[int, float]:
    """How many words from `start` the letters of `word` begin, and the evidence.

    Each word gives its initial and perhaps more letters; a function word may give none.
    """
    marked = word.marks & (SIGN | INNER_SIGN | CAPITALS)
    reached, count, skipped = 1, 0, 0  # bit n: the words so far can spell the first n letters
    for at in range(start, min(start + _MOST_WORDS, len(parts))):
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
    bonus = ACRONYM_BONUS if word.marks & (INNER_SIGN | CAPITALS) else 0.0
    return count, INITIAL_GAIN * initials + bonus


@lean_kernel
def _expansion(word: Any, parts: Records, start: int, text: Int32s, entries: Entries) -> int:
    """How many words from `start` are a listed expansion of `word`."""
    key = parts[start].key
    for at in range(start + 1, min(start + _MOST_WORDS // 2, len(parts))):
        for place in range(parts[at].first, parts[at].first + parts[at].length):
            key = hash_on(key, text[place])
        if entries[slot_of(entries, pair_key(word.key, key))].roles & SHORT_FORM:
            return at - start + 1
    return 0


@lean_kernel
def _may_begin(word: Any, head: Any, second: Any) -> bool:
    """A quick test that rules out most of what `_one_for_many` would be asked."""
    slack, sounds = 1 + word.length // 4, head.sounds | second.sounds
    fits = head.length + second.length <= word.length + slack + 1
    fits &= (head.shape | second.shape) & word.shape != 0
    strays = slack if word.length > _SHORT_WORD else 0
    joins = fits & (count_bits(sounds & ~word.sounds) <= strays) & (word.length > 1)
    counts = (max(head.value, head.numeral - 1) >= 0) & (max(word.value, word.numeral) > 1)
    return joins | counts | (word.initial == head.initial) | (word.roles & SHORT_FORM != 0)  # type: ignore[no-any-return]


@lean_kernel
def _one_for_many(
    word: Any,
    parts: Records,
    start: int,
    text: Int32s,
    letters: Letters,
    entries: Entries,
    grid: Int64s,
) -> tuple[int, int, float]:
    """The kind, word count and evidence of the best link from `word` to words from `start`."""
    kind, count, best, head = JOINED, 0, 0.0, parts[start]
    begins = head.length <= word.length or text[word.first] == text[head.first]
    if begins and 1 < word.length <= LONGEST_WORD and head.sounds & word.sounds:
        count, best = _joined(word, parts, start, text, letters, grid)
    if 1 < word.length <= _LONGEST_ACRONYM and text[word.first] == text[head.first]:
        size, evidence = _acronym(word, parts, start, text)
        if size and evidence > best + 1 and not (count and best >= word.evidence):
            marked = word.marks & (SIGN | INNER_SIGN | CAPITALS)
            kind, count, best = ACRONYM if marked else BARE_ACRONYM, size, evidence
    if (head.value != NO_NUMBER or head.numeral) and (word.value > 1 or word.numeral > 1):
        size = phrase_length(parts, start, word.value if word.value > 1 else word.numeral, 2)
        sure = word.value > 1 or head.value != NO_NUMBER
        evidence = NUMBER_EVIDENCE + PHRASE_GAIN * (size - 1) if sure else NUMERAL_EVIDENCE
        if size and evidence > best:
            kind, count, best = NUMBER, size, evidence
    if word.roles & SHORT_FORM:
        size = _expansion(word, parts, start, text, entries)
        if size:
            kind, count, best = ACRONYM, size, NUMBER_EVIDENCE
    return kind, count, best


@lean_kernel
def _put(edge: Any, i: int, j: int, p: int, q: int, kind: int, ratio: float, place: float) -> None:
    edge.i, edge.j, edge.p, edge.q, edge.kind = i, j, p, q, kind
    edge.ratio, edge.by_place, edge.certainty = ratio, place, 0.0


@lean_kernel
def _fill(
    a: Records,
    b: Records,
    text: Int32s,
    band: Int32s,
    first_row: int,
    last_row: int,
    letters: Letters,
    entries: Entries,
    grid: Int64s,
    edges: Edges,
) -> int:
    found, spare = 0, len(edges) // 2
    for i in range(first_row, last_row):
        one = a[i]
        for j in range(band[i, 0], band[i, 1]):
            other = b[j]
            pauses = count_bits((one.marks ^ other.marks) & (PAUSE_BEFORE | PAUSE_AFTER))
            fit = 1.0 if pauses == 0 else PAUSE_MISMATCH if pauses == 1 else PAUSE_MISMATCH**2
            if one.key == other.key:
                _put(edges[found], i, j, 1, 1, SAME, fit * math.exp(one.evidence), 0.0)
            else:
                kind, ratio = SUBSTITUTION, 0.0
                if _may_relate(one, other):
                    kind, ratio = _word_for_word(one, other, text, letters, entries, grid)
                place = fit * _by_place(one, other)
                if SHARES[kind] * ratio < SHARES[SUBSTITUTION] * place / 4:
                    kind, ratio = SUBSTITUTION, 0.0
                _put(edges[found], i, j, 1, 1, kind, fit * ratio, place)
            found += 1
            for side in range(2):
                if side and (j + 1 == len(b) or not _may_begin(one, other, b[j + 1])):
                    continue
                if not side and (i + 1 == len(a) or not _may_begin(other, one, a[i + 1])):
                    continue
                word, parts, start = (one, b, j) if side else (other, a, i)
                kind, count, evidence = _one_for_many(
                    word, parts, start, text, letters, entries, grid
                )
                p, q = (1, count) if side else (count, 1)
                if count > 1 and evidence > 0 and spare and i + p <= last_row:
                    _put(edges[found], i, j, p, q, kind, math.exp(evidence), 0.0)
                    found, spare = found + 1, spare - 1
    return found


@kernel
def _candidates(
    a: Records,
    b: Records,
    text: Int32s,
    band: Int32s,
    first_row: int,
    last_row: int,
    codes: Int32s,
    prices: UInt16s,
    rules: UInt16s,
    entries: Entries,
) -> Edges:
    # Each cell has an edge, and there is as much room again for those of several words.
    size = 4 * _MOST_WORDS
    for i in range(first_row, last_row):
        size += 2 * (band[i, 1] - band[i, 0])
    edges, letters = np.empty(size, EDGE), Letters(codes, prices, rules)
    return edges[: _fill(a, b, text, band, first_row, last_row, letters, entries, new_grid(), edges)]
