import json

import pytest

from tests.conftest import ROOT

EXAMPLES = ROOT / "examples"
COURANT, ALBUM = "harbour-courant-1851.txt", "parlour-album-1849.txt"


@pytest.fixture(params=["here", "on a server"])
def run(request, pecia_command):
    there = ["--server", request.getfixturevalue("server").rest] if request.param != "here" else []
    pecia_command("add", "papers", EXAMPLES / "reprints", "--metadata", EXAMPLES / "reprints.csv")
    return lambda *arguments: pecia_command(*arguments, *there)


def records(result):
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_command_answers_people_and_programs(run, tmp_path):
    assert "[a silver watch]" in run("search", "papers", "a", "siluer", "wotch").stdout
    queries = tmp_path / "queries.csv"
    queries.write_text(f"ID;Text\n{COURANT};a siluer wotch\n{ALBUM};the charade in our lost\n")
    rankings = records(run("search", "papers", "--queries", queries, "--limit", 1, "--json"))
    assert [(one["id"], one["hits"][0]["document"]) for one in rankings] == [
        (COURANT,) * 2,
        (ALBUM,) * 2,
    ]

    (tmp_path / "lines.csv").write_text("no,line\n1,\n2,a siluer wotch\n")
    named = "--queries", tmp_path / "lines.csv", "--id-column", "no", "--text-column", "line"
    rankings = records(run("search", "papers", *named, "--limit", 1, "--json"))
    assert [(one["id"], len(one["hits"])) for one in rankings] == [("1", 0), ("2", 1)]

    rankings = records(run("related", "papers", "--queries", queries, "--limit", 2, "--json"))
    assert [(one["id"], len(one["hits"])) for one in rankings] == [(COURANT, 2), (ALBUM, 2)]
    assert "alike: During the great gale" in run("related", "papers", COURANT).stdout
    assert (
        ALBUM
        in run("related", "papers", "--file", EXAMPLES / "deposits/rescan.txt").stdout.splitlines()[
            0
        ]
    )

    assert run("concordance", "papers", "a girl of").stdout.count("[a girl of]") == 4
    assert len(records(run("concordance", "papers", "a girl of", "--limit", 3, "--json"))) == 3
    rows = [row.split()[:2] for row in run("frequency", "papers", "a girl of").stdout.splitlines()]
    assert ["1851", "2"] in rows
    assert "in the document" in run("ngrams", "papers", "ferry", "--document", ALBUM).stdout
    assert records(run("index", "merge", "papers", "--json"))[0]["state"] == "succeeded"
    assert records(run("index", "show", "papers", "--json"))[0]["documents"] == 14

    checks = records(run("check", "papers", EXAMPLES / "deposits", "--json"))
    closest = {one["id"]: [source["relation"] for source in one["sources"][:1]] for one in checks}
    assert closest == {"essay.txt": ["quotes"], "new.txt": [], "rescan.txt": ["duplicate"]}
    assert f"is a duplicate of {ALBUM}" in run("check", "papers", EXAMPLES / "deposits").stdout
    [job] = records(run("check", "papers", EXAMPLES / "deposits", "--job", "--json"))
    assert (job["summary"]["deposits"], job["summary"]["duplicate"]) == (3, 1)


def test_bad_usage_exits_with_2_and_names_the_cause(run, tmp_path):
    (tmp_path / "ids.jsonl").write_text(f'{{"id": "{ALBUM}"}}\n{{"id": "lost"}}\n')
    for arguments, cause in (
        (["search", "papers"], "--queries"),
        (["search", "nowhere", "a"], "nowhere"),
        (["search", "papers", "a", "--limit", 0], "limit"),
        (["related", "papers", "--queries", tmp_path / "ids.jsonl"], "query 'lost'"),
        (["check", "papers", tmp_path / "missing.txt"], "missing.txt"),
    ):
        result = run(*arguments)
        assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
