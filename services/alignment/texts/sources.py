"""Name a copy's source where the dates and the readings both show it.

A reading is a change that is unlikely to be a misreading, or a set of slips that two copies share.
The source has readings of the copy's against each other candidate, and none has one against it.
"""

import math

import numpy as np

from pecia.services.alignment.texts import fitted
from pecia.services.alignment.texts.changes import (
    EDITS,
    END,
    READING,
    START,
    WEIGHT,
    changes_in,
    letter_pairs,
    shared_edits,
)
from pecia.services.alignment.texts.collating import NOT_THERE, Collation, collate, note_places
from pecia.services.alignment.texts.wording import Wording
from pecia.shared.compute.arrays import Float64s, Int32s, Int64s, UInt16s
from pecia.shared.compute.kernels import inner_kernel, kernel, lean_kernel
from pecia.shared.text.dates import OPEN

UNDATED, NONE_EARLIER, MAY_BE_MISDATED, TOO_SOON, NOT_APART, CONTRADICTED, LACKING = range(7)
ONLY_EARLIER, BY_READINGS = range(7, 9)
# The columns of a verdict. The example is letters of the copy, and may be empty.
REASON, SOURCE, READINGS, EXAMPLE_START, EXAMPLE_END = range(5)
_EARLIER, _AS_EARLY, _ANY_TIME, _LATER = range(4)


@kernel
def verdicts(wording: Wording, days: Int64s) -> Int64s:
    """A row for each copy. `days[copy]` is the first and last day that it can be from."""
    found = np.zeros((len(days), 5), np.int64)
    places = np.full(len(wording.words), NOT_THERE, np.int32)
    nearness, (latest, before, owners) = np.zeros(len(days)), _chains_of_pairs(wording)
    for family in range(len(wording.families) - 1):
        first, last = wording.families[family], wording.families[family + 1]
        doubted, earliest = _lone_date(days, first, last), -1
        for copy in range(first, last):
            if copy != doubted and (earliest < 0 or days[copy, 1] < days[earliest, 1]):
                earliest = copy
        for copy in range(first, last):
            if days[earliest, 1] >= days[copy, 0]:
                found[copy, REASON] = UNDATED if _is_undated(days, copy) else NONE_EARLIER
                if doubted >= 0 and days[doubted, 1] < days[copy, 0]:
                    found[copy, REASON] = MAY_BE_MISDATED
                continue
            if days[copy, 1] - days[earliest, 0] <= fitted.DISPATCH_DAYS:
                found[copy, REASON] = TOO_SOON
                continue
            near = _near(wording, (copy, earliest, first), latest, before, owners, nearness)
            others, when = _nearest(near, nearness, days, copy, doubted)
            # The nearest of many candidates agree with the copy in more by chance.
            chance = math.log(max((copy - first) / fitted.CANDIDATES, 1)) / fitted.READING_NATS
            needed = int(READING * (fitted.LEAST_LEAD + chance))
            note_places(wording, copy, places)
            _judge(_collation(wording, copy, others, when, places), needed, found[copy])
            found[copy, SOURCE] = others[found[copy, SOURCE]] - first
            for word in range(wording.copies[copy], wording.copies[copy + 1]):
                places[wording.words[word]] = NOT_THERE
    return found


@lean_kernel
def _is_undated(days: Int64s, copy: int) -> bool:
    return days[copy, 0] <= -OPEN and days[copy, 1] >= OPEN  # type: ignore[no-any-return]


@lean_kernel
def _lone_date(days: Int64s, first: int, last: int) -> int:
    """The copy that is far earlier or later than the rest, which lie close together, or -1."""
    earliest = latest = -1
    for copy in range(first, last):
        if days[copy, 0] > -OPEN and days[copy, 1] < OPEN:
            earliest = copy if earliest < 0 or days[copy, 1] < days[earliest, 1] else earliest
            latest = copy if latest < 0 or days[copy, 0] > days[latest, 0] else latest
    for lone in (earliest, latest):
        count, start, end = 0, OPEN, -OPEN
        for copy in range(first, last):
            if copy != lone and days[copy, 0] > -OPEN and days[copy, 1] < OPEN:
                count, start, end = count + 1, min(start, days[copy, 0]), max(end, days[copy, 0])
        if count >= fitted.FEWEST_TO_DOUBT_A_DATE:
            gap = max(start - days[lone, 1], days[lone, 0] - end)
            if gap > max(fitted.DOUBTED_GAP * (end - start), fitted.DOUBTED_DAYS):
                return lone
    return -1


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
    for other in range(max(first, copy - fitted.CANDIDATES), copy):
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
def _nearest(
    near: list[int], nearness: Float64s, days: Int64s, copy: int, doubted: int
) -> tuple[Int64s, Int64s]:
    """Those to collate with the copy, and when each appeared. `nearness` is zeros again."""
    others = np.empty(fitted.CANDIDATES + fitted.LATER, np.int64)
    when, count, candidates = np.empty(len(others), np.int64), 0, 0
    for _ in range(len(near)):
        other = near[0]
        for one in near:
            other = one if nearness[one] > nearness[other] else other
        nearness[other] = 0
        time = _LATER if days[copy, 1] < days[other, 0] else _AS_EARLY
        time = _EARLIER if days[other, 1] < days[copy, 0] else time
        time = _ANY_TIME if _is_undated(days, other) else time
        time = _AS_EARLY if other == doubted else time
        is_candidate = time <= _AS_EARLY
        if candidates < fitted.CANDIDATES if is_candidate else count - candidates < fitted.LATER:
            others[count], when[count] = other, time
            count, candidates = count + 1, candidates + is_candidate
        if count == len(others):
            break
    for one in near:
        nearness[one] = 0
    return others[:count], when[:count]


