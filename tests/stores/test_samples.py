import gzip

import pytest

from pecia import Client
from tests.stores.sample import CORRECTION, DOCUMENTS, NOTE, NOTICE, STORES, unpack


def test_there_is_a_sample():
    assert STORES


@pytest.mark.parametrize("sample", STORES, ids=lambda path: path.name[:4])
def test_a_store_of_each_format_opens_or_is_restored(sample, database, pecia_command, tmp_path):
    if database == "sqlite":
        unpack(sample, tmp_path / "pecia-home")
    else:
        unpack(sample, tmp_path / "old")
        backup = gzip.compress((tmp_path / "old" / "pecia.db").read_bytes())
        assert pecia_command("restore", "-", input=backup).exit_code == 0
    with Client() as client:
        [unfinished] = client.each_job(state="queued")
        assert client.wait(unfinished).state == "succeeded"
        stored = [(one.id, one.text) for one in client.each_document("papers", text=True)]
        assert stored == [(one["id"], one["text"]) for one in DOCUMENTS]
        assert client.search("papers", "corn is dear").hits[0].document == "other"
        assert [one.note for one in client.each_match("papers")] == [NOTE, None, None]
        [family] = client.each_family("papers")
        assert (family.id, family.size, family.documents) == ("1", 3, 3)
        assert [one.size for one in client.list_clusters("papers").clusters] == [3]
        check = next(client.each_job(kind="check"))
        assert len(list(client.each_result(check.id))) == 3
        assert client.get_vectors("papers").dimensions == 8
        [edition] = client.list_editions().editions
        text = client.download_edition(edition.id, format="txt").content.decode()
        assert text.strip() == NOTICE.replace("The", CORRECTION, 1)
        assert client.undo_edition(edition.id).correction.text == CORRECTION
        assert [one.collections for one in client.each_key()] == [["papers"]]
        assert [one.collection for one in client.each_webhook()] == ["papers"]
        assert client.add("papers", [{"id": "new", "text": NOTICE}]).summary["added"] == 1
