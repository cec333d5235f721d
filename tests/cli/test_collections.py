import json
import subprocess
import sys

import pytest

from pecia import Client


@pytest.fixture(params=["here", "on a server"])
def pecia(request, pecia_command):
    where = ["--server", request.getfixturevalue("server").rest] if request.param != "here" else []
    return lambda *arguments, **options: pecia_command(*arguments, *where, **options)


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "papers.csv"
    path.write_text("id,text,series,page\n007,Ships sail.,Herald,1\nb,Rain falls.,Times,2\n")
    return path


def records(result):
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_documents_are_added_listed_exported_and_deleted(pecia, corpus, tmp_path):
    assert pecia("add", "papers", corpus).stdout == "2 added. papers holds 2 documents.\n"
    assert pecia("add", "papers", corpus).stdout.startswith("2 unchanged.")
    assert pecia("documents", "list", "papers").stdout.splitlines() == [
        "id   characters  date  series  title",
        "007          11        Herald",
        "b            11        Times",
    ]
    listed = records(pecia("documents", "list", "papers", "--where", "page=2", "--json"))
    assert [one["id"] for one in listed] == ["b"]
    assert pecia("documents", "show", "papers", "b").stdout.endswith("\n\nRain falls.\n")
    pecia("documents", "export", "papers", "--out", tmp_path / "copy.CSV")
    assert (tmp_path / "copy.CSV").read_text() == corpus.read_text()
    assert pecia("documents", "delete", "papers", "007").stdout == "1 deleted.\n"
    assert [one["id"] for one in records(pecia("documents", "export", "papers"))] == ["b"]


def test_a_conflict_or_a_broken_file_stores_nothing(pecia, corpus):
    broken = pecia("add", "papers", corpus, "-", input='{"id": "c", "text": "x"}\n{"id": ')
    assert (broken.exit_code, records(pecia("collections", "list", "--json"))) == (2, [])
    pecia("add", "papers", corpus)
    corpus.write_text("id,text\nb,Snow falls.\n")
    refused = pecia("add", "papers", corpus)
    assert (refused.exit_code, "--replace" in refused.stderr) == (2, True)
    assert pecia("add", "papers", corpus, "--replace").stdout.startswith("1 replaced.")


def test_deleting_a_collection_asks_first(pecia, corpus):
    pecia("collections", "create", "papers", "--profile", "ocr")
    pecia("collections", "update", "papers", "--description", "Dailies")
    pecia("add", "papers", corpus)
    assert pecia("collections", "delete", "papers", input="n\n").exit_code == 1
    assert "Dailies" in pecia("collections", "show", "papers").stdout
    assert pecia("collections", "delete", "papers", "--yes").exit_code == 0
    assert "No collections" in pecia("collections", "list").stderr


def test_jobs_are_listed_and_followed(pecia, corpus):
    ids = [records(pecia("add", "papers", corpus, "--json"))[0]["id"] for _ in range(3)]
    assert [job["id"] for job in records(pecia("jobs", "list", "--limit", 2, "--json"))] == ids[
        :0:-1
    ]
    for command in ("show", "wait", "cancel"):
        assert "succeeded" in pecia("jobs", command, ids[0]).stdout
    assert "no lists of results" in pecia("jobs", "results", ids[0]).stderr
    pecia("jobs", "delete", ids[0])
    assert pecia("jobs", "show", ids[0]).exit_code == 2


def test_a_server_sees_what_a_command_adds_to_its_store(database, server, pecia_command, corpus):
    client = Client(server.rest)
    client.add("papers", [{"id": "first", "text": "Corn is dear."}])
    assert pecia_command("add", "papers", corpus).exit_code == 0
    assert [one.id for one in client.each_document("papers")] == ["first", "007", "b"]


def test_commands_on_files_load_no_database(corpus):
    script = (
        "import sys; from pecia.cli.main import cli\n"
        "for words in (['cluster', sys.argv[1], '--json'], ['add', '--help']):\n"
        "    cli(words, standalone_mode=False)\n"
        "assert 'sqlalchemy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, corpus], check=True)


def test_stored_text_cannot_steer_the_terminal(pecia_command):
    clear = "\x1b]0;title\x07"
    document = {"id": clear, "text": clear, "title": clear, clear: clear}
    pecia_command("add", "papers", "-", input=json.dumps(document))
    for words in (("list", "papers"), ("show", "papers", clear)):
        printed = pecia_command("documents", *words).stdout
        assert "]0;title" in printed
        assert "\x1b" not in printed
