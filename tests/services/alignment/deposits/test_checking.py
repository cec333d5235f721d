import httpx
import pytest

from pecia import BadInputError, Client
from pecia.shared.contracts.operation import File
from tests.invented import misread, prose

THESIS, BOOK = prose("thesis", 60), prose("book", 1500)
HELD = [
    {"id": "thesis", "text": THESIS, "series": "theses", "date": "2019"},
    {"id": "book", "text": BOOK},
    *({"id": f"other {seed}", "text": prose(seed, 40)} for seed in range(30)),
]


def sentences(text, first, last):
    return ". ".join(text.split(". ")[first:last]).rstrip(".") + "."


def revised(text, every):
    words = text.split()
    words[::every] = (prose("revision", len(words)).split())[: len(words[::every])]
    return " ".join(words)


@pytest.fixture
def library(context):
    client = Client(transport=context)
    client.add("library", HELD)
    return client


def relations(check):
    return [(source.document, source.relation) for source in check.sources]


@pytest.mark.parametrize("noise", [0, 0.05, 0.1])
def test_each_relation_holds_under_noise(library, noise):
    deposits = {
        "duplicate": THESIS,
        "version": revised(THESIS, 20),
        "contains": f"{prose('before', 50)} {THESIS} {prose('after', 50)}",
        "contained": sentences(THESIS, 10, 30),
        "quotes": f"{prose('before', 50)} {sentences(THESIS, 10, 13)} {prose('after', 50)}",
    }
    for relation, text in deposits.items():
        assert relations(library.check("library", misread(text, noise))) == [("thesis", relation)]
    extended = misread(f"{THESIS} {prose('appendix', 12)}", noise)
    assert relations(library.check("library", extended)) == [("thesis", "version")]
    for seed in range(10):
        check = library.check("library", misread(prose(f"new {seed}", 60), noise))
        assert (check.sources, check.coverage) == ([], 0)


def test_matches_and_coverage_are_given_on_each_interface(client):
    client.add("library", HELD)
    quoted, own = sentences(THESIS, 20, 35), prose("own", 15)
    text = f"😀 {own} {quoted}"
    check = client.check("library", text, id="essay")
    [source] = check.sources
    [match] = source.matches
    assert (check.id, match.a.document, match.b.document, source.date) == (
        "essay",
        "essay",
        "thesis",
        "2019",
    )
    assert text[match.a.start : match.a.end] == THESIS[match.b.start : match.b.end] == quoted
    assert check.coverage == source.coverage == pytest.approx(len(quoted) / len(text), abs=0.01)
    assert source.source_coverage == pytest.approx(len(quoted) / len(THESIS), abs=0.01)
    upload = File(name="thesis.html", content=f"<p>{THESIS}</p>".encode())
    assert relations(client.check("library", files=[upload])) == [("thesis", "duplicate")]
    job = client.wait(
        client.submit_check("library", [{"id": "essay", "text": text}], files=[upload])
    )
    assert job.summary == {"deposits": 2, "with_sources": 2, "quotes": 1, "duplicate": 1}
    assert [row["document"] for row in client.each_result(job.id)] == ["thesis", "thesis"]
    with pytest.raises(BadInputError, match="text"):
        client.check("library")


def test_neighbouring_quotations_from_far_parts_of_a_book_are_all_found(library):
    quotations = [sentences(BOOK, first, first + 2) for first in range(100, 1500, 170)]
    text = " ".join([prose("essay", 5), *quotations])
    [source] = library.check("library", text).sources
    for match, quotation in zip(source.matches, quotations, strict=True):
        assert quotation in BOOK[match.b.start : match.b.end]


def test_a_whole_book_is_one_match(library):
    [source] = library.check("library", misread(BOOK, 0.05)).sources
    assert (source.document, source.relation, len(source.matches)) == ("book", "duplicate", 1)


