import pytest

from pecia import Client
from pecia.shared.contracts.operation import File
from tests import samples

RECORDS = [
    {"Ref": "007", "Body": "Ships sail, and sink;\nsome float.", "Paper": "Herald"},
    {"Ref": "008", "Body": "Rain falls, at last.", "Paper": "Times"},
]
HEADER, ROWS = list(RECORDS[0]), [list(one.values()) for one in RECORDS]
SAVED = {
    **{name: write(RECORDS) for name, write in samples.TABLES.items()},
    "title.csv": b"Notices, 1851\n\n" + samples.delimited(RECORDS, ";"),
    "padded-title.csv": b",Notices,\n" + samples.delimited(RECORDS),
    "notes.xlsx": samples.workbook(notes=[["Typed in 2020"]], texts=[["Notices"], HEADER, *ROWS]),
}


@pytest.mark.parametrize("name", SAVED)
def test_columns_of_any_name_are_shown_and_can_then_be_chosen(name):
    files = [File(name=name, content=SAVED[name])]
    with Client() as client:
        preview = client.read_columns(files)
        assert (preview.columns, preview.rows) == (HEADER, ROWS)
        read = client.read_files(files, text_column=preview.columns[1], sheet=preview.sheet)
    assert [one.text for one in read.documents] == [row[1] for row in ROWS]


def test_a_sheet_can_be_chosen_and_other_files_have_no_columns(client):
    book = File(name="a.xlsx", content=samples.workbook(a=[["text"], ["x"]], b=[HEADER, *ROWS]))
    assert client.read_columns([book]).columns == ["text"]
    chosen = client.read_columns([book], sheet="B")
    assert (chosen.sheets, chosen.columns) == (["a", "b"], HEADER)
    for name, content in (("a.txt", b"Dear Sir, I write"), ("a.csv", b"")):
        assert client.read_columns([File(name=name, content=content)]).columns == []


def test_commas_in_a_lone_column_part_nothing():
    table = File(name="a.csv", content=b"Verse\nSing, goddess\nof wrath\nruinous, long, and dire\n")
    with Client() as client:
        assert client.read_columns([table]).columns == ["Verse"]


def test_the_command_shows_the_columns(pecia_command, saved):
    printed = pecia_command("read", "--columns", saved("a.csv", SAVED["title.csv"])).stdout
    assert printed.split()[:4] == [*HEADER, "007"]
