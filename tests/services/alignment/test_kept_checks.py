"""Reports of checks, and checks that are kept and reviewed."""

import json

import pytest
from lxml import html

from pecia import BadInputError, Client, ConflictError, File, ForbiddenError, NotFoundError
from tests import samples
from tests.invented import prose

TITLE = 'Tides <script>alert("x")</script>'
HELD = [
    {
        "id": "tides",
        "text": f"{prose(1)}\f{prose(2)}",
        "title": TITLE,
        "link": "https://r.example/1",
    },
    {"id": "bees", "text": f"{prose(3)} {prose(4)} {prose(5)}", "link": "javascript:alert(1)"},
]
TEXT = f"{prose(2)}\n\n{prose(6)}\f{prose(3)}\n\n<b>{prose(7)}</b>\n\n{prose(5)}"
DEPOSIT = [{"id": "thesis", "text": TEXT}]


def kept_in(client):
    client.add("theses", HELD)
    return client.keep_checks("theses", DEPOSIT).checks[0]


def test_dismissals_change_the_figure_and_can_be_taken_back(database, client):
    kept = kept_in(client)
    report = client.get_kept_check("theses", kept.id)
    assert report.check.sources == client.check("theses", TEXT, id="thesis", texts=True).sources
    bees, tides = report.check.sources
    assert (kept.verdict, report.text, report.links) == ("review", TEXT, {"tides": HELD[0]["link"]})

    less = client.dismiss("theses", kept.id, source="tides", note="Her own paper")
    assert less.coverage == bees.coverage
    first, second = (one.number for one in bees.matches)
    assert 0 < client.dismiss("theses", kept.id, match=first).coverage < less.coverage
    none = client.dismiss("theses", kept.id, match=second)
    assert (none.verdict, none.coverage, none.dismissals) == ("new", 0, 3)
    assert client.list_kept_checks("theses", verdict="new").checks == [none]
    client.dismiss("theses", kept.id, source="tides")
    assert client.get_kept_check("theses", kept.id).dismissals[0].note == "Her own paper"
    page = client.export_kept_check("theses", kept.id).content.decode()
    assert "Her own paper" in page
    assert f"Before that, {int(100 * kept.coverage)}" in page
    assert client.delete_dismissal("theses", kept.id, source="tides").coverage == tides.coverage

    for refusal, fields in ((BadInputError, {}), (NotFoundError, {"match": 99})):
        with pytest.raises(refusal):
            client.dismiss("theses", kept.id, **fields)
    client.delete_kept_check("theses", kept.id)
    with pytest.raises(NotFoundError):
        client.get_kept_check("theses", kept.id)


def test_a_kept_check_outlives_its_sources_but_not_its_own_document(store, context):
    client = Client(transport=context)
    kept = kept_in(client)
    client.dismiss("theses", kept.id, source="tides", note="Her own paper")
    before = client.get_kept_check("theses", kept.id).check
    with pytest.raises(ConflictError, match="1 kept check, on tides: loses sources"):
        client.delete_document("theses", "tides")
    client.delete_document("theses", "tides", force=True)
    client.replace_document("theses", "bees", prose(9), force=True)
    report = client.get_kept_check("theses", kept.id)
    assert (report.gone, report.check.coverage) == (["bees", "tides"], before.coverage)
    assert {match.b_text for one in report.check.sources for match in one.matches} == {None}
    assert report.dismissals[0].note == ""
    assert b"No longer stored" in client.export_kept_check("theses", kept.id).content

    client.add("theses", DEPOSIT)
    with pytest.raises(ConflictError, match="1 kept check, on thesis: deleted"):
        client.delete_document("theses", "thesis")
    client.delete_document("theses", "thesis", force=True)
    assert client.list_kept_checks("theses").checks == []


