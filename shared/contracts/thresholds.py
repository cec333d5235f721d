"""When the check of a deposit asks for a person's review. Each collection has its own."""

from typing import Annotated

from pydantic import Field

from pecia.shared.contracts.operation import Message

_Share = Annotated[float, Field(gt=0, le=1)]
_Letters = Annotated[int, Field(ge=1, le=1 << 30)]

_COVERAGE = "Review a deposit if this share of it is copied without quotation marks."
_QUOTED = "Review one if this share of it is copied, quotations included."
_PASSAGE = "Review one that takes this many letters from one source without quotation marks."
_UNREAD = "Review one if this share of its pages has no usable text."


class Thresholds(Message):
    review_coverage: _Share = Field(default=0.1, description=_COVERAGE)
    review_with_quotations: _Share = Field(default=0.4, description=_QUOTED)
    review_letters: _Letters = Field(default=1500, description=_PASSAGE)
    review_unread: _Share = Field(default=0.25, description=_UNREAD)


class ThresholdChanges(Message):
    """Those that are not given stay as they are."""

    review_coverage: _Share | None = Field(default=None, description=_COVERAGE)
    review_with_quotations: _Share | None = Field(default=None, description=_QUOTED)
    review_letters: _Letters | None = Field(default=None, description=_PASSAGE)
    review_unread: _Share | None = Field(default=None, description=_UNREAD)
