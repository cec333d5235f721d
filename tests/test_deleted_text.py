"""Plant a sentence, use every feature on it, delete it, and search every file and table.

A new feature that stores anything needs a function under `@feature`. If what it makes is deleted by
a call of its own, it returns a function that makes that call.
"""

import gzip
import io
import random
import re
import uuid
import zipfile
import zlib
from contextlib import suppress

import numpy as np
import pytest
import sqlalchemy as sa

from pecia import Client
from pecia.shared.contracts.operation import File, operations
from pecia.shared.segments import layout
from pecia.shared.segments.codes import Coding
from pecia.shared.store.schema import whole_schema
from pecia.shared.text.folding import folding
from tests.invented import misread, prose
from tests.services.consensus.test_images import scan

# No invented prose has these letters.
WORDS = "Zyxwquo", "Jycquax", "Щуцъяфю"
SENTENCE = f"{WORDS[0]} was seen with {WORDS[1]} at {WORDS[2]}."
TEXT = f"{prose(1)} {SENTENCE} {prose(2)} {SENTENCE}"
PLANTED = [
    {"id": f"copy {n}", "text": f"{misread(prose(1), 0.01, n)} {TEXT[len(prose(1)) :]}"}
    | {"title": SENTENCE, "remark": SENTENCE}
    for n in range(3)
]
IDS = [one["id"] for one in PLANTED]
OTHERS = [{"id": f"other {n}", "text": f"{prose(1)} {prose(10 + n)}"} for n in range(3)]
NAME = "papers"

FEATURES = []
# These take no text of a document, or only delete.
WITHOUT_TEXT = {"upload_vectors", "delete_vectors", "delete_collection", "delete_documents"}
WITHOUT_TEXT |= {"delete_document", "merge_index"}
# What these keep is no text, and the tests of the index for meaning see it go.
WITHOUT_TEXT |= {"index_meaning", "delete_meaning_index"}


def feature(use):
    FEATURES.append(use)
    return use


@feature
def describing(client):
    client.update_collection(NAME, description=SENTENCE)
    client.update_collection(NAME, description="Papers")


@feature
def replacing(client):
    for text in (SENTENCE, "Withdrawn."):
        client.wait(client.add_documents(NAME, [{"id": "draft", "text": text}], replace=True))
    client.wait(client.replace_document(NAME, "draft", text="Withdrawn again."))


@feature
def searching(client):
    assert client.search(NAME, SENTENCE).hits
    client.related(NAME, IDS[0])


@feature
def finding(client):
    client.wait(client.find_in_collection(NAME, memory="1MB"))
    first, second, *_ = (one for one in client.each_match(NAME) if one.a.document == IDS[0])
    client.review_match(NAME, first.id, decision="accepted", note=SENTENCE)
    review = client.review_match(NAME, second.id, decision="rejected", note=SENTENCE)
    client.delete_review(NAME, review.id)


@feature
def quoting(client):
    client.add("canon", [{"id": "book", "text": prose(1)}])
    client.wait(client.find_quotations(NAME, "canon"))
    client.delete_quotations(NAME)
    for pair in (("canon", NAME), (NAME, "canon")):
        assert client.wait(client.find_quotations(*pair)).summary["quotations"]


@feature
def regrouping(client):
    family = client.list_families(NAME, document=IDS[0]).families[0].id
    new = client.split_family(NAME, family, [IDS[0]]).target
    client.move_copies(NAME, family, [IDS[1]], into=new)
    client.wait(client.find_in_collection(NAME))
    client.undo_family_edit(NAME, client.merge_families(NAME, new, into=family).id)
    client.merge_families(NAME, new, into=family)


@feature
def clustering(client):
    for unit in ("text", "sentence"):
        client.wait(client.cluster_collection(NAME, unit=unit))


