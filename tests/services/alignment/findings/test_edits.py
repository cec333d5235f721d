"""Splits, merges and moves of stored families, and the heirs of their ids."""

import json

import pytest

from pecia import BadInputError, Client, ConflictError, NotFoundError
from pecia.shared.progress import listening
from tests.invented import prose
from tests.services.alignment.findings.test_run import POEM, SPEECH, issue, members, run

ISSUES = [issue(name, POEM) for name in "abcd"] + [issue(name, SPEECH) for name in "xyz"]
AS_FOUND = {"1": list("abcd"), "2": list("xyz")}
EDITS = {
    "split": (
        lambda client: client.split_family("papers", "1", ["c", "d"]),
        {"1": list("ab"), "2": list("xyz"), "3": list("cd")},
    ),
    "split off one": (
        lambda client: client.split_family("papers", "1", ["a"]),
        {"1": list("bcd"), "2": list("xyz"), "3": list("a")},
    ),
    "merge": (
        lambda client: client.merge_families("papers", "1", into="2"),
        {"2": list("abcdxyz")},
    ),
    "move": (
        lambda client: client.move_copies("papers", "1", ["b"], into="2"),
        {"1": list("acd"), "2": list("bxyz")},
    ),
}


@pytest.fixture
def library(database, context):
    client = Client(transport=context)
    client.add("papers", ISSUES)
    run(client)
    return client


def everything(client):
    return list(client.each_family("papers")), list(client.each_match("papers"))


@pytest.mark.parametrize("kind", EDITS)
def test_an_edit_holds_at_once_survives_reruns_and_can_be_undone(library, kind):
    before, (make, expected) = everything(library), EDITS[kind]
    edit = make(library)
    assert members(library) == expected
    after = everything(library)
    assert {match.family for match in after[1]} <= set(expected)
    assert all(one.edited == (one.id in (edit.source, edit.target)) for one in after[0])
    for full in (False, True):
        run(library, full=full)
        assert everything(library) == after
    assert list(library.each_family_edit("papers")) == [edit]
    library.undo_family_edit("papers", edit.id)
    assert everything(library) == before
    run(library)
    assert everything(library) == before


def test_every_interface_edits(client):
    client.add("papers", ISSUES)
    run(client)
    start = client.list_families("papers").families[0].passages[3].start
    split = client.split_family("papers", "1", ["d"], starts=[start])
    assert (split.kind, split.target, split.copies[0].start) == ("split", "3", start)
    assert client.list_families("papers", family="3").families[0].related == ["1"]
    assert [one.id for one in client.each_family("papers", related_to="1")] == ["3"]
    client.move_copies("papers", "1", ["c"], into="3")
    last = client.merge_families("papers", "3", into="2")
    assert members(client) == {"1": list("ab"), "2": list("cdxyz")}
    with pytest.raises(ConflictError, match=f"edit {last.id} .* undo it first"):
        client.undo_family_edit("papers", split.id)
    for edit in reversed(client.list_family_edits("papers", family="2").edits):
        client.undo_family_edit("papers", edit.id)
    assert members(client) == AS_FOUND


def test_the_command_line_edits(pecia_command, tmp_path):
    (tmp_path / "issues.jsonl").write_text("\n".join(map(json.dumps, ISSUES)))
    pecia_command("add", "papers", tmp_path / "issues.jsonl")
    pecia_command("find", "--collection", "papers", "--out", tmp_path / "found")
    said = pecia_command("families", "split", "papers", "1", "c", "d").stdout
    assert said == "Edit 1: 2 copies of family 1 now in family 3.\n"
    pecia_command("families", "move", "papers", "2", "x", "--into", "3")
    pecia_command("families", "merge", "papers", "2", "--into", "1")
    assert pecia_command("families", "undo", "papers", "3").exit_code == 0
    listed = pecia_command("families", "edits", "papers").stdout.splitlines()
    assert [line.split()[1] for line in listed] == ["kind", "split", "move"]
    pecia_command("find", "--collection", "papers", "--out", tmp_path / "found", "--min-size", 3)
    assert json.loads((tmp_path / "found" / "families.jsonl").read_text())["id"] == "3"


def test_a_later_copy_follows_the_edits(library):
    verse = prose("verse", 3)
    library.add("papers", [issue(name, f"{POEM} {verse}") for name in "ef"])
    run(library)
    library.split_family("papers", "1", ["e", "f"])
    library.merge_families("papers", "2", into="1")
    library.add("papers", [issue("g", f"{POEM} {verse}"), issue("h", POEM), issue("w", SPEECH)])
    run(library)
    assert members(library) == {"1": list("abcdhwxyz"), "3": list("efg")}


def test_an_old_id_leads_to_its_heir(library):
    library.add("papers", [issue("p", f"{POEM} {SPEECH}") | {"id": name} for name in "pqrstuvw"])
    run(library)
    [heir] = members(library)
    for old in AS_FOUND:
        assert [one.id for one in library.each_family("papers", family=old)] == [heir]
        assert {one.family for one in library.each_match("papers", family=old)} == {heir}
    assert not library.list_families("papers", family="99").families


def test_deleting_all_that_an_edit_moved_needs_force(library):
    library.split_family("papers", "1", ["c", "d"])
    library.delete_document("papers", "c")
    run(library, full=True)
    assert members(library)["3"] == ["d"]
    with pytest.raises(ConflictError, match="1 family edit, on d: deleted"):
        library.delete_document("papers", "d")
    library.delete_document("papers", "d", force=True)
    assert not library.list_family_edits("papers").edits
    assert members(library) == {"1": list("ab"), "2": list("xyz")}


def test_an_edit_made_during_a_run_is_kept(library, monkeypatch):
    from pecia.services.alignment.findings.run import searching

    def edit_first(*arguments, find=searching.find_close_in_time, **options):
        with listening(None):
            library.split_family("papers", "1", ["c", "d"])
        return find(*arguments, **options)

    library.add("papers", [issue(name, prose("new", 5)) for name in "mn"])
    monkeypatch.setattr(searching, "find_close_in_time", edit_first)
    run(library)
    assert members(library) == EDITS["split"][1] | {"4": list("mn")}


def test_an_edit_that_cannot_be_made_says_why(library):
    for error, message, call in [
        (NotFoundError, "no family 9", lambda: library.merge_families("papers", "1", into="9")),
        (BadInputError, "one family", lambda: library.merge_families("papers", "1", into="1")),
        (NotFoundError, "no copy in 'x'", lambda: library.split_family("papers", "1", ["x"])),
        (BadInputError, "must stay", lambda: library.split_family("papers", "2", list("xyz"))),
        (BadInputError, "each", lambda: library.split_family("papers", "1", ["a"], starts=[1, 2])),
        (NotFoundError, "no family edit", lambda: library.undo_family_edit("papers", "1")),
    ]:
        with pytest.raises(error, match=message):
            call()
    assert members(library) == AS_FOUND


def test_an_old_id_stays_with_its_copies_when_its_heir_splits(library):
    library.merge_families("papers", "2", into="1")
    split = library.split_family("papers", "1", list("xyz"))
    run(library)
    assert [one.id for one in library.each_family("papers", family="2")] == [split.target]
