"""Each call on collections goes from its command, over each transport, to its service."""

import json

import pytest

from pecia import Client, NotFoundError
from pecia.shared.contracts import collections, deposits, findings, indexes, jobs, related, search
from pecia.shared.contracts.operation import Operation
from tests.conftest import ROOT

REPRINTS, DEPOSITS = ROOT / "examples/reprints", ROOT / "examples/deposits"
COURANT, ALBUM = "harbour-courant-1851.txt", "parlour-album-1849.txt"
OPERATIONS = {
    one
    for module in (collections, deposits, findings, indexes, jobs, related, search)
    for one in vars(module).values()
    if isinstance(one, Operation)
} - {indexes.PREPARE_INDEX, indexes.READ_SEGMENT}  # only services make these
WITH_THE_MODEL = {indexes.INDEX_MEANING, indexes.DELETE_MEANING_INDEX}


class Recording:
    def __init__(self, transport):
        self.transport, self.requests = transport, {}

    def call(self, operation, request):
        self.requests[operation] = request
        return self.transport.call(operation, request)

    def close(self):
        """Its fixture closes the real transport."""


@pytest.fixture
def recording(client, monkeypatch):
    recording = Recording(client.transport)
    for module in ("pecia.client.base", "pecia.cli.running"):
        monkeypatch.setattr(f"{module}.connect", lambda *_: recording)
    return recording


@pytest.fixture
def run(recording, pecia_command):
    def run(words, *values):
        result = pecia_command(*words.split(), *values)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return run


def test_every_call_works_and_names_what_is_missing(client, recording, run, tmp_path):
    run("collections create papers")
    run("collections update papers --description Dailies")
    assert "14 added" in run("add papers", REPRINTS, "--metadata", f"{REPRINTS}.csv")
    run("find --collection papers --out", tmp_path / "found")
    job = json.loads(run("check papers --job --json", DEPOSITS))["id"]
    for words, *values, expected in [
        ("collections list", "Dailies"),
        ("documents list papers", ALBUM),
        ("documents show papers", COURANT, "silver watch"),
        ("documents export papers", "silver watch"),
        ("search papers a siluer wotch", COURANT),
        ("concordance papers", "a girl of", "[a girl of]"),
        ("frequency papers", "a girl of", "1851"),
        ("ngrams papers lamp", "lamp"),
        ("related papers", COURANT, "alike"),
        ("related papers --file", DEPOSITS / "rescan.txt", ALBUM),
        ("check papers", DEPOSITS / "rescan.txt", f"duplicate of {ALBUM}"),
        ("matches state papers", "pending"),
        ("matches review papers 1 rejected --note Stock", "rejected"),
        ("matches list papers --review rejected", "rejected"),
        ("matches export papers", "Stock"),
        ("reviews list papers", "Stock"),
        ("collections dependents papers", "1 review: deleted"),
        ("reviews delete papers 1", "Withdrawn"),
        ("families list papers", ALBUM),
        ("families series papers", "a to b"),
        ("families export papers", ALBUM),
        ("jobs list", job),
        ("jobs cancel", job, "succeeded"),
        ("jobs results", job, "duplicate"),
        ("jobs download", job, "duplicate"),
        ("jobs delete", job, "Deleted"),
        ("documents delete papers", ALBUM, "1 deleted"),
        ("index merge papers", "13"),
        ("index show papers", "13"),
    ]:
        assert expected in run(words, *values), words
    # The commands do these three as batches.
    assert Client().check("papers", "Ships sail.").verdict == "new"
    assert Client().replace_document("papers", COURANT, "Gone.").summary["replaced"] == 1
    assert Client().delete_document("papers", COURANT).summary["deleted"] == 1
    run("collections delete papers --yes")
    assert set(recording.requests) == OPERATIONS - WITH_THE_MODEL
    assert_names_what_is_missing(client, recording.requests)


def test_so_do_those_of_the_index_for_meaning(model, client, recording, run):
    run("add papers", REPRINTS)
    assert "14" in run("index meaning papers")
    assert "meaning_documents" in run("index show papers")
    run("index meaning papers --delete")
    assert "meaning_documents" not in run("index show papers")
    assert_names_what_is_missing(client, {one: recording.requests[one] for one in WITH_THE_MODEL})


def assert_names_what_is_missing(client, requests):
    for operation, request in requests.items():
        assert hasattr(client, operation.name)
        field = "id" if operation.path.startswith("/v1/jobs/") else "collection"
        if f"{{{field}}}" in operation.path:
            missing = {field: "none"} | ({"create": False} if hasattr(request, "create") else {})
            with pytest.raises(NotFoundError) as refusal:
                client.transport.call(operation, request.model_copy(update=missing))
            assert refusal.value.field == field, operation.name
