"""Tell a copy's real changes from its misreadings.

There is no dictionary, so one letter changed in a word passes for a misreading, unless both forms
are words that a language's data lists, or it is a name in a copy that has no other slip.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from rapidfuzz.distance import Indel, Levenshtein

from pecia.shared.contracts.differences import Difference
from pecia.shared.contracts.synopsis import Change
from pecia.shared.languages import built_in, with_endings
from pecia.shared.sequences.differences import Gap, Words
from pecia.shared.text.folding import folding

# A misreading leaves this share of the letters, and adds or loses no more than a speck or two.
_LEGIBLE, _SPECK = 0.45, 2
# So many letters more on one side are words, however like the rest is.
_WORDS_MORE = 4
# Next to a passage of this many words that one side lacks, two equal words may be chance.
_PASSAGE, _CHANCE = 6, 2
# A shorter copy of a newspaper's scan often has a single slip by chance.
_CLEAN_WORDS = 50
# Every ideograph, kana or syllable from here on is a word, or most of one.
_FIRST_WIDE = "\u2e80"


def changes(words: Words, other: int) -> list[tuple[Difference, Change]]:
    """How a text differs from the first, in order."""
    found: dict[Gap, Change] = {}
    for whole in _without_chance_words(words.gaps(0, other)):
        for gap in _word_by_word(words, whole):
            found[gap] = _change(words, other, gap)
    slips = [
        (a, b)
        for (a, b), change in found.items()
        if change == "misreading" and _letters(words, a) != _letters(words, b)
    ]
    # Walter for Walker is no slip in a copy that has no other.
    is_long = words.firsts[other + 1] - words.firsts[other] >= _CLEAN_WORDS
    if is_long and all(_is_another_name(words, other, gap) for gap in slips):
        found.update((gap, "name") for gap in slips)
    return [(words.difference(0, other, gap), change) for gap, change in found.items()]


def _is_another_name(words: Words, other: int, gap: Gap) -> bool:
    """Not by a letter more or less, nor by letters that spelling or OCR puts for one another."""
    if not (len(gap[0]) == len(gap[1]) == 1 and _are_names(words, other, gap)):
        return False
    one, changed = (words.folded[side[0]] for side in gap)
    if not (one + changed).isalpha() or Indel.distance(one, changed) == 1:
        return False
    folded = (folding("ocr").fold([word], offsets=False).string() for word in (one, changed))
    return len(set(folded)) > 1


def _without_chance_words(gaps: list[Gap]) -> list[Gap]:
    """A copy's last `the` is equal to one anywhere in the paragraph that it drops."""
    joined = gaps[:1]
    for a, b in gaps[1:]:
        last_a, last_b = joined[-1]
        before, after = len(last_a) - len(last_b), len(a) - len(b)
        lacking = before * after > 0 and abs(before + after) >= _PASSAGE
        if lacking and min(abs(before), abs(after)) > 1 and a.start - last_a.stop <= _CHANCE:
            joined[-1] = range(last_a.start, a.stop), range(last_b.start, b.stop)
        else:
            joined.append((a, b))
    return joined


def _word_by_word(words: Words, gap: Gap) -> Iterator[Gap]:
    """Misread words at either end are set apart, so that they hide no change beside them."""
    a, b = gap
    after: list[Gap] = []
    if a and b and len(a) + len(b) > 2 and _letters(words, a) != _letters(words, b):
        while a and b and _is_like(words.folded[a[0]], words.folded[b[0]]):
            yield a[:1], b[:1]
            a, b = a[1:], b[1:]
        while a and b and _is_like(words.folded[a[-1]], words.folded[b[-1]]):
            after.append((a[-1:], b[-1:]))
            a, b = a[:-1], b[:-1]
    if a or b:
        yield a, b
    yield from reversed(after)


def _letters(words: Words, places: range) -> str:
    return "".join(words.folded[places.start : places.stop])


def _is_like(one: str, other: str) -> bool:
    close = abs(len(one) - len(other)) <= 1
    return close and Levenshtein.normalized_similarity(one, other) >= _LEGIBLE


def _change(words: Words, other: int, gap: Gap) -> Change:
    a, b = gap
    folded = words.folded
    change = _by_letters(tuple(folded[a.start : a.stop]), tuple(folded[b.start : b.stop]))
    is_short = change == "wording" and max(len(a), len(b)) <= _CHANCE + 1
    return "name" if is_short and _are_names(words, other, gap) else change


def _are_names(words: Words, other: int, gap: Gap) -> bool:
    return all(
        words.texts[text][words.starts[word]].isupper() and words.folded[word] not in _listed()
        for text, side in zip((0, other), gap, strict=True)
        for word in side
    )


@lru_cache(maxsize=1 << 12)
def _by_letters(a: tuple[str, ...], b: tuple[str, ...]) -> Change:
    one, other, listed = "".join(a), "".join(b), _listed()
    if one == other:
        return "misreading"
    if not a or not b:
        letters = one or other
        is_word = len(letters) == _SPECK and listed.get(letters, 0) is None
        if len(letters) > _SPECK or is_word or letters[0] >= _FIRST_WIDE:
            return "dropped" if a else "added"
        return "misreading"
    if (value := _value(a)) is not None and (its_value := _value(b)) is not None:
        return "wording" if value == its_value else "number"
    if all(map(listed.__contains__, b + a)) and min(len(one), len(other)) > 1:
        return "wording"
    more = len(other) - len(one)
    if abs(more) >= max(_WORDS_MORE, min(len(one), len(other)) // 4):
        return "added" if more > 2 * len(one) + _PASSAGE else "wording"
    edits = Levenshtein.distance(one, other)
    longer = max(len(one), len(other))
    is_slip = edits <= (_SPECK if one[0] < _FIRST_WIDE else 1) or 1 - edits / longer >= _LEGIBLE
    return "misreading" if is_slip else "wording"


def _value(words: tuple[str, ...]) -> int | None:
    """Of the numbers among a few words."""
    total, listed = None, _listed()
    for word in words if len(words) <= _PASSAGE else ():
        value = int(word) if word.isdecimal() and len(word) < 16 else listed.get(word)
        if value is not None:
            multiplies = total and not word.isdecimal() and total < value >= 100
            total = (total or 0) * value if multiplies else (total or 0) + value
    return total


@cache
def _listed() -> dict[str, int | None]:
    """Common words, each with its value if it is a number."""
    lists: list[tuple[str, int | None]] = []
    for language in built_in().values():
        lists.append((" ".join([language.function_words, *language.variants]), None))
    for language in built_in().values():
        lists += [(with_endings(one, language), int(n)) for n, one in language.numbers.items()]
    # Without the space, a Latin list and a Greek one would seem to meet in a mixed word.
    words = Words([f"{text} " for text, _ in lists])
    return {
        word: value
        for place, (_, value) in enumerate(lists)
        for word in words.folded[words.firsts[place] : words.firsts[place + 1]]
    }
