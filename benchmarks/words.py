"""Word links and rewording: quality and cost against their targets, and beside other tools.

python -m benchmarks.words [--long]

`--long` adds the paper's methods and the gain from trained vectors.
"""

import runpy
import sys
import time
import tomllib
from collections.abc import Callable
from functools import cache, partial
from importlib.util import find_spec
from typing import Any

import pydantic_core

import pecia as package
from benchmarks.measuring import CORPORA, SHARED, pecia, read_records, read_text, scratch, show
from benchmarks.word_peers import PEERS

Pair = dict[str, Any]

_NOVEL = CORPORA / "consensus" / "book"
_WORDS_A_SECOND = 200_000
# The slowest peer takes a second for a pair, so all get the first pairs of these sets.
_COMPARED = ("mishnah", "anselm", "sicily-latin")
_PAIRS_COMPARED = 15


@cache
def gold(name: str) -> list[Pair]:
    return read_records(CORPORA / "words" / f"{name}.gold.jsonl.gz")


@cache
def scorer(name: str) -> Callable[..., Any]:
    score: Callable[..., Any] = runpy.run_path(str(SHARED / "score" / f"{name}.py"))["score"]
    return score


def targets(area: str) -> dict[str, Any]:
    found: dict[str, Any] = tomllib.loads(read_text(SHARED / "score" / "targets.toml"))[area]
    return found


def measured(
    pairs: list[Pair], align: Callable[[str, str], Any], repeat: int = 1
) -> tuple[float, float]:
    """Variant F1, and words a CPU second in the best of `repeat` runs."""
    times = []
    for _ in range(repeat):
        started = time.process_time()
        found = [align(pair["a"], pair["b"]) for pair in pairs]
        times.append(time.process_time() - started)
    ids = [pair["id"] for pair in pairs]
    predicted = dict(zip(ids, pydantic_core.to_jsonable_python(found), strict=True))
    scores = scorer("words")(dict(zip(ids, pairs, strict=True)), predicted)
    return scores["variant_f1"], scores["words"] / min(times)


def links() -> None:
    words = seconds = 0.0
    for name, target in targets("align").items():
        f1, speed = measured(gold(name), package.align, repeat=3)
        show(f"align, {name}: variant F1", f1, at_least=target["variant_f1"]["min"])
        show(f"align, {name}: speed", speed, "words a CPU second")
        count = sum(len(f"{pair['a']} {pair['b']}".split()) for pair in gold(name))
        words, seconds = words + count, seconds + count / speed
    show("align, all sets", words / seconds, "words a CPU second", at_least=_WORDS_A_SECOND)


def peers() -> None:
    pairs = [pair for name in _COMPARED for pair in gold(name)[:_PAIRS_COMPARED]]
    f1, own = measured(pairs, package.align, repeat=3)
    show(f"align, {len(pairs)} pairs, Pecia: F1 {f1:.3f}", own, "words a CPU second")
    for name, (modules, align) in PEERS.items():
        if not all(map(find_spec, modules)):
            print(f"| align, {name} | missing | |")
            continue
        f1, speed = measured(pairs, align, repeat=2)
        show(
            f"align, {name}: F1 {f1:.3f}, {own / speed:.3g} times Pecia's time",
            speed,
            "words a CPU second",
        )


def long_texts() -> None:
    with scratch() as folder:
        (short := folder / "short.txt").write_text("A text of a few words.")
        start = pecia("align", short, short, "--json", repeat=3)
        long = pecia(
            "align", "--pairs", CORPORA / "words" / "anselm-long.pairs.jsonl.gz", "--json", repeat=3
        )
        show("align, start-up", start.seconds, "s")
        show("align, anselm-long beyond start-up", long.seconds - start.seconds, "s", at_most=1)
        show(
            "align, anselm-long beyond start-up",
            long.mebibytes - start.mebibytes,
            "MiB",
            at_most=100,
        )
        copies = sorted((_NOVEL / "witnesses").iterdir())[:2]
        novel = pecia("align", *copies, "--json")
        show("align, two copies of a novel", novel.seconds, "s", at_most=15)
        show("align, two copies of a novel", novel.mebibytes, "MiB")
        files = [folder / "a.txt", folder / "b.txt"]
        for file, copy in zip(files, copies, strict=True):
            file.write_text(" ".join(read_text(copy).split()[5000:15_000]))
        cost = pecia("paraphrase", *files, "--json", repeat=2)
        show("paraphrase, two noisy texts of 10,000 words, whole command", cost.seconds, "s")
        package.paraphrase("This is to load the tagger.", "This is to load the tagger.")
        started = time.perf_counter()
        package.paraphrase(*map(read_text, files))
        show("paraphrase, the same in process", time.perf_counter() - started, "s", at_most=2)


def verdicts() -> None:
    for name, wanted in targets("paraphrase").items():
        pairs = read_records(CORPORA / "words" / f"{name}.pairs.jsonl.gz")
        for method in ("best-partner", "pos-lcs"):
            found = package.Client().paraphrase_pairs(pairs, method=method, language="en").verdicts
            labels = {one["id"]: one for one in gold(name)}
            scores = scorer("paraphrase")(labels, {one.id: one.model_dump() for one in found})
            for figure, target in ({"false_positive_rate": {}} | wanted).items():
                bounds = target if method == "best-partner" else {}
                label = f"paraphrase by {method}, {name}: {figure}"
                show(label, scores[figure], at_least=bounds.get("min"), at_most=bounds.get("max"))


def methods_and_vectors() -> None:
    """Vectors are trained on each set's own texts, as a user's would be."""
    with scratch() as home, package.Client(home=home) as client:
        for name in targets("align"):
            pairs = gold(name)
            texts = dict.fromkeys(pair[side] for pair in pairs for side in "ab")
            client.add(name, [{"id": str(at), "text": text} for at, text in enumerate(texts)])
            client.wait(client.train_vectors(name))
            for method in ("probable", "smith-waterman"):
                without, trained = (
                    measured(pairs, partial(client.align, method=method, vectors=vectors))[0]
                    for vectors in (None, name)
                )
                show(f"{method}, {name}: F1 {without:.4f}; gain from vectors", trained - without)


def main() -> None:
    links()
    peers()
    long_texts()
    verdicts()
    if "--long" in sys.argv:
        methods_and_vectors()


if __name__ == "__main__":
    main()