@inner_kernel
def _collation(
    wording: Wording, copy: int, others: Int64s, when: Int64s, places: Int32s
) -> Collation:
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
    return Collation(letters, begins_word, seen, edits, slips, when)


@inner_kernel
def _judge(collation: Collation, needed: int, verdict: Int64s) -> None:
    """The source must lead by the weight `needed` against each other candidate."""
    when, known = collation.when, letter_pairs(collation.letters)
    changes = [changes_in(collation, row, known) for row in range(len(when))]
    verdict[REASON] = NOT_APART
    for source in range(len(when)):
        if when[source] != _EARLIER:
            continue
        lead, against, start, end = OPEN, 0, 0, 0
        for other in range(len(when)):
            if other != source and when[other] != _LATER and lead >= needed:
                theirs = _readings(collation, other, source, changes[source])[0]
                against = max(against, theirs)
                if when[other] != _ANY_TIME:
                    ours, first, last = _readings(collation, source, other, changes[other])
                    if ours - theirs < lead:
                        lead, start, end = ours - theirs, first, last
        if lead < needed:
            continue
        is_sole = lead == OPEN
        if _lacks_text(collation.seen[source], is_sole):
            verdict[REASON] = LACKING
        elif against > fitted.MOST_AGAINST * READING or _has_one_between(
            collation, source, changes[source], is_sole
        ):
            verdict[REASON] = CONTRADICTED
        else:
            verdict[REASON], verdict[SOURCE] = ONLY_EARLIER if is_sole else BY_READINGS, source
            verdict[READINGS] = 0 if is_sole else max(lead // READING, 1)
            verdict[EXAMPLE_START], verdict[EXAMPLE_END] = start, end
        return


@lean_kernel
def _lacks_text(seen: UInt16s, is_sole: bool) -> bool:
    """Whether a candidate lacks much of the copy or, if no reading speaks for it, a sentence."""
    lacking = run = 0
    for at in range(len(seen)):
        run = 0 if seen[at] else run + 1
        lacking += not seen[at]
        if is_sole and run >= fitted.RAGGED_END:
            return True
    return lacking > fitted.MOST_LACKING * len(seen)


@lean_kernel
def _has_one_between(collation: Collation, source: int, changes: Int64s, is_sole: bool) -> bool:
    """Whether a later copy has only some of the copy's changes. Had it copied that, it would have
    nearly all. So a date is wrong, or all three come from a copy that is not here."""
    for other in range(len(collation.when)):
        if collation.when[other] != _LATER:
            continue
        sure = as_copy = as_source = 0
        for index in range(len(changes)):
            change = changes[index]
            if change[WEIGHT] >= fitted.SURE_WEIGHT * READING:
                sure += 1
                if _agrees(collation.edits[other], change):
                    as_copy += 1
                else:
                    same = shared_edits(collation, source, other, change)
                    as_source += same > fitted.AGREEING_SHARE * change[EDITS]
        if min(as_copy, sure - as_copy) >= max(2, sure / 3) or (is_sole and as_copy and as_source):
            return True
    return False


@lean_kernel
def _agrees(edits: Int32s, change: Int64s) -> bool:
    start, end = max(change[START] - fitted.MARGIN, 0), min(change[END] + fitted.MARGIN, len(edits))
    total = 0
    for at in range(start, end):
        total += edits[at]
    return total <= fitted.AGREEING_SHARE * change[EDITS]  # type: ignore[no-any-return]


@inner_kernel
def _readings(collation: Collation, one: int, other: int, changes: Int64s) -> tuple[int, int, int]:
    """The weight of the readings that `one` shares with the copy against `other`, whose `changes`
    these are, and the letters of the weightiest."""
    weight = start = end = most = 0
    for index in range(len(changes)):
        change = changes[index]
        if _agrees(collation.edits[one], change):
            weight += change[WEIGHT]
            if change[WEIGHT] + change[EDITS] > most:
                start, end, most = change[START], change[END], change[WEIGHT] + change[EDITS]
    if _has_inherited_slips(collation, one, other):
        weight += int(READING * fitted.SLIPS_WEIGHT)
    return weight, start, end


@inner_kernel
def _has_inherited_slips(collation: Collation, one: int, other: int) -> bool:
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
