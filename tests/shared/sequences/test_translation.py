from hypothesis import given
from hypothesis import strategies as st

from pecia.shared.contracts.passages import Part
from pecia.shared.sequences.synopsis import side_by_side
from pecia.shared.sequences.translation import Translation

_SENTENCE = st.text("ab 桥", min_size=1, max_size=5).map("x{}.".format)
# A pair of sentences, or one that only one side has.
_STEP = st.one_of(
    st.tuples(_SENTENCE, _SENTENCE),
    st.tuples(_SENTENCE, st.just("")),
    st.tuples(st.just(""), _SENTENCE),
)


def texts_of(rows):
    return [["".join(one.text for one in cell) for cell in row] for row in rows]


@given(st.lists(_STEP, min_size=1, max_size=8), st.sampled_from(["", " "]))
def test_each_pair_has_a_row_of_its_own_and_no_text_is_lost(steps, space):
    a, b, pairs = "", "", []
    for ours, theirs in steps:
        if ours and theirs:
            pairs.append(Part(len(a), len(a + ours), len(b), len(b + theirs)))
        a, b = a + ours + space, b + theirs + space
    words = [Part(one.a_start, one.a_start + 1, one.b_start, one.b_start + 1) for one in pairs]
    translation = Translation(pairs, words)

    rows = side_by_side([a, b], {1: translation})
    assert list(map("".join, zip(*texts_of(rows), strict=True))) == [a, b]
    paired = [row for row in rows if any(one.change == "translated" for one in row[1])]
    assert [tuple(map(str.strip, row)) for row in texts_of(paired)] == [*filter(all, steps)]

    rows = side_by_side([a, b, a], {1: translation})
    assert list(map("".join, zip(*texts_of(rows), strict=True))) == [a, b, a]
