"""Keep the families that a reader asks for, in the order asked for."""

from collections.abc import Sequence

import numpy as np

from pecia.services.alignment.families.figures import conditions_on, figures_of, sort_key
from pecia.services.alignment.families.gathering import Families
from pecia.services.alignment.families.words import families_with
from pecia.shared.compute.arrays import Int64s
from pecia.shared.contracts.families import FamilyChoice
from pecia.shared.contracts.held import HeldDocument


def chosen_families(
    documents: Sequence[HeldDocument], families: Families, wanted: FamilyChoice
) -> Int64s:
    figures = figures_of(documents, families.passages, families.bounds)
    passing = np.logical_and.reduce([np.ones(len(families), bool), *conditions_on(figures, wanted)])
    chosen = np.flatnonzero(passing)
    if wanted.words:
        copies = np.column_stack([families.of_passages(), families.passages])
        texts = (
            (family, documents[place].text[start:end])
            for family, place, start, end in copies[passing[copies[:, 0]]].tolist()
        )
        chosen = np.array(families_with(wanted.words, texts), np.int64)
    return chosen[np.argsort(sort_key(figures, wanted.order)[chosen], kind="stable")]
