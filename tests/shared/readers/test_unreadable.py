"""Bad files among good ones, and what each interface is told of them."""

import json
import random

import pytest

import pecia
from pecia import BadInputError
from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.operation import File
from pecia.shared.readers.deposits import deposit_corpus, unread_files
from pecia.shared.text.garbling import is_garbled
from tests import samples
from tests.invented import prose

STORY = prose(1, 6)
FILES = {
    ".DS_Store": bytes(50),
    "10.txt": STORY.encode(),
    "2.txt": STORY.encode(),
    "cut.xml": samples.tei_file("<p>"),
    "deep/cut.zip": samples.zipped({"a.txt": "a"})[:-9],
    "deep/rows.csv": b'id,text\nfirst,fine\nsecond,"open\n',
    "gap.pdf": samples.pdf([["One"], []]),
    "scan.jpg": b"\xff\xd8\xff" + bytes(50),
}
BAD = ["cut.xml", "deep/cut.zip", "deep/rows.csv"]
UPLOADS = [File(name=name, content=FILES[name]) for name in reversed(FILES)]


@pytest.fixture
def delivery(saved, tmp_path):
    for name, content in FILES.items():
        saved(f"delivery/{name}", content)
    return tmp_path / "delivery"


def unreadable(reply):
    return sorted(one.id for one in reply.reading.unreadable)


def test_every_bad_file_is_named_at_once(delivery):
    with pytest.raises(BadInputError, match=r"3 files cannot be read.*--skip-unreadable") as error:
        pecia.read(delivery)
    assert all(name in str(error.value) for name in BAD)


def test_the_rest_is_read_without_any_row_of_a_bad_table(delivery):
    documents = pecia.read(delivery, skip_unreadable=True)
    assert ([one.id for one in documents], unreadable(documents)) == (
        ["2.txt", "10.txt", "gap.pdf"],
        BAD,
    )
    assert [(one.document, one.pages_without_text) for one in documents.reading.faults] == [
        ("gap.pdf", [2])
    ]
    assert pecia.read(delivery / "2.txt").reading is None


def test_an_uploaded_folder_is_read_and_reported_as_one_on_the_disk(client, delivery):
    here = pecia.read(delivery, skip_unreadable=True)
    there = client.read_files(UPLOADS, skip_unreadable=True)
    assert [one.record() for one in there.documents] == [one.record() for one in here]
    assert (there.reading.skipped, there.reading.faults) == (
        here.reading.skipped,
        here.reading.faults,
    )
    given = {"files": UPLOADS, "skip_unreadable": True}
    replies = [
        there,
        client.find(**given),
        client.find(delivery, skip_unreadable=True),
        client.cluster(**given),
        client.wait(client.add_documents("held", create=True, **given)),
        client.add("more", delivery, skip_unreadable=True),
        client.check("held", **given),
    ]
    assert [unreadable(reply) for reply in replies[:-1]] == [BAD] * 6
    assert unreadable(replies[-1]) == BAD[:2]


def test_the_command_lists_them_in_its_summary_and_its_report(pecia_command, delivery, tmp_path):
    out = tmp_path / "out"
    assert pecia_command("find", delivery, "--out", out).exit_code == 2
    summary = json.loads(
        pecia_command("find", delivery, "--out", out, "--skip-unreadable", "--json").stdout
    )
    assert (summary["matches"], sorted(one["id"] for one in summary["reading"]["unreadable"])) == (
        1,
        BAD,
    )
    assert "cut.xml" in (out / "report.html").read_text()


@pytest.mark.parametrize(
    "command",
    [
        ("cluster", "--out", "clusters.csv"),
        ("cluster-sweep", "--truth", "work", "--shingles", "3", "--thresholds", "0.5"),
        ("consensus",),
        ("editions", "create"),
    ],
    ids=lambda command: command[0],
)
def test_other_commands_list_them_in_their_results(command, pecia_command, saved, monkeypatch):
    rows = [json.dumps({"id": name, "text": STORY, "work": "one"}) for name in "abc"]
    monkeypatch.chdir(saved("copies.jsonl", "\n".join(rows)).parent)
    saved("cut.xml", FILES["cut.xml"])
    result = pecia_command(*command, "copies.jsonl", "cut.xml", "--skip-unreadable", "--json")
    assert result.exit_code == 0, result.stderr
    reading = json.loads(result.stdout.splitlines()[0])["reading"]
    assert [one["id"] for one in reading["unreadable"]] == ["cut.xml"]


