"""A book's title and author, as its copies give them."""

import re
from collections import Counter
from collections.abc import Sequence

import regex
from rapidfuzz import fuzz

from pecia.services.consensus.fitted import SAME_WORD, SPECK_COST
from pecia.services.consensus.witnesses.witness import Witness
from pecia.shared.pages.fitted import LARGE_TYPE
from pecia.shared.pages.front_matter import STAMP
from pecia.shared.pages.furniture import NUMBERED
from pecia.shared.pages.lines import HEAD
from pecia.shared.pages.rows import TITLE_PAGE, Row
from pecia.shared.text.numerals import numeral_value

_BY = re.compile(r"(?:by|von|par|por|di|door|af|av|מאת|تأليف)(?: (.+))?", re.IGNORECASE)
_SPECKS = re.compile(r"[][|{}^~*\\]|[^\W\d]\d|\d[^\W\d]")
# What OCR makes of letters that are set wide apart.
_SCATTERED = re.compile(r"(?:(?:^| )\w\w?\b){4}")
_NAME = regex.compile(
    r"(?!(?i:an?|the|ein|eine|une?|les?|la|vol\w*|part|book)\b[^.])"
    r"\p{Lu}[\p{L}.'’-]*(?: (?:\p{Lu}[\p{L}.'’-]*|v[oa]n|d[aeiu])){1,3}"
)
# A word begins anew after O' or L', but not at the S of KING'S.
_WORD = regex.compile(r"\p{L}(?:[\p{L}\p{M}]+(?:['’]\p{L}+)?|['’]\p{L}\p{L}?\b)?")
_LONGEST_LINE, _MOST_TITLE_LINES = 60, 3


def title_and_author(
    witnesses: Sequence[Witness], vocabulary: Counter[str]
) -> tuple[str | None, str | None]:
    """From a title page's lines around "By" or its largest, or else from the running heads."""
    pages = [page for one in witnesses for page in one.first_pages]
    found = [
        pair
        for page in pages
        if (pair := _around_by([row.text for row in page if row.role != STAMP]))
    ]
    found = found or [pair for page in pages if (pair := _by_size(page))]
    heads = [_running_heads(witness) for witness in witnesses]
    running_heads = sum(heads, Counter[str]())
    # The running heads spell the same names hundreds of times.
    spellings = Counter[str]()
    for head, count in running_heads.items():
        spellings.update(dict.fromkeys(head.split(), count))
    author = _typical([author for _, author in found if author], spellings, vocabulary)
    # Editions head their pages differently, so a head need run through only one.
    lengths = [max(len(witness.labels) / 5, 1) for witness in witnesses]
    running = [
        head
        for head, _ in running_heads.most_common(3)
        if any(own[head] > least for own, least in zip(heads, lengths, strict=True))
        and fuzz.ratio(head, (author or "").upper()) < 80
    ]
    titles = [title for title, _ in found if title] or running[:1]
    titles = titles or list(filter(None, map(_first_lines, pages)))[:1]
    return _typical(titles, spellings, vocabulary), author


def _running_heads(witness: Witness) -> Counter[str]:
    heads = (aside.text for aside in witness.asides if aside.kind == HEAD)
    return Counter(NUMBERED.sub("", head).strip(". ").upper() for head in heads)


def _first_lines(page: Sequence[Row]) -> str:
    """Of a title page, if they are words."""
    rows = [row for row in page if row.role == TITLE_PAGE]
    end = next((at for at, row in enumerate(rows[1:], 1) if row.begins > 0), len(rows))
    text = " ".join(row.text for row in rows[:end])
    return "" if len(text) < 4 or _SPECKS.search(text) or _SCATTERED.search(text) else text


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
            kept = (one for one in above if not _SCATTERED.search(one))
            return " ".join(kept), author
    return None


def _by_size(page: Sequence[Row]) -> tuple[str, str] | None:
    """A title page's largest lines, and the first after them that is like a name."""
    rows = [row for row in page if row.role == TITLE_PAGE]
    largest = max((row.size for row in rows if len(row.text) > 3), default=0)
    if largest < LARGE_TYPE:
        return None
    large = [at for at, row in enumerate(rows) if row.size > 0.8 * largest]
    names = (row.text for row in rows[large[-1] + 1 :][:2] if _NAME.fullmatch(row.text))
    return " ".join(row.text for row in rows[large[0] : large[-1] + 1]), next(names, "")


def _typical(readings: list[str], spellings: Counter[str], vocabulary: Counter[str]) -> str | None:
    """The reading most like the others. Capitals would be spelled out by a screen reader."""
    if not readings:
        return None
    spellings = spellings + Counter(word for reading in readings for word in reading.split())

    def merit(reading: str) -> float:
        return sum(fuzz.ratio(reading, other) for other in readings) - SPECK_COST * len(
            _SPECKS.findall(reading)
        )

    # A title page and a half-title give a misreading two uses at most.
    best = " ".join(
        word if vocabulary[word.lower()] > 2 else _best_spelling(word, spellings)
        for word in max(readings, key=merit).split()
    )
    return (_WORD.sub(_capitalised, best) if best.isupper() else best).strip(" .,")


def _capitalised(word: regex.Match[str]) -> str:
    return word[0] if numeral_value(word[0]) else word[0].capitalize()


def _best_spelling(word: str, spellings: Counter[str]) -> str:
    as_long = (other for other in spellings if abs(len(other) - len(word)) <= 1)
    alike = (other for other in as_long if fuzz.ratio(word, other) >= SAME_WORD)
    return max(alike, key=lambda one: (not _SPECKS.search(one), spellings[one], one == word))
