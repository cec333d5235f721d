import csv
import io
import json
from typing import get_args

import openpyxl
import pyarrow.parquet as pq
import pytest
from lxml import etree

import pecia
from pecia.shared.contracts.documents import Document
from pecia.shared.contracts.exports import ExportFormat
from pecia.shared.contracts.layout import Box
from pecia.shared.contracts.operation import File
from pecia.shared.writers.exports import export_path
from pecia.shared.writers.tables import write_table
from tests import samples
from tests.invented import prose

FORMATS = list(get_args(ExportFormat))
BOOK = [[prose(10 * page + row, 1) for row in range(8)] for page in range(2)]
QUOTED = " ".join(BOOK[1][2:7])
SCAN = samples.alto(BOOK)
QUOTED_BOXES = tuple(Box(0, 20 * row, 10 * len(BOOK[1][row]), 20) for row in range(2, 7))


@pytest.fixture(scope="module")
def documents():
    [scan] = pecia.read(File(name="scan.xml", content=SCAN))
    scan.date = "1850"
    return [scan, Document(id="=copy", text=QUOTED, series="Herald", date="1851")]


@pytest.fixture(scope="module")
def exported(documents):
    return {one.name: one.content for one in pecia.find(documents, export=FORMATS).exports}


def json_lines(content):
    return [json.loads(line) for line in content.splitlines()]


def sheet(content):
    return openpyxl.load_workbook(io.BytesIO(content)).active


def table(kind, schema, rows):
    write_table(stream := io.BytesIO(), kind, schema, rows)
    return stream.getvalue()


def test_every_interface_gives_places_and_the_same_exports(client, documents, exported):
    found = client.find(documents, export=FORMATS)
    [match] = found.matches
    [place] = match.a.places
    assert (place.page, place.image, place.boxes) == (2, "scan.tif", QUOTED_BOXES)
    assert not match.b.places
    assert {one.name: one.content for one in found.exports} == exported


@pytest.mark.parametrize("source", ["files", "collection"])
def test_the_command_writes_the_exports(
    pecia_command, saved, tmp_path, documents, exported, source
):
    corpus = [saved("corpus.jsonl", samples.json_lines([one.record() for one in documents]))]
    if source == "collection":
        pecia_command("add", "papers", *corpus)
        corpus = ["--collection", "papers"]
    out, asked = tmp_path / "found", [f"--export={kind}" for kind in FORMATS]
    assert pecia_command("find", *corpus, "--out", out, *asked).exit_code == 0
    assert {name: (out / name).read_bytes() for name in exported} == exported


def test_compare_gives_places(pecia_command, saved):
    printed = pecia_command(
        "compare", saved("a.txt", QUOTED), saved("b.xml", SCAN), "--json"
    ).stdout
    [place] = json.loads(printed)["b"]["places"]
    assert (place["page"], tuple(Box(**box) for box in place["boxes"])) == (2, QUOTED_BOXES)


def test_a_search_hit_and_a_checked_deposit_have_their_places(client, documents):
    client.add("papers", documents[:1])
    [hit] = client.search("papers", BOOK[1][2]).hits
    assert [(one.page, one.boxes) for one in hit.places] == [(2, QUOTED_BOXES[:1])]
    [source] = client.check("papers", QUOTED).sources
    [match] = source.matches
    assert [one.boxes for one in (*match.a.places, *match.b.places)] == [QUOTED_BOXES]


def test_stored_results_download_in_the_same_formats(client, documents, exported):
    client.add("papers", documents)
    client.wait(client.find_in_collection("papers"))
    for kind in set(FORMATS) - {"jsonl"}:
        for part in ("matches", "families"):
            file = getattr(client, f"export_{part}")("papers", format=kind)
            assert file.content == exported[export_path(part, kind)], file.name
    [match] = json_lines(client.export_matches("papers").content)
    assert match["a"] == json_lines(exported["matches.jsonl"])[0]["a"]


@pytest.mark.parametrize("part", ["matches", "families"])
def test_the_tables_agree(exported, part):
    rows = pq.read_table(io.BytesIO(exported[f"{part}.parquet"])).to_pylist()
    expected = [tuple(rows[0]), *(tuple(row.values()) for row in rows)]
    assert list(sheet(exported[f"{part}.xlsx"]).values) == expected
    as_text = [["" if one is None else str(one) for one in row] for row in expected]
    for kind, delimiter in (("csv", ","), ("tsv", "\t")):
        text = exported[f"{part}.{kind}"].decode().replace("'=copy", "=copy")
        assert list(csv.reader(io.StringIO(text), delimiter=delimiter)) == as_text
    first = {name.removeprefix("a_"): value for name, value in rows[0].items()}
    assert (first["text"].split(), first["pages"]) == (QUOTED.split(), "[2]")


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "{=1}", "<r>a&b</r>"])
def test_text_stays_text_in_a_spreadsheet(text):
    cells = [row[0] for row in sheet(table("xlsx", {text: str}, [[text]])).rows]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s")] * 2
    inert = f"'{text}" if text.strip()[0] in "=+-@" else text
    assert table("csv", {text: str}, [[text]]).decode().splitlines() == [inert] * 2


