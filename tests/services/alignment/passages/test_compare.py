import json
import math
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

import pecia
from benchmarks.measuring import read_records, read_text
from pecia.shared.text.folding import folding
from tests.conftest import ROOT
from tests.invented import misread, prose

PASSAGE, OTHER = prose("passage", 8), prose("other", 8)


def shared(a, b, **options):
    matches = pecia.compare(a, b, **options).matches
    return [(a[one.a.start : one.a.end], b[one.b.start : one.b.end]) for one in matches]


def among(seed, *parts):
    return " ".join([prose(f"{seed} before", 10), *parts, prose(f"{seed} after", 10)])


def letters(text):
    return folding().fold([text]).string()


def test_every_interface_finds_a_passage_with_its_exact_ends(client):
    a, b = among("a", PASSAGE), among("b", PASSAGE)
    (match,) = client.compare(a, b).matches
    assert a[match.a.start : match.a.end] == b[match.b.start : match.b.end] == PASSAGE
    assert match.similarity == 1


@pytest.mark.parametrize("rate", [0.02, 0.05, 0.1])
def test_a_noisy_copy_is_one_match_with_its_ends_and_its_edit_distance(rate):
    errors = []
    for seed in range(30):
        passage = prose(seed, 4 + seed)
        copy = misread(passage, rate, seed)
        a, b = among(f"a{seed}", passage), among(f"b{seed}", copy)
        (match,) = pecia.compare(a, b).matches
        for text, part, span in ((a, passage, match.a), (b, copy, match.b)):
            errors += span.start - text.index(part), span.end - text.index(part) - len(part)
            assert not text[span.start - 1 : span.start + 1].isalpha()
            assert not text[span.end - 1 : span.end + 1].isalpha()
        sides = letters(a[match.a.start : match.a.end]), letters(b[match.b.start : match.b.end])
        exact = Levenshtein.normalized_similarity(*sides)
        assert match.similarity == pytest.approx(exact, abs=0.002)
    assert sum(abs(error) <= 2 for error in errors) >= 0.8 * len(errors)
    assert sum(abs(error) <= 25 for error in errors) >= 0.95 * len(errors)


@pytest.mark.parametrize("rate", [0, 0.05, 0.1])
def test_a_line_before_a_faithful_copy_stays_out_of_it(rate):
    copy = misread(PASSAGE[:-1], rate) + "."
    a, b = f"{prose(1, 1)} {PASSAGE} {prose(2, 1)}", f"{prose(3, 1)} {copy}"
    assert shared(a, b) == [(PASSAGE, copy)]


@pytest.mark.parametrize(
    "break_in_it",
    ["\n\n14   THE EVENING POST, MARCH 9.\n\n", prose("inserted", 2), "x;;l! ,,i1i ~~ vvlii " * 3],
)
def test_a_passage_is_one_match_across_a_break(break_in_it):
    broken = f"{PASSAGE} {break_in_it} {OTHER}"
    whole = f"{PASSAGE} {OTHER}"
    assert shared(among("a", whole), among("b", broken)) == [(whole, broken)]


def test_a_passage_is_one_match_across_a_garbled_line():
    garbled = PASSAGE[:250] + misread(PASSAGE[250:320], 0.9) + PASSAGE[320:]
    assert shared(among("a", PASSAGE), among("b", garbled)) == [(PASSAGE, garbled)]


@pytest.mark.parametrize("between_in_a", [prose("between a", 6), ""])
def test_passages_with_unrelated_text_between_them_stay_two(between_in_a):
    a, b = among("a", PASSAGE, between_in_a, OTHER), among("b", PASSAGE, prose("b", 6), OTHER)
    assert shared(a, b) == [(PASSAGE, PASSAGE), (OTHER, OTHER)]


