import random
import re
from itertools import pairwise, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

import pecia
from pecia.shared.compute.parallel import using_threads
from tests.invented import misread, prose
from tests.printing import editions_of, novel, pages_of, scanned, witnesses_of

TEXT = novel()


def edition(editions, rate=0.005, **options):
    return pecia.consensus(documents=witnesses_of(editions, rate), omissions=True, **options)


def left_out(made, kind):
    return [one for one in made.omissions if one.kind == kind]


@pytest.mark.parametrize("method", ["priors", "baum-welch", "paper"])
def test_three_scans_give_the_text_without_heads_or_hyphens(method):
    made = edition(editions_of(TEXT), method=method)
    assert made.text == TEXT
    assert made.summary.title == "The Salt Road"
    assert len(left_out(made, "header")) == sum(one.pages for one in made.summary.witnesses)


def test_every_interface_gives_the_same_reply(client):
    fields = {"documents": witnesses_of(editions_of(TEXT), 0.02), "blocks": True, "export": "epub"}
    fields |= {"omissions": True, "score": [{"id": "clean", "text": TEXT}]}
    assert client.consensus(**fields).model_dump() == pecia.consensus(**fields).model_dump()
    with pytest.raises(pecia.BadInputError, match="No text was found in 1 and 2"):
        client.consensus(["", " \n"])


def test_neither_order_nor_threads_change_the_result():
    witnesses = witnesses_of(editions_of(novel(chapters=1)), 0.05)
    with using_threads(1):
        first = pecia.consensus(documents=witnesses, export="epub", doubts=1000)
    for order in permutations(witnesses):
        assert pecia.consensus(documents=order, export="epub", doubts=1000) == first


def test_two_witnesses_beat_each_and_the_priors_beat_the_plain_mode():
    text = novel(paragraphs=30)
    witnesses = witnesses_of(editions_of(text, 2), 0.01)

    def errors(documents, method="priors"):
        return Levenshtein.distance(pecia.consensus(documents=documents, method=method).text, text)

    assert 2 * errors(witnesses) < min(errors(witnesses[:1]), errors(witnesses[1:]))
    assert errors(witnesses) < errors(witnesses, "baum-welch")


def test_one_witness_is_cleaned_and_marked_uncollated():
    made = edition(editions_of(TEXT, 1), rate=0)
    assert (made.text, made.summary.collated) == (TEXT, False)


def test_a_page_that_most_copies_lost_stays():
    editions = editions_of(TEXT, 1) * 2 + editions_of(TEXT, 2)[1:]
    editions[:2] = [pages[:2] + pages[3:] for pages in editions[:2]]
    assert edition(editions, rate=0).text == TEXT


def test_repeated_and_misplaced_pages_do_no_harm():
    editions = editions_of(TEXT)
    editions[0].insert(3, editions[0][2])
    editions[1].insert(4, editions[1].pop(1))
    made = edition(editions)
    assert Levenshtein.distance(made.text, TEXT) < 8
    assert [one.witness for one in left_out(made, "repeated")] == ["a"]
    assert [one.witness for one in left_out(made, "misplaced")] == ["b"]


def test_title_pages_and_advertisements_go_and_are_listed():
    editions = editions_of(TEXT)
    offers = (
        f"THE TALE OF {prose(n, 1)[:9].upper()}. By A. Bell. Crown 8vo, {n}s. 6d." for n in range(9)
    )
    editions[1] = ["\nA WINTER ROAD\n\nBY\n\nANN BELL\n", *editions[1], "\n" + "\n\n".join(offers)]
    made = edition(editions)
    assert made.text == TEXT
    assert (made.summary.title, made.summary.author) == ("A Winter Road", "Ann Bell")
    assert "Crown 8vo" in left_out(made, "paratext")[-1].text


