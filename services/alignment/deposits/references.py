"""Lists of references, known by their entries and not by the heading above them.

Each line is scored by the signs of a reference in it, less its words. Citations within a sentence,
such as (Smith, 2019), are no such signs.
"""

import numpy as np
import regex

from pecia.services.alignment.deposits import fitted
from pecia.services.alignment.deposits.stretches import as_rows, best_runs
from pecia.shared.compute.arrays import Int64s
from pecia.shared.compute.parallel import parallel_map
from pecia.shared.text.characters import SPACELESS

_YEAR = r"(?:1[4-9]|20)\d\d[a-z]?"
_NAME = r"\p{Lu}[\p{L}'’-]{1,30}+"
_INITIALS = r"(?:\p{Lu}\.[ -]?){1,4}+"
_NUMBER = r"(?:\d{1,3}[.)]?[ \t]+|\[[^\]\n]{1,12}\][ \t]*|[•*-][ \t]+)?"
_HEADINGS = (
    "references?|bibliogra\\w+|works cited|(?:cited )?literat\\w+(?: cited)?|r[ée]f[ée]r[eê]nc\\w+"
    "|riferimenti|quellen\\w*|k[äa]llor|lähteet|kaynak\\w+|piśmiennictwo"
    "|(?:список \\w* ?)?литератур."
    "|библиограф\\w+|βιβλιογραφία|参考文献|參考文獻|참고 ?문헌|المراجع|منابع|ביבליוגרפיה"
)
_IMPRINTS = (
    "Press|Journal|Proceedings|Proc\\.|Conference|Transactions|Review|Publish\\w+|Publications"
    "|Verlag|Zeitschrift|Revue|Revista|Rivista|[ÉE]ditions?|Editori?al?e?|Springer|Routledge|Wiley"
    "|Elsevier|Zenodo|Retrieved|Accessed|Available|Edited by|In:|[Ee]ds?\\.|Hrsg\\.|Hg\\.|Aufl\\."
    "|[Dd]iss\\.|[Vv]ol\\.|[Nn]o\\.|Bd\\.|et al\\.(?!,? ?\\(?\\d| \\p{Ll})|Изд\\w*|Вестник|ред\\."
)
# What dates an entry or says where to find it. A list has some of these.
_FINDING = (
    (
        fitted.YEAR,
        rf"[(（](?:{_YEAR}|n\.\s?d\.)(?:,[^()\n]{{1,20}})?[)）](?=[.,:．，،]|\s+[^\s\p{{Ll}}]|\s*$)"
        rf"|(?<=[.,;，．،—–]\s?){_YEAR}"
        rf"(?=[.:．。]|;\s?\d|,\s(?!{_YEAR})(?:\d|pp?\.)|[,，(（]\d|\s?$)"
        rf"|(?<=[.,]\s{_NAME}(?:\s{_NAME})?\s){_YEAR}(?=\.?$|,\s[Sp]\.)",
    ),
    (
        fitted.LOCATOR,
        r"\d\s?[(（]\d{1,4}(?:[-–/]\d+)?[)）][,:.：]|(?<=[,:：，،]\s?)[eS]?\d{1,6}\s?[-–—]+\s?\d{1,6}(?=[.,．]|\s\(|$)"
        r"|(?<![(\w])(?:pp?|[SСPC]|ص|σσ?)\.\s?\d++(?![-–\d]*\))|\d\s[сsp]\.|№\s?\d|\[[A-Z]{1,2}(?:/OL)?\]\.",
    ),
    (fitted.ADDRESS, r"https?://\S*|\bwww\.\S*"),
    (fitted.ADDRESS, r"\b10\.\s?\d{4,5}/\S*|\barXiv\b|\bIS[BS]N\b"),
    (
        fitted.LOCATOR,
        rf"(?<=[.(,—–،]\s?)[^\W\d\p{{Ll}}][\p{{L}} .]{{1,20}}+(?:,\s[A-Z]{{2}})?\s?[:：]\s?"
        rf"[^\W\d\p{{Ll}}][\p{{L}} &'’-]{{2,40}}+(?=[,，،]\s?{_YEAR}|\.$)",
    ),
)
_OTHER = (
    (
        fitted.AUTHOR,
        rf"\b{_NAME},?\s{_INITIALS}|\b{_INITIALS}\s?{_NAME}|\b{_NAME}\s\p{{Lu}}{{1,3}}(?=[,.:]\s)",
    ),
    (
        fitted.FIRST_AUTHOR,
        rf"^{_NUMBER}(?:(?:\p{{L}}{{2,3}} ){{0,2}}{_NAME}(?: {_NAME})?,\s"
        rf"(?:\p{{Lu}}[.:,]|{_NAME}(?: {_NAME}| \p{{Lu}})?"
        rf"(?:[.:]|,? (?:and|&|et|und) |, \p{{Lu}}| \())"
        rf"|{_NAME} {_NAME}: |[—_-]{{3}})",
    ),
    (fitted.LABEL, r"^\s?\[[^\]\n]{0,10}\d\w?\]|^\d{1,3}\.?\s(?=\p{Lu}\.|\w+,? \p{Lu}{1,3}[.,])"),
    (
        fitted.IMPRINT,
        rf"\b(?:{_IMPRINTS})(?!\w)|\s//\s|出版社|学报|書店|دار\s|مجلة|[,.][”\"]\s(?=\p{{Lu}}|in )",
    ),
    (fitted.HEADING, rf"^[\d.# ]{{0,6}}(?i:{_HEADINGS})[ :：]*$"),
)
_SIGNS = [(weight, regex.compile(one, regex.MULTILINE)) for weight, one in (*_FINDING, *_OTHER)]
# Only text near a year or an address is read closely.
_CLUE, _NEAR = regex.compile(r"(?:1[4-9]|20)\d\d|://"), 600
_LINE = regex.compile(
    r"[^\r\n\f]{1,300}+(?![^\r\n\f])|[^\r\n\f]{1,300}?(?:[.。]\s*+|$)|[^\r\n\f]{300}",
    regex.MULTILINE,
)
_PROSE = regex.compile(r"(?<![\w/.:=?#%-])\p{Ll}[\p{L}-]*+\s?")
_NAMES = regex.compile(r"\p{Lu}\p{L}{3,}+")
_CASELESS = regex.compile(r"\p{Lo}+")


