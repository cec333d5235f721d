import re

import pytest
from lxml import html

import pecia
from tests.invented import prose
from tests.printing import editions_of, novel, witnesses_of
from tests.typesetting import Picture, Set, centred, hocr, paragraph

NOTE = "The dues were lowered in the year after the great flood, and were never raised again."
STANZA = ["The tide is out and still", "The salt lies white and bare,", "And over Farrow Hill"]
TABLE = ["Port\tVessels\tChief cargo", "Old Quay\t112\tSalt fish", "Rye\t\tWool", "Deal\t9\tCoal"]
STORY = (
    "It was the end of the day, and he said that they were not to wait for the boat. She wrote "
    '"je ne sais pas pourquoi" on the wall, and under it ἐν ἀρχῇ ἦν ὁ λόγος in chalk. "Dat de '
    'ole raf gone," said the man from the mill, and that was all that he had to say.'
)


def text(seed):
    return paragraph(prose(seed, 4))


def treatise(call="flood,² and", mark="²"):
    called = paragraph(f"{prose(3, 2)} It was before the {call} nobody knew of it. {prose(4, 2)}")
    broken = text(8)
    return [
        [centred("THE SALT TRADE", 1.7, 8), centred("Ann Bell", 1.2, 2)],
        [
            centred("CONTENTS", 1.2, 4),
            Set("The Harbour . . . . . . . . . . . . . . . . 1", above=1),
            Set("The Ferry . . . . . . . . . . . . . . . . . 3"),
            Set("The Marshes . . . . . . . . . . . . . . . . 9"),
        ],
        [
            centred("CHAPTER 1", 1, 4),
            centred("THE HARBOUR", 1.3, 0.4),
            *paragraph(prose(1, 5), above=0.6),
            centred("Early Days"),
            *paragraph(prose(2, 4), above=0.4),
            *called,
            *broken[:2],
            *paragraph(mark + NOTE, size=0.82, above=1.5),
        ],
        [
            centred("2 THE SALT TRADE", 0.9, -2),
            broken[2]._replace(above=1),
            *broken[3:],
            *paragraph(prose(5, 3), 1.5, 1.5, above=0.6),
            *paragraph(f"{prose(6, 3)} They took these:", above=0.6),
            Set("¢ A rope,", 1.5, above=0.3),
            Set("* A lantern,", 1.5),
            Set("¢ Two oars.", 1.5),
            *paragraph(prose(7, 3), above=0.4),
            centred("Traffic of the ports."),
            *(Set(row, 0.5, above=0.3 * (row == TABLE[0])) for row in TABLE),
            *paragraph(prose(9, 3), above=0.8),
        ],
        [
            centred("CHAPTER 2", 1, 4),
            centred("THE FERRY", 1.3, 0.4),
            *paragraph(prose(10, 4), above=0.6),
            Picture(400),
            centred("The ferry at low water.", 0.85, 0.2),
            *paragraph(prose(11, 4), above=0.8),
            *(Set(line, 2, above=0.6 * (line == STANZA[0])) for line in STANZA * 2),
            *paragraph(prose(12, 4), above=0.6),
        ],
        [centred("4 THE SALT TRADE", 0.9, -2), *paragraph(prose(13, 9), above=1)],
    ]


def made_of(*files, **options):
    return pecia.consensus(files=files, blocks=True, omissions=True, export="html", **options)


def blocks(made, *kinds):
    return ["".join(one.words).strip() for one in made.blocks if one.kind in kinds]


@pytest.fixture(scope="module", params=[1, 2])
def book(request):
    return made_of(*(hocr(treatise(), f"{n}.hocr", 0.01 - n / 60) for n in range(request.param)))


def test_headings_have_levels_and_the_title_page_gives_the_title(book):
    assert [(one.level, one.title) for one in book.summary.chapters] == [
        (1, "CHAPTER 1: THE HARBOUR"),
        (2, "Early Days"),
        (1, "CHAPTER 2: THE FERRY"),
    ]
    assert (book.summary.title, book.summary.author) == ("The Salt Trade", "Ann Bell")


