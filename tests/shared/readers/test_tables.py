import bz2
import csv
import datetime
import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pecia
from pecia import BadInputError
from pecia.shared.contracts.operation import File
from tests import samples

RECORDS = [
    {"id": "007", "text": "A reward of £5, at the Café Müller; it’s paid.", "date": "1851-03-14"},
    {"id": "1e5", "text": 'She said "no",\nand\tleft the façade.', "date": "1852"},
]
CSV = samples.delimited(RECORDS).decode()
LINES = samples.json_lines(RECORDS).decode()
ROWS = [list(one.values()) for one in RECORDS]
HEADER = list(RECORDS[0])


def records(documents):
    return [document.record() for document in documents]


SAVED = {
    **{name: write(RECORDS) for name, write in samples.TABLES.items()},
    "semicolons.csv": samples.delimited(RECORDS, ";"),
    "tabs.csv": samples.delimited(RECORDS, "\t"),
    "all-quoted.csv": samples.delimited(RECORDS, quoting=csv.QUOTE_ALL)
    .decode()
    .encode("utf-8-sig"),
    "bom.csv": CSV.encode("utf-8-sig"),
    "utf-16.csv": CSV.encode("utf-16"),
    "unicode-text.txt": samples.delimited(RECORDS, "\t").decode().encode("utf-16"),
    "windows.csv": CSV.encode("cp1252"),
    "crlf.csv": CSV.replace("date\n", "date\r\n").replace("14\n", "14\r\n"),
    "header-case.csv": CSV.replace("id,text,date", " ID ,Text , DATE"),
    "title.csv": "Notices, 1851,\n,,\n" + CSV,
    "separator-hint.csv": "sep=;\n" + samples.delimited(RECORDS, ";").decode(),
    "empty-rows.csv": CSV.replace("14\n", "14\n\n,,\n") + " \n",
    "empty-column.csv": CSV.replace("date\n", "date,\n").replace("14\n", "14,\n"),
    "CAPITALS.CSV": CSV,
    "no-extension": CSV,
    "packed.csv.gz": gzip.compress(CSV.encode()),
    "packed.jsonl.bz2": bz2.compress(LINES.encode()),
    "packed.zip": samples.zipped({"inside/table.csv": CSV}),
    "bom.jsonl": LINES.encode("utf-8-sig"),
    "utf-16.jsonl": LINES.encode("utf-16"),
    "blank-lines.jsonl": LINES.replace("\n", "\r\n\r\n"),
    "key-case.jsonl": LINES.replace('"text"', '"Text"').replace('"id"', '"ID"'),
    "year-as-number.jsonl": LINES.replace('"1852"', "1852"),
    "lines.json": LINES,
    "list.jsonl": json.dumps(RECORDS),
    "wrapped.json": json.dumps({"documents": RECORDS}, indent=2),
    "jq.json": "\n".join(json.dumps(one, indent=2) for one in RECORDS),
    "title.xlsx": samples.workbook(
        notes=[["Typed in 2020"]], texts=[[], ["Notices"], [" ID", "Text", "Date"], [], *ROWS]
    ),
    "year-as-number.xlsx": samples.workbook(texts=[HEADER, ROWS[0], [*ROWS[1][:2], 1852]]),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_a_table_gives_the_same_documents(read, name):
    assert records(read(name, SAVED[name])) == RECORDS


REFUSED = {
    "column.csv": ("id,body\n1,a\n", 'line 1: there is no column "text".*--text-column'),
    "twice.csv": ("id,text,text\n1,a,b\n", 'two columns are called "text"'),
    "ragged.csv": ("id,text\n1,a\n2,b,c\n", "line 3: this row has 3 cells and the header has 2"),
    "unclosed.csv": ('id,text\n1,"a\n2,b\n', "line 2: a quotation mark is out of place"),
    "same-id.csv": ("id,text\n1,a\n1,b\n", 'line 3: the id "1" was already used'),
    "no-id.csv": ("id,text\n1,a\n,b\n", 'line 3: "id" is missing or empty'),
    "date.csv": ("text,date\na,01/02/1850\n", "line 2.*could be 1850-02-01 or 1850-01-02"),
    "century.csv": ("text,date\na,14/03/51\n", "does not give its century"),
    "cut.jsonl": ('{"text": "a"}\n{"text": "b', "line 2: this is not valid JSON"),
    "null.jsonl": ('{"text": "a"}\nnull\n', "line 2: a record must be an object"),
    "cut.json": ('[{"text": "a"},', "the list is not closed"),
    "list.jsonl": ('{"text": ["a"]}', '"text" must be text, not a list'),
    "cut.csv.gz": (gzip.compress(CSV.encode())[:-12], "damaged or cut short"),
    "renamed.xlsx": (CSV, "this is no XLSX file"),
    "cut.parquet": (samples.parquet(RECORDS)[:-30], "damaged"),
    "two.xlsx": (samples.workbook(a=[HEADER], b=[HEADER]), '"a" and "b" both hold a table'),
    "late-accent.csv": (b"text\n" + b"plain words\n" * 10**5 + b"caf\xe9!\n", "caf.*--encoding"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_faulty_table_is_refused_with_its_cause(read, name):
    content, message = REFUSED[name]
    with pytest.raises(BadInputError, match=f"{name}.*{message}"):
        read(name, content)


@given(st.lists(st.text("ab é\"',;\t|\r\n\\=", max_size=8), min_size=1), st.sampled_from(",;\t"))
def test_any_cell_that_a_spreadsheet_quotes_comes_back(texts, delimiter):
    written = [{"id": str(at), "text": text} for at, text in enumerate(texts)]
    quoting = csv.QUOTE_ALL if "\r" in "".join(texts) else csv.QUOTE_MINIMAL
    content = samples.delimited(written, delimiter, quoting=quoting)
    assert records(pecia.read(File(name="table.csv", content=content))) == written


def test_quotation_marks_in_an_unquoted_tsv_are_text(read):
    documents = read("a.tsv", 'id\ttext\n1\t"Go," she said.\n2\t"Stay\n')
    assert [one.text for one in documents] == ['"Go," she said.', '"Stay']


def test_other_columns_are_named_or_kept_as_metadata(read):
    table = "Ref,Body,Paper,Page\nx,words,Herald,3\n"
    documents = read("a.csv", table, id_column="ref", text_column="body", series_column="Paper")
    assert records(documents) == [
        {"id": "x", "text": "words", "series": "Herald", "Paper": "Herald", "Page": "3"}
    ]


def test_row_numbers_serve_as_ids(saved):
    first, second = saved("a.csv", "text\nx, y\n\nz\n"), saved("b.csv", "text\nw\n")
    assert [(one.id, one.text) for one in pecia.read(first)] == [("1", "x, y"), ("2", "z")]
    assert [one.id for one in pecia.read(first, second)] == ["a.csv:1", "a.csv:2", "b.csv:1"]


@pytest.mark.parametrize("form", ["{}\n{}\n{}", "[{},{},{}]", '{{"rows": [{},{},{}]}}'])
def test_json_numbers_keep_their_spelling_as_ids(read, form):
    rows = (f'{{"id": {one}, "text": "a", "date": NaN}}' for one in ("1.10", "1e5", "7"))
    documents = read("a.json", form.format(*rows))
    assert records(documents) == [{"id": one, "text": "a"} for one in ("1.10", "1e5", "7")]


def test_a_cell_of_many_megabytes_is_read_whole(read):
    text = 'a "long" line,\n' * 400_000
    assert read("a.csv", samples.delimited([{"id": "1", "text": text}]))[0].text == text


def test_a_workbook_gives_numbers_and_dates_as_they_show(read):
    book = samples.workbook(a=[HEADER], b=[HEADER, [12, "x", datetime.date(1951, 2, 1)]])
    expected = [{"id": "12", "text": "x", "date": "1951-02-01"}]
    assert records(read("a.xlsx", book, sheet="B")) == expected


def test_a_written_date_gives_the_same_documents_and_is_kept(read):
    documents = read("a.csv", CSV.replace("1851-03-14", "14 March 1851"))
    assert records(documents) == [RECORDS[0] | {"date_as_written": "14 March 1851"}, RECORDS[1]]


@pytest.mark.parametrize(
    ("written", "order", "date"),
    [
        ("1850", None, "1850"),
        ("1850-03-12 00:00:00", None, "1850-03-12"),
        ("18500312", None, "1850-03-12"),
        ("Tuesday, March 12th, 1850", None, "1850-03-12"),
        ("12. März 1850", None, "1850-03-12"),
        ("août 1850", None, "1850-08"),
        ("3/25/1850", None, "1850-03-25"),
        ("25.03.1850", None, "1850-03-25"),
        ("01/02/1850", "day-first", "1850-02-01"),
        ("01/02/1850", "month-first", "1850-01-02"),
        ("44 BC", None, "-0044"),
        ("c. 1850", None, "c. 1850"),
    ],
)
def test_dates_are_kept_as_iso(read, written, order, date):
    assert read("a.csv", f'text,date\na,"{written}"\n', date_order=order)[0].date == date


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("text", ["Tea at the café.\r\n", "A thought — no more.", "Plain\n\n"])
def test_plain_text_is_kept_as_given(read, encoding, text):
    assert read("a.txt", text.encode(encoding))[0].text == text


def test_a_guessed_encoding_is_reported_and_can_be_overruled(read, caplog):
    text = "Příliš žluťoučký kůň"
    with caplog.at_level("INFO"):
        read("a.txt", text.encode("cp1250"))
    assert "--encoding" in caplog.text
    assert read("a.txt", text.encode("cp1250"), encoding="cp1250")[0].text == text
    assert read("a.txt", text.encode("utf-8-sig"), encoding="UTF8")[0].text == text
    with pytest.raises(BadInputError, match="no encoding called"):
        read("a.txt", "a", encoding="zlib")
