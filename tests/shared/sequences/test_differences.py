from pecia.shared.sequences.differences import differences


def test_changed_added_and_dropped_words_are_marked():
    a, b = "The 𐌰 old mill, by the river", "Lo: the 𐌰 olde Mill by river 天"
    [found] = differences([a, b], [(0, 1)])
    marked = [(a[one.a_start : one.a_end], b[one.b_start : one.b_end]) for one in found]
    assert marked == [("", "Lo"), ("old", "olde"), ("the", ""), ("", "天")]


def test_an_empty_text_differs_by_the_whole_of_the_other():
    whole, nothing = differences(["", "two words", ""], [(0, 1), (0, 2)])
    assert [(one.b_start, one.b_end) for one in whole] == [(0, 9)]
    assert nothing == []