def test_catchwords_go():
    pages = pages_of(TEXT, height=12)
    caught = [page + after.split("\n")[2].split()[0] + "\n" for page, after in pairwise(pages)]
    made = edition([caught + pages[-1:]], rate=0)
    assert made.text.split() == TEXT.split()


def test_a_real_hyphen_stays_at_the_end_of_a_line():
    line = "We had a well-known guide for the long walk over the salt to"
    texts = [f"{line} the sea-\nwall and the har-\nbour.", f"{line}\nthe sea-wall and the harbour."]
    assert pecia.consensus(texts).text == f"{line} the sea-wall and the harbour.\n"


def test_a_word_whose_hyphen_was_lost_is_joined():
    pages = pages_of(novel(paragraphs=20))
    lost = "\f".join(pages).replace("-\n", "\n")
    whole = set(pecia.consensus(["\f".join(pages)]).text.split())
    split = [word for word in pecia.consensus([lost]).text.split() if word not in whole]
    assert len(split) < len([word for word in lost.split() if word not in whole and word.islower()])


def test_another_work_and_an_empty_file_are_named_and_left_out():
    strangers = [{"id": "other", "text": novel(5)}, {"id": "blank", "text": "\f\n"}]
    made = pecia.consensus(documents=witnesses_of(editions_of(TEXT), 0.005) + strangers)
    assert made.text == TEXT
    assert [(one.name, one.reason) for one in made.summary.rejected] == [
        ("blank", "empty"),
        ("other", "another work"),
    ]
    with pytest.raises(pecia.BadInputError, match="1 and 2 have too little in common"):
        pecia.consensus([novel(1), novel(2)])


def test_poor_copies_and_copies_of_one_typesetting_count_for_less():
    first, second, third = editions_of(TEXT)
    scans = {
        "twin 1": (first, 0.01),
        "twin 2": (first, 0.01),
        "good": (second, 0.01),
        "poor": (third, 0.1),
    }
    documents = [{"id": name, "text": scanned(*how, seed=name)} for name, how in scans.items()]
    summary = pecia.consensus(documents=documents).summary
    weights = {one.name: one.weight for one in summary.witnesses}
    assert max(weights["twin 1"], weights["twin 2"], weights["poor"]) < weights["good"]
    assert summary.witnesses[-1].identity == pytest.approx([0.91, 0.91, 0.91, 1], abs=0.02)


def test_the_tree_puts_kin_together_and_variants_follow_one_family():
    revised = re.sub(r"(?<=[lr]) (?=[bdf])", ", ", TEXT).replace(" ko", " ku")
    made = edition(editions_of(TEXT, 5)[:3] + editions_of(revised, 5)[3:])
    assert made.text == TEXT
    assert re.search(
        r"\('[de]':[\d.]+,'[de]':[\d.]+\)|\('[de]':[\d.]+,\(*'[abc]", made.summary.tree
    )


def test_the_preferred_edition_wins_its_variants_but_not_its_misreadings():
    words = TEXT.split(" ")
    words[100], words[300] = words[200], words[300].rstrip(".") + ";"
    revised = " ".join(words)
    editions = editions_of(TEXT, 3) + editions_of(revised, 4)[3:]
    assert edition(editions).text == TEXT
    made = edition(editions, prefer="d").text
    assert [made.split(" ")[at] for at in (100, 300)] == [words[100], words[300]]
    own = edition(editions[3:] * 4, rate=0).text
    assert Levenshtein.distance(made, own) < 0.001 * len(TEXT)
    with pytest.raises(pecia.BadInputError, match="prefer: 'z' is not"):
        edition(editions, prefer="z")


def test_an_odd_spelling_that_the_witnesses_share_is_kept():
    usual = "They were nearly drowned in the river. " * 12
    text = f"{prose(1)} {usual}He was most drownded, he said. {prose(2)}"
    assert "drownded" in pecia.consensus([misread(text, 0.005, n) for n in range(3)]).text


