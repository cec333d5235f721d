"""Carries what became of a corpus's files to the reply of the call that read them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pecia.shared.contracts.operation import Reply
from pecia.shared.contracts.read_report import ReadReport, ReportsReading


class Reports:
    def __init__(self) -> None:
        self.whole: ReadReport | None = None

    def add(self, report: ReadReport) -> None:
        self.whole = self.whole or ReadReport()
        self.whole.extend(report)

    def told_in(self, reply: Reply) -> Reply:
        """The reply, with the reports in it if it has a place for them."""
        if self.whole and isinstance(reply, ReportsReading):
            if reply.reading:
                self.add(reply.reading)
            reply.reading = self.whole
        return reply


_current: ContextVar[Reports | None] = ContextVar("reports", default=None)


@contextmanager
def gathering_reports() -> Iterator[Reports]:
    """Of each corpus that is read to its end within the block."""
    token = _current.set(reports := Reports())
    try:
        yield reports
    finally:
        _current.reset(token)


def pass_on(report: ReadReport) -> None:
    if reports := _current.get():
        reports.add(report)
