"""What each script treats as the same letter.

Keys and values are in lower case and without diacritics. Where keys overlap, the longest wins.
"""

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
    "ך": "כ",
    "ם": "מ",
    "ן": "נ",
    "ף": "פ",
    "ץ": "צ",
    "ϛ": "στ",
    "ϗ": "και",
    "ٱ": "ا",
}

# Spellings that scribes and printers exchange freely.
SPELLINGS = {
    "v": "u",
    "j": "i",
    "y": "i",
    "ae": "e",
    "oe": "e",
    "þ": "th",
    "ð": "th",
    "η": "ι",
    "υ": "ι",
    "ει": "ι",
    "οι": "ι",
    "υι": "ι",
    "αι": "ε",
    "ω": "ο",
    "ου": "ου",
    "αυ": "αυ",
    "ευ": "ευ",
    "ء": "",
    "ى": "ي",
    "ی": "ي",
    "ک": "ك",
    "ة": "ه",
    "ѣ": "е",
    "і": "и",
    "ѳ": "ф",
    "ѵ": "и",
    "ъ": "",
}

# Letters that OCR engines take for one another in Latin type.
OCR_CONFUSIONS = {"f": "s", "rn": "m", "c": "e", "l": "i", "1": "i", "0": "o", "b": "h"}

# Alphabets whose writers double letters as they please: Latin, Greek and Cyrillic.
DOUBLING_LETTERS = (range(ord("a"), ord("z") + 1), range(0x370, 0x530))
