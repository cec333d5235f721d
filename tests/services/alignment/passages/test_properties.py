"""What must hold of matches, whatever stands around them."""

import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pecia
from tests.invented import misread, prose

seeds = st.integers(0, 10**6)
noise = st.sampled_from([0, 0.03, 0.08])
presets = st.sampled_from(["general", "newspapers", "quotations"])
quick = settings(max_examples=60, derandomize=True, deadline=None)


def laid_out(*stretches):
    """The text, and the characters that each stretch takes up in it."""
    text, places = "", []
    for stretch in stretches:
        places.append(range(len(text), len(text) + len(stretch)))
        text += stretch + " "
    return text, places


def overlap(place, start, end):
    return max(0, min(end, place.stop) - max(start, place.start))


def linked(matches, here, there):
    """The share of `here` that lies in parts whose other side meets `there`."""
    characters = {
        at
        for match in matches
        for part in match.parts
        if overlap(there, part.b_start, part.b_end)
        for at in range(part.a_start, part.a_end)
    }
    return len(characters.intersection(here)) / len(here)


def reworded(text, seed, share=0.45):
    chance, others = random.Random(seed), iter(prose(f"{seed} words", 200).lower().split())
    return " ".join(next(others) if chance.random() < share else one for one in text.split())


@quick
@given(
    seeds, noise, presets, st.lists(st.integers(0, 12), min_size=2, max_size=6), st.integers(1, 3)
)
def test_every_occurrence_is_found_whatever_stands_beside_it(seed, rate, preset, between, sources):
    passage = prose(seed, 3)
    in_a = [
        one
        for number, size in enumerate(between)
        for one in (misread(passage, rate, number), prose(f"{seed} a{number}", size + 1))
    ]
    in_b = [one for number in range(sources) for one in (prose(f"{seed} b{number}", 9), passage)]
    (a, heres), (b, theres) = laid_out(*in_a), laid_out(*in_b)
    matches = pecia.compare(a, b, preset=preset).matches
    for here in heres[::2]:
        assert all(linked(matches, here, there) > 0.7 for there in theres[1::2])


@quick
@given(seeds, st.integers(0, 7), st.integers(1, 12))
def test_a_sentence_of_a_long_quotation_is_found_when_it_is_quoted_again(seed, which, distance):
    sentences = [prose(f"{seed} {number}", 1) for number in range(8)]
    a, (*_, again, _) = laid_out(
        *sentences, prose(f"{seed} a", distance), sentences[which], prose(1)
    )
    b, theres = laid_out(*sentences, prose(2))
    assert linked(pecia.compare(a, b).matches, again, theres[which]) > 0.9


@quick
@given(seeds, noise, st.integers(1, 2), st.integers(0, 1))
def test_a_match_crosses_a_short_break_and_does_not_count_it(seed, rate, in_a, in_b):
    first, second = prose(f"{seed} first", 6), prose(f"{seed} second", 6)
    a, (before, extra, after) = laid_out(first, prose(f"{seed} a", in_a), second)
    b = misread(" ".join([first, prose(f"{seed} b", in_b), second]), rate, seed)
    (match,) = pecia.compare(a, b).matches
    assert min(linked([match], one, range(len(b))) for one in (before, after)) > 0.85
    assert linked([match], extra, range(len(b))) * len(extra) <= 30
    assert match.shared_length() <= len(before) + len(after) + 30


@quick
@given(
    seeds, noise, presets, st.integers(8, 40), st.sampled_from([0, 1, 8, 40]), st.integers(2, 12)
)
def test_a_stretch_with_nothing_in_common_ends_a_match(seed, rate, preset, in_a, in_b, length):
    first, second = prose(f"{seed} first", length), prose(f"{seed} second", length)
    a, (before, unrelated, after) = laid_out(first, prose(f"{seed} a", in_a), second)
    b = misread(" ".join([first, prose(f"{seed} b", in_b), second]), rate, seed)
    matches = pecia.compare(a, b, preset=preset).matches
    assert min(linked(matches, one, range(len(b))) for one in (before, after)) > 0.6
    assert all(overlap(unrelated, one.a.start, one.a.end) < 100 for one in matches)


