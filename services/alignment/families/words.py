"""Find the families that have given words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from pecia.shared.errors import BadInputError
from pecia.shared.text.folding import Folded, folding
from pecia.shared.text.scanning import WORD

_COPIES_AT_ONCE = 2000


def families_with(words: str, copies: Iterable[tuple[int, str]]) -> list[int]:
    """From each copy's family and text. One copy may have a word that another has misread."""
    asked = folding().fold(words.split(), offsets=False)
    sought = {asked.part(word).string() for word in range(len(asked))} - {""}
    if not sought:
        raise BadInputError("has no letter or digit", field="words")
    found: defaultdict[int, set[str]] = defaultdict(set)
    remaining = iter(copies)
    while batch := list(islice(remaining, _COPIES_AT_ONCE)):
        folded = folding().fold([text for _, text in batch], offsets=False)
        letters = folded.string()
        for word in sought:
            for copy in _texts_with(word, letters, folded):
                found[batch[copy][0]].add(word)
    return sorted(family for family, held in found.items() if held == sought)


def _texts_with(word: str, letters: str, folded: Folded) -> Iterator[int]:
    """The word must begin and end as one, but may be broken within, as at the end of a line."""
    at = letters.find(word)
    while at >= 0:
        text = int(folded.bounds.searchsorted(at, side="right")) - 1
        end, last = at + len(word), int(folded.bounds[text + 1])
        whole = folded.breaks[at] & WORD and (
            end == last or (end < last and folded.breaks[end] & WORD)
        )
        if whole:
            yield text
        at = letters.find(word, last if whole else at + 1)
