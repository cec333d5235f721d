"""A Sentence Transformers folder, run in full precision with the reference tokenizer."""

import json

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file
from scipy.special import erf, softmax
from tokenizers import Tokenizer


def exact_vectors(folder, texts):
    config = json.loads((folder / "config.json").read_text())
    pooling = json.loads((folder / "1_Pooling/config.json").read_text())
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
    with safe_open(folder / "model.safetensors", "numpy") as file:
        names = file.keys()
        weights = {name: file.get_tensor(name) for name in names if "word_emb" not in name}
        table = file.get_slice("embeddings.word_embeddings.weight")
        inputs = [np.stack([table[one] for one in tokenizer.encode(text).ids]) for text in texts]
    states = [_states(one, weights, config) for one in inputs]
    first = pooling["pooling_mode_cls_token"]
    vectors = np.stack([one[0] if first else one.mean(axis=0) for one in states])
    if (dense := folder / "2_Dense/model.safetensors").exists():
        layer = load_file(dense)
        vectors = np.tanh(vectors @ layer["linear.weight"].T + layer["linear.bias"])
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _states(x, weights, config):
    def linear(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-12)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    x = x + weights["embeddings.position_embeddings.weight"][: len(x)]
    x = norm(x + weights["embeddings.token_type_embeddings.weight"][0], "embeddings")
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        query, key, value = (
            linear(x, f"{layer}.attention.self.{part}")
            .reshape(len(x), config["num_attention_heads"], -1)
            .swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        mixed = softmax(query @ key.swapaxes(1, 2) / query.shape[2] ** 0.5, axis=2) @ value
        mixed = linear(mixed.swapaxes(0, 1).reshape(x.shape), f"{layer}.attention.output.dense")
        x = norm(x + mixed, f"{layer}.attention.output")
        wide = linear(x, f"{layer}.intermediate.dense")
        wide = wide * (1 + erf(wide / 2**0.5)) / 2
        x = norm(x + linear(wide, f"{layer}.output.dense"), f"{layer}.output")
    return x
