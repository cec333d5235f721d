"""Each kind of reference work is quoted, and must be cited as its readers would."""

import json
from itertools import pairwise

import pytest

import pecia
from tests.invented import prose

LINES = [prose(seed, 1) for seed in range(100, 108)]
TEXT = " ".join(LINES)
STARTS = [TEXT.index(line) for line in LINES]


def cited(reference, *quoted):
    sermon = {"id": "sermon", "text": f"{prose(1)}. {' '.join(quoted)}. {prose(2)}"}
    [quotation] = pecia.find([sermon], against=reference).quotations
    return quotation.sources[0].citation


def verses(name="{}"):
    spans = zip(STARTS, LINES, strict=True)
    return [[name.format(n), at, at + len(line)] for n, (at, line) in enumerate(spans, 14)]


def locs(name):
    return [{"loc": loc, "start": start, "length": end - start} for loc, start, end in verses(name)]


@pytest.mark.parametrize(
    ("fields", "one", "three"),
    [
        ({"id": "Jn.3", "verses": verses()}, "Jn 3:16", "Jn 3:16–18"),
        ({"id": "Jn.3", "verses": json.dumps(verses())}, "Jn 3:16", "Jn 3:16–18"),
        ({"id": "7", "title": "1 John 3", "verses": verses()}, "1 John 3:16", "1 John 3:16–18"),
        ({"id": "John", "verses": verses("3:{}")}, "John 3:16", "John 3:16–18"),
        ({"id": "bible", "verses": verses("2 Cor 3:{}")}, "2 Cor 3:16", "2 Cor 3:16–18"),
        ({"id": "Jude", "verses": verses()}, "Jude 16", "Jude 16–18"),
        ({"id": "Iliad", "locs": locs("urn:cts:x:y.z:2.{}")}, "Iliad 2.16", "Iliad 2.16–18"),
        ({"id": "bible", "locs": locs("Gen.1.{}")}, "Gen 1.16", "Gen 1.16–18"),
        ({"id": "essays.txt", "text": "\f".join(LINES)}, "essays, p. [3]", "essays, pp. [3]–[5]"),
        ({"id": "essays", "text": "\n\n".join(LINES)}, "essays, ¶ 3", "essays, ¶¶ 3–5"),
        ({"id": "ode", "text": "\n".join(LINES)}, "ode, l. 3", "ode, ll. 3–5"),
        ({"id": "7", "title": "Creed"}, "Creed", "Creed"),
        ({"id": "Jn.3", "verses": [3, ["a", "b"], ["1", 9000, 9999], None]}, "Jn 3", "Jn 3"),
    ],
)
def test_a_document_is_cited_by_what_it_has(fields, one, three):
    reference = [{"text": TEXT} | fields]
    assert (cited(reference, LINES[2]), cited(reference, *LINES[2:5])) == (one, three)


def test_a_word_of_the_next_verse_does_not_cite_it():
    reference = [{"id": "Jn.3", "text": TEXT, "verses": verses()}]
    assert cited(reference, LINES[2], LINES[3][:6]) == "Jn 3:16"


def test_a_quotation_that_leaves_out_a_verse_counts_once():
    text = f"{LINES[0]} {LINES[1]} Zyx wquo jyc quax vovo kiki zuzu wawa xexe. {LINES[2]}"
    cuts = [0, *map(text.index, (LINES[1], "Zyx", LINES[2])), len(text)]
    spans = [[n, *span] for n, span in enumerate(pairwise(cuts), 1)]
    assert cited([{"id": "Jn.3", "text": text, "verses": spans}], *LINES[1:3]) == "Jn 3:2, 4"


