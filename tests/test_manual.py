"""The manual's commands and examples run as they are written, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import ROOT

README, MANUAL = ROOT / "README.md", sorted((ROOT / "docs").glob("*.md"))
REST, GRPC = "127.0.0.1:8000", "127.0.0.1:50051"


def examples_in(page):
    blocks = re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    # The README's first commands install Pecia and run these tests. CI runs them itself.
    return [(language, code) for language, code in blocks if not code.startswith("python3 -m venv")]


@pytest.mark.parametrize(
    "page",
    [README, *(pytest.param(one, marks=pytest.mark.slow) for one in filter(examples_in, MANUAL))],
    ids=lambda page: page.name,
)
def test_the_examples_run_in_order(page, tmp_path, monkeypatch, request):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    names = {}
    for language, code in examples_in(page):
        if REST in code or GRPC in code:
            server = request.getfixturevalue("server")
            code = code.replace(f"http://{REST}", server.rest).replace(GRPC, server.grpc)
        if re.search(r"--(translations|meaning)|(translations|meaning)=True|index meaning", code):
            request.getfixturevalue("model")
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
            continue
        for program in set(re.findall(r"^(curl|grpcurl)\b", code, re.M)):
            if not shutil.which(program):
                (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is missing")
        shell = ["bash", "-e", "-o", "pipefail", "-c", code]
        result = subprocess.run(shell, capture_output=True, text=True, timeout=300, check=False)
        assert result.returncode == 0, f"{code}\n{result.stderr}"


@pytest.mark.parametrize("page", [README, *MANUAL], ids=lambda page: page.name)
def test_links_lead_to_files_and_headings_that_exist(page):
    prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.M | re.S)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings
            ]
