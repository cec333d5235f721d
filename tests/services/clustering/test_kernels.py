"""Each stage against a plain statement of what it computes."""

from itertools import combinations, product
from statistics import mean

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from pecia.services.clustering.candidates import pair_band
from pecia.services.clustering.certainty import fit
from pecia.services.clustering.chains import join_buckets
from pecia.services.clustering.evaluation import score
from pecia.services.clustering.letters import Letters
from pecia.services.clustering.linkage import SCORE_SCALE, Links, link, rule_for
from pecia.services.clustering.methods import CorpusClues
from pecia.services.clustering.minhash import ORDER_BITS, VALUES, bands_for, bucket_of, sign
from pecia.services.clustering.partitions import components
from pecia.services.clustering.shingles import Shingling
from pecia.services.clustering.similarity import EditSimilarity, Jaccard
from pecia.shared.contracts.cluster_options import ClusterOptions
from tests.invented import misread, prose

texts = st.lists(st.text("abc", min_size=1, max_size=14), min_size=2, max_size=8)


def letters_of(strings):
    codes = np.array([ord(letter) for letter in "".join(strings)], np.uint16)
    return Letters(codes, np.cumsum([0, *map(len, strings)]))


def shingles(text, size, padded=True, han_weight=1):
    if not padded:
        return {text[at : at + size] for at in range(max(len(text) - size + 1, 1))}
    if han_weight == 1:
        return shingles("\0" * (size - 1) + text + "\0" * (size - 1), size, padded=False)
    text, found = "\0" * (size - 1) + text + "\0" * size, set()
    for start in range(len(text) - size):
        end = start
        while sum(han_weight if one > "\u3400" else 1 for one in text[start:end]) < size:
            end += 1
        found.add(text[start:end])
    return found


def jaccard(a, b, *how):
    ours, theirs = shingles(a, *how), shingles(b, *how)
    return len(ours & theirs) / len(ours | theirs)


def every_pair(measure, count):
    firsts, seconds = np.divmod(np.arange(count * count), count)
    return measure.pairs(firsts, seconds).reshape(count, count)


def lowest_connected(count, edges):
    labels = list(range(count))
    for _, (a, b) in product(range(count), edges):
        labels[a] = labels[b] = min(labels[a], labels[b])
    return labels


def values_of(sketch):
    return np.concatenate([sketch.view(np.uint8) & 15, sketch.view(np.uint8) >> 4])


@given(texts, st.integers(1, 5), st.booleans())
def test_jaccard_is_that_of_the_sets_of_shingles(strings, size, padded):
    found = every_pair(Jaccard(Shingling(size, padded).sets(letters_of(strings))), len(strings))
    assert found.tolist() == [[jaccard(a, b, size, padded) for b in strings] for a in strings]


@given(st.lists(st.text("ab人大", min_size=1, max_size=12), min_size=2, max_size=5))
def test_a_chinese_character_counts_as_two_letters(strings):
    found = every_pair(Jaccard(Shingling(None).sets(letters_of(strings))), len(strings))
    assert found.tolist() == [[jaccard(a, b, 3, True, 2) for b in strings] for a in strings]


@pytest.mark.parametrize(
    ("shorter", "longer", "size"),
    [(249, 260, 3), (250, 260, 4), (1100, 1300, 4), (1200, 1300, 6), (70_000, 80_000, 9)],
)
def test_a_pair_is_compared_with_the_shingles_of_its_shorter_text(shorter, longer, size):
    text = prose(1, 1500)
    pair = text[:shorter], misread(text[: 2 * longer], 0.1)[:longer]
    found = every_pair(Jaccard(Shingling(None).sets(letters_of(pair))), 2)
    assert found[0, 1] == found[1, 0] == jaccard(*pair, size)


@pytest.mark.parametrize("rate", [0.02, 0.1, 0.2])
def test_sketches_and_bands_agree_as_often_as_theory_says(rate):
    pairs = [(text := prose(seed, 2), misread(text, rate, seed)) for seed in range(200)]
    bands = bands_for(0.4)
    signed = sign(letters_of([one for pair in pairs for one in pair]), Shingling(3), bands, False)
    exact = np.array([jaccard(a, b, 3) for a, b in pairs])
    values, buckets = np.array(list(map(values_of, signed.sketches))), bucket_of(signed.keys)
    assert np.mean(values[::2] == values[1::2]) == pytest.approx(
        np.mean(exact + (1 - exact) / 16), abs=0.015
    )
    met = np.mean(buckets[:, ::2] == buckets[:, 1::2])
    assert met == pytest.approx(np.mean(exact ** bands[0, 1]), abs=0.02)


@given(st.floats(0.05, 1))
def test_the_bands_find_nine_in_ten_pairs_at_the_threshold(threshold):
    bands = bands_for(threshold)
    assert np.prod(1 - threshold ** bands[:, 1]) <= 0.1
    assert bands.sum(axis=1).max() <= VALUES


@given(st.lists(st.integers(0, 3 << ORDER_BITS), min_size=1, max_size=30), st.integers(1, 20))
def test_a_set_takes_the_likest_of_the_next_four_in_its_bucket(keys, least):
    count = len(keys)
    sketches = np.random.default_rng(count).integers(0, 1 << 64, (count + 1, 8), np.uint64)
    numbers, leasts = np.arange(count, dtype=np.int32), np.full(count, least, np.uint8)
    partners, agreements = pair_band(np.array(keys, np.uint32), numbers, sketches, leasts)
    order = sorted(range(count), key=keys.__getitem__)
    for at, one in enumerate(order):
        near = {
            other: np.sum(values_of(sketches[one]) == values_of(sketches[other]))
            for other in order[at + 1 : at + 5]
            if keys[other] >> ORDER_BITS == keys[one] >> ORDER_BITS
        }
        best = max(near.values(), default=0)
        assert agreements[one] == (best if best >= least else 0)
        assert best < least or near[partners[one]] == best


