"""Dates from the files that give them to the filters, order and counts that use them."""

import datetime
import gzip
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from pecia import Client
from pecia.shared.readers.corpus import read_corpus
from tests.stores.sample import FOLDER, NOTICE, unpack

WRITTEN = {
    "filler": "0000-00-00",
    "decade": "[185-?]",
    "week": "2–9 March 1850",
    "year": "1850",
    "old style": "February 1701/2",
    "ancient": "March 344 BC",
    "open": "after 1900",
}
DOCUMENTS = [{"id": name, "text": NOTICE, "date": date} for name, date in WRITTEN.items()]
NOT_UNDERSTOOD = '1 document is undated, as the date is not understood: "0000-00-00".'


@pytest.fixture
def papers(database):
    with Client() as client:
        client.add("papers", DOCUMENTS)
        yield client


def ids(client, **filters):
    return [one.id for one in client.each_document("papers", **filters)]


def copies_of(family):
    return [
        (one.document, None if one.source is None else family.passages[one.source].document)
        for one in family.passages
    ]


def test_a_filter_takes_every_date_that_may_lie_within_it(papers):
    assert ids(papers, date_from="1855", date_to="1855") == ["decade"]
    assert ids(papers, date_from="1850-03-09", date_to="1850-03-31") == ["decade", "week", "year"]
    assert ids(papers, date_from="1850-03-10") == ["decade", "year", "open"]
    assert ids(papers, date_to="1701") == ids(papers, date_to="4th century BC") == ["ancient"]
    assert ids(papers, date_from="0", date_to="9999") == [*list(WRITTEN)[1:5], "open"]
    assert ids(papers, where={"date_as_written": "0000-00-00"}) == ["filler"]


def test_adding_reports_unread_dates_and_frequency_counts_periods(client):
    summary = client.add("papers", DOCUMENTS).summary
    assert (summary["dates_not_understood"], summary["notes"]) == (1, [NOT_UNDERSTOOD])
    assert client.get_document("papers", "decade").date_as_written == "[185-?]"
    counts = client.frequency("papers", "hot elder wine")
    years = [(row.year, row.count) for row in counts.years]
    assert years == [(-344, 1), (1702, 1), (1850, 2), (None, 1)]
    periods = [(row.first_year, row.last_year, row.count) for row in counts.periods]
    assert periods == [(1850, 1859, 1), (1901, None, 1)]


def test_a_new_date_takes_the_place_of_the_old_one_and_of_its_written_form(papers):
    papers.add("papers", [DOCUMENTS[1] | {"date": "1853"}, DOCUMENTS[3] | {"date": "n.d."}])
    stored = [papers.get_document("papers", name) for name in ("decade", "year", "week")]
    assert [(one.date, one.date_as_written) for one in stored] == [
        ("1853", None),
        (None, "n.d."),
        ("1850-03-02/1850-03-09", "2–9 March 1850"),
    ]


@pytest.mark.parametrize("kind", ["jsonl", "csv"])
def test_an_export_reads_back_with_the_same_dates(kind, tmp_path):
    with Client() as client:
        client.add("papers", DOCUMENTS)
        stored = [(one.date, one.date_as_written) for one in client.each_document("papers")]
        file = client.export_documents("papers", format=kind)
    assert [(one.date, one.date_as_written) for one in read_corpus([file])] == stored


def test_copies_are_in_time_order_and_a_source_is_certainly_earlier():
    with Client() as client:
        findings = client.find(DOCUMENTS)
    assert findings.summary.notes == [NOT_UNDERSTOOD]
    [family] = findings.families
    copies = copies_of(family)
    order = ["ancient", "old style", "decade", "year", "week", "open", "filler"]
    assert [name for name, _ in copies] == order
    assert [source for _, source in copies] == [None] * 7
    assert "may be misdated" in family.passages[1].source_reason
    with Client() as client:
        [family] = client.find(DOCUMENTS[:4]).families
    assert {source for _, source in copies_of(family)} == {None}


