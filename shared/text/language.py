"""The language of a text, as a tag such as `en` or `pt-BR`."""

import re
from collections import Counter

_SAMPLE = 10_000
_NAMES = {"english": "en", "german": "de", "deutsch": "de", "dutch": "nl", "nederlands": "nl"}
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
    """Always a language. The model takes half a second to load, so it is asked only in doubt."""
    if evident := evident_language(text, _SURE_SHARE):
        return evident
    import py3langid

    return str(py3langid.classify(_middle(text))[0])


def _middle(text: str) -> str:
    """Front matter is often in another language."""
    first = max(len(text) - _SAMPLE, 0) // 2
    return text[first : first + _SAMPLE]