def test_keys_reach_only_their_own_collections_checks(server):
    with Client() as admin:
        kept = kept_in(admin)
        admin.create_collection("other")
        other = admin.create_key("other", scope="write", collection=["other"]).secret
        reader = admin.create_key("reader", scope="read", collection=["theses"]).secret
    with Client(server.rest, key=other) as client:
        for name in ("theses", "other"):
            with pytest.raises((ForbiddenError, NotFoundError)):
                client.get_kept_check(name, kept.id)
    with Client(server.rest, key=reader) as client:
        assert client.export_checks("theses", DEPOSIT).name == "thesis-report.html"
        with pytest.raises(ForbiddenError):
            client.dismiss("theses", kept.id, source="tides")


def test_the_report_shows_each_passage_with_its_pages_and_users_text_as_text(context):
    client = Client(transport=context)
    client.add("theses", HELD)
    page = html.fromstring(client.export_checks("theses", DEPOSIT).content)
    assert not page.xpath("//script | //*[@src] | //link | //div[@class='deposit']//b")
    assert page.xpath("//a[not(starts-with(@href, '#'))]/@href") == [HELD[0]["link"]]
    assert {one[1:] for one in page.xpath("//a/@href") if one[0] == "#"} <= set(page.xpath("//@id"))
    assert TITLE in page.text_content()
    [heads] = page.xpath("//table[contains(., 'Source B')]/thead/tr")
    assert [one.text for one in heads] == ["Deposit, p. 1", "Source B, p. 2"]
    [deposit] = page.find_class("deposit")
    for label in (*deposit.find_class("siglum"), *deposit.find_class("page-start")):
        label.drop_tree()
    assert deposit.text_content().split() == TEXT.split()
    coloured = " ".join(one.text_content() for one in deposit.iter("mark"))
    assert (prose(2)[20:200] in coloured, prose(6)[20:60] in coloured) == (True, False)


def test_the_command_keeps_and_reports_a_batch(pecia_command, tmp_path):
    with Client() as client:
        client.add("theses", HELD)
    folder, out = tmp_path / "deposits", tmp_path / "report.html"
    folder.mkdir()
    (folder / "a.txt").write_text(TEXT)
    (folder / "b.txt").write_text(f"{prose(6)} {prose(8)}")
    (folder / "c.pdf").write_bytes(samples.pdf([[]]))
    printed = pecia_command("check", "theses", folder, "--keep", "--json", "--out", out).stdout
    _, b, c = map(json.loads, printed.splitlines())
    assert (b["batch"][0]["document"], c["verdict"]) == ("a.txt", "unreadable")
    assert prose(6)[20:60] in b["batch"][0]["matches"][0]["b_text"]
    assert len(html.parse(out).xpath("//article")) == 3
    for words, expected in [
        (["dismiss", b["kept"], "--source", "a.txt", "--note", "Co-written"], "b.txt: new"),
        (["show", b["kept"]], "dismissed a.txt: Co-written"),
        (["restore", b["kept"], "--source", "a.txt"], "b.txt: review"),
        (["list", "--verdict", "unreadable"], "c.pdf"),
        (["report", b["kept"], "--out", out], ""),
        (["announce", b["kept"]], "Queued"),
        (["delete", b["kept"]], "Deleted"),
    ]:
        assert expected in pecia_command("checks", words[0], "theses", *words[1:]).stdout
    assert len(html.parse(out).xpath("//article")) == 1
    assert pecia_command("check", "theses", folder, "--out", tmp_path / "a.pdf").exit_code == 2


def test_a_file_is_uploaded_with_its_id_and_metadata(client):
    file = File(name="upload.pdf", content=samples.pdf([["The whole thesis"]]))
    fields = {"title": "Tides", "date": "March 1998", "metadata": {"creator": "Anon."}}
    client.wait(client.upload_document("theses", "123/45", files=[file], create=True, **fields))
    held = client.get_document("theses", "123/45", layout=True)
    assert (held.text, held.title, held.date) == ("The whole thesis", "Tides", "1998-03")
    assert (held.metadata["creator"], len(held.layout.pages)) == ("Anon.", 1)
    with pytest.raises(ConflictError):
        client.upload_document("theses", "123/45", files=[File(name="a.txt", content=b"Other")])
