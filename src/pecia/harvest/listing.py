"""Go through a repository's lists, and note in the ledger each record that is new or changed."""

import logging
import re
from collections.abc import Iterator

from pecia.harvest.ledger import Ledger
from pecia.harvest.oai_pmh import Answer, ExpiredTokenError, Record, read_answer
from pecia.harvest.repository import Repository, ServerFaultError
from pecia.shared.errors import BadInputError, TooLargeError
from pecia.shared.progress import report

_DAY_LENGTH = len("2000-01-01")

_log = logging.getLogger(__name__)


class Listing:
    """Nothing slow happens between two pages, as InvenioRDM forgets a token after a minute."""

    def __init__(
        self,
        repository: Repository,
        ledger: Ledger,
        selection: dict[str, str],
        text_fields: list[str],
    ) -> None:
        self._repository, self._ledger = repository, ledger
        self._selection, self._text_fields = selection, text_fields
        # Records that the repository once listed, and now neither lists nor calls deleted.
        self.unlisted: list[str] = []
        # Records without an identifier, which can be neither stored nor asked for again.
        self.nameless = 0

    def note_changes(self, *, has_times: bool) -> None:
        place = self._ledger.place
        is_whole = not place.since and not place.token
        broken = [one for why, one in self._ledger.shortfalls() if why.reason == "broken record"]
        try:
            self._list_records(self._first_arguments(has_times))
        except ServerFaultError:
            _log.info("A page of the list fails. Asking for the remaining records one by one.")
            self._compare_headers()
            place.token, place.since = None, place.began
        else:
            if not is_whole:
                self._seek_late_records()
        still = {why.id for why, _ in self._ledger.shortfalls()}
        self._ledger.note_listed([self._record(one) for one in broken if one.id in still])

    def _first_arguments(self, has_times: bool) -> dict[str, str]:
        arguments = dict(self._selection)
        # A closed range is fetched whole. Both bounds would have to be equally precise.
        if (since := self._ledger.place.since) and "until" not in arguments:
            exact = has_times and re.fullmatch(r"[\d-]{10}T[\d:]{8}Z", since)
            since = since if exact else since[:_DAY_LENGTH]
            arguments["from"] = max(since, arguments.get("from", ""))
        return arguments

    def _list_records(self, arguments: dict[str, str]) -> None:
        place = self._ledger.place
        for is_first, answer in self._answers("ListRecords", arguments, place.token):
            self._ledger.note_listed(one for one in answer.records if one.id)
            self.nameless += sum(not one.id for one in answer.records)
            place.token, place.began = answer.token, answer.date if is_first else place.began
            if not answer.token:
                place.since = place.began
            self._ledger.save()

    def _seek_late_records(self) -> None:
        """A record is dated when it changes, but listed only once it is indexed, which may be any
        time later. So no bound finds them all, and every header is compared."""
        try:
            self._compare_headers()
        except (BadInputError, ServerFaultError):
            _log.info("The repository does not list its identifiers. Listing all its records.")
            for _, answer in self._answers("ListRecords", self._selection):
                named = (one for one in answer.records if one.id)
                self._ledger.note_listed([one for one in named if not self._ledger.knows(one)])

    def _compare_headers(self) -> None:
        listed: set[str] = set()
        unknown: dict[str, Record] = {}
        for _, answer in self._answers("ListIdentifiers", self._selection):
            listed.update(one.id for one in answer.records)
            unknown |= {one.id: one for one in answer.records if not self._ledger.knows(one)}
        unknown.pop("", None)
        for done, header in enumerate(unknown.values()):
            report("Fetching records", done, len(unknown))
            self._ledger.note_listed([header if header.deleted else self._record(header)])
        # A record that changes leaves a closed range.
        if "until" not in self._selection:
            self.unlisted = [name for name in self._ledger.live_ids() if name not in listed]

    def _record(self, header: Record) -> Record:
        asked = {"identifier": header.id, "metadataPrefix": self._selection["metadataPrefix"]}
        try:
            found = [one for one in self._ask("GetRecord", asked).records if one.id == header.id]
        except (BadInputError, TooLargeError, ServerFaultError) as error:
            return Record(header.id, header.stamp, fault=str(error))
        if not found:
            return Record(header.id, header.stamp, fault="the repository does not give it")
        # InvenioRDM stamps one record from its database, and a list from its index.
        found[0].stamp = header.stamp
        return found[0]

    def _ask(self, verb: str, arguments: dict[str, str]) -> Answer:
        content = self._repository.ask(verb, arguments)
        return read_answer(self._repository.address, verb, content, self._text_fields)

    def _answers(
        self, verb: str, arguments: dict[str, str], token: str | None = None
    ) -> Iterator[tuple[bool, Answer]]:
        """Each page, and whether it is the first of the list."""
        pages: set[str] = set()
        started_over, count = False, 0
        while True:
            try:
                answer = self._ask(verb, {"resumptionToken": token} if token else arguments)
            except ExpiredTokenError:
                if started_over:
                    raise
                _log.info("The repository has forgotten the place in its list. Starting it again.")
                token, started_over, pages, count = None, True, set(), 0
                continue
            report("Listing", count := count + len(answer.records), answer.total)
            yield not token, answer
            if not (token := answer.token):
                return
            # Some repositories keep the place themselves and give one token throughout.
            page = repr((token, [record.id for record in answer.records[:1]]))
            if page in pages:
                address = self._repository.address
                raise BadInputError(f"{address}: the repository's list goes round in a circle.")
            pages.add(page)
