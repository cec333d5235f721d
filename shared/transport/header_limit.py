"""Limit the size of a request's URL and headers, which uvicorn's fast parser does not."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from pecia.shared.contracts.problems import PROBLEM_MEDIA_TYPE, problem

# The parser's own limit on a URL.
MAX_HEAD_BYTES = 65_535
# Closing at once would reset a client that is still sending, before it has read the refusal.
_LINGER_SECONDS = 1


class LimitedHeaders(HttpToolsProtocol):
    # How much of a head has arrived, or None during a body.
    _head_bytes: int | None = 0
    _refused = False

    def data_received(self, data: bytes | memoryview) -> None:
        if self._head_bytes is not None and not self._refused:
            room = MAX_HEAD_BYTES - self._head_bytes
            self._head_bytes += min(room, len(data))
            super().data_received(data[:room])
            data = data[room:]
            if self._head_bytes == MAX_HEAD_BYTES:
                self._refuse()
        if data and not (self._refused or self.transport.is_closing()):
            super().data_received(data)

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def _refuse(self) -> None:
        self._refused = True
        told = problem(413, f"the URL and headers are over the limit of {MAX_HEAD_BYTES:,} bytes")
        body = told.model_dump_json()
        if not self.transport.is_closing():
            self.transport.write(
                f"HTTP/1.1 413 {told.title}\r\ncontent-type: {PROBLEM_MEDIA_TYPE}\r\n"
                f"content-length: {len(body)}\r\nconnection: close\r\n\r\n{body}".encode()
            )
            self.loop.call_later(_LINGER_SECONDS, self.transport.close)
