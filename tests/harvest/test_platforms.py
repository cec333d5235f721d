"""Full texts from servers that answer as the source code of each platform does."""

import json
import sys
import uuid

import pytest

from pecia import Client
from pecia.harvest import repository as asking
from tests import samples
from tests.harvest.repository import running_repository

WORK = "The whole thesis, with its method and its findings."
PDF = samples.pdf([[WORK]])
LICENCE = samples.pdf([["NON-EXCLUSIVE DISTRIBUTION LICENSE", "By signing you grant the right."]])
HTML = {"Content-Type": "text/html"}
LOGIN = b'<!DOCTYPE html><html><body><p>Please log in.</p><input type="password"></body></html>'


@pytest.fixture
def repository(monkeypatch):
    monkeypatch.setattr(asking, "_PAUSES", (0,))
    with running_repository() as repository:
        yield repository


@pytest.fixture
def harvest(pecia_command, repository):
    def run(*options):
        result = pecia_command("harvest", "theses", repository.url, "--files", "--json", *options)
        assert result.exit_code == 0, result.stderr
        done = json.loads(result.stdout)
        with Client() as client:
            held = {one.id: one for one in client.each_document("theses", text=True)}
        return done, {one["id"]: one["reason"] for one in done["shortfalls"]}, held

    return run


def dspace_item(repository, name, version, **files):
    """Its `oai_dc` has only a handle. Its `ore` names the licence too, but not as a part."""
    repository.put(name, "Abstract", f"<identifier>https://hdl.example/{name}</identifier>")
    links = f'<Description about="{repository.site}/license.txt"/>'
    for title, content in files.items():
        if version == 6:
            link = path = f"/bitstream/123/{name}/1/{title}.pdf"
        else:
            key = uuid.uuid4()
            link, path = f"/bitstreams/{key}/download", f"/server/api/core/bitstreams/{key}/content"
            repository.files[link] = 200, HTML, b"<html><body><ds-app></ds-app></body></html>"
        repository.files[path] = content
        links += (
            '<link rel="http://www.openarchives.org/ore/terms/aggregates" type="application/pdf" '
            f'href="{repository.site}{link}" title="{title}.pdf"/>'
        )
    repository.ore[name] = f'<entry xmlns="http://www.w3.org/2005/Atom">{links}</entry>'


@pytest.mark.parametrize(("version", "path"), [(6, "/oai/request"), (7, "/server/oai/request")])
def test_dspace(harvest, repository, pecia_command, version, path):
    repository.path = path
    refusal = (302, {"Location": "/password-login"}, b"") if version == 6 else (401, {}, b"")
    chapters = {"one": PDF, "two": samples.pdf([["A second chapter."]])}
    dspace_item(repository, "open", version, form=LICENCE, thesis=PDF)
    dspace_item(repository, "chapters", version, **chapters)
    dspace_item(repository, "embargoed", version, thesis=refusal, form=LICENCE)
    dspace_item(repository, "scan", version, thesis=samples.pdf([[]]))
    dspace_item(repository, "signed", version, form=LICENCE)
    dspace_item(repository, "bare", version)
    done, why, held = harvest()
    assert (done["platform"], done["full_texts"], done["records"]) == ("DSpace", 2, 6)
    assert why == {
        "embargoed": "restricted",
        "scan": "no text",
        "signed": "not the work",
        "bare": "no file",
    }
    assert {held[name].text for name in why} == {"Abstract"}
    assert (held["open"].text, held["open"].metadata["link"]) == (WORK, "https://hdl.example/open")
    assert held["chapters"].text.split() == f"{WORK} A second chapter.".split()

    repository.now = "2020-02-01T00:00:00Z"
    harvest()
    repository.fetched.clear()
    repository.files = {at: PDF if one == refusal else one for at, one in repository.files.items()}
    told = pecia_command("harvest", "theses", repository.url, "--files").stdout
    assert "With a full text: 3 of 6 records in this DSpace repository." in told
    assert "For 1, the file is a scan with no usable text.\n  scan: " in told
    assert len(repository.fetched) == 2, "only the embargoed record's files are fetched again"


def test_dspace_in_dim_has_its_fields_by_name(harvest, repository):
    fields = [
        ("title", "", "Tides"),
        ("contributor", "author", "Anon."),
        ("date", "accessioned", "2019-05-01T10:00:00Z"),
        ("date", "issued", "1998"),
        ("description", "provenance", "Submitted by a clerk"),
        ("description", "abstract", "Abstract"),
    ]
    dim = "".join(f'<field element="{a}" qualifier="{b}">{text}</field>' for a, b, text in fields)
    repository.records["a"] = repository.now, dim
    document = harvest("--metadata-prefix", "dim")[2]["a"]
    assert (document.text, document.title, document.date) == ("Abstract", "Tides", "1998")
    assert document.metadata["creator"] == "Anon."


