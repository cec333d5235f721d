"""The index through adds, deletions, merges, damage and crashes."""

import os
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from pecia import Client
from pecia.services.gateway.server import serving
from pecia.services.indexing import planning
from pecia.shared.segments import layout
from pecia.shared.segments.codes import Coding
from pecia.shared.settings import Settings
from pecia.shared.transport.local import LocalTransport
from tests.deployment import PECIA, until
from tests.invented import misread, prose

PAPERS = [{"id": f"paper {seed}", "text": prose(seed, 12)} for seed in range(40)]
COPIES = [
    {"id": f"copy {at}", "text": misread(one["text"], 0.05)} for at, one in enumerate(PAPERS[:9])
]
SECRET = "Qzxwq the treasurer hid the missing ledger under the chapel floor. " + prose("secret", 6)


@pytest.fixture
def local(context):
    return Client(transport=context)


def home():
    return Path(os.environ["PECIA_HOME"])


def segments():
    return sorted(home().glob("index/*/*"))


def answers(client, name="papers"):
    text = PAPERS[3]["text"]
    return [
        client.search(name, misread(text[100:160], 0.1)),
        client.search(name, text[100:130], method="likelihood"),
        client.ngrams(name, text[:30]),
        client.related(name, "paper 3"),
        client.related(name, "paper 3", method="jsd"),
        client.check(name, text),
    ]


def mentions(client, text):
    hits = [*client.search("papers", text[:60]).hits, *client.related_to_text("papers", text).hits]
    return {one.document for one in [*hits, *client.check("papers", text).sources]}


def test_answers_do_not_depend_on_how_the_documents_came(database, local, monkeypatch):
    local.add("at once", PAPERS + COPIES)
    monkeypatch.setattr(planning, "SEGMENT_CHARACTERS", 9000)
    local.add("papers", [*PAPERS[:20], {"id": "gone", "text": PAPERS[3]["text"]}, *PAPERS[20:]])
    for copy in COPIES:
        local.add("papers", [copy])
    local.delete_document("papers", "gone")
    assert local.get_index("papers").segments > 3
    assert answers(local) == answers(local, "at once")


def test_single_adds_leave_few_segments(local, monkeypatch):
    monkeypatch.setattr(planning, "_TINY", 0)
    for paper in PAPERS:
        local.add("papers", [paper])
    assert 1 < local.get_index("papers").segments == len(segments()) <= 6


def traces(client):
    """The forms of the secret that are in some file: as written, and as the index folds it."""
    folded = client.ngrams("papers", "ledger under the").folded
    files = [path for path in home().rglob("*") if path.is_file()]
    found = ["written"] if any(b"Qzxwq" in path.read_bytes() for path in files) else []
    for columns in map(layout.read, segments()):
        letters = Coding(columns.alphabet).decode(columns.codes, 0, len(columns.codes))
        found += ["folded"] if folded.encode("utf-16-le") in letters.tobytes() else []
    return found


@pytest.mark.parametrize("how", ["delete", "replace"])
def test_a_removed_text_is_gone_at_once_and_from_the_disk_after_a_merge(
    database, local, how, monkeypatch
):
    monkeypatch.setattr(planning, "_QUICKLY_BUILT", 0)
    local.add("papers", [*PAPERS, {"id": "secret", "text": SECRET + PAPERS[0]["text"]}])
    local.wait(local.find_in_collection("papers"))
    local.wait(local.cluster_collection("papers"))
    check = local.wait(local.submit_check("papers", documents=[{"id": "new", "text": SECRET}]))

    def answers_with_it():
        given = [
            mentions(local, SECRET),
            local.get_findings("papers"),
            local.list_matches("papers"),
            local.list_families("papers"),
            local.export_clusters("papers"),
            local.list_results(check.id),
        ]
        return ["secret" in repr(one) for one in given]

    assert all(answers_with_it())
    assert len(traces(local)) == (2 if database == "sqlite" else 1)
    if how == "delete":
        job = local.delete_document("papers", "secret")
    else:
        job = local.replace_document("papers", "secret", "水")
    assert not any(answers_with_it())
    assert local.ngrams("papers", "treasurer").count == 0
    local.wait(job)
    assert local.wait(local.merge_index("papers")).summary["deleted_characters"] == 0
    assert traces(local) == []


