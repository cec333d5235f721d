"""Read files as deposits: each of them whole, and none passed over in silence."""

import re
from collections.abc import Iterable
from typing import ClassVar

from pecia.shared.contracts.documents import ReadOptions
from pecia.shared.contracts.read_report import UnreadableFile
from pecia.shared.readers.corpus import Corpus
from pecia.shared.readers.sources import Input

# What a file manager leaves in a folder.
_SYSTEM_FILE = re.compile(r"(?i)(?:^|/)(?:\.|thumbs\.db$|desktop\.ini$)")


class _AsGiven(ReadOptions):
    as_given: ClassVar[bool] = True


def deposit_corpus(inputs: Iterable[Input], options: ReadOptions) -> Corpus:
    given = {name: getattr(options, name) for name in ReadOptions.model_fields}
    return Corpus(inputs, _AsGiven.model_validate(given | {"skip_unreadable": True}))


def unread_files(corpus: Corpus) -> list[UnreadableFile]:
    """Once it has been read. Images are ordinary beside the text of their pages."""
    if not (report := corpus.report()):
        return []
    skipped = [] if corpus.options.pages else corpus.skipped()
    textless = [one for one in skipped if not _SYSTEM_FILE.search(one)]
    reason = "{}: no text can be read from a file of this kind."
    return report.unreadable + [
        UnreadableFile(id=one, reason=reason.format(one)) for one in textless
    ]
