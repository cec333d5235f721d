import pytest

import pecia
from tests.conftest import ROOT
from tests.invented import misread, prose

EXAMPLES = ROOT / "examples"
PAGES = {one.id.partition("-")[0]: one.text for one in pecia.read(EXAMPLES / "translations/pages")}
PAGES["french"] = (EXAMPLES / "translations/recit.txt").read_text("utf-8")


def mentions_translations(texts):
    documents = [{"id": str(at), "text": text} for at, text in enumerate(texts)]
    return any("--translations" in note for note in pecia.find(documents).summary.notes)


@pytest.mark.parametrize("other", ["stadtbote", "french", "arabic", "chinese"])
def test_a_second_language_is_noticed_even_within_a_document(other):
    assert mentions_translations([PAGES["harbour"], PAGES[other]])
    assert mentions_translations([PAGES["harbour"] * 3 + PAGES[other] * 9])


@pytest.mark.parametrize("language", ["harbour", "stadtbote", "french", "arabic", "chinese"])
def test_noise_and_figures_are_no_language(language):
    noisy = [misread(PAGES[language], rate / 20, rate) for rate in range(12)]
    assert not mentions_translations([*noisy, prose(1), "12 ½ 14 | 19 " * 99, ""])
