"""An edition's text and each of its sources as bytes for the store."""

import io
import zipfile
from collections.abc import Mapping
from typing import Any

import numpy as np
import orjson

from pecia.services.consensus.blocks import Block
from pecia.services.consensus.edition import Edition, Omission, Phrase, Question, Source

_PLAIN = "fields.json"


def pack_text(edition: Edition) -> bytes:
    """All but the sources."""
    return _packed(vars(edition) | {"sources": []})


def unpack_text(packed: bytes, sources: list[Source]) -> Edition:
    fields = _unpacked(packed)
    for name, kind in (("blocks", Block), ("phrases", Phrase), ("questions", Question)):
        fields[name] = [kind(*one) for one in fields.get(name, ())]
    fields["sources"] = sources
    return Edition(**fields)


def pack_source(source: Source) -> bytes:
    # Offsets rise a word at a time, and their steps pack into a tenth of the room.
    steps = {
        name: np.diff(getattr(source, name), prepend=np.int32(0)) for name in ("starts", "ends")
    }
    return _packed({name: getattr(source, name) for name in Source.__annotations__} | steps)


def unpack_source(packed: bytes) -> Source:
    fields = _unpacked(packed)
    fields |= {name: np.cumsum(fields[name], dtype=np.int32) for name in ("starts", "ends")}
    fields["omissions"] = [Omission(*map(_frozen, one)) for one in fields["omissions"]]
    return Source(**fields)


def _frozen(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def _packed(fields: Mapping[str, Any]) -> bytes:
    arrays = {name: value for name, value in fields.items() if isinstance(value, np.ndarray)}
    plain = {name: value for name, value in fields.items() if name not in arrays}
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_PLAIN, orjson.dumps(plain, default=tuple))
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array)
    return stream.getvalue()


def _unpacked(packed: bytes) -> dict[str, Any]:
    with np.load(io.BytesIO(packed)) as archive:
        fields: dict[str, Any] = dict(archive)
    plain: dict[str, Any] = orjson.loads(fields.pop(_PLAIN))
    return fields | plain
