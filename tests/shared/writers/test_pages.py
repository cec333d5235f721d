"""hOCR and ALTO, and a corrected scan in either."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

import pecia
from pecia.shared.contracts.operation import File
from pecia.shared.writers.alto import to_alto
from pecia.shared.writers.hocr import to_hocr
from tests import samples

LINES = st.sampled_from(['a <b> & "c"', "hori-", "zon came", "well-known", "שלום"])


def read(content):
    return pecia.read(File(name="a.xml", content=content))[0]


def boxes(document):
    words = document.layout.words
    spans = enumerate(zip(words.starts, words.ends, strict=True))
    return {document.text[a:b]: words.boxes[4 * at : 4 * at + 4] for at, (a, b) in spans}


@pytest.mark.parametrize("write", [to_hocr, to_alto])
@settings(max_examples=25)
@given(st.lists(st.lists(LINES, max_size=5), min_size=1, max_size=3))
def test_what_is_written_reads_back_with_its_boxes(write, book):
    document = read(samples.alto(book))
    etree.fromstring(content := write(document))
    again = read(content)
    assert again.text == document.text
    for part in ("pages", "lines", "words", "blocks"):
        assert getattr(again.layout, part) == getattr(document.layout, part)


SCAN = [["A miller has taught his gooseto ring", "the yar d bell when ever a cart comes"]]
CLEAN = "A miller has taught his goose to ring the yard bell whenever a cart comes"


@pytest.mark.parametrize("name", ["mended.hocr", "mended.xml"])
def test_a_corrected_scan_keeps_its_boxes(pecia_command, saved, tmp_path, name):
    files = saved("scan.hocr", samples.hocr(SCAN)), saved("clean.txt", CLEAN)
    assert pecia_command("align", *files, "--corrected", tmp_path / name).exit_code == 0
    [mended] = pecia.read(tmp_path / name)
    found = boxes(mended)
    assert mended.text.split() == CLEAN.split()
    assert (found["miller"], found["yard"]) == ([20, 0, 60, 20], [40, 20, 50, 20])
    assert (found["goose"][0], found["to"][0] + found["to"][2]) == (240, 310)


def test_every_interface_corrects_a_scan_and_a_word_joined_over_two_lines_stays_on_both(client):
    scan = read(
        samples.alto(
            [["A miller has taught his goose to ring the yard bell when", "ever a cart comes"]]
        )
    )
    reply = client.align(scan.text, CLEAN, layout=scan.layout, corrected_format="alto")
    mended = read(reply.corrected_file.content)
    assert (mended.text, boxes(mended)["ever"]) == (CLEAN, [0, 20, 40, 20])
