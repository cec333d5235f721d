import json

import pytest

import pecia
from pecia.shared.contracts.operation import File
from tests.invented import prose

pytest.importorskip("gensim")

MODEL = b"4 2\nSloop 1 0\ngalley 0.8 0.6\nsloop 0 1\nsailed -1 0\n"


def test_similarity_mixes_edit_distance_and_cosine_as_the_paper_does(client):
    info = client.upload_vectors("sea", files=[File(name="own.vec", content=MODEL)])
    assert (info.words, info.dimensions) == (3, 2)
    (link,) = client.align("sloop", "galley", method="smith-waterman", vectors="sea").links
    assert link.method == "vectors"
    assert link.score == pytest.approx(0.2 * (1 - 5 / 6) + 0.8 * 0.8, abs=1e-3)
    client.delete_vectors("sea")
    with pytest.raises(pecia.NotFoundError, match="no vectors"):
        client.align("sloop", "galley", vectors="sea")


def test_vectors_do_not_part_words_that_are_spelt_alike(context):
    client = pecia.Client(transport=context)
    client.upload_vectors(
        "sea", files=[File(name="own.vec", content=b"2 2\nsloop 1 0\nsloops 0.1 1\n")]
    )
    (link,) = client.align("sloop", "sloops", method="smith-waterman", vectors="sea").links
    assert (link.method, link.score) == ("spelling", 0.833)


def test_the_default_method_names_links_that_vectors_explain(context):
    client = pecia.Client(transport=context)
    a, b = "then the sloop left port at dawn", "then the galley left port at dawn"
    words = sorted(set(f"{a} {b}".split()) - {"galley"})
    axes = {word: place for place, word in enumerate(words)}
    axes |= {"galley": axes["sloop"]}
    lines = [
        " ".join([word, *(str(int(at == axis)) for at in range(len(words)))])
        for word, axis in axes.items()
    ]
    content = "\n".join([f"{len(axes)} {len(words)}", *lines]).encode()
    client.upload_vectors("sea", files=[File(name="own.vec", content=content)])
    links = {a[one.a.start : one.a.end]: one for one in client.align(a, b, vectors="sea").links}
    assert (links["sloop"].method, b[links["sloop"].b.start :][:6]) == ("vectors", "galley")


@pytest.mark.parametrize("content", [b"", b"not a model", b"PK\x03\x04", b"1 2\nx nan 1\n"])
def test_a_file_that_is_no_model_is_refused(context, content):
    with pytest.raises(pecia.BadInputError, match="cannot be read"):
        pecia.Client(transport=context).upload_vectors(
            "x", files=[File(name="m.vec", content=content)]
        )


def test_training_is_repeatable_and_knows_unseen_words(database, pecia_command, tmp_path):
    (corpus := tmp_path / "text.txt").write_text(prose(1, 100))
    pecia_command("add", "own", corpus)
    (pairs := tmp_path / "pairs.csv").write_text("a,b\nbanankel,banankol\n")
    scores = []
    for _ in range(2):
        assert "8 dimensions" in pecia_command("vectors", "train", "own", "--dimensions", 8).stdout
        options = "--method", "smith-waterman", "--vectors", "own", "--json"
        scores.append(
            json.loads(pecia_command("align", "--pairs", pairs, *options).stdout)["links"][0][
                "score"
            ]
        )
    assert scores[0] == scores[1] != 0.875


def test_a_fasttext_file_brings_its_subwords(pecia_command, tmp_path):
    from gensim.models import fasttext

    model = fasttext.FastText([prose(1).split()], vector_size=4, min_count=1, bucket=500, workers=1)
    fasttext.save_facebook_model(model, str(tmp_path / "own.bin"))
    loaded = json.loads(
        pecia_command("vectors", "load", "own", tmp_path / "own.bin", "--json").stdout
    )
    assert loaded["subwords"] > loaded["words"] > 50
    assert json.loads(pecia_command("vectors", "show", "own", "--json").stdout) == loaded


def test_a_deleted_text_takes_only_its_own_words_along(database, context):
    client = pecia.Client(transport=context)
    texts = {"kept": prose(1, 50), "gone": f"{prose(1, 50)} Zyxwquo jycquax."}
    client.add("own", [{"id": name, "text": text} for name, text in texts.items()])
    client.wait(client.train_vectors("own", dimensions=4, min_count=1, epochs=1))
    before = client.get_vectors("own")
    links = client.align("banankel", "banankol", method="smith-waterman", vectors="own").links
    client.delete_document("own", "gone")
    after = client.get_vectors("own")
    assert (after.words, after.subwords < before.subwords) == (before.words - 2, True)
    assert (
        client.align("banankel", "banankol", method="smith-waterman", vectors="own").links == links
    )
    client.delete_document("own", "kept")
    with pytest.raises(pecia.NotFoundError, match="Train them again"):
        client.align("a", "b", vectors="own")
