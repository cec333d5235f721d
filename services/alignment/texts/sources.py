"""Name a copy's source where the dates and the readings both show it.

A reading is a change too large to be a misreading, or a set of slips that two copies share. The
source has a reading of the copy's against each other candidate, and none has one against it.
"""

from typing import NamedTuple

import numpy as np

from pecia.services.alignment.texts import fitted
from pecia.services.alignment.texts.collating import (
    CLEAR,
    DOUBTFUL,
    NOT_THERE,
    changes_in,
    collate,
    note_places,
)
from pecia.services.alignment.texts.wording import Wording
from pecia.shared.compute.arrays import Bools, Float64s, Int32s, Int64s, UInt16s
from pecia.shared.compute.kernels import inner_kernel, kernel, lean_kernel
from pecia.shared.text.dates import OPEN

UNDATED, NONE_EARLIER, NOT_APART, CONTRADICTED, ONLY_EARLIER, BY_READINGS = range(6)
# The columns of a verdict. The example is letters of the copy, and may be empty.
REASON, SOURCE, READINGS, EXAMPLE_START, EXAMPLE_END = range(5)
_EARLIER, _AS_EARLY, _ANY_TIME, _LATER = range(4)


class _Collation(NamedTuple):
    """A copy's `letters`, and a row for each other copy: `seen` and `edits` as `collate` gives
    them, and `when` it appeared. `slips` counts the letters that it reads otherwise."""

    letters: UInt16s
    begins_word: Bools
    seen: UInt16s
    edits: Int32s
    slips: Int64s
    when: Int64s


@kernel
def verdicts(wording: Wording, days: Int64s) -> Int64s:
    """A row for each copy. `days[copy]` is the first and last day that it can be from."""
    found = np.zeros((len(days), 5), np.int64)
    places = np.full(len(wording.words), NOT_THERE, np.int32)
    nearness, (latest, before, owners) = np.zeros(len(days)), _chains_of_pairs(wording)
    for family in range(len(wording.families) - 1):
        first, last = wording.families[family], wording.families[family + 1]
        earliest = first
        for copy in range(first, last):
            earliest = copy if days[copy, 1] < days[earliest, 1] else earliest
        for copy in range(first, last):
            if days[earliest, 1] >= days[copy, 0]:
                found[copy, REASON] = UNDATED if _is_undated(days, copy) else NONE_EARLIER
                continue
            near = _near(wording, (copy, earliest, first), latest, before, owners, nearness)
            others, when = _nearest(near, nearness, days, copy)
            note_places(wording, copy, places)
            _judge(_collation(wording, copy, others, when, places), found[copy])
            found[copy, SOURCE] = others[found[copy, SOURCE]] - first
            for word in range(wording.copies[copy], wording.copies[copy + 1]):
                places[wording.words[word]] = NOT_THERE
    return found


@lean_kernel
def _is_undated(days: Int64s, copy: int) -> bool:
    return days[copy, 0] <= -OPEN and days[copy, 1] >= OPEN  # type: ignore[no-any-return]


@inner_kernel
def _chains_of_pairs(wording: Wording) -> tuple[Int32s, Int32s, Int32s]:
    """Each pair's last place; and for each place, the same pair's in the copy before, and its own
    copy."""
    latest = np.full(len(wording.pairs), -1, np.int32)
    before, owners = np.empty(len(latest), np.int32), np.empty(len(latest), np.int32)
    for copy in range(len(wording.copies) - 1):
        for word in range(wording.copies[copy], wording.copies[copy + 1]):
            pair, owners[word] = wording.pairs[word], copy
            if latest[pair] < wording.copies[copy]:
                before[word], latest[pair] = latest[pair], word
    return latest, before, owners


@inner_kernel
def _near(
    wording: Wording,
    copies: tuple[int, int, int],
    latest: Int32s,
    before: Int32s,
    owners: Int32s,
    nearness: Float64s,
) -> list[int]:
    """The copies that share rare pairs of words with one, which each adds to their `nearness`.
    The earliest and those just before it are always among them."""
    copy, earliest, first = copies
    near = [earliest]
    for other in range(max(first, copy - fitted.RIVALS), copy):
        if other != earliest:
            near.append(other)
    for other in near:
        nearness[other] = 1
    for word in range(wording.copies[copy], wording.copies[copy + 1]):
        holders = wording.holders[wording.pairs[word]]
        place = latest[wording.pairs[word]] if holders <= fitted.COMMON else -1
        while place >= 0:
            other = int(owners[place])
            if other != copy:
                if not nearness[other]:
                    near.append(other)
                    nearness[other] = 1
                nearness[other] += 1 / holders
            place = before[place]
    return near


@inner_kernel
def _nearest(near: list[int], nearness: Float64s, days: Int64s, copy: int) -> tuple[Int64s, Int64s]:
    """Those to collate with the copy, and when each appeared. `nearness` is zeros again."""
    others = np.empty(fitted.RIVALS + fitted.LATER, np.int64)
    when, count, rivals = np.empty(len(others), np.int64), 0, 0
    for _ in range(len(near)):
        other = near[0]
        for one in near:
            other = one if nearness[one] > nearness[other] else other
        nearness[other] = 0
        time = _LATER if days[copy, 1] < days[other, 0] else _AS_EARLY
        time = _EARLIER if days[other, 1] < days[copy, 0] else time
        time = _ANY_TIME if _is_undated(days, other) else time
        is_rival = time <= _AS_EARLY
        if rivals < fitted.RIVALS if is_rival else count - rivals < fitted.LATER:
            others[count], when[count] = other, time
            count, rivals = count + 1, rivals + is_rival
        if count == len(others):
            break
    for one in near:
        nearness[one] = 0
    return others[:count], when[:count]


