"""Parts of speech, from the Hanover Tagger."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple, Protocol

from pecia.services.alignment.paraphrase.sentences import Sentences
from pecia.shared.text.language import evident_language, language_tag

_MODELS = {"en": "morphmodel_en.pgz", "de": "morphmodel_ger.pgz", "nl": "morphmodel_dutch.pgz"}
# The tagger's time grows with the square of a word's length, and a word's end tells most.
_LONGEST_WORD = 30
_MOST_MARKS = 3
_MARK = re.compile(r"[^\w\s]")


class Tagged(NamedTuple):
    """A sentence's tags: all of them, punctuation included, and one for each of its words."""

    tags: list[str]
    of_words: list[str]


class Tagger(Protocol):
    def __call__(self, sentence: int, /) -> Tagged: ...


# One for each text, or none where they are judged on words alone.
Taggers = tuple[Tagger, Tagger] | None


def tagger_language(named: str | None, a: str, b: str) -> str | None:
    """The language named, or else that of both texts, if it has a tagger."""
    language = (language_tag(named) or "").partition("-")[0] if named else evident_language(a)
    return language if language in _MODELS and (named or language == evident_language(b)) else None


def tagger_for(sentences: Sentences, language: str) -> Tagger:
    """Tags each sentence when it is first asked for."""
    text = sentences.text

    @cache
    def tagged(sentence: int) -> Tagged:
        words = sentences.words(sentence)
        starts = sentences.starts[words.start : words.stop + 1].tolist()
        tokens: list[str] = []
        places = []
        for start, end, following in zip(
            starts, sentences.ends[words].tolist(), [*starts[1:], len(text)], strict=False
        ):
            places.append(len(tokens))
            tokens.append(text[start:end][-_LONGEST_WORD:])
            tokens += _MARK.findall(text, end, following)[:_MOST_MARKS]
        tags = _tags(language, tuple(tokens))
        return Tagged(tags, [tags[place] for place in places])

    return tagged


@lru_cache(maxsize=4096)
def _tags(language: str, tokens: tuple[str, ...]) -> list[str]:
    """Kept, as one source is usually set against many answers."""
    tags: list[str] = _model(language).tag_sent(tokens, taglevel=0)
    return tags


@cache
def _model(language: str) -> Any:
    from HanTa.HanoverTagger import HanoverTagger

    # Given a bare name, the tagger would unpickle a file of that name in the working folder.
    model = HanoverTagger(str(files("HanTa").joinpath(_MODELS[language])))
    # Most of its time goes on words that it does not know, which recur.
    model.analyze_forward = lru_cache(maxsize=1 << 15)(model.analyze_forward)
    return model
