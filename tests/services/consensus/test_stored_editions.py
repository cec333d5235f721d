import io
import zipfile

import httpx
import pytest

from pecia import BadInputError, ConflictError, NotFoundError
from pecia.shared.caller import Caller, acting_as
from tests.invented import misread, prose
from tests.printing import editions_of, novel, witnesses_of

TEXT = novel()
WITNESSES = witnesses_of(editions_of(TEXT, 4), rate=0.005)
CAPTION = "THE FERRY AT DUSK"


def made(client, **fields):
    return client.wait(client.create_edition(**fields)).summary["edition"]


def text_of(client, edition):
    return client.download_edition(edition, format="txt").content.decode()


def words_of(client, edition):
    return [word for block in client.each_block(edition, page_size=7) for word in block.words]


def illustrated():
    editions = editions_of(TEXT)
    lines = editions[0][1].split("\n")
    at = next(n for n in range(4, 20) if lines[n][:1].islower() and lines[n - 1][-1:].isalpha())
    editions[0][1] = "\n".join([*lines[:at], "", CAPTION, "", *lines[at:]])
    return witnesses_of(editions, rate=0.005)


def test_an_edition_is_made_reviewed_rebuilt_and_downloaded(client):
    edition = made(client, documents=WITNESSES[:2], title="Salt", language="la")
    first = client.get_edition(edition)
    assert (first.title, first.summary.language, first.build) == ("Salt", "la", 1)
    assert [one.title for one in first.summary.chapters] == [f"CHAPTER {n}" for n in (1, 2, 3)]
    assert "".join(words_of(client, edition)) == text_of(client, edition)

    doubts = list(client.each_doubt(edition, page_size=3))
    assert len(doubts) == first.summary.doubts > 3
    assert [one.confidence for one in doubts] == sorted(one.confidence for one in doubts)
    assert {reading.witness for reading in doubts[0].readings} == {"a", "b"}
    assert all(reading.label for reading in doubts[0].readings)
    correction = client.correct_edition(edition, doubts[0].word, text="Quixote", build=1)
    assert client.get_word(edition, doubts[0].word).correction == correction.id
    assert client.list_doubts(edition).total == len(doubts) - 1

    client.wait(client.rebuild_edition(edition, documents=WITNESSES[2:]))
    again = client.get_edition(edition)
    assert (again.title, again.build, len(again.summary.witnesses)) == ("Salt", 2, 4)
    pairs = zip(TEXT.split(), text_of(client, edition).split(), strict=True)
    assert [ours for true, ours in pairs if true != ours] == ["Quixote"]
    with pytest.raises(ConflictError, match="rebuilt"):
        client.correct_edition(edition, 5, text="late", build=1)

    book = client.download_edition(edition)
    assert (book.name, book.media_type) == ("salt.epub", "application/epub+zip")
    archive = zipfile.ZipFile(io.BytesIO(book.content))
    assert any(b"Quixote" in archive.read(name) for name in archive.namelist())

    client.delete_correction(edition, correction.id)
    assert text_of(client, edition) == TEXT
    assert {one.kind for one in client.each_omission(edition, witness="a")} == {"header"}
    assert [one.id for one in client.each_edition()] == [edition]
    client.delete_edition(edition)
    with pytest.raises(NotFoundError):
        client.get_edition(edition)


