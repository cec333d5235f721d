"""Link the words of a text and its translation, a pair of sentences at a time."""

import numpy as np

from pecia.services.alignment.words.tokens import Records, Words
from pecia.shared.contracts.passages import Match, Part
from pecia.shared.contracts.words import Link, Range, WordPair
from pecia.shared.errors import BadInputError
from pecia.shared.meaning.model import Model
from pecia.shared.meaning.translation import sentence_pairs, word_pairs
from pecia.shared.sequences.anchors import longest_increasing
from pecia.shared.sequences.translation import Translation

# Words are linked all against all, so a longer side is no sentence but a text to be paired.
_LONGEST_SENTENCE = 5000


def sentences_of(model: Model, pair: WordPair, in_a: slice, in_b: slice) -> list[Part]:
    """Those of its match by meaning, or else the best pairing of the two texts."""
    if (match := pair.passage) and match.by == "meaning" and _has_sentences(match):
        return list(match.parts)
    found = Translation(sentence_pairs(model, pair.a[in_a], pair.b[in_b]))
    return list(found.counted_from(-in_a.start, -in_b.start).pairs)


def _has_sentences(match: Match) -> bool:
    a, b = match.a.start, match.b.start
    for one in match.parts:
        in_a = a <= one.a_start <= one.a_end <= match.a.end
        if not (in_a and b <= one.b_start <= one.b_end <= match.b.end):
            raise BadInputError("must lie within the match, in order", field="passage.parts")
        a, b = one.a_end, one.b_end
    sides = (max(one.a_end - one.a_start, one.b_end - one.b_start) for one in match.parts)
    return max(sides) <= _LONGEST_SENTENCE


def links_by_meaning(
    model: Model, pair: WordPair, sentences: list[Part], words: Words, least: float
) -> tuple[list[Link], list[Range], list[Range]]:
    """The links, and the words of each text that are in none."""
    links = [
        Link(Range(one.a_start, one.a_end), Range(one.b_start, one.b_end), "meaning", round(s, 4))
        for one, s in word_pairs(model, pair.a, pair.b, sentences)
        if s >= least
    ]
    in_order = set(longest_increasing(np.array([one.b.start for one in links], np.int32)).tolist())
    for at, link in enumerate(links):
        link.transposed = at not in in_order
    in_a, in_b = [one.a for one in links], [one.b for one in links]
    return links, _outside(words.a, in_a, len(pair.a)), _outside(words.b, in_b, len(pair.b))


def _outside(words: Records, spans: list[Range], length: int) -> list[Range]:
    linked = np.zeros(length, np.bool_)
    for span in spans:
        linked[span.start : span.end] = True
    ends = zip(words["start"].tolist(), words["end"].tolist(), strict=True)
    return [Range(start, end) for start, end in ends if not linked[start:end].any()]
