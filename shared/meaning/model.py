"""The sentence model as Pecia keeps it: fetched and prepared once, and then read from disk."""

import hashlib
import importlib.util
import json
import logging
import re
import shutil
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from pecia.shared.caller import caller
from pecia.shared.compute.kernels import cache_root
from pecia.shared.errors import BadInputError, ConflictError
from pecia.shared.meaning.tokenizer import Tokenizer
from pecia.shared.progress import report
from pecia.shared.settings import Settings

# Raise it when `preparing.py` writes something else.
_FORMAT = 1
_EXTRA = ("ctranslate2", "huggingface_hub", "safetensors")
_DRAFT = ".draft"
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")


class Model:
    """A prepared folder. Each part loads on first use."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.description: dict[str, Any] = json.loads((folder / "model.json").read_bytes())
        # A digest of the weights, which is the same wherever they came from.
        self.identity: str = self.description["identity"]
        self.size: int = self.description["pieces"]
        self.dimensions: int = self.description["dimensions"]

    def __reduce__(self) -> tuple[Callable[[Path], "Model"], tuple[Path]]:
        return _opened, (self.folder,)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer(self.folder / "tokenizer")

    @cached_property
    def words(self) -> NDArray[np.int8]:
        """The input table, with a row for each piece. Multiply a row by its scale."""
        return _mapped(self.folder, "words")

    @cached_property
    def word_scales(self) -> NDArray[np.float32]:
        return _mapped(self.folder, "word_scales")

    def word_rows(self, pieces: NDArray[np.integer] | slice) -> NDArray[np.float32]:
        return self.words[pieces] * self.word_scales[pieces, None]

    def derived(self, name: str, make: Callable[[Path], None]) -> Path:
        """A folder kept with the model, which `make` fills once. A new format takes a new name."""
        return _made_once(self.folder / name, make)

    def mapped(
        self, name: str, make: Callable[[Path], None], arrays: Iterable[str]
    ) -> list[NDArray[Any]]:
        """The arrays with these names, from their files in a `derived` folder."""
        folder = self.derived(name, make)
        return [_mapped(folder, one) for one in arrays]


def _mapped(folder: Path, name: str) -> NDArray[Any]:
    return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))


class _HasSettings(Protocol):
    @property
    def settings(self) -> Settings: ...


def model_of(context: _HasSettings) -> Model:
    """The model that the settings name. Only the machine's own user can make it be fetched."""
    if caller().request_id is None:
        return load_model(context.settings.model)
    try:
        return load_model(context.settings.model, may_download=False)
    except BadInputError as error:
        # It may name a folder, which is not for callers to know.
        logging.getLogger("pecia").warning("no sentence model: %s", error)
        raise ConflictError(
            "this server has no sentence model, which translations and meaning need. "
            'Its operator can install "pecia[meaning]" and run: pecia model'
        ) from None


def load_model(name: str, *, may_download: bool = True) -> Model:
    """`name` is a folder, or a model's name on the Hugging Face hub."""
    if not _has_extra():
        raise BadInputError('translations and meaning need an extra: pip install "pecia[meaning]"')
    named = Path(name).expanduser()
    if (named / "model.safetensors").is_file():
        key = f"{named.resolve()} {_stamps(named)}"
    elif named.exists():
        raise BadInputError(
            f"{name} is not a folder with model.safetensors in it. Name one that "
            "Sentence Transformers saved",
            field="model",
        )
    elif _HUB_NAME.fullmatch(name):
        key = name
    else:
        raise BadInputError(
            f"{name} is neither a folder nor a name on the hub, such as OWNER/MODEL", field="model"
        )
    digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:12]
    folder = _models() / f"{named.resolve().name}-{digest}"
    if not folder.is_dir():
        from pecia.shared.meaning.fetching import fetch
        from pecia.shared.meaning.preparing import prepare

        # Outside the lock, so that a server's caller never waits for another's download.
        source = fetch(name, may_download=may_download) if key == name else named
        _made_once(folder, lambda draft: prepare(source, draft))
    return _opened(folder)


def prepared_model(identity: str) -> Model | None:
    """The model with this identity, under whatever name this machine has prepared it."""
    folders = sorted(path.parent for path in _models().glob("*/model.json"))
    whole = (_opened(folder) for folder in folders if folder.suffix != _DRAFT and _has_extra())
    return next((one for one in whole if one.identity == identity), None)


def _models() -> Path:
    return cache_root() / f"models-{_FORMAT}"


def _has_extra() -> bool:
    return all(map(importlib.util.find_spec, _EXTRA))


def _stamps(folder: Path) -> list[tuple[int, int]]:
    """What changes when any of a model's files does."""
    files = sorted(chain(*map(folder.glob, ("*.json", "*.safetensors", "[0-9]*/*"))))
    return [(facts.st_size, facts.st_mtime_ns) for facts in map(Path.stat, files)]


@cache
def _opened(folder: Path) -> Model:
    return Model(folder)


def _made_once(folder: Path, make: Callable[[Path], None]) -> Path:
    """The folder appears whole or not at all, whoever else is making it or was interrupted."""
    draft = folder.with_name(folder.name + _DRAFT)
    while not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(folder.with_name(f"{folder.name}.lock"), timeout=0.5):
                if folder.is_dir():
                    break
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir()
                try:
                    make(draft)
                    draft.rename(folder)
                finally:
                    shutil.rmtree(draft, ignore_errors=True)
        except Timeout:
            report("Waiting for another run to prepare the model")
    return folder