def test_a_correction_waits_while_its_passage_is_missing(database, local):
    editions = editions_of(TEXT, 2)
    del editions[1][2]
    edition = made(local, documents=witnesses_of(editions, rate=0))
    blocks = local.each_block(edition)
    numbers = (block.word + at for block in blocks for at in range(len(block.words)))
    lacking = [
        n
        for n in list(numbers)[::20]
        if None in [one.text for one in local.get_word(edition, n).word.readings]
    ]
    local.correct_edition(edition, lacking[len(lacking) // 2], text="Quixote")
    corrected = text_of(local, edition)

    local.wait(local.rebuild_edition(edition, remove=["a"]))
    assert [one.word for one in local.each_correction(edition)] == [None]
    assert "Quixote" not in text_of(local, edition)
    local.wait(local.rebuild_edition(edition, documents=witnesses_of(editions, rate=0)))
    assert text_of(local, edition) == corrected


def test_a_reviewer_chooses_confirms_and_strikes_out(local):
    edition = made(local, documents=WITNESSES[:2])
    first, second, *_ = local.each_doubt(edition)
    other = next(one for one in first.readings if one.text != first.text)
    assert local.correct_edition(edition, first.word, witness=other.witness).text == other.text
    assert local.correct_edition(edition, second.word).text == second.text
    assert not {first.word, second.word} & {one.word for one in local.each_doubt(edition)}

    before = text_of(local, edition).split("\n\n")
    block = local.list_blocks(edition).blocks[2]
    local.correct_edition(edition, block.word, words=len(block.words), text="")
    assert text_of(local, edition).split("\n\n") == before[:2] + before[3:]
    with pytest.raises(BadInputError, match="numbered 0 to"):
        local.correct_edition(edition, 10**6, text="far")


def test_a_description_stays_with_its_figure(local):
    edition = made(local, documents=illustrated())
    [figure] = local.each_figure(edition)
    assert (figure.caption, figure.label) == (CAPTION, "2")
    assert CAPTION not in text_of(local, edition)
    local.describe_figure(edition, figure.id, description="A flat boat on still water.")
    local.wait(local.rebuild_edition(edition, documents=WITNESSES[3:], prefer="d"))
    assert b"A flat boat" in local.download_edition(edition, format="html").content


def test_the_source_of_page_numbers_changes_without_a_build(local):
    edition = made(local, documents=WITNESSES)
    changed = local.update_edition(edition, pages_from="c", author="N. N.")
    assert (changed.summary.pages_from, changed.summary.author, changed.build) == ("c", "N. N.", 1)
    assert b'aria-label="201"' in local.download_edition(edition, format="html").content
    with pytest.raises(BadInputError, match="a, b, c, d"):
        local.update_edition(edition, pages_from="z")


def test_a_deleted_document_leaves_the_edition_and_a_deleted_collection_takes_it(database, local):
    local.add("shelf", WITNESSES)
    edition = made(local, collection="shelf", ids=["a", "b", "c"])
    text = text_of(local, edition)
    local.wait(local.delete_document("shelf", "b", force=True))
    assert {one.name for one in local.get_edition(edition).summary.witnesses} == {"a", "c"}
    local.wait(local.delete_documents("shelf", ["a", "c"], force=True))
    assert text_of(local, edition) == text
    assert local.download_edition(edition).content
    local.wait(local.delete_collection("shelf", force=True))
    assert not list(local.each_edition())


def test_a_family_and_a_cluster_become_editions(local):
    passage = prose(1, 8)
    copies = [misread(passage, 0.01, seed) for seed in range(5)]
    local.add("verses", [{"id": str(at), "text": text} for at, text in enumerate(copies)])
    local.wait(local.cluster_collection("verses"))
    assert text_of(local, made(local, collection="verses", cluster=1)) == passage + "\n"

    papers = [f"{prose(10 + at)} {text} {prose(20 + at)}" for at, text in enumerate(copies)]
    local.add("papers", [{"id": str(at), "text": text} for at, text in enumerate(papers)])
    local.wait(local.find_in_collection("papers"))
    family = local.list_families("papers").families[0].id
    assert passage[:-1] in text_of(local, made(local, collection="papers", family=family))


def test_one_stored_scan_finds_its_other_copies(client):
    others = {
        "works": novel(7, 4) + WITNESSES[1]["text"] + novel(8, 4),
        "review": prose(3) + TEXT[500:800] + prose(4),
        "stranger": novel(9),
    }
    shelf = [WITNESSES[0], *WITNESSES[2:], *({"id": n, "text": t} for n, t in others.items())]
    client.add("shelf", shelf)
    edition = made(client, collection="shelf", copies_of="a")
    names = [one.name.partition("[")[0] for one in client.get_edition(edition).summary.witnesses]
    assert sorted(names) == ["a", "c", "d", "works"]
    assert text_of(client, edition) == TEXT
    assert len(client.score_copies(edition).scores) == 4


def test_a_key_sees_only_the_editions_of_its_collections_and_its_own(local):
    local.add("shelf", WITNESSES[:1])
    shelved, uploaded = made(local, collection="shelf", ids=["a"]), made(local, texts=[TEXT])
    with acting_as(Caller(key="one", collections=("other",))):
        own = made(local, texts=[TEXT])
        assert [one.id for one in local.each_edition()] == [own]
        for edition in (shelved, uploaded):
            with pytest.raises(NotFoundError):
                local.download_edition(edition)
    with acting_as(Caller(key="two", collections=("shelf",))):
        assert [one.id for one in local.each_edition()] == [shelved]


def test_copies_rank_by_their_quality_and_strangers_last(local):
    edition = made(local, documents=WITNESSES)
    texts = {"poor": misread(TEXT, 0.1), "good": misread(TEXT, 0.01), "other": novel(9)}
    texts["half"] = TEXT[: len(TEXT) // 2]
    documents = [{"id": name, "text": text} for name, text in texts.items()]
    scores = {one.name: one for one in local.score_copies(edition, documents=documents).scores}
    assert list(scores) == ["good", "poor", "half", "other"]
    assert scores["half"].bits_per_character > scores["good"].bits_per_character
    assert scores["half"].coverage == pytest.approx(0.5, abs=0.02)
    assert scores["other"].bits == 0


def test_a_failed_build_leaves_the_edition_as_it_was(local):
    with pytest.raises(BadInputError, match="too little in common"):
        made(local, texts=[novel(1), novel(2)])
    assert not list(local.each_edition())
    edition = made(local, documents=WITNESSES[:1])
    with pytest.raises(BadInputError, match="no witnesses"):
        local.wait(local.rebuild_edition(edition, remove=["a"]))
    with pytest.raises(ConflictError, match="another witness named"):
        local.wait(local.rebuild_edition(edition, documents=[{"id": "a", "text": TEXT}]))
    assert local.get_edition(edition).build == 1


def test_uploaded_pages_end_in_a_download(server):
    files = [
        ("files", (f"{one['id']}/page-{number}.txt", page))
        for one in WITNESSES
        for number, page in reversed(list(enumerate(one["text"].split("\f"), 7)))
    ]
    with httpx.Client(base_url=server.rest, timeout=60) as http:
        reply = http.post("/v1/editions", files=files, data={"title": "Salt"})
        assert reply.status_code == 202
        job = http.get(reply.headers["location"], params={"wait": 50}).json()
        assert job["summary"]["witnesses"] == 4
        assert http.get(job["summary"]["download"], params={"format": "txt"}).text == TEXT
        assert http.post("/v1/editions", json={}).status_code == 422
