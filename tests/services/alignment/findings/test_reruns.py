"""A rerun that looks at little gives what one that looks at everything gives."""

import json
import random

import pytest

from pecia import Client
from pecia.services.alignment.findings.run import searching
from pecia.shared.store.tables.findings import family_texts
from tests.invented import misread, prose
from tests.services.alignment.findings.test_run import POEM, SPEECH, issue, members, run

STORIES = [prose(f"story {number}", 3 + number % 5) for number in range(30)]


def page(number, series=7):
    """Some stories, whole or abridged, side by side or with other text between."""
    chance, parts = random.Random(number), [prose(f"own {number}", 150 * (number % 9 == 0) + 3)]
    for story in chance.sample(STORIES, 3):
        parts.append(misread(story[: chance.choice([None, None, 220])], 0.04, number))
        parts += [prose(f"between {number} {len(parts)}", 4)] * chance.randrange(2)
    described = {"series": f"paper {number % series}", "date": f"1850-03-{1 + number % 28:02}"}
    return {"id": f"page {number}", "text": " ".join(parts), **described}


def found(client, name):
    """Without ids, which depend on the order of gathering."""
    findings = client.get_findings(name)
    copies = {
        one.id: tuple((p.document, p.start, p.end, p.part.start, p.source) for p in one.passages)
        for one in findings.families
    }
    related = {copies[one.id]: sorted(map(copies.get, one.related)) for one in findings.families}
    return [(one.a, one.b, one.parts, copies.get(one.family)) for one in findings.matches], related


@pytest.fixture
def reads(monkeypatch):
    """How often all texts were read. The index serves however small the collection is."""
    calls = []

    def counted(*arguments, read=searching.holding):
        calls.append(arguments)
        return read(*arguments)

    monkeypatch.setattr(searching, "holding", counted)
    monkeypatch.setattr(searching, "_OPENING_COST", 0)
    monkeypatch.setattr(searching, "_LOOKUP_COST", 4)
    return calls


@pytest.mark.parametrize("options", [{}, {"within_series": True, "repeats": True}])
def test_reruns_through_the_index_equal_those_that_read_and_gather_all(
    database, context, reads, monkeypatch, options
):
    client = Client(transport=context)
    steps = [
        lambda name: client.add(name, [page(40), page(41), page(42)]),
        lambda name: client.delete_document(name, "page 3"),
        lambda name: client.add(name, [page(5) | {"date": "1849", "series": "paper 1"}]),
        lambda name: client.add(name, [page(44) | {"id": "page 7"}], replace=True),
        lambda name: client.add(name, [issue("twice", POEM, POEM), issue("once", POEM)]),
    ]
    for name in ("little", "all"):
        client.add(name, list(map(page, range(40))))
        client.wait(client.find_in_collection(name, **options))
    for step in steps:
        reads.clear()
        step("little")
        client.wait(client.find_in_collection("little", **options))
        assert not reads
        step("all")
        # A family that has no text is gathered again.
        with context.store.write() as connection:
            connection.execute(family_texts.delete().where(family_texts.c.collection == 2))
        with monkeypatch.context() as patch:
            patch.setattr(searching, "_OPENING_COST", 1 << 40)
            client.wait(client.find_in_collection("all", **options))
        assert found(client, "little") == found(client, "all")


def test_a_text_with_too_many_copies_for_all_pairs_gets_its_next(context, reads):
    client = Client(transport=context)
    notices = [
        {"id": f"{n}", "text": f"{prose(n, 2)} {SPEECH}", "series": f"{n}"} for n in range(81)
    ]
    client.add("papers", notices[:80])
    run(client)
    client.add("papers", notices[80:])
    assert 3 <= run(client)["new_matches"] <= 6
    assert len(reads) == 1
    assert [len(copies) for copies in members(client).values()] == [81]


def test_other_letters_than_the_indexs_are_read_from_the_texts(context, reads):
    client = Client(transport=context)
    client.create_collection("scans", profile="ocr")
    for name, expected in (("scans", 1), ("papers", 2)):
        reads.clear()
        for pages in (range(12), [12]):
            client.add(name, list(map(page, pages)))
            client.wait(client.find_in_collection(name, preset="newspapers"))
        assert len(reads) == expected


def test_a_rerun_within_days_reads_only_what_is_near_in_time(context):
    client = Client(transport=context)
    dates = {"a": "1850-01-01", "b": "1850-01-02", "c": "1850-06-01", "d": "1850-06-03"}
    issues = [issue(name, POEM, date=date) for name, date in dates.items()]
    for some in (issues[:3], issues[3:]):
        client.add("papers", some)
        summary = run(client, within_days=2)
    assert (summary["full"], summary["documents"]) == (False, 4)
    assert members(client) == {"1": ["a", "b"], "2": ["c", "d"]}


def test_the_command_can_leave_the_files_unwritten(pecia_command, tmp_path):
    (tmp_path / "two.jsonl").write_text("\n".join(json.dumps(issue(one, POEM)) for one in "ab"))
    pecia_command("add", "papers", tmp_path / "two.jsonl")
    find = "find", "--store-only", "--out", tmp_path / "found"
    said = pecia_command(*find, "--collection", "papers").stdout
    assert said == "The collection has 1 match in 1 family.\n"
    assert (
        json.loads(pecia_command(*find, "--collection", "papers", "--json").stdout)["matches"] == 1
    )
    assert "needs --collection" in pecia_command(*find, tmp_path / "two.jsonl").stderr
    assert not (tmp_path / "found").exists()
