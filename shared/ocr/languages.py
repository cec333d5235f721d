"""Which of Tesseract's models reads a scan."""

import re
from collections.abc import Iterable

import langcodes
from PIL import Image

from pecia.shared.errors import BadInputError, ConflictError
from pecia.shared.ocr import fitted, tesseract
from pecia.shared.ocr.page import FirstReading, first_reading, sureness
from pecia.shared.ocr.passes import read_again
from pecia.shared.ocr.tesseract import FRAKTUR
from pecia.shared.text.language import guess_language, language_tag

_NOT_BY_CODE = {"zh": "chi_sim", "zh-Hant": "chi_tra", "nb": "nor", "nn": "nor"}
_OF_SCRIPT = {
    "Arabic": "ara",
    "Bengali": "ben",
    "Cyrillic": "rus",
    "Devanagari": "hin",
    "Fraktur": "frk",
    "Greek": "ell",
    "Han": "chi_sim",
    "Hebrew": "heb",
    "Japanese": "jpn",
    "Korean": "kor",
    "Tamil": "tam",
    "Thai": "tha",
}
_MODEL = re.compile(r"(?:script/)?[A-Za-z][A-Za-z0-9_]{1,30}")
# Enough to tell a language by.
_FEWEST_LETTERS = 300
_LINES_TRIED = 6


def named_models(names: str) -> str:
    """Tesseract's own name for what a user gives, such as `de`, `German` or `eng+lat`."""
    installed, models = tesseract.installed_models(), []
    for name in re.split(r"[+,\s]+", names.strip()):
        model = next((one for one in installed if one.lower() == name.lower()), None)
        model = model or (_model_of(tag) if (tag := language_tag(name)) else name)
        if not _MODEL.fullmatch(model):
            raise ConflictError(f"{name!r} is no language, as de or deu is", field="ocr_language")
        if model not in installed:
            raise ConflictError(_missing(model), field="ocr_language")
        models.append(model)
    return "+".join(models)


def find_model(samples: Iterable[Image.Image]) -> str:
    """By the first sample that has enough text, or else the fullest."""
    installed = [one for one in tesseract.installed_models() if one != "osd"]
    if not installed:
        raise ConflictError(_missing("eng"))
    usual = "eng" if "eng" in installed else installed[0]
    readings = []
    for image in samples:
        readings.append(first_reading(image, usual))
        if len(_text(readings[-1])) >= 2 * _FEWEST_LETTERS:
            break
    first = max(readings, key=lambda one: len(_text(one)), default=None)
    if not first or not first.found.rows:
        return usual
    is_poor = sureness(first.found.rows) < fitted.SURE - 10
    if not is_poor and _model_of(guess_language(_text(first))) == usual:
        return usual
    # The script first, as the language cannot be told from letters of the wrong one.
    others = [one for one in (*FRAKTUR, *_OF_SCRIPT.values()) if one in installed] * is_poor
    scores = {model: _score(first, model) for model in dict.fromkeys([usual, *others])}
    best = max(scores, key=lambda model: scores[model] + fitted.MODEL_MARGIN * (model == usual))
    if scores[best] < fitted.POOR:
        seen = tesseract.orientation(first.image)
        if len(_text(first)) >= _FEWEST_LETTERS or seen.script_confidence > fitted.SURE_SCRIPT:
            script = _OF_SCRIPT.get(seen.script or "")
            if script and script not in others and not (script in FRAKTUR and best in FRAKTUR):
                raise _not_installed(script)
            return best
    if best in FRAKTUR:
        return best
    text = _text(first if best == usual else first_reading(first.image, best))
    language = guess_language(text)
    if (own := _model_of(language)) in installed:
        score = scores.get(own) or _score(first, own)
        return own if score + fitted.MODEL_MARGIN >= scores[best] else best
    halves = text[: len(text) // 2], text[len(text) // 2 :]
    if len(text) >= _FEWEST_LETTERS and all(guess_language(half) == language for half in halves):
        raise _not_installed(own)
    return best


def _text(reading: FirstReading) -> str:
    words = (word.text for row in reading.found.rows for word in row.words)
    return " ".join(word for word in words if sum(map(str.isalpha, word)) > len(word) / 2)


def _score(reading: FirstReading, model: str) -> float:
    rows = sorted(reading.found.rows, key=lambda row: -len(row.text))[:_LINES_TRIED]
    lines = read_again(reading.image, rows, [fitted.PLAIN_PASS], model)
    words = [word for [line] in lines for word in line]
    letters = sum(len(word.text) for word in words)
    return sum(word.confidence * len(word.text) for word in words) / max(letters, 1)


def _model_of(tag: str) -> str:
    language = langcodes.get(tag)
    try:
        return _NOT_BY_CODE.get(tag) or language.to_alpha3()
    except LookupError:
        return tag


def _missing(model: str) -> str:
    return f"Tesseract has no model {model}. Install it with: {tesseract.install_command(model)}"


def _not_installed(model: str) -> BadInputError:
    return BadInputError(
        f"its language seems to be {model}. {_missing(model)} (or name another with --ocr-language)"
    )
