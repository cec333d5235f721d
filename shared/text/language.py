"""The language of a text, as a tag such as `en` or `pt-BR`."""

import re
from collections import Counter

import regex

from pecia.shared.text.language_names import TAGS_BY_NAME

_SAMPLE = 10_000
_NAMES = TAGS_BY_NAME | {"deutsch": "de", "nederlands": "nl"}
# Tesseract gives the name of its model, which may be a typeface's: frk is Fraktur.
_NO_LANGUAGES = ("frk", "und", "osd", "equ")
# Common words that few other languages have. They make up a fifth or more of running text.
_OWN_WORDS = {
    "en": "the and to that with for was are this it by from which be not have has or his they of",
    "de": "und ist nicht das mit sich auf ein eine dem von zu für auch wird sie ich im dass",
    "nl": "het een van niet zijn voor aan ook wordt naar bij uit hij zij werd maar heeft dat",
}
# Noise and old spelling leave the first share. Kin, as Afrikaans is to Dutch, miss the second.
_LEAST_SHARE, _SURE_SHARE = 0.07, 0.14
# The languages that books most often quote, with words that short phrases in them hold.
_PHRASE_WORDS = {
    "en": f"{_OWN_WORDS['en']} a in is i you he she we my no as at on but all so an",
    "de": f"{_OWN_WORDS['de']} der die den des zum zur in an es er wir aus nach über",
    "nl": f"{_OWN_WORDS['nl']} de en is in ik op te",
    "fr": "le la les un une des du de et est à au aux en que qui ne pas je il elle nous vous ce "
    "sans pour par sur dans avec mon ma qu",
    "it": "il lo la gli le di del della che non è per con una un e mi si chi più nel",
    "es": "el la los las de del que y en un una es por con para no mi su muy",
    "pt": "os uma não do da dos das que em com para é muito de",
    "la": "et est non ad cum ex ab in de pro per sed ut qui quae quod sunt sine sic nec nihil esse "
    "omnia ergo inter sub post ante",
}
# In nats. Dialect and names get less, and a wrong voice is worse than the usual one.
_SURE_PHRASE = 16.0
_SCRIPTS = {
    tag: regex.compile(rf"(?=\p{{L}})[{letters}]")
    for tag, letters in {
        "el": r"\p{Greek}",
        "ru": r"\p{Cyrillic}",
        "he": r"\p{Hebrew}",
        "ar": r"\p{Arabic}",
        "hi": r"\p{Devanagari}",
        "hy": r"\p{Armenian}",
        "ko": r"\p{Hangul}",
        "zh": r"\p{Han}\p{Hiragana}\p{Katakana}",
    }.items()
}


def language_tag(declared: str) -> str | None:
    """The standard tag for what a file or a user calls a language, if it is one."""
    import langcodes

    name = declared.strip().lower()
    name = _NAMES.get(name, name)
    if name in _NO_LANGUAGES or name[3:4] == "_" or not langcodes.tag_is_valid(name):
        return None
    return langcodes.standardize_tag(name)


def evident_language(text: str, least_share: float = _LEAST_SHARE) -> str | None:
    """English, German or Dutch, if the text's commonest words show it."""
    counts = Counter(re.findall(r"\w+", _middle(text).lower()))
    found = {tag: sum(counts[word] for word in words.split()) for tag, words in _OWN_WORDS.items()}
    best = max(found, key=found.__getitem__)
    return best if found[best] > least_share * counts.total() else None


def guess_language(text: str) -> str:
    """`und` if there are no letters. The model is slow to load, so it is asked only in doubt."""
    if evident := evident_language(text, _SURE_SHARE):
        return evident
    if not any(map(str.isalpha, text)):
        return "und"
    import py3langid

    # The model's other tags of three letters are dialects, which OCR and screen readers lack.
    tags = (str(tag) for tag, _ in py3langid.rank(_middle(text)))
    return next(tag for tag in tags if len(tag) == 2 or tag == "grc")


def _middle(text: str) -> str:
    """Front matter is often in another language."""
    first = max(len(text) - _SAMPLE, 0) // 2
    return text[first : first + _SAMPLE]


def script_language(text: str) -> str | None:
    """The likeliest language of the script that most of a text is in; None for the Latin one."""
    if text.isascii():
        return None
    letters = sum(map(str.isalpha, text))
    return next(
        (tag for tag, one in _SCRIPTS.items() if 2 * len(one.findall(text)) > letters), None
    )


def phrase_language(phrase: str, around: str) -> str | None:
    """The language of a few words, if a common word and the model both say that it is another."""
    words = set(re.findall(r"\w+", phrase.lower()))
    own = set(_PHRASE_WORDS.get(around, "").split())
    shown = {tag for tag, common in _PHRASE_WORDS.items() if words & set(common.split()) - own}
    if not shown or 3 * len(words & own) > len(words):
        return None
    import py3langid

    scores = dict(py3langid.rank(phrase))
    best = max(_PHRASE_WORDS, key=scores.__getitem__)
    sure = scores[best] - scores.get(around, scores[best]) > max(_SURE_PHRASE, len(phrase) / 2)
    return best if sure and best in shown else None
