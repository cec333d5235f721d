import numpy as np
from lxml import etree, html

from pecia.services.consensus.blocks import Block, endings
from pecia.services.consensus.edition import Edition, Phrase
from pecia.services.consensus.output.files import as_file
from pecia.services.consensus.publication import publish
from pecia.shared.contracts.editions import EditionOptions

BOOK = [
    ("heading", 1, "Dues"),
    ("speaker", 0, "Ann."),
    ("paragraph", 0, "It is de trop here."),
    ("direction", 0, "[Exit.]"),
    ("item", 1, "(c) Salt"),
    ("item", 2, "• Coarse"),
    ("item", 2, "• Fine"),
    ("item", 1, "(d) Wood"),
    ("quotation", 0, "So it was."),
    ("item", 1, "1. One"),
    ("item", 1, "5. Five"),
    ("table-title", 0, "Tolls"),
    ("header-cell", 2, "Tons"),
    ("header-cell", 3, "Pence"),
    ("header-cell", 1, "Salt"),
    ("cell", 3, "4"),
]


def written(kind):
    words, blocks = [], []
    for name, level, text in BOOK:
        blocks.append(Block(len(words), name, level))
        words += [f"{word} " for word in text.split()]
    for at, ending in (endings(blocks) | {len(words) - 1: "\n"}).items():
        words[at] = words[at].rstrip() + ending
    sure, upright = np.ones(len(words), np.float32), np.zeros(len(words), bool)
    edition = Edition(
        words, sure, upright, blocks, [], False, {}, "T", None, "en", [Phrase(4, 6, "fr")]
    )
    return as_file(publish(edition, EditionOptions()), kind, "2000-01-01T00:00:00").content


def test_plain_text_parts_cells_by_tabs_and_keeps_a_speaker_with_the_speech():
    text = written("txt").decode()
    assert "Ann.\nIt is" in text
    assert text.endswith("1. One\n5. Five\n\nTolls\n\tTons\tPence\nSalt\t\t4\n")


def test_html_has_the_element_for_each_kind():
    page = html.fromstring(written("html"))
    assert page.xpath("//p[@class='speaker' or @class='direction']/text()") == ["Ann.", "[Exit.]"]
    assert page.xpath("//span[@lang='fr']/text()") == ["de trop"]
    assert page.xpath("//ol[@type='a'][@start='3']/li/text()") == ["Salt", "Wood"]
    assert page.xpath("//main/ol/li[1]/ul/li/text()") == ["Coarse", "Fine"]
    assert page.xpath("//ul[@class='marked']/li/text()") == ["1. One", "5. Five"]
    assert page.xpath("//blockquote/p/text()") == ["So it was."]
    assert page.xpath("//caption/text()") == ["Tolls"]
    assert [[(cell.get("scope"), cell.text) for cell in row] for row in page.iter("tr")] == [
        [(None, None), ("col", "Tons"), ("col", "Pence")],
        [("row", "Salt"), (None, None), (None, "4")],
    ]


def test_tei_has_the_element_for_each_kind():
    body = etree.fromstring(written("tei")).find(".//{*}body/{*}div")
    names = [etree.QName(one).localname for one in body]
    assert names == ["head", "sp", "stage", "list", "quote", "list", "table"]
    assert body.findtext("{*}sp/{*}p/{*}foreign") == "de trop"
    assert len(body.findall(".//{*}cell[@role='label']")) == 3