def test_chinese_is_checked_like_any_script(library):
    text = "".join(
        chr(0x4E00 + int.from_bytes(word.encode()) % 2999) for word in BOOK.split()[:900]
    )
    library.add("library", [{"id": "chinese", "text": text}])
    assert relations(library.check("library", misread(text, 0.05))) == [("chinese", "duplicate")]
    assert relations(library.check("library", text[300:330])) == [("chinese", "contained")]


def test_sources_can_be_left_out(library):
    assert library.check("library", THESIS, id="thesis").sources
    assert not library.check("library", THESIS, id="thesis", exclude_self=True).sources
    assert not library.check("library", THESIS, exclude=["thesis"]).sources
    assert not library.check("library", THESIS, date_from="2020").sources
    notice = sentences(THESIS, 0, 4)
    text = f"{notice} {prose('own')}"
    assert library.check("library", text).sources
    assert not library.check("library", text, boilerplate=[notice]).sources
    assert not library.check("library", text, min_length=len(notice) + 20).sources
    assert relations(library.check("library", THESIS, boilerplate=[notice])) == [
        ("thesis", "duplicate")
    ]


def test_a_much_copied_passage_hides_neither_the_duplicate_nor_a_rare_source(library):
    notice, rare = prose("notice", 8), sentences(THESIS, 5, 9)
    copies = [
        {"id": f"copy {at}", "text": f"{notice} {prose(f'copy {at}', 6)}"} for at in range(300)
    ]
    library.add("library", copies)
    check = library.check("library", copies[170]["text"], copies=10)
    assert (check.sources[0].document, check.sources[0].relation) == ("copy 170", "duplicate")
    assert "more than 10 copies" in check.note
    assert ("thesis", "quotes") in relations(
        library.check("library", f"{notice} {rare}", copies=10)
    )
    assert len(library.check("library", notice, copies=1000).sources) == 300


def test_a_deposit_without_text_is_not_called_new(library):
    assert "no text" in library.check("library", " \f ").note


def test_matches_name_their_pages_on_both_sides(library):
    library.add("library", [{"id": "paged", "text": f"{prose('one')}\f{prose('two')}"}])
    [source] = library.check("library", f"\f\f{prose('two')}").sources
    [match] = source.matches
    assert [[place.page for place in side.places] for side in (match.a, match.b)] == [[3], [2]]


def test_a_deleted_source_leaves_a_jobs_results(library):
    job = library.wait(library.submit_check("library", [{"id": "new", "text": THESIS}]))
    assert len(list(library.each_result(job.id))) == 1
    library.delete_document("library", "thesis")
    assert list(library.each_result(job.id)) == []


def test_the_fixed_route_takes_text_or_an_upload(server):
    with Client(server.rest) as client:
        client.add("library", HELD[:1])
    address = f"{server.rest}/v1/collections/library/check"
    for sent in (
        {"json": {"text": THESIS}},
        {"files": {"file": ("a.txt", THESIS.encode("utf-16"))}},
    ):
        assert httpx.post(address, **sent).json()["sources"][0]["relation"] == "duplicate"
    refused = httpx.post(address, json={"text": THESIS, "exclude_self": True})
    assert (refused.status_code, refused.json()["field"]) == (422, "exclude_self")


def test_paraphrase_adds_a_source_that_is_only_reworded(library):
    reworded = " ".join(
        " ".join(misread(word, 1) if at % 3 == 2 else word for at, word in enumerate(one.split()))
        + "."
        for one in THESIS.split(". ")[::-3]
    )
    [source] = library.check("library", reworded, paraphrase=True, preset="verbatim").sources
    assert (source.document, source.matches, source.paraphrase.reused) == ("thesis", [], True)
    assert not library.check("library", prose("new"), paraphrase=True).sources


@pytest.mark.parametrize(
    "text", ["Yes, sir.", "a" * 200_000, "No work, no pay.\n" * 10_000], ids=len
)
def test_a_copy_is_found_however_short_or_repetitive(library, text):
    library.add("library", [{"id": "odd", "text": text}, {"id": "longer", "text": f"b {text}"}])
    assert relations(library.check("library", text.upper()))[0] == ("odd", "duplicate")
