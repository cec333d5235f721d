import json
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, html

import pecia
from pecia.shared.compute.parallel import using_threads
from pecia.shared.readers.collatex import from_collatex_json
from tests.invented import misread, prose

EXAMPLES = Path(__file__).parents[4] / "examples" / "words"
SCAN, PRINT = EXAMPLES / "scan.txt", EXAMPLES / "print.txt"
METHODS = ("probable", "smith-waterman", "needleman-wunsch")


def linked(a, b, **options):
    links = pecia.align(a, b, **options).links
    return [(a[one.a.start : one.a.end], b[one.b.start : one.b.end], one.method) for one in links]


def between(words, frame=("they wrote", "before winter")):
    return f"{frame[0]} {words} {frame[1]}"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("a", "b", "reason"),
    [
        ("cittie", "city", "spelling"),
        ("rnodern", "modern", "confusable"),
        ("bom", "born", "confusable"),
        ("1,200", "1200", "same"),
        ("10.5", "105", "merged"),
        ("thehouse", "the house", "split"),
        ("ware house", "warehouse", "merged"),
        ("Gen.", "General", "abbreviation"),
        ("imp", "imperatori", "abbreviation"),
        ("B.B.C", "British Broadcasting Corporation", "acronym"),
        ("342", "three hundred and forty-two", "number"),
        ("MCMXIV", "1914", "number"),
        ("dreiundzwanzig", "23", "number"),
        ("κβʹ", "εἴκοσι δύο", "number"),
        ("כ״ד", "עשרים וארבעה", "gematria"),
        ("ר״ה", "ראש השנה", "acronym"),
        ("went", "gone", "listed"),
    ],
)
def test_each_kind_of_difference_is_linked_and_named(a, b, reason, method):
    assert (a.rstrip("."), b, reason) in linked(between(a), between(b), method=method)


@pytest.mark.parametrize("method", METHODS)
def test_other_numbers_and_other_words_are_never_spelling(method):
    pairs = "eleven seven,Fourteen Forty,1851 1857,XI XII,then than,killed kissed"
    for a, b in (pair.split() for pair in pairs.split(",")):
        reasons = {reason for *_, reason in linked(between(a), between(b), method=method)}
        assert "spelling" not in reasons, (a, b)
    assert ("eleven", "seven", "other-number") in linked(
        between("eleven"), between("seven"), method="smith-waterman"
    )


def test_unlike_words_in_one_place_are_linked_but_other_numbers_are_not():
    assert ("poems", "ballads", "place") in linked(between("poems"), between("ballads"))
    assert ("poems", "many odd ballads", "phrase") in linked(
        between("poems"), between("many odd ballads")
    )
    assert len(linked(between("17"), between("ninety"))) == 4


@pytest.mark.parametrize("method", METHODS)
def test_transposed_words_are_linked_and_marked(method):
    links = pecia.align(
        between("long dull letters"), between("dull long letters"), method=method
    ).links
    assert [one.method for one in links] == ["same"] * 7
    assert sum(one.transposed for one in links) == 1


def test_passages_are_followed_wherever_they_have_moved():
    parts = [prose(seed, 5) for seed in range(12)]
    a, b = " ".join(parts), " ".join(random.Random(1).sample(parts, len(parts)))
    assert sum(x == y for x, y, _ in linked(a, b)) > 0.99 * len(a.split())


@pytest.mark.parametrize("method", METHODS)
def test_a_long_noisy_copy_with_a_lost_page_is_aligned_whatever_the_threads(method):
    a = prose(1, 800)
    b = misread(a[:20_000] + a[20_600:], 0.03)
    with using_threads(1):
        alone = pecia.align(a, b, method=method)
    assert alone == pecia.align(a, b, method=method)
    assert len(alone.unlinked_b) < 0.03 * len(b.split())
    assert sum(20_000 < word.start < 20_600 for word in alone.unlinked_a) > 60


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (prose(1, 400), f"{prose(1, 400)} " * 2),
        (f"{prose(1, 400)} " * 2, f"{prose(1, 400)} " * 2),
        (f"{prose(3, 3)} " * 200, f"{prose(3, 3)} " * 200),
        (prose(9, 60), " ".join([prose(1, 1500), prose(9, 60), prose(2, 900), prose(9, 60)])),
    ],
    ids=["one has it twice", "both have it twice", "a refrain", "quoted twice"],
)
def test_long_texts_with_nothing_unique_are_aligned(a, b):
    a = misread(a, 0.03)
    assert len(pecia.align(a, b).unlinked_a) < 0.03 * len(a.split())
    assert len(pecia.align(b, a).unlinked_b) < 0.03 * len(a.split())


def test_slips_that_two_different_repeats_share_do_not_shift_the_alignment():
    first, second, third = (misread(prose(1, 15), 0.03, seed) for seed in range(3))
    a, b = f"{first} {first} {second}", f"{second} {third} {third}"
    alignment = pecia.align(a, b)
    assert len(alignment.unlinked_a) < 0.05 * len(a.split())
    assert max(abs(link.a.start - link.b.start) for link in alignment.links) < 100


