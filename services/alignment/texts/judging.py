"""Give families their texts, and their copies their sources."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np

from pecia.services.alignment.texts import fitted, sources
from pecia.services.alignment.texts.languages import by_language, only, put_together
from pecia.services.alignment.texts.typical import typicality
from pecia.services.alignment.texts.wording import wording_of
from pecia.shared.compute.parallel import batches, parallel_map
from pecia.shared.context import Context
from pecia.shared.contracts.best_text import BEST_TEXT, MAX_COPIES, MAX_LENGTH, BestTextRequest
from pecia.shared.contracts.passages import Family, Passage
from pecia.shared.text.dates import certain_days
from pecia.shared.text.folding import Folded, folding

_CHARACTERS_AT_ONCE, _CHARACTERS_A_TASK = 1_000_000, 100_000
# Two copies that differ cannot outvote each other.
_FEWEST_TO_REBUILD = 3
_EXAMPLE_MARGIN, _LONGEST_EXAMPLE = 8, 60
_REASONS = {
    sources.UNDATED: "It has no date.",
    sources.NONE_EARLIER: "No copy is certainly earlier.",
    sources.MAY_BE_MISDATED: (
        "The only earlier copy is so long before the rest that it may be misdated."
    ),
    sources.TOO_SOON: "It is so soon after the first copy that both may have taken one dispatch.",
    sources.LACKING: "The nearest earlier copy lacks a part of its text.",
    sources.NOT_APART: "No reading sets one earlier copy apart from the other candidates.",
    sources.CONTRADICTED: "The nearest earlier copy lacks readings that it shares with others.",
    sources.ONLY_EARLIER: "No other copy is as early, but both may come from one that is not here.",
}


def judge(families: Sequence[Family]) -> None:
    """Give each family its typical copy's text, and its sources. It must have all its copies."""
    divided = [[only(one, places) for places in by_language(one)] for one in families]
    parts = [part for some in divided for part in some]
    tasks = batches(list(map(_characters, parts)), _CHARACTERS_A_TASK)
    parallel_map(lambda task: _judge(parts[task.start : task.stop]), tasks)
    for family, some in zip(families, divided, strict=True):
        put_together(family, some)


def judged(families: Iterable[Family]) -> Iterator[Family]:
    for batch in in_batches(families):
        judge(batch)
        yield from batch


def with_best_texts(
    context: Context, families: Iterable[Family], known: dict[str, str | None]
) -> Iterator[Family]:
    """Judged families, rebuilt where they can be. `known` keeps the texts for another pass."""
    for batch in in_batches(families):
        new = [one for one in batch if one.id not in known]
        texts = parallel_map(partial(rebuilt_text, context), new, stage="Rebuilding texts")
        known.update(zip((one.id for one in new), texts, strict=True))
        yield from (set_rebuilt(one, known[one.id]) for one in batch)


def rebuilt_text(context: Context, family: Family) -> str | None:
    """A judged family's wording by the consensus service, or None if it cannot have one."""
    if len(family.text) > MAX_LENGTH:
        return None
    alike = only(family, by_language(family)[0]).passages
    copies = [one for one in alike if len(one.text) <= MAX_LENGTH]
    if len(copies) < _FEWEST_TO_REBUILD:
        return None
    texts = [one.text for one in copies]
    scores = typicality(copies, wording_of(folding().fold(texts, offsets=False), [len(texts)]))
    # The first sets the extent, so it is the best of those with about all that two copies have.
    shares = np.array([one.part.end - one.part.start if one.part else 1 for one in copies])
    is_full = shares >= fitted.FULL_SHARE * np.sort(shares)[-2]
    first = int(np.argmax(np.where(is_full, scores, -np.inf)))
    others = [place for place in np.argsort(-scores, kind="stable").tolist() if place != first]
    request = BestTextRequest(texts=[texts[place] for place in (first, *others)[:MAX_COPIES]])
    return context.call(BEST_TEXT, request).text


def set_rebuilt(family: Family, text: str | None) -> Family:
    if text is not None:
        family.text, family.rebuilt = text, True
    return family


def _characters(family: Family) -> int:
    return sum(len(one.text) for one in family.passages)


def in_batches(families: Iterable[Family]) -> Iterator[list[Family]]:
    batch, characters = [], 0
    for family in families:
        batch.append(family)
        characters += _characters(family)
        if characters > _CHARACTERS_AT_ONCE:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _judge(families: Sequence[Family]) -> None:
    copies = [one for family in families for one in family.passages]
    texts = [one.text for one in copies]
    folded = folding().fold(texts)
    wording = wording_of(folded, [len(family.passages) for family in families])
    scores = typicality(copies, wording).tolist()
    for family, first in zip(families, wording.families.tolist(), strict=False):
        own = scores[first : first + len(family.passages)]
        family.typical = own.index(max(own))
        family.text = family.passages[family.typical].text
    days = np.array(certain_days(one.date for one in copies), np.int64).T.copy()
    for place, verdict in enumerate(sources.verdicts(wording, days).tolist()):
        copy, (reason, source, readings, start, end) = copies[place], verdict
        if reason == sources.BY_READINGS:
            copy.source_reason = _by_readings(readings, _example(copy, folded, place, start, end))
        else:
            copy.source_reason = _REASONS[reason]
        if reason in (sources.ONLY_EARLIER, sources.BY_READINGS):
            doubt = max(fitted.DOUBT * fitted.DOUBT_LEFT**readings, fitted.LEAST_DOUBT)
            copy.source, copy.source_confidence = source, round(1 - doubt, 2)


def _by_readings(count: int, example: str | None) -> str:
    readings = f"{count} readings" if count > 1 else "a reading"
    instance = f", as in “{example}”" if example else ""
    return f"The two share at least {readings} against each other candidate{instance}."


def _example(copy: Passage, folded: Folded, place: int, start: int, end: int) -> str | None:
    """The words at these letters of a copy, and a few around them."""
    if start == end:
        return None
    own = folded.part(place)
    words = own.word_bounds()
    start = words[words.searchsorted(max(start - _EXAMPLE_MARGIN, 0), "right") - 1]
    last = min(end + _EXAMPLE_MARGIN, start + _LONGEST_EXAMPLE, words[-1])
    first, last = own.span(start, words[words.searchsorted(last)])
    return " ".join(copy.text[first:last].split())
