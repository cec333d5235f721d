"""Noisy copies join, text that is only common does not, and numbers keep their value."""

import random
from itertools import accumulate

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pecia
from pecia.services.clustering.overlap import PARTS, overlaps
from pecia.services.clustering.seeds import pair_by_seeds, seeds_of
from tests.accuracy.copying import LANGUAGES, paragraphs
from tests.invented import prose
from tests.services.clustering.test_kernels import letters_of

SCRIPTS = {
    "latin": "abdefghiklmnoprstu",
    "cyrillic": "абдефгхиклмнопрсту",
    "arabic": "ابدحفغهيكلمنوقرستع",
    "devanagari": "अबदएफगहइकलमनओपरसतउ",
}
HAN = [chr(0x4E00 + 7 * number) for number in range(2500)]
HAN_ZIPF = list(accumulate(1 / rank for rank in range(5, len(HAN) + 5)))
seeds = st.integers(0, 10_000)
scripts = st.sampled_from([*SCRIPTS, "han"])
few = settings(max_examples=25, deadline=None, derandomize=True)


def writing(seed, length, script="latin"):
    """About `length` characters, or half as many Chinese ones."""
    if script == "han":
        return "".join(random.Random(seed).choices(HAN, cum_weights=HAN_ZIPF, k=length // 2))
    text = prose(seed, length // 50 + 1).lower()[:length]
    return text.translate(str.maketrans(SCRIPTS["latin"], SCRIPTS[script]))


def scanned(text, seed, rate=0.12):
    """This share of the characters is changed, dropped or followed by another of the text's."""
    chance, read = random.Random(f"{seed}{text}"), list(text)
    for at in chance.sample(range(len(text)), round(rate * len(text))):
        other = chance.choice(text)
        read[at] = chance.choice([other, other, "", text[at] + other])
    return "".join(read)


def assert_grouped(groups, **options):
    """Each list of texts is one cluster, and no two share one."""
    reply = pecia.cluster([text for group in groups for text in group], limit=0, **options)
    found = iter(one.cluster for one in reply.assignments)
    clusters = [{next(found) for _ in group} for group in groups]
    assert [len(one) for one in clusters] == [1] * len(groups)
    assert reply.summary.clusters == len(groups)


@few
@given(seeds, scripts, st.sampled_from([300, 600, 1450, 4000, 18_000]), st.integers(2, 5))
def test_copies_with_an_eighth_of_their_characters_wrong_join(seed, script, length, copies):
    originals = [writing(seed + number, length, script) for number in range(4)]
    assert_grouped([[scanned(text, seed + n) for n in range(copies)] for text in originals])


@pytest.mark.parametrize("language", LANGUAGES)
def test_noisy_copies_of_real_paragraphs_join(language):
    texts = paragraphs(language)
    assert_grouped([[scanned(text, n) for n in range(2)] for text in texts])


def test_noisy_copies_of_a_whole_book_join():
    books = [writing(seed, 400_000) for seed in range(2)]
    assert_grouped([[scanned(book, n) for n in range(2)] for book in books])


@few
@given(seeds, scripts, st.sampled_from([400, 1000, 4000]), st.floats(0.4, 4), st.integers(3, 12))
def test_a_licence_joins_no_texts_wherever_it_stands(seed, script, length, ratio, count):
    licence, chance = writing(seed, int(length * ratio), script), random.Random(seed)
    bodies = [writing(seed + 1 + number, length, script) for number in range(count)]
    cuts = [chance.choice([0, len(licence) // 2, len(licence)]) for _ in bodies]
    pairs = zip(cuts, bodies, strict=True)
    assert_grouped([[f"{licence[:cut]} {body} {licence[cut:]}"] for cut, body in pairs])


@few
@given(seeds, scripts, st.sampled_from([0, 0.03, 0.12]), st.integers(2, 4))
def test_copies_under_one_licence_join_their_own(seed, script, rate, copies):
    licence = writing(seed, 1500, script)
    texts = [f"{licence} {writing(seed + 1 + number, 1200, script)}" for number in range(6)]
    assert_grouped([[scanned(text, seed + n, rate) for n in range(copies)] for text in texts])


def test_the_bare_licence_is_no_bridge():
    licence = writing(0, 3000)
    texts = [f"{licence} {writing(seed, 150 * seed)}" for seed in range(4, 20)]
    assert_grouped([[text] for text in (licence, *texts)])


def test_copies_join_though_each_has_its_own_heading_or_a_garbled_line():
    text = writing(0, 1200)
    headed = [f"{writing(seed, 60)} {scanned(text, seed, 0.05)}" for seed in range(1, 7)]
    garbled = [text[:at] + writing(at, 160) + text[at + 160 :] for at in (100, 500, 900)]
    assert_grouped([headed + garbled])


def test_a_threshold_of_the_users_is_the_whole_rule():
    texts = [f"{writing(0, 3000)} {writing(seed, 3000)}" for seed in range(1, 4)]
    assert_grouped([texts], threshold=0.25)
    assert_grouped([[scanned(texts[0], n)] for n in range(2)], threshold=0.25)


@few
@given(seeds, st.lists(st.booleans(), min_size=4, max_size=4), st.permutations(range(4)))
def test_own_parts_are_those_that_the_other_text_lacks_in_any_order(seed, kept, order):
    parts = [writing(seed + number, 900).replace(" ", "")[:600] for number in range(8)]
    other = [parts[number if kept[number] else number + 4] for number in order]
    letters = letters_of(["".join(parts[:4]), scanned("".join(other), seed, 0.1)])
    (own,) = overlaps(letters, np.array([0]), np.array([1])).own.tolist()
    for mask, numbers in zip(own, (range(4), order), strict=True):
        expected = sum(0xFFFF << 16 * at for at, number in enumerate(numbers) if not kept[number])
        assert (mask ^ expected).bit_count() <= PARTS // 10


def test_rare_seeds_find_a_copy_among_hundreds_under_one_licence():
    texts = [writing(0, 1500) + scanned(writing(1 + n // 2, 1000), n) for n in range(300)]
    letters = letters_of(texts)
    partners = pair_by_seeds(seeds_of(letters).keys.__getitem__, letters.lengths())
    assert np.mean([n ^ 1 in row for n, row in enumerate(partners.tolist())]) > 0.97


@pytest.mark.parametrize("frame", ["{}", "The sum was {} in all.", "共计{}元"])
def test_signs_and_separators_tell_numbers_apart(frame):
    same = [
        ["150", "١٥٠", "１５０"],
        ["1.50", "١٫٥٠", "１．５０"],
        ["-150", "−150", "–150"],
        ["1-50", "1–50", "1 - 50"],
        ["1½", "1 1/2"],
        ["15⁰", "15^0"],
        ["150%", "150 %"],
        ["1 50", "1\u00a050", "1\n50", "1        50"],
    ]
    apart = "15.0 1,50 .150 -.150 +150 ±150 -1.50 1/50 1:50 1.5.0 <150 >150 $150 £150 -$150"
    apart += " 112 11/2 1e5 1e-5 15⁻⁰ 1000 10000 100000"
    groups = same + [[number] for number in apart.split()]
    assert_grouped([[frame.format(one) for one in group] for group in groups], threshold=1)


def test_punctuation_beside_a_number_is_still_folded_away():
    groups = [["No. 5, B-52.", "no.5 (B 52)", "No 5; B52"], ["In 1850 - so", "In 1850, so"]]
    assert_grouped(groups, threshold=1)


def test_stored_clusters_and_look_ups_follow_the_same_rules(context):
    client, licence = pecia.Client(transport=context), writing(0, 3000)
    texts = [f"{licence} {writing(seed, 1500)}" for seed in range(1, 6)]
    texts += [writing(7, 400), writing(8, 20_000), writing(9, 600, "han")]
    stored = [scanned(text, n, 0.12 * n) for text in texts[:5] for n in range(2)]
    stored += [scanned(text, n) for text in texts[5:] for n in range(2)]
    documents = [
        {"id": f"{n:02}", "text": text} for n, text in enumerate([*stored, "1.50", "1000"])
    ]
    client.add_documents("c", documents=documents, create=True)
    client.wait(client.cluster_collection("c"))
    found = [client.list_clusters("c", document=f"{n:02}").clusters[0] for n in range(len(stored))]
    assert {one.size for one in found} == {2}
    strangers = [licence, f"{licence} {writing(20, 1500)}", f"{licence} {writing(21, 600)}"]
    asked = [scanned(text, 5) for text in texts] + strangers
    placed = [one.cluster for one in client.look_up_clusters("c", asked).placements]
    assert placed == [one.id for one in found[::2]] + [None] * 3
    client.wait(client.cluster_collection("c", threshold=1))
    placed = client.look_up_clusters("c", ["1.50", "15.0", "-150", "10000"]).placements
    assert [one.cluster is not None for one in placed] == [True, False, False, False]