@pytest.mark.parametrize(
    ("head", "title"), [("2 THE HARBOUR", "THE HARBOUR"), ("2 THE SALT TRADE", "THE HARBCUR")]
)
def test_a_misread_heading_is_doubted_and_mended_if_the_contents_and_a_head_agree(head, title):
    pages = treatise()
    pages[2][1], pages[3][0] = centred("THE HARBCUR", 1.3, 0.4), centred(head, 0.9, -2)
    made = made_of(hocr(pages, "scan.hocr"))
    assert made.summary.chapters[0].title == f"CHAPTER 1: {title}"
    assert title.split()[1] in [one.text for one in made.doubts]


def test_the_printed_contents_are_listed_and_show_a_lost_heading(book):
    assert "The Marshes" not in book.text
    assert any("The Marshes" in one.text for one in book.omissions if one.kind == "contents")
    assert ["The Marshes" in one.reason for one in book.structure_doubts] == [True]


def test_a_note_is_linked_at_its_mark_and_leaves_the_sentence_whole(book):
    page = html.fromstring(book.export.content)
    [call], [note] = page.xpath("//a[@role='doc-noteref']"), page.xpath("//aside")
    assert call.xpath("preceding::text()")[-1].endswith("before the flood,")
    assert note.text_content() == f"1. {NOTE}"
    assert prose(8, 4) in blocks(book, "paragraph")


def test_verse_lists_quotations_tables_and_captions_are_told_from_prose(book):
    assert blocks(book, "verse") == ["\n".join(STANZA)] * 2
    assert blocks(book, "item") == ["• A rope,", "• A lantern,", "• Two oars."]
    assert blocks(book, "quotation") == [prose(5, 3)]
    assert "\n".join(["Traffic of the ports.", *TABLE]) in book.text
    assert blocks(book, "header-cell") == TABLE[0].split("\t")
    assert {one.text for one in book.omissions if one.kind == "caption"} == {
        "The ferry at low water."
    }
    assert len(blocks(book, "paragraph")) == 11


def test_pages_without_a_printed_number_are_counted(book):
    page = html.fromstring(book.export.content)
    assert page.xpath("//*[@role='doc-pagebreak']/@aria-label") == ["1", "2", "3", "4"]


@pytest.mark.parametrize(
    ("call", "reason"), [("flood,’ and", "not clearly"), ("flood, and", "not found")]
)
def test_a_misread_or_lost_mark_is_a_doubt_and_the_note_stays(call, reason):
    made = made_of(hocr(treatise(call, "*")))
    assert "before the flood, and" in made.text
    assert NOTE in made.export.content.decode()
    assert [reason in one.reason for one in made.structure_doubts if one.about == "note"] == [True]


def test_a_note_that_one_copy_runs_into_its_text_stands_once():
    pages = treatise()
    plain = "\f".join("\n".join(one.text for one in page if isinstance(one, Set)) for page in pages)
    made = made_of(hocr(pages), {"name": "b.txt", "content": plain.replace("²", "").encode()})
    assert made.export.content.decode().count("never raised") == 1
    assert "never raised" not in made.text


def test_a_line_of_verse_that_is_turned_over_is_one_line():
    long = "And all the boats that ever sailed from here to Farrow by the"
    stanza = [Set(STANZA[0], above=0.7), Set(long), Set("marsh", 3), *map(Set, STANZA[1:])]
    made = made_of(hocr([[centred("LOW WATER"), *stanza * 3, centred("EBB", 1, 2), *stanza * 3]]))
    assert [one.level for one in made.summary.chapters] == [1, 1]
    assert blocks(made, "heading") == ["LOW WATER", "EBB"]
    assert blocks(made, "verse") == ["\n".join([STANZA[0], f"{long} marsh", *STANZA[1:]])] * 6