def test_a_merge_outwaits_a_reader_that_keeps_deleted_text_in_the_database(local, monkeypatch):
    monkeypatch.setattr("pecia.shared.store.database._SCRUB_WAIT_MS", 10)
    monkeypatch.setattr("pecia.services.indexing.service._READERS_SECONDS", 0.01)
    local.add("papers", [*PAPERS, {"id": "secret", "text": SECRET}])
    with closing(sqlite3.connect(home() / "pecia.db")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM texts").fetchall()
        local.wait(local.delete_document("papers", "secret"))
        job = local.merge_index("papers")
        until(lambda: local.get_job(job.id).stage == "Waiting for readers")
    local.wait(job)
    assert traces(local) == []


def test_a_server_with_another_home_drops_its_copy_of_deleted_text(local, tmp_path, monkeypatch):
    def copies():
        return {path.name for path in tmp_path.glob("other/index/*/*")}

    monkeypatch.setattr("pecia.shared.segments.folder._SWEEP_SECONDS", 0)
    local.add("papers", [*PAPERS, {"id": "secret", "text": SECRET}])
    settings = Settings(home=tmp_path / "other", database_url=f"sqlite:///{home()}/pecia.db")
    with closing(LocalTransport(settings).context) as other, serving(other):
        assert "secret" in mentions(Client(transport=other), SECRET)
        assert copies()
        # The server's own jobs would clear its home.
        other.jobs.serve([])
        local.wait(local.delete_document("papers", "secret"))
        until(lambda: not copies())


def test_a_deleted_collection_leaves_no_index(local):
    local.add("papers", PAPERS)
    local.search("papers", "a")
    local.wait(local.delete_collection("papers"))
    assert list(home().glob("index/*")) == []
    local.add("papers", PAPERS[:1])
    assert "paper 3" not in mentions(local, PAPERS[3]["text"])


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: shutil.rmtree(path.parent.parent),
        lambda path: os.truncate(path, path.stat().st_size // 2),
        lambda path: os.truncate(path, 0),
        flip_a_byte,
    ],
    ids=["folder deleted", "cut short", "emptied", "altered"],
)
def test_a_damaged_index_is_rebuilt_while_in_use(local, damage):
    local.add("papers", PAPERS + COPIES)
    before = answers(local)
    damage(segments()[0])
    assert answers(local) == before


@pytest.fixture
def noted(local, monkeypatch):
    """The one file of a collection, taken to be too large to check at each opening."""
    monkeypatch.setattr(layout, "_ALWAYS_CHECKED", 0)
    local.add("papers", PAPERS + COPIES)
    note, file = segments()
    assert note == layout.note_of(file)
    return file


def test_a_large_file_is_checked_only_once_it_has_changed(local, noted):
    before, status = answers(local), noted.stat()
    os.utime(layout.note_of(noted), (1, 1))
    layout.read(noted)
    assert layout.note_of(noted).stat().st_mtime == 1
    until(lambda: time.time() > status.st_ctime + 0.05)
    flip_a_byte(noted)
    os.utime(noted, ns=(status.st_atime_ns, status.st_mtime_ns))
    with pytest.raises(layout.DamagedSegmentError):
        layout.read(noted)
    assert answers(local) == before


@pytest.mark.parametrize("found_by", ["merge", "the next day's job"])
def test_decay_that_leaves_no_trace_is_found(local, noted, found_by):
    sound = noted.read_bytes()
    flip_a_byte(noted)
    layout.note_as_sound(noted, noted.stat())
    if found_by == "merge":
        local.wait(local.merge_index("papers"))
    else:
        os.utime(layout.note_of(noted), (1, 1))
        local.add("papers", PAPERS[:1])
    assert noted.read_bytes() == sound


