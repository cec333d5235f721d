"""Counts, probabilities and divergences against brute force, over segments and deletions."""

import math
from collections import Counter
from contextlib import closing
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pecia import Client
from pecia.services.indexing import planning
from pecia.shared.settings import Settings
from pecia.shared.transport.local import LocalTransport

# Folding changes none of these letters, and so few of them make long n-grams recur.
WORDS = st.sampled_from(["a", "b", "ab", "水", "abab", "bdab水abd", "dabdab"])
TEXTS = st.lists(WORDS, max_size=14).map("".join)
QUERIES = st.lists(WORDS, min_size=1, max_size=6).map("".join)
BATCHES = st.lists(st.lists(TEXTS, min_size=1, max_size=4), min_size=2, max_size=4)
NAMES = map(str, count())


@pytest.fixture(scope="module")
def unmerged(tmp_path_factory):
    """Each batch stays a segment, with its deleted documents in it."""
    home = Settings(home=tmp_path_factory.mktemp("counts"), database_url=None)
    with pytest.MonkeyPatch.context() as patch, closing(LocalTransport(home)) as transport:
        patch.setattr(planning, "merges", lambda *_, **__: [])
        yield Client(transport=transport)


def stored(client, batches, deleted):
    name, ids, texts = next(NAMES), map(str, count()), {}
    client.create_collection(name, profile="plain")
    for batch in batches:
        added = {next(ids): text for text in batch}
        client.add(name, [{"id": one, "text": text} for one, text in added.items()])
        texts |= added
    if gone := [one for one in texts if int(one) in deleted and one != "0"]:
        client.delete_documents(name, gone)
    assert client.get_index(name).segments == len(batches)
    return name, {one: text for one, text in texts.items() if one not in gone}


def occurrences(gram, texts):
    return sum(text.startswith(gram, at) for text in texts for at in range(len(text)))


def probability(text, at, texts):
    total, weight = 1 / 0xFFFF, 1
    for order in range(1, min(at + 1, 15) + 1):
        context = text[at + 1 - order : at]
        followed = sum(
            one.startswith(context, i) for one in texts for i in range(len(one) - len(context))
        )
        if followed:
            total += (order + 1) * occurrences(context + text[at], texts) / followed
            weight += order + 1
    return total / weight


def smoothed(text, at, own, texts):
    return 0.6 * probability(text, at, [own]) + 0.4 * probability(text, at, texts)


def jsd_similarity(one, other, texts):
    def model(texts):
        grams = Counter(text[at : at + 7] for text in texts for at in range(len(text) - 6))
        return Counter({gram: times / grams.total() for gram, times in grams.items()})

    whole, first, second = model(texts), model([one]), model([other])
    divergence = 0
    for gram in whole | first:
        p, q = (0.6 * own[gram] + 0.4 * whole[gram] for own in (first, second))
        divergence += sum(x * math.log2(2 * x / (p + q)) for x in (p, q) if x) / 2
    return 1 - math.sqrt(max(divergence, 0))


@settings(max_examples=20)
@given(BATCHES, st.sets(st.integers(1, 10)), st.lists(QUERIES, min_size=3, max_size=3))
def test_counts_probabilities_and_divergences_equal_brute_force(
    unmerged, batches, deleted, queries
):
    name, held = stored(unmerged, batches, deleted)
    texts = list(held.values())
    for query in queries:
        reply = unmerged.ngrams(name, query, document="0")
        assert reply.count == occurrences(query, texts)
        assert reply.documents == sum(query in text for text in texts)
        following = {letter: occurrences(query + letter, texts) for letter in "abd水"}
        assert {one.letter: one.count for one in reply.continuations} == +Counter(following)
        for at, row in enumerate(reply.ngrams):
            assert row.ngram == query[max(at - 14, 0) : at + 1]
            assert row.count == occurrences(row.ngram, texts)
            assert row.document_count == occurrences(row.ngram, [held["0"]])
            assert row.probability == pytest.approx(probability(query, at, texts))
            assert row.document_probability == pytest.approx(smoothed(query, at, held["0"], texts))

        lines = unmerged.each_occurrence(name, query, whole_words=False, page_size=20)
        assert [(line.document, line.start) for line in lines] == [
            (one, at)
            for one, text in held.items()
            for at in range(len(text))
            if text.startswith(query, at)
        ]

        hits = unmerged.search(name, query, method="likelihood", limit=100).hits
        likelihoods = {
            one: sum(math.log2(smoothed(query, at, text, texts)) for at in range(len(query)))
            for one, text in held.items()
            if text
        }
        assert {hit.document: hit.score for hit in hits} == pytest.approx(likelihoods, abs=1e-5)

    for text in (one for one in [*queries, held["0"]] if len(one) >= 7):
        expected = {
            one: jsd_similarity(text, own, texts) for one, own in held.items() if len(own) >= 7
        }
        for method in ("jsd", "passages"):
            hits = unmerged.related_to_text(name, text, method=method, limit=100, passages=0).hits
            given = {hit.document: hit.jsd_similarity for hit in hits}
            wanted = expected if method == "jsd" else {one: expected[one] for one in given}
            assert given == pytest.approx(wanted, abs=1e-6)
