"""An OAI-PMH repository on this machine, which gives two records a page."""

import threading
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit
from xml.sax.saxutils import escape

PAGE_SIZE = 2


@dataclass
class Repository:
    site: str = ""
    path: str = "/oai"
    now: str = "2020-01-01T00:00:00Z"
    granularity: str = "YYYY-MM-DDThh:mm:ssZ"
    description: str = ""
    error_status: int = 200
    verbs: set = field(default_factory=lambda: {"ListRecords", "ListIdentifiers", "GetRecord"})
    # By id: when it changed, and its Dublin Core, or None once deleted. And by id, its `ore`.
    records: dict = field(default_factory=dict)
    ore: dict = field(default_factory=dict)
    # By path: the content, or a whole answer of status, headers and content.
    files: dict = field(default_factory=dict)
    # The arguments of each ListRecords so far, and answers to give instead, by request number.
    asked: list = field(default_factory=list)
    upsets: dict = field(default_factory=dict)
    fetched: list = field(default_factory=list)
    # As if a file took so long to fetch that the tokens given before it have expired.
    tokens_expire: bool = False
    is_down: Callable = lambda: False

    @property
    def url(self):
        return self.site + self.path

    def put(self, name, text, more=""):
        fields = text and f"<description>{text}</description>{more}"
        self.records[name] = self.now, fields

    def answer(self, path):
        if self.is_down():
            return 503, {}, b""
        address = urlsplit(path)
        arguments = dict(parse_qsl(address.query))
        if address.path != self.path:
            self.fetched.append(path)
            file = self.files.get(path, (404, {}, b""))
            return file if isinstance(file, tuple) else (200, {}, file)
        verb = arguments.pop("verb")
        if verb == "Identify":
            about = f"<granularity>{self.granularity}</granularity>"
            return self.xml(
                f"<Identify>{about}<description>{self.description}</description></Identify>"
            )
        if verb not in self.verbs:
            return self.error("badVerb")
        if verb == "GetRecord":
            return self._get(arguments["identifier"], arguments["metadataPrefix"])
        if verb == "ListIdentifiers":
            return self._list(verb, arguments)
        self.asked.append(arguments)
        return self.upsets.get(len(self.asked)) or self._list(verb, arguments)

    def xml(self, inside, status=200):
        root = '<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">'
        whole = f"{root}<responseDate>{self.now}</responseDate>{inside}</OAI-PMH>"
        return status, {}, whole.encode(errors="surrogateescape")

    def error(self, code):
        return self.xml(f'<error code="{code}"/>', self.error_status)

    def _get(self, name, prefix):
        if name not in self.records:
            return self.error("idDoesNotExist")
        if prefix == "ore" and not self.ore:
            return self.error("cannotDisseminateFormat")
        content = self.ore[name] if prefix == "ore" else None
        return self.xml(f"<GetRecord>{self._record(name, content)}</GetRecord>")

    def _list(self, verb, arguments):
        if "resumptionToken" in arguments and len(arguments) == 1:
            arguments = dict(parse_qsl(arguments["resumptionToken"]))
            if self.tokens_expire and int(arguments["fetched"]) < len(self.fetched):
                return self.error("badResumptionToken")
        since, at = arguments.get("from", ""), int(arguments.get("at", 0))
        if "metadataPrefix" not in arguments or len(since) > len(self.granularity):
            return self.error("badArgument")
        names = [name for name, (changed, _) in self.records.items() if changed >= since]
        if not names:
            return self.error("noRecordsMatch")
        item = self._record if verb == "ListRecords" else self._header
        items = "".join(map(item, names[at : at + PAGE_SIZE]))
        place = {"at": at + PAGE_SIZE, "fetched": len(self.fetched)}
        token = escape(urlencode(arguments | place)) if at + PAGE_SIZE < len(names) else ""
        return self.xml(f"<{verb}>{items}<resumptionToken>{token}</resumptionToken></{verb}>")

    def _header(self, name):
        changed, fields = self.records[name]
        status = ' status="deleted"' * (fields is None)
        inside = f"<identifier>{name}</identifier><datestamp>{changed}</datestamp>"
        return f"<header{status}>{inside}</header>"

    def _record(self, name, content=None):
        if (fields := self.records[name][1]) is None:
            return f"<record>{self._header(name)}</record>"
        content = content or f'<dc xmlns="http://purl.org/dc/elements/1.1/">{fields}</dc>'
        return f"<record>{self._header(name)}<metadata>{content}</metadata></record>"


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
        repository.site = f"http://{host}:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield repository
        finally:
            server.shutdown()
