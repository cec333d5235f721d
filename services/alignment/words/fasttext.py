"""Make vectors with gensim: train them, or take them from a model's file."""

import contextvars
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from pecia.services.alignment.words.lexicon import lexicon
from pecia.services.alignment.words.vectors import Vectors, subwords_of, unpacked
from pecia.shared.contracts.vectors import TrainVectorsRequest
from pecia.shared.errors import BadInputError
from pecia.shared.progress import report

# The paper's settings.
_SUBWORDS = 2, 5
_LEARNING_RATE = 0.05
# The commonest words and subwords are kept: so many that the table fits one request.
_MOST_NUMBERS = 60_000_000
_MOST_ROWS = 400_000
_BUCKETS_A_WORD = 10
_MOST_BUCKETS = 500_000
# gensim ignores what a sentence has past 10,000 words.
_SENTENCE = 1000
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")


def gensim_models() -> Any:
    try:
        import gensim.models
    except ImportError:
        raise BadInputError(
            'this needs gensim, on Python 3.13 or older: pip install "pecia[vectors]"'
        ) from None
    return gensim.models


def folded_words(text: str) -> list[str]:
    folded = lexicon().folding.fold([text], offsets=False)
    letters = folded.string().encode(errors="replace").decode()
    return [letters[start:end] for start, end in pairwise(folded.word_bounds().tolist())]


def train(texts: Callable[[], Iterable[str]], options: TrainVectorsRequest) -> Vectors:
    """`texts` is called for each pass. One thread trains, so that the result can be repeated."""

    def sentences(stage: str, done: int) -> Iterator[list[str]]:
        for text in texts():
            words = folded_words(text)
            for first in range(0, len(words), _SENTENCE):
                report(stage, done, options.epochs)
                yield words[first : first + _SENTENCE]

    counts: Counter[str] = Counter()
    for sentence in sentences("Counting words", 0):
        counts.update(sentence)
    known = sum(count >= options.min_count for count in counts.values())
    if not known:
        problem = f"no word occurs {options.min_count} times, so there is nothing to learn from"
        raise BadInputError(problem, field="collection")
    model = gensim_models().FastText(
        sg=1,
        vector_size=options.dimensions,
        min_count=options.min_count,
        min_n=_SUBWORDS[0],
        max_n=_SUBWORDS[1],
        bucket=min(_BUCKETS_A_WORD * known, _MOST_BUCKETS),
        max_final_vocab=_MOST_ROWS,
        workers=1,
    )
    model.build_vocab_from_freq(counts)
    rates = np.linspace(_LEARNING_RATE, model.min_alpha, options.epochs + 1).tolist()
    for epoch, (start, end) in enumerate(pairwise(rates)):
        _train_pass(model, sentences("Training", epoch), counts.total(), start, end)
    _remove_common_direction(model.wv)
    return _kept(model.wv)


def _remove_common_direction(model: Any) -> None:
    """Trained on little text, all vectors point one way, and any two words would seem alike."""
    mean = model.vectors.mean(0)
    mean /= np.linalg.norm(mean)
    for table in (model.vectors, model.vectors_ngrams):
        table -= np.outer(table @ mean, mean)


def _train_pass(
    model: Any, sentences: Iterator[list[str]], words: int, start: float, end: float
) -> None:
    """gensim reads on a thread of its own, and would wait for ever if that one raised."""
    failures: list[Exception] = []
    context = contextvars.copy_context()

    class Once:
        def __iter__(self) -> Iterator[list[str]]:
            try:
                while sentence := context.run(next, sentences, None):
                    yield sentence
            except Exception as error:
                failures.append(error)

    model.alpha = model.min_alpha_yet_reached = start
    model.train(Once(), total_words=words, epochs=1, start_alpha=start, end_alpha=end)
    if failures:
        raise failures[0]


def read_model(path: Path, name: str) -> Vectors:
    """A fastText `.bin`, word2vec vectors as text or `.bin`, or a table that Pecia has packed."""
    with path.open("rb") as stream:
        start = stream.read(len(_FASTTEXT_MAGIC))
    models = None if start.startswith(b"PK") else gensim_models()
    try:
        if models is None:
            return unpacked(path.read_bytes())
        if start == _FASTTEXT_MAGIC:
            return _kept(models.fasttext.load_facebook_vectors(str(path.resolve())))
        options = {"binary": name.lower().endswith(".bin"), "limit": _MOST_ROWS}
        return _kept(models.KeyedVectors.load_word2vec_format(str(path.resolve()), **options))
    except Exception as error:  # gensim's readers fail in many ways on a file that is no model
        raise BadInputError(f"{name} cannot be read as a fastText or word2vec model") from error


def _kept(model: Any) -> Vectors:
    """Where several spellings fold alike, the commonest stands for them."""
    has_subwords = getattr(model, "bucket", 0) > 0
    room = min(_MOST_NUMBERS // model.vector_size, _MOST_ROWS) // (1 + has_subwords)
    spellings = model.index_to_key[:room]
    words = _first_of_each(_folded(spellings), range(room))
    table, subwords = model.vectors[list(words.values())], {}
    if has_subwords:
        hashed = gensim_models().fasttext.ft_hash_bytes
        counts = Counter(
            one for word in spellings for one in subwords_of(word, model.min_n, model.max_n)
        )
        common = [subword for subword, _ in counts.most_common(room)]
        marked = [
            letters and "<" * one.startswith("<") + letters + ">" * one.endswith(">")
            for one, letters in zip(common, _folded(common), strict=True)
        ]
        subwords = _first_of_each(marked, (hashed(one.encode()) % model.bucket for one in common))
        table = np.concatenate([table, model.vectors_ngrams[list(subwords.values())]])
    return unpacked(Vectors(list(words), list(subwords), table).packed())


def _folded(words: Sequence[str]) -> list[str]:
    folded = lexicon().folding.fold(words, offsets=False)
    letters = folded.string()
    return [letters[start:end] for start, end in pairwise(folded.bounds.tolist())]


def _first_of_each(keys: Iterable[str], rows: Iterable[int]) -> dict[str, int]:
    firsts: dict[str, int] = {}
    for key, row in zip(keys, rows, strict=False):
        if key:
            firsts.setdefault(key, row)
    return firsts
