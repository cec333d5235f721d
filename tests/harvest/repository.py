"""An OAI-PMH repository on this machine, which gives two records a page."""

import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit
from xml.sax.saxutils import escape

PAGE_SIZE = 2


@dataclass
class Repository:
    url: str = ""
    now: str = "2020-01-01T00:00:00Z"
    granularity: str = "YYYY-MM-DDThh:mm:ssZ"
    # By id: when it changed, and its Dublin Core, or None once deleted.
    records: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)
    # The arguments of each ListRecords so far, and answers to give instead, by request number.
    asked: list = field(default_factory=list)
    upsets: dict = field(default_factory=dict)

    def put(self, name, text, more=""):
        fields = text and f"<description>{text}</description>{more}"
        self.records[name] = self.now, fields

    def answer(self, path):
        address = urlsplit(path)
        arguments = dict(parse_qsl(address.query))
        if address.path != "/oai":
            return (200, {}, self.files[path]) if path in self.files else (404, {}, b"")
        if arguments.pop("verb") == "Identify":
            return self.xml(f"<Identify><granularity>{self.granularity}</granularity></Identify>")
        self.asked.append(arguments)
        return self.upsets.get(len(self.asked)) or self._list(arguments)

    def xml(self, inside):
        root = '<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">'
        return 200, {}, f"{root}<responseDate>{self.now}</responseDate>{inside}</OAI-PMH>".encode()

    def _list(self, arguments):
        if "resumptionToken" in arguments and len(arguments) == 1:
            arguments = dict(parse_qsl(arguments["resumptionToken"]))
        since, at = arguments.get("from", ""), int(arguments.get("at", 0))
        if "metadataPrefix" not in arguments or len(since) > len(self.granularity):
            return self.xml('<error code="badArgument"/>')
        names = [name for name, (changed, _) in self.records.items() if changed >= since]
        if not names:
            return self.xml('<error code="noRecordsMatch"/>')
        records = "".join(map(self._record, names[at : at + PAGE_SIZE]))
        more = at + PAGE_SIZE < len(names)
        token = escape(urlencode(arguments | {"at": at + PAGE_SIZE})) if more else ""
        return self.xml(
            f"<ListRecords>{records}<resumptionToken>{token}</resumptionToken></ListRecords>"
        )

    def _record(self, name):
        changed, fields = self.records[name]
        header = f"<identifier>{name}</identifier><datestamp>{changed}</datestamp></header>"
        if fields is None:
            return f'<record><header status="deleted">{header}</record>'
        content = f'<dc xmlns="http://purl.org/dc/elements/1.1/">{fields}</dc>'
        return f"<record><header>{header}<metadata>{content}</metadata></record>"


@contextmanager
def running_repository(host="127.0.0.1"):
    repository = Repository()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = repository.answer(self.path)
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer((host, 0), Handler) as server:
        repository.url = f"http://{host}:{server.server_port}/oai"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield repository
        finally:
            server.shutdown()
