"""Judge the long passages that only some witnesses have: lost by the others, or no part of the
work?
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from rapidfuzz import fuzz, process

from pecia.services.consensus import fitted
from pecia.services.consensus.symbols import DIGIT, UPPER, classes_of
from pecia.services.consensus.witnesses.kinship import Kinship
from pecia.services.consensus.witnesses.matching import Match
from pecia.services.consensus.witnesses.witness import Witness
from pecia.shared.compute.arrays import Int32s
from pecia.shared.pages.furniture import NOT_LETTERS
from pecia.shared.pages.rows import RUNNING, TITLE_PAGE
from pecia.shared.sequences.anchors import Runs, anchored_runs
from pecia.shared.text.sentences import ends_sentence

REPEATED, MISPLACED, OUTSIDE, UNSUPPORTED = "repeated", "misplaced", "paratext", "unsupported"
Stretch = tuple[int, int, str]

_HOW_FAR_PAGES_STRAY, _PAGES_BACK = 200_000, 100
# OCR may make this many of a page's letters and specks.
_STRAY_DIGITS = 10


def without_repeats(witness: Witness) -> Witness:
    """Take out each page that was scanned a second time."""
    edges = [0, *witness.page_starts().tolist(), len(witness.codes)]
    pages = [(start, end) for start, end in pairwise(edges) if end - start > fitted.LONG]
    openings = [witness.text(start, start + fitted.GAP_SLACK) for start, _ in pages]
    repeats = []
    for at, (start, end) in enumerate(pages):
        first = max(at - _PAGES_BACK, 0)
        found = process.extract(
            openings[at], openings[first:at], scorer=fuzz.ratio, score_cutoff=fitted.SAME_PAGE
        )
        earlier = (witness.text(*pages[first + place]) for _, _, place in found)
        if any(_are_one_page(one, witness.text(start, end)) for one in earlier):
            repeats.append((start, end, REPEATED))
    return witness.without(repeats)


def _are_one_page(one: str, other: str) -> bool:
    """The pages of a register or a table may differ only in their figures."""
    figures = ["".join(filter(str.isdecimal, text)) for text in (one, other)]
    differ = min(map(len, figures)) > _STRAY_DIGITS and fuzz.ratio(*figures) < fitted.SAME_PAGE
    return not differ and fuzz.ratio(one, other) >= fitted.SAME_PAGE


def without_strays(
    witnesses: Sequence[Witness], kin: Kinship, bits: float, preferred: str | None
) -> list[Witness]:
    """Take out repeated and misplaced pages, and what the other witnesses speak against."""
    k = int(50 / bits)
    strays: list[list[Stretch]] = [[] for _ in witnesses]
    disputed, bounds = [], _without_display_pages(witnesses, kin)
    for index, witness in enumerate(witnesses):
        others = [other for other in range(len(witnesses)) if other != index]
        matches = {other: kin.matches[index, other] for other in others}
        first, last = bounds[index]
        strays[index] += [(0, first, OUTSIDE), (last, len(witness.codes), OUTSIDE)]
        for start, end, lacking in _disputed(matches, first, last):
            start, end, pages = _to_page_ends(witness, start, end)
            disputed.append((pages, _out_of_turn(witness, start, end), index, start, end, lacking))
    # Of two places for one page, the wrong one is likelier to be where it fills whole pages.
    for pages, _, index, start, end, lacking in sorted(disputed, reverse=True):
        witness, alone = witnesses[index], 2 * len(lacking) >= len(witnesses)
        kind = None
        if alone and pages:
            kind = _found_again(witnesses, strays, index, start, end, k)
        kind = kind or _spoken_against(witnesses, kin, index, start, end, lacking)
        if kind and (kind, witness.name) != (UNSUPPORTED, preferred):
            strays[index].append((start, end, kind))
    return [
        witness.without([stretch for stretch in found if stretch[1] > stretch[0]])
        for witness, found in zip(witnesses, strays, strict=True)
    ]


def _disputed(matches: dict[int, Match], first: int, last: int) -> list[tuple[int, int, list[int]]]:
    """Long stretches of a witness, each with the other witnesses that lack all of it."""
    lacks = {other: found.partings[:, :2].clip(first, last) for other, found in matches.items()}
    edges = np.unique(np.concatenate([np.zeros(0, np.int64), *map(np.ravel, lacks.values())]))
    stretches: list[tuple[int, int, list[int]]] = []
    for start, end in pairwise(edges.tolist()):
        lacking = [
            other
            for other, gaps in lacks.items()
            if np.searchsorted(gaps.ravel(), start, "right") % 2
        ]
        if lacking and end - start > fitted.LONG:
            stretches.append((start, end, lacking))
    return stretches


def _to_page_ends(witness: Witness, start: int, end: int) -> tuple[int, int, bool]:
    """Move a stretch onto the page turns or line starts beside it; say if it is whole pages."""
    size = len(witness.codes)
    turns = np.array([0, *witness.page_starts(), size])
    near = [int(turns[abs(turns - at).argmin()]) for at in (start, end)]
    if abs(near[0] - start) <= fitted.GAP_SLACK and abs(near[1] - end) <= fitted.GAP_SLACK:
        return near[0], near[1], True
    lines = np.append(witness.lines["start"], size)
    near = [int(lines[abs(lines - at).argmin()]) for at in (start, end)]
    moved = [
        to if abs(to - at) <= fitted.GAP_SLACK // 3 else at
        for to, at in zip(near, (start, end), strict=True)
    ]
    return moved[0], moved[1], len(turns) == 2


def _out_of_turn(witness: Witness, start: int, end: int) -> int:
    """How many of a stretch's two ends have a page number that does not follow the last."""
    turns = ((witness.page_at(at - 1), witness.page_at(at)) for at in (start, end))
    return sum(witness.labels[a] is None or witness.labels[b] is None for a, b in turns)


