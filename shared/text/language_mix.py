"""Whether a corpus has several languages, from a sample and without a model.

A sample counts only if its script or its commonest words leave no doubt. So noise, tables and the
languages that are not listed here raise no alarm.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from pecia.shared.text.held import HeldText

_SAMPLES, _SAMPLE = 150, 800
_FEWEST_WORDS = 30
# A language's words are this share of a sample, so many different ones, and so many times any
# other language's. Set by reading the results on the corpora of docs/figures.md.
_LEAST_SHARE, _FEWEST_DIFFERENT, _LEAD = 0.12, 5, 2
# Close kin share a list. No word has one letter, as OCR makes those of any speck.
_COMMON_WORDS = [
    frozenset(words.split())
    for words in (
        "the and to of that with for was are this it by from which be not have has his they in is",
        "der die und das ist nicht mit sich auf ein eine dem den von zu für auch sie im des in er",
        "de het een van en niet zijn voor aan ook naar bij uit hij werd maar dat op te in is",
        "le la les un une des du de et est au que qui ne pas il pour par sur dans avec en se",
        "il lo la gli le di del della che non per con una un si più nel alla sono da in",
        "el la los las de del que en un una es por con para no su se al como más lo",
        "os uma não do da dos das que em com para de um se por ao no na mais as",
        "et est non ad cum ex ab in de per sed ut qui quae quod sunt nec esse atque enim eius",
        "och og att at som på är er av af för til till med det den inte ikke har en ett et",
        "się nie na że do to jest jak ale po od przez który oraz dla tym jego był tak za",
        "se na že je to do ve sa ale jako pro který jsou byl od po tak za jeho aby",
        "je da se na su za od koji što sa kao ali nije bio će iz po ki so",
        "az és hogy nem is egy meg de volt van csak már mint ki el még vagy azt ez",
        "ja on ei että oli se hän mutta kun niin myös ovat joka sen kuin tai ole jo",
        "și şi de în la cu pe nu că un din care se să este pentru mai au fost",
        "ve bir bu da de için ile olarak çok daha olan gibi ama sonra kadar en ne her",
        "yang dan di dengan untuk dari ini itu tidak dalam pada akan ke oleh juga ada",
    )
]
_WORD = re.compile(r"[^\W\d_]+")
# Japanese mixes these with ideographs, and Korean once did.
_WITH_IDEOGRAPHS = ("HIRAGANA", "KATAKANA", "HANGUL")


def has_several_languages(texts: Sequence[HeldText]) -> bool:
    each = max(_SAMPLES // max(len(texts), 1), 1)
    seen = set()
    for text in texts[:: -(-len(texts) // _SAMPLES) or 1]:
        count = min(each, len(text) // _SAMPLE) or 1
        for at in range(count):
            start = max((2 * at + 1) * len(text) // (2 * count) - _SAMPLE // 2, 0)
            seen.add(_language(text[start : start + _SAMPLE]))
        if len(seen - {None}) > 1:
            return True
    return False


def _language(sample: str) -> int | str | None:
    """The place of its list of words, or else its script."""
    words = _WORD.findall(sample.lower())
    letters = "".join(words)
    if not letters.isascii():
        script, count = Counter(map(_script, letters[::8])).most_common(1)[0]
        if script != "LATIN":
            return script if 8 * count > max(len(sample) / 2, _FEWEST_WORDS) else None
    if len(words) < _FEWEST_WORDS:
        return None
    counts = Counter(words)
    found = [common.intersection(counts) for common in _COMMON_WORDS]
    hits = [sum(map(counts.__getitem__, some)) for some in found]
    best = hits.index(max(hits))
    if hits[best] < _LEAST_SHARE * len(words) or len(found[best]) < _FEWEST_DIFFERENT:
        return None
    rivals = (some for at, some in enumerate(found) if at != best)
    is_clear = all(len(found[best] - one) > _LEAD * (len(one - found[best]) + 1) for one in rivals)
    return best if is_clear else None


def _script(letter: str) -> str:
    script = unicodedata.name(letter, "").partition(" ")[0]
    return "CJK" if script.startswith(_WITH_IDEOGRAPHS) else script