def references_in(text: str, first: int = 0, last: int | None = None) -> Int64s:
    """The start and end of each list, or of an entry that stands alone.

    Those that lie outside the characters `first:last` may be missing.
    """
    stretches: list[list[int]] = []
    for clue in _CLUE.finditer(text):
        if not stretches or clue.start() - _NEAR > stretches[-1][1]:
            start = max(clue.start() - _NEAR, 0)
            stretches.append([text.rfind("\n", max(start - _NEAR, 0), start) + 1 or start, 0])
        stretches[-1][1] = clue.end() + _NEAR
    stretches = [one for one in stretches if one[1] > first and one[0] < (last or len(text))]
    # Unlike `re`, `regex` releases the GIL.
    lists = parallel_map(lambda at: _lists(text[slice(*at)].replace("\r", "\n")) + at[0], stretches)
    return np.concatenate([as_rows([]), *lists])


def _lists(text: str) -> Int64s:
    if not any(sign.search(text) for _, sign in _SIGNS[: len(_FINDING)]):
        return as_rows([])
    lines = as_rows(found.span() for found in _LINE.finditer(text))
    scores = -np.array([_prose(text[start:end]) for start, end in lines.tolist()])
    finds = np.zeros(len(lines), np.bool_)
    for number, (weight, sign) in enumerate(_SIGNS):
        at = lines[:, 1].searchsorted([found.start() for found in sign.finditer(text)], "right")
        at = at[at < len(lines)]
        np.add.at(scores, at, weight)
        finds[at] |= number < len(_FINDING)
    runs = best_runs(scores, fitted.LEAST_REFERENCES)
    return as_rows((lines[a, 0], lines[b - 1, 1]) for a, b in runs if finds[a:b].any())


def _prose(line: str) -> float:
    """Words with capitals count for less, as they are mostly names and titles here."""
    weight = sum(map(len, _PROSE.findall(line))) + sum(map(len, _NAMES.findall(line))) / 3
    for word in () if line.isascii() else _CASELESS.findall(line):
        weight += len(word) * (fitted.IDEOGRAPH if SPACELESS.match(word) else 1)
    return weight
