from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pecia.shared.sequences.runs import MAX_WINDOW, list_runs, new_window
from pecia.shared.sequences.seeds import BIT


def plain_runs(a, b, width):
    for x, y in product(range(min(width, len(a))), range(min(width, len(b)))):
        if a[x] == b[y] and not (x and y and a[x - 1] == b[y - 1]):
            length = 1
            while a[x + length : x + length + 1] == b[y + length : y + length + 1] != []:
                length += 1
            if length > 1:
                yield [x, y, length, 3 * BIT * length]


@given(st.integers(0, 2**32), st.integers(1, MAX_WINDOW), st.sampled_from([1, -1]))
def test_a_window_lists_every_run_that_is_worth_enough(seed, width, direction):
    random = np.random.default_rng(seed)
    # No letter is so common that its places are passed over.
    a = random.permutation(np.arange(1, 61).repeat(3))[: random.integers(0, 180)].tolist()
    pieces = np.split(np.array(a, int), np.sort(random.integers(0, len(a) + 1, 20)))
    b = [letter for at in random.permutation(21)[:18] for letter in pieces[at].tolist()]
    letters = np.array(a[::direction] + b[::direction], np.uint16)
    window = new_window(letters, np.full(len(letters), 3 * BIT, np.uint8))
    firsts = (0, len(a)) if direction > 0 else (len(a) - 1, len(letters) - 1)
    # As Python, a kernel needs numbers that do not overflow.
    window = window._replace(table=window.table.astype(int), worth=window.worth.astype(int))
    count = list_runs(letters, window, *firsts, len(a), len(b), direction, width)
    assert window.runs[:count, :4].tolist() == list(plain_runs(a, b, width))
