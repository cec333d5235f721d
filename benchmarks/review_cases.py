"""The calls that a person waits for while going through stored results."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.cases import Case, archive, pages_at, sermons_and_work, stored_archive, versions
from benchmarks.measuring import write_records
from pecia import Client, File
from tests.invented import prose


def _options(fields: dict[str, object]) -> list[object]:
    pairs = ((f"--{name.replace('_', '-')}", value) for name, value in fields.items())
    return [*(one for pair in pairs for one in pair), "--json"]


def families(choice: dict[str, object], folder: Path, scale: int) -> Case:
    name = stored_archive(scale)
    arguments = ["families", "list", name, "--limit", 100, *_options(choice)]
    return Case(pages_at(scale), arguments, "list_families", {"collection": name} | choice)


def passage_index(folder: Path, scale: int) -> Case:
    names = f"sermons-{scale}", f"work-{scale}"
    with Client() as client:
        for name, documents in zip(names, sermons_and_work(scale), strict=True):
            client.add(name, documents)
        client.wait(client.find_quotations(*names))
    arguments = ["quotations", "index", names[0], "--json"]
    return Case(pages_at(scale), arguments, "get_passage_index", {"collection": names[0]})


def describe(folder: Path, scale: int) -> Case:
    rows = "".join(f"{one['id']},[185-?]\n" for one in archive(scale))
    (path := folder / "dates.csv").write_text(f"id,date\n{rows}", encoding="utf-8")
    with Client() as client:
        client.add(name := f"undated-{scale}", archive(scale))
    fields = {"collection": name, "metadata": File(name=path.name, content=path.read_bytes())}
    arguments = ["documents", "describe", name, "--metadata", path]
    return Case(pages_at(scale), arguments, "describe_documents", fields)


def _deposits(count: int, paragraphs: int) -> list[dict[str, str]]:
    """Every fifth paragraph is copied from the archive."""

    def paragraph(deposit: int, at: int) -> str:
        return prose(f"own {deposit} {at}" if at % 5 else f"passage {6 * (deposit + at // 5)}", 12)

    texts = ("\n\n".join(paragraph(one, at) for at in range(paragraphs)) for one in range(count))
    return [{"id": f"deposit-{at}", "text": text} for at, text in enumerate(texts)]


def check_batch(folder: Path, scale: int) -> Case:
    name, deposits = stored_archive(scale), _deposits(scale, 5)
    arguments = ["check", name, write_records(folder / "deposits.jsonl", deposits), "--json"]
    fields = {"collection": name, "documents": deposits}
    return Case(f"{scale} deposits", arguments, "check_batch", fields)


def check_thesis(method: str, folder: Path, scale: int) -> Case:
    name, [thesis] = stored_archive(scale), _deposits(1, 3 * scale)
    how = ["--keep", "--json"] if method == "keep_checks" else ["--out", folder / "report.html"]
    arguments = ["check", name, write_records(folder / "thesis.jsonl", [thesis]), *how]
    fields = {"collection": name, "documents": [thesis]}
    return Case(f"{len(thesis['text']):,} characters", arguments, method, fields)


def edition(
    command: list[str], method: str, fields: dict[str, object], folder: Path, scale: int
) -> Case:
    _, texts = versions(folder, 30 * scale, "Latin", count=3, noise=0.02)
    with Client() as client:
        made = client.wait(client.create_edition(texts)).summary["edition"]
    verb, *rest = command
    out = ["--out", folder / "book.epub"] if verb == "download" else ["--json"]
    arguments = ["editions", verb, made, *rest, *out]
    return Case(f"3 × {len(texts[0]):,} characters", arguments, method, {"edition": made} | fields)


_AT_THE_DESK = [
    (["doubts", "--limit", "100"], "list_doubts", {}),
    (["word", "40"], "get_word", {"word": 40}),
    (["correct", "40", "--text", "mended"], "correct_edition", {"word": 40, "text": "mended"}),
    (["mend", "italic", "--word", "40"], "mend_edition", {"action": "italic", "word": 40}),
    (["certification"], "get_certification", {}),
    (["download"], "download_edition", {}),
]
CASES: dict[str, Callable[[Path, int], Case]] = {
    "families": partial(families, {}),
    "families --words": partial(families, {"words": prose("passage 0", 1).split()[1]}),
    "families --family": partial(families, {"family": "1"}),
    "quotations index": passage_index,
    "documents describe": describe,
    "check, a batch": check_batch,
    "check --out": partial(check_thesis, "export_checks"),
    "check --keep": partial(check_thesis, "keep_checks"),
    **{f"editions {one[0][0]}": partial(edition, *one) for one in _AT_THE_DESK},
}
