import re

from playwright.sync_api import expect

from tests.invented import prose

WRITING = re.compile(
    r"^\s*(Accept|Reject|Add a note|Make an edition|Correct|Undo|Cluster|Find|Keep (this|all)"
    r"|Dismiss|Restore|Delete|Choose a file|Use the example)"
)


def test_a_read_key_reads_every_result_and_is_offered_no_change(visitor, api):
    page = visitor.page
    for name in ("papers", "untouched"):
        api.add(name, [{"id": id, "text": prose(1)} for id in "abc"])
    api.wait(api.find_in_collection("papers"))
    api.wait(api.cluster_collection("papers"))
    (match,) = api.list_matches("papers", document="a", other="b").matches
    api.review_match("papers", match.id, "accepted", note="Seen in print")
    (kept,) = api.keep_checks("papers", [{"id": "new", "text": prose(1)}]).checks
    page.add_init_script(f"sessionStorage.setItem('pecia.key', '{api.create_key('a').secret}')")
    for view, fields, shown in (
        ("compare", {"a": "a", "b": "b"}, "Accepted: Seen in print"),
        ("families", {}, "3 copies"),
        ("family", {"id": match.family}, "Who copied whom"),
        ("clusters", {"cluster": 1}, "the most central"),
        ("check", {"document": "a"}, "Download the report"),
        ("check", {"id": kept.id}, "Kept on"),
        ("clusters", {"collection": "untouched"}, "This key may only read"),
        ("quotations", {}, "This key may only read"),
        ("table", {}, "This key may only read"),
    ):
        visitor.open(view, **{"collection": "papers"} | fields)
        visitor.sees(shown)
        visitor.settle()
        expect(page.locator("button, summary").filter(has_text=WRITING)).to_have_count(0)
