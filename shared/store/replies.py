"""Answer a repeated request with the reply it got the first time."""

import hashlib
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa

from pecia.shared.caller import caller
from pecia.shared.contracts.operation import Operation, Reply, Request, as_json
from pecia.shared.errors import BadInputError, ConflictError, InProgressError
from pecia.shared.idempotency import IDEMPOTENCY_HEADER
from pecia.shared.store.database import Store
from pecia.shared.store.schema import now, timestamp
from pecia.shared.store.tables.access import webhooks
from pecia.shared.store.tables.documents import collections
from pecia.shared.store.tables.editions import editions
from pecia.shared.store.tables.replies import replies, reply_contents

KEPT_FOR = timedelta(hours=24)


def answer_once(
    store: Store,
    key: str,
    operation: Operation[..., Request, Reply],
    request: Request,
    answer: Callable[[], Reply],
) -> Reply:
    """The reply is committed with the change, so no crash can keep one without the other.

    A call that fails has changed nothing, and its key may be used again.
    """
    if owner := caller().key:
        key = f"{owner}\n{key}"  # two callers may choose the same
    name = hashlib.sha256(key.encode()).digest()
    asked = hashlib.sha256(operation.name.encode() + as_json(request, given=False)).digest()
    expired = replies.c.created < timestamp(datetime.now(UTC) - KEPT_FOR)
    running = InProgressError("a call with this key is still running", field=IDEMPOTENCY_HEADER)
    with store.lock(f"reply {key}", wait=False, once=True) as held:
        with store.read() as connection:
            query = sa.select(replies.c.request, reply_contents.c.reply)
            query = query.outerjoin_from(replies, reply_contents)
            kept = connection.execute(query.where(replies.c.key == name, ~expired)).first()
        if kept and kept.request != asked:
            raise BadInputError("was already used for another request", field=IDEMPOTENCY_HEADER)
        if kept and kept.reply is None:
            raise ConflictError(
                "this call has been carried out, and what it made has since been deleted or "
                "replaced. Use a new key to make it again",
                field=IDEMPOTENCY_HEADER,
            )
        if kept:
            return operation.reply.model_validate_json(kept.reply)
        if not held:
            raise running
        with store.one_commit():
            reply = answer()
            with store.write() as connection:
                connection.execute(replies.delete().where(expired))
                try:
                    connection.execute(
                        replies.insert().values(key=name, request=asked, created=now())
                    )
                except sa.exc.IntegrityError:
                    raise running from None
                content = {"key": name, "reply": as_json(reply), **_subject(request, reply)}
                connection.execute(reply_contents.insert().values(content))
        return reply


def forget_description(connection: sa.Connection, collection_key: int) -> None:
    """Drop the replies that repeat a collection's description, which is being replaced."""
    connection.execute(reply_contents.delete().where(reply_contents.c.collection == collection_key))


def _subject(request: Any, reply: Any) -> dict[str, Any]:
    """The column of `reply_contents` that names the row whose words the reply may repeat."""

    def number(key: sa.Column[int], name: sa.Column[str], value: str) -> sa.ScalarSelect[int]:
        return sa.select(key).where(name == value).scalar_subquery()

    match type(reply).__name__:
        case "Job" | "Deleted" | "VectorsInfo":
            return {}
        case "Review":
            return {"review": int(reply.id)}
        case "Correction":
            return {"correction": int(reply.id)}
        case "Mend":
            return {"mend": int(reply.id)}
        case "NewWebhook":
            return {"webhook": number(webhooks.c.number, webhooks.c.id, reply.id)}
    if edition := getattr(request, "edition", None):
        return {"edition": number(editions.c.number, editions.c.id, edition)}
    collection = getattr(request, "collection", None) or getattr(reply, "name", "")
    return {"collection": number(collections.c.key, collections.c.name, collection)}
