"""Notes and captions are decided once: their wording, and the word that calls each note."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from pecia.services.consensus import fitted
from pecia.services.consensus.text.variants import SPECKS
from pecia.services.consensus.text.words import LETTERS
from pecia.services.consensus.witnesses.witness import Aside
from pecia.shared.pages.fitted import CALLED
from pecia.shared.pages.lines import CAPTION, NOTE

# A note whose mark was not found may be placed about a page of words from it.
_REACH = 600


class Placed(NamedTuple):
    """A witness's aside, after a word of the edition."""

    witness: int
    aside: Aside
    after: int
    wording: str | None = None


def agreed(asides: Sequence[Placed], vocabulary: Counter[str]) -> list[Placed]:
    """The same asides in the same order."""
    found, groups = list(asides), list[list[int]]()
    mendable = [at for at, one in enumerate(asides) if one.aside.kind in (NOTE, CAPTION)]
    open_from = 0
    for at in sorted(mendable, key=lambda at: asides[at].after):
        while (
            open_from < len(groups)
            and asides[groups[open_from][0]].after < asides[at].after - _REACH
        ):
            open_from += 1
        scored = [
            (_likeness(asides[at], [asides[n] for n in one]), one) for one in groups[open_from:]
        ]
        score, group = max(scored, key=lambda one: one[0], default=(0.0, []))
        if score >= fitted.SAME_NOTE:
            group.append(at)
        else:
            groups.append([at])
    for group in (group for group in groups if len(group) > 1):
        own = [asides[at] for at in group]
        wording = _collated([one.aside.text for one in own], vocabulary)
        votes = Counter[int]()
        for one in own:
            votes[one.after] += round(10 * one.aside.sureness)
        after = max(sorted(votes), key=votes.__getitem__)
        for at, one in zip(group, own, strict=True):
            if one.aside.kind == NOTE and votes[after] > 0:
                doubt = "" if votes[after] >= 10 * CALLED else one.aside.doubt
                one = one._replace(after=after, aside=one.aside._replace(doubt=doubt))
            found[at] = one._replace(wording=wording if wording != one.aside.text else None)
    return found


def _likeness(one: Placed, group: Sequence[Placed]) -> float:
    if group[0].aside.kind != one.aside.kind or any(o.witness == one.witness for o in group):
        return 0.0
    return max(fuzz.ratio(one.aside.text, other.aside.text) for other in group) * bool(
        one.aside.text
    )


def _collated(texts: Sequence[str], vocabulary: Counter[str]) -> str:
    """The fullest of the typical readings, with each word that the others or the book put right."""

    def familiar(word: str) -> float:
        parts = LETTERS.findall(word.lower())
        known = sum(bool(vocabulary[part]) or part.isdecimal() for part in parts)
        return known / max(len(parts), 1) - len(SPECKS.findall(word))

    def merit(text: str) -> tuple[float, float, str]:
        shared = sum(fuzz.ratio(text, other) for other in texts)
        return round(shared, 3), sum(map(familiar, text.split())), text

    base = max(texts, key=merit).split()
    readings: list[list[str]] = [[] for _ in base]
    for words in map(str.split, texts):
        for step in Levenshtein.opcodes(base, words):
            if step.src_end - step.src_start == step.dest_end - step.dest_start:
                for at, word in enumerate(words[step.dest_start : step.dest_end], step.src_start):
                    readings[at] += [word] * (fuzz.ratio(word, base[at]) >= 50)
    return " ".join(
        max(sorted(own), key=lambda one: (own.count(one) + 0.9 * familiar(one), one == word))
        for word, own in zip(base, readings, strict=True)
    )
