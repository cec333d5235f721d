import json

import pytest

from pecia import BadInputError, File
from pecia.services.alignment.deposits.verdict import judged
from tests import samples
from tests.invented import misread, prose

THESIS, ESSAY = prose("thesis", 300), prose("essay", 40)
LEDGER = "\n".join(f"Row {at}: {100 + 7 * at}.5 and -{at}.25" for at in range(60))
COVER = (
    "Wrackham Research Archive\n\nDownloaded from the archive on 3 May. Copyright and moral rights "
    "stay with the author. Please cite the published version."
)


def sentences(text, first, last):
    return ". ".join(text.split(". ")[first:last]) + "."


def test_a_duplicate_differs_in_nothing_of_substance(holding):
    counted = f"{THESIS} Of these 412 were lost."
    library = holding({"thesis": counted, "ledger": LEDGER})
    first, middle, last = counted[:7000], counted[7000:9000], counted[9000:]
    word = next(one for one in middle.split()[5:] if len(one) > 6)
    for deposit, identical in (
        (counted.replace(". ", ".\r\n"), True),
        (counted.upper(), False),
        (f"{COVER}\n\n{counted}", False),
        (first + last + middle, False),
        (first + middle + middle + last, False),
        (misread(counted, 0.0005), False),
        (misread(first + middle[120:] + last, 0.08), False),
        (misread(LEDGER, 0.01), False),
    ):
        check = library.check("library", deposit)
        assert (check.verdict, check.identical) == ("duplicate", identical), check.reasons
    for deposit, difference in (
        (f"{first} {prose('new', 1)} {middle}{last}", "letters that the other lacks"),
        (misread(f"{first} {prose('new', 8)} {middle}{last}", 0.05), "that the other lacks"),
        (first + last, "It lacks"),
        (first + middle.replace(word, "otherwise", 1) + last, "Words differ"),
        (first + middle.replace(word, f"not {word}", 1) + last, "Words differ"),
        (counted.replace("412", "812"), "1 of its figures differs"),
        (LEDGER.replace("-", "+"), "60 of its figures"),
        (LEDGER.replace(".5", "5"), "60 of its figures"),
        (misread(LEDGER.replace("-", "+"), 0.01), "of its figures"),
    ):
        check = library.check("library", deposit)
        assert (check.verdict, check.sources[0].relation) == ("review", "version"), difference
        assert difference in check.sources[0].difference


def test_two_notes_with_only_a_licence_in_common_are_unrelated(holding):
    licence = " ".join(f"{prose(at, 2)[:-1]}, under the terms of this licence." for at in range(8))
    library = holding({"a": f"{prose('a', 2)}\n\n{licence}"})
    check = library.check("library", f"{prose('b', 2)}\n\n{licence}")
    assert (check.verdict, check.sources) == ("new", [])
    assert check.total_coverage > 0.8


def test_each_collection_has_its_thresholds(client):
    client.create_collection("library", description="Theses", review_coverage=0.5)
    client.add("library", [{"id": "thesis", "text": THESIS}])
    deposit = f"{ESSAY} {sentences(THESIS, 10, 20)}"
    assert client.check("library", deposit).verdict == "new"
    changed = client.update_collection("library", review_letters=300)
    assert (changed.description, changed.review_coverage, changed.review_letters) == (
        "Theses",
        0.5,
        300,
    )
    check = client.check("library", deposit, texts=True)
    assert (check.verdict, check.thresholds.review_letters) == ("review", 300)
    [match] = check.sources[0].matches
    assert match.a_text == match.b_text == sentences(THESIS, 10, 20)
    with pytest.raises(BadInputError, match="review_coverage"):
        client.update_collection("library", review_coverage=15)