def _found_again(
    witnesses: Sequence[Witness],
    strays: list[list[Stretch]],
    index: int,
    start: int,
    end: int,
    k: int,
) -> str | None:
    passage = witnesses[index].codes[start:end]
    for other in sorted(range(len(witnesses)), key=lambda other: other != index):
        codes = witnesses[other].codes.copy()
        for first, last, _ in [*strays[other], *([(start, end, "")] * (other == index))]:
            codes[first:last] = 0
        near = codes[max(start - _HOW_FAR_PAGES_STRAY, 0) : end + _HOW_FAR_PAGES_STRAY]
        runs = anchored_runs(passage, near, k)
        if runs.length.sum() >= fitted.FOUND_AGAIN * len(passage):
            return REPEATED if other == index else MISPLACED
    return None


def _spoken_against(
    witnesses: Sequence[Witness], kin: Kinship, index: int, start: int, end: int, lacking: list[int]
) -> str | None:
    """A witness that lacks a passage is no vote if it may have lost a page there."""
    witness, weights = witnesses[index], kin.independence()
    against, stopping = 0.0, []
    for other in lacking:
        gaps = kin.matches[index, other].partings
        gap = gaps[np.searchsorted(gaps[:, 1], (start + end) // 2).clip(max=len(gaps) - 1)]
        theirs, size = witnesses[other], len(witnesses[other].codes)
        if gap[2] == 0 or gap[3] == size:
            at_start = gap[2] == 0
            if at_start or ends_sentence(theirs.text(max(size - 8, 0), size)):
                stopping.append((int(gap[1] if at_start else gap[0]), weights[other]))
        elif not _may_have_lost(theirs, int(gap[2]), int(gap[3]), end - start):
            against += weights[other]
    # One witness that stops here may be incomplete; two that stop together show the work's end.
    together = [
        w for at, w in stopping if sum(abs(at - to) <= fitted.LONG for to, _ in stopping) > 1
    ]
    if end - start < fitted.LARGEST_PARATEXT * len(witness.codes):
        against += sum(together)
    if against > weights.sum() - weights[lacking].sum() + 1e-9:
        return OUTSIDE if together else UNSUPPORTED
    return None


def _may_have_lost(witness: Witness, start: int, end: int, length: int) -> bool:
    turns = witness.page_starts()
    if not len(turns):
        return length > 4 * fitted.LONG
    return end - start > fitted.LONG or bool(
        np.any((turns >= start - fitted.GAP_SLACK) & (turns <= end + fitted.GAP_SLACK))
    )


def _without_display_pages(witnesses: Sequence[Witness], kin: Kinship) -> list[tuple[int, int]]:
    """The offsets between which each copy is not its own title pages, stamps and advertisements."""
    bounds = [(0, len(witness.codes)) for witness in witnesses]
    shared = _shared_title_pages(witnesses)
    # Publishers' lists are alike, so those that fall in one round take others' support with them.
    for _ in range(3 if len(witnesses) > 1 else 0):
        bounds = [
            _own_bounds(
                witness,
                [
                    _within(kin.matches[at, other].runs, *bounds[other])
                    for other in range(len(bounds))
                    if other != at
                ],
                shared[at],
            )
            for at, witness in enumerate(witnesses)
        ]
    return bounds


def _shared_title_pages(witnesses: Sequence[Witness]) -> list[int]:
    """Where each witness's title pages end, if most copies have the same ones; or else 0.

    Display type is read too badly for anchors to show that.
    """
    ends = []
    for one in witnesses:
        text = np.append(one.lines["role"] != RUNNING.index(TITLE_PAGE), True)
        ends.append(int(np.append(one.lines["start"], len(one.codes))[text.argmax()]))
    keys = [NOT_LETTERS.sub("", one.text(0, end)) for one, end in zip(witnesses, ends, strict=True)]
    alike = [sum(fuzz.ratio(key, other) >= fitted.SAME_NOTE for other in keys) for key in keys]
    return [end * (2 * count > len(keys)) for end, count in zip(ends, alike, strict=True)]


def _within(runs: Runs, start: int, end: int) -> Runs:
    inside = slice(*np.searchsorted(runs.b, (start, end)))
    return Runs(*(column[inside] for column in runs))


def _own_bounds(witness: Witness, matches: list[Runs], shared: int) -> tuple[int, int]:
    size, lines, cuts = len(witness.codes), witness.lines, witness.page_starts()
    cuts = cuts if len(cuts) else lines["start"][1:][lines["paragraph"][1:] > 0]
    parts = list(pairwise([0, *cuts.tolist(), size]))
    usual = _display_share(witness.codes[size // 4 : size - size // 4][:100_000])
    anchored = max(_anchored(runs, 0, size) for runs in matches)

    def is_foreign(start: int, end: int) -> bool:
        if end <= shared:
            return False
        displayed = _display_share(witness.codes[start:end]) > usual + fitted.DISPLAY_EXCESS
        return displayed and max(_anchored(runs, start, end) for runs in matches) < 0.8 * anchored

    first = next((start for start, end in parts if not is_foreign(start, end)), 0)
    last = next((end for start, end in reversed(parts) if not is_foreign(start, end)), size)
    return first, last


def _display_share(codes: Int32s) -> float:
    return float(np.count_nonzero(classes_of(codes) & (UPPER | DIGIT)) / max(len(codes), 1))


def _anchored(runs: Runs, start: int, end: int) -> float:
    inside = (runs.a + runs.length).clip(start, end) - runs.a.clip(start, end)
    return float(inside.sum() / max(end - start, 1))
