"""Fetch from the Hugging Face hub the files of a model that Pecia reads, and no others."""

import io
import json
import logging
from collections.abc import Callable
from contextvars import copy_context
from pathlib import Path
from typing import Any

from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
from tqdm import tqdm

from pecia.shared.errors import BadInputError, foreseen
from pecia.shared.progress import report

_WEIGHTS = "model.safetensors"
_FILES = ("config.json", "sentence_bert_config.json", "tokenizer.json", _WEIGHTS)


def fetch(name: str, *, may_download: bool) -> Path:
    """The model's folder in the hub's own cache. What is there whole needs no network."""
    try:
        return _folder(lambda file: hf_hub_download(name, file, local_files_only=True))
    except (OSError, ValueError):
        if not may_download:
            raise BadInputError(f"{name} has not been fetched", field="model") from None
    try:
        return _download(name)
    except Exception as error:  # the hub's client lets those of its transports through
        if known := foreseen(error):
            raise known from None
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        raise BadInputError(
            f"{name} is not a folder, and could not be fetched from the hub ({reason}). "
            "Try again, or name a folder that holds the model with --model or PECIA_MODEL",
            field="model",
        ) from None


def _download(name: str) -> Path:
    weights = get_hf_file_metadata(hf_hub_url(name, _WEIGHTS))
    size = weights.size or 0
    logging.getLogger("pecia").info(f"Fetching {name} ({size / 1e6:,.0f} MB). This happens once.")

    def download(file: str) -> str:
        bar: Any = _progress_bar(size if file == _WEIGHTS else 0)
        return str(hf_hub_download(name, file, tqdm_class=bar))

    return _folder(download)


def _folder(path_of: Callable[[str], str]) -> Path:
    modules = Path(path_of("modules.json"))
    for module in json.loads(modules.read_bytes()):
        if module["type"].endswith(("Pooling", "Dense")):
            path_of(f"{module['path']}/config.json")
        if module["type"].endswith("Dense"):
            path_of(f"{module['path']}/{_WEIGHTS}")
    for file in _FILES:
        path_of(file)
    return modules.parent


def _progress_bar(size: int) -> type:
    """The hub's client may keep two bars for one file, and update them from threads of its own."""
    listening, most = copy_context(), 0

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"file": io.StringIO()})

        def update(self, n: float = 1) -> None:
            nonlocal most
            self.n += n
            most = min(max(most, int(self.n)), size)
            listening.copy().run(report, "Fetching the model", most, size)

    return Bar
