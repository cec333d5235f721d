"""Reduce the many spellings of a date's parts to one each, and apply a cataloguer's corrections.

What comes out is in lower case, without accents, brackets, dots or times of day. Its eras are
"bc", "ad" and "ah", its Roman years are figures, its unknown digits are "x", any word for a
century is "century", and any dash but a hyphen is "–".
"""

import re
import unicodedata

from pecia.shared.text.numerals import roman_number

ERA = re.compile(r"\b(?:bc|ad|ah)\b")

_DASHES = str.maketrans("‐‑−‒—―〜×’", "---–––––'")
_ROMAN_YEAR = re.compile(r"\bm[ .,]*[mdc](?:[ .,]*[mdclxvij])*\b")


def _words(pattern: str) -> str:
    """A pattern that matches no part of a longer word, though it may touch figures."""
    return rf"(?<![a-z])(?:{pattern})(?![a-z])"


def _rules(*rules: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in rules]


_BEFORE_ROMAN_YEARS = _rules(
    (_words(r"i\. ?e|ie|that is|recte|vielm(?:ehr)?|d\. ?h") + r"[.,: ]*", "="),
    # The apostrophus.
    (r"ci[ↄɔ]", "m"),
    (r"i[ↄɔ]", "d"),
)
_AFTER_ROMAN_YEARS = _rules(
    # 1850 [i.e. 1851], and a year of another calendar with its equivalent: 5610 [1850].
    (r"(?:\ban )?\w+[.,\] ]*[\[(]?=", ""),
    (r"(?:\b\d{3,4}[., ]*\[|(?:\ban \w+|^s\. ?[ad])[., ]*[\[(])(?=(?:ca\.? ?)?\d{4})", ""),
    # The year of copyright, after that of publication.
    (r"(?<=[\d\]?])(?:, ?\[?| \[)(?:[cp©℗]|cop\. ?|copyright |© )\d{4}\]?", ""),
    # Raised letters, as transcribed: Feb.y 2.d
    (r"(?<=[a-z]{3})\.(?=(?:r?y|e?r|s?t)\b)|(?<=\d)\.(?=(?:st|nd|rd|th|d)\b)", ""),
    (r"^(\d\d?)\.(?=\d{4}$)", r"\1/"),
    (r"^<(?!.*>)", "before "),
    (r"^>", "after "),
    (r"[\[\]{}<>()]", ""),
    # XML Schema lets a day have a time zone.
    (r"(?<=\d{4}-\d\d-\d\d)(?:z|[+-]\d\d:\d\d)$", ""),
    (
        r"(?:(?<=\d)t|[, ]+(?:at )?)\d?\d:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\b\.?)?"
        r"(?: ?(?:z|utc|gmt|[ecmp][sd]t|ces?t|bst)\b)?(?: ?[+-]\d\d:?\d\d(?![\d-]))?",
        "",
    ),
    (_words(r"b\.? ?c(?:\.? ?e)?|v\.? ?chr|v\.? ?u\.? ?z|av(?:ant|\.)? ?j[.-]*c"), " bc "),
    # Before a year, A.C. is anno Christi.
    (r"(?<=.)" + _words(r"a\.? ?(?:de )?c") + r"(?![. ]*\d)", " bc "),
    (
        _words(r"a\.? ?d|c\.? ?e|n\.? ?chr|ap(?:res|r?\.?) ?j[.-]*c|d\.? ?c|anno dom(?:ini)?"),
        " ad ",
    ),
    (_words(r"a\.? ?h|هـ?"), " ah "),
    (_words(r"[on]\.? ?s|(?:old|new) style|sic|cop(?:yright)?|p(?=\d{4})") + "|[©℗!]", " "),
    (
        _words(
            r"centur(?:y|ies)|cent|jahrh(?:underts?)?|jh(?:dt?|s)?|siecles?|siglos?|sec(?:ol[oi])?"
            r"|seculos?|saec(?:ul[oi]|ulum)?|eeuw|ss?(?=[. ]+[ivx])|世紀|世纪"
        ),
        " century ",
    ),
    (r"(?:(?<=\d(?:st|nd|rd|th))|(?<=[\divx]e)) ?[cs]\b(?![. ]*\d)", " century "),
    (r"\b([ivx]+)(in|med|ex)\b", r"\1 \2"),
    (r"^c(\d\d?)(?:th)?$", r"\1 century"),
    (r"(?<!\d)(\d\d?)(?:st|nd|rd|th|d|e|er|ere|re|eme|o|a|te[ns]?|ste|de|°)(?![a-z])", r"\1"),
    (r"(\d{4})(?:--|~)(?=\d{4})", r"\1–"),
    (r"(?<=[\dxu])-(?:[\dxu][xu]|\?\?)(?!\w)", "-00"),
    (r"(?<=\d{4}-00)-(?:[\dxu][xu]|\?\?)(?!\w)", "-00"),
    (r"年代", "s"),
    (r"(\d+) ?[年月] ?", r"\1 "),
    (r"(?<=\d)日", ""),
)
_UNKNOWN_DIGITS = _rules(
    (r"(?<![\d-])(?<!\d\.)(1\d|20)(?:([-–_?.*])\2|- -|–(?=\??$))(?![\w.])", r"\1xx"),
    (r"(?<!\d)(?<!\d\.)(1\d\d|20\d)(?:[-–_?*](?! ?\w)|[-_?](?= [a-z])|\.$)", r"\1x"),
)
_LAST = _rules(
    (r"(?<=[\du])u(?=u*\b)", "x"),
    (r"/ ?(?:\.\.|open|unknown)$", "/"),
    (r"^(?:\.\.|open|unknown) ?/", "/"),
    (r"(?<!\.)\.\.(?!\.)", "–"),
    (r"\.", " "),
)
_DOUBT = re.compile(
    _words(
        r"c|ca|cca|circa|circiter|about|abt|approx(?:imately)?|around|prob(?:ably)?|perhaps"
        r"|possibly|um|etwa|wohl|vers|env(?:iron)?|hacia|verso|cerca(?: de)?|omstreeks|rond"
    )
    + r"|[?~%]"
)


def respell(text: str) -> tuple[str, bool]:
    """The date respelled, and whether it was marked as approximate or doubtful."""
    text = "".join(
        str(unicodedata.decimal(letter, letter))
        for letter in unicodedata.normalize("NFKD", text).casefold().translate(_DASHES)
        if not unicodedata.combining(letter)
    )
    text = _ROMAN_YEAR.sub(_in_figures, _apply(_BEFORE_ROMAN_YEARS, text))
    text = _apply(_AFTER_ROMAN_YEARS, text)
    # With an era, "185?" is a doubtful year and not a decade.
    if not ERA.search(text):
        text = _apply(_UNKNOWN_DIGITS, text)
    text, doubts = _DOUBT.subn("", _apply(_LAST, text))
    return " ".join(text.split()).strip(" ,;:"), doubts > 0


def _in_figures(found: re.Match[str]) -> str:
    return str(roman_number(re.sub("[ .,]", "", found[0]).replace("j", "i")) or found[0])


def _apply(rules: list[tuple[re.Pattern[str], str]], text: str) -> str:
    for pattern, replacement in rules:
        text = pattern.sub(replacement, text)
    return text
