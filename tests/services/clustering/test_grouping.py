"""Which texts end up together."""

import pickle
import random
import string
import unicodedata
from collections import defaultdict
from itertools import product

import pytest
from datasketch import MinHash, MinHashLSH

import pecia
from pecia.services.clustering import corpus, partitions
from pecia.services.clustering.results import cluster_rows
from pecia.shared.compute.parallel import using_threads
from pecia.shared.contracts.cluster_options import ClusterOptions
from tests.invented import misread, prose

WAYS = [{}, {"measure": "edit"}, {"threshold": 0.3, "shingle": 4}, {"method": "corpusclues"}]


def families(count, sentences=2, rate=0.04):
    return [
        {
            "id": f"{group}.{copy}",
            "text": misread(prose(group, sentences), rate * bool(copy % 3), 10 * group + copy),
            "metadata": {"group": group},
        }
        for group in range(count)
        for copy in range(1 + group % 5)
    ]


def groups_of(reply):
    groups = defaultdict(set)
    for one in reply.assignments:
        groups[one.cluster].add(one.id)
    return set(map(frozenset, groups.values()))


def sizes(texts, **options):
    return [cluster.size for cluster in pecia.cluster(texts, **options).clusters]


@pytest.mark.parametrize("options", WAYS)
def test_copies_are_grouped_whatever_the_order_of_the_rows(options):
    documents = families(150)
    reply = pecia.cluster(documents=documents, truth="group", **options)
    assert reply.summary.scores.ari > 0.99
    assert [one.id for one in reply.assignments] == [one["id"] for one in documents]
    random.Random(1).shuffle(documents)
    shuffled = pecia.cluster(documents=documents, **options)
    assert sorted(shuffled.assignments, key=str) == sorted(reply.assignments, key=str)


@pytest.mark.parametrize("sentences", [2, 10, 40, 300])
def test_texts_of_any_length_are_grouped_through_noise(sentences):
    documents = families(15, sentences, rate=0.05)
    assert pecia.cluster(documents=documents, truth="group").summary.scores.ari == 1


