"""The quality and cost of editions. `--long` also runs MAFFT on all of `finn`, for some minutes."""

import re
import runpy
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

from rapidfuzz.distance import Levenshtein

import pecia
from benchmarks import measuring
from benchmarks.consensus_peers import dehyphenated, peers
from benchmarks.measuring import CORPORA, SHARED, read_text, scratch, show

CASES = CORPORA / "consensus"
SCORER = runpy.run_path(str(SHARED / "score" / "consensus.py"))
# The most folded errors a character, in percent.
TARGETS = {"chapter": 0.42, "finn-chapter": 0.2, "finn": 0.35, "fraktur": 0.75, "book": 0.05}


def witnesses(case: str) -> list[Path]:
    return sorted((CASES / case / "witnesses").iterdir())


def truth(case: str) -> str:
    return read_text(CASES / case / "truth.txt.gz").strip()


def error_rate(case: str, text: str) -> float:
    return float(100 * SCORER["score"](truth(case), text.strip())["cer_folded"])


def whole_runs(folder: Path) -> dict[str, float]:
    seconds = {}
    measuring.pecia("consensus", *witnesses("chapter"))
    for case, target in TARGETS.items():
        out = folder / f"{case}.txt"
        cost = measuring.pecia("consensus", *witnesses(case), "--out", out)
        seconds[case] = cost.seconds
        show(f"{case}: errors", error_rate(case, read_text(out)), "%", at_most=target)
        show(f"{case}: whole process", cost.seconds, "s", at_most=20 if case == "book" else None)
    cost = measuring.pecia("consensus", *witnesses("book"), "--out", folder / "book.epub")
    show("book as EPUB: whole process", cost.seconds, "s", at_most=20)
    show("book as EPUB: memory", cost.mebibytes, "MiB", at_most=1024)
    return seconds


def methods() -> None:
    for case in ("chapter", "fraktur"):
        documents = pecia.read_witnesses(witnesses(case))
        for method in ("paper", "baum-welch"):
            made = pecia.consensus(documents=documents, method=method)
            show(f"{case}: errors of --method {method}", error_rate(case, made.text), "%")


def pairs() -> None:
    """Each witness alone is judged as it is, and as Pecia cleans it."""
    case = "finn-chapter"
    documents = pecia.read_witnesses(witnesses(case))
    alone = {
        "de-hyphenated": {one.id: error_rate(case, dehyphenated(one.text)) for one in documents},
        "cleaned": {
            one.id: error_rate(case, pecia.consensus(documents=[one]).text) for one in documents
        },
    }
    together = {
        (a.id, b.id): error_rate(case, pecia.consensus(documents=[a, b]).text)
        for a, b in combinations(documents, 2)
    }
    for state, rates in alone.items():
        wins = sum(rate < min(rates[a], rates[b]) for (a, b), rate in together.items())
        target = 80 if state == "de-hyphenated" else None
        name = f"{case}: pairs that beat their better witness, {state}"
        show(name, 100 * wins / len(together), "%", at_least=target)


def _letters(text: str) -> list[str]:
    return list(SCORER["WORD"].findall(SCORER["fold"](text)))


def word_errors(words: Sequence[str], true: str) -> Iterator[tuple[range, list[str]]]:
    """The edition's words that are wrong, leaving punctuation aside, and what they should be."""
    parts = [(at, part) for at, word in enumerate(words) for part in _letters(word)]
    right = _letters(true)
    for edit in Levenshtein.opcodes([part for _, part in parts], right, score_hint=1000):
        if edit.tag != "equal":
            first = parts[min(edit.src_start, len(parts) - 1)][0]
            last = parts[edit.src_end - 1][0] if edit.src_end > edit.src_start else first
            yield range(first, last + 1), right[edit.dest_start : edit.dest_end]


def doubts() -> None:
    with scratch() as home, pecia.Client(home=home) as client:
        job = client.create_edition(documents=pecia.read_witnesses(witnesses("finn")))
        edition = str(client.wait(job).summary["edition"])
        words = [word for block in client.each_block(edition) for word in block.words]
        worst = client.list_doubts(edition, below=1, page_size=len(words) // 100).doubts
        marked, found = {doubt.word for doubt in worst}, []
        for span, right in word_errors(words, truth("finn")):
            ours = " ".join(_letters("".join(words[span.start : span.stop])))
            readings = zip(
                *(client.get_word(edition, at).word.readings for at in span), strict=True
            )
            theirs = (
                " ".join(_letters(" ".join(one.text or "" for one in row))) for row in readings
            )
            wanted = rf"(^| ){re.escape(' '.join(right))}( |$)" if right else "^$"
            if any(text != ours and re.search(wanted, text) for text in theirs):
                found.append(not marked.isdisjoint(span))
    show("finn: word errors that some witness has right", len(found))
    show("finn: of those, in the most doubtful 1%", 100 * sum(found) / len(found), "%", at_least=50)


def beside_peers(seconds: dict[str, float], long: bool) -> None:
    for name, peer in peers().items():
        if peer is None:
            print(f"| {name} | missing | |")
            continue
        for case in ("chapter", "finn") if long and name == "MAFFT" else ("chapter",):
            texts = [dehyphenated(read_text(path)) for path in witnesses(case)]
            started = time.perf_counter()
            text = peer(texts)
            took = time.perf_counter() - started
            show(f"{case}: errors of {name}", error_rate(case, text), "%")
            show(f"{case}: time of {name}", took, "s")
            target = 30 if case == "finn" else None
            show(f"{case}: {name} over Pecia's process", took / seconds[case], "×", at_least=target)


def main() -> None:
    with scratch() as folder:
        seconds = whole_runs(folder)
    methods()
    pairs()
    doubts()
    beside_peers(seconds, "--long" in sys.argv)


if __name__ == "__main__":
    main()