def test_a_bad_witness_is_named_or_left_out(delivery):
    paths = [delivery / name for name in ("2.txt", "cut.xml", "deep/cut.zip")]
    with pytest.raises(BadInputError, match="2 files cannot be read"):
        pecia.read_witnesses(paths)
    assert len(pecia.read_witnesses(paths, ReadOptions(skip_unreadable=True))) == 1


def test_metadata_meets_its_documents_in_any_normal_form_and_what_is_left_is_counted(saved):
    folder = saved("in/e\u0301cho.txt", "a").parent
    saved("in/alone.txt", "b")
    table = saved("about.csv", "id,series,library\n écho ,E\u0301cho  du Port ,Eastwell \nlost,,\n")
    documents = pecia.read(folder, metadata=table)
    assert (documents[1].series, documents[1].metadata) == ("Écho du Port", {"library": "Eastwell"})
    left = documents.reading.without_metadata.names, documents.reading.unused_metadata.names
    assert left == (["alone.txt"], ["lost"])


def test_filters_meet_values_in_any_normal_form(tmp_path):
    with pecia.Client(home=tmp_path) as client:
        client.add(
            "held", [{"id": "a", "text": "x", "series": "E\u0301cho ", "town": " Se\u0300te"}]
        )
        wanted = {"series": [" Écho"], "where": {"town": "Se\u0300te "}}
        assert len(client.list_documents("held", **wanted).documents) == 1


ENGLISH = (
    "The ferry at Wendle Reach was carried off its chain on Friday night, and drifted three miles "
    "with a load of turnips and one sleeping drover, who woke at the salt pans and asked the price."
)


def renumbered(first):
    return ENGLISH.translate(
        {ord(one): first + at for at, one in enumerate(dict.fromkeys(ENGLISH))}
    )


def misread(text):
    chance = random.Random(1)
    return "".join(
        chance.choice("il1.,'^«nrcEI") if chance.random() < 0.35 else one for one in text
    )


@pytest.mark.parametrize(
    "text",
    [
        "".join(chr(ord(one) - 29) for one in ENGLISH),
        "".join(chr(ord(one) + 1) for one in ENGLISH),
        "".join(chr(ord(one) + 0xF000) for one in ENGLISH),
        "dŚĞ ĨĞƌƌǇ Ăƚ tĞŶĚůĞ ZĞĂĐŚ ǁĂƐ ĐĂƌƌŝĞĚ ŽĨĨ ŝƚƐ ĐŚĂŝŶ " * 4,
        renumbered(1),
        renumbered(33),
        ("Смотритель маяка вышел на берег и долго смотрел. " * 3).encode("cp1251").decode("cp1252"),
    ],
)
def test_glyph_numbers_are_not_language(text):
    assert is_garbled(text)


@pytest.mark.parametrize(
    "text",
    [
        ENGLISH.upper(),
        misread(ENGLISH),
        prose(3, 9),
        "και ειπεν αυτοισ τι δειλοι εστε ουπω εχετε πιστιν ητε γαρ ποτε σκοτοσ νυν δε φωσ " * 3,
        "ḥtp dj nswt wsjr nb ḏdw nṯr ꜥꜣ nb ꜣbḏw dj.f prt ḫrw t ḥnqt kꜣw ꜣpdw " * 3,
        "春の海は青く、漁師は夜明け前に舟を出した。" * 9,
        "1,234.50 17% (3.2) -4 1850/51 £3 4s. 6d. " * 9,
        "Chapter one ........ 12\n" * 9,
    ],
)
def test_an_unknown_language_bad_ocr_and_figures_are_text(text):
    assert not is_garbled(text)


def test_a_pdf_with_a_broken_font_map_is_reported(read):
    lines = "".join(f"({ENGLISH[at : at + 70]}) Tj T* " for at in range(0, len(ENGLISH), 70))
    shifted = {chr(code): chr(code - 29) for code in range(65, 123)}
    content = samples.pdf_file([f"BT /F 10 Tf 12 TL 50 800 Td {lines} ET"], shifted)
    [faults] = read("a.pdf", content).reading.faults
    assert (faults.garbled_pages, faults.is_unreadable()) == ([1], True)


def test_every_deposit_that_holds_no_text_is_named(saved, tmp_path):
    for number in range(120):
        saved(f"in/{number}.doc", "x")
    corpus = deposit_corpus([tmp_path / "in"], ReadOptions())
    assert (list(corpus), len(unread_files(corpus))) == ([], 120)
