"""A page as ink on white paper, and its shapes: the pieces of ink that hang together."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps
from scipy import ndimage

from pecia.shared.ocr import fitted
from pecia.shared.pages.printed import Rectangle

# Greys below this are ink.
INK = 165
_FEWEST_PIXELS = 6
# In pixels of an eighth of the image: further than any stroke is wide.
_PAPER_REACH = 7
# A page whose darkest ink is paler than this is blank, and its grain must not be made black.
_PALEST_INK = 150
_DARKEST_WHITE = 190
# A page with this much black is white on black, as microfilm is.
_NEGATIVE_SHARE = 0.8
_LETTERS_SAMPLED = 200


@dataclass(frozen=True)
class Shapes:
    left: NDArray[np.int64]
    top: NDArray[np.int64]
    right: NDArray[np.int64]
    bottom: NDArray[np.int64]
    pixels: NDArray[np.int64]

    @property
    def width(self) -> NDArray[np.int64]:
        return self.right - self.left

    @property
    def height(self) -> NDArray[np.int64]:
        return self.bottom - self.top

    def box(self, at: int) -> Rectangle:
        left, top = int(self.left[at]), int(self.top[at])
        return left, top, int(self.right[at]) - left, int(self.bottom[at]) - top

    def within(self, box: Rectangle, margin: float = 0) -> NDArray[np.bool_]:
        """Those whose middles lie in the box."""
        x, y, width, height = box
        across = np.abs(self.left + self.right - 2 * x - width) <= width + 2 * margin
        down = np.abs(self.top + self.bottom - 2 * y - height) <= height + 2 * margin
        return np.asarray(across & down)

    def in_row(self, box: Rectangle, size: float) -> list[int]:
        """From the left."""
        own = np.flatnonzero(self.within(box) & (self.height < 2 * size))
        return list(own[np.argsort(self.left[own], kind="stable")].tolist())

    def letter_height(self) -> float:
        """Weighted by width, so that specks count little. 0 on a blank page."""
        plain = (self.width < 4 * self.height) & (self.height < 4 * self.width) & (self.height > 4)
        heights = np.repeat(self.height[plain], self.width[plain].clip(max=30) ** 2 // 16)
        return float(np.median(heights)) if len(heights) else 0


def prepared(image: Image.Image) -> tuple[Image.Image, Shapes]:
    """Evenly lit, and scaled if its letters are too small or needlessly large."""
    is_negative = sum(image.histogram()[: INK // 3]) > _NEGATIVE_SHARE * image.width * image.height
    even = _evened(ImageOps.invert(image) if is_negative else image)
    shapes = shapes_of(even)
    if (white := _whitened(even, shapes)) is not even:
        even, shapes = white, shapes_of(white)
    height = shapes.letter_height()
    if not height or fitted.SMALLEST_LETTER <= height <= fitted.LARGEST_LETTER:
        return even, shapes
    scale = 0.5 if height > fitted.LARGEST_LETTER else 2
    if scale > 1 and even.width * even.height > 10_000_000:
        return even, shapes
    even = even.resize(
        (round(even.width * scale), round(even.height * scale)), Image.Resampling.BICUBIC
    )
    return even, shapes_of(even)


def shapes_of(image: Image.Image) -> Shapes:
    ink = np.asarray(image) < INK
    labels, count = ndimage.label(ink, np.ones((3, 3)))
    pixels = np.bincount(labels[ink], minlength=count + 1)[1:]
    kept = np.flatnonzero(pixels >= _FEWEST_PIXELS)
    spans = ndimage.find_objects(labels)
    edges = [(x.start, y.start, x.stop, y.stop) for y, x in (spans[at] for at in kept)]
    left, top, right, bottom = np.array(edges, np.int64).reshape(-1, 4).T
    return Shapes(left, top, right, bottom, pixels[kept])


def erase_rules(image: Image.Image, shapes: Shapes) -> None:
    """Tesseract takes a rule for a line of text, or for part of one. A worn rule is in pieces."""
    letter = shapes.letter_height()
    is_thin = shapes.pixels < fitted.THICKEST_RULE * letter * shapes.width
    is_flat = is_thin & (shapes.height < letter / 2 + shapes.width / 20)
    chains: list[list[int]] = []
    open_chains: list[list[int]] = []
    for at in sorted(np.flatnonzero(is_flat).tolist(), key=lambda at: shapes.left[at]):
        reach = shapes.left[at] - 2 * letter
        open_chains = [one for one in open_chains if shapes.right[one[-1]] > reach]
        top, bottom = shapes.top[at] - letter / 4, shapes.bottom[at] + letter / 4
        level = (
            c for c in open_chains if top < shapes.bottom[c[-1]] and shapes.top[c[-1]] < bottom
        )
        if chain := next(level, None):
            chain.append(at)
        else:
            chains.append([at])
            open_chains.append(chains[-1])
    for chain in chains:
        widths = shapes.width[chain]
        # Accents and vowel points are flat too, but short.
        if widths[widths > letter].sum() > fitted.SHORTEST_RULE * letter:
            for at in chain:
                _erase(image, shapes.box(at))


def _erase(image: Image.Image, box: Rectangle) -> None:
    """Only the largest shape in the box: that of a slanting rule takes in letters too."""
    labels, _ = ndimage.label(np.asarray(image.crop(corners(box))) < INK, np.ones((3, 3)))
    if labels.any():
        own = np.pad(labels == np.bincount(labels[labels > 0]).argmax(), 2)
        image.paste(255, corners(box, 2), Image.fromarray(ndimage.binary_dilation(own, None, 2)))


def _whitened(image: Image.Image, shapes: Shapes) -> Image.Image:
    """Without the print that shows through from the back, which darkening would make punctuation.

    Mere grain is left, as the faintest strokes would go with it. Unlike print, it averages out.
    """
    letter = round(shapes.letter_height())
    letters = np.flatnonzero(
        np.abs(shapes.height - letter) + np.abs(shapes.width - letter) < letter
    )
    counts = np.zeros(256, np.int64)
    for at in letters[:: len(letters) // _LETTERS_SAMPLED + 1].tolist():
        greys = np.asarray(image.crop(corners(shapes.box(at), letter // 2)))
        near_ink = ndimage.maximum_filter(greys < INK, max(letter // 2, 9))
        counts += np.bincount(ndimage.uniform_filter(greys, 5)[~near_ink], minlength=256)
    paper = int(np.searchsorted(np.cumsum(counts), fitted.DARKEST_PAPER * counts.sum()))
    if not counts.any() or paper >= fitted.CLEAN_PAPER:
        return image
    white = max(paper, _DARKEST_WHITE)
    return image.point(lambda grey: min(grey * 255 // white, 255))


def corners(box: Rectangle, margin: int = 0) -> tuple[int, int, int, int]:
    x, y, width, height = box
    return x - margin, y - margin, x + width + margin, y + height + margin


def _evened(image: Image.Image) -> Image.Image:
    """Divided by the brightness of the paper round each pixel, with its darkest ink made black."""
    if not any(image.histogram()[1:-1]):
        return image.copy()
    small = image.reduce(8).filter(ImageFilter.MaxFilter(_PAPER_REACH))
    # What is much darker than the page's paper is a picture, not a shadow.
    darkest = max(int(np.percentile(np.asarray(small), 90)) * 3 // 5, 1)
    small = small.point(lambda grey: max(grey, darkest)).filter(ImageFilter.BoxBlur(3))
    greys = np.asarray(image).astype(np.uint16) * np.uint16(255)
    greys //= np.asarray(small.resize(image.size, Image.Resampling.BILINEAR))
    even = Image.fromarray(greys.clip(max=255).astype(np.uint8))
    counts = np.cumsum(even.histogram())
    black = min(int(np.searchsorted(counts, counts[-1] / 200)), _PALEST_INK)
    return even.point(lambda grey: max(grey - black, 0) * 255 // (255 - black))
