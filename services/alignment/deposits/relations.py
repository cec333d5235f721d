"""How a deposit stands to a source that it is no duplicate of."""

from pecia.services.alignment.deposits import fitted
from pecia.shared.contracts.deposits import Relation


def overlap(coverage: float, source_coverage: float) -> Relation:
    least = min(coverage, source_coverage)
    if max(coverage, source_coverage) >= fitted.INSIDE and least < fitted.BESIDES:
        return "contained" if coverage > source_coverage else "contains"
    return "version" if least >= fitted.VERSION_COVERAGE else "quotes"
