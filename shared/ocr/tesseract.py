"""Runs the system's Tesseract, on one thread: pages are read side by side instead."""

import io
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from lxml import etree
from PIL import Image

from pecia.shared.errors import BadInputError, ConflictError
from pecia.shared.pages.printed import Rectangle, rectangle

# Tesseract's ways to divide an image.
ORIENTATION, PAGE, LINE = 0, 3, 7
# Tesseract 5.4 renamed this model.
FRAKTUR = ("frk", "deu_latf")
# A page of a newspaper takes a minute. Noise can take hours.
_MAX_SECONDS = 900
_LINES = ("ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat")


@dataclass(slots=True)
class Word:
    text: str
    box: Rectangle
    confidence: float
    italic: bool = False


@dataclass(slots=True)
class Row:
    """A line of type. Its baseline is at `base` on its left, and falls by `slope`."""

    words: list[Word]
    box: Rectangle
    base: float
    slope: float
    size: float
    paragraph: int = 0
    block: int = 0

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    def baseline(self, x: float) -> float:
        return self.base + self.slope * (x - self.box[0])


@dataclass(slots=True)
class Found:
    rows: list[Row] = field(default_factory=list)
    pictures: list[Rectangle] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Orientation:
    rotation: int = 0
    script: str | None = None
    script_confidence: float = 0


def install_command(model: str | None = None) -> str:
    if sys.platform == "darwin":
        return f"brew install tesseract{'-lang' if model else ''}"
    if sys.platform == "win32":
        return "winget install --interactive UB-Mannheim.TesseractOCR"
    package = f"-{model.lower().replace('_', '-').replace('/', '-')}" if model else ""
    return f"sudo apt install tesseract-ocr{package}"


def installed_models() -> list[str]:
    return _model_listing()[1:]


@lru_cache(maxsize=2)
def listed_words(models: str) -> frozenset[str]:
    """The words that the models know, in small letters. None without Tesseract's training tools."""
    words: set[str] = set()
    home = re.search(r'"(.*)"', _model_listing()[0])
    for model in models.split("+") if home else ():
        with tempfile.TemporaryDirectory() as folder, suppress(OSError):
            parts = [f"{folder}/model.lstm-{part}" for part in ("unicharset", "word-dawg")]
            packed, listing = f"{home and home[1]}{model}.traineddata", Path(folder, "words")
            subprocess.run(["combine_tessdata", "-e", packed, *parts], capture_output=True)
            subprocess.run(["dawg2wordlist", *parts, listing], capture_output=True)
            words.update(listing.read_text("utf-8", "replace").lower().split())
    return frozenset(words)


def _model_listing() -> list[str]:
    """A line that names their folder, and then one for each model."""
    return _run(["--list-langs"]).stdout.decode(errors="replace").splitlines() or [""]


def recognise(images: Sequence[Image.Image], models: str, division: int) -> list[Found]:
    """What is on each image. One run reads them all, as loading a model costs five lines' time."""
    if not images:
        return []
    # Looking for white on black reads every doubtful line twice, so only the first pass does.
    options = ["-c", "tessedit_create_hocr=1", "-c", f"tessedit_do_invert={int(division == PAGE)}"]
    done = _run(["-", "-", "-l", models, "--psm", str(division), *options], _tiff(images))
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise BadInputError(f"Tesseract failed on it ({said or done.returncode}).")
    root = etree.fromstring(done.stdout, etree.XMLParser(recover=True, resolve_entities=False))
    found = [Found() for _ in images]
    for page in root.iterfind(".//{*}div[@class='ocr_page']"):
        found[int(_numbers(page, "ppageno")[0])] = _found(page)
    return found


def orientation(image: Image.Image) -> Orientation:
    """How far to turn the image clockwise, and its script. A page of few letters shows neither."""
    if "osd" not in installed_models():
        raise ConflictError(f"OCR needs Tesseract's osd data: {install_command('osd')}")
    options = ["--psm", str(ORIENTATION), "-c", "min_characters_to_try=20"]
    said = _run(["-", "-", *options], _tiff([image])).stdout.decode()
    fields = dict(re.findall(r"(?m)^(.+): (.+?)\r?$", said))
    confidence = float(fields.get("Script confidence", 0))
    return Orientation(int(fields.get("Rotate", 0)), fields.get("Script"), confidence)


def _run(arguments: list[str], content: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(
            ["tesseract", *arguments],
            input=content,
            capture_output=True,
            timeout=_MAX_SECONDS,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        )
    except FileNotFoundError:
        raise ConflictError(
            f"Reading page images needs Tesseract. Install it with: {install_command()}"
        ) from None
    except subprocess.TimeoutExpired:
        raise BadInputError(f"OCR of a page takes over {_MAX_SECONDS} seconds.") from None


def _tiff(images: Sequence[Image.Image]) -> bytes:
    stream = io.BytesIO()
    # Pillow would keep the scan's own compression, which may lose detail or not suit grey.
    options = {"save_all": True, "append_images": images[1:], "compression": "raw"}
    images[0].save(stream, "TIFF", dpi=(300, 300), **options)
    return stream.getvalue()


def _found(page: etree._Element) -> Found:
    found = Found([], [_box(one) for one in page.iterfind("{*}div[@class='ocr_photo']")])
    paragraphs = ((at, one) for at, block in enumerate(page) for one in block.iter("{*}p"))
    for paragraph, (block, element) in enumerate(paragraphs):
        for line in (one for one in element if one.get("class") in _LINES):
            words = [
                Word(text, _box(one), _numbers(one, "x_wconf")[0])
                for one in line
                if (text := "".join(map(str, one.itertext())).strip())
            ]
            box = _box(line)
            slope, offset = _numbers(line, "baseline") or (0, 0)
            size = (_numbers(line, "x_size") or [box[3]])[0]
            if words:
                base = box[1] + box[3] + offset
                found.rows.append(Row(words, box, base, slope, size, paragraph, block))
    return found


def _numbers(element: etree._Element, name: str) -> list[float]:
    found = re.search(rf"\b{name} ([^;]+)", element.get("title", ""))
    return [float(one) for one in found[1].split()] if found else []


def _box(element: etree._Element) -> Rectangle:
    return rectangle(*_numbers(element, "bbox"))