def test_quotation_marks_and_spacing_are_set_one_way():
    texts = [
        '"Well ," she said -- "it\'s late." "Is it ?" "Yes."',
        "‘Well,’ she said—‘it’s late.’ ‘Is it?’ ‘Yes.’",
        "“Well,” she said—“it’s late.” “Is it?” “Yes.”",
    ]
    assert pecia.consensus(texts).text == texts[2] + "\n"


def test_verse_keeps_its_lines_even_if_ocr_sets_them_apart():
    poem = [
        "The tide is out and still",
        "The salt lies white and bare,",
        "And over Farrow Hill",
        "There is no wind or air.",
    ]
    before, after = (
        ["\n".join(pages_of(prose(n), width, 99)[0].split("\n")[2:]) for width in (55, 65)]
        for n in (1, 2)
    )
    for joint in ("\n", "\n\n"):
        texts = [f"{a}\n{joint.join(poem)}\n\n{b}" for a, b in zip(before, after, strict=True)]
        made = pecia.consensus(texts, blocks=True)
        assert made.text.split("\n\n")[1] == "\n".join(poem)
        assert [block.kind for block in made.blocks] == ["paragraph", "verse", "paragraph"]


def test_italics_and_headings_come_from_the_witness_that_shows_them():
    page = (
        f"<html><body><h1>Low Water</h1><p>{prose(1)} The <i>Marigold</i> sailed.</p></body></html>"
    )
    plain = f"Low Water\n\n{prose(1)} The Marigold sailed."
    made = pecia.consensus(
        [plain, plain], files=[{"name": "a.html", "content": page.encode()}], blocks=True
    )
    heading, paragraph = made.blocks
    assert heading.kind == "heading"
    assert [paragraph.words[at - paragraph.word] for at in paragraph.italic] == ["Marigold "]


def test_a_word_that_the_engine_doubted_loses():
    def hocr(name, word, confidence):
        words = [*prose(1).split(), word, *prose(2).split()]
        rated = ((one, confidence if one == word else 95) for one in words)
        line = " ".join(
            f'<b class="ocrx_word" title="bbox 1 1 9 9; x_wconf {n}">{one}</b>' for one, n in rated
        )
        page = f'<html><div class="ocr_page"><span class="ocr_line">{line}</span></div></html>'
        return {"name": f"{name}.hocr", "content": page.encode()}

    for sure, unsure in permutations(["Zanta", "Zenta"]):
        assert sure in pecia.consensus(files=[hocr("a", sure, 95), hocr("b", unsure, 5)]).text


@pytest.mark.parametrize(
    ("first", "size", "space"), [(0x5D0, 22, " "), (0x4E00, 1500, ""), (0x10330, 25, " ")]
)
def test_any_alphabet_will_do(first, size, space):
    chance = random.Random(0)
    letters = [chr(first + at) for at in range(size)]
    vocabulary = ["".join(chance.choices(letters, k=chance.randint(2, 5))) for _ in range(500)]
    text = space.join(chance.choices(vocabulary, k=600))

    def copy():
        return "".join(
            chance.choice(letters) if one != " " and chance.random() < 0.03 else one for one in text
        )

    assert Levenshtein.distance(pecia.consensus([copy() for _ in range(5)]).text.strip(), text) <= 2


@settings(max_examples=150)
@given(
    st.lists(
        st.text("aAb1 \n\n\f-\u00ad—'\"*.,天א\u0301\x00", max_size=30), min_size=1, max_size=3
    ),
    st.sampled_from(["epub", "tei", "json"]),
)
def test_odd_input_gives_an_edition_or_a_message(parts, export):
    for texts in (parts, [parts[0] + part for part in parts]):
        try:
            made = pecia.consensus(
                texts,
                export=export,
                blocks=True,
                prefer="1",
                score=[{"id": "x", "text": parts[-1]}],
            )
        except pecia.BadInputError:
            continue
        assert "".join(word for block in made.blocks for word in block.words) == made.text
