"""No command's output takes the place of a user's file."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.invented import misread, prose

EVERY_EXPORT = [
    f"--export={kind}"
    for kind in ("csv", "tsv", "xlsx", "parquet", "graphml", "annotations", "passim")
]
RESULTS = {"matches.jsonl", "families.jsonl", "report.html"}


@pytest.fixture(autouse=True)
def work(tmp_path, monkeypatch):
    table = "id,group,text\n" + "".join(f"{n},a,{prose(1, 5)}\n" for n in range(3))
    files = {"d/verses.csv": table, "e/families.csv": table, "m.csv": "id,date\n1,1850\n"}
    files |= {f"p{n}/1.txt": misread(prose(2), 0.02, n) for n in (1, 2)}
    for name, text in files.items():
        (tmp_path / "work" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "work" / name).write_text(text)
    monkeypatch.chdir(tmp_path / "work")
    Path("link.csv").symlink_to("d/verses.csv")
    Path("hard.csv").hardlink_to("d/verses.csv")


def contents(folder="."):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def without_its_list(report):
    """As version 0.1 wrote it."""
    report.write_bytes(report.read_bytes().partition(b"\n<!-- written with")[0])


@pytest.mark.parametrize(
    "command",
    [
        "cluster d --out d/verses.csv",
        "cluster d --out link.csv",
        "cluster d --out hard.csv",
        "cluster d --out e/../d/verses.csv",
        "cluster d --metadata m.csv --out m.csv",
        "cluster-sweep d --truth group --out d/verses.csv",
        "consensus p1 p2 --out p1/1.txt",
        "editions create p1 p2 --out p1/1.txt",
        "find e/families.csv --out e --export csv",
        "find e --out e --export csv",
        "find p1 p2 --out e --export csv",
    ],
)
def test_an_input_or_a_users_own_file_is_never_replaced(pecia_command, command):
    before = contents()
    result = pecia_command(*command.split())
    assert (result.exit_code, "would be lost" in result.stderr) == (2, True)
    assert contents() == before


def test_the_store_is_no_output(pecia_command):
    pecia_command("add", "papers", "d")
    store = Path(os.environ["PECIA_HOME"], "pecia.db")
    result = pecia_command("documents", "export", "papers", "--format=csv", "--out", store)
    assert "would be lost" in result.stderr


def test_redirected_input_is_not_replaced():
    with Path("d/verses.csv").open("rb") as stream:
        command = [sys.executable, "-m", "pecia", "cluster", "-", "--out", "d/verses.csv"]
        assert b"be lost" in subprocess.run(command, stdin=stream, capture_output=True).stderr


def test_an_earlier_output_is_replaced(pecia_command):
    assert [pecia_command("cluster", "d", "--out", "out.csv").exit_code for _ in "12"] == [0, 0]


@pytest.mark.parametrize("listed", [True, False])
@pytest.mark.parametrize("out", ["found", "."])
def test_a_rerun_reads_no_result_and_leaves_no_stale_export(pecia_command, out, listed):
    os.chdir("d")
    first = pecia_command("find", ".", "--out", out, "--json", *EVERY_EXPORT)
    assert len(contents(out).keys() - {"verses.csv"}) == 17
    if not listed:
        without_its_list(Path(out, "report.html"))
    second = pecia_command("find", ".", "--out", out, "--json")
    assert (second.exit_code, second.stdout) == (0, first.stdout)
    assert {path.name for path in Path(out).iterdir()} - {"verses.csv"} == RESULTS


@pytest.mark.parametrize("listed", [True, False])
def test_an_export_that_was_edited_or_read_is_kept(pecia_command, listed):
    pecia_command("find", "d", "--export=csv")
    edited = Path("found/matches.csv")
    edited.write_bytes(edited.read_bytes() + b"checked\r\n")
    if not listed:
        without_its_list(Path("found/report.html"))
        os.utime(edited, (edited.stat().st_mtime + 600,) * 2)
    before = contents("found")
    assert "has been changed" in pecia_command("find", "d", "--export=csv").stderr
    assert "matches.csv is not from this run" in pecia_command("find", "found/families.csv").stderr
    assert all(contents("found")[name] == before[name] for name in ("matches.csv", "families.csv"))


def test_results_without_their_report_are_replaced(pecia_command):
    pecia_command("find", "d")
    Path("found/report.html").unlink()
    assert pecia_command("find", "d").exit_code == 0
    shutil.copy("m.csv", "found/report.html")
    assert pecia_command("find", "d").exit_code == 2


def test_redirected_output_is_utf_8_under_any_code_page():
    Path("корабли.txt").write_text("Корабли плывут.", encoding="utf-8")
    command = [sys.executable, "-m", "pecia", "read", "корабли.txt"]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert (done.returncode, "корабли" in done.stdout.decode()) == (0, True)