@inner_kernel
def _collation(
    wording: Wording, copy: int, others: Int64s, when: Int64s, places: Int32s
) -> _Collation:
    start, end = wording.starts[wording.copies[copy]], wording.starts[wording.copies[copy + 1]]
    letters, slips = wording.letters[start:end], np.zeros(len(others), np.int64)
    seen = np.zeros((len(others), len(letters)), np.uint16)
    edits = np.zeros((len(others), len(letters) + 1), np.int32)
    for row in range(len(others)):
        collate(wording, (copy, others[row]), places, seen[row], edits[row])
        for at in range(len(letters)):
            slips[row] += (seen[row, at] != 0) & (seen[row, at] != letters[at])
    begins_word = np.zeros(len(letters) + 1, np.bool_)
    for word in range(wording.copies[copy], wording.copies[copy + 1] + 1):
        begins_word[wording.starts[word] - start] = True
    return _Collation(letters, begins_word, seen, edits, slips, when)


@inner_kernel
def _judge(collation: _Collation, verdict: Int64s) -> None:
    when, count = collation.when, len(collation.when)
    changes = [
        changes_in(collation.seen[row], collation.edits[row], collation.begins_word)
        for row in range(count)
    ]
    verdict[REASON] = NOT_APART
    for source in range(count):
        if when[source] != _EARLIER:
            continue
        fewest, start, end = OPEN, 0, 0
        for other in range(count):
            if other != source and when[other] <= _AS_EARLY and fewest >= CLEAR:
                readings, first, last = _readings(collation, source, other, changes[other])
                if readings < fewest:
                    fewest, start, end = readings, first, last
        if fewest < CLEAR:
            continue
        if _is_contradicted(collation, source, changes[source], fewest):
            verdict[REASON] = CONTRADICTED
            continue
        verdict[REASON] = ONLY_EARLIER if fewest == OPEN else BY_READINGS
        verdict[SOURCE], verdict[READINGS] = source, 0 if fewest == OPEN else fewest // CLEAR
        verdict[EXAMPLE_START], verdict[EXAMPLE_END] = start, end
        return


@inner_kernel
def _is_contradicted(collation: _Collation, source: int, changes: Int64s, support: int) -> bool:
    """Whether the copy shares readings with another against the source."""
    for other in range(len(collation.when)):
        if collation.when[other] == _LATER:
            # It may have them from the copy, but then it has nearly all. With only some, it stands
            # between the two, and one of the dates is wrong.
            shared = _agreements(collation.edits[other], changes)
            if min(shared, len(changes) - shared) >= max(2, len(changes) / 3):
                return True
        elif other != source:
            against = _readings(collation, other, source, changes)[0]
            if against >= (CLEAR if 2 * CLEAR <= support < OPEN else DOUBTFUL):
                return True
    return False


@lean_kernel
def _agrees(edits: Int32s, change: Int64s) -> bool:
    total = 0
    for at in range(max(change[0] - fitted.MARGIN, 0), min(change[1] + fitted.MARGIN, len(edits))):
        total += edits[at]
    return total <= fitted.AGREEING_SHARE * change[2]  # type: ignore[no-any-return]


@lean_kernel
def _agreements(edits: Int32s, changes: Int64s) -> int:
    total = 0
    for index in range(len(changes)):
        total += _agrees(edits, changes[index])
    return total


@inner_kernel
def _readings(collation: _Collation, one: int, other: int, changes: Int64s) -> tuple[int, int, int]:
    """The weight of the readings that `one` shares with the copy against `other`, whose `changes`
    these are, and the letters of the largest."""
    weight = start = end = most = 0
    slips, allowed = collation.slips, fitted.WORSE_SCAN * len(collation.letters)
    heaviest = DOUBTFUL if slips[other] > 2 * slips[one] + allowed else CLEAR
    for index in range(len(changes)):
        if _agrees(collation.edits[one], changes[index]):
            weight += min(changes[index, 3], heaviest)
            if changes[index, 2] > most:
                start, end, most = changes[index, 0], changes[index, 1], changes[index, 2]
    return weight + CLEAR * _has_inherited_slips(collation, one, other), start, end


@inner_kernel
def _has_inherited_slips(collation: _Collation, one: int, other: int) -> bool:
    """Whether `one` and the copy have one letter, and `other` and a fourth copy another, more often
    than by chance. A slip in one copy alone may be the scanner's."""
    letters, seen, slips = collation.letters, collation.seen, collation.slips
    shared = np.zeros(len(seen), np.int64)
    for at in range(len(letters)):
        if seen[other, at] != letters[at] and seen[other, at] and seen[one, at] == letters[at]:
            for fourth in range(len(seen)):
                shared[fourth] += seen[fourth, at] == seen[other, at]
    for fourth in range(len(seen)):
        chance = (slips[one] + slips[other]) * slips[fourth] / max(len(letters), 1)
        if fourth != other and shared[fourth] >= fitted.LEAST_SLIPS + fitted.CHANCE_SLIPS * chance:
            return True
    return False
