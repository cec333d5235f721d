"""Other word aligners, each made to take two texts and give links as Pecia does."""

import re
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from typing import Any

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from pecia.shared.compute.kernels import kernel

Places = Iterable[tuple[int, int]]

_GAP = 0.3
_UNLIKE = 0.3


def _on_words(align: Callable[[list[str], list[str]], Places]) -> Callable[[str, str], Any]:
    def on_texts(a: str, b: str) -> Any:
        sides = [list(re.finditer(r"\S+", text)) for text in (a, b)]
        places = align(*([word[0].casefold() for word in side] for side in sides))
        spans = [[{"start": word.start(), "end": word.end()} for word in side] for side in sides]
        return {"links": [{"a": spans[0][i], "b": spans[1][j]} for i, j in places]}

    return on_texts


def _difflib(a: list[str], b: list[str]) -> Places:
    for _, i, i_end, j, j_end in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
        yield from zip(range(i, i_end), range(j, j_end), strict=False)


def _collatex(a: list[str], b: list[str]) -> Places:
    from collatex import collate  # type: ignore[import-untyped]

    witnesses = [
        {"id": name, "tokens": [{"t": word, "place": at} for at, word in enumerate(words)]}
        for name, words in (("A", a), ("B", b))
    ]
    table = collate({"witnesses": witnesses}, segmentation=False, near_match=True)
    for one, other in zip(*(row.cells for row in table.rows), strict=True):
        if one and other:
            yield one[0].token_data["place"], other[0].token_data["place"]


def _traligner(a: list[str], b: list[str]) -> Places:
    from traligner import alignment  # type: ignore[import-untyped]

    methods = {
        "ortography": ["י", "ו"],
        "extra_seperators": [""],
        "missing_seperators": [""],
        "abbreviation": ["'", "׳"],
        "edit_distance": 0.7,
        "gematria": True,
        "internal_swap": True,
    }
    runs = alignment(a[:], b[:], methods=methods)[0]
    return [(i, j) for run in runs for i, j, *_ in run if i < len(a) and j < len(b)]


@kernel
def _path(gains: Any) -> Any:
    n, m = gains.shape
    table = np.zeros((n + 1, m + 1))
    for i in range(n):
        for j in range(m):
            down = table[i, j + 1] - (_GAP if j + 1 < m else 0)
            across = table[i + 1, j] - (_GAP if i + 1 < n else 0)
            table[i + 1, j + 1] = max(table[i, j] + gains[i, j], down, across)
    places = []
    while n and m:
        if table[n, m] == table[n - 1, m - 1] + gains[n - 1, m - 1]:
            n, m = n - 1, m - 1
            places.append((n, m))
        elif table[n, m] == table[n - 1, m] - (_GAP if m < gains.shape[1] else 0):
            n -= 1
        else:
            m -= 1
    return places


def _needleman_wunsch(a: list[str], b: list[str]) -> Any:
    """With free ends, on RapidFuzz's similarity of every two words."""
    return _path(cdist(a, b, scorer=Levenshtein.normalized_similarity) - _UNLIKE)


# Each with the modules that it needs.
PEERS = {
    "difflib": ((), _on_words(_difflib)),
    "CollateX, near match": (("collatex",), _on_words(_collatex)),
    "traligner": (("traligner", "trelasticext"), _on_words(_traligner)),
    "Needleman-Wunsch on RapidFuzz": ((), _on_words(_needleman_wunsch)),
}