@given(st.lists(st.tuples(st.integers(-1, 11), st.integers(-1, 11)), min_size=12, max_size=12))
def test_components_are_what_partners_connect(rows):
    edges = [(one, other) for one, row in enumerate(rows) for other in row if other >= 0]
    assert components(np.array(rows, np.int32)).tolist() == lowest_connected(12, edges)


def average_linkage(similarity, threshold):
    """None if a tie would have to be broken."""
    groups = [[one] for one in range(len(similarity))]
    while len(groups) > 1:
        means = [(similarity[np.ix_(a, b)].mean(), a, b) for a, b in combinations(groups, 2)]
        (best, a, b), *others = sorted(means, reverse=True)
        if best < threshold:
            break
        if others and best - others[0][0] < 2 / SCORE_SCALE:
            return None
        groups = [sorted(a + b), *(group for group in groups if group not in (a, b))]
    return [group[0] for one in range(len(similarity)) for group in groups if one in group]


@pytest.mark.parametrize("by_edit", [False, True])
def test_linkage_is_average_linkage(by_edit):
    outcomes = set()
    for seed in range(80):
        strings = [prose(seed, 2)]
        for step in range(7):
            strings.append(misread(strings[(seed + step * step) % len(strings)], 0.13, step))
        letters, threshold = letters_of(strings), 0.7871 if by_edit else 0.4371
        measure = EditSimilarity(letters) if by_edit else Jaccard(Shingling(3).sets(letters))
        similarity = every_pair(measure, 8)
        linked = np.triu(similarity >= threshold, 1)
        partners = np.where(linked, np.arange(8), -1).astype(np.int32)
        scores = np.ceil(similarity * SCORE_SCALE).astype(np.uint16)
        rule = rule_for(threshold, 8, 3)
        links = Links(partners, scores, np.zeros_like(linked))
        found = link(measure, links, np.ones(8, np.int64), letters.lengths(), rule)
        if expected := average_linkage(similarity, threshold):
            assert found.tolist() == expected
            outcomes.add(tuple(expected))
    assert len(outcomes) > 20


@given(texts, st.lists(st.integers(0, 1), min_size=8, max_size=8), st.floats(0.1, 0.9))
def test_the_papers_method_joins_every_similar_pair_of_a_bucket(strings, buckets, threshold):
    count = len(strings)
    buckets = np.sort(buckets[:count]).astype(np.int32)
    method = CorpusClues(ClusterOptions(method="corpusclues", shingle=2, threshold=threshold))
    found = join_buckets(method, buckets, np.arange(count, dtype=np.int32), letters_of(strings))
    edges = [
        (a, b)
        for a, b in combinations(range(count), 2)
        if buckets[a] == buckets[b] and jaccard(strings[a], strings[b], 2, False) >= threshold
    ]
    assert found.tolist() == lowest_connected(count, edges)


@given(texts, st.lists(st.tuples(st.integers(0, 2), st.integers(1, 3)), min_size=8, max_size=8))
def test_certainty_is_the_mean_similarity_to_the_other_rows(strings, facts):
    labels, copies = map(np.array, zip(*facts[: len(strings)], strict=True))
    found = fit(EditSimilarity(letters_of(strings)), labels, copies, np.arange(len(strings)), 64)
    for form, text in enumerate(strings):
        rows = np.repeat(np.arange(len(strings)), copies * (labels == labels[form])).tolist()
        rows.remove(form)
        scores = [Levenshtein.normalized_similarity(text, strings[other]) for other in rows]
        assert found.certainty[form] == pytest.approx(mean(scores or [1]))
        best = found.certainty[labels == labels[form]].max()
        assert found.certainty[found.representative[form]] == pytest.approx(best)


def test_certainty_in_a_large_cluster_is_near_the_exact_mean():
    strings = [misread(prose(1, 2), 0.02 + seed % 5 / 50, seed) for seed in range(300)]
    measure = Jaccard(Shingling(3).sets(letters_of(strings)))
    found = fit(measure, np.zeros(300, np.int32), np.ones(300, np.int64), np.arange(300), 64)
    exact = (every_pair(measure, 300).sum(axis=1) - 1) / 299
    assert np.abs(found.certainty - exact).max() < 0.04


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2, max_size=20))
@example([(0, 0), (1, 1)])
def test_ari_is_that_of_counting_pairs(rows):
    kinds = [(a[0] == b[0], a[1] == b[1]) for a, b in combinations(rows, 2)]
    neither, extra, missed, both = map(kinds.count, product((False, True), repeat=2))
    scale = (both + missed) * (missed + neither) + (both + extra) * (extra + neither)
    expected = 2 * (both * neither - missed * extra) / scale if missed or extra else 1
    assert score(*np.array(rows).T).ari == pytest.approx(expected, abs=1e-4)


def test_the_other_scores_are_those_worked_out_on_paper():
    found = score(np.array([0, 0, 0, 0, 1, 1]), np.array([0, 0, 0, 1, 1, 2]))
    assert (found.purity, found.group_purity, found.overclustering) == (0.8333, 0.625, 1.5)
    # The entropies are 0.6365 for groups, 1.0114 for clusters and 1.2425 for both.
    assert (found.homogeneity, found.completeness, found.v_measure) == (0.637, 0.4009, 0.4921)
