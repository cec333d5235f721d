"""A note that one witness shows for one is a note in all."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz import fuzz, process

from pecia.services.consensus import fitted
from pecia.services.consensus.witnesses.passages import Stretch
from pecia.services.consensus.witnesses.witness import Aside, Witness
from pecia.shared.pages.lines import NOTE

_OPENING, _SHORTEST, _PAGES = 40, 15, 5000


def with_like_notes(witnesses: Sequence[Witness]) -> list[Witness]:
    notes = [[aside for aside in one.asides if aside.kind == NOTE] for one in witnesses]
    found = []
    for witness, own in zip(witnesses, notes, strict=True):
        known = [note.text for note in own]
        stretches = []
        for other, theirs in zip(witnesses, notes, strict=True):
            for note in theirs if other is not witness else ():
                if len(note.text) < _SHORTEST or _is_among(note.text, known):
                    continue
                if stretch := _in_running_text(witness, note, note.at / len(other.codes)):
                    stretches.append(stretch)
                    known.append(note.text)
        found.append(witness.without(_at_page_ends(witness, stretches)))
    return found


def _is_among(text: str, others: Sequence[str]) -> bool:
    return bool(process.extractOne(text, others, scorer=fuzz.ratio, score_cutoff=fitted.SAME_NOTE))


def _in_running_text(witness: Witness, note: Aside, share: float) -> Stretch | None:
    size = len(witness.codes)
    starts = np.append(witness.lines["start"], size)
    reach = _PAGES + size // 50
    near = starts[slice(*np.searchsorted(starts, (share * size - reach, share * size + reach)))]
    opening = note.text[:_OPENING]
    openings = [witness.text(start, start + len(opening) + 2) for start in near.tolist()]
    if not (best := process.extractOne(opening, openings, scorer=fuzz.ratio)):
        return None
    start = int(near[best[2]])
    end = int(starts[abs(starts - start - len(note.text) - 2).argmin()])
    alike = fuzz.ratio(witness.text(start, end), note.text) >= fitted.SAME_PAGE
    return (start, end, NOTE) if alike else None


def _at_page_ends(witness: Witness, stretches: list[Stretch]) -> list[Stretch]:
    """What stands in the midst of a page is no footnote, whatever another copy makes of it."""
    ends = {*witness.page_starts().tolist(), len(witness.codes)}
    kept = []
    for stretch in sorted(set(stretches), reverse=True):
        if stretch[1] in ends or len(witness.labels) == 1:
            kept.append(stretch)
            ends.add(stretch[0])
    return kept
