"""One text is one family: whole, abridged or in parts, and whatever is printed beside it."""

import csv
import io
import random

import pytest

import pecia
from tests.invented import misread, prose

LEAD, MIDDLE, END = (prose(f"the {name}", 5) for name in ("lead", "middle", "end"))
STORY, OTHER = f"{LEAD} {MIDDLE} {END}", prose("another story", 12)


def page(name, *texts, **fields):
    return {
        "id": name,
        "text": " ".join([prose(name, 15), *texts, prose(f"{name}.", 15)]),
        **fields,
    }


def pages(name, count, *texts):
    return [page(f"{name}{number}", *texts) for number in range(count)]


def members(found):
    return sorted([one.document for one in family.passages] for family in found.families)


@pytest.mark.parametrize(("whole", "abridged"), [(1, 1), (2, 1), (2, 10), (10, 2), (40, 40)])
@pytest.mark.parametrize("kept", [LEAD, MIDDLE, END], ids=["lead", "middle", "end"])
def test_abridged_copies_join_their_family(whole, abridged, kept):
    found = pecia.find(pages("whole", whole, STORY) + pages("short", abridged, kept))
    [family] = found.families
    assert (family.size, family.documents) == (whole + abridged,) * 2
    assert {match.family for match in found.matches} == {family.id}


def test_each_copy_says_which_part_it_has(client):
    documents = [page("whole1", STORY), page("whole2", STORY), page("lead", LEAD), page("end", END)]
    [family] = client.find(documents).families
    parts = {one.document: (one.part.start, one.part.end) for one in family.passages}
    assert parts["whole1"] == parts["whole2"] == (0, 1)
    assert parts["lead"] == pytest.approx((0, len(LEAD) / len(STORY)), abs=0.02)
    assert parts["end"] == pytest.approx((1 - len(END) / len(STORY), 1), abs=0.02)


@pytest.mark.parametrize("whole", [1, 2, 3])
def test_a_story_continued_in_another_column_is_one_family(whole):
    middle = STORY.index(" ", STORY.index(MIDDLE) + 15)
    broken = page("broken", STORY[:middle], OTHER, STORY[middle:])
    found = pecia.find([broken, page("other", OTHER), *pages("whole", whole, STORY)])
    story, other = found.families
    assert (story.size, story.documents, other.size) == (whole + 2, whole + 1, 2)
    first, second = (one.part for one in story.passages if one.document == "broken")
    assert (first.start, second.end) == (0, 1)
    assert first.end == pytest.approx(second.start, abs=0.02)


def test_a_dropped_paragraph_does_not_part_two_copies():
    found = pecia.find([page("long", LEAD, prose("dropped", 7), END), page("short", LEAD, END)])
    assert len(found.matches) == 2
    assert members(found) == [["long", "short"]]


@pytest.mark.parametrize(("together", "apart"), [(2, 1), (2, 5), (3, 3), (6, 8)])
def test_stories_printed_side_by_side_stay_two(together, apart):
    documents = pages("both", together, STORY, OTHER)
    found = pecia.find(documents + pages("story", apart, STORY) + pages("other", apart, OTHER))
    assert [family.size for family in found.families] == [together + apart] * 2
    for family, text in zip(found.families, (STORY, OTHER), strict=True):
        assert all(abs(len(one.text) - len(text)) < 30 for one in family.passages)
        assert family.related == []


def test_families_that_share_a_paragraph_are_linked(client):
    quoted = prose("quoted", 3)
    one, other = (f"{prose(f'{name}<', 8)} {quoted} {prose(f'{name}>', 8)}" for name in "ab")
    found = client.find(pages("a", 3, one) + pages("b", 3, other))
    assert members(found) == [["a0", "a1", "a2"], ["b0", "b1", "b2"]]
    assert [family.related for family in found.families] == [["2"], ["1"]]
    assert len(found.matches) == 15
    assert {match.family for match in found.matches} == {"1", "2"}