def test_inveniordm(harvest, repository):
    repository.path, repository.error_status, repository.tokens_expire = "/oai2d", 422, True
    names = [f"oai:rdm.example:abcde-{number}" for number in range(7)]
    entries = [{"key": "README.txt"}, {"key": "data.csv"}, {"key": "my thesis.pdf"}]
    for number, name in enumerate(names):
        repository.put(name, "Abstract")
        files = f"/api/records/abcde-{number}/files"
        repository.files[files] = json.dumps({"enabled": True, "entries": entries}).encode()
        repository.files[f"{files}/my%20thesis.pdf/content"] = PDF
    repository.files["/api/records/abcde-0/files"] = 403, {}, b'{"message": "Permission denied."}'
    repository.files["/api/records/abcde-1/files"] = b'{"enabled": false}'
    repository.upsets[2] = repository.error("badResumptionToken")
    repository.now = "2020-02-01T00:00:00Z"
    done, why, held = harvest()
    assert (done["platform"], done["full_texts"]) == ("InvenioRDM", 5)
    assert why == {names[0]: "restricted", names[1]: "no file"}
    assert held[names[6]].text == WORK
    assert held[names[6]].metadata["link"] == f"{repository.site}/records/abcde-6"
    del repository.records[names[6]]
    done, _, held = harvest()
    assert (done["stored"], done["unlisted"], len(held)) == (0, [names[6]], 7)


def test_eprints(harvest, repository):
    repository.path, site = "/cgi/oai2", repository.site
    answers = PDF, (302, {"Location": "/cgi/users/login?target=x"}, b""), (200, HTML, LOGIN)
    for number, answer in enumerate(answers):
        links = f"<relation>{site}/{number}/</relation><rights>{site}/terms.pdf</rights>"
        links += (
            f"<identifier>{site}/{number}/1/t.pdf</identifier><relation>{site}/b.pdf</relation>"
        )
        repository.put(str(number), "Abstract", links)
        repository.files[f"/{number}/1/t.pdf"] = answer
    done, why, held = harvest()
    assert (done["platform"], why) == ("EPrints", {"1": "restricted", "2": "restricted"})
    assert [one.text for one in held.values()] == [WORK, "Abstract", "Abstract"]
    assert held["0"].metadata["link"] == f"{site}/0/"
    assert repository.fetched == [f"/{number}/1/t.pdf" for number in range(3)]


def test_ojs(harvest, repository):
    repository.path = "/index.php/j/oai"
    repository.description = "<toolkit><title>Open Journal Systems</title></toolkit>"
    page = f"<html><body><p>{' '.join([WORK] * 40)}</p></body></html>".encode()

    def sent(name, content):
        return 200, {"Content-Disposition": f'attachment; filename="{name}"'}, content

    galleys = {
        "both": [sent("1.html", page), sent("1.pdf", PDF), sent("data.zip", b"PK")],
        "html": [sent("2.html", page)],
        "subscribers": [(200, HTML, page)],
    }
    for name, answers in galleys.items():
        article = f"{repository.site}/index.php/j/article/view/{name}"
        links = f"<identifier>{article}</identifier>"
        for number, answer in enumerate(answers):
            links += f"<relation>{article}/{number}</relation>"
            repository.files[f"/index.php/j/article/download/{name}/{number}"] = answer
        repository.put(name, "Abstract", links)
    done, why, held = harvest()
    assert (done["platform"], why) == ("OJS", {"subscribers": "restricted"})
    assert [one.text for one in held.values()] == [WORK, " ".join([WORK] * 40), "Abstract"]


def test_a_broken_file_stops_nothing_and_is_tried_again(harvest, repository):
    for name, answer in {"a": (500, {}, b""), "b": PDF[:200], "c": PDF}.items():
        repository.put(name, "Abstract", f"<identifier>{repository.site}/{name}.pdf</identifier>")
        repository.files[f"/{name}.pdf"] = answer
    repository.now = "2020-02-01T00:00:00Z"
    assert harvest()[1] == {"a": "not fetched", "b": "broken file"}
    repository.files = dict.fromkeys(repository.files, PDF)
    _, why, held = harvest()
    assert (why, {one.text for one in held.values()}) == ({}, {WORK})


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_no_list_of_files_or_redirect_leads_to_another_host(harvest, repository):
    repository.path = "/oai/request"
    with running_repository("127.0.0.2") as other:
        dspace_item(repository, "moved", 6, thesis=(302, {"Location": f"{other.site}/a.pdf"}, b""))
        dspace_item(repository, "listed", 6, thesis=PDF)
        repository.ore["listed"] = repository.ore["listed"].replace(repository.site, other.site)
        assert harvest()[1] == {"moved": "other host", "listed": "other host"}
        assert other.fetched == []


def test_a_repository_that_goes_down_is_taken_up_later(harvest, repository, pecia_command):
    for name in "abc":
        repository.put(name, "Abstract", f"<source>{repository.site}/get?file={name}.pdf</source>")
        repository.files[f"/get?file={name}.pdf"] = PDF
    repository.now, repository.is_down = "2020-02-01T00:00:00Z", lambda: repository.fetched
    stopped = pecia_command("harvest", "theses", repository.url, "--files")
    assert (stopped.exit_code, "later to go on" in stopped.stderr) == (1, True)
    repository.is_down = lambda: False
    assert [one.text for one in harvest()[2].values()] == [WORK] * 3
