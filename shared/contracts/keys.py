"""The keys that let callers in."""

from pydantic import Field

from pecia.shared.contracts.collections import CollectionName
from pecia.shared.contracts.operation import Message, Operation, Scope
from pecia.shared.contracts.paging import Page, PageRequest

# Their names travel with every call to a service.
MAX_KEY_COLLECTIONS = 1000


class ApiKey(Message):
    id: str
    name: str
    scope: Scope
    collections: list[str] = Field(description="Those it may use. Empty if it may use all.")
    rate: float | None = None
    created: str
    expires: str | None = None
    revoked: str | None = None


class NewKey(ApiKey):
    secret: str = Field(description="Send it as `Authorization: Bearer SECRET`. Shown only once.")


class CreateKeyRequest(Message):
    name: str = Field(kw_only=False, min_length=1, max_length=100, description="Who it is for.")
    scope: Scope = Field(
        default="read", description="`write` may also change things, and `admin` manage keys."
    )
    collection: list[CollectionName] = Field(
        default_factory=list,
        max_length=MAX_KEY_COLLECTIONS,
        description="Limit it to these collections. By default it may use all.",
    )
    expires_in: str | None = Field(
        default=None,
        pattern="^[1-9][0-9]{0,4}[smhd]$",
        description="How long it lasts, such as 90d, 12h, 30m or 5s. By default, until revoked.",
    )
    rate: float | None = Field(
        default=None, ge=0.001, le=1e6, description="Calls a second, if fewer than the server's."
    )


class ListKeysRequest(PageRequest):
    pass


class KeyPage(Page):
    keys: list[ApiKey]


class KeyRequest(Message):
    id: str = Field(kw_only=False, pattern="^[0-9a-f]{12}$", description="The key's id.")


class AccessRequest(Message):
    pass


class Access(Message):
    scope: Scope = Field(description="What the caller may do. Without keys it is `admin`.")


_HERE = "gateway.keys"

# Not marked as a change, since the reply to one is stored for a day and this holds the secret.
CREATE_KEY = Operation(
    "create_key",
    CreateKeyRequest,
    NewKey,
    handled_by=_HERE,
    route="POST /v1/keys",
    summary="Create a key. From the first one on, every call to a server needs a key.",
    status=201,
    scope="admin",
    filtered=True,
)
GET_ACCESS = Operation(
    "get_access",
    AccessRequest,
    Access,
    handled_by=_HERE,
    route="GET /v1/access",
    summary="Say what the caller's own key may do.",
    filtered=True,
)
LIST_KEYS = Operation(
    "list_keys",
    ListKeysRequest,
    KeyPage,
    handled_by=_HERE,
    route="GET /v1/keys",
    summary="List the keys, without their secrets.",
    scope="admin",
    filtered=True,
)
# Safe to repeat. As a change it would be committed only after its wait for the gateways.
REVOKE_KEY = Operation(
    "revoke_key",
    KeyRequest,
    ApiKey,
    handled_by=_HERE,
    route="POST /v1/keys/{id}/revoke",
    summary="Revoke a key for good. Once this returns, no gateway accepts it.",
    scope="admin",
    filtered=True,
)