@feature
def checking(client):
    deposit = [{"id": "deposit", "text": TEXT}]
    client.wait(client.submit_check(NAME, deposit, paraphrase=True))
    canceled = client.cancel_job(client.submit_check(NAME, deposit).id)
    client.delete_job(canceled.id)


@feature
def keeping_checks(client):
    """The first deposit shares only other words with the planted documents."""
    deposits = [{"id": "new", "text": prose(1)}, {"id": IDS[0], "text": TEXT}]
    deposits.append({"id": "never stored", "text": TEXT})
    first, _, last = client.keep_checks(NAME, deposits, paraphrase=True, texts=True).checks
    for source in (IDS[1], "other 0"):
        client.dismiss(NAME, first.id, source=source, note=SENTENCE)
    client.delete_dismissal(NAME, first.id, source="other 0")
    client.wait(client.announce_check(NAME, last.id))
    return lambda: client.delete_kept_check(NAME, last.id)


@feature
def uploading(client):
    file = File(name="upload.txt", content=TEXT.encode())
    client.wait(client.upload_document(NAME, "upload", files=[file], title=SENTENCE))
    client.describe_documents(NAME, id="upload", series=SENTENCE)
    return lambda: client.delete_document(NAME, "upload", force=True)


@feature
def training(client):
    pytest.importorskip("gensim")
    client.wait(client.train_vectors(NAME, dimensions=4, epochs=1))
    client.align(SENTENCE, SENTENCE, vectors=NAME)


@feature
def editing(client):
    page = f"{TEXT}\n\nFig. 1. {SENTENCE}\n\n{prose(3)}"
    uploads = [File(name=f"{n}.txt", content=page.encode()) for n in range(2)]
    made = client.create_edition(collection=NAME, ids=IDS), client.create_edition(files=uploads)
    editions = [client.wait(job).summary["edition"] for job in made]
    for edition in editions:
        client.update_edition(edition, title=SENTENCE)
        corrections = [client.correct_edition(edition, word, text=SENTENCE) for word in (3, 30)]
        client.delete_correction(edition, corrections[0].id)
        client.correct_edition(edition, 30, text=WORDS[0])
        client.undo_edition(edition)
        mends = [client.mend_edition(edition, "note", word=at, text=SENTENCE) for at in (5, 9)]
        client.delete_mend(edition, mends[0].id)
        client.wait(client.rebuild_edition(edition))
    image = scan()[1][0]
    client.add_page_images(editions[1], files=[image], witness="0.txt", page=1)
    figure = client.list_figures(editions[1]).figures[0]
    client.describe_figure(editions[1], figure.id, description=SENTENCE)
    editions.append(client.wait(client.create_edition(texts=["One two."])).summary["edition"])
    client.update_edition(editions[2], title="Two", language="en")
    client.correct_edition(editions[2], 0, words=2)
    client.mend_edition(editions[2], "confirm", word=0)
    client.certify_edition(editions[2], certified_by=SENTENCE)
    client.withdraw_certificate(editions[2])
    return lambda: [client.delete_edition(edition, force=True) for edition in editions]


@feature
def announcing(client):
    webhook = client.create_webhook(f"https://catalogue.example/{WORDS[0]}")
    client.wait(client.find_in_collection(NAME))
    return lambda: client.delete_webhook(webhook.id)


class AsOverRest:
    """Gives each change an idempotency key, as the client does for a server."""

    def __init__(self, context):
        self.here, self.called = Client(transport=context), set()

    def call(self, operation, request):
        self.called.add(operation.name)
        with self.here.idempotency_key(uuid.uuid4().hex):
            return self.here.transport.call(operation, request)


def spellings():
    for word in WORDS:
        folded = folding().fold([word])
        yield np.asarray(folded.letters).tobytes()
        for form in {word, word.lower(), folded.string()}:
            yield form.encode("unicode_escape")
            yield from (form.encode(code) for code in ("utf-8", "utf-16-le", "utf-32-le"))


