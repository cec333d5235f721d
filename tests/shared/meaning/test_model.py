"""Fetching and preparing, with a tiny model of chance weights on a hub of the test's own."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from safetensors.numpy import save_file

from pecia import BadInputError, ConflictError
from pecia.shared.caller import Caller, acting_as
from pecia.shared.compute.kernels import cache_root
from pecia.shared.meaning.encoder import encode
from pecia.shared.meaning.model import load_model, model_of

NAME, WIDTH = "someone/tiny", 8
PIECES = ["[UNK]", "[CLS]", "[SEP]", "lamp", "##s"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache/kernels").symlink_to(cache_root() / "kernels")
    monkeypatch.setenv("PECIA_CACHE", str(tmp_path / "cache"))
    folder, layer = tmp_path / "tiny", "encoder.layer.0"
    linear = [f"attention.self.{part}" for part in ("query", "key", "value")]
    linear += ["attention.output.dense", "intermediate.dense", "output.dense"]
    norms = ["embeddings", f"{layer}.attention.output", f"{layer}.output"]
    tables = {"word": len(PIECES), "position": 16, "token_type": 2}
    shapes = {f"embeddings.{name}_embeddings.weight": (n, WIDTH) for name, n in tables.items()}
    shapes |= {f"{layer}.{name}.weight": (WIDTH, WIDTH) for name in linear}
    shapes |= {f"{layer}.{name}.bias": WIDTH for name in linear}
    shapes |= {f"{name}.LayerNorm.{part}": WIDTH for name in norms for part in ("weight", "bias")}
    config = {"model_type": "bert", "hidden_act": "gelu", "hidden_size": WIDTH}
    config |= {"num_hidden_layers": 1, "num_attention_heads": 2, "layer_norm_eps": 1e-12}
    vocabulary = {piece: number for number, piece in enumerate(PIECES)}
    for name, content in {
        "config.json": config,
        "modules.json": [{"path": "", "type": "Transformer"}, {"path": "1", "type": "Pooling"}],
        "1/config.json": {"pooling_mode_mean_tokens": True},
        "sentence_bert_config.json": {"max_seq_length": 16},
        "tokenizer.json": {
            "added_tokens": [{"content": one, "id": vocabulary[one]} for one in PIECES[:3]],
            "normalizer": {"lowercase": False, "strip_accents": None},
            "model": {"vocab": vocabulary, "unk_token": "[UNK]", "max_input_chars_per_word": 100},
        },
        "pytorch_model.bin": "not needed",
    }.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(json.dumps(content))
    random = np.random.default_rng(0)
    weights = {name: random.random(shape, np.float32) for name, shape in shapes.items()}
    save_file(weights, folder / "model.safetensors")
    return folder


@pytest.fixture
def hub(folder, tmp_path):
    """Serves `folder` as `NAME`, but for the files in `lacking`, and notes what was `asked`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.partition("/resolve/")[2].partition("/")[2]
            server.asked.append((self.command, name))
            is_there = (folder / name).is_file() and name not in server.lacking
            content = (folder / name).read_bytes() if is_there else b""
            self.send_response(200 if is_there else 403)
            self.send_header("X-Repo-Commit", "a" * 40)
            self.send_header("ETag", hashlib.sha256(content).hexdigest())
            self.send_header("Content-Length", len(content))
            self.end_headers()
            self.wfile.write(content if self.command == "GET" else b"")

        def do_HEAD(self):
            self.do_GET()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.lacking = [], set()
        server.settings = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1",
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
        }
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


def test_it_is_fetched_once_whoever_asks_and_whatever_failed_before(hub):
    def fetch(_=None):
        command = [sys.executable, "-m", "pecia", "model", "--model", NAME]
        return subprocess.run(
            command, env=os.environ | hub.settings, capture_output=True, text=True
        )

    hub.lacking.add("tokenizer.json")
    failed = fetch()
    assert failed.returncode == 2 and f"Fetching {NAME} (0 MB)" in failed.stderr
    assert "could not be fetched" in failed.stderr and "Traceback" not in failed.stderr

    hub.lacking.clear()
    with ThreadPoolExecutor() as both:
        assert all("is ready" in one.stdout for one in both.map(fetch, "ab"))
    fetched = [name for method, name in hub.asked if method == "GET"]
    assert fetched.count("model.safetensors") == 1 and "pytorch_model.bin" not in fetched

    hub.asked.clear()
    assert len(encode(load_model(NAME), ["lamps"])[0]) == WIDTH
    assert "is ready" in fetch().stdout and not hub.asked


def test_a_caller_makes_a_server_fetch_nothing_and_learns_no_folder(context, folder, monkeypatch):
    monkeypatch.setattr("pecia.shared.meaning.fetching._download", pytest.fail)
    with acting_as(Caller("request")):
        for name in (NAME, str(folder.parent)):
            context.settings.model = name
            with pytest.raises(ConflictError, match="pecia model") as refusal:
                model_of(context)
            assert name not in str(refusal.value)
        context.settings.model = str(folder)
        assert model_of(context).size == len(PIECES)


def test_what_was_left_half_made_is_made_again(folder):
    model = load_model(str(folder))
    (model.folder / "mine.draft").mkdir()
    (model.folder / "mine.draft/left by a killed run").touch()
    with pytest.raises(ZeroDivisionError):
        model.derived("mine", lambda draft: 1 / 0)
    made = model.derived("mine", lambda draft: (draft / "whole").touch())
    assert [path.name for path in made.iterdir()] == ["whole"]
    assert model.derived("mine", pytest.fail) == made


def test_a_folder_is_prepared_again_when_it_changes(folder):
    before = load_model(str(folder))
    assert load_model(str(folder)) is before
    (folder / "1/config.json").write_text('{"pooling_mode": "cls"}')
    assert load_model(str(folder)).identity != before.identity


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("model.safetensors", None, "not a folder with model.safetensors"),
        ("model.safetensors", "version https://git-lfs.github.com/spec/v1", "cannot be used"),
        ("tokenizer.json", None, "not whole.*tokenizer.json"),
        ("config.json", '{"model_type": "mpnet"}', "of the kind 'mpnet'"),
        ("1/config.json", '{"pooling_mode_max_tokens": true}', "pools neither"),
    ],
)
def test_a_folder_that_cannot_serve_is_refused_with_the_reason(folder, file, content, message):
    (folder / file).write_text(content) if content else (folder / file).unlink()
    with pytest.raises(BadInputError, match=message):
        load_model(str(folder))


def test_without_the_extra_or_a_model_there_is_one_message(pecia_command, monkeypatch):
    assert "neither a folder nor a name" in pecia_command("model", "--model", "./gone/a").stderr
    monkeypatch.setitem(sys.modules, "ctranslate2", None)
    result = pecia_command("model")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert 'pip install "pecia[meaning]"' in result.stderr
