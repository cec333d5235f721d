import json

import pytest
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
