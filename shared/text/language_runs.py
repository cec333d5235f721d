"""The languages of a text that may change from one to another, sentence by sentence."""

from typing import NamedTuple

import numpy as np

from pecia.shared.compute.arrays import LANGUAGE, Float32s, Int32s, Int64s, Languages, UInt8s
from pecia.shared.compute.kernels import inner_kernel, kernel

NO_LANGUAGE = "zxx"
# The model's other tags of three letters are dialects and creoles, which noise often looks like.
_SAME_AS = {"grc": "el", "hbo": "he", "wuu": "zh", "yue": "zh", NO_LANGUAGE: NO_LANGUAGE}
# A sentence counts against a language by the square root of its bytes times this, at most.
# So a list of foreign names changes nothing, and two or three foreign sentences do.
_MOST_DOUBT, _CHANGE = 3.0, 40.0


class Identifier(NamedTuple):
    """py3langid's automaton. From state `s`, byte `b` leads to `moves[rows[s], b]`, which shows
    the feature `features[s]`, or none if -1. `weights[feature, language]` is a log probability,
    and `tags` has the bytes of the languages' tags."""

    moves: Int32s
    rows: Int32s
    features: Int32s
    weights: Float32s
    tags: UInt8s


def sentence_languages(identifier: Identifier, sentences: list[str]) -> Languages:
    """A tag for each of one text's sentences. Figures and noise may get `NO_LANGUAGE`."""
    encoded = [one.lower().encode(errors="replace") for one in sentences]
    bounds = np.cumsum([0, *map(len, encoded)])
    text = np.frombuffer(b"".join(encoded), np.uint8)
    return identifier.tags.view(LANGUAGE)[_likeliest_languages(identifier, text, bounds)]


def unpacked_identifier() -> Identifier:
    """This takes most of a second."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    model = LanguageIdentifier.from_model_file(MODEL_FILE)
    kept = [at for at, tag in enumerate(model.nb_classes) if len(tag) == 2 or tag in _SAME_AS]
    tags = [_SAME_AS.get(model.nb_classes[at], model.nb_classes[at]) for at in kept]
    return Identifier(
        np.asarray(model.tk_nextmove).view(np.int32).reshape(-1, 256),
        np.array(model.tk_row, np.int32),
        np.array(model.tk_output, np.int32),
        model.nb_ptc.take(kept, axis=1).astype(np.float32),
        np.array(tags, LANGUAGE).view(np.uint8),
    )


@kernel
def _likeliest_languages(identifier: Identifier, text: UInt8s, bounds: Int64s) -> Int32s:
    """The best path through the languages, where each change has a cost."""
    count, languages = len(bounds) - 1, identifier.weights.shape[1]
    cost = np.zeros(languages, np.float32)
    changed = np.zeros((count, languages), np.bool_)
    best = np.zeros(count, np.int32)
    for at in range(count):
        doubts = _doubts(identifier, text[bounds[at] : bounds[at + 1]])
        after_change = cost.min() + _CHANGE
        for language in range(languages):
            changed[at, language] = cost[language] > after_change
            cost[language] = min(cost[language], after_change) + doubts[language]
        best[at] = cost.argmin()
        cost -= cost[best[at]]
    for at in range(count - 1, 0, -1):
        if not changed[at, best[at]]:
            best[at - 1] = best[at]
    return best


@inner_kernel
def _doubts(identifier: Identifier, sentence: UInt8s) -> Float32s:
    scores = np.zeros(identifier.weights.shape[1], np.float32)
    state = np.int32(0)
    for byte in sentence:
        state = identifier.moves[identifier.rows[state], byte]
        feature = identifier.features[state]
        if feature >= 0:
            weights = identifier.weights[feature]
            for language in range(len(scores)):
                scores[language] += weights[language]
    top, most = scores.max(), _MOST_DOUBT * np.sqrt(len(sentence))
    for language in range(len(scores)):
        scores[language] = min(top - scores[language], most)
    return scores