def test_poems_in_plain_text_have_titles_and_whole_lines():
    long = "And all the boats that ever sailed from here to Farrow by the"
    stanza = [*STANZA, f"{long} marsh", "There is no wind or air."]
    poem = "\n\n".join(["\n".join(stanza).replace(" marsh", "\nmarsh")] * 4)
    made = pecia.consensus([f"LOW WATER\n{poem}\n\nTHE EBB\n{poem}"], blocks=True)
    assert blocks(made, "heading") == ["LOW WATER", "THE EBB"]
    assert blocks(made, "verse") == ["\n".join(stanza)] * 8


def test_a_heading_that_the_file_marks_begins_its_own_block():
    file = hocr([text(1), [Set("Low water."), *text(2)]])
    marked = re.sub(
        rb'(<span class="ocr_line"[^>]*>[^>]*>Low<.*?</span></span>)',
        rb"<h2>\1</h2>",
        file["content"],
    )
    made = made_of(file | {"content": marked})
    assert blocks(made, "paragraph", "heading") == [prose(1, 4), "Low water.", prose(2, 4)]
    assert made.blocks[1].kind == "heading"


def test_the_unnumbered_page_between_a_preface_and_page_2_is_page_1():
    pages = [
        [*text(n), *[centred(label, above=2)] * bool(label)]
        for n, label in enumerate(["v", "vi", "", "2", "3"])
    ]
    page = html.fromstring(made_of(hocr(pages)).export.content)
    assert page.xpath("//*[@role='doc-pagebreak']/@aria-label") == ["v", "vi", "1", "2", "3"]


def test_the_numbers_of_lines_leave_the_verse():
    lines = [STANZA[n % 3] + f"\t\t\t{n + 1}" * (n % 5 == 4) for n in range(15)]
    made = made_of(hocr([[*map(Set, lines)]]))
    assert blocks(made, "verse") == ["\n".join(STANZA * 5)]
    assert [one.text for one in made.omissions if one.kind == "line-number"] == ["5", "10", "15"]


@pytest.mark.parametrize("gap", ["\t", "    "])
def test_a_typed_table_keeps_its_cells(gap):
    rows = "\n".join(TABLE[:2] + TABLE[3:])
    made = pecia.consensus([f"{prose(1, 1)}\n\n" + rows.replace("\t", gap) + f"\n\n{prose(2, 1)}"])
    assert made.text.split("\n\n")[1] == rows


def test_a_library_stamp_is_no_title():
    title = "LIBRARY OF THE UNIVERSITY\n\nA WINTER ROAD\n\nBY\n\nANN BELL\n"
    made = pecia.consensus(["\f".join([title, *editions_of(novel())[0]])], omissions=True)
    assert made.summary.title == "A Winter Road"
    assert made.omissions[0].kind == "stamp"


def test_paragraphs_are_found_from_right_to_left():
    letters = str.maketrans("abdefghiklmnoprstu", "אבדהוזחטיכלמנספקרש")
    texts = [prose(n, 4).lower().translate(letters) for n in range(6)]
    made = made_of(hocr([[line for one in texts for line in paragraph(one)]], mirrored=True))
    assert blocks(made, "paragraph") == texts


def test_a_play_has_speakers_and_directions_and_misread_names_are_mended():
    names = ["TOBIAS.", "MRS. GREY."] * 8
    lines = [centred("ACTI"), Set("[Enter Tobias.]", 2, above=0.5)]
    for at, name in enumerate([*names[:4], "TOBLAS,", *names[5:]]):
        lines += paragraph(f"{name} {prose(at, 1 + at % 3)}", 0, 1, above=0.3 * (not at))
    made = made_of(hocr([lines]))
    assert blocks(made, "speaker") == names
    assert blocks(made, "heading", "direction") == ["ACT I", "[Enter Tobias.]"]
    assert made.summary.title == " ".join(prose(0, 1).split()[:6])