@quick
@given(seeds, st.sampled_from([0.3, 0.5, 0.7, 0.9]), st.sampled_from([None, 0.05, 0.2]))
def test_a_close_core_is_not_lost_with_its_loose_surroundings(seed, share, tolerance):
    before, core, after = (prose(f"{seed} {size}", size) for size in (12, 2, 13))
    a, (_, here, _) = laid_out(before, core, after)
    b, (_, there, _) = laid_out(reworded(before, seed, share), core, reworded(after, seed, share))
    matches = pecia.compare(a, b, tolerance=tolerance).matches
    assert linked(matches, here, there) > 0.95
    assert all(one.similarity >= 1 - (tolerance or 0.8) - 1e-4 for one in matches)


@quick
@given(seeds)
def test_a_close_copy_inside_a_loose_match_is_a_match_of_its_own(seed):
    one, two, three, moved = (prose(f"{seed} {size}", size) for size in (9, 10, 11, 2))
    a, (_, here, *_) = laid_out(one, moved, two, three)
    b, (*_, there, _) = laid_out(
        reworded(one, seed), reworded(two, seed), moved, reworded(three, seed)
    )
    close = [one for one in pecia.compare(a, b).matches if one.similarity >= 0.75]
    assert linked(close, here, there) > 0.95


@quick
@given(seeds, st.sampled_from([0.05, 0.3]), presets, st.permutations(range(6)))
def test_parts_are_in_order_and_inside_their_match(seed, rate, preset, order):
    sentences = [prose(f"{seed} {number}", 1 + number % 3) for number in range(6)]
    a, b = " ".join(sentences), misread(" ".join(sentences[at] for at in order * 2), rate, seed)
    for match in pecia.compare(a, b, preset=preset).matches:
        assert [one.a_start for one in match.parts] == sorted(one.a_start for one in match.parts)
        for one in match.parts:
            assert match.a.start <= one.a_start < one.a_end <= match.a.end
            assert match.b.start <= one.b_start < one.b_end <= match.b.end


@pytest.mark.parametrize("preset", ["general", "quotations"])
@pytest.mark.parametrize(
    ("a", "b", "count", "opening"),
    [
        ("sermon-400", "book", 8, ("The keeper", "Whoever mends", "A narrow boat")),
        ("sermon-1000", "book", 8, ("The keeper", "Whoever mends", "A narrow boat")),
        ("bees", "bridge", 3, ("Proceedings of the Wrackham",)),
    ],
)
def test_what_lies_between_quotations_or_footers_is_no_match(a, b, count, opening, preset):
    a, b = ((Path(__file__).parent / f"cases/{name}.txt").read_text() for name in (a, b))
    found = [a[one.a.start : one.a.end] for one in pecia.compare(a, b, preset=preset).matches]
    assert len(found) == count
    assert all(len(one) < 120 and any(words in one for words in opening) for one in found)


def test_a_sentence_that_has_moved_is_part_of_its_passage():
    first, moved, last = prose(1, 5), prose(2, 1), prose(3, 1)
    a, b = f"{first} {moved} {last} {prose(4)}", f"{first} {last} {moved} {prose(5)}"
    (match,) = pecia.compare(a, b).matches
    assert match.shared_length() >= len(first + moved + last) - 2


class TestQuotations:
    VERSES = tuple(prose(f"verse {number}", 2) for number in range(10))
    WORDS = " ".join(VERSES[5].split()[1:4])

    def quoted(self, *stretches, chapters=()):
        chapters = [" ".join(self.VERSES), *chapters, prose("the rest", 3000)]
        text, places = laid_out(prose("opening", 9), *stretches, prose("closing", 9))
        against = [{"id": str(at), "text": one} for at, one in enumerate(chapters)]
        found = pecia.find([{"id": "sermon", "text": text}], against=against, preset="quotations")
        return [
            {one.b.document for one in found.matches if overlap(place, one.a.start, one.a.end)}
            for place in places[1:-1]
        ]

    def test_three_words_are_a_quotation_only_near_another_of_their_chapter(self):
        aside = f"{prose(1, 3)[:-1]} {self.WORDS} {prose(2, 3).lower()}"
        assert self.quoted(aside) == [set()]
        assert self.quoted(self.VERSES[4], aside) == [{"0"}, {"0"}]

    @pytest.mark.parametrize(("words", "sources"), [(None, {"0", "1"}), (6, {"0"})])
    def test_a_parallel_stays_and_a_phrase_in_common_does_not(self, words, sources):
        other = f"{prose(3)} {' '.join(self.VERSES[4].split()[:words])} {prose(4)}"
        assert self.quoted(self.VERSES[4], chapters=[other]) == [sources]
