"""How a deposit stands to a source that it is no duplicate of."""

from collections import Counter

from pecia.services.alignment.deposits import fitted
from pecia.shared.contracts.deposits import Relation, Source


def overlap(coverage: float, source_coverage: float) -> Relation:
    least = min(coverage, source_coverage)
    if max(coverage, source_coverage) >= fitted.INSIDE and least < fitted.BESIDES:
        return "contained" if coverage > source_coverage else "contains"
    return "version" if least >= fitted.VERSION_COVERAGE else "quotes"


def relation(source: Source) -> Relation:
    if translated_between(source):
        return "translation"
    return overlap(source.coverage, source.source_coverage)


def translated_between(source: Source) -> tuple[str | None, str | None] | None:
    """The deposit's language and the source's, if most of what they share is translated."""
    letters: Counter[tuple[str | None, str | None]] = Counter()
    for one in source.matches:
        if not one.dismissed:
            letters[one.a_language, one.b_language] += sum(one.letters[1::2]) - sum(
                one.letters[::2]
            )
    across = Counter({(a, b): count for (a, b), count in letters.items() if a != b})
    return across.most_common(1)[0][0] if 2 * across.total() > letters.total() else None
