"""Texts are grouped by what they say, in any language."""

import csv
from itertools import pairwise, permutations

import numpy as np
import pytest

import pecia
from pecia import BadInputError, ConflictError, TooLargeError
from pecia.services.clustering import meaning

pytestmark = pytest.mark.usefixtures("model")

SAYINGS = [
    [
        "The river carried away the wooden bridge.",
        "Der Fluss riss die hölzerne Brücke fort.",
        "La rivière emporta le pont de bois.",
        "河水冲走了木桥。",
    ],
    [
        "The passengers offered him money. He asked only for a pair of winter shoes.",
        "Die Reisenden boten ihm Geld an, aber er bat nur um ein Paar Winterschuhe.",
        "Пассажиры предложили ему деньги. Он попросил только пару зимних ботинок.",
    ],
    ["The price of bread stays the same until Easter. 𐐷"] * 2,
    ["A lecture on the planets will be given on Friday."],
    ["…"],
]
DOCUMENTS = [
    {"id": f"{group}.{number}", "text": text}
    for group, texts in enumerate(SAYINGS)
    for number, text in enumerate(texts)
]
GROUPS = [{f"{group}.{n}" for n in range(len(texts))} for group, texts in enumerate(SAYINGS[:3])]


def groups(clusters):
    return [{member.id for member in one.members} for one in clusters if one.size > 1]


def test_translations_are_grouped_on_each_interface(client):
    assert groups(client.cluster(documents=DOCUMENTS, meaning=True).clusters) == GROUPS
    assert groups(client.cluster(documents=DOCUMENTS).clusters) == GROUPS[2:]


def test_the_threshold_and_the_limit_on_memory_hold():
    assert (
        groups(pecia.cluster(documents=DOCUMENTS, meaning=True, threshold=1).clusters) == GROUPS[2:]
    )
    many = [{"id": str(n), "text": f"It is number {n}."} for n in range(20_000)]
    with pytest.raises(TooLargeError, match="vectors of 20,000 sentences"):
        pecia.cluster(documents=many, meaning=True, memory="1MB")
    with pytest.raises(BadInputError, match="does not go with meaning"):
        pecia.cluster(documents=DOCUMENTS, meaning=True, method="corpusclues")


def test_too_many_texts_are_refused_before_the_model_reads_any():
    with pytest.raises(TooLargeError, match=r"at most 200,000 .* there are 200,001"):
        pecia.cluster([f"Number {n}." for n in range(200_001)], meaning=True)


@pytest.mark.parametrize("held", [1, 20, 1 << 22])
def test_long_texts_are_compared_in_blocks_as_they_would_be_whole(monkeypatch, held):
    monkeypatch.setattr(meaning, "_COSINES_A_TASK", held)
    random, bounds = np.random.default_rng(1), np.cumsum([0, 1, 2, 7, 12])
    vectors, lengths = random.normal(size=(22, 5)), random.uniform(10, 90, 22)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)

    def best(sentence, ours, theirs):
        def joins(at, text):
            runs = ([at, other] for other in (at - 1, at, at + 1) if other in text)
            sums = [lengths[run] @ vectors[run] for run in runs]
            return [one / np.linalg.norm(one) for one in sums]

        return max(
            *(one @ vectors[other] for other in theirs for one in joins(sentence, ours)),
            *(one @ vectors[sentence] for other in theirs for one in joins(other, theirs)),
        )

    texts = [range(*one) for one in pairwise(bounds)]
    measure = meaning.MeaningSimilarity(vectors, lengths, bounds)
    for a, b in permutations(range(len(texts)), 2):
        means = [
            np.average([best(one, ours, theirs) for one in ours], weights=lengths[ours])
            for ours, theirs in permutations((texts[a], texts[b]))
        ]
        assert measure.mean([a], [b]) == pytest.approx(max(np.mean(means), 0), abs=1e-4)


@pytest.mark.parametrize("documents", [DOCUMENTS[:1], DOCUMENTS[-1:], DOCUMENTS[-2:]])
def test_too_few_texts_make_no_group(documents):
    assert groups(pecia.cluster(documents=documents, meaning=True).clusters) == []


def test_a_collection_keeps_them_and_places_new_texts(store, context):
    client = pecia.Client(transport=context)
    client.add("sayings", DOCUMENTS)
    client.update_collection("sayings", meaning=True)  # which is for `find` and `check` alone
    assert client.wait(client.cluster_collection("sayings")).summary["largest"] == 2
    client.wait(client.cluster_collection("sayings", meaning=True))
    assert [one.size for one in client.list_clusters("sayings").clusters[:3]] == [4, 3, 2]
    new = ["El río se llevó el puente de madera.", "Der Algorithmus sortiert die Datenbank.", "?"]
    with pytest.raises(ConflictError, match="pecia index meaning sayings"):
        client.look_up_clusters("sayings", new)
    client.wait(client.index_meaning("sayings"))
    bridge, *others = client.look_up_clusters("sayings", new).placements
    assert bridge.cluster == bridge.candidates[0].cluster
    assert bridge.candidates[0].nearest in GROUPS[0]
    assert [one.cluster for one in others] == [None, None]


def test_the_command_groups_sentences(pecia_command, tmp_path):
    for number in range(2):
        (tmp_path / f"{number}.txt").write_text(f"{SAYINGS[0][number]} {SAYINGS[3 - number][0]}")
    files, out = sorted(tmp_path.glob("*.txt")), tmp_path / "groups.csv"
    pecia_command("cluster", *files, "--meaning", "--unit", "sentence", "--out", out)
    clusters = [row["cluster"] for row in csv.DictReader(out.read_text("utf-8-sig").splitlines())]
    assert clusters[0] == clusters[2] and len(set(clusters)) == 3
