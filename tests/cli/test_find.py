import json
import os
import subprocess
import sys

import pytest

from benchmarks.measuring import read_records, write_records
from tests.conftest import ROOT
from tests.invented import prose

EXAMPLES = ROOT / "examples/reprints", "--metadata", ROOT / "examples/reprints.csv"
OUTPUTS = "matches.jsonl", "families.jsonl", "report.html"


def test_the_examples_give_their_families_and_a_report_to_open(pecia_command, tmp_path):
    result = pecia_command("find", *EXAMPLES, "--out", tmp_path)
    assert result.stdout.endswith(f"Open {(tmp_path / 'report.html').as_uri()}\n")
    families = read_records(tmp_path / "families.jsonl")
    assert [family["size"] for family in families] == [4, 3, 2, 2, 2, 2, 2]
    years = [passage["date"][:4] for passage in families[0]["passages"]]
    assert years == ["1851", "1851", "1852", "1853"]
    assert len(read_records(tmp_path / "matches.jsonl")) == 14


def test_a_server_gives_the_same_bytes(pecia_command, server, tmp_path):
    pecia_command("find", *EXAMPLES, "--out", tmp_path / "here")
    pecia_command("find", *EXAMPLES, "--out", tmp_path / "there", "--server", server.rest)
    for name in OUTPUTS:
        assert (tmp_path / "here" / name).read_bytes() == (tmp_path / "there" / name).read_bytes()


def test_a_second_corpus_and_boilerplate_are_read_from_files(pecia_command, tmp_path):
    licence, passage = prose("licence"), prose("passage")
    for name in ("ours", "ours too", "theirs"):
        (tmp_path / f"{name}.txt").write_text(f"{licence} {prose(name)} {passage}")
    (tmp_path / "licence.txt").write_text(licence)
    result = pecia_command(
        *("find", tmp_path / "ours.txt", tmp_path / "ours too.txt", "--json", "--out", tmp_path),
        *("--against", tmp_path / "theirs.txt", "--boilerplate", tmp_path / "licence.txt"),
    )
    assert json.loads(result.stdout)["matches"] == 2
    (family,) = read_records(tmp_path / "families.jsonl")
    assert {one["text"] for one in family["passages"]} == {passage}


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("broken.jsonl", b'{"id": "a", "text": "x"}\n{"id": "b", \n', "line 2"),
        ("twice.jsonl", b'{"id": "a", "text": "x"}\n{"id": "a", "text": "y"}\n', "line 2"),
        ("columns.csv", b"id,body\n1,x\n", "text"),
        ("scan.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "text"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(pecia_command, tmp_path, name, content, said):
    (tmp_path / name).write_bytes(content)
    result = pecia_command("find", tmp_path / name, "--out", tmp_path / "found")
    assert result.exit_code == 2
    assert name in result.stderr
    assert said in result.stderr
    assert not (tmp_path / "found").exists()


def test_the_report_keeps_markup_as_text_and_marks_differences(pecia_command, tmp_path):
    text = f"{prose(1, 4)} <script>alert(1)</script> WORD {prose(2, 4)}"
    documents = [
        {"id": "<i>a</i>", "text": text.replace("WORD", "gale")},
        {"id": "b", "title": '"><img src=x>', "text": text.replace("WORD", "storm")},
    ]
    pecia_command("find", write_records(tmp_path / "corpus.jsonl", documents), "--out", tmp_path)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page
    assert not any(markup in page for markup in ("<script", "<img", "<i>", "http:", "https:"))
    assert "<mark>gale</mark>" in page
    assert "<mark>storm</mark>" in page


def test_the_report_of_a_large_result_stays_small(pecia_command, tmp_path):
    documents = [{"id": f"{n}{side}", "text": prose(n, 70)} for n in range(400) for side in "ab"]
    pecia_command("find", write_records(tmp_path / "corpus.jsonl", documents), "--out", tmp_path)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert len(page) < 1_500_000
    assert "families.jsonl has them all" in page


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "pecia", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "find" in result.stdout
    assert not any(name in result.stderr for name in ("numpy", "pydantic", "sqlalchemy"))


def test_kernels_are_compiled_once_with_a_word_to_the_user(tmp_path):
    fold = "from pecia.shared.text.folding import folding; print(folding().fold(['Ab']).string())"
    command = [sys.executable, "-c", f"import logging; logging.basicConfig(level='INFO'); {fold}"]
    environment = os.environ | {"PECIA_CACHE": str(tmp_path)}
    first, second = (
        subprocess.run(command, capture_output=True, text=True, check=True, env=environment)
        for _ in range(2)
    )
    assert first.stdout == second.stdout == "ab\n"
    assert "Compiling" in first.stderr
    assert not second.stderr