def test_a_table_of_figures_in_plain_text_runs_over_pages():
    rows = [f"{1801 + n}  {112 + 7 * n}  {8450 + 311 * n}" for n in range(12)]
    pages = ["\n".join(rows[at : at + 4]) for at in (0, 4, 8)]
    made = pecia.consensus([f"{prose(1, 1)}\n\nYear Vessels Tons\n" + "\n\f".join(pages)])
    assert made.text.split("\n")[2:-1] == [
        "\t".join(row.split()) for row in ["Year Vessels Tons", *rows]
    ]


def test_a_dash_opens_its_own_speech():
    speeches = ["— Passerez-vous ce soir ? dit-elle.", "— Non — jamais, répondit-il."]
    made = pecia.consensus(["\n\n".join(["La nuit tombait sur le fleuve.", *speeches])])
    assert [one[:5] for one in made.text.split("\n\n")] == ["La nu", "— Pas", "— Non"]


def test_a_note_whose_mark_some_copies_misread_is_one_note():
    page = (
        "Der Hafen wurde zuerst unter der alten Herzogin ausgebaggert,\n"
        "als die Kaufleute eine Sammlung veranstalteten.*) Die Arbeit\n"
        "ging langsam, und die Schiffer wollten die Reede nicht verlas-\n"
        "{} Die Liste der Geber liegt noch heute in der Stadtkasse.\n"
        "\fsen, bevor der steinerne Damm vollendet war."
    )
    made = pecia.consensus([page.format(mark) for mark in ("*)", '")', ")")], export="html")
    assert "nicht verlassen, bevor" in made.text
    [note] = html.fromstring(made.export.content).xpath("//aside")
    assert note.text_content() == "1. Die Liste der Geber liegt noch heute in der Stadtkasse."


def test_plain_text_keeps_a_heading_that_runs_on_as_a_head_and_a_sentence_that_a_note_breaks():
    pages = [
        f"PREFACE\n\n{prose(1, 1)}\n{prose(2, 1)}\nAnd so they came to the\n\n1 {NOTE}\n",
        f"vi PREFACE\n\nwater at last.\n{prose(3, 1)}\n",
        f"PREFACE vii\n\n{prose(4, 1)}\n",
    ]
    made = pecia.consensus(["\f".join(pages)], omissions=True)
    assert made.text.count("PREFACE") == 1
    assert "came to the water" in made.text
    assert [one.text for one in made.omissions if one.kind == "footnote"] == [NOTE]


def test_one_copy_keeps_the_headings_and_opening_words_that_the_others_lost():
    whole = novel()
    parts = whole.split("CHAPTER ")[1:]
    lost = "".join(part.partition("\n\n")[2].partition(" ")[2] for part in parts)
    documents = witnesses_of([editions_of(whole)[0], *editions_of(lost)[1:]], 0)
    assert pecia.consensus(documents=documents).text == whole


def test_chapters_count_on_and_a_gap_is_a_doubt():
    numbers = ["I", "I", "HI", "IV", "VI", "VII"]
    made = pecia.consensus(["".join(f"CHAPTER {n}\n\n{prose(n, 3)}\n\n" for n in numbers)])
    assert [one.title[8:] for one in made.summary.chapters] == ["I", "II", "III", "IV", "VI", "VII"]
    assert [one.text[:10] for one in made.structure_doubts] == ["CHAPTER VI"]


def test_page_numbers_come_from_the_first_copy_by_name_that_has_them():
    a, b, c = witnesses_of(editions_of(novel()), 0.01)
    assert pecia.consensus(documents=[c, b, a]).summary.pages_from == "a"
    assert pecia.consensus(documents=[c, b, a | {"text": novel()}]).summary.pages_from == "b"


def test_foreign_phrases_carry_their_language():
    page = html.fromstring(pecia.consensus([STORY], export="html").export.content)
    assert [(one.get("lang"), one.text) for one in page.xpath("//main//*[@lang]")] == [
        ("fr", "“je ne sais pas pourquoi”"),
        ("grc", "ἐν ἀρχῇ ἦν ὁ λόγος"),
    ]


def test_one_clean_copy_has_few_doubts_and_a_speck_is_one():
    made = pecia.consensus([STORY.replace("wait", "wa1t")])
    assert [one.text for one in made.doubts] == ["wa1t"]


