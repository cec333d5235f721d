from itertools import pairwise

import pytest

import pecia
from pecia.shared.text.language import guess_language, language_tag
from pecia.shared.text.sentences import ends_sentence, sentence_starts

URDU = [
    "بوڑھا ملاح صبح سویرے اپنی کشتی لے کر دریا پر گیا۔",
    "کیا تم نے کل رات پل کے پاس چراغ جلتے دیکھا؟",
    "گاؤں کے بچے شام تک کنارے کی ریت میں کھیلتے رہے۔",
]
SANSKRIT = [
    "वृद्धः नाविकः प्रातः नौकाम् आदाय नदीं प्रति अगच्छत्।",
    "ग्रामस्य बालकाः सायं यावत् तीरे सिकतासु अक्रीडन् ॥ १ ॥",
    "रात्रौ सेतोः समीपे एकः दीपः मन्दं ज्वलति स्म॥",
]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. J. Bell paid 3.5 pounds, e.g. For salt. ", "“Why?” he asked. ", "“Go!” ", "We went."],
        ["« Viens ! » ", "Il vint. ", "»Komm!« ", "А. С. Пушкин пришёл."],
        ["天は青い。", "「海だ！」", "春が来た!", "行こう"],
        ["no capitals here. ", "nor here\n\n", "nor a stop"],
        SANSKRIT,
        [""],
    ],
)
def test_sentences_end_at_the_stops_of_any_script(sentences):
    text = "".join(sentences)
    assert [text[a:b] for a, b in pairwise([0, *sentence_starts(text), None])] == sentences


@pytest.mark.parametrize("sentences", [URDU, SANSKRIT])
def test_every_service_splits_alike(sentences):
    text = " ".join(sentences)
    starts = [text.index(one) for one in sentences]
    assert [text.index(pair.a_text) for pair in pecia.paraphrase(text, text).sentences] == starts
    clusters = pecia.cluster([text, text], unit="sentence").clusters
    assert sorted(cluster.members[0].start for cluster in clusters) == starts
    assert all(ends_sentence(one) and not ends_sentence(one[:20]) for one in sentences)


def test_a_language_is_guessed_or_read_from_its_name():
    texts = ["It was the end of that road.", "Le bac a dérivé vers la forêt.", " ".join(URDU)]
    assert list(map(guess_language, texts)) == ["en", "fr", "ur"]
    names = ["ger", "Dutch", "pt_br", "frk", "chi_sim"]
    assert list(map(language_tag, names)) == ["de", "nl", "pt-BR", None, None]
