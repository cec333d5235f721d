"""The options that suit a reference work, where the user has not chosen."""

from collections.abc import Sequence

from pecia.services.alignment.quotations.units import is_numbered
from pecia.shared.contracts.held import HeldDocument
from pecia.shared.contracts.passages import FindRequest

_SHORT = "Short quotations were sought; --preset general keeps to longer passages."
_LONG = "The second corpus was not taken for one work. --preset quotations finds short quotations."


def suited_options(
    request: FindRequest, ours: Sequence[HeldDocument], theirs: Sequence[HeldDocument]
) -> tuple[FindRequest, list[str]]:
    """And a note on the choice. `theirs` is the reference work, or empty.

    A few words may quote a Bible, but between two runs of newspapers they are a stock phrase.
    """
    series = {one.series for one in theirs}
    preset, notes = request.preset or "general", []
    if theirs and not request.preset:
        is_one_work = len(theirs) == 1 or (len(series) == 1 and all(series))
        if is_one_work or 2 * sum(map(is_numbered, theirs)) >= len(theirs):
            preset = "quotations"
        notes.append(_SHORT if preset == "quotations" else _LONG)
    update: dict[str, object] = {"preset": preset}
    if theirs and series.isdisjoint(one.series for one in ours if one.series):
        # No pair is left out for its series, so nothing should say that any was.
        update["within_series"] = True
    return request.model_copy(update=update), notes
