import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pecia.shared.contracts.folding import FoldingOptions
from pecia.shared.text.folding import folding
from pecia.shared.text.scanning import PARAGRAPH, SENTENCE, WORD


def fold(text, options="default"):
    return folding(options).fold([text]).string()


def pieces(text, begins=WORD):
    folded = folding().fold([text])
    cuts = [*(folded.breaks & begins).nonzero()[0], len(folded.letters)]
    return [text[slice(*folded.span(cuts[at], cuts[at + 1]))] for at in range(len(cuts) - 1)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The ﬁrſt Œuvre, Straße", "the first oeuvre strasse"),
        ("vnto the citty", "unto the city"),
        ("hap-\r\n  py", "happy"),
        ("ἐν ἀρχῇ ἦν ὁ λόγος", "ΕΝ ΑΡΧΕΙ ΙΝ Ο ΛΩΓΟϹ"),
        ("בְּרֵאשִׁית אֱלֹהִים", "בראשית אלהימ"),
        ("ٱلْحَمْدُ إِلَـى", "الحمد الي"),
        ("學而時習之", "学而时习之"),
        ("١٨٥٠", "1850"),
        ("𝐁𝐨𝐥𝐝", "bold"),
    ],
)
def test_variants_fold_alike(one, other):
    assert fold(one) == fold(other) != ""


@pytest.mark.parametrize(("one", "other"), [("कि", "कु"), ("กิ", "กุ"), ("か", "が"), ("𐌰", "𐌱")])
def test_marks_and_letters_that_spell_sounds_stay(one, other):
    assert fold(one) != fold(other)


def test_profiles_differ_in_what_they_merge():
    assert fold("Vnto ÉE", "plain") == "vntoee"
    assert fold("modern fame", "ocr") == fold("modem same", "ocr")
    assert fold("modern") != fold("modem")


def test_own_equivalences_apply_in_either_direction():
    options = FoldingOptions(equivalences={"&": "and", "f": "ph", "ck": "cque", "ä": "ae"})
    assert fold("fancy & pack Bär", options) == fold("phancy and pacque Baer", options)


def test_words_keep_their_marks_and_span_line_ends():
    text = "cafe\u0301, hap-\r\npy don't 𐌰𐌱 天地"
    assert pieces(text) == ["cafe\u0301", "hap-\r\npy", "don't", "𐌰𐌱", "天", "地"]


def test_sentences_and_paragraphs_are_marked():
    assert pieces("It is 3.5 miles. “Go!” 天。地", SENTENCE) == [
        "It is 3.5 miles",
        "Go",
        "天",
        "地",
    ]
    assert pieces("one\r\ntwo\r\n\r\nthree", PARAGRAPH) == ["one\r\ntwo", "three"]


@given(st.text("aeéñǖﬁ ᾅΐ한글がकि़ज़שָׁأ-\n"))
def test_normal_forms_fold_alike(text):
    assert len({fold(unicodedata.normalize(form, text)) for form in ("NFC", "NFD", "NFKC")}) == 1


@given(st.lists(st.text(st.characters() | st.sampled_from("aeoo -\n\u0301\ud800")), max_size=5))
def test_texts_fold_together_as_alone_with_offsets_inside_them(texts):
    together = folding().fold(texts)
    assert len(together) == len(texts)
    for number, text in enumerate(texts):
        part = together.part(number)
        assert part.string() == fold(text)
        assert part.letters.all()
        assert list(part.starts) == sorted(part.starts)
        assert all(0 <= a < b <= len(text) for a, b in zip(part.starts, part.ends, strict=True))


@pytest.mark.parametrize(
    ("mixed", "own"),
    [
        ("I ѕее а сору оf thе раgе", "I see a copy of the page"),
        ("Вecь cop y вopoт", "Весь сор у ворот"),
        ("λέγει ἵνa εἴπῃ", "λέγει ἵνα εἴπῃ"),
    ],
)
def test_look_alike_letters_fold_as_the_alphabet_of_their_words(mixed, own):
    assert fold(mixed) == fold(own)


def test_words_of_one_alphabet_stay_in_it():
    assert fold("the сор and ΚΑΙ") == fold("the") + fold("сор") + fold("and") + fold("και")
    assert fold("сор") != fold("cop")


@pytest.mark.parametrize("text", ["Aeons of vvar, well-\nfought. ", "한국어 말"])
@pytest.mark.parametrize("offsets", [True, False])
def test_many_texts_fold_as_each_does_alone(text, offsets):
    """Hangul has more letters than characters."""
    alone = folding().fold([text * 9000], offsets=offsets)
    together = folding().fold([text * 9000] * 12, offsets=offsets)
    assert together.bounds.tolist() == [len(alone.letters) * at for at in range(13)]
    for one, whole in zip(alone.columns(), together.columns(), strict=True):
        assert whole.tobytes() == one.tobytes() * 12
