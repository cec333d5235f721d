"""A family's best text and its sources, on real prose that is copied, edited and misread."""

import random
import re
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

from rapidfuzz.distance import Levenshtein

import pecia
from benchmarks.measuring import CORPORA, median_seconds, read_text, scratch, show
from benchmarks.measuring import pecia as command

_NOVELS = [CORPORA / f"consensus/{name}/truth.txt.gz" for name in ("book", "finn")]
_WIRE = CORPORA / "stories/wire.corpus.jsonl.gz"
# What a scanner takes a letter for. Every copy has the same weaknesses, so errors coincide.
_MISREAD = {
    "e": ("c", "o", "o", "a"), "a": ("n", "o", "u", "s"), "h": ("b", "li", "n"), "n": ("u", "ii"),
    "i": ("l", "I", "t"), "l": ("i", "1", "t"), "t": ("l", "f", "i"), "m": ("rn", "in"),
    "o": ("e", "c", "u"), "s": ("a", "n", "e"), "r": ("t", "i"), "d": ("cl", "il"), "u": ("n",),
    "c": ("e", "o"), "w": ("vv",), "y": ("v",), ",": (".",), ".": (",",), " ": ("", " .", "'"),
}  # fmt: skip
_SPECKS = "abcdefghijklmnopqrstuvwxyz.,'- "
_SMUDGE, _COLUMN = 12, (28, 45)


class Press:
    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)
        prose = " ".join(" ".join(map(read_text, _NOVELS)).split())
        self.sentences = re.split(r"(?<=[a-z]{3}[.?!]) (?=[A-Z])", prose)
        self.words = re.findall(r"[a-z]{4,}", prose[:200_000])
        self.unused = list(range(0, len(self.sentences) - 40, 40))
        self.chance.shuffle(self.unused)

    def story(self, least: int) -> list[str]:
        at, story = self.unused.pop(), []
        while sum(map(len, story)) < least:
            story.append(self.sentences[at + len(story)])
        return story

    def edited(self, story: list[str]) -> list[str]:
        """Up to five words are changed, added or left out, and sometimes a sentence is."""
        story = list(story)
        if len(story) > 5 and self.chance.random() < 0.15:
            del story[self.chance.randrange(len(story))]
        for _ in range(self.chance.randint(1, 5) * (self.chance.random() > 0.1)):
            at = self.chance.randrange(len(story))
            words, new = story[at].split(), self.chance.choice(self.words)
            place = self.chance.randrange(len(words))
            words[place : place + 1] = self.chance.choice([[new], [new], [words[place], new], []])
            story[at] = " ".join(words) or new
        return story

    def scanned(self, text: str, rate: float) -> str:
        """About `rate` edits a character: most by shape, some by specks, a tenth in smudges."""
        read, smudged, line = [], 0, 0
        width = self.chance.randint(*_COLUMN)
        for letter in text:
            if self.chance.random() < rate / 10 / (_SMUDGE / 2):
                smudged = _SMUDGE
            luck, smudged, line = self.chance.random(), smudged - 1, line + 1
            if letter == " " and line > width:
                read.append("\n")
                line = 0
            elif luck < (0.5 if smudged > 0 else rate / 5):
                read.append(self.chance.choice(_SPECKS))
            elif letter in _MISREAD and luck < rate * 0.9:
                read.append(self.chance.choice(_MISREAD[letter]))
            else:
                read.append(letter)
        return "".join(read)


def error_rate(text: str, truth: str) -> float:
    return Levenshtein.distance(" ".join(text.split()), truth) / len(truth)


def best_texts(press: Press, *, partial: int) -> None:
    """`partial` of the five copies have only three fifths of the story."""
    truths, documents, best = [], [], 0.0
    for number in range(60):
        truths.append(truth := " ".join(press.story(press.chance.randint(400, 1600))))
        texts = [press.scanned(truth, 0.1) for _ in range(5)]
        best += min(error_rate(text, truth) for text in texts[partial:])
        for at in range(partial):
            kept = len(texts[at]) * 3 // 5
            texts[at] = texts[at][-kept:] if at % 2 else texts[at][:kept]
        documents += [{"id": f"{number}/{at}", "text": text} for at, text in enumerate(texts)]
    headings: dict[int, str] = {}
    for family in pecia.find(documents, best_texts=True).families:
        headings.setdefault(int(family.passages[0].document.split("/")[0]), family.text)
    rebuilt = sum(error_rate(headings.get(at, ""), truth) for at, truth in enumerate(truths))
    name = f"five copies, {partial} of them partial"
    show(f"{name}: errors of the best whole copy", 100 * best / len(truths), "%")
    show(f"{name}: of the rebuilt text, against those", rebuilt / best, at_most=0.2)