def test_a_text_too_long_for_a_cell_runs_on_to_the_right():
    text = prose(0, 1000)
    _, (first, number, *rest) = sheet(table("xlsx", {"a": str, "b": int}, [[text, 1]])).values
    assert (first + "".join(rest), number) == (text, 1)


def test_graphs_join_documents_and_copies(exported):
    for part, ends in (("matches", {"scan.xml", "=copy"}), ("families", {"1/0", "1/1"})):
        graph = etree.fromstring(exported[f"{part}.graphml"])
        [edge] = graph.iter("{*}edge")
        assert {node.get("id") for node in graph.iter("{*}node")} == ends
        assert {edge.get("source"), edge.get("target")} == ends


def test_annotations_select_the_text_and_its_lines_on_the_scan(exported, documents):
    [annotation] = json.loads(exported["matches.jsonld"])["items"]
    text, *lines = annotation["target"]
    position, quotation = text["selector"]
    assert documents[0].text[position["start"] : position["end"]] == quotation["exact"]
    assert quotation["exact"].split() == QUOTED.split()
    boxes = [f"xywh=0,{box.y},{box.width},20" for box in QUOTED_BOXES]
    assert [line["selector"]["value"] for line in lines] == boxes


def test_passim_input_gives_passim_records():
    text = prose(1, 6)
    region = {"start": 0, "length": len(text), "coords": {"x": 5, "y": 6, "w": 70, "h": 80}}
    pages = [{"id": "p1", "seq": 4, "regions": [region]}]
    loci = [{"start": 0, "length": 9, "loc": "1.1"}, {"start": 9000, "length": 9, "loc": "9.9"}]
    first = {"id": "a", "series": "x", "date": "1850", "text": text, "pages": pages, "locs": loci}
    second = {
        "id": "b",
        "series": "y",
        "date": "1851",
        "text": text[:99] + text[102:],
        "town": "Ely",
    }
    corpus = pecia.read(File(name="in.json", content=samples.json_lines([first, second])))
    files = {
        one.name: json_lines(one.content) for one in pecia.find(corpus, export=["passim"]).exports
    }

    [pair] = files["align.json/part-00000.json"]
    assert (pair["id"], pair["id2"], pair["series2"], pair["town2"]) == ("a", "b", "y", "Ely")
    assert (pair["s1"], pair["s2"].replace("-", "")) == (text, second["text"])
    assert (len(pair["s2"]), pair["matches"]) == (len(text), len(text) - 3)
    assert (pair["pages"], pair["locs"]) == (pages, ["1.1"])

    source, copy = files["out.json/part-00000.json"]
    assert (source["cluster"], source["size"]) == (copy["cluster"], 2)
    assert copy["text"] == second["text"][copy["begin"] : copy["end"]]
    assert copy["src"] == [{"uid": source["uid"], "begin": 0, "end": len(text)}]


def test_matches_have_their_documents_own_columns_without_an_export(pecia_command, tmp_path):
    places = {"one": {"place": 'Hull"},"b":{'}, "two": {}, "three": {"place": "York", "page": 3}}
    lines = (json.dumps({"id": name, "text": QUOTED} | own) for name, own in places.items())
    (tmp_path / "corpus.jsonl").write_text("\n".join(lines))
    pecia_command("find", tmp_path / "corpus.jsonl", "--out", tmp_path / "found")
    matches = json_lines((tmp_path / "found/matches.jsonl").read_bytes())
    assert [match["by"] for match in matches] == ["letters"] * 3
    for side in (match[one] for match in matches for one in "ab"):
        assert side.get("metadata", {}) == places[side["document"]]


def test_a_long_number_keeps_its_digits_in_a_table():
    client, numbers = pecia.Client(), [7, 1234567890123456789, 10**20 + 1]
    client.add("posts", [{"id": str(n), "text": "A post.", "number": n} for n in numbers])
    book = io.BytesIO(client.export_documents("posts", format="xlsx").content)
    columns = {
        name: cells
        for name, *cells in openpyxl.load_workbook(book).active.iter_cols(values_only=True)
    }
    assert columns["number"] == list(map(str, numbers))
