"""Write a streamed reply to a scratch file, from which it is sent.

A failure halfway then still gets its status, and a slow client keeps no transaction open.
"""

from base64 import urlsafe_b64encode
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from pydantic_core import to_json

from pecia.shared.compute.spill import scratch_file, writing
from pecia.shared.contracts.operation import File, Message, UnwrittenFile
from pecia.shared.progress import report

# A multiple of three, so that the pieces' base64 joins up.
_PIECE_BYTES = 3 << 18
# A record may be a family of many books.
_RECORDS_AT_ONCE = 100


def is_streamed(reply: Message) -> bool:
    values = (reply, *vars(reply).values())
    return any(isinstance(value, Iterator | UnwrittenFile) for value in values)


def spooled(reply: Message) -> IO[bytes]:
    """A download's content, or any other reply's JSON. The position is at its end."""
    stream = scratch_file()
    try:
        with writing():
            reply.write(stream) if isinstance(reply, File) else _write_json(stream, reply)
    except BaseException:
        stream.close()
        raise
    return stream


def pieces(stream: IO[bytes]) -> Iterator[bytes]:
    """From the start. The stream is closed afterwards."""
    with stream:
        stream.seek(0)
        while piece := stream.read(_PIECE_BYTES):
            yield piece


def _write_json(stream: IO[bytes], reply: Message) -> None:
    def field(name: str, value: Any) -> bytes:
        """As the whole reply would have it."""
        alone = reply.model_copy(update={name: value})
        return reply.__pydantic_serializer__.to_json(alone, include={name})[len(name) + 4 : -1]

    for place, name in enumerate(type(reply).model_fields):
        value = getattr(reply, name)
        stream.write(b'%s"%s":' % (b"," if place else b"{", name.encode()))
        if isinstance(value, File):
            _write_file(stream, value)
        elif isinstance(value, Iterator):
            stream.write(b"[")
            for number, batch in enumerate(_batches(value)):
                report("Answering")
                stream.write(b"," * bool(number))
                if isinstance(batch[0], File):
                    _write_file(stream, batch[0])
                else:
                    stream.write(field(name, batch)[1:-1])
            stream.write(b"]")
        else:
            stream.write(field(name, value))
    stream.write(b"}")


def _batches(items: Iterator[Any]) -> Iterator[list[Any]]:
    for first in items:
        yield [first] if isinstance(first, File) else [first, *islice(items, _RECORDS_AT_ONCE - 1)]


def _write_file(stream: IO[bytes], file: File) -> None:
    stream.write(to_json({"name": file.name, "media_type": file.media_type})[:-1] + b',"content":"')
    for piece in pieces(spooled(file)):
        stream.write(urlsafe_b64encode(piece))
    stream.write(b'"}')