def test_a_long_text_is_no_variant_of_its_third():
    text = prose(1, 90)
    assert sizes([text, text[: len(text) // 3]]) == []


@pytest.mark.parametrize("options", WAYS)
def test_threads_disk_and_other_processes_change_nothing(options, monkeypatch):
    def run_a_copy(task, run=corpus._run):
        return run(pickle.loads(pickle.dumps(task)))

    documents = families(100)
    with using_threads(1):
        expected = pecia.cluster(documents=documents, export="jsonl", **options)
    monkeypatch.setattr(corpus, "_BLOCK_CHARACTERS", 4000)
    monkeypatch.setattr(partitions, "_PARTITION_LETTERS", 2000)
    monkeypatch.setattr(corpus, "_run", run_a_copy)
    with using_threads(3):
        spilt = pecia.cluster(documents=documents, export="jsonl", memory="1MB", **options)
    assert spilt == expected


def test_only_a_small_budget_sends_texts_to_disk():
    rows = [(one["id"], one["text"], {}) for one in families(20)]
    for memory, on_disk in (("1GiB", False), ("1MB", True)):
        with cluster_rows(rows, ClusterOptions(memory=memory)) as results:
            assert bool(results.clustering.corpus.spill.spilled) == on_disk


def test_a_chain_of_drifting_texts_is_split():
    words = prose(1, 40).split()
    steps = [" ".join(words[at : at + 20]) for at in range(0, 300, 3)]
    assert sizes(steps, method="corpusclues") == [100]
    assert max(sizes(steps)) < 20


@pytest.mark.parametrize("options", WAYS)
def test_texts_without_letters_stay_alone(options):
    reply = pecia.cluster(["", "", " ", "...", "...", "\u0301", "amen", "Amen."], **options)
    assert [cluster.size for cluster in reply.clusters] == [2]
    assert (reply.summary.clusters, reply.summary.blank) == (7, 6)
    assert pecia.cluster([""], **options).summary.clusters == 1
    assert pecia.cluster([], **options).assignments == []


@pytest.mark.parametrize("options", [{}, {"method": "corpusclues"}])
def test_very_short_texts_do_not_fall_together(options):
    letters = [one for one in string.ascii_lowercase if one not in "jvy"]
    short = [*letters, *map("".join, product(letters, repeat=2)), *map(str, range(500))]
    assert max(sizes(short, **options), default=1) <= 4


def test_many_identical_texts_are_one_cluster():
    reply = pecia.cluster([prose(1, 1)] * 50_000, limit=0)
    assert {(one.cluster, one.certainty) for one in reply.assignments} == {(1, 1)}


def test_thousands_of_miscopies_are_one_cluster():
    assert sizes([misread(prose(1, 2), 0.04, seed) for seed in range(3000)]) == [3000]


def test_a_higher_threshold_joins_less():
    documents = families(60)
    counts = [
        pecia.cluster(documents=documents, threshold=threshold).summary.clusters
        for threshold in (0.01, 0.4, 0.8, 1)
    ]
    assert counts[0] < counts[1] == 60 < counts[2] < counts[3]


def test_folding_follows_the_profile_and_the_users_equivalences():
    assert sizes(["caelum videt", "celum uidet"], threshold=1) == [2]
    assert sizes(["caelum videt", "celum uidet"], threshold=1, profile="plain") == []
    assert sizes(["phial", "fial"], threshold=1, equivalences={"ph": "f"}) == [2]


@pytest.mark.parametrize(
    ("switch", "variant"),
    [("keep_case", "ΔΌΞΑ ΤΩ"), ("keep_diacritics", "δοξα τῷ"), ("keep_punctuation", "δόξα, τω·")],
)
def test_each_switch_of_the_papers_method_keeps_its_distinction(switch, variant):
    options = {"method": "corpusclues", "threshold": 1}
    assert sizes(["δόξα τω", variant], **options) == [2]
    assert sizes(["δόξα τω", variant], **options, **{switch: True}) == []
    decomposed = unicodedata.normalize("NFD", variant)
    assert sizes([variant, decomposed], **options, **{switch: True}) == [2]


def test_the_papers_method_gives_what_datasketch_gives_when_used_plainly():
    texts = [one["text"].lower().replace(".", "") for one in families(60, 1, rate=0.12)]
    texts = [" ".join(text.split()) for text in texts]
    sets = [{text[at : at + 4] for at in range(len(text) - 3)} for text in texts]

    def jaccard(a, b):
        return len(sets[a] & sets[b]) / len(sets[a] | sets[b])

    index, groups = MinHashLSH(threshold=0.3, num_perm=64), {}
    encoded = ([shingle.encode() for shingle in one] for one in sets)
    for number, signature in enumerate(MinHash.bulk(encoded, num_perm=64)):
        like = [other for other in index.query(signature) if jaccard(number, other) >= 0.3]
        joined = frozenset({number}.union(*(groups[other] for other in like)))
        groups |= dict.fromkeys(joined, joined)
        index.insert(number, signature)

    reply = pecia.cluster(texts, method="corpusclues", threshold=0.3)
    assert groups_of(reply) == {frozenset(str(n + 1) for n in group) for group in groups.values()}
    for number, found in enumerate(reply.assignments):
        scores = [jaccard(number, other) for other in groups[number] - {number}] or [1]
        assert found.certainty == pytest.approx(sum(scores) / len(scores), abs=1e-4)


@pytest.mark.parametrize(
    ("unit", "text", "parts"),
    [
        ("line", " one -\r\ntwo\r\n\r\n* *\rthree\n", ["one -", "two", "* *", "three"]),
        ("paragraph", "one\r\ntwo\r\n \r\n\r\nthree\fend", ["one\r\ntwo", "three", "end"]),
        (
            "sentence",
            "“Dr. J. Fell came at 5 p.m. on foot.” Why? He said: «Non ! » 𝔄 heading\n\nend",
            [
                "“Dr. J. Fell came at 5 p.m. on foot.”",
                "Why?",
                "He said: «Non ! »",
                "𝔄 heading",
                "end",
            ],
        ),
        ("sentence", "erat uerbum. et lux erat. amen", ["erat uerbum.", "et lux erat.", "amen"]),
        ("sentence", "他来了。「好！」她说。", ["他来了。", "「好！」", "她说。"]),
        ("sentence", " \n", []),
    ],
)
def test_parts_keep_their_offsets(unit, text, parts):
    reply = pecia.cluster(documents=[{"id": "a:b", "text": text}], unit=unit)
    spans = [one.id.removeprefix("a:b:").split("-") for one in reply.assignments]
    assert [text[int(start) : int(end)] for start, end in spans] == parts


@pytest.mark.parametrize(("name", "least"), [("dbbe-verses", 0.98), ("dbbe-poems", 0.83)])
def test_real_epigrams_are_grouped_as_their_editors_group_them(corpora, name, least):
    from benchmarks.cluster import column, true_groups

    groups, texts = true_groups(name), column(corpora / f"cluster/{name}.csv.gz", "text")
    documents = [{"id": one, "text": texts[one], "metadata": {"g": groups[one]}} for one in texts]
    assert pecia.cluster(documents=documents, truth="g").summary.scores.ari >= least