@dataclass
class Printing:
    name: str
    parent: str | None
    day: date
    story: list[str]


def descent(press: Press, number: int) -> list[Printing]:
    """Each paper copies a recent one, and a sixth of them only its start."""
    chance, story = press.chance, press.story(press.chance.randint(700, 2000))
    printed = [Printing(f"{number}/0", None, date(1850, 1, 1), story)]
    for at in range(1, chance.randint(4, 14)):
        parent = chance.choice(printed[-4:])
        story = press.edited(parent.story)
        if chance.random() < 1 / 6 and len(story) > 8:
            story = story[: len(story) * 3 // 4]
        day = parent.day + timedelta(chance.randint(1, 30))
        printed.append(Printing(f"{number}/{at}", parent.name, day, story))
    return printed


def sources(press: Press, name: str, noise: float, lost: float = 0, misdated: float = 0) -> None:
    """A source is right only if it is the paper that was copied, or if that is lost the
    nearest surviving one that it came from."""
    parents: dict[str | None, str | None] = {}
    documents = []
    for number in range(80):
        heirs: dict[str | None, str | None] = {None: None}
        for one in descent(press, number):
            survives = press.chance.random() >= lost
            heirs[one.name] = one.name if survives else heirs[one.parent]
            if not survives:
                continue
            written = one.day.isoformat()
            if press.chance.random() < misdated:
                written = press.chance.choice([f"1849{written[4:]}", f"1851{written[4:]}", "1850"])
            text = press.scanned(" ".join(one.story), press.chance.uniform(0, 2 * noise))
            documents.append({"id": one.name, "date": written, "text": text})
            parents[one.name] = heirs[one.parent]
    named: dict[str, tuple[bool, bool]] = {}
    for family in pecia.find(documents).families:
        for copy in family.passages:
            if copy.source is not None and copy.document not in named:
                right = family.passages[copy.source].document == parents[copy.document]
                named[copy.document] = right, (copy.source_confidence or 0) >= 0.8
    counts = Counter(named.values())
    possible = sum(parent is not None for parent in parents.values())
    right = counts[True, True] + counts[True, False]
    show(f"{name}: named sources that are right", right / len(named), at_least=0.95)
    show(f"{name}: sources that are named, and right", right / possible, at_least=0.5)
    sure = counts[True, True] / (counts[True, True] + counts[False, True])
    show(f"{name}: right among those with a confidence of 0.8 or more", sure)


def opening(press: Press) -> None:
    story = " ".join(press.story(2000))
    with scratch() as home, pecia.Client(home=home) as client:
        client.add(
            "papers", [{"id": str(n), "text": press.scanned(story, 0.05)} for n in range(50)]
        )
        client.wait(client.find_in_collection("papers"))
        seconds = median_seconds(lambda: client.list_families("papers", family="1"), 7)
    show("opening a family of 50 copies of 2,000 characters, rebuilt", seconds, "s", at_most=0.3)


def wire() -> None:
    with scratch() as out:
        plain = command("find", _WIRE, "--out", out, repeat=3).seconds
        rebuilt = command("find", _WIRE, "--out", out, "--best-texts", repeat=3).seconds
    show("`find` on `wire`", plain, "s")
    show("with `--best-texts`, against that", rebuilt / plain, "times", at_most=4)


def main() -> None:
    for partial in (0, 2):
        best_texts(Press(partial), partial=partial)
    sources(Press(3), "chains at 3% noise", 0.03)
    sources(Press(4), "chains at 6% noise", 0.06)
    sources(Press(5), "chains at 3%, a fifth lost and 5% misdated", 0.03, lost=0.2, misdated=0.05)
    opening(Press(6))
    wire()


if __name__ == "__main__":
    main()