def test_a_fragment_is_found_in_a_long_text():
    whole = prose(2, 300)
    start = whole.index(". ", 9000) + 2
    links = pecia.align(misread(whole[start : start + 300], 0.04), whole).links
    assert len(links) > 30
    assert all(abs(one.b.start - start - one.a.start) < 15 for one in links)


@pytest.mark.parametrize(
    ("a", "b", "note"),
    [
        ("", "", "Neither"),
        ("word", " … ", "Text b has no words"),
        ("red cat sat", "blue dog ran", "unrelated"),
        (prose(1), "Ἐν ἀρχῇ ἦν ὁ λόγος", "unrelated"),
    ],
)
def test_an_empty_result_says_why(a, b, note):
    alignment = pecia.align(a, b)
    assert alignment.links == []
    assert note in alignment.notes[0]


def test_unrelated_texts_of_one_language_get_next_to_no_links():
    assert len(pecia.align(prose(1, 300), prose(2, 300)).links) < 20


def test_text_without_spaces_takes_the_words_of_the_other_text():
    spaced = "sing to me of the man of twists and turns driven time and again off course"
    assert [a for a, _, _ in linked(spaced.replace(" ", ""), spaced)] == spaced.split()
    assert ("与", "與", "spelling") in linked("道与神同在", "道與神同在")


def test_two_texts_without_spaces_are_linked_only_where_they_agree():
    one, other, shared = (re.sub(r"\W", "", prose(seed)) for seed in range(3))
    assert linked(one, other) == []
    equal = [a for a, _, method in linked(one + shared, other + shared) if method == "same"]
    assert "".join(equal).endswith(shared)
    assert len("".join(equal)) < len(shared) + 20


_WORDS = [
    "the",
    "The,",
    "(a)",
    "x",
    "U.S.",
    "12",
    "twelve",
    "ר׳",
    "道",
    "over-\nall",
    "<b>",
    "\x00",
    "İ",
    "𐐀",
]
_TEXTS = st.lists(st.sampled_from(_WORDS) | st.text(max_size=40), max_size=50).map(" ".join)


@settings(max_examples=60)
@given(_TEXTS, _TEXTS, st.sampled_from(METHODS))
def test_each_word_is_linked_or_listed_once_and_the_table_keeps_both_texts(a, b, method):
    alignment = pecia.align(a, b, method=method, export="collatex", corrected_text=True)
    table = from_collatex_json(alignment.export.content)
    for row, (side, text) in enumerate((("a", a), ("b", b))):
        spans = [getattr(one, side) for one in alignment.links] + getattr(
            alignment, f"unlinked_{side}"
        )
        covered = [at for span in spans for at in range(span.start, span.end)]
        assert len(covered) == len(set(covered))
        assert {at for at, letter in enumerate(text) if letter in "thex12道"} <= set(covered)
        assert table.text_of(row) == text
    assert all(0 < one.score <= 1 for one in alignment.links)


def test_corrections_keep_the_texts_own_spelling_and_case():
    scan, clean = (
        "TBE olde ware house stood bythe riuer, didn't it",
        "the old warehouse stood by the river, did not it",
    )
    alignment = pecia.align(scan, clean, corrected_text=True)
    assert alignment.corrected_text == "THE olde warehouse stood by the riuer, didn't it"
    assert [one.reason for one in alignment.corrections] == [
        "misread letters",
        "extra space",
        "missing space",
    ]
    assert pecia.align(clean, scan, correct="b").corrections == alignment.corrections


def test_the_space_after_a_stop_is_not_taken_away():
    assert pecia.align(between("home. Then"), between("homeThen")).corrections == []


def test_users_add_confusable_letters():
    assert ("DAK", "OAK", "confusable") not in linked(between("DAK"), between("OAK"))
    assert ("DAK", "OAK", "confusable") in linked(
        between("DAK"), between("OAK"), confusables=["D O"]
    )


def test_confusables_may_be_typed_with_any_separator_but_need_one():
    for group in ("D=O", "D, O"):
        assert linked("DAK", "OAK", confusables=[group])[0][2] == "confusable"
    with pytest.raises(pecia.BadInputError, match="no group"):
        pecia.align("DAK", "OAK", confusables=["DO"])


def test_gold_links_are_scored_in_pairs_of_words():
    def link(*offsets):
        return {
            "a": {"start": offsets[0], "end": offsets[1]},
            "b": {"start": offsets[2], "end": offsets[3]},
        }

    gold = [link(0, 7, 0, 8), link(8, 13, 15, 19)]
    scores = pecia.align("thefarm stood here", "the farm stood here", gold=gold).scores
    assert (scores.right, scores.found, scores.wanted, scores.f1) == (2, 4, 3, 0.5714)
    with pytest.raises(pecia.BadInputError, match="gold: 0 to 7 is not within"):
        pecia.align("a", "a", gold=gold)


