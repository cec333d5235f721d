"""Lists come a page at a time, as AIP-158 describes."""

from pydantic import Field

from pecia.shared.contracts.operation import Message

DEFAULT_PAGE_SIZE = 100
MAX_PAGE_SIZE = 1000


class PageRequest(Message):
    page_size: int = Field(
        default=DEFAULT_PAGE_SIZE,
        ge=0,
        lt=1 << 31,
        description=f"The most items on a page. More than {MAX_PAGE_SIZE} counts as that many.",
    )
    page_token: str = Field(
        default="", max_length=200, description="The `next_page_token` of the page before."
    )


class Page(Message):
    next_page_token: str = Field(default="", description="Empty on the last page.")
