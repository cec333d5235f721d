"""A memory budget and Dask change where the work is done, and nothing in its results."""

import json
import threading

import numpy as np
import pytest

import pecia
from pecia import BadInputError, Client, ConflictError, PeciaError
from pecia.services.indexing import planning
from pecia.shared.compute import dask_workers
from pecia.shared.compute.spill import scratch_folder
from pecia.shared.contracts.documents import Document
from pecia.shared.progress import listening
from pecia.shared.sequences import keys, links, routing
from tests.dask_cluster import DaskCluster
from tests.deployment import free_port
from tests.invented import misread, prose

NONE = "1MB"
MASTHEAD = prose("masthead", 3)


@pytest.fixture(scope="module")
def corpus():
    """Five blocks of letters, with a sparse family, pages, and characters of every width."""
    documents = []
    for number in range(160):
        passage = f"«{prose(number % 23 if number % 2 else 'famous', 5)}»"
        parts = MASTHEAD, prose(f"a{number}", 60), misread(passage, 0.05, number)
        text = ["\f𝔄 ", " — ", " "][number % 3].join([*parts, prose(f"b{number}", 40)])
        described = {"date": str(2000 - number), "series": f"s{number % 9}", "shelf": number}
        documents.append({"id": f"d{number}", "text": text, **described})
    return [*documents, {"id": "empty", "text": ""}]


@pytest.fixture(scope="module")
def expected(corpus):
    findings = pecia.find(corpus, export=["passim"])
    assert len(findings.families) > 20
    assert findings.families[0].sparse
    return findings


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with DaskCluster(tmp_path_factory.mktemp("dask")) as cluster:
        yield cluster


@pytest.fixture
def client_here(private_home):
    with Client() as client:
        yield client


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setenv("PECIA_SCRATCH", str(folder))
    yield folder
    assert not list(folder.iterdir())


def test_find_on_disk_equals_find_in_memory(corpus, expected, scratch):
    used = set()
    with listening(lambda *_: used.update(scratch.iterdir())):
        assert pecia.find(corpus, memory=NONE, export=["passim"]) == expected
    assert used


def test_each_stretch_of_time_gives_its_scratch_back(corpus, scratch):
    counts = []

    def count_files(stage, done, total):
        if stage == "Folding" and not total:
            counts.append(sum(one.is_file() for one in scratch.rglob("*")))

    with listening(count_files):
        found = pecia.find(corpus[:70], within_days=800, memory=NONE)
    assert found == pecia.find(corpus[:70], within_days=800)
    assert len(counts) > 2
    assert len(set(counts)) == 1


def test_every_option_works_on_disk(corpus):
    options = {"against": corpus[:20], "boilerplate": [MASTHEAD], "preset": "newspapers"}
    assert pecia.find(corpus[20:60], memory=NONE, **options) == pecia.find(corpus[20:60], **options)
    for text in ("", "a", "abc " * 500):
        alone = [{"id": "one", "text": text}]
        assert pecia.find(alone, repeats=True, memory=NONE) == pecia.find(alone, repeats=True)


def test_the_wider_keys_of_a_huge_corpus_link_the_same_seeds(corpus, expected, monkeypatch):
    monkeypatch.setattr(links, "place_type", lambda size: np.int64)
    monkeypatch.setattr(keys, "BLOCK_BITS", 18)
    monkeypatch.setattr(keys, "_SPARE_HASH_BITS", 64)
    monkeypatch.setattr(keys, "_LETTERS_IN_ONE_ROUND", 0)
    monkeypatch.setattr(links, "_MAX_PLACES", 70)
    assert pecia.find(corpus, memory=NONE).matches == expected.matches


def test_work_in_several_rounds_finds_the_same_and_its_progress_never_goes_back(
    corpus, expected, monkeypatch
):
    monkeypatch.setattr(keys, "_LETTERS_IN_ONE_ROUND", 0)
    monkeypatch.setattr(routing, "_LETTERS_A_ROW", 1000)
    reports = []
    with listening(lambda *report: reports.append(report)):
        assert pecia.find(corpus, memory=NONE).matches == expected.matches
    for stage in ("Indexing", "Chaining"):
        shares = [done / total for name, done, total in reports if name == stage]
        assert shares == sorted(shares)
        assert shares[-1] == 1