def test_a_numbered_table_keeps_its_fifth_and_tenth_numbers():
    rows = [f"{n}\t{prose(n, 1).split()[1]}\t{30 * n + 1}" for n in range(1, 12)]
    made = made_of(hocr([[*text(1), *(Set(row, 0.5) for row in rows), *text(2)]]))
    assert "\n".join(rows) in made.text


@pytest.mark.parametrize(
    ("heading", "numbers", "kept"),
    [
        ("Table 1.", (2, 7, 12, 40), True),
        ("TABLE.", (12, 7, 40, 2), True),
        ("TABLE.", (2, 7, 12, 40), False),
    ],
)
def test_a_table_is_not_taken_for_the_contents(heading, numbers, kept):
    rows = [
        f"{name} {n}" for name, n in zip(("Rye", "Deal", "Dover", "Hythe"), numbers, strict=True)
    ]
    made = pecia.consensus(["\n\n".join([prose(1, 1), heading, "\n".join(rows), prose(2, 1)])])
    assert ("Dover" in made.text) == kept


def test_a_column_of_small_type_and_a_journals_foot_leave_the_text_whole():
    def page(number):
        body = [line for n in range(3) for line in text(3 * number + n)]
        foot = [Set(NOTE, -2.5, 0.7, 2), Set("Printed at the Old Quay", -2.5, 0.7)]
        beside = [Set("Salt", -2.5, 0.7, -len(body)), *(Set(x, -2.5, 0.7) for x in ("and", "wool"))]
        return [*body, *foot, *beside]

    made = made_of(hocr([page(number) for number in range(3)]))
    assert blocks(made, "paragraph") == [prose(n, 4) for n in range(9)]
    assert {one.kind for one in made.omissions} == {"footer", "marginalia"}


@pytest.mark.parametrize(
    ("printed", "title"),
    [
        ("THE GIFT OF THE SEA", "The Gift Of The Sea"),
        ("KING HENRY IV", "King Henry IV"),
        ("O'BRIEN'S SELF-HELP", "O'Brien's Self-Help"),
    ],
)
def test_a_title_in_capitals_is_set_as_it_is_written(printed, title):
    made = pecia.consensus([f"{printed}\n\nBY\n\nJ.R. BELL\n\f{prose(1, 3)}\f{prose(2, 3)}"])
    assert (made.summary.title, made.summary.author) == (title, "J.R. Bell")


def test_a_caption_keeps_its_signs_and_loses_the_specks_of_its_picture():
    caption = "Fig. 3. Salt + wool, 1850 – 1860, in %"
    made = pecia.consensus([f"{prose(1, 1)}\n\n{caption} ~ =\n\n{prose(2, 1)}"], export="html")
    assert html.fromstring(made.export.content).xpath("//figcaption/text()") == [caption]


def test_a_short_phrase_with_kana_is_japanese():
    made = pecia.consensus([f"{STORY} He wrote 春の海 there."], export="html")
    assert "ja" in html.fromstring(made.export.content).xpath("//span/@lang")


def test_a_speech_that_ends_in_a_joined_word_is_no_direction():
    speeches = [f"{name}. {prose(at, 1)}" for at, name in enumerate(["TOBIAS", "GREY"] * 5)]
    speeches[4] += "\n\nAnd so they sent for the wheel\nwright."
    speeches[5] += " Call the wheelwright."
    made = pecia.consensus(["\n\n".join(speeches)], blocks=True)
    assert "And so they sent for the wheelwright." in blocks(made, "paragraph")


@pytest.mark.parametrize("copies", [1, 2])
def test_a_cell_that_holds_only_a_dash_or_a_stop_keeps_its_column(copies):
    rows = "Parish\tSheep\tCows\nRye\t12\t—\nDeal\t—\t40\nAshby\t?\t9\nHythe\t1850-\t7"
    made = pecia.consensus([f"{prose(1, 3)}\n\n{rows}\n\n{prose(2, 3)}"] * copies)
    assert made.text.split("\n\n")[1] == rows


