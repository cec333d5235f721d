"""Link one word to the few unlike words that stand in its place: `died`, `passed away`."""

import numpy as np

from pecia.services.alignment.words import fitted
from pecia.services.alignment.words.edges import PHRASE, SUBSTITUTION, Edges
from pecia.services.alignment.words.tokens import CAPITALS, INNER_SIGN, Records
from pecia.shared.compute.kernels import kernel


@kernel
def with_phrases(links: Edges, a: Records, b: Records, least: float) -> Edges:
    """A phrase takes the place of any link that only position had made within it."""
    partners = np.full(len(b), -1, np.int32)
    for link in links:
        for j in range(link.j, link.j + link.q):
            partners[j] = link.i
    result, count, last = np.empty(2 * len(links), links.dtype), 0, -1
    for link in links:
        if link.kind != SUBSTITUTION and last >= 0:
            before = result[last]
            i, j = before.i + before.p, before.j + before.q
            p, q = link.i - i, link.j - j
            certainty = fitted.PHRASE_CERTAINTY * before.certainty * link.certainty
            free = min(p, q) == 1 and 1 < max(p, q) <= fitted.LONGEST_PHRASE and certainty >= least
            # An acronym that does not fit the words is no rewording of them.
            free = free and not (a[i] if p == 1 else b[j]).marks & (CAPITALS | INNER_SIGN)
            for word in range(j, j + q * free):
                free = free and (partners[word] < 0 or i <= partners[word] < i + p)
            for inner in range(last + 1, count):
                free = free and j <= result[inner].j < j + q
            if free:
                phrase, count = result[last + 1], last + 2
                phrase.i, phrase.j, phrase.p, phrase.q = i, j, p, q
                phrase.kind, phrase.certainty = PHRASE, certainty
        last = last if link.kind == SUBSTITUTION else count
        result[count] = link
        count += 1
    return result[:count]
