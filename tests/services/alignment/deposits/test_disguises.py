import textwrap
from pathlib import Path

import pytest

from pecia import File
from tests import samples
from tests.invented import prose

TEXTS = Path(__file__).parents[3] / "accuracy" / "texts"
ENGLISH, RUSSIAN, CHINESE, ARABIC = (
    (TEXTS / f"{name}.txt").read_text("utf-8")
    for name in ("english", "russian", "chinese", "arabic")
)
GREEK = (
    "Ο μυλωνάς του χωριού κατέβηκε το πρωί στο ποτάμι και βρήκε τον τροχό σπασμένο. Όλο το "
    "χωριό μαζεύτηκε στο γεφύρι, ο ένας μετά τον άλλο, για να δει το νερό που ανέβαινε."
)
HELD = prose("held", 12)
WORDS = HELD.split()


def swapped(text, these, those):
    return text.translate(str.maketrans(these, those))


def flags(check):
    return [(flag.kind, flag.serious) for flag in check.flags]


DISGUISED = {
    "cyrillic": (ENGLISH, swapped(ENGLISH, "aeopcxyis", "аеорсхуіѕ"), "look-alike-letters"),
    "greek": (ENGLISH, swapped(ENGLISH, "oavT", "οανΤ"), "look-alike-letters"),
    "mathematical": (ENGLISH, swapped(ENGLISH, "ae", "𝖺𝖾"), "look-alike-letters"),
    "latin in russian": (RUSSIAN, swapped(RUSSIAN, "аеорсху", "aeopcxy"), "look-alike-letters"),
    "latin in greek": (GREEK, swapped(GREEK, "ον", "ov"), "look-alike-letters"),
    "no width": (ENGLISH, "\u200b".join(ENGLISH), "invisible-characters"),
    "soft hyphens": (ENGLISH, "\xad".join(ENGLISH), "invisible-characters"),
    "blank letters": (ENGLISH, ENGLISH.replace(" ", "\u3164"), "invisible-characters"),
    "backwards": (HELD, f"\u202e{HELD[::-1]}\u202c", "invisible-characters"),
    "chinese": (CHINESE, "\u200d".join(CHINESE), "invisible-characters"),
    "arabic": (ARABIC, "\u2060".join(ARABIC), "invisible-characters"),
}


@pytest.mark.parametrize("name", DISGUISED)
def test_a_disguised_copy_is_found_and_flagged(holding, name):
    held, deposit, kind = DISGUISED[name]
    check = holding({"held": held}).check("library", deposit)
    assert (check.verdict, check.coverage, flags(check)) == ("duplicate", 1, [(kind, True)])


def test_a_disguise_asks_for_review_where_no_source_is_held(holding):
    library = holding({"held": HELD})
    assert library.check("library", DISGUISED["cyrillic"][1]).verdict == "review"
    slip = library.check("library", swapped(RUSSIAN[:20], "оа", "oa") + RUSSIAN[20:])
    assert (slip.verdict, flags(slip)) == ("new", [("look-alike-letters", False)])


def test_a_disguised_document_in_the_collection_is_found_too(holding):
    assert holding({"held": DISGUISED["cyrillic"][1]}).check("library", ENGLISH).coverage == 1


def test_real_writing_is_not_flagged(holding):
    library = holding({"held": HELD})
    for text in (
        f"{RUSSIAN} В Windows и в XIX веке, а с ним IT-отдел. {ENGLISH} {GREEK}",
        "Россiя, исторiя и рѣшенiе. " * 9,
        "TNFα and NF-κB, at 5 μm, with Δx and dν, in α-helices. " * 9,
        "من می\u200cخواهم کتاب\u200cها را بخوانم و نامه\u200cها را بنویسم. " * 9,
        "Die Was\xadser\xadmüh\xadle steht am Bach. " * 9,
    ):
        assert not library.check("library", text).flags, text


def between(hidden):
    return hidden.join(WORDS)


def docx(properties):
    hidden = f"</t></r><r><rPr>{properties}</rPr><t>q</t></r><r><t>"
    return "a.docx", samples.docx_file(f"<p><r><t>{between(hidden)}</t></r></p>")


def html(attributes, head=""):
    return "a.html", f"{head}<p>{between(f'<span {attributes}>q</span>')}</p>".encode()


def pdf(hiding, under=""):
    lines = (
        f") Tj {hiding} (q) Tj 0 g 0 Tr /F 10 Tf (".join(one.split())
        for one in textwrap.wrap(HELD, 70)
    )
    shown = " ".join(f"({line}) Tj T*" for line in lines)
    return "a.pdf", samples.pdf_file([f"{under} BT /F 10 Tf 14 TL 50 800 Td {shown} ET"])


def odt(properties):
    style = f'<style t:name="h"><text-properties {properties}/></style>'
    hidden = '<span t:style-name="h">q</span>'
    return "a.odt", samples.odt_file(f"<p>{between(hidden)}</p>", style)


HIDDEN = [
    docx('<color w:val="FFFFFF"/>'),
    docx("<vanish/>"),
    docx('<sz w:val="2"/>'),
    html('style="color: #fff"'),
    html("hidden"),
    html('class="a"', "<style>p { margin: 0 } span.a { font-size: 0 }</style>"),
    pdf("1 g"),
    pdf("3 Tr"),
    pdf("/F 0.5 Tf"),
    odt('t:color="#ffffff"'),
]
VISIBLE = [
    docx('<color w:val="FFFFFF"/><shd w:val="clear" w:fill="003366"/>'),
    html('style="color: white; background: navy"'),
    html('class="a"', "<style>@media print { .a { display: none } }</style>"),
    html('class="a"', "<style>div.a { display: none }</style>"),
    html('class="a" style="display: inline"', "<style>.a { display: none }</style>"),
    pdf("1 g", under="0.4 g 0 0 600 842 re f 0 g"),
]


def test_hidden_letters_neither_hide_a_copy_nor_go_unflagged(holding):
    library = holding({"held": HELD})
    for at, (name, content) in enumerate(HIDDEN):
        check = library.check("library", files=[File(name=name, content=content)])
        assert (check.verdict, check.coverage, flags(check)) == (
            "duplicate",
            1,
            [("hidden-text", True)],
        ), at
    for at, (name, content) in enumerate(VISIBLE):
        assert not library.check("library", files=[File(name=name, content=content)]).flags, at


def test_hidden_padding_does_not_thin_out_the_figure(holding):
    page = f"<p>{HELD}</p><p style='display: none'>{prose('padding', 300)}</p>"
    check = holding({"held": HELD}).check(
        "library", files=[File(name="a.html", content=page.encode())]
    )
    assert (check.coverage, flags(check)) == (1, [("hidden-text", True)])


def test_the_marks_of_an_e_book_s_wrapper_hide_nothing(holding):
    wrapped = f"{HELD}\n\n*** START OF THE PROJECT GUTENBERG EBOOK A ***\n\n{prose('own')}\n"
    upload = File(name="a.txt", content=wrapped.encode())
    assert holding({"held": HELD}).check("library", files=[upload]).verdict == "review"
