"""Precision, recall and F1 against known links, counted in pairs of words as the paper does."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from pecia.services.alignment.words.tokens import Records, Words
from pecia.shared.contracts.words import KnownLink, Link, LinkScores, Range
from pecia.shared.errors import BadInputError

# A link of n words to m counts n * m times. Real ones count a few.
_MOST_PAIRS_A_LINK = 100


def score_links(
    links: Sequence[Link], gold: Sequence[KnownLink], possible: Sequence[KnownLink], words: Words
) -> LinkScores:
    wanted = _word_pairs(gold, words)
    found = _word_pairs(links, words) - (_word_pairs(possible, words) - wanted)
    return LinkScores.of(len(found & wanted), len(found), len(wanted))


def _word_pairs(links: Sequence[Link] | Sequence[KnownLink], words: Words) -> set[tuple[int, int]]:
    in_a = _touched([link.a for link in links], words.a)
    sides = list(zip(in_a, _touched([link.b for link in links], words.b), strict=True))
    most = _MOST_PAIRS_A_LINK * (_MOST_PAIRS_A_LINK + len(words.a) // 10) + len(links)
    if sum(len(one) * len(other) for one, other in sides) > most:
        problem = "these links join whole passages. Give a link for each word or short phrase"
        raise BadInputError(problem, field="gold")
    return {pair for one, other in sides for pair in product(one, other)}


def _touched(spans: list[Range], words: Records) -> list[range]:
    firsts = np.searchsorted(words["end"], [span.start for span in spans], "right")
    lasts = np.searchsorted(words["start"], [span.end for span in spans], "left")
    return list(map(range, firsts.tolist(), lasts.tolist()))
