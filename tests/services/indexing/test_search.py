import httpx
import pytest

from pecia import BadInputError, Client
from pecia.shared.errors import NotFoundError
from tests.invented import misread, prose

LINE = "The harbour lamp went out before the fishing boats came home."
OLD_LINE = "The harbor lampe wente out before the fisshing botes cam home."
PAPERS = [
    {"id": "herald", "text": f"{prose(1)} {LINE} {prose(2)}", "series": "Herald", "date": "1850"},
    {"id": "times", "text": f"😀 {prose(3)} {OLD_LINE}", "series": "Times", "date": "1851-03-01"},
    {"id": "post", "text": f"{LINE.upper()} {prose(4)} A harbour-lamp!", "date": "1851", "page": 2},
    {"id": "empty", "text": ""},
    *({"id": f"other {seed}", "text": prose(seed)} for seed in range(10, 40)),
]
TEXTS = {paper["id"]: paper["text"] for paper in PAPERS}


@pytest.fixture
def local(context):
    client = Client(transport=context)
    client.add("papers", PAPERS)
    return client


def found(reply):
    return [hit.document for hit in reply.hits]


def test_every_query_is_answered_on_each_interface(client):
    client.add("papers", PAPERS)
    hits = client.search("papers", "harbovr lamp wnet out befor the fishing boats", limit=3).hits
    assert {hit.document for hit in hits[:2]} == {"herald", "post"}
    assert (hits[2].document, hits[2].series, hits[2].date) == ("times", "Times", "1851-03-01")
    for hit in hits:
        text = TEXTS[hit.document]
        assert hit.text == text[hit.start : hit.end]
        assert hit.snippet.text == text[hit.snippet.start : hit.snippet.end]
        assert "out before the fis" in hit.text.lower()
    lines = list(client.each_occurrence("papers", "harbour lamp", page_size=2))
    assert [line.text for line in lines] == ["harbour lamp", "HARBOUR LAMP", "harbour-lamp"]
    years = client.frequency("papers", "harbour lamp").years
    assert [(one.year, one.count, one.documents, one.all_documents) for one in years] == [
        (1850, 1, 1, 1),
        (1851, 2, 1, 2),
        (None, 0, 0, 31),
    ]
    counted = client.ngrams("papers", "harbour lamp", document="post")
    assert (counted.count, counted.documents, counted.document_count) == (3, 2, 2)
    assert client.wait(client.merge_index("papers")).summary["documents"] == len(PAPERS)
    assert client.get_index("papers").segments == 1


@pytest.mark.parametrize("method", ["tolerant", "likelihood"])
def test_a_misread_line_finds_its_document(local, method):
    for seed in range(10, 25):
        text = TEXTS[f"other {seed}"]
        hit = local.search("papers", misread(text[500:560], 0.12, seed), method=method).hits[0]
        assert hit.document == f"other {seed}"
        assert 485 <= hit.start < 520 < 540 < hit.end <= 575


def test_a_version_that_rewords_the_line_is_found_by_its_surroundings(local):
    reworded = TEXTS["herald"].replace(LINE, "The beacon failed ere the fishers had come back.")
    local.add("papers", [{"id": "reworded", "text": reworded}])
    hits = local.search("papers", LINE).hits
    assert {hit.document for hit in hits} == {"herald", "times", "post", "reworded"}
    [lifted] = (hit for hit in hits if hit.document == "reworded")
    assert lifted.fit < 0.5 < lifted.score < hits[0].score


@pytest.mark.parametrize(
    ("line", "query"),
    [
        ("Ἐν ἀρχῇ ἦν ὁ λόγος καὶ ὁ λόγος ἦν πρὸς τὸν θεόν", "ο λογος ιν προς τον θεον"),
        ("בְּרֵאשִׁית בָּרָא אֱלֹהִים אֵת הַשָּׁמַיִם וְאֵת הָאָרֶץ", "ברא אלוהים את השמים"),
        ("學而時習之，不亦說乎？有朋自遠方來，不亦樂乎？", "有朋从远方来"),
        ("𐌰𐍄𐍄𐌰 𐌿𐌽𐍃𐌰𐍂 𐌸𐌿 𐌹𐌽 𐌷𐌹𐌼𐌹𐌽𐌰𐌼", "𐌿𐌽𐍃𐌰𐍂 𐌸𐌿 𐌹𐌽 𐌷𐌹𐌼𐌽𐌰𐌼"),
    ],
)
def test_any_script_is_searched(local, line, query):
    local.add("papers", [{"id": "script", "text": f"{prose(5)} {line} {prose(6)}"}])
    [hit] = local.search("papers", query).hits
    assert hit.document == "script"
    assert hit.text in line
    assert local.ngrams("papers", line).count == 1


def test_phrase_folds_and_exact_tells_apart_what_folding_merges(context):
    client = Client(transport=context)
    texts = ["le côté droit", "Le Côté\ndroit", "le cote droit", "le co\u0302te\u0301 droit"]
    client.add("papers", [{"id": str(at), "text": text} for at, text in enumerate(texts)])
    assert found(client.search("papers", "côté droit", method="phrase")) == ["0", "1", "2", "3"]
    assert found(client.search("papers", "côté droit", method="exact")) == ["0", "1", "3"]
    assert found(client.search("papers", "Côté", method="exact", match_case=True)) == ["1"]
    assert client.concordance("papers", "roi").total == 0
    assert client.concordance("papers", "roi", whole_words=False).total == 4


@pytest.mark.parametrize("method", ["tolerant", "likelihood", "phrase", "exact"])
def test_filters_hold_for_every_method(local, method):
    def first(**wanted):
        return found(local.search("papers", "out before the", method=method, **wanted))

    assert first(series=["Times"]) == ["times"]
    assert sorted(first(date_from="1851")) == ["post", "times"]
    assert first(where={"page": "2"}) == ["post"]
    assert first(date_to="1700") == []
    local.add("papers", [PAPERS[0] | {"date": "1699"}], replace=True)
    assert first(date_to="1700") == ["herald"]


def test_an_empty_answer_says_why(local):
    assert "no letters" in local.search("papers", "?!").note
    assert "filter" in local.search("papers", LINE, series=["none"]).note
    assert "Nothing is like it" in local.search("papers", "水水水水").note
    assert "inside longer words" in local.concordance("papers", "arbour").note
    local.create_collection("new")
    for method in ("tolerant", "likelihood", "phrase", "exact"):
        assert "no documents" in local.search("new", LINE, method=method).note


def test_bad_queries_name_their_field(client):
    client.add("papers", PAPERS[:1])
    with pytest.raises(NotFoundError, match="collection"):
        client.search("nowhere", "a")
    with pytest.raises(BadInputError, match="match_case"):
        client.search("papers", "a", match_case=True)
    with pytest.raises(BadInputError, match="q"):
        client.search("papers", "ﷺ" * 1000)
    with pytest.raises(BadInputError, match="page_token"):
        client.concordance("papers", "a", page_token="x")
    with pytest.raises(NotFoundError, match="document"):
        client.ngrams("papers", "a", document="nothing")


def test_the_fixed_route_gives_hits_and_problems(server):
    with Client(server.rest) as client:
        client.add("papers", PAPERS)
    address = f"{server.rest}/v1/collections/papers/search"
    assert (
        httpx.get(address, params={"q": OLD_LINE, "limit": 1}).json()["hits"][0]["document"]
        == "times"
    )
    refused = httpx.get(address, params={"q": LINE, "limit": 0})
    assert (refused.status_code, refused.json()["field"]) == (422, "limit")