def test_find_says_so_once(tmp_path):
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, DOCUMENTS)))
    command = [sys.executable, "-m", "pecia", "find", "a.jsonl"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert (result.stdout + result.stderr).count(NOT_UNDERSTOOD) == 1


def test_reading_says_which_dates_it_did_not_understand(tmp_path):
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, DOCUMENTS)))
    corpus = read_corpus([tmp_path / "a.jsonl"])
    assert len(list(corpus)) == len(DOCUMENTS)
    assert corpus.notes() == [NOT_UNDERSTOOD]


def test_stored_dates_are_read_again_on_upgrade(database, pecia_command, tmp_path):
    home = tmp_path / ("pecia-home" if database == "sqlite" else "old")
    unpack(FOLDER / "0006.tar.gz", home)
    with closing(sqlite3.connect(home / "pecia.db")) as old, old:
        for before, date, key in (("1851", "0000-00-00", 0), ("1851-01-09", "185X", 1850000)):
            old.execute(
                "UPDATE documents SET metadata = replace(metadata, ?, ?), date_key = ? "
                "WHERE instr(metadata, ?)",
                (f'"{before}"', f'"{date}"', key, f'"{before}"'),
            )
        assert old.execute("SELECT count(*) FROM copies WHERE source >= 0").fetchone() == (1,)
    if database != "sqlite":
        backup = gzip.compress((home / "pecia.db").read_bytes())
        assert pecia_command("restore", "-", input=backup).exit_code == 0
    with Client() as client:
        dates = [(one.date, one.date_as_written) for one in client.each_document("papers")]
        assert dates[:2] == [("1850/1859", "185X"), (None, "0000-00-00")]
        assert ids(client, date_from="1855") == ids(client, where={"date": "1850/1859"}) == ["007"]
        [family] = client.each_family("papers")
        assert {one.source for one in family.passages} == {None}


def test_an_early_timestamp_from_spark_keeps_its_year(tmp_path):
    dates = pa.array([datetime.datetime(1650, 3, 1)], pa.timestamp("us"))
    table = pa.table({"text": ["a"], "date": dates})
    pq.write_table(table, tmp_path / "a.parquet", use_deprecated_int96_timestamps=True)
    assert [one.date for one in read_corpus([tmp_path / "a.parquet"])] == ["1650-03-01"]


@pytest.mark.parametrize(
    ("source", "date", "written"),
    [
        ('<origDate notBefore="0101" notAfter="0200">s. ii</origDate>', "0101/0200", "s. ii"),
        ('<date from="1850-03-02" to="1850-03-09"/>', "1850-03-02/1850-03-09", None),
        ('<date notAfter="-0044"/>', "../-0044", None),
        ('<date when-iso="1850" cert="low"/>', "c. 1850", None),
        ('<date value="1850">then</date>', "1850", "then"),
        (
            '<origDate datingMethod="#julian" notBefore-custom="-50" notAfter-custom="50"/>',
            "-0050/0050",
            None,
        ),
        ('<date datingMethod="#hijri" when-custom="1250" when="1834"/>', "1834", None),
        ('<date calendar="#hijri" when="1250">1250</date><date when="1834"/>', "1834", None),
        ('<date calendar="#hijri">1250</date>', None, "1250"),
        ('<date when="--03-12">12 March [1850]</date>', "1850-03-12", "12 March [1850]"),
        ("<date>3/2/50</date>", None, "3/2/50"),
        ('<author><date from="1564" to="1616"/></author><date/><date when="1623"/>', "1623", None),
        ('<provenance><date when="1900"/></provenance>', None, None),
        ('<date when="1900"/><origDate when="1200"/>', "1200", None),
    ],
)
def test_tei_is_dated_by_its_attributes_and_else_by_its_words(source, date, written, tmp_path):
    (tmp_path / "a.xml").write_text(
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><publicationStmt>'
        f'<date when="2020"/></publicationStmt><sourceDesc>{source}</sourceDesc></fileDesc>'
        "</teiHeader><text><body><p>The ferry sank.</p></body></text></TEI>"
    )
    [document] = read_corpus([tmp_path / "a.xml"])
    assert (document.date, document.date_as_written) == (date, written)
