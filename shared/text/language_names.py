"""What languages are called in English, for the tags that Pecia tells from a text."""

from pecia.shared.text.counts import listed

_TABLE = """
af Afrikaans, am Amharic, an Aragonese, ar Arabic, as Assamese, az Azerbaijani, be Belarusian,
bg Bulgarian, bn Bengali, br Breton, bs Bosnian, ca Catalan, cs Czech, cy Welsh, da Danish,
de German, dz Dzongkha, el Greek, en English, eo Esperanto, es Spanish, et Estonian, eu Basque,
fa Persian, fi Finnish, fo Faroese, fr French, ga Irish, gl Galician, grc Ancient Greek,
gu Gujarati, he Hebrew, hi Hindi, hr Croatian, ht Haitian, hu Hungarian, hy Armenian,
id Indonesian, is Icelandic, it Italian, ja Japanese, jv Javanese, ka Georgian, kk Kazakh,
km Khmer, kn Kannada, ko Korean, ku Kurdish, ky Kyrgyz, la Latin, lb Luxembourgish, lo Lao,
lt Lithuanian, lv Latvian, mg Malagasy, mk Macedonian, ml Malayalam, mn Mongolian, mr Marathi,
ms Malay, mt Maltese, my Burmese, nb Norwegian, ne Nepali, nl Dutch, nn Nynorsk, no Norwegian,
oc Occitan, or Odia, pa Punjabi, pl Polish, ps Pashto, pt Portuguese, qu Quechua, ro Romanian,
ru Russian, rw Kinyarwanda, se Northern Sami, si Sinhala, sk Slovak, sl Slovenian, sq Albanian,
sr Serbian, sv Swedish, sw Swahili, ta Tamil, te Telugu, th Thai, tl Tagalog, tr Turkish,
ug Uyghur, uk Ukrainian, ur Urdu, vi Vietnamese, vo Volapük, wa Walloon, xh Xhosa, yi Yiddish,
zh Chinese, zu Zulu, und an unknown language
"""
_NAMES = dict(one.strip().split(maxsplit=1) for one in _TABLE.split(","))
TAGS_BY_NAME = {name.lower(): tag for tag, name in _NAMES.items()}


def language_name(tag: str | None) -> str:
    """A tag that has no name here stands for itself."""
    return _NAMES.get(tag or "und", tag or "")


def language_list(tags: list[str]) -> str:
    return listed(map(language_name, tags))


def rendering(a: str | None, b: str | None) -> str:
    """What a match by meaning between these languages is."""
    if a == b:
        return f"reworded in {language_name(a)}"
    return f"translated between {language_name(a)} and {language_name(b)}"
