import textwrap

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pecia.services.alignment.deposits.stretches import as_rows, covered_before, mask_of
from tests.invented import prose

LICENCE = (
    "This article is distributed under the terms of the Wrackham Public Licence, which permits "
    "use and reproduction in any medium, provided the original author is credited."
)
DECLARATION = (
    "Hiermit erkläre ich, dass ich die vorliegende Arbeit ohne fremde Hilfe geschrieben habe. "
    "Alle Stellen, die aus anderen Werken stammen, sind als solche kenntlich gemacht. "
    "Die Arbeit lag noch keiner anderen Stelle vor."
)
# In no language whose notices are known.
COVER = "Ollscoil Wrackham\nRoinn na Staire Áitiúla\nTráchtas le haghaidh céime\nBaile Wrackham"
STYLES = {
    "apa": [
        "Ashcombe, M. (1911). Field methods for the parish naturalist. Harbour Press.",
        "Pellow, T., & Quill, H. (1924). Counting out of doors. County Survey, 14(2), 101–133.",
    ],
    "ieee": [
        "[1] M. Ashcombe, Field methods for the parish naturalist. Wrackham: Harbour, 1911.",
        "[2] T. Pellow and H. Quill, “Counting out of doors,” Survey, vol. 14, pp. 101–133, 1924.",
    ],
    "mla": [
        "Ashcombe, Mary. Field Methods for the Parish Naturalist. Harbour, 1911.",
        "Pellow, Thomas, and Hugh Quill. “Counting Out of Doors.” Survey, vol. 14, 1924, pp. 1–33.",
    ],
    "vancouver": [
        "1. Ashcombe M. Field methods for the parish naturalist. Wrackham: Harbour; 1911.",
        "2. Pellow T, Quill H. Counting and measuring out of doors. Surv. 1924;14(2):101-33.",
    ],
    "gost": [
        "1. Ольхин М. П. Полевые методы приходского натуралиста. М.: Гавань, 1911. 240 с.",
        "2. Перов Т. А. Счёт и измерение под открытым небом // Уезд. 1924. № 2. С. 101–133.",
    ],
    "gb": [
        "[1] 王明. 乡村博物学田野方法与记录[M]. 上海: 海港出版社, 1911.",
        "[2] 李华, 张伟. 户外计数与测量的若干问题[J]. 县志学报, 1924, 14(2): 101-133.",
    ],
}


def text(*paragraphs):
    return "\n\n".join(paragraphs)


def left_out(check):
    return {one.kind for one in check.left_out if one.shared_letters}


@pytest.mark.parametrize("style", STYLES)
def test_references_are_listed_apart_without_any_heading(holding, style):
    listed = [textwrap.fill(one, 60) for one in STYLES[style]]
    check = holding({"held": text(prose("held"), *listed)}).check(
        "library", text(prose("own"), *listed)
    )
    assert (check.verdict, check.coverage, check.sources) == ("new", 0, [])
    [apart] = check.left_out
    assert (apart.kind, apart.examples) == ("references", ["held"])
    assert 0.04 < check.total_coverage < 0.2


def test_a_heading_does_not_hide_the_chapter_after_it(holding):
    chapter = prose("chapter").replace(". ", " (Pellow & Quill, 1924; Varley et al., 1931). ")
    library = holding({"held": text(prose("held"), chapter)})
    for listed in ([], STYLES["apa"]):
        check = library.check(
            "library", text(prose("own"), "References", *listed, chapter, *listed)
        )
        assert check.verdict == "review"
        assert check.coverage == pytest.approx(len(chapter) / len(chapter + prose("own")), abs=0.03)


def test_prose_that_is_set_like_references_still_counts(holding):
    sentences = prose("held").split(". ")
    dressed = [f"Quill, H., & Pellow, T. (1924). {one}. Survey, 14(2), 1-9." for one in sentences]
    check = holding({"held": prose("held")}).check("library", text(prose("own"), *dressed))
    assert [source.document for source in check.sources] == ["held"]
    assert check.verdict == "review"


def test_a_bibliography_by_itself_is_checked_whole(holding):
    listed = text(*(entry for style in STYLES.values() for entry in style))
    assert holding({"held": listed}).check("library", listed).verdict == "duplicate"


