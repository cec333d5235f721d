"""Misreadings that one of Tesseract's models makes in every pass, so that no vote mends them."""

import re
from collections.abc import Sequence

from pecia.shared.ocr.tesseract import FRAKTUR, Word

_STROKE = re.compile(r"([“‘\"'(]?)[|\[\]{}!li1TJ]")
_VERB = re.compile(
    r"(?:am|was|ha(?:ve|d)|do|did|can|cannot|shall|will|must|might|never|[a-z]+(?:ed|ould|n[’']t)|"
    r"think|thought|kn[oe]w|believe|hope|suppose|see|saw|say|said|went|found)\b"
)
# After one of these, as in "Table 1 showed" or "p. 1 was", a 1 is the number.
_NUMBERED = re.compile(
    r"(?i)\W*(?:(?:fig|no|p|vol|ch|art)\.|figure|table|plate|page|number|chapter|section|article|"
    r"part|volume|step|stage|phase|type|group|class|case|sample|study|experiment|model)"
)
# The model of Fraktur has no ligatures, and writes these signs for them.
_CH = re.compile(r"(?<=[^\W\d_])<h?|<h")
_CK = re.compile(r"(?<=[^\W\d_])>k?")


def restore_letters(word: str, models: str) -> str:
    if models in FRAKTUR:
        return _CK.sub("ck", _CH.sub("ch", word))
    # The model of Greek writes the sign for micro, which looks the same.
    return word.replace("\u00b5", "\u03bc") if models.startswith("ell") else word


def restore_pronoun(words: Sequence[Word]) -> None:
    """English `I` is the same stroke as `1`, `l` and `|`.

    A lone sign is `I` before any small letter, and a lone digit or letter before a verb.
    """
    texts = ["", *(word.text for word in words), ""]
    for before, word, after in zip(texts, words, texts[2:], strict=False):
        if len(words) > 2 and (stroke := _STROKE.fullmatch(word.text)):
            last = word.text[-1]
            if last == "1" and _NUMBERED.fullmatch(before):
                continue
            is_sign = not last.isalnum() and (after[:1].islower() or (not after and last != "!"))
            if is_sign or _VERB.match(after):
                word.text = f"{stroke[1]}I"
