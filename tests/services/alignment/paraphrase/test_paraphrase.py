import json
import math
import re
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pecia
from tests.invented import prose

EXAMPLES = Path(__file__).parents[4] / "examples" / "words"
SOURCE, REWORDED, HONEST = (
    (EXAMPLES / f"{name}.txt").read_text() for name in ("source", "reworded", "honest")
)


def conllu(sentences):
    def rows(sentence):
        return (
            f"{n}\t{word}\t_\t{tag}" + "\t_" * 6 + "\n" for n, (word, tag) in enumerate(sentence, 1)
        )

    return "\n".join("# a comment\n" + "".join(rows(sentence)) for sentence in sentences)


def test_a_rewording_is_flagged_with_its_evidence(client):
    verdict = client.paraphrase(REWORDED, SOURCE)
    assert (verdict.reused, verdict.language, verdict.basis) == (True, "en", "structure and words")
    assert verdict == pecia.paraphrase(REWORDED, SOURCE)
    pair = verdict.sentences[-1]
    assert REWORDED[pair.a.start : pair.a.end] == pair.a_text
    assert SOURCE[pair.b.start : pair.b.end].startswith("When the harbour board")
    assert pair.structure[:4] == ["AT0", "NN1", "NN1", "VVD"]
    assert "drained" in [SOURCE[word.b.start : word.b.end] for word in pair.words]


def test_an_honest_answer_is_flagged_only_by_the_papers_score():
    assert not pecia.paraphrase(HONEST, SOURCE).reused
    verdict = pecia.paraphrase(HONEST, SOURCE, method="pos-lcs")
    assert (verdict.reused, verdict.score) == (True, verdict.pos_lcs.sim_score)


def test_a_replaced_word_counts_if_it_is_the_same_part_of_speech():
    def score(tag):
        words = ["alfa", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel"]
        source = [(word, "NOUN") for word in words]
        answer = [*source[:4], ("zulu", tag), *source[5:]]
        return pecia.paraphrase(conllu([answer]), conllu([source]), conllu=True).sentences[0].score

    assert score("NOUN") > score("VERB")


def test_one_reworded_page_is_found_in_a_long_text():
    source = prose(1, 10)
    assert not pecia.paraphrase(prose(2, 600), source).reused
    verdict = pecia.paraphrase(f"{prose(2, 300)} {source} {prose(3, 300)}", source)
    assert verdict.reused
    assert verdict.coverage < 0.03


def test_a_short_sentence_in_another_order_is_flagged():
    active = "The committee approved the new budget on Friday."
    assert pecia.paraphrase(
        active, "The new budget was approved by the committee on Friday."
    ).reused


def test_a_text_too_short_to_judge_says_so():
    assert "too short" in pecia.paraphrase("Good morning", "Good morning").notes[0]


def test_german_is_tagged():
    a = "Der alte Müller trägt die schweren Säcke auf den Wagen und fährt mit ihnen nach Hause."
    verdict = pecia.paraphrase(a.replace("alte", "junge"), a)
    assert (verdict.language, verdict.sentences[0].structure[:2]) == ("de", ["ART", "ADJ(A)"])


@pytest.mark.parametrize(
    ("a", "b", "options", "reused"),
    [
        (REWORDED, SOURCE, {"language": "la"}, True),
        (prose(1), prose(2), {}, False),
        (SOURCE.replace(" ", ""), SOURCE, {}, True),
        (re.sub(r"\W", "", SOURCE), re.sub(r"\W", "", SOURCE), {}, True),
        (re.sub(r"\W", "", HONEST), re.sub(r"\W", "", SOURCE), {}, False),
        (
            "春天的时候河水慢慢涨过了石桥下面的台阶。",
            "春天的時候河水很快漲過了石橋下面的台階。",
            {},
            True,
        ),
    ],
)
def test_without_a_tagger_words_alone_decide_and_the_reply_says_so(a, b, options, reused):
    verdict = pecia.paraphrase(a, b, **options)
    assert (verdict.reused, verdict.basis, verdict.pos_lcs) == (reused, "words", None)
    assert "words alone" in verdict.notes[0]
    with pytest.raises(pecia.BadInputError, match="needs tags"):
        pecia.paraphrase(a, b, method="pos-lcs", **options)


@pytest.mark.parametrize("options", [{}, {"method": "pos-lcs", "language": "en"}, {"conllu": True}])
def test_empty_texts_are_not_reused(options):
    verdict = pecia.paraphrase("", "", **options)
    assert (verdict.score, verdict.reused, verdict.notes) == (0, False, ["Text a has no words."])


def longest_common(x, y):
    row = [0] * (len(y) + 1)
    for one in x:
        above = row[:]
        for j, other in enumerate(y, 1):
            row[j] = above[j - 1] + 1 if one == other else max(above[j], row[j - 1])
    return row[-1]


_TOKEN = st.tuples(st.sampled_from(["sol", "luna", "mare", "est"]), st.sampled_from("NVA"))
_TEXT = st.lists(st.lists(_TOKEN, min_size=1, max_size=12), min_size=1, max_size=4)


@settings(max_examples=50)
@given(_TEXT, _TEXT, st.integers(1, 6))
def test_the_papers_counts_follow_its_formula(a, b, min_tags):
    count = size = words = 0
    for one, other in product(a, b):
        length = longest_common([tag for _, tag in one], [tag for _, tag in other])
        if length >= min_tags:
            count, size, words = (
                count + 1,
                size + length,
                words + len(dict(one).keys() & dict(other)),
            )
    found = pecia.paraphrase(conllu(a), conllu(b), conllu=True, min_tags=min_tags).pos_lcs
    assert (found.lcs_count, found.lcs_acc_size, found.acc_word_count) == (count, size, words)
    assert found.sim_score == (pytest.approx(math.log(words) / count, abs=1e-6) if words else None)


def test_the_command_reads_conllu_files_and_names_a_bad_line(pecia_command, tmp_path):
    words = zip(
        ["Nauta", "navem", "ad", "portum", "ducit", "."],
        ["NOUN", "NOUN", "ADP", "NOUN", "VERB", "PUNCT"],
        strict=True,
    )
    text = conllu([list(words)]).replace("\n", "\r\n")
    (path := tmp_path / "latin.conllu").write_bytes(text.encode())
    (pair,) = json.loads(pecia_command("paraphrase", path, path, "--json").stdout)["sentences"]
    assert (pair["a_text"], pair["structure"][-1]) == ("Nauta navem ad portum ducit", "PUNCT")
    assert text[pair["a"]["start"] :].startswith("Nauta\t")
    path.write_text(text.replace("\tADP\t", " "))
    assert "is not CoNLL-U" in pecia_command("paraphrase", path, path).stderr


def test_the_command_shows_verdicts(pecia_command, tmp_path):
    shown = pecia_command("paraphrase", EXAMPLES / "reworded.txt", EXAMPLES / "source.txt").stdout
    assert "shared words: the harbour board drained" in shown
    assert shown.splitlines()[-1].startswith("Reused")
    pairs = "\n".join(json.dumps({"a": text, "b": SOURCE}) for text in (HONEST, REWORDED))
    lines = pecia_command("paraphrase", "--pairs", "-", input=pairs).stdout.splitlines()
    assert [line.split(":")[1] for line in lines] == [" Not reused", " Reused"]
    assert pecia_command("paraphrase", EXAMPLES / "source.txt").exit_code == 2