@pytest.mark.parametrize("page_break", ["\f", "\n"])
def test_running_footers_are_left_out_and_break_no_copy(holding, page_break):
    def paged(body, height):
        lines = textwrap.wrap(body, 70)
        footer = (
            "Transactions of the Wrackham and District Field Club, new series, printed for members"
        )
        pages = ("\n".join(lines[at : at + height]) for at in range(0, len(lines), height))
        return page_break.join(f"{page}\n{footer}\n{at}" for at, page in enumerate(pages, 1))

    library = holding({"held": paged(prose("held", 60), 15)})
    check = library.check("library", paged(prose("own", 60), 15))
    assert (check.verdict, check.sources, left_out(check)) == ("new", [], {"furniture"})
    for copy in (paged(prose("held", 60), 19), prose("held", 60)):
        check = library.check("library", copy)
        assert (check.verdict, check.identical) == ("duplicate", False)
        assert check.coverage > 0.99


@pytest.mark.parametrize(
    ("template", "holders"),
    [(LICENCE, 1), (DECLARATION, 3), (COVER, 4)],
    ids=["licence", "declaration", "cover"],
)
def test_a_template_is_learned_and_the_copy_beside_it_still_counts(holding, template, holders):
    library = holding({f"held {at}": text(template, prose(at, 40)) for at in range(holders)})
    check = library.check("library", text(template, prose("own")))
    assert (check.verdict, check.sources, left_out(check)) == ("new", [], {"template"})
    copied = prose(0, 8)
    deposit = text(template, copied)
    [source] = library.check("library", deposit).sources
    [match] = source.matches
    assert deposit[match.a.start : match.a.end] == copied
    assert text(template, prose(0, 40))[match.b.start : match.b.end] == copied


def test_templates_follow_adds_and_deletes(holding):
    closing = prose("closing", 3)
    library = holding({f"held {at}": text(prose(at, 40), closing) for at in range(6)})
    deposit = text(prose("own"), closing)
    assert not library.check("library", deposit).sources
    library.add("library", [{"id": "origin", "text": text(prose("a"), closing, prose("b"))}])
    assert len(library.check("library", deposit).sources) == 7
    library.delete_documents("library", ["origin"])
    assert not library.check("library", deposit).sources
    library.delete_documents("library", [f"held {at}" for at in range(4)])
    assert len(library.check("library", deposit).sources) == 2


def test_prose_that_many_have_copied_still_counts(holding):
    copied = prose("copied", 8)
    library = holding(
        {f"essay {at}": text(LICENCE, prose(at), copied, prose(-at - 1)) for at in range(30)}
    )
    for deposit in (text(LICENCE, copied, prose("own")), text(prose("own"), copied, prose("more"))):
        check = library.check("library", deposit)
        assert (check.verdict, len(check.sources)) == ("review", 30)


@pytest.mark.parametrize("holders", [1, 6])
def test_prose_about_licences_is_no_licence(holding, holders):
    about = (
        "Most authors whom we asked had never read the licence that their publisher offered. Few "
        "knew that copyright had passed from them, or that permission was needed to reproduce a "
        "figure. One thought that all work licensed under Creative Commons terms belonged to the "
        "library. Another had signed away his rights in a thesis, and regretted the agreement."
    )
    library = holding(
        {f"held {at}": text(prose(at), about, prose(-at - 1)) for at in range(holders)}
    )
    check = library.check("library", text(prose("own", 10), about, prose("more", 10)))
    assert (check.verdict, check.left_out) == ("review", [])


def test_the_words_of_a_licence_cannot_be_put_into_a_copy(holding):
    salted = prose("held").replace(". ", ", all rights reserved. ")
    check = holding({"held": prose("held", 60)}).check("library", salted)
    assert (check.verdict, check.left_out) == ("review", [])


def test_a_stock_phrase_is_no_source_but_a_patchwork_of_them_is(holding):
    library = holding({f"held {at}": prose(at) for at in range(8)})
    pieces = [" ".join(prose(at).split()[32:43]).replace(".", "").lower() for at in range(8)]
    one = f"{prose('own')[:-1]} {pieces[0]} {prose('more').lower()}"
    assert not library.check("library", one).sources
    assert library.check("library", one, min_length=40).sources
    check = library.check(
        "library", f"{prose('own')[:-1]} {' '.join(pieces)} {prose('more').lower()}"
    )
    assert (check.verdict, len(check.sources)) == ("review", 8)


@given(st.lists(st.tuples(st.integers(0, 40), st.integers(1, 9))))
def test_covered_places_are_counted_as_a_mask_counts_them(stretches):
    spans = as_rows((start, start + size) for start, size in stretches)
    expected = np.append(0, mask_of(spans, 50).cumsum())
    assert covered_before(spans, np.arange(51)).tolist() == expected.tolist()