def test_an_excerpt_keeps_the_stray_words_at_its_ends():
    excerpt = f"hul. {PASSAGE} Na"
    assert shared(among("a", "Bo", excerpt, "kir."), excerpt) == [(excerpt, excerpt)]
    a, b = among("a", f"Bo\n{excerpt}\nkir."), among("b", f"Seme\n{excerpt}\nfatu.")
    assert shared(a, b) == [(excerpt, excerpt)]


def test_passages_are_found_swapped_and_at_the_very_ends():
    a, b = f"{PASSAGE} {OTHER}", f"{OTHER} {PASSAGE}"
    assert shared(a, b) == [(PASSAGE, PASSAGE), (OTHER, OTHER)]


@pytest.mark.parametrize("between", [prose("between", 6), ""])
def test_a_passage_used_twice_is_found_twice(between):
    assert (
        shared(among("a", PASSAGE), among("b", PASSAGE, between, PASSAGE)) == [(PASSAGE,) * 2] * 2
    )


@pytest.mark.parametrize(
    "dress",
    [
        lambda text: unicodedata.normalize("NFD", text.replace("e", "é").replace("a", "ậ")),
        lambda text: text.replace("fi", "ﬁ").replace("s", "ſ"),
        lambda text: text.translate({code: code - 97 + 0x1D41A for code in range(97, 123)}),
        lambda text: text.replace(". ", ".\r\n"),
        str.upper,
    ],
)
def test_offsets_slice_the_text_as_it_was_given(dress):
    b = "😀𝔘 " + dress(among("b", PASSAGE))
    assert shared(among("a", PASSAGE), b) == [(PASSAGE, dress(PASSAGE))]


@pytest.mark.parametrize(
    ("a", "b", "start", "end"),
    [
        ("greek-almanac-1868", "greek-reader-1984", "Ο γέρων", "ποτέ."),
        ("hebrew-primer-1896", "hebrew-weekly-1925", "אמר הזקן", "קצר."),
        ("arabic-miscellany-1880", "arabic-gazette-1911", "قال الوراق", "الصحيفه."),
        ("chinese-notes-1887", "chinese-digest-1962", "渡口", "还之。"),
        ("closet-of-receipts-1642", "inland-mercury-1851", "TO MAKE", "the paper."),
        ("harbour-courant-1851", "prairie-beacon-1852", "Dnring", "good time."),
    ],
)
def test_passages_are_found_in_any_script_and_spelling(a, b, start, end):
    a, b = (read_text(ROOT / f"examples/reprints/{name}.txt") for name in (a, b))
    assert [copy for _, copy in shared(a, b)] == [b[b.index(start) : b.index(end) + len(end)]]


@pytest.mark.parametrize("text", ["", "a", " ", "?!", "\0", "\u0301", prose("unrelated", 300)])
def test_empty_tiny_and_unrelated_texts_share_nothing(text):
    assert shared(text, among("b")) == shared(among("b"), text) == []


@settings(max_examples=60)
@given(st.text(max_size=200), st.text(max_size=20), st.integers(1, 30))
def test_any_text_gives_spans_inside_it(text, before, min_length):
    a, b = before + text, text * 2
    for one in pecia.compare(a, b, min_length=min_length).matches:
        assert 0 <= one.a.start <= one.a.end - min_length <= len(a) - min_length
        assert 0 <= one.b.start <= one.b.end - min_length <= len(b) - min_length
        assert 0 <= one.similarity <= 1


def test_min_length_finds_phrases_that_could_be_chance_and_drops_shorter_passages():
    phrase = "the ways of the tide"
    a, b = among("a", phrase, prose(1), PASSAGE), among("b", PASSAGE, prose(2), phrase)
    assert (phrase, phrase) in shared(a, b, min_length=len(phrase))
    assert shared(a, b, min_length=100) == [(PASSAGE, PASSAGE)]
    assert shared(a, b, min_length=len(PASSAGE) + 1) == []