def unpacked(content):
    yield content
    with suppress(zlib.error):
        yield from unpacked(zlib.decompress(content))
    if content.startswith(b"\x1f\x8b"):
        yield from unpacked(gzip.decompress(content))
    if content.startswith(b"PK\3\4"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for name in archive.namelist():
                yield from unpacked(archive.read(name))


def letters_in(segment):
    """It keeps them as numbers in an alphabet of its own."""
    columns = layout.read(segment)
    return Coding(columns.alphabet).decode(columns.codes, 0, len(columns.codes))


def places_with_the_sentence(store, folder):
    sought = re.compile(b"|".join(map(re.escape, spellings())))
    held = [(path.name, path.read_bytes()) for path in folder.rglob("*") if path.is_file()]
    held += [(path.name, letters_in(path).tobytes()) for path in folder.rglob("*.segment")]
    with store.read() as connection:
        for table in whole_schema().tables:
            for row in connection.execute(sa.text(f"SELECT * FROM {table}")).mappings():
                held += [
                    (f"{table}.{name}", cell if isinstance(cell, bytes) else str(cell).encode())
                    for name, cell in row.items()
                ]
    return {place for place, content in held if any(map(sought.search, unpacked(content)))}


@pytest.fixture(autouse=True)
def settings(private_home, tmp_path, monkeypatch):
    monkeypatch.setenv("PECIA_SCRATCH", str(tmp_path))
    monkeypatch.setenv("PECIA_WEBHOOK_HOSTS", "catalogue.example")


@pytest.mark.parametrize("deleted", ["documents", "collection"])
def test_nothing_keeps_a_deleted_sentence(store, context, pecia_command, tmp_path, deleted):
    client = Client(transport=AsOverRest(context))
    client.create_collection(NAME, description=SENTENCE)
    client.wait(client.add_documents(NAME, PLANTED + OTHERS))
    removals = [use(client) for use in FEATURES]
    before = places_with_the_sentence(store, tmp_path)
    assert {"texts.text", "edition_texts.text", "cluster_members.letters"} <= before
    assert any(place.endswith(".segment") for place in before)
    for remove in filter(None, removals):
        remove()
    if deleted == "documents":
        client.wait(client.delete_documents(NAME, id=IDS, force=True))
        client.wait(client.merge_index(NAME))
    else:
        client.wait(client.delete_collection(NAME, force=True))
    assert pecia_command("backup", tmp_path / "backup.gz").exit_code == 0
    assert places_with_the_sentence(store, tmp_path) == set()
    changes = {name for name, operation in operations().items() if operation.changes}
    assert changes - WITHOUT_TEXT - client.transport.called == set(), "add it under @feature"


@pytest.mark.parametrize("cleared", [False, True])
def test_a_deleted_review_or_note_leaves_nothing_behind(context, tmp_path, cleared):
    client = Client(transport=context)
    client.add(NAME, OTHERS)
    client.wait(client.find_in_collection(NAME))
    match = next(client.each_match(NAME))
    review = client.review_match(NAME, match.id, decision="rejected", note=SENTENCE)
    assert places_with_the_sentence(context.store, tmp_path)
    if cleared:
        client.review_match(NAME, match.id, decision="rejected", note="")
    else:
        client.delete_review(NAME, review.id)
    assert places_with_the_sentence(context.store, tmp_path) == set()


def test_sqlite_keeps_no_stray_copy_of_a_row_that_it_has_moved(context):
    client, chance = Client(transport=context), random.Random(1)
    ids = list(map(str, range(4000)))
    client.add(NAME, [{"id": one, "text": f"MARK{one}X " * chance.randint(1, 60)} for one in ids])
    chance.shuffle(ids)
    for first in range(0, 3000, 250):
        client.delete_documents(NAME, id=ids[first : first + 250])
    client.wait(client.merge_index(NAME))
    content = (context.store.home / "pecia.db").read_bytes()
    assert set(map(bytes.decode, re.findall(rb"MARK(\d+)X", content))) == set(ids[3000:])
