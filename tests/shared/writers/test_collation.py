import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from pecia.shared.readers.collatex import from_collatex_json
from pecia.shared.sequences.collation import Collation, Segment
from pecia.shared.writers.collation import (
    TEI,
    to_collatex_json,
    to_tei,
)

FOXES = Collation(
    ["A", "B"],
    [Segment([["The "], ["The "]]), Segment([["<quick> "], []]), Segment([["fox"], ["fox"]])],
)


def paragraph(collation):
    return etree.fromstring(to_tei(collation, "Foxes").encode()).find(f".//{{{TEI}}}body")[0]


@pytest.mark.parametrize("places", [2, 3])
def test_a_table_survives_collatex_json_even_when_square(places):
    collation = Collation(FOXES.witnesses, FOXES.segments[:places])
    assert from_collatex_json(to_collatex_json(collation)) == collation


def test_a_table_with_a_row_for_each_place_is_read():
    table = [[["The "], ["The "]], [["<quick> "], []], [[{"t": "fox"}], ["fox"]]]
    assert from_collatex_json(json.dumps({"witnesses": ["A", "B"], "table": table})) == FOXES


def test_collatex_input_gives_each_witness_its_text():
    witnesses = [{"id": "A", "content": "a fox"}, {"id": "B", "tokens": [{"t": "a "}, {"t": "ox"}]}]
    collation = from_collatex_json(json.dumps({"witnesses": witnesses}))
    assert [collation.text_of(0), collation.text_of(1)] == ["a fox", "a ox"]


@pytest.mark.parametrize("source", ["[", "[]", '{"witnesses": [{"id": "A", "content": 1}]}'])
def test_other_json_is_refused(source):
    with pytest.raises(ValueError, match="not CollateX JSON"):
        from_collatex_json(source)


def test_tei_has_an_apparatus_only_where_witnesses_differ():
    text = paragraph(FOXES)
    assert (text.text, text[0].tail) == ("The ", " fox")
    assert [(r.get("wit"), r.text) for r in text[0]] == [("#w1", "<quick>"), ("#w2", None)]


def test_a_lemma_names_its_witnesses_and_control_characters_become_spaces():
    segment = Segment([["a\fb "], ["c "], ["a\fb "]], lemma="a\fb ", certainty=0.9)
    lemma = paragraph(Collation(["A", "B", "C"], [segment]))[0][0]
    assert (lemma.text, lemma.get("wit"), lemma.get("cert")) == ("a b", "#w1 #w3", "0.90")


@given(st.lists(st.lists(st.sampled_from(["", "a", "a ", "b "]), min_size=2, max_size=2)))
def test_tei_never_alters_a_witness(rows):
    segments = [Segment([[text] if text else [] for text in row]) for row in rows]
    text = paragraph(collation := Collation(["A", "B"], segments))
    for at, sigil in enumerate(("#w1", "#w2")):
        own = (f"{app.find(f'*[@wit={sigil!r}]').text or ''}{app.tail or ''}" for app in text)
        assert ((text.text or "") + "".join(own)).split() == collation.text_of(at).split()


def test_an_editions_table_keeps_a_witnesss_missing_space(pecia_command, saved, tmp_path):
    right = "A miller of the upper valley has taught his goose to ring the yard bell at dawn."
    texts = {"a.txt": right, "b.txt": right + " ", "c.txt": right.replace("goose to", "gooseto")}
    pecia_command(
        "consensus", *(saved(*one) for one in texts.items()), "--out", tmp_path / "o.json"
    )
    table = from_collatex_json((tmp_path / "o.json").read_text())
    for at, name in enumerate(table.witnesses):
        assert table.text_of(at).split() == texts[name].split()
