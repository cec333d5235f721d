"""What each script treats as the same letter.

Keys and values are in lower case and without diacritics. Where keys overlap, the longest wins.
"""

from typing import Literal

Profile = Literal["default", "plain", "ocr"]
MAX_EQUIVALENCE_LENGTH = 16

# Shapes of one letter, which every profile merges. Unicode's own decompositions come first.
LETTER_FORMS = {
    "æ": "ae",
    "œ": "oe",
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "ħ": "h",
    "ı": "i",
    "ȷ": "j",
    "ꝛ": "r",
    "ꝺ": "d",
    "ꝼ": "f",
    "ᵹ": "g",
    "ꞃ": "r",
    "ꞅ": "s",
    "ꞇ": "t",
    "ך": "כ",
    "ם": "מ",
    "ן": "נ",
    "ף": "פ",
    "ץ": "צ",
    "װ": "וו",
    "ױ": "וי",
    "ײ": "יי",
    "ܤ": "ܣ",
    "ϛ": "στ",
    "ϗ": "και",
    "ٱ": "ا",
    "ꙁ": "з",
    "ꙑ": "ы",
    "ѻ": "о",
    "ѹ": "оу",
}

# Letters that were one, diphthongs sounded as e, and the runes that English gave up.
_LATIN = {
    "v": "u",
    "j": "i",
    "y": "i",
    "vv": "w",
    "ae": "e",
    "oe": "e",
    "þ": "th",
    "ð": "th",
    "ƿ": "w",
}
# Itacism, lost vowel length, the silent iota, and upsilon sounded as beta after a vowel.
_GREEK = {
    "η": "ι",
    "υ": "ι",
    "ει": "ι",
    "οι": "ι",
    "υι": "ι",
    "αι": "ε",
    "ω": "ο",
    "ωι": "ο",
    "ου": "ου",
    "αυ": "αβ",
    "ευ": "εβ",
    "ηυ": "ιβ",
}
# Hamza, the undotted forms, and the Persian and Urdu shapes of a letter.
_ARABIC = {
    "ء": "",
    "ى": "ي",
    "ی": "ي",
    "ے": "ي",
    "ک": "ك",
    "ڪ": "ك",
    "ة": "ه",
    "ۃ": "ه",
    "ہ": "ه",
}
# The letters that reforms of spelling replaced, and the silent hard sign.
_CYRILLIC = {
    "ѣ": "е",
    "є": "е",
    "ѥ": "е",
    "і": "и",
    "ѵ": "и",
    "ѳ": "ф",
    "ѕ": "з",
    "ѡ": "о",
    "ѿ": "от",
    "оу": "у",
    "ꙋ": "у",
    "ѫ": "у",
    "ѧ": "я",
    "ꙗ": "я",
    "ѯ": "кс",
    "ѱ": "пс",
    "ъ": "",
}
# A nasal before a stop of its own class may be written as anusvara, and so may candrabindu.
_STOPS_BY_NASAL = {"ङ": "कखगघ", "ञ": "चछजझ", "ण": "टठडढ", "न": "तथदध", "म": "पफबभ"}
_ANUSVARA, _CANDRABINDU, _VIRAMA = "\u0902", "\u0901", "\u094d"
_DEVANAGARI = {_CANDRABINDU: _ANUSVARA} | {
    nasal + _VIRAMA + stop: _ANUSVARA + stop
    for nasal, stops in _STOPS_BY_NASAL.items()
    for stop in stops
}
# Older spelling has no small kana, and either syllabary may spell any word.
_HIRAGANA = dict(zip("ぁぃぅぇぉっゃゅょゎゐゑ", "あいうえおつやゆよわいえ", strict=True))
_TO_KATAKANA = ord("ア") - ord("あ")
_KANA = _HIRAGANA | {
    chr(point + _TO_KATAKANA): _HIRAGANA.get(chr(point), chr(point))
    for point in range(ord("ぁ"), ord("ん") + 1)
}

# Spellings that scribes and printers exchange freely.
SPELLINGS = _LATIN | _GREEK | _ARABIC | _CYRILLIC | _DEVANAGARI | _KANA

# Letters that OCR engines take for one another in Latin type.
OCR_CONFUSIONS = {"f": "s", "rn": "m", "c": "e", "l": "i", "1": "i", "0": "o", "b": "h"}

# Alphabets whose writers double letters as they please: Latin, Greek and Cyrillic.
DOUBLING_LETTERS = (range(ord("a"), ord("z") + 1), range(0x370, 0x530))

# Letters of other alphabets that look like Latin ones, each followed by that one. Case matters.
# Either of a pair in the first table may be put for the other.
TWIN_LETTERS = {
    "Cyrillic": "аa еe оo рp сc уy хx іi јj ѕs АA ВB ЕE КK МM НH ОO РP СC ТT ХX ІI ЈJ ЅS",
    "Greek": "οo νv αa ιi κk ρp υu χx ςs ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΥY ΧX",
}
LATIN_LOOK_ALIKES = (
    "һh ԁd ԛq ԝw ӏl ѵv үy ѡw кk пn гr мm тt нh вb ьb иu УY ҮY ҺH ԚQ ԜW ӀI ѴV ԌG "
    "γy εe ηn τt ωw ϲc ϳj ϹC ϜF ϺM "
    "օo սu ոn հh ցg զq աw ՕO ՍU ՏS ᎪA ᏴB ᏟC ᎠD ᎬE ᏀG ᎻH ᎫJ ᏦK ᏞL ᎷM ᏢP ᏚS ᎢT ᏙV ᎳW ᏃZ "
    "ɑa ɡg ɩi ᴄc ᴏo ᴜu ᴠv ᴡw ᴢz ꜱs"
)
