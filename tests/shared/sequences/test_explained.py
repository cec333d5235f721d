import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pecia.shared.sequences.explained import explained_shares

CELL = 16
spans = st.tuples(st.integers(0, 5), st.integers(1, 4)).map(lambda one: (one[0], sum(one)))


@given(st.lists(st.tuples(spans, spans, st.integers(1, 500)), max_size=8))
def test_the_share_is_how_well_other_matches_cover_its_sides(matches):
    sides = [
        (number, range(offset + start, offset + end), score / (end - start))
        for number, (a, b, score) in enumerate(matches)
        for offset, (start, end) in ((0, a), (10, b))
    ]

    def covered(number, cells, own):
        others = (
            [worth for other, held, worth in sides if other != number and cell in held]
            for cell in cells
        )
        return np.mean([min(1, max(worths, default=0) / own) for worths in others])

    pairs = list(zip(sides[::2], sides[1::2], strict=True))
    rows = [
        [0, *(CELL * edge for _, cells, _ in pair for edge in (cells.start, cells.stop)), score]
        for pair, (_, _, score) in zip(pairs, matches, strict=True)
    ]
    found = explained_shares(np.array(rows, np.int64).reshape(-1, 6))
    assert found == pytest.approx([(covered(*a) + covered(*b)) / 2 for a, b in pairs], abs=1e-5)
