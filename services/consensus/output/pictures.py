"""A book's pictures, cut from the images of their pages."""

from collections.abc import Callable
from dataclasses import replace

from pecia.services.consensus.cutting import PagePlan, cut_picture
from pecia.services.consensus.publication import Publication

# The image and plan of a witness's page, counted from 0, if there is one.
PageFinder = Callable[[str, int], tuple[bytes, PagePlan] | None]


def with_pictures(book: Publication, find: PageFinder) -> Publication:
    pictures = {
        one.id: cut_picture(*page, one.box)
        for one in book.captions
        if book.annotated and all(one.box[2:]) and (page := find(book.annotated.name, one.page))
    }
    return replace(book, pictures=pictures, pictured=set(pictures))
