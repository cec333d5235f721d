"""Give each copy its language, where matches by meaning tell it."""

from dataclasses import replace

import numpy as np

from pecia.services.alignment.families.gathering import Families
from pecia.services.alignment.families.spans import best_of_each, on_line, paired, pieces_of
from pecia.shared.compute.arrays import Int64s, Languages


def with_languages(
    families: Families, places: Int64s, offsets: Int64s, languages: Languages
) -> Families:
    """The matches are as for `gather_families`, with the `languages` of their sides.

    A copy has the language of most of its matches by meaning. One that has none takes the language
    of a copy that it shares letters with.
    """
    if not (languages != b"").any():
        return families
    copies = on_line(families.passages[:, 0], families.passages[:, 1:])
    pieces = pieces_of(on_line(places, offsets), copies)
    tags, sides = np.unique(np.append(b"", languages[pieces.match]), return_inverse=True)
    rows, shared = pieces.rows, pieces.shared().repeat(2).reshape(-1, 2)
    groups = families.of_passages()[rows]
    within = groups[:, :1] == groups[:, 1:]
    told = np.zeros(len(copies), np.int64)
    votes = sides[1:].reshape(-1, 2)
    by_letters = votes == 0
    while (voting := (votes > 0) & (told[rows] == 0)).any():
        copy, tag = rows[voting], votes[voting]
        _, choice = np.unique(paired(copy, tag), return_inverse=True)
        best = best_of_each(copy, np.bincount(choice, shared[voting])[choice], tag)
        told[copy[best]] = tag[best]
        votes = told[rows[:, ::-1]] * (by_letters & within)
    return replace(families, languages=tags[told])