def test_misread_pages_of_many_stories_give_a_family_for_each():
    chance, stories = random.Random(2), [prose(f"story {n}", 9) for n in range(12)]
    printed = [chance.sample(range(12), 3) for _ in range(40)]
    documents = [
        page(f"{n:02}", *(misread(stories[one], 0.05, n) for one in chosen))
        for n, chosen in enumerate(printed)
    ]
    expected = [[f"{n:02}" for n in range(40) if story in printed[n]] for story in range(12)]
    assert members(pecia.find(documents)) == sorted(expected)


NOTICE, REPORT = prose("notice", 4), "The yesterday’s Ferry sank. " + prose("report", 6)
PAPERS = [
    *(
        page(f"{paper} {day}", NOTICE, series=paper, date=f"1916-03-{day:02}")
        for paper in ("Post", "Star")
        for day in (1, 8, 15)
    ),
    *(page(paper, REPORT, series=paper, date=f"1916-03-0{n + 1}") for n, paper in enumerate("ABC")),
    page("undated", REPORT.replace("Ferry", "Fer-\nry boat")),
]
CHOICES = [
    ({}, [6, 4]),
    ({"order": "series"}, [4, 6]),
    ({"order": "days"}, [6, 4]),
    ({"order": "documents", "min_documents": 5}, [6]),
    ({"max_documents": 5}, [4]),
    ({"min_series": 3}, [4]),
    ({"max_series": 2}, [6]),
    ({"min_days": 14}, [6]),
    ({"max_days": 13}, [4]),
    ({"forms": "hide"}, [4]),
    ({"forms": "only"}, [6]),
    ({"words": "SANK ferry"}, [4]),
    ({"words": "ferry", "forms": "only"}, []),
    ({"words": "ferr"}, []),
    ({"words": "ferry zyx"}, []),
]


def test_families_are_counted_and_forms_are_marked(client):
    counts = [(f.documents, f.series, f.days, f.form) for f in client.find(PAPERS).families]
    assert counts == [(6, 2, 14, True), (4, 3, 2, False)]


def test_files_and_collections_choose_and_sort_alike(database, context):
    client = pecia.Client(transport=context)
    client.add("papers", PAPERS)
    client.wait(client.find_in_collection("papers"))
    for choice, sizes in CHOICES:
        found = client.find(PAPERS, **choice)
        assert [one.size for one in found.families] == sizes, choice
        assert {one.family for one in found.matches} == {one.id for one in found.families}
        assert client.get_findings("papers", **choice) == found
        assert list(client.each_family("papers", **choice)) == found.families
        filters = {name: value for name, value in choice.items() if name != "order"}
        assert len(list(client.each_match("papers", **filters))) == len(found.matches)


def test_counts_follow_a_corrected_date_and_a_deletion_at_once(database, context):
    client = pecia.Client(transport=context)
    client.add("papers", PAPERS)
    client.wait(client.find_in_collection("papers"))
    client.add("papers", [{**PAPERS[-1], "date": "1916-03-31", "series": "D"}])
    client.delete_documents("papers", id=["Post 8", "Post 15", "Star 8"])
    counts = [(f.documents, f.series, f.days, f.form) for f in client.each_family("papers")]
    assert counts == [(4, 4, 30, False), (3, 2, 14, False)]


def test_words_without_letters_are_refused():
    with pytest.raises(pecia.BadInputError, match="no letter"):
        pecia.find(PAPERS, words="?!")


def test_a_table_has_the_counts_and_parts():
    exports = pecia.find(PAPERS, export=["csv"], forms="only").exports
    [table] = (one.content for one in exports if one.name == "families.csv")
    rows = list(csv.DictReader(io.StringIO(table.decode("utf-8-sig"))))
    names = "family_documents", "family_series", "family_days", "part_start", "part_end"
    assert {tuple(float(row[name]) for name in names) for row in rows} == {(6, 2, 14, 0, 1)}
