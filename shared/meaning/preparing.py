"""Turn a folder that Sentence Transformers saved into the tables and encoder that Pecia reads."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import xxhash
from ctranslate2.specs import common_spec, transformer_spec
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file

from pecia.shared.errors import BadInputError
from pecia.shared.meaning.tokenizer import save_tokenizer
from pecia.shared.progress import report

_STAGE = "Preparing the model"
_ROWS_AT_ONCE = 4096


def prepare(source: Path, folder: Path) -> None:
    report(_STAGE)
    try:
        _prepare(source, folder)
    except FileNotFoundError as error:
        raise BadInputError(f"the model is not whole: {error}", field="model") from None
    except (KeyError, TypeError, ValueError, SafetensorError) as error:
        reason = f"it has no {error}" if isinstance(error, KeyError) else error
        raise BadInputError(
            f"{source} cannot be used, as {reason}. Pecia reads the BERT models of "
            "Sentence Transformers, such as LaBSE",
            field="model",
        ) from None


def _prepare(source: Path, folder: Path) -> None:
    config = _json(source / "config.json")
    if (config["model_type"], config.get("hidden_act")) != ("bert", "gelu"):
        raise ValueError(f"it is of the kind {config['model_type']!r}")
    description = _save_last_layers(source, folder, config["hidden_size"])
    pieces = save_tokenizer(_json(source / "tokenizer.json"), folder / "tokenizer")
    with safe_open(source / "model.safetensors", "numpy") as weights:
        words, scales = _word_table(weights, pieces)
        np.save(folder / "words.npy", words)
        np.save(folder / "word_scales.npy", scales)
        _save_encoder(weights, config, words, scales, folder / "encoder")
    digest = xxhash.xxh3_64(json.dumps(description).encode())
    with (folder / "encoder/model.bin").open("rb") as encoder:
        while block := encoder.read(1 << 20):
            digest.update(block)
    description |= {
        "identity": digest.hexdigest(),
        "pieces": pieces,
        "most_pieces": _json(source / "sentence_bert_config.json")["max_seq_length"],
    }
    (folder / "model.json").write_text(json.dumps(description))


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _save_last_layers(source: Path, folder: Path, dimensions: int) -> dict[str, Any]:
    """What makes one vector of those of a text's pieces: pooling, and then any dense layers."""
    pooling = None
    dense: list[str] = []
    for module in _json(source / "modules.json"):
        kind, path = module["type"].rpartition(".")[2], source / module["path"]
        if kind == "Pooling":
            config = _json(path / "config.json")
            modes = [name for name, on in config.items() if "_mode_" in name and on]
            pooling = config.get("pooling_mode") or "+".join(one.split("_")[2] for one in modes)
        elif kind == "Dense":
            activation = _json(path / "config.json")["activation_function"].rpartition(".")[2]
            if activation not in ("Tanh", "Identity"):
                raise ValueError(f"a dense layer ends in {activation}")
            layer = load_file(path / "model.safetensors")
            dimensions = len(weight := layer["linear.weight"].astype(np.float32))
            bias = layer.get("linear.bias", np.zeros(dimensions)).astype(np.float32)
            np.savez(folder / f"dense_{len(dense)}.npz", weight=weight, bias=bias)
            dense.append(activation)
        elif kind not in ("Transformer", "Normalize"):
            raise ValueError(f"it has a layer of the kind {kind}")
    if pooling not in ("cls", "mean"):
        raise ValueError("it pools neither by the first piece nor by the mean")
    return {"pooling": pooling, "dense": dense, "dimensions": dimensions}


def _word_table(weights: Any, pieces: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    table = weights.get_slice("embeddings.word_embeddings.weight")
    words = np.empty((pieces, table.get_shape()[1]), np.int8)
    scales = np.empty(pieces, np.float32)
    for start in range(0, pieces, _ROWS_AT_ONCE):
        rows = slice(start, min(start + _ROWS_AT_ONCE, pieces))
        words[rows], scales[rows] = _in_bytes(table[rows])
        report(_STAGE, rows.stop, pieces)
    return words, scales


def _in_bytes(rows: NDArray[np.floating]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Each row as whole numbers, and what to multiply them by."""
    scales = np.maximum(np.abs(rows).max(axis=1).astype(np.float32), np.float32(1e-9)) / 127
    return np.rint(rows / scales[:, None]).astype(np.int8), scales


def _save_encoder(
    weights: Any,
    config: dict[str, Any],
    words: NDArray[np.int8],
    scales: NDArray[np.float32],
    folder: Path,
) -> None:
    """CTranslate2's own converter needs torch, so its description is filled in here."""

    def tensor(*names: str) -> NDArray[np.float32]:
        return np.concatenate([weights.get_tensor(name) for name in names], dtype=np.float32)

    def set_linear(spec: Any, *names: str) -> None:
        spec.weight, steps = _in_bytes(tensor(*(f"{name}.weight" for name in names)))
        spec.weight_scale, spec.bias = 1 / steps, tensor(*(f"{name}.bias" for name in names))

    def set_norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = tensor(f"{name}.LayerNorm.weight"), tensor(f"{name}.LayerNorm.bias")

    encoder = transformer_spec.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight, encoder.embeddings[0].weight_scale = words, 1 / scales
    # Every piece is of the first type, so that type's vector goes with the positions.
    encoder.position_encodings.encodings = (
        tensor("embeddings.position_embeddings.weight")
        + tensor("embeddings.token_type_embeddings.weight")[0]
    )
    set_norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        name, attention = f"encoder.layer.{number}", layer.self_attention
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        set_linear(attention.linear[0], *parts)
        set_linear(attention.linear[1], f"{name}.attention.output.dense")
        set_norm(attention.layer_norm, f"{name}.attention.output")
        set_linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        set_linear(layer.ffn.linear_1, f"{name}.output.dense")
        set_norm(layer.ffn.layer_norm, f"{name}.output")
    model = transformer_spec.TransformerEncoderModelSpec(encoder)
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    # It is given ids. One name for them all keeps it from indexing half a million.
    model.register_vocabulary([model.config.unk_token] * len(words))
    model.validate()
    folder.mkdir()
    model.save(str(folder))