def test_a_verse_that_is_a_document_is_cited_by_its_name():
    reference = [{"id": f"Jn.3.{n}", "text": line} for n, line in enumerate(LINES, 14)]
    assert cited(reference, LINES[2]) == "Jn 3:16"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            '<div type="act" n="3"><div type="scene" n="1">'
            '<stage><milestone unit="ftln" n="3.1.55"/>{0}</stage><sp>'
            '<speaker>A</speaker><p><lb n="3.1.56"/>{1} <lb n="3.1.57"/>{2}</p></sp><sp>'
            '<speaker>B</speaker><l n="3.1.58">{3}</l></sp></div></div>',
            ["3.1.56", "3.1.57–58"],
        ),
        (
            '<div type="edition" n="urn:cts:a"><div subtype="book" n="1"><l n="5">{0}</l>'
            '<milestone unit="card" n="6"/><l>{1}<note>A note.</note></l><l>{2}</l></div>'
            '<div subtype="book" n="2"><l n="1">{3}</l></div></div>',
            ["1.6", "1.7–2.1"],
        ),
        (
            '<div subtype="strophe" n="1"><l n="331">{0}</l><l n="332">{1}</l></div>'
            '<div subtype="antistrophe" n="1"><l n="333">{2}</l><l n="334">{3}</l></div>',
            ["332", "333–334"],
        ),
        (
            '<lg type="sonnet" n="18"><lg><l>{0}</l><l>{1}</l></lg>'
            "<lg><l>{2}</l><l>{3}</l></lg></lg>",
            ["18.2", "18.3–4"],
        ),
        (
            '<div type="act"><div type="scene"><sp><l>{0}</l></sp></div><div type="scene"><sp>'
            "<p>{1}</p></sp></div></div>"
            '<div type="act"><div type="scene"><sp><l>{2}</l><l>{3}</l></sp></div></div>',
            ["1.2", "2.1"],
        ),
        (
            '<div type="book" n="1"><p><milestone unit="chapter" n="4"/>{0} <lb n="9"/><pb n="2"/>'
            '<milestone unit="section" n="2"/>{1} <milestone unit="chapter" n="5"/>'
            '<milestone unit="section" n="1"/>{2} {3}</p></div>',
            ["1.4.2", "1.5.1"],
        ),
        (
            '<div subtype="section" n="327"><p>{0} <milestone unit="section" n="327a"/>{1} '
            '<milestone unit="section" n="327b"/>{2} {3}</p></div>',
            ["327a", "327b"],
        ),
        (
            '<div type="book" n="Jn"><div type="chapter" n="3"><ab type="verse" n="15">{0}</ab>'
            '<ab type="verse" n="16">{1}</ab><ab type="verse" n="17">{2}</ab>'
            '<ab type="verse" n="18">{3}</ab></div></div>',
            [", Jn 3:16", ", Jn 3:17–18"],
        ),
        (
            '<div type="book" n="lyrics"><div n="60"><l n="1">{0}</l><l n="2">{1}</l></div></div>'
            '<div type="book" n="elegies"><div n="61"><l n="1">{2}</l><l n="2">{3}</l></div></div>',
            ["60.2", "61.1–2"],
        ),
        (
            "<div><head>Dawn</head><lg><l>{0}</l><l>{1}</l></lg></div>"
            "<div><head>Dusk</head><lg><l>{2}</l></lg><lg><l>{3}</l></lg></div>",
            [", Dawn 2", ", Dusk 1–2"],
        ),
        ('<p><pb n="xi"/>{0} {1} <pb n="xii"/>{2} {3}</p>', [", p. xi", ", p. xii"]),
    ],
)
def test_tei_is_cited_by_its_divisions_and_lines(tmp_path, body, expected):
    header = (
        "<teiHeader><fileDesc><titleStmt><title>Work</title></titleStmt></fileDesc></teiHeader>"
    )
    path = tmp_path / "work.xml"
    path.write_text(
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}<text><body>{body.format(*LINES)}'
        "</body></text></TEI>"
    )
    found = [cited(path, LINES[1]), cited(path, *LINES[2:4])]
    assert found == [f"Work {one}".replace(" ,", ",") for one in expected]
