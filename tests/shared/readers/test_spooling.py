"""The copy that a reader makes of a pipe or an upload does not outlast a kill for long."""

import subprocess
import sys

from pecia import Client

KILLED_WHILE_READING = """
import os, signal
import pecia
from pecia.shared.readers import corpus

corpus.document_of = lambda row: os.kill(os.getpid(), signal.SIGKILL)
pecia.read("-")
"""


def test_a_merge_removes_what_a_killed_reader_left(tmp_path, monkeypatch):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.setenv("PECIA_SCRATCH", str(scratch))
    row = b'{"id": "a", "text": "An embargoed thesis."}\n'
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_READING], input=row).returncode != 0
    assert [one.read_bytes() for one in scratch.glob("*/*")] == [row]
    with Client() as client:
        client.create_collection("theses")
        client.wait(client.merge_index("theses"))
    assert not list(scratch.iterdir())
