import pytest

from pecia import BadInputError, File, NotFoundError

DOCUMENTS = [
    {"id": "a.txt", "text": "one lamp", "date": "March 1805", "series": "Herald", "box": "A"},
    {"id": "b.txt", "text": "two lamps", "series": "Herald"},
    {"id": "c.txt", "text": "three lamps", "series": "Courant"},
]


def test_one_document_changes_only_in_what_is_given(database, client):
    client.add("papers", DOCUMENTS)
    assert client.describe_documents("papers", id="a.txt", date="2 May 1850").updated == 1
    stored = client.get_document("papers", "a.txt")
    assert (stored.date, stored.series, stored.metadata) == ("1850-05-02", "Herald", {"box": "A"})
    hits = client.search("papers", "lamp", date_from="1850").hits
    assert [hit.document for hit in hits] == ["a.txt"]
    client.describe_documents("papers", id="a.txt", date="")
    stored = client.get_document("papers", "a.txt")
    assert (stored.date, stored.date_as_written, stored.text) == (None, None, "one lamp")
    with pytest.raises(NotFoundError):
        client.describe_documents("papers", id="z", title="Z")
    with pytest.raises(BadInputError, match="not understood"):
        client.describe_documents("papers", id="a.txt", date="soon")


def test_a_table_describes_stored_documents(database, client, tmp_path):
    client.add("papers", DOCUMENTS)
    (table := tmp_path / "about.csv").write_text("Filename;Series\nb;Courant\nz.txt;Lost\n")
    reply = client.describe_documents("papers", metadata=table)
    assert (reply.updated, reply.reading.unused_metadata.names) == (1, ["z.txt"])
    counts = [(one.series, one.documents) for one in client.count_series("papers").series]
    assert counts == [("Courant", 2), ("Herald", 1)]


def test_the_commands_describe_and_count(pecia_command, tmp_path):
    (tmp_path / "a.txt").write_text("one lamp")
    (table := tmp_path / "about.csv").write_text("id,series\na.txt,Herald\n")
    pecia_command("add", "papers", tmp_path / "a.txt")
    assert pecia_command("documents", "describe", "papers", "--metadata", table).exit_code == 0
    assert "Herald" in pecia_command("documents", "series", "papers").stdout
    cleared = pecia_command("documents", "describe", "papers", "--id", "a.txt", "--series", "")
    assert cleared.stdout == "1 updated.\n"
    assert pecia_command("keys", "own").stdout == "admin\n"


def test_a_preview_counts_all_and_shows_the_first(client):
    rows = "id,text,date\n" + "".join(f"{n},lamp,{'1850' * (n % 2)}\n" for n in range(8))
    preview = client.preview_files([File(name="t.csv", content=rows.encode())])
    assert (preview.documents, preview.characters, preview.dated) == (8, 32, 4)
    assert [one.id for one in preview.first] == list("01234")