def test_the_segments_of_an_older_format_are_rebuilt_as_one(local, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(planning, "SEGMENT_CHARACTERS", 9000)
        local.add("papers", PAPERS + COPIES)
    before = answers(local)
    assert len(segments()) > 3
    for file in segments():
        file.write_bytes(b"PECIASEG" + bytes(1000))
    assert answers(local) == before
    assert local.get_index("papers").segments == len(segments()) == 1


def test_one_more_document_does_not_merge_what_a_small_budget_left_apart():
    sizes = [80_000_000] * 4
    assert planning.merges([*sizes, 9], [*sizes, 9], 10**9, fully=False) == []
    assert planning.merges([*sizes, 9], [*sizes, 9], 10**9, fully=True) == [range(5)]


def test_a_hit_has_the_places_of_the_latest_layout(local):
    text = PAPERS[0]["text"]
    for label in ("7", "8"):
        given = {"pages": [{"label": label}], "blocks": {"roles": ["paragraph"], "levels": [0]}}
        given["lines"] = {"starts": [0], "ends": [60], "hyphens": [""], "pages": [0], "blocks": [0]}
        local.add("papers", [{"id": "one", "text": text, "layout": given}])
        assert local.search("papers", text[:50]).hits[0].places[0].label == label


def test_searches_stay_right_during_adds_and_merges(database, local):
    local.add("papers", PAPERS[:1])

    def add_and_find(paper):
        local.add_documents("papers", [paper])
        return [
            local.search("papers", one["text"][:80]).hits[0].document for one in (paper, PAPERS[0])
        ]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(add_and_find, PAPERS[1:25])) == [
            [one["id"], "paper 0"] for one in PAPERS[1:25]
        ]


DYING = """
import os, signal, sys
from pecia import Client
from pecia.services.indexing.upkeep import Upkeep
from pecia.shared.segments import layout
from pecia.shared.segments.folder import Folder
from pecia.shared.store import changes
from tests.services.indexing.test_upkeep import COPIES, PAPERS

steps = {
    "storing": (changes, "_count"),
    "writing": (layout, "write"),
    "listing": (Upkeep, "_list"),
    "sweeping": (Folder, "sweep"),
}
owner, name = steps[sys.argv[1]]
real, calls = getattr(owner, name), []

def dying(*arguments):
    calls.append(name)
    if len(calls) < int(sys.argv[2]):
        return real(*arguments)
    if name == "write":
        arguments[0].write_bytes(b"half a segment")
    os.kill(os.getpid(), signal.SIGKILL)

setattr(owner, name, dying)
Client().add("papers", PAPERS[20:] + COPIES)
"""


def test_a_process_killed_while_it_stores_a_batch_leaves_none_of_it(database, local):
    local.add("papers", PAPERS[:20])
    before = answers(local)
    assert subprocess.run([sys.executable, "-c", DYING, "storing", "1"]).returncode == -9
    assert [one.id for one in local.each_document("papers")] == [one["id"] for one in PAPERS[:20]]
    assert answers(local) == before
    assert local.add("papers", PAPERS).summary["added"] == 20


@pytest.mark.parametrize(
    ("step", "call"),
    [("writing", 1), ("listing", 2), ("sweeping", 1)],
    ids=["an add half written", "a merge not yet listed", "a merge not yet swept"],
)
def test_a_killed_process_loses_nothing_and_its_job_is_finished(step, call):
    with Client() as first:
        first.add("at once", PAPERS + COPIES)
        first.add("papers", PAPERS[:20])
    assert subprocess.run([sys.executable, "-c", DYING, step, str(call)]).returncode == -9
    with Client() as restarted:
        job = next(restarted.each_job(collection="papers"))
        assert job.state == "running"
        assert restarted.wait(job).summary["added"] == 20 + len(COPIES)
        assert answers(restarted) == answers(restarted, "at once")
    assert [path.suffix for path in segments()] == [".segment"] * 2


def test_a_server_sees_what_the_command_adds(server, tmp_path):
    (tmp_path / "secret.txt").write_text(SECRET)
    with Client(server.rest) as client:
        client.add("papers", PAPERS)
        assert "secret.txt" not in mentions(client, SECRET)
        subprocess.run([*PECIA, "add", "papers", tmp_path / "secret.txt"], check=True)
        assert client.search("papers", SECRET[:60]).hits[0].document == "secret.txt"


def test_segments_may_outnumber_the_files_that_a_process_opens_by_default(local, monkeypatch):
    monkeypatch.setattr(planning, "SEGMENT_CHARACTERS", 1)
    local.add("papers", PAPERS)
    assert len(segments()) == len(PAPERS)
    limited = ["bash", "-c", f'ulimit -Sn {len(PAPERS)} && exec "$@"', "-", *PECIA]
    asked = [*limited, "search", "papers", PAPERS[3]["text"][:60], "--limit=1"]
    assert b"paper 3" in subprocess.run(asked, capture_output=True, check=True).stdout
