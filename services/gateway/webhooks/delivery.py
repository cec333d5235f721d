"""Send the events that jobs have left in the outbox, each at least once."""

import logging
import random
import threading
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import pydantic_core
import sqlalchemy as sa

from pecia.services.gateway.keys.records import caller_with, key_where, usable
from pecia.shared.caller import acting_as
from pecia.shared.context import Context
from pecia.shared.contracts.jobs import Job
from pecia.shared.contracts.kept_checks import ANNOUNCEMENT
from pecia.shared.errors import BadInputError, NotFoundError, UnauthenticatedError
from pecia.shared.jobs.records import read_job
from pecia.shared.retry_after import seconds_asked
from pecia.shared.store.schema import now, timestamp
from pecia.shared.store.tables.access import GONE, api_keys, deliveries, webhooks
from pecia.shared.store.tables.jobs import jobs

if TYPE_CHECKING:
    import httpx

log = logging.getLogger("pecia")

# The seconds before each further try. Together they outlast a long weekend.
PAUSES = (1, 5, 30, 120, 600, 3600, 14_400, 43_200, 86_400, 86_400, 86_400)
# Each is stretched by a factor in this range, so that tries which failed together come apart.
_JITTER = (1, 1.2)
# A receiver that gives one of these is overloaded, so its other events wait too.
_OVERLOADED = (429, 502, 504)
_ANSWER_SECONDS = 15
# Another gateway takes an event over after this long, as the one that claimed it may be dead.
_CLAIM_SECONDS = 60
_LONGEST_WAIT = 86_400


class _Answer(NamedTuple):
    """`outcome` is a status or a kind of failure. `wait` is set if the receiver wants a rest."""

    outcome: str
    taken: bool = False
    wait: float | None = None


class Courier:
    """Each webhook with events due gets a thread, so a slow receiver delays only itself."""

    def __init__(self, context: Context) -> None:
        self._store = context.store
        self._hosts = context.settings.webhook_hosts
        self._busy: set[int] = set()
        self._closed = False

    def send_due(self) -> None:
        due = sa.select(deliveries.c.webhook).join(webhooks).where(_is_due()).distinct()
        with self._store.read() as connection:
            waiting = set(connection.scalars(due)) - self._busy
        for webhook in waiting:
            self._busy.add(webhook)
            threading.Thread(target=self._drain, args=[webhook], daemon=True).start()

    def close(self) -> None:
        self._closed = True

    def _drain(self, webhook: int) -> None:
        try:
            while not self._closed and (event := self._claim(webhook)):
                self._deliver(event)
        except Exception:
            log.exception("webhooks are waiting")
        finally:
            self._busy.discard(webhook)

    def _claim(self, webhook: int) -> Any:
        oldest = (
            sa.select(deliveries, webhooks, jobs.c.id.label("job_id"))
            .select_from(deliveries.join(webhooks).join(jobs))
            .where(deliveries.c.webhook == webhook, _is_due())
            .order_by(deliveries.c.due, deliveries.c.job)
            .limit(1)
            .with_for_update(of=deliveries, skip_locked=True)
        )
        with self._store.write() as connection:
            if event := connection.execute(oldest).first():
                claim = deliveries.update().where(_row_of(event)).values(due=_in(_CLAIM_SECONDS))
                connection.execute(claim)
        return event

    def _deliver(self, event: Any) -> None:
        job = None if event.last_outcome == GONE else self._job_as_seen(event)
        answer = self._post(event, job) if job else None
        its_events = deliveries.c.webhook == event.webhook
        with self._store.write() as connection:
            if answer:
                tried = webhooks.update().values(last_tried=now(), last_outcome=answer.outcome)
                connection.execute(tried.where(webhooks.c.number == event.webhook))
            if answer is None or answer.taken:
                connection.execute(deliveries.delete().where(_row_of(event)))
                return
            if answer.outcome == GONE:
                connection.execute(deliveries.delete().where(its_events))
            elif event.attempts < len(PAUSES):
                pause = max(PAUSES[event.attempts], answer.wait or 0) * random.uniform(*_JITTER)
                later = {"attempts": event.attempts + 1, "due": _in(pause)}
                connection.execute(deliveries.update().where(_row_of(event)).values(later))
                if answer.wait is not None:
                    held = webhooks.update().values(paused_until=later["due"])
                    connection.execute(held.where(webhooks.c.number == event.webhook))
            else:
                connection.execute(deliveries.delete().where(_row_of(event)))
        log.warning("webhook %s failed on try %s", event.id, event.attempts + 1)

    def _job_as_seen(self, event: Any) -> Job | None:
        """The job, if the webhook's key still works and may see it."""
        with self._store.read() as connection:
            try:
                key = event.owner and usable(key_where(connection, api_keys.c.id == event.owner))
                with acting_as(caller_with(key)):
                    return read_job(connection, event.job_id)
            except (UnauthenticatedError, NotFoundError):
                return None

    def _post(self, event: Any, job: Job) -> _Answer:
        import httpx
        from standardwebhooks import Webhook

        from pecia.services.gateway.webhooks.hosts import allowed_url

        try:
            url = allowed_url(event.url, self._hosts)
        except BadInputError:
            return _Answer("HostNotAllowed")
        announces = (job.kind, job.state) == (ANNOUNCEMENT.name, "succeeded")
        kind = "check.review" if announces else f"job.{job.state}"
        body = pydantic_core.to_json({"type": kind, "timestamp": job.ended, "data": job})
        name, sent = f"msg_{event.id}_{job.id}", datetime.now(UTC)
        headers = {
            "content-type": "application/json",
            "webhook-id": name,
            "webhook-timestamp": str(int(sent.timestamp())),
            "webhook-signature": Webhook(event.secret).sign(name, sent, body.decode()),
        }
        timeouts = {"timeout": httpx.Timeout(_ANSWER_SECONDS).as_dict()}
        request = httpx.Request("POST", url, headers=headers, content=body, extensions=timeouts)
        try:
            response = self._http.handle_request(request)
        except httpx.HTTPError as error:
            return _Answer(type(error).__name__)
        response.close()  # unread, so a receiver cannot send more than a status
        return _Answer(str(response.status_code), response.is_success, _wait_asked(response))

    @cached_property
    def _http(self) -> "httpx.HTTPTransport":
        """Unlike a client, a bare transport has no redirects, proxies or cookies."""
        import httpx

        return httpx.HTTPTransport()


def _is_due() -> sa.ColumnElement[bool]:
    return (deliveries.c.due <= now()) & (sa.func.coalesce(webhooks.c.paused_until, "") <= now())


def _wait_asked(response: "httpx.Response") -> float | None:
    if (asked := seconds_asked(response.headers)) is not None:
        return min(asked, _LONGEST_WAIT)
    return 0 if response.status_code in _OVERLOADED else None


def _row_of(event: Any) -> sa.ColumnElement[bool]:
    return sa.and_(deliveries.c.job == event.job, deliveries.c.webhook == event.webhook)


def _in(seconds: float) -> str:
    return timestamp(datetime.now(UTC) + timedelta(seconds=seconds))
