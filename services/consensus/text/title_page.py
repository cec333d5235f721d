"""A book's title and author, as its copies give them."""

import re
import string
from collections import Counter
from collections.abc import Sequence

from rapidfuzz import fuzz

from pecia.services.consensus.fitted import SAME_WORD, SPECK_COST
from pecia.services.consensus.witnesses.witness import Witness
from pecia.shared.pages.furniture import NUMBERED
from pecia.shared.pages.lines import HEAD

_BY = re.compile(r"(?:by|von|par|por|di|door|af|av|מאת|تأليف)(?: (.+))?", re.IGNORECASE)
_SPECKS = re.compile(r"[][|{}^~*\\]|[^\W\d]\d|\d[^\W\d]")
# What OCR makes of letters that are set wide apart.
_SCATTERED = re.compile(r"(?:(?:^| )\w\w?\b){4}")
_LONGEST_LINE, _MOST_TITLE_LINES = 60, 3


def title_and_author(witnesses: Sequence[Witness]) -> tuple[str | None, str | None]:
    """From the lines around "By" on a title page, or else from the running heads."""
    found = [pair for one in witnesses for page in one.first_pages if (pair := _around_by(page))]
    running_heads = Counter(
        NUMBERED.sub("", aside.text).strip(". ").upper()
        for witness in witnesses
        for aside in witness.asides
        if aside.kind == HEAD
    )
    # The running heads spell the same names hundreds of times.
    spellings = Counter[str]()
    for head, count in running_heads.items():
        spellings.update(dict.fromkeys(head.split(), count))
    author = _typical([author for _, author in found], spellings)
    pages = sum(len(witness.labels) for witness in witnesses)
    running = [
        head
        for head, count in running_heads.most_common(3)
        if count > max(pages / 5, 1) and fuzz.ratio(head, (author or "").upper()) < 80
    ]
    return _typical([title for title, _ in found if title] or running[:1], spellings), author


def _around_by(page: list[str]) -> tuple[str, str] | None:
    for at, line in enumerate(page):
        if len(line) > _LONGEST_LINE:
            break
        found = _BY.fullmatch(line)
        author = found and (found[1] or "".join(page[at + 1 : at + 2]))
        if (
            author
            and len(author.split()) <= 5
            and not any(w.islower() for w in author.split()[::4])
        ):
            above = page[max(at - _MOST_TITLE_LINES, 0) : at]
            return " ".join(line for line in above if not _SCATTERED.search(line)), author
    return None


def _typical(readings: list[str], spellings: Counter[str]) -> str | None:
    """The reading most like the others. Capitals would be spelled out by a screen reader."""
    if not readings:
        return None
    spellings = spellings + Counter(word for reading in readings for word in reading.split())

    def merit(reading: str) -> float:
        return sum(fuzz.ratio(reading, other) for other in readings) - SPECK_COST * len(
            _SPECKS.findall(reading)
        )

    best = " ".join(_best_spelling(word, spellings) for word in max(readings, key=merit).split())
    return string.capwords(best.strip(" .,")) if best.isupper() else best.strip(" .,")


def _best_spelling(word: str, spellings: Counter[str]) -> str:
    alike = (other for other in spellings if fuzz.ratio(word, other) >= SAME_WORD)
    return max(alike, key=lambda one: (not _SPECKS.search(one), spellings[one], one == word))
