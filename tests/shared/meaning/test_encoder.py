"""The tokenizer and the encoder give what the model's makers' would."""

import json
from pathlib import Path

import numpy as np
import pytest
import tokenizers
from huggingface_hub import hf_hub_download
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import save_file

from pecia.shared.compute.parallel import using_threads
from pecia.shared.meaning.encoder import encode
from pecia.shared.meaning.model import load_model
from pecia.shared.meaning.tokenizer import Tokenizer, save_tokenizer
from tests.conftest import ROOT
from tests.models import SMALL_MODEL
from tests.shared.meaning.exact import exact_vectors

PROSE = [path.read_text() for path in sorted((ROOT / "tests/accuracy/texts").glob("*.txt"))]
LINES = [
    "The keeper turned the lamp by hand all night.",
    "Der Wärter drehte die Lampe die ganze Nacht von Hand.",
    "Смотритель всю ночь вращал лампу вручную.",
    "Wheat was dearer at the market this week.",
    "本周市场上的小麦更贵了。",
    "",
]


# LaBSE's tokenizer is of the second's kind.
@pytest.mark.parametrize(
    "name",
    [
        SMALL_MODEL,
        "google-bert/bert-base-multilingual-cased",
        "sentence-transformers/all-MiniLM-L6-v2",
    ],
)
def test_pieces_are_those_of_the_reference_tokenizer(model, name, tmp_path):
    path = hf_hub_download(name, "tokenizer.json")
    save_tokenizer(json.loads(Path(path).read_bytes()), tmp_path / "tables")
    tokenizer, reference = Tokenizer(tmp_path / "tables"), tokenizers.Tokenizer.from_file(path)
    reference = reference.compile()

    def agree(texts):
        ids, bounds = tokenizer.pieces(texts, with_unknown=True)
        expected = reference.encode_batch(
            texts, add_special_tokens=False, padding=None, truncation=None
        )
        assert [part.tolist() for part in np.split(ids, bounds[1:])[:-1]] == [
            one.ids for one in expected
        ]

    agree([*PROSE, *LINES, "Ἐν ἀρχῇ ἦν ὁ λόγος", "ﬁſh-hooks\xa0at 3½d.", "un\xadder", "ab" * 51])
    given(st.lists(st.text("thEré ,'\n-$Жя漢字كت𓀀", max_size=12), max_size=4))(agree)()


def test_what_the_model_does_not_know_is_left_out(model):
    vocabulary = model.tokenizer.vocabulary()
    pieces = [vocabulary[one] for one in model.tokenizer.pieces(["the𓀀 lamps \ud800"]).ids]
    assert pieces == ["the", "lamp", "##s", "?"]
    assert model.word_rows(slice(None, 5)).shape == (5, 384) == (5, model.words.shape[1])


def test_vectors_are_those_of_an_exact_run(model, model_files):
    vectors = encode(model, LINES)
    assert (np.sum(vectors * exact_vectors(model_files, LINES), axis=1) > 0.99).all()
    assert (vectors[1:3] @ vectors[0] > 0.7).all() and (vectors[3:] @ vectors[0] < 0.3).all()


def test_a_folder_may_pool_by_the_first_piece_and_have_a_dense_layer(
    model, model_files, tmp_path, monkeypatch
):
    """As LaBSE does."""
    folder, random = tmp_path / "mine", np.random.default_rng(0)
    modules = json.loads((model_files / "modules.json").read_text())
    for name, content in {
        "modules.json": [*modules, {"path": "2_Dense", "type": "models.Dense"}],
        "1_Pooling/config.json": {"pooling_mode_cls_token": True},
        "2_Dense/config.json": {"activation_function": "torch.nn.modules.activation.Tanh"},
    }.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(json.dumps(content))
    layer = {"linear.weight": random.normal(0, 0.2, (64, 384)), "linear.bias": random.random(64)}
    save_file(layer, folder / "2_Dense/model.safetensors")
    for path in model_files.iterdir():
        if not (folder / path.name).exists():
            (folder / path.name).symlink_to(path)
    monkeypatch.setenv("PECIA_CACHE", str(tmp_path / "cache"))
    mine = load_model(str(folder))
    assert (np.sum(encode(mine, LINES) * exact_vectors(folder, LINES), axis=1) > 0.98).all()
    assert mine.identity != model.identity


def test_a_vector_depends_on_its_text_alone(model):
    texts = [*LINES, *LINES[0].split(), LINES[0], PROSE[1], PROSE[1] + " Past the limit."]
    together = encode(model, texts)
    with using_threads(1):
        assert (together == np.concatenate([encode(model, [text]) for text in texts])).all()
    assert (together[-1] == together[-2]).all()
    assert encode(model, []).shape == (0, model.dimensions)
