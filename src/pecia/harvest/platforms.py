"""Recognise a repository's software, and ask it in its own way for the files of a record."""

import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from lxml import etree
from pydantic import BaseModel, ValidationError

from pecia.harvest.oai_pmh import Record, RefusalError, root_of
from pecia.harvest.repository import Repository
from pecia.shared.errors import BadInputError, UnavailableError
from pecia.shared.readers.markup import Element, text_of

# What these link to is a licence, in Dublin Core, its qualified form and MODS.
_RIGHTS = ("rights", "license", "accessRights", "accessCondition")
_FILE_LINK = re.compile(r"(?i)\.(?:pdf|txt|epub|docx|odt|xml|hocr|md)(?:$|[?#])")
_GALLEY = re.compile(r"(/(?:article|preprint))/view(?=/[^/]+/[^/]+/?$)")
_BITSTREAM = re.compile(r"/bitstreams/([0-9a-f-]{36})/download$")
_DSPACE_PATH = re.compile(r"/oai/(?:request|driver|openaire\d?)/?$")
# In `ore`, only the files of the bundle ORIGINAL: no licence, thumbnail or extracted text.
_ORIGINAL = "http://www.openarchives.org/ore/terms/aggregates"


class ListedFile(NamedTuple):
    """`urls` are tried in turn. `name` and `media_type` are empty where the list gives none."""

    urls: list[str]
    name: str = ""
    media_type: str = ""


class Platform:
    """Any repository that links to its files in its records."""

    name: str | None = None
    _page_elements: tuple[str, ...] = ("identifier", "url")

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._address = repository.address.partition("?")[0].rstrip("/")

    def files(self, record: Record) -> list[ListedFile]:
        links = [one for one in record.links if one.element not in _RIGHTS]
        files = [one for one in links if _FILE_LINK.search(one.url)]
        # A file that identifies the record is its own. A related one may be another work.
        own = [one for one in files if one.element == "identifier"]
        return [ListedFile([url], _name_in(url)) for _, url in own or files]

    def page(self, record: Record) -> str | None:
        """The address at which a person reads the record."""
        pages = (url for element, url in record.links if element in self._page_elements)
        return next((url for url in pages if not _FILE_LINK.search(url)), None)


class EPrints(Platform):
    """Its files are identifiers. Its relations are its page, and then the publisher's."""

    name = "EPrints"
    _page_elements = ("relation",)


class OJS(Platform):
    """A relation is the page that shows a galley. The file is at `download` in place of `view`."""

    name = "OJS"

    def files(self, record: Record) -> list[ListedFile]:
        galleys = (url for element, url in record.links if element == "relation")
        found = [_GALLEY.sub(r"\1/download", url) for url in galleys if _GALLEY.search(url)]
        return [ListedFile([url]) for url in found] or super().files(record)


class DSpace(Platform):
    """Only some formats of a record list its files, so it is asked for again in `ore`."""

    name = "DSpace"

    def files(self, record: Record) -> list[ListedFile]:
        asked = {"identifier": record.id, "metadataPrefix": "ore"}
        try:
            root = root_of(self._address, self._repository.ask("GetRecord", asked))
        except RefusalError as error:
            if error.oai_code != "cannotDisseminateFormat":
                raise
            return super().files(record)
        return [
            ListedFile(
                self._ways_to(one.get("href", "")), one.get("title", ""), one.get("type", "")
            )
            for one in root.iter("{*}link")
            if one.get("rel") == _ORIGINAL
        ]

    def _ways_to(self, link: str) -> list[str]:
        """From version 7 the link is to the web interface, which may turn programs away or be on
        another host. The REST API stands beside the OAI address."""
        found, (server, beside, _) = _BITSTREAM.search(link), self._address.rpartition("/oai/")
        if found and beside:
            return [f"{server}/api/core/bitstreams/{found[1]}/content", link]
        return [link]


class _InvenioFile(BaseModel):
    key: str
    mimetype: str | None = None


class _InvenioFiles(BaseModel):
    entries: list[_InvenioFile] = []


class InvenioRDM(Platform):
    """Only its REST API lists files. A record's id there is the end of its OAI identifier."""

    name = "InvenioRDM"

    def files(self, record: Record) -> list[ListedFile]:
        address = f"{self._site()}/api{self._path(record)}/files"
        try:
            listed = _InvenioFiles.model_validate_json(self._repository.download(address).content)
        except ValidationError:
            raise BadInputError(f"{address}: this is no list of files.") from None
        return [
            ListedFile([f"{address}/{quote(one.key)}/content"], one.key, one.mimetype or "")
            for one in listed.entries
        ]

    def page(self, record: Record) -> str:
        return self._site() + self._path(record)

    def _site(self) -> str:
        return self._address.removesuffix("/oai2d").removesuffix("/api")

    def _path(self, record: Record) -> str:
        return f"/records/{quote(record.id.rpartition(':')[2], safe='')}"


def recognise(repository: Repository, identify: Element) -> Platform:
    """By what it says of itself, by its address, or else by the formats that it offers."""
    described = "".join(
        etree.tostring(one, encoding="unicode") for one in identify.iter("{*}description")
    )
    path = urlsplit(repository.address).path.rstrip("/")
    if "Public Knowledge Project" in described or "Open Journal Systems" in described:
        return OJS(repository)
    if path.endswith("/oai2d"):
        return InvenioRDM(repository)
    if path.endswith("/cgi/oai2"):
        return EPrints(repository)
    if _DSPACE_PATH.search(path) or "ore" in _formats(repository):
        return DSpace(repository)
    return Platform(repository)


def _formats(repository: Repository) -> list[str]:
    with suppress(BadInputError, UnavailableError):
        root = root_of(repository.address, repository.ask("ListMetadataFormats", {}))
        return [text_of(one) for one in root.iter("{*}metadataPrefix")]
    return []


def _name_in(url: str) -> str:
    """The name may be in the query, as in `download.php?file=thesis.pdf`."""
    return next(
        one for one in reversed(re.split("[/?#=&]", unquote(url))) if _FILE_LINK.search(one)
    )
