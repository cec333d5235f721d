"""The package's public names: its errors, the contracts' types, and calls that need no store."""

# ruff: noqa: F403
# mypy: disable-error-code="assignment"
from pecia.client.methods import Client as Client
from pecia.shared.contracts.best_text import *
from pecia.shared.contracts.clusters import *
from pecia.shared.contracts.collections import *
from pecia.shared.contracts.deposits import *
from pecia.shared.contracts.describing import *
from pecia.shared.contracts.differences import *
from pecia.shared.contracts.documents import *
from pecia.shared.contracts.edition_certificates import *
from pecia.shared.contracts.edition_images import *
from pecia.shared.contracts.edition_mends import *
from pecia.shared.contracts.edition_review import *
from pecia.shared.contracts.editions import *
from pecia.shared.contracts.families import *
from pecia.shared.contracts.family_edits import *
from pecia.shared.contracts.findings import *
from pecia.shared.contracts.indexes import *
from pecia.shared.contracts.jobs import *
from pecia.shared.contracts.kept_checks import *
from pecia.shared.contracts.keys import *
from pecia.shared.contracts.languages import *
from pecia.shared.contracts.layout import *
from pecia.shared.contracts.meaning_options import *
from pecia.shared.contracts.operation import File as File
from pecia.shared.contracts.paraphrase import *
from pecia.shared.contracts.passages import *
from pecia.shared.contracts.problems import *
from pecia.shared.contracts.quotations import *
from pecia.shared.contracts.read_report import *
from pecia.shared.contracts.reading import *
from pecia.shared.contracts.related import *
from pecia.shared.contracts.search import *
from pecia.shared.contracts.stored_clusters import *
from pecia.shared.contracts.stored_editions import *
from pecia.shared.contracts.stored_quotations import *
from pecia.shared.contracts.synopsis import *
from pecia.shared.contracts.thresholds import *
from pecia.shared.contracts.vectors import *
from pecia.shared.contracts.webhooks import *
from pecia.shared.contracts.words import *
from pecia.shared.errors import *

_here = Client()

align = _here.align
best_text = _here.best_text
cluster = _here.cluster
compare = _here.compare
consensus = _here.consensus
find = _here.find
paraphrase = _here.paraphrase
read = _here.read
read_witnesses = _here.read_witnesses
synopsis = _here.synopsis


def public_names() -> dict[str, object]:
    """Requests are left out, as callers give their fields one by one."""
    return {
        name: value
        for name, value in globals().items()
        if getattr(value, "__module__", "").startswith(
            "pecia." if isinstance(value, type) else "pecia.client"
        )
        and not name.endswith(("Request", "Operation", "JobKind", "_here"))
    }
