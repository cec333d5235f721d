"""Keeps count, while a corpus is read, of the files that fail and of those passed over."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from pecia.shared.contracts.read_report import ReadReport, UnreadableFile
from pecia.shared.errors import BadInputError, PeciaError, TooLargeError
from pecia.shared.read_reports import pass_on
from pecia.shared.readers.sources import Source

_log = logging.getLogger(__name__)


class Outcome:
    def __init__(self) -> None:
        self.report = ReadReport()
        # All that were skipped, of which the report names only the first.
        self.skipped: list[str] = []
        self._first: PeciaError | None = None
        self._all_too_large = True
        self._in_folder = False

    @contextmanager
    def reading(self, source: Source) -> Iterator[None]:
        """A fault of the file ends the block and is noted, so that the other files get a turn."""
        try:
            yield
        except (BadInputError, TooLargeError) as error:
            reason = str(error) if source.name in str(error) else f"{source.name}: {error}"
            self.report.unreadable.append(UnreadableFile(id=source.id, reason=reason))
            self._first = self._first or type(error)(reason)
            self._all_too_large &= isinstance(error, TooLargeError)
            self._in_folder |= source.found

    def skip(self, source: Source) -> None:
        self.report.skipped.add(source.id)
        self.skipped.append(source.id)

    def refuse_unreadable(self) -> None:
        """Raise one error that names every file that failed, if any did."""
        reasons = [one.reason for one in self.report.unreadable]
        if self._first and len(reasons) == 1 and not self._in_folder:
            raise self._first
        if len(reasons) == 1:
            reasons[0] += " To go on without it, give --skip-unreadable."
        elif reasons:
            count = f"{len(reasons):,} files cannot be read"
            reasons.insert(0, f"{count}. To go on without them, give --skip-unreadable.")
        if reasons:
            raise (TooLargeError if self._all_too_large else BadInputError)("\n  ".join(reasons))


def tell(report: ReadReport, notes: list[str]) -> None:
    """Hand the report to the call that is being answered, and its notes to the log."""
    if notes:
        pass_on(report.model_copy(update={"notes": notes}))
    for note in notes:
        _log.info("%s", note)
