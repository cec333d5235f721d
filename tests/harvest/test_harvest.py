import sys
import time

import pytest

from pecia import Client
from pecia.harvest import repository as asking
from pecia.shared.settings import Settings
from tests import samples
from tests.harvest.repository import running_repository

FIVE = {f"oai:x:{number}": f"Text {number}" for number in range(5)}


@pytest.fixture
def repository():
    with running_repository() as repository:
        for name, text in FIVE.items():
            repository.put(name, text)
        repository.now = "2020-02-01T12:00:00Z"
        yield repository


@pytest.fixture
def harvest(pecia_command, repository):
    return lambda *options: pecia_command("harvest", "theses", repository.url, *options)


def held():
    with Client() as client:
        return {one.id: one for one in client.each_document("theses", text=True)}


def texts():
    return {name: document.text for name, document in held().items()}


def test_resumption_tokens_lead_through_the_whole_list(harvest, repository):
    assert harvest().stdout == "Records stored: 5. Deleted: 0.\n"
    assert texts() == FIVE
    assert [list(one) for one in repository.asked] == [
        ["metadataPrefix"],
        *[["resumptionToken"]] * 2,
    ]


@pytest.mark.parametrize("granularity", ["YYYY-MM-DD", "YYYY-MM-DDThh:mm:ssZ"])
def test_a_second_harvest_takes_only_changes_and_deletions(harvest, repository, granularity):
    repository.granularity = granularity
    harvest()
    assert harvest().stdout.startswith("Nothing has changed")
    repository.now = "2020-03-01T00:00:00Z"
    for name, text in (("oai:x:0", "Revised"), ("oai:x:1", None), ("oai:x:never-seen", None)):
        repository.put(name, text)
    assert harvest().stdout == "Records stored: 1. Deleted: 1.\n"
    assert texts() == {name: FIVE[name] for name in list(FIVE)[2:]} | {"oai:x:0": "Revised"}


def test_an_empty_list_is_no_error(harvest, repository):
    repository.records.clear()
    result = harvest()
    assert (result.exit_code, "lists no records" in result.stdout, texts()) == (0, True, {})


def test_a_503_is_tried_again_after_the_time_it_names(harvest, repository):
    repository.upsets[2] = 503, {"Retry-After": "2"}, b""
    started = time.monotonic()
    assert harvest().exit_code == 0
    assert time.monotonic() - started >= 2
    assert (repository.asked[1], texts()) == (repository.asked[2], FIVE)


def test_an_interrupted_harvest_goes_on_where_it_stopped(harvest, repository):
    repository.upsets[2] = 503, {"Retry-After": "86400"}, b""
    stopped = harvest()
    assert (stopped.exit_code, "later to go on" in stopped.stderr, len(texts())) == (1, True, 2)
    assert harvest().stdout == "Records stored: 3. Deleted: 0.\n"
    assert texts() == FIVE


def test_a_forgotten_token_starts_the_list_again(harvest, repository):
    repository.upsets[2] = repository.xml('<error code="badResumptionToken"/>')
    assert (harvest().exit_code, texts()) == (0, FIVE)


def test_a_collection_made_anew_is_harvested_whole(harvest, pecia_command):
    harvest()
    pecia_command("collections", "delete", "theses", input="y\n")
    assert harvest().stdout == "Records stored: 5. Deleted: 0.\n"


def test_an_error_of_the_repository_is_passed_on(harvest, repository):
    repository.upsets[1] = repository.xml('<error code="cannotDisseminateFormat">No MODS</error>')
    result = harvest("--metadata-prefix", "mods")
    assert (result.exit_code, "cannotDisseminateFormat: No MODS" in result.stderr) == (2, True)


def test_dublin_core_describes_the_document(harvest, repository):
    dates = "<date>2019-05-01T10:00:00Z</date><date>1998</date>"
    repository.put("a", "Stray\x0bbyte", f"<title>Tides</title>{dates}<creator>Anon.</creator>")
    harvest()
    document = held()["a"]
    assert (document.text, document.title, document.date) == ("Stray byte", "Tides", "1998")
    assert document.metadata["creator"] == "Anon."


def test_a_record_in_tei_is_read_as_a_document(harvest, repository):
    book = samples.tei([["over the hori-", "zon"]]).decode()
    record = f"<header><identifier>a</identifier></header><metadata>{book}</metadata>"
    repository.upsets[1] = repository.xml(f"<ListRecords><record>{record}</record></ListRecords>")
    harvest("--metadata-prefix", "tei")
    assert texts() == {"a": "over the horizon"}


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_linked_files_give_the_text_only_from_hosts_that_are_allowed(harvest, repository):
    with running_repository("127.0.0.2") as other:
        for name, holder in (("near", repository), ("far", other)):
            holder.files["/a.pdf"] = samples.pdf([["The whole thesis"]])
            link = holder.url.replace("/oai", "/a.pdf")
            repository.put(name, "Abstract", f"<identifier>{link}</identifier>")
        harvest("--files")
        assert (texts()["near"], texts()["far"]) == ("The whole thesis", "Abstract")
        harvest("--files", "--host", "127.0.0.2")
        assert texts()["far"] == "The whole thesis"


THESIS = "The whole thesis, with its method, its findings and its many thanks."


