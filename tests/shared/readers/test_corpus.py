import json
import sys
from pathlib import Path

import pytest

import pecia
from pecia import BadInputError
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.operation import File
from pecia.shared.readers.corpus import read_corpus
from tests import samples

FILES = {
    "book/10.txt": "ten",
    "book/2.txt": "two",
    "book/2.jpg": b"\xff\xd8\xff" + bytes(50),
    "book/mets.xml": "<mets/>",
    "notes/1.txt": "one",
    ".DS_Store": bytes(50),
}


@pytest.fixture(params=["folder", "zip"])
def shelf(request, saved, tmp_path):
    if request.param == "zip":
        return saved("shelf.zip", samples.zipped(FILES))
    for name, content in FILES.items():
        saved(f"shelf/{name}", content)
    return tmp_path / "shelf"


def test_files_sort_naturally_and_stray_ones_are_counted(shelf):
    corpus = read_corpus([shelf])
    assert [one.id for one in corpus] == ["book/2.txt", "book/10.txt", "notes/1.txt"]
    assert corpus.notes() == [
        "Skipped 3 files with no text to read: .DS_Store, book/2.jpg, book/mets.xml"
    ]


def test_ids_begin_with_the_folder_when_there_are_several_inputs(shelf, saved):
    ids = [one.id for one in pecia.read(shelf, saved("lone.txt", "x"))]
    assert (ids[0], ids[-1]) == ("shelf/book/2.txt", "lone.txt")


def test_a_folder_of_pages_is_one_document(shelf):
    documents = pecia.read(shelf, pages=True)
    assert [(one.id, one.text) for one in documents] == [("book", "two\ften"), ("notes", "one")]


def test_a_folder_among_the_pages_does_not_part_them(saved):
    for name in ("book/a.txt", "book/inserts/1.txt"):
        saved(name, name)
    documents = pecia.read(saved("book/z.txt", "end").parent, pages=True)
    assert {one.id: one.text for one in documents} == {
        "book": "book/a.txt\fend",
        "inserts": "book/inserts/1.txt",
    }


@pytest.mark.skipif(sys.platform != "linux", reason="counts open files in /proc")
@pytest.mark.parametrize("pages", [False, True])
def test_archives_in_a_folder_are_not_all_kept_open(saved, pages):
    paths = [saved(f"issues/{at}.zip", samples.zipped({"1.txt": "a"})) for at in range(40)]
    corpus = read_corpus([paths[0].parent], ReadOptions(pages=pages))
    open_files = [len(list(Path("/proc/self/fd").iterdir())) for _ in corpus]
    assert (len(open_files), open_files[-1] - open_files[0] < 5) == (40, True)


def test_a_word_is_joined_across_two_page_files(saved):
    saved("book/9.xml", samples.alto([["over the hori-"]]))
    [book] = pecia.read(saved("book/10.xml", samples.alto([["zon they went"]])).parent, pages=True)
    assert (book.text, len(book.layout.pages)) == ("over the horizon they went", 2)


def test_a_table_of_metadata_describes_files_by_id(shelf, saved):
    table = saved("about.csv", "ID;Date;Series;Shelf mark\nbook/2;3 May 1851;Herald;A.1\n")
    first, second, _ = pecia.read(shelf, metadata=table)
    assert (first.date, first.series, first.metadata) == (
        "1851-05-03",
        "Herald",
        {"Shelf mark": "A.1"},
    )
    assert second.date is None
    with pytest.raises(BadInputError, match=r'ids like "book/2\.txt"'):
        pecia.read(shelf, metadata=saved("other.csv", "id,date\nx,1851\n"))


def test_input_without_text_says_so(saved):
    corpus = read_corpus([saved("a.csv", "id,text\n1,\n")])
    assert [one.text for one in corpus] == [""]
    assert "holds no text" in corpus.notes()[0]


def test_uploads_are_read_as_files_are(client, saved):
    content = samples.alto(samples.book(2, lines=3))
    files = [File(name="book.xml", content=content), File(name="a.csv", content=b"Body\nx\n")]
    book, row = client.read_files(files, text_column="body").documents
    assert (book.record(), row.text) == (pecia.read(saved("book.xml", content))[0].record(), "x")


def test_the_command_converts_to_json_lines_that_read_back_whole(pecia_command, saved):
    path = saved("book.xml", samples.alto([["over the hori-", "zon"]]))
    converted = pecia_command("read", path, "--json").stdout
    assert json.loads(converted)["layout"]["lines"]["hyphens"] == ["-", ""]
    assert pecia_command("read", "-", "--json", input=converted).stdout == converted
    assert pecia_command("read", path, "--text").stdout == "over the horizon\n"
    assert pecia_command("read", path, "--lines").stdout == "over the hori-\nzon\n"
    missing = pecia_command("read", path.with_name("absent"))
    assert (missing.exit_code, "no such file" in missing.stderr) == (2, True)
