import textwrap

import pytest

from pecia import File
from tests import samples
from tests.invented import prose

HELD, OWN, MORE = prose("held", 40), prose("own", 10), prose("more", 10)
TAKEN = ". ".join(HELD.split(". ")[10:15]) + "."


def wrapped(text, indent=0):
    return textwrap.wrap(
        text, 70 - indent, initial_indent=" " * indent, subsequent_indent=" " * indent
    )


def pdf(indent):
    def shown(lines):
        return " ".join(f"({line.strip()}) Tj T*" for line in lines)

    taken = f"{indent} 0 Td {shown(wrapped(TAKEN, 10))} {-indent} 0 Td"
    return samples.pdf_file(
        [f"BT /F 10 Tf 12 TL 50 800 Td {shown(wrapped(OWN))} {taken} {shown(wrapped(MORE))} ET"]
    )


def docx(properties):
    paragraphs = ((OWN, ""), (TAKEN, properties), (MORE, ""))
    return samples.docx_file(
        "".join(f"<p><pPr>{set_as}</pPr><r><t>{one}</t></r></p>" for one, set_as in paragraphs)
    )


def judged(library, name, content):
    content = content.encode() if isinstance(content, str) else content
    check = library.check("library", files=[File(name=name, content=content)])
    [match] = check.sources[0].matches
    return match.quoted, check.quoted_coverage == check.coverage, check.verdict


def test_quotations_are_marked_however_they_are_set(holding):
    library = holding({"held": HELD})
    marks = ['""', "“”", "„“", "»«", "””", ("« ", " »"), "‘’", "''", "「」"]
    for at, deposit in enumerate(
        [
            *(
                ("a.txt", f"{OWN} She writes: {opening}{TAKEN}{closing} {MORE}")
                for opening, closing in marks
            ),
            ("a.txt", "\n".join([*wrapped(OWN), *wrapped(TAKEN, 4), *wrapped(MORE)])),
            ("a.md", f"{OWN}\n\n> {TAKEN}\n\n{MORE}"),
            ("a.docx", docx('<ind w:left="720"/>')),
            ("a.pdf", pdf(30)),
        ]
    ):
        assert judged(library, *deposit) == (True, True, "new"), at


def test_a_copy_between_quotations_or_in_a_list_is_not_one(holding):
    library = holding({"held": HELD})
    for at, deposit in enumerate(
        [
            ("a.txt", f'{OWN} A "word". {TAKEN} A "word". {MORE}'),
            ("a.txt", f"{OWN} It's the masons' mark. {TAKEN} It's the masons'. {MORE}"),
            ("a.txt", "\n\n".join(f"    {one}" for one in (OWN, TAKEN, MORE))),
            ("a.docx", docx('<numPr/><ind w:left="720"/>')),
            ("a.pdf", pdf(0)),
        ]
    ):
        assert judged(library, *deposit) == (False, False, "review"), at


def test_quotation_marks_round_everything_do_not_make_it_new(holding):
    assert judged(holding({"held": HELD}), "a.txt", f"“{TAKEN}”") == (True, True, "review")


@pytest.mark.parametrize(
    ("stored", "given", "shared"),
    [
        ({"dc.contributor.author": ["Quill, Hugh", "Pérez, Ana"]}, "Ana Perez", True),
        ({"creator": "Pellow, T.; Quill, H."}, "Hugh Quill", True),
        ({"author": "Tom Pellow, Hugh Quill and Ana Pérez"}, "Quill H", True),
        ({"author": "Helen Quill"}, "Hugh Quill", False),
        ({"author": "Microsoft Office User"}, "Microsoft Office User", False),
        ({"editor": "Hugh Quill"}, "Hugh Quill", False),
    ],
)
def test_a_source_by_the_same_author_is_marked(holding, stored, given, shared):
    check = holding({"held": {"text": HELD, **stored}}).check(
        "library", OWN + TAKEN, authors=[given]
    )
    assert check.sources[0].shared_authors == [given] * shared


def test_authors_are_read_from_below_the_title(holding):
    library = holding(
        {"held": f"Bridges\n\nHugh Quill1 and Ana Pérez2\n\n1 Wrackham College\n\n{HELD}"}
    )
    check = library.check("library", f"Bees\n\nTom Pellow, Hugh Quill\n\n{OWN} {TAKEN}")
    assert check.sources[0].shared_authors == ["Hugh Quill"]