def test_exports_keep_text_as_text_and_run_from_the_right():
    a, b = "אמר <script>x</script> ר׳ יוסי \x1b[2J", "אמר רבי יוסי בן חלפתא משום אביו"
    a += " בן חלפתא משום אביו"
    page = html.fromstring(pecia.align(a, b, export="html").export.content)
    assert not page.findall(".//script")
    assert page.find_class("words")[0].get("dir") == "rtl"
    assert b"\x1b" not in pecia.align(a, b, export="text").export.content
    tei = etree.fromstring(pecia.align(a, b, export="tei").export.content)
    assert [one.text for one in tei.find(".//{*}app[@type='abbreviation']")] == ["ר׳", "רבי"]


def test_every_interface_gives_the_same_links(client):
    a, b = SCAN.read_text(), PRINT.read_text()
    expected = pecia.align(a, b, export="tei")
    assert client.align(a, b, export="tei") == expected
    scored = client.align_pairs([{"id": "007", "a": a, "b": b, "gold": expected.links}])
    assert (scored.alignments[0].id, scored.scores.f1) == ("007", 1)
    with pytest.raises(pecia.BadInputError, match="klingon"):
        client.align(a, b, languages=["klingon"])


def test_a_match_opens_with_the_offsets_of_its_documents(client):
    shared = prose(3, 4)
    a, b = f"{prose(4)} {shared}", f"{misread(shared, 0.03)} {prose(5)}"
    match = {
        "a": {"document": "one", "start": len(a) - len(shared), "end": len(a)},
        "b": {"document": "two", "start": 0, "end": len(shared)},
        "similarity": 1,
    }
    opened = client.align(a, b, passage=match)
    assert opened.links[0].a.start == match["a"]["start"]
    assert len(opened.unlinked_a) < 3
    client.add("texts", [{"id": "one", "text": a}, {"id": "two", "text": b}])
    assert client.align_match("texts", match) == opened
    match["a"]["document"] = "new"
    assert client.align_match("texts", match, text=a) == opened
    with pytest.raises(pecia.NotFoundError):
        client.align_match("texts", match)


def test_the_command_shows_a_synopsis_and_writes_files(pecia_command, tmp_path):
    above, below = pecia_command("align", SCAN, PRINT).stdout.splitlines()[:2]
    assert above.index("18") == below.index("eighteen")
    out, fixed = tmp_path / "links.xml", tmp_path / "fixed.txt"
    result = pecia_command("align", SCAN, PRINT, "--out", out, "--corrected", fixed)
    assert "thereport → the report" in result.stdout
    assert "tomorrow with the report of the cittie" in fixed.read_text()
    assert [one.text for one in etree.parse(out).iter("{*}witness")] == ["scan.txt", "print.txt"]
    assert pecia_command("align", fixed, PRINT, "--corrected", fixed).exit_code == 2


def test_the_command_scores_pairs_against_gold(pecia_command, tmp_path):
    pairs, gold = tmp_path / "pairs.csv", tmp_path / "gold.jsonl"
    pairs.write_text("ID;A;B\n01;olde towne;old town\n02;;empty\n")
    gold.write_text(pecia_command("align", "--pairs", pairs, "--json").stdout)
    assert [json.loads(line)["id"] for line in gold.read_text().splitlines()] == ["01", "02"]
    assert "F1 1.0000" in pecia_command("align", "--pairs", pairs, "--gold", gold).stdout


def test_the_command_opens_matches_of_compare_find_and_check(pecia_command, tmp_path):
    corpus, shared = tmp_path / "corpus", prose(6, 6)
    corpus.mkdir()
    files = corpus / "one.txt", corpus / "two.txt"
    files[0].write_text(f"{prose(7)} {shared}")
    files[1].write_text(f"{misread(shared, 0.02)} {prose(8)}")
    pecia_command("find", corpus, "--out", tmp_path / "found")
    pecia_command("add", "old", files[1])
    for matches, sources in [
        (pecia_command("compare", *files, "--json").stdout, files),
        ((tmp_path / "found" / "matches.jsonl").read_text(), [corpus]),
        (
            pecia_command("check", "old", files[0], "--json").stdout,
            [files[0], "--collection", "old"],
        ),
    ]:
        opened = pecia_command("align", *sources, "--matches", "-", "--json", input=matches)
        assert len(json.loads(opened.stdout)["links"]) > 0.9 * len(shared.split())
    refused = pecia_command("align", corpus, "--matches", "-", input="{}")
    assert (refused.exit_code, "line 1" in refused.stderr) == (2, True)


def test_a_language_is_added_by_a_file(pecia_command, tmp_path):
    def methods(*options):
        result = pecia_command(
            "align", EXAMPLES / "saga-a.txt", EXAMPLES / "saga-b.txt", "--json", *options
        )
        return {link["method"] for link in json.loads(result.stdout)["links"]}

    assert methods("--language-file", EXAMPLES / "old-norse.toml") - methods() == {
        "listed",
        "number",
    }
    (bad := tmp_path / "bad.toml").write_text("vowls = 'a'")
    assert "vowls" in pecia_command("align", SCAN, PRINT, "--language-file", bad).stderr
