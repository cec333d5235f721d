"""Answer a repeated request with the reply it got the first time."""

import hashlib
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from pecia.shared.caller import caller
from pecia.shared.contracts.operation import Operation, Reply, Request, as_json
from pecia.shared.errors import BadInputError, InProgressError
from pecia.shared.idempotency import IDEMPOTENCY_HEADER
from pecia.shared.store.database import Store
from pecia.shared.store.schema import now, timestamp
from pecia.shared.store.tables.jobs import replies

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
            kept = connection.execute(
                sa.select(replies).where(replies.c.key == name, ~expired)
            ).first()
        if kept and kept.request != asked:
            raise BadInputError("was already used for another request", field=IDEMPOTENCY_HEADER)
        if kept:
            return operation.reply.model_validate_json(kept.reply)
        if not held:
            raise running
        with store.one_commit():
            reply = answer()
            row = {"key": name, "request": asked, "created": now(), "reply": as_json(reply)}
            with store.write() as connection:
                connection.execute(replies.delete().where(expired))
                try:
                    connection.execute(replies.insert(), row)
                except sa.exc.IntegrityError:
                    raise running from None
        return reply