def test_dismissing_changes_the_figure_and_the_verdict(holding):
    library = holding({"thesis": THESIS, "essay": ESSAY})
    taken = [sentences(THESIS, 10, 16), sentences(THESIS, 200, 202), sentences(ESSAY, 5, 11)]
    deposit = " ".join(f"{prose(at, 10)} {one}" for at, one in enumerate(taken))
    check = library.check("library", deposit)
    assert (check.verdict, judged(check)) == ("review", check)
    [thesis] = (one for one in check.sources if one.document == "thesis")
    less = judged(check, sources=["essay"], matches=[thesis.matches[0].number])
    assert less.coverage == pytest.approx(len(taken[1]) / len(deposit), abs=0.01)
    assert (less.verdict, {one.document: one.dismissed for one in less.sources}) == (
        "new",
        {"thesis": False, "essay": True},
    )
    assert not any(one.dismissed for one in check.sources)
    assert judged(library.check("library", THESIS), sources=["thesis"]).verdict == "new"


def test_what_could_not_be_read_is_never_new(holding):
    cover, stamp = [prose("cover", 1)], ["Scanned by the Wrackham Research Archive"]
    library = holding({"held": cover[0]})
    shifted = "".join(chr(ord(one) + 3) for one in COVER * 3)
    for name, content in (
        ("scan.pdf", samples.pdf([cover, [], [], []])),
        ("stamped.pdf", samples.pdf([cover, stamp, stamp, stamp])),
        ("blank.pdf", samples.pdf([[], []])),
        ("scan.txt", f"{cover[0]}\f\f\f\f".encode()),
        ("garbled.txt", shifted.encode()),
        ("empty.txt", b""),
        ("broken.docx", b"PK\x03\x04 and no more"),
    ):
        check = library.check("library", files=[File(name=name, content=content)])
        assert (check.id, check.verdict, bool(check.reasons)) == (name, "unreadable", True)
    pages = [prose(at) for at in range(6)]
    assert library.check("library", "\f".join([*pages, "", *pages[:1]])).verdict == "new"
    assert (
        library.check("library", "\f".join([*pages[:3], "", "", *pages[3:5]])).verdict == "review"
    )


def test_a_batch_is_compared_within_itself_and_each_file_gets_a_record(client):
    client.add("library", [{"id": "thesis", "text": THESIS}])
    shared = sentences(ESSAY, 0, 10)
    texts = {
        "a.txt": f"{COVER}\n\n{prose('a')} {shared}",
        "b.txt": f"{COVER}\n\n{shared} {prose('b')}",
        "c.txt": f"{COVER}\n\n{prose('c')}",
        "d.pdf": "%PDF-1.4 and no more",
    }
    files = [File(name=name, content=text.encode()) for name, text in texts.items()]
    checks = client.check_batch("library", files=files).checks
    expected = [("a.txt", "review"), ("b.txt", "review"), ("c.txt", "new"), ("d.pdf", "unreadable")]
    assert [(one.id, one.verdict) for one in checks] == expected
    assert [(one.coverage, one.sources) for one in checks] == [(0, [])] * 4
    assert [[other.document for other in one.batch] for one in checks] == [
        ["b.txt"],
        ["a.txt"],
        [],
        [],
    ]
    [match] = checks[1].batch[0].matches
    assert texts["b.txt"][match.a.start : match.a.end] == shared
    assert texts["a.txt"][match.b.start : match.b.end] == shared
    job = client.wait(client.submit_check("library", files=files, texts=True))
    rows = list(client.each_result(job.id, part="deposits"))
    assert [(row["id"], row["verdict"]) for row in rows] == expected
    assert shared[:30] not in json.dumps([rows, list(client.each_result(job.id, part="batch"))])


def test_the_command_gives_each_file_of_a_folder_a_verdict(pecia_command, tmp_path):
    folder = tmp_path / "deposits"
    folder.mkdir()
    (folder / "a.txt").write_text(ESSAY)
    pecia_command("add", "library", folder)
    (folder / "a.docx").write_bytes(samples.docx([[ESSAY, prose("more", 3)]]))
    (folder / "b.txt").write_text(prose("b"))
    for name in ("c.pdf", "d.png", ".DS_Store"):
        (folder / name).write_bytes(b"\0\1")
    checks = map(
        json.loads, pecia_command("check", "library", folder, "--json").stdout.splitlines()
    )
    assert {one["id"]: one["verdict"] for one in checks} == {
        "a.txt": "duplicate",
        "a.docx": "review",
        "b.txt": "new",
        "c.pdf": "unreadable",
        "d.png": "unreadable",
    }
