"""What folding makes of one character, judged without its neighbours."""

import unicodedata
from functools import cache
from typing import Any

import regex

from pecia.shared.text.spelling import LETTER_FORMS

# These only ever mark a word that is broken at the end of a line. ABBYY writes the second.
BREAK_MARKS = "\u00ad¬"
# All that may do so. Fraktur's hyphen is double, and OCR reads it as an equals sign.
HYPHENS = BREAK_MARKS + "\u2010\u2011⸗=֊-"
# What may end a sentence, as the inside of a character class of `regex`.
STOPS = r"\p{Sentence_Terminal}…׃\u037e།"

# Kinds of character. The first three give letters.
LETTER = 1
SOLO = 2  # a letter of a script without spaces: a word may begin at any of them
VOWEL_SIGN = 3  # a mark that spells a sound: it stays, and never begins a word
DIACRITIC = 4  # dropped, though it still belongs to its letter
UNSEEN = 5  # dropped without breaking the word: apostrophes, editors' brackets, joiners
SOFT_HYPHEN = 6
HYPHEN = 7
SPACE = 8
NEWLINE = 9
PUNCTUATION = 10
STOP = 11

SPACELESS = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Yi}\p{Tangut}ー]"
)
_HAN = regex.compile(r"\p{Han}")
# Marks that writers may leave out: accents, vowel points, cantillation and the Indic nukta.
_OPTIONAL_MARK = regex.compile(
    r"(?![\u3099\u309a])(?=\p{M})"
    r"[\p{Inherited}\p{Hebrew}\p{Arabic}\p{Syriac}\p{Samaritan}\p{Mandaic}\p{Cyrillic}"
    r"\p{Coptic}\p{Glagolitic}\p{Variation_Selector}\p{ccc=7}]"
)
# Letters by category that are not letters to a reader: apostrophes, tatweel, small Quranic signs.
_FILLER = regex.compile(r"[\u02b9-\u02cf\u02ee\u0374\u037a\u0640\u06e5\u06e6]")
_KINDS = (
    (SOFT_HYPHEN, regex.compile(r"\xad")),
    # Hebrew's maqaf joins two words, so a reader must not drop it as it does the others.
    (HYPHEN, regex.compile(f"[־{HYPHENS}]")),
    (NEWLINE, regex.compile(r"[\n\f\v\x85\u2028\u2029]")),
    (SPACE, regex.compile(r"[\s\u200b\p{Cc}་፡]")),
    (UNSEEN, regex.compile(r"[\p{Cf}\p{Cs}\p{Sk}\p{Lm}'’׳״\ufffd()\[\]{}⟦⟧⟨⟩⸢⸣]")),
    (STOP, regex.compile(f"[{STOPS}]")),
)


def classify(character: str, *, simplify_chinese: bool) -> tuple[int, str]:
    """A character's kind, and its plain letters: lower case, no diacritics, no ligatures."""
    bare = _OPTIONAL_MARK.sub("", unicodedata.normalize("NFKD", character))
    if not bare:
        return DIACRITIC, ""
    letters = "".join(_plain(part) for part in _FILLER.sub("", bare).casefold())
    if not letters:
        return next((kind for kind, test in _KINDS if test.match(character)), PUNCTUATION), ""
    if unicodedata.category(letters[0])[0] == "M":
        return VOWEL_SIGN, letters
    if simplify_chinese and _HAN.match(letters):
        letters = _simplifier().convert(letters)
    return (SOLO if SPACELESS.match(letters) else LETTER), letters


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.digit(character))
    # Private-use characters are the ligatures and abbreviations of diplomatic transcriptions.
    if category[0] in "LMN" or category in ("Co", "Cn"):
        return LETTER_FORMS.get(character, character)
    return ""


@cache
def _simplifier() -> Any:
    import opencc

    return opencc.OpenCC("t2s")
