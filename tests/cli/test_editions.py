import json
import zipfile

import pytest

from tests.printing import editions_of, novel, witnesses_of
from tests.services.consensus.test_images import scan

TEXT = novel()


@pytest.fixture
def scans(tmp_path):
    """Two files of one name, and a folder of pages."""
    a, b, c = (one["text"] for one in witnesses_of(editions_of(TEXT), 0.005))
    files = {"a/book.txt": a, "b/book.txt": b}
    files |= {f"c/{number}.txt": page for number, page in enumerate(c.split("\f"), 8)}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return [tmp_path / "a/book.txt", tmp_path / "b/book.txt", tmp_path / "c"]


def test_consensus_prints_the_text_or_writes_what_the_extension_says(
    pecia_command, scans, tmp_path
):
    assert pecia_command("consensus", *scans).stdout == TEXT
    made = pecia_command(
        "consensus", *scans, "--out", tmp_path / "b.EPUB", "--prefer", scans[1], "--json"
    )
    assert json.loads(made.stdout)["summary"]["pages_from"] == str(scans[1])
    assert zipfile.ZipFile(tmp_path / "b.EPUB").read("mimetype") == b"application/epub+zip"
    assert not (tmp_path / "pecia-home").exists()


def test_consensus_on_a_server_gives_the_same_file(pecia_command, scans, tmp_path, server):
    pecia_command("consensus", *scans, "--out", tmp_path / "here.xml")
    pecia_command("consensus", *scans, "--out", tmp_path / "there.xml", "--server", server.rest)
    assert (tmp_path / "here.xml").read_bytes() == (tmp_path / "there.xml").read_bytes()


def test_bad_input_is_named_and_nothing_is_written(pecia_command, scans, tmp_path):
    empty, other, out = tmp_path / "empty.txt", tmp_path / "other.txt", tmp_path / "out.txt"
    empty.touch()
    other.write_text(novel(7))
    for arguments, message in [
        ((empty, "--out", out), "No text was found in empty.txt"),
        ((other, scans[0], "--out", out), "too little in common"),
        ((*scans, "--out", tmp_path / "out.pdf"), "must end in one of"),
        ((*scans, "--out", scans[0]), "also the input"),
    ]:
        result = pecia_command("consensus", *arguments)
        assert (result.exit_code, message in result.stderr) == (2, True), result.stderr
    assert not out.exists()
    warned = pecia_command("consensus", *scans, empty, other).stderr
    assert "Left out empty.txt" in warned
    assert "Left out other.txt: it is another work" in warned


def test_an_edition_is_kept_corrected_and_downloaded(pecia_command, scans, tmp_path):
    def run(*arguments):
        result = pecia_command("editions", *arguments)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    edition = json.loads(run("create", *scans[:2], "--json"))["id"]
    doubt = json.loads(run("doubts", edition, "--limit", 1, "--json"))
    assert f"word {doubt['word']} " in run("doubts", edition)
    run("correct", edition, doubt["word"], "--text", "Quixote")
    assert "build 2" in run("rebuild", edition, scans[2], "--out", tmp_path / "book.txt")
    assert "Quixote" in (tmp_path / "book.txt").read_text()
    for listing, shown in [
        ("corrections", "Quixote"),
        ("read", "[0] CHAPTER 1"),
        ("omissions", "SALT"),
    ]:
        assert shown in run(listing, edition)
    assert "100.0%" in run("score", edition, scans[0])
    assert "The Salt Road" in run("list")
    [word] = (
        json.loads(line)["word"] for line in run("corrections", edition, "--json").splitlines()
    )
    run("correct", edition, word, "--text", "Sancho")
    assert "Quixote" in run("undo", edition).partition("hold again")[2]
    assert pecia_command("editions", "delete", edition).exit_code == 2
    assert run("undo", edition, 1) == "Taken back.\n"
    assert run("delete", edition) == "Deleted.\n"


def test_an_edition_is_given_its_images_mended_and_cut(pecia_command, tmp_path):
    def run(*arguments):
        result = pecia_command("editions", *arguments)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    hocr, images = scan()
    (tmp_path / "pages").mkdir()
    (tmp_path / hocr.name).write_bytes(hocr.content)
    for image in images:
        (tmp_path / "pages" / image.name).write_bytes(image.content)
    edition = json.loads(run("create", tmp_path / hocr.name, "--json"))["id"]
    assert "with an image: 3" in run("images", edition, tmp_path / "pages")
    run("cut-out", edition, "--word", 5, "--out", tmp_path / "line.png")
    assert (tmp_path / "line.png").read_bytes().startswith(b"\x89PNG")
    run("mend", edition, "insert", "--word", -1, "--text", "Preface", "--kind", "heading")
    run("mend", edition, "page", "--word", 0, "--text", "xii")
    assert "[heading added after word -1] Preface" in run("read", edition)
    assert "xii" in run("pages", edition)
    assert "xii" in run("undo", edition)
    assert "Preface" in run("mends", edition)
    run("unmend", edition, 1)
    assert "There are no headings" in run("certification", edition)
