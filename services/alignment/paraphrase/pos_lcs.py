"""The paper's figures: the LCS of every two sentences' tags, then the words of those that pass."""

import math

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from pecia.services.alignment.paraphrase.postings import Postings, postings_of
from pecia.services.alignment.paraphrase.sentences import Sentences
from pecia.services.alignment.paraphrase.tagging import Tagger
from pecia.shared.compute.arrays import Int32s, Int64s, UInt16s
from pecia.shared.compute.kernels import kernel
from pecia.shared.contracts.paraphrase import PosLcs

_CELLS_AT_ONCE = 1 << 22


def pos_lcs(a: Sentences, b: Sentences, taggers: tuple[Tagger, Tagger], min_tags: int) -> PosLcs:
    symbols: dict[str, int] = {}
    a_tags, b_tags = (
        [
            [symbols.setdefault(tag, len(symbols)) for tag in tagger(one).tags]
            for one in range(len(side))
        ]
        for side, tagger in zip((a, b), taggers, strict=True)
    )
    postings = postings_of(b.forms, b.bounds, len(a.forms) + len(b.forms))
    count = size = words = 0
    step = max(_CELLS_AT_ONCE // max(len(b), 1), 1)
    for first in range(0, len(a) if len(b) else 0, step):
        rows = a_tags[first : first + step]
        lengths = cdist(
            rows, b_tags, scorer=LCSseq.similarity, score_cutoff=min_tags, dtype=np.uint16
        )
        count += int(np.count_nonzero(lengths))
        size += int(lengths.sum(dtype=np.int64))
        words += _common_words(a.forms, a.bounds[first:], postings, lengths)
    score = round(math.log(words) / count, 6) if words else None
    return PosLcs(lcs_count=count, lcs_acc_size=size, acc_word_count=words, sim_score=score)


@kernel
def _common_words(forms: Int32s, bounds: Int64s, postings: Postings, lengths: UInt16s) -> int:
    """Over the pairs with a length, the number of different words that both sentences have."""
    last_seen, total = np.full(len(postings.firsts), -1, np.int32), 0
    for sentence in range(len(lengths)):
        for form in forms[bounds[sentence] : bounds[sentence + 1]]:
            if last_seen[form] != sentence:
                last_seen[form] = sentence
                for other in postings.sentences[postings.firsts[form] : postings.firsts[form + 1]]:
                    total += lengths[sentence, other] > 0
    return total
