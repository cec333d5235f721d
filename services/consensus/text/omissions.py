"""Everything that a witness has and the edition leaves out."""

import numpy as np

from pecia.services.consensus.edition import Omission, Question
from pecia.services.consensus.text.notes import Placed, agreed
from pecia.services.consensus.text.words import Words
from pecia.services.consensus.witnesses.passages import UNSUPPORTED
from pecia.services.consensus.witnesses.witness import Aside, Witness
from pecia.shared.compute.arrays import Bools
from pecia.shared.pages.lines import CAPTION, NOTE

# Anything shorter within a line is a variant, which the apparatus shows.
_SHORTEST = 20


def omissions(words: Words) -> tuple[list[list[Omission]], list[Question]]:
    """Each witness's, and the doubts about them."""
    placed = []
    for index, witness in enumerate(words.witnesses):
        asides = [*witness.asides, *_outvoted(witness, words.used[index])]
        asides.sort(key=lambda aside: aside.at)
        # Each belongs after the word in which it falls.
        at = np.array([aside.at for aside in asides], np.int64)
        after = words.at(index, at)
        after -= words.firsts[index, after] >= at
        placed += [Placed(index, *one) for one in zip(asides, after.tolist(), strict=True)]
    found: list[list[Omission]] = [[] for _ in words.witnesses]
    questions = {}
    for index, aside, word, wording in agreed(placed, words.vocabulary):
        found[index].append(Omission(aside.kind, aside.text, word, aside.page, aside.box, wording))
        if aside.doubt:
            about = "note" if aside.kind == NOTE else "heading"
            key = word, "" if aside.kind == NOTE else aside.doubt
            questions[key] = Question(max(word, 0), about, aside.doubt)
    for own in found:
        own.sort(key=lambda one: one.after)
    return found, list(questions.values())


def _outvoted(witness: Witness, used: Bools) -> list[Aside]:
    starts = witness.lines["start"]
    lengths = np.diff(starts, append=len(used))
    before = np.append(0, np.cumsum(used, dtype=np.int32))
    dropped = 3 * (before[starts + lengths] - before[starts]) < lengths
    unused = ~used | np.repeat(dropped, lengths)
    asides = []
    for start, end in (
        np.flatnonzero(np.diff(unused, prepend=False, append=False)).reshape(-1, 2).tolist()
    ):
        if end - start > 2:
            line = np.searchsorted(starts, (start + end) // 2, "right") - 1
            if end - start >= _SHORTEST or dropped[line]:
                text = witness.text(start, end)
                worded = sum(map(str.isalpha, text)) > max(len(text) / 2, 5)
                kind = CAPTION if witness.lines["suspect"][line] and worded else UNSUPPORTED
                asides.append(Aside(kind, text, start, witness.page_at((start + end) // 2)))
    return asides