@pytest.mark.parametrize(
    ("printed", "opening"),
    [
        ("A lone rider came.", "A lone rider came."),
        ("A LONE he came.", "ALONE he came."),
        ("T he rider came.", "The rider came."),
    ],
)
def test_a_large_initial_joins_its_word_unless_it_may_be_a_word_itself(printed, opening):
    rest = "The man was alone, and the horse was a grey one, and the day a long one."
    assert pecia.consensus([f"CHAPTER I\n\n{printed} {rest}"]).text.split("\n\n")[1] == (
        f"{opening} {rest}\n"
    )


@pytest.mark.parametrize(
    ("others", "named", "doubts"),
    [
        (["MARIO", "MARIO"], ["MARIO.", "MARIO."], []),
        (["CITIZENS"], ["CITIZENS."], []),
        (["MARLA"], ["MARIA."], ["MARIA."]),
    ],
)
def test_a_speaker_with_a_like_name_is_kept_or_else_put_in_doubt(others, named, doubts):
    names = [*others, *["MARIA", "CITIZEN"] * 9]
    speeches = [f"{name}. {prose(at, 1)}" for at, name in enumerate(names)]
    made = pecia.consensus(["\n\n".join(speeches)], blocks=True)
    assert blocks(made, "speaker")[: len(others)] == named
    assert [one.text for one in made.doubts] == doubts


def test_running_heads_put_no_other_words_into_the_title():
    pages = [f"{at} THE STORY OF WOMEN\n\n{prose(at, 3)}" for at in range(1, 9)]
    made = pecia.consensus(["\f".join(["A HISTORY OF MEN\n\nBY\n\nANN LEE\n", *pages])])
    assert made.summary.title == "A History Of Men"


def test_brackets_that_close_and_ordinals_raise_no_doubts():
    made = pecia.consensus([f"[Enter the miller.] {STORY} [He goes.] It was the 2nd or 3rd day."])
    assert made.doubts == []


def test_a_hyphen_that_waits_for_a_later_word_stays():
    made = pecia.consensus(["Sie standen lange an dem Ein-\nund Ausgang des alten Gar-\ntens."])
    assert made.text == "Sie standen lange an dem Ein- und Ausgang des alten Gartens.\n"


@pytest.mark.parametrize(
    ("printed", "language", "direction"),
    [
        ("הַשָּׁמַ֖יִם וְאֵ֥ת הָאָֽרֶץ וְחֹ֖שֶׁךְ הַמָּֽיִם " * 4, "he", "rtl"),
        ("Dem say e no go fit come tomorrow because im mama dey sick well well", "en", "ltr"),
        ("1850 12 44", "und", "ltr"),
    ],
)
def test_the_language_is_no_dialect_and_vowel_marks_have_no_direction(printed, language, direction):
    summary = pecia.consensus([printed]).summary
    assert (summary.language, summary.direction) == (language, direction)


def test_a_page_with_the_same_words_and_other_figures_is_no_second_scan():
    def returns(year):
        ports = ["Old Quay", "Rye Harbour", "Deal Roads", "Hythe Sands", "Farrow Hill"]
        lines = (f"Vessels cleared at {one}: {year * at % 997}." for at, one in enumerate(ports, 3))
        return "\n\n".join([prose(0, 1), *lines, prose(1, 1)])

    made = pecia.consensus(["\f".join(map(returns, (1801, 1852, 1852)))], omissions=True)
    assert [(one.kind, one.page) for one in made.omissions if len(one.text) > 200] == [
        ("repeated", 3)
    ]


def test_the_running_head_of_one_copy_among_several_gives_the_title():
    pages = [prose(at, 4) for at in range(1, 9)]
    headed = "\f".join(f"{at} THE SALT TRADE\n\n{page}" for at, page in enumerate(pages, 1))
    made = pecia.consensus([headed, *["\f".join(pages)] * 5])
    assert made.summary.title == "The Salt Trade"