def with_file(repository, name="oai:x:0", text="Abstract", more=""):
    link = repository.url.replace("/oai", "/thesis.txt")
    repository.put(name, text, f"<identifier>{link}</identifier>{more}")


def test_a_harvest_never_replaces_a_text_with_a_poorer_one(database, harvest, repository):
    repository.files["/thesis.txt"] = THESIS.encode()
    with_file(repository)
    harvest("--files")
    with Client() as client:
        client.replace_document("theses", "oai:x:1", THESIS, series="Added by hand")
    assert "which is fuller: 2." in harvest().stdout
    repository.now = "2020-03-01T00:00:00Z"
    with_file(
        repository,
        text="A longer abstract, which has nearly the whole length.",
        more="<title>Tides</title>",
    )
    repository.put("oai:x:2", " ", "<title>Only a title is left</title>")
    harvest()
    for file in (b"Embargoed.", None):
        repository.files = {"/thesis.txt": file} if file else {}
        harvest("--files", "--restart")
        assert texts() == FIVE | {"oai:x:0": THESIS, "oai:x:1": THESIS}
    assert (held()["oai:x:0"].title, held()["oai:x:1"].series) == ("Tides", "Added by hand")


def test_a_record_may_shorten_its_own_text(harvest, repository):
    repository.put("oai:x:0", THESIS)
    harvest()
    repository.put("oai:x:0", "Brief")
    harvest()
    assert texts()["oai:x:0"] == "Brief"


def test_a_rerun_with_files_fetches_those_that_are_missing(database, harvest, repository):
    with_file(repository)
    repository.now = "2020-03-01T00:00:00Z"
    harvest("--files")
    assert harvest("--files").stdout.startswith("Nothing has changed")
    repository.files["/thesis.txt"] = THESIS.encode()
    told = "Records stored: 1. Deleted: 0.\nWith a full text: 1 of 5 records.\n"
    assert harvest("--files").stdout.startswith(told)
    assert (texts()["oai:x:0"], held()["oai:x:0"].metadata["record text"]) == (THESIS, "Abstract")
    assert harvest("--files").stdout.startswith("Nothing has changed")


def test_a_harvest_applies_changes_and_lists_the_work_they_touch(database, harvest, repository):
    harvest()
    with Client() as client:
        for number in (0, 1):
            job = client.create_edition(
                collection="theses", ids=[f"oai:x:{number}"], title=f"E{number}"
            )
            client.wait(job)
    for name, text in (("oai:x:0", "Revised"), ("oai:x:1", None), ("oai:x:2", "Revised")):
        repository.put(name, text)
    repository.upsets[len(repository.asked) + 2] = 503, {"Retry-After": "86400"}, b""
    stopped = harvest()
    for number in (0, 1):
        assert f"(“E{number}”), on oai:x:{number}: loses all witnesses" in stopped.stderr
    assert (texts()["oai:x:0"], "oai:x:1" in texts()) == ("Revised", False)
    with Client() as client:
        client.wait(client.create_edition(collection="theses", ids=["oai:x:2"], title="E2"))
    assert "(“E2”), on oai:x:2" in harvest().stdout


@pytest.mark.parametrize("lacking", ["", "ListIdentifiers"])
def test_a_record_that_was_indexed_late_is_not_missed(harvest, repository, lacking):
    repository.verbs -= {lacking}
    harvest()
    repository.now = "2020-01-02T00:00:00Z"
    for name, text in (("late", "Late"), ("oai:x:0", "Revised"), ("oai:x:1", None)):
        repository.put(name, text)
    repository.now = "2021-01-01T00:00:00Z"
    assert harvest().stdout == "Records stored: 2. Deleted: 1.\n"
    assert (texts()["late"], texts()["oai:x:0"]) == ("Late", "Revised")
    assert harvest().stdout.startswith("Nothing has changed")


def test_a_broken_record_or_byte_stops_nothing_and_is_tried_again(harvest, repository):
    repository.now, long_id = "2020-01-01T00:00:00Z", "x" * 700
    repository.put("oai:x:1", "Tides & <i>currents")
    repository.put("oai:x:2", "Caf\udce9")
    repository.put(long_id, "Its id is too long")
    repository.now = "2020-02-01T00:00:00Z"
    result = harvest()
    assert (result.exit_code, "For 2, the record could not be read" in result.stdout) == (0, True)
    assert "oai:x:1: it is not well-formed" in result.stdout
    assert texts() == {one: FIVE[one] for one in FIVE if one != "oai:x:1"} | {
        "oai:x:2": "Caf\ufffd"
    }
    repository.records["oai:x:1"] = "2020-01-01T00:00:00Z", "<description>Tides</description>"
    assert "For 1, the record could not be read" in harvest().stdout
    assert texts()["oai:x:1"] == "Tides"


def test_a_page_that_the_server_cannot_make_is_fetched_by_record(harvest, repository, monkeypatch):
    monkeypatch.setattr(asking, "_PAUSES", ())
    repository.upsets[2] = 500, {}, b""
    assert (harvest().exit_code, texts()) == (0, FIVE)


def test_the_ledger_keeps_no_words_of_a_record(harvest, repository):
    repository.put("a", "Zyxwquo")
    harvest()
    [ledger] = Settings().home.glob("harvests/*.db")
    assert not any(b"Zyxwquo" in path.read_bytes() for path in ledger.parent.iterdir())