def test_tolerance_keeps_the_close_part_of_a_copy():
    a, b = among("a", PASSAGE, OTHER), among("b", PASSAGE, misread(OTHER, 0.25))
    (loose,) = pecia.compare(a, b).matches
    (close,) = pecia.compare(a, b, tolerance=0.05).matches
    assert loose.similarity < 0.95 <= close.similarity
    assert PASSAGE in a[close.a.start : close.a.end]


def test_the_editions_preset_crosses_longer_gaps():
    a, b = among("a", PASSAGE, OTHER), among("b", PASSAGE, prose("b", 6), OTHER)
    assert len(shared(a, b, preset="editions")) == 1


def test_boilerplate_neither_matches_nor_breaks_a_passage():
    licence = prose("licence", 10)
    a = among("a", licence, prose(1), PASSAGE, OTHER)
    b = among("b", PASSAGE, misread(licence, 0.05), OTHER)
    ((original, copy),) = shared(a, b, boilerplate=[licence])
    assert original == f"{PASSAGE} {OTHER}"
    assert copy.startswith(PASSAGE)
    assert copy.endswith(OTHER)


@settings(max_examples=20)
@given(st.integers(0, 10**6), st.sampled_from([0.1, 0.2, 0.3]))
def test_samtla_matches_obey_the_papers_rule(seed, tolerance):
    passage = prose(seed, 3)
    a, b = f"{prose(1, 1)} {passage}", f"{misread(passage, 0.08, seed)} {prose(2, 1)}"
    options = {"method": "samtla", "tolerance": tolerance, "profile": "plain"}
    matches = pecia.compare(a, b, **options).matches
    assert matches
    for match in matches:
        sides = a[match.a.start : match.a.end], b[match.b.start : match.b.end]
        one, other = (folding("plain").fold([side]).string() for side in sides)
        distance = Levenshtein.distance(one, other)
        assert len(one) == len(other)
        assert distance <= math.floor(len(one) * tolerance + 1e-9)
        assert match.similarity == pytest.approx(1 - distance / len(one), abs=1e-4)


def test_samtla_refuses_books():
    with pytest.raises(pecia.PeciaError, match="30,000 letters"):
        pecia.compare(prose(1, 1000), PASSAGE, method="samtla")


@pytest.mark.parametrize("method", ["chains", "samtla"])
@pytest.mark.parametrize(
    ("a", "b", "in_a", "in_b"),
    [
        ("douay/GEN.10", "kjv/GEN.10", "Sem, Cham, and Japheth", "Shem, Ham, and Japheth"),
        ("kjv/2KI.19", "kjv/ISA.37", "he rent his clothes", "he rent his clothes"),
    ],
)
def test_the_papers_examples_are_found(corpora, method, a, b, in_a, in_b):
    files = (corpora / f"reuse/bibles/{name.partition('/')[0]}.jsonl.gz" for name in (a, b))
    texts = {record["id"]: record["text"] for file in files for record in read_records(file)}
    found = shared(texts[a], texts[b], method=method)
    assert any(in_a in one and in_b in other for one, other in found)


def test_two_novels_share_no_more_than_a_stock_phrase_or_two(corpora):
    novels = (read_text(corpora / f"consensus/{name}/truth.txt.gz") for name in ("book", "finn"))
    found = shared(*novels)
    assert len(found) <= 2
    assert all(len(one) < 80 for one, _ in found)


def test_the_command_prints_matches_for_people_and_programs(pecia_command, tmp_path):
    a, b = tmp_path / "one.txt", tmp_path / "other.txt"
    a.write_text(among("a", "[bold]", PASSAGE))
    b.write_text(among("b", "[bold]", PASSAGE))
    (match,) = map(json.loads, pecia_command("compare", a, b, "--json").stdout.splitlines())
    assert (match["a"]["document"], match["b"]["document"]) == ("one.txt", "other.txt")
    shown = pecia_command("compare", a, b).stdout
    assert "Similarity 1.00" in shown
    assert shown.count("bold]") == 2
    assert shown.count(PASSAGE[:15]) == 2
