"""Ids, series and values match whatever their normal form or stray spaces."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from pecia import Client
from pecia.shared.errors import ConflictError, NotFoundError, PeciaError
from tests.stores.sample import FOLDER, NOTICE, unpack

COMPOSED, DECOMPOSED = "caf\u00e9.txt", "cafe\u0301.txt"


def ids(client, **filters):
    return [one.id for one in client.each_document("papers", **filters)]


@pytest.mark.parametrize(
    ("stored", "typed"),
    [(DECOMPOSED, COMPOSED), (COMPOSED, f" {DECOMPOSED}"), (f"{DECOMPOSED} ", f" {COMPOSED}")],
)
def test_an_id_finds_its_document_which_keeps_its_own_spelling(database, stored, typed):
    with Client() as client:
        client.add("papers", [{"id": stored, "text": NOTICE}, {"id": "other", "text": "Corn."}])
        assert client.get_document("papers", typed).id == stored
        assert ids(client, id=[typed]) == [stored]
        assert client.check("papers", NOTICE, id=typed).sources
        assert not client.check("papers", NOTICE, id=typed, exclude_self=True).sources
        assert client.describe_documents("papers", id=typed, title="Frost").updated == 1
        assert client.add("papers", [{"id": typed, "text": NOTICE}]).summary["unchanged"] == 1
        with pytest.raises(ConflictError):
            client.add("papers", [{"id": typed, "text": "New."}])
        client.add("papers", [{"id": typed, "text": "New."}], replace=True)
        assert ids(client) == [stored, "other"]
        assert client.get_document("papers", typed).text == "New."
        client.delete_document("papers", typed)
        assert ids(client) == ["other"]


def test_a_deleted_document_takes_along_its_check_under_another_spelling(database):
    with Client() as client:
        client.create_collection("papers")
        client.keep_checks("papers", [{"id": DECOMPOSED, "text": NOTICE}])
        client.add("papers", [{"id": COMPOSED, "text": NOTICE}])
        with pytest.raises(PeciaError, match="kept check"):
            client.delete_document("papers", COMPOSED)
        client.delete_document("papers", COMPOSED, force=True)
        assert not client.list_kept_checks("papers").checks


def test_ids_that_were_added_side_by_side_stay_apart(database):
    both = [{"id": name, "text": f"Of {name!a}."} for name in (COMPOSED, DECOMPOSED)]
    with Client() as client:
        client.add("papers", both[:1])
        assert client.add("papers", both).summary["added"] == 1
        for one in both:
            assert client.get_document("papers", one["id"]).text == one["text"]
        with pytest.raises(NotFoundError):
            client.delete_document("papers", f"{COMPOSED} ")


def test_an_upgrade_makes_stored_ids_and_values_match(database, pecia_command, tmp_path):
    home = tmp_path / ("pecia-home" if database == "sqlite" else "old")
    unpack(FOLDER / "0006.tar.gz", home)
    with closing(sqlite3.connect(home / "pecia.db")) as old, old:
        old.execute(
            "UPDATE documents SET id = ?, series = ?, metadata = ? WHERE id = ?",
            (
                DECOMPOSED.encode(),
                b"Courant ",
                '{"series":"Courant ","metadata":{"place":"Zu\\u0308rich"}}',
                b"a/b",
            ),
        )
    if database != "sqlite":
        backup = gzip.compress((home / "pecia.db").read_bytes())
        assert pecia_command("restore", "-", input=backup).exit_code == 0
    with Client() as client:
        assert client.get_document("papers", COMPOSED).series == "Courant"
        assert ids(client, series=["Courant"]) == ["007", DECOMPOSED]
        assert ids(client, where={"place": "Z\u00fcrich"}) == [DECOMPOSED]
        [family] = client.each_family("papers", other_series=" Courant")
        assert (family.documents, family.series) == (3, 2)