def test_a_collection_is_stored_indexed_and_searched_within_a_budget(
    corpus, client_here, monkeypatch
):
    monkeypatch.setattr("pecia.client.collections._LEAST_PART_BYTES", 4_000_000)
    monkeypatch.setattr(planning, "_LEAST_SEGMENT_CHARACTERS", 200_000)
    client, documents = client_here, [Document(**one) for one in corpus]
    for name, memory in (("roomy", "2GiB"), ("tight", NONE)):
        for part in (documents[:100], documents[100:]):
            with client.idempotency_key(f"{name} {len(part)}"):
                assert client.add(name, part, memory=memory).summary["added"] == len(part)
            client.wait(client.find_in_collection(name, memory=memory))
    assert client.get_index("tight").segments > 4 > client.get_index("roomy").segments
    assert client.search("tight", prose(3, 1)).hits == client.search("roomy", prose(3, 1)).hits
    assert client.get_findings("tight") == client.get_findings("roomy")

    with pytest.raises(ConflictError):
        client.add("whole", [*documents, Document(id="d0", text="Other.")], memory=NONE)
    assert [one.name for one in client.each_collection()] == ["roomy", "tight"]


def test_a_folder_left_by_a_killed_run_is_removed_and_a_live_one_is_not(scratch):
    (scratch / "pecia-scratch-left").mkdir()
    (scratch / "pecia-scratch-left.lock").touch()
    with scratch_folder() as first, scratch_folder() as second:
        assert {str(one) for one in scratch.iterdir() if one.is_dir()} == {first, second}


def test_a_scratch_folder_that_cannot_be_used_is_named(corpus, scratch, monkeypatch):
    monkeypatch.setenv("PECIA_SCRATCH", f"{__file__}/absent")
    with pytest.raises(PeciaError, match=r"absent.*PECIA_SCRATCH"):
        pecia.find(corpus[:2], memory=NONE)


def test_a_scheduler_that_is_not_there_is_named(corpus, monkeypatch):
    monkeypatch.setattr(dask_workers, "_CONNECT_SECONDS", 0.2)
    with pytest.raises(BadInputError, match="no Dask scheduler answers"):
        pecia.find(corpus[:2], scheduler=f"tcp://127.0.0.1:{free_port()}")


def test_dask_builds_the_same_segments(corpus, dask, pecia_command, tmp_path, context):
    file = tmp_path / "corpus.jsonl"
    file.write_text("".join(json.dumps(one) + "\n" for one in corpus))
    before = dask.tasks_run()
    assert not pecia_command("add", "there", file, "--scheduler", dask.address).exit_code
    assert dask.tasks_run() > before
    pecia_command("add", "here", file)
    files = [one for one in (context.settings.home / "index").rglob("*") if one.is_file()]
    there, here = (one.read_bytes() for one in files if one.stat().st_size)
    assert there == here


def test_dask_makes_the_same_clusters(dask):
    texts = [misread(prose(number % 300, 2), 0.03, number) for number in range(900)]
    before = dask.tasks_run()
    there = pecia.cluster(texts=texts, export="jsonl", scheduler=dask.address)
    assert dask.tasks_run() > before + 2
    assert there == pecia.cluster(texts=texts, export="jsonl")


def test_dask_finds_the_same_when_a_worker_is_killed(corpus, expected, dask):
    once = threading.Lock()

    def kill_midway(stage, done, total):
        if stage == "Chaining" and done and once.acquire(blocking=False):
            dask.kill_a_worker()

    before = dask.tasks_run()
    assert pecia.find(corpus, scheduler=dask.address, export=["passim"]) == expected
    assert dask.tasks_run() > before + 20
    with listening(kill_midway):
        assert pecia.find(corpus, scheduler=dask.address, export=["passim"]) == expected
    assert len(dask.workers) == 1
