"""Prose in four scripts, and copies of it as an old printer set them and a scanner read them.

The texts were written for these checks. Some paragraphs open with the same formula, and share
nothing else. Each floor in this folder stands a few points under what Pecia scores.
"""

import random
import re
from pathlib import Path

TEXTS = Path(__file__).parent / "texts"
LANGUAGES = ("english", "russian", "arabic", "chinese")

_OLD_SPELLINGS = {
    "english": [
        (r"^u", "v"),
        (r"(?<=[a-z])v", "u"),
        (r"(?<=[a-z]{2})y$", "ie"),
        (r"(?<=[a-z]{2}[dkmnpt])$", "e"),
        (r"(?<=[aeiu])l$", "ll"),
        (r"(?<=[a-z])i(?=[ln])", "y"),
        (r"s(?=[a-z])", "ſ"),
    ],
    "russian": [
        (r"(?<=[бвгджзклмнпрстхш])$", "ъ"),
        (r"и(?=[аеийяю])", "і"),
        (r"(?<=[влмрд])е", "ѣ"),
        (r"ого$", "аго"),
        (r"ё", "е"),
    ],
    "arabic": [("[أإآ]", "ا"), ("ة$", "ه"), ("ي$", "ى"), ("ئ", "ي")],
    "chinese": list(
        zip(
            "来书们过说时门记报连两经银动旧还结实",
            "來書們過說時門記報連兩經銀動舊還結實",
            strict=True,
        )
    ),
}
# What is printed, and what a scanner takes it for.
_LOOK_ALIKE = {
    "english": "e:c e:o c:e h:b h:li b:h m:rn m:in n:u u:n n:ii l:1 l:I i:l t:l t:f ſ:f f:t a:s "
    "o:a d:cl w:vv r:t s:a g:q y:v",
    "russian": "и:н н:п п:и н:и е:с с:е о:с л:д д:л ш:щ т:г ы:ьі в:з а:я ъ:ь ѣ:ь м:ы к:х р:о",
    "arabic": "ب:ي ت:ن ن:ت ي:ب ج:ح ح:خ خ:ح د:ذ ر:ز س:ش ص:ض ع:غ ف:ق ق:ف ل:ا م:ه و:ر",
    "chinese": "人:入 大:太 天:夫 已:己 本:木 上:土 水:永 石:右 的:酌 了:丁 一:二 在:存 有:右 "
    "不:木 子:于 每:母 以:从 到:列 他:地 便:使 手:毛 老:考 先:光 果:呆 方:万 下:卞 只:贝 是:足",
}
# The chance that a scanner misreads a letter that has a look-alike.
GOOD_SCAN, POOR_SCAN = 0.04, 0.16


def paragraphs(language):
    return (TEXTS / f"{language}.txt").read_text(encoding="utf-8").strip().split("\n\n")


def sentences(text):
    return [one.strip() for one in re.findall(r"(?:Mr\.|[^.。])+[.。]", text)]


class Copyist:
    def __init__(self, language, seed=0):
        self.language, self.chance = language, random.Random(seed)
        self.space = "" if language == "chinese" else " "
        self.look_alike = {}
        for pair in _LOOK_ALIKE[language].split():
            printed, read = pair.split(":")
            self.look_alike.setdefault(printed, []).append(read)

    def words(self, text):
        return text.split() if self.space else list(text)

    def respelt(self, text):
        """As the old printers had it, and no more consistently."""

        def respell(found):
            word = found[0]
            for modern, old in _OLD_SPELLINGS[self.language]:
                if self.chance.random() < 0.7:
                    word = re.sub(modern, old, word)
            return word

        return re.sub(r"\w+", respell, text)

    def scanned(self, text, rate):
        """Letters are taken for others of their shape. Specks are read, and spaces lost."""

        def read(letter):
            luck = self.chance.random()
            if letter in self.look_alike and luck < rate:
                return self.chance.choice(self.look_alike[letter])
            if letter == " " and luck < rate / 5:
                return self.chance.choice(["", " . ", " ' "])
            return letter

        return "".join(map(read, text))

    def edited(self, text, rate):
        """This share of the words is left out, or changes places with the word before."""
        words = []
        for word in self.words(text):
            luck = self.chance.random()
            if luck >= rate:
                words.append(word)
            elif luck < rate / 2:
                words.insert(-1, word)
        return self.space.join(words)

    def reprinted(self, text, rate=POOR_SCAN):
        """Lightly edited, in old spelling half of the time, and scanned."""
        text = self.edited(text, 0.05)
        return self.scanned(self.respelt(text) if self.chance.random() < 0.5 else text, rate)
