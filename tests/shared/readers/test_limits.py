import gzip
import lzma
import subprocess
import sys

import pytest

import pecia
from pecia import BadInputError
from pecia.shared.contracts.operation import File
from pecia.shared.errors import TooLargeError
from pecia.shared.readers import limits
from tests import samples

BLANK = b" " * limits.MEBIBYTE
ENTITIES = "".join(f'<!ENTITY e{at + 1} "{f"&e{at};" * 10}">' for at in range(9))
DOCTYPE = f'<!DOCTYPE x [<!ENTITY e0 "a">{ENTITIES}]>'.encode()
MEMORY_CAP = 1024 * limits.MEBIBYTE


def nested(depth):
    return samples.zipped({"inner.zip": nested(depth - 1)} if depth > 1 else {"a.txt": "deep"})


def past_the_limits():
    packed = gzip.compress(BLANK) * 2048
    return {
        "big.txt.gz": (packed, "200 times its size"),
        "big.csv.gz": (gzip.compress(b"id,text\n1,") + packed, "200 times its size"),
        "big.xml.gz": (gzip.compress(b"<alto>") + gzip.compress(b"<a/>" * 10**6) * 999, "limit"),
        "tags.xml": (samples.tei_file("<a/>" * 5 * 10**6), "4,000,000 tags"),
        "pages.xml": (samples.alto_file("<Page/>" * 10**6), "100,000 pages"),
        "big.docx": (samples.zipped({"word/document.xml": BLANK * 40}), "200 times its size"),
        "big.parquet": (samples.parquet([{"text": "a" * 10**6}] * 50), "200 times its size"),
        "deep.zip": (nested(limits.MAX_ARCHIVE_DEPTH + 1), "nested over 3 deep"),
        "deep.json": (b"[" * 10**6, "nested over 200 deep"),
        "deep.jsonl": (b'{"text": "a", "b": ' + b"[" * 10**6, "nested over 200 deep"),
        "deep.xml": (samples.tei_file("<div>" * 10**5), "nested over 256 deep"),
        "deep.html": (b"<div>" * 10**5 + b"lost", "nested over 256 deep"),
        "entities.xml": (DOCTYPE + samples.tei_file("&e9;"), "entities expand"),
        "entities.alto": (DOCTYPE + samples.alto_file("&e9;"), "entities expand"),
        "big.tar.gz": (gzip.compress(samples.tarred({"a.txt": BLANK * 40})), "200 times its size"),
        "big.txt.xz": (lzma.compress(BLANK, preset=0) * 99, "200 times its size"),
        "big.odt": (samples.odt_file(BLANK.decode() * 40), "200 times its size"),
        "deep.odt": (samples.odt_file("<p>" * 10**3), "nested over 256 deep"),
        "deep.nxml": (b"<article><front/>" + b"<sec>" * 10**3, "nested over 256 deep"),
        "deep.mets": (b"<mets>" + b"<div>" * 10**3, "nested over 256 deep"),
        "abbyy.xml": (samples.abbyy([[]] * 100_001), "100,000 pages"),
        "pages.mARkdown": (samples.openiti([["a"]] * 100_001), "100,000 pages"),
        "wide.csv": (b"id,text" + b"," * 20_000 + b"\n1,a", "16,384 columns"),
        "pages_djvu.txt": (b"a\f" * 10**6, "100,000 pages"),
    }


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_input_past_a_limit_is_refused_under_a_memory_cap(saved):
    cases = past_the_limits()
    program = f"""
import resource, sys, pecia
resource.setrlimit(resource.RLIMIT_DATA, ({MEMORY_CAP}, -1))
for path in sys.argv[1:]:
    try:
        print(len(pecia.read(path)), "read")
    except pecia.PeciaError as error:
        print(error.http_status, error)
"""
    paths = [saved(name, content) for name, (content, _) in cases.items()]
    command = [sys.executable, "-c", program, *paths]
    said = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    for line, (name, (_, limit)) in zip(said.splitlines(), cases.items(), strict=True):
        assert (line[:3], limit in line) == ("413", True), f"{name}: {line}"


def test_input_just_within_the_limits_of_nesting_is_read(read):
    assert read("a.zip", nested(limits.MAX_ARCHIVE_DEPTH))[0].text == "deep"
    assert (
        read("a.xml", samples.tei_file("<div>" * 250 + "deep" + "</div>" * 250))[0].text == "deep"
    )
    assert read("a.html", "<div>" * 250 + "deep")[0].text == "deep"
    assert read("a.md", ">" * 100 + " deep")[0].text == "deep"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "a" * 2000),
        ("a.jsonl", f'{{"text": "{"a" * 2000}"}}'),
        ("a.csv", "text\n" + "a" * 2000),
    ],
)
def test_one_text_has_a_largest_size(read, monkeypatch, name, content):
    monkeypatch.setattr(limits, "MAX_TEXT_BYTES", 1000)
    with pytest.raises(TooLargeError, match="larger than the limit"):
        read(name, content)


def test_an_upload_has_a_largest_unpacked_size_and_a_file_has_none(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UPLOAD_BYTES", 10_000)
    table = b"text\n" + b"a\n" * 100
    assert len(read("a.csv", table)) == 100
    with pytest.raises(TooLargeError, match="Send it in parts"):
        pecia.read(File(name="a.csv", content=table))


@pytest.mark.parametrize("write", [samples.tei_file, samples.alto_file, samples.page_file])
@pytest.mark.parametrize("declared", ['[<!ENTITY e SYSTEM "{text}">]', 'SYSTEM "{dtd}"'])
def test_xml_never_loads_an_outside_entity(read, saved, write, declared):
    outside = {"text": saved("e.txt", "outside"), "dtd": saved("e.dtd", '<!ENTITY e "outside">')}
    doctype = declared.format(**{name: path.as_uri() for name, path in outside.items()})
    with pytest.raises(BadInputError, match="entities outside the file are never loaded"):
        read("a.xml", f"<!DOCTYPE x {doctype}>".encode() + write("<p>&e;</p>"))


def test_an_archive_writes_nothing(saved, tmp_path, monkeypatch):
    members = {"../up.txt": "a", f"{tmp_path}/absolute.txt": "b"}
    archive = saved("folder/a.zip", samples.zipped(members))
    monkeypatch.chdir(archive.parent)
    assert sorted(one.text for one in pecia.read(archive)) == ["a", "b"]
    assert set(tmp_path.rglob("*")) == {archive.parent, archive}
