"""The page images that an edition keeps, and the parts that are cut from them."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from pecia.shared.contracts.edition_review import MAX_CORRECTED_WORDS, WordNumber
from pecia.shared.contracts.editions import Label
from pecia.shared.contracts.operation import File, Message, Operation
from pecia.shared.contracts.stored_editions import EditionRequest

PageNumber = Annotated[int, Field(ge=1, lt=1 << 31)]


class AddPageImagesRequest(EditionRequest):
    files: list[File] = Field(
        min_length=1, description="PDF, TIFF or other images: one page after another, upright."
    )
    witness: Label | None = Field(default=None, description="Whose pages, if there are several.")
    page: PageNumber | None = Field(
        default=None,
        description="The witness's page that the first image shows, from 1. Without it, there "
        "must be an image for every page.",
    )


class AddedPageImages(Message):
    witness: str
    pages: int = Field(description="How many of its pages now have an image.")


class CutOutRequest(EditionRequest):
    """Give one of `word`, `page` and `figure`."""

    word: WordNumber | None = Field(default=None, description="The word to show.")
    words: int = Field(
        default=1, ge=1, le=MAX_CORRECTED_WORDS, description="How many, as far as its page goes."
    )
    extent: Literal["word", "line", "page"] = Field(
        default="line", description="How much to show round the word."
    )
    mark: bool = Field(default=True, description="Draw a frame round it, in a line or page.")
    page: PageNumber | None = Field(default=None, description="A page of the witness, from 1.")
    figure: str | None = Field(default=None, max_length=100, description="A figure's id.")
    witness: Label | None = Field(
        default=None, description="By default, the first that has an image of the place."
    )

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if [self.word, self.page, self.figure].count(None) != 2:
            raise ValueError("give one of word, page and figure")
        return self


_IMAGES = "consensus.review.images"
_EDITION = "/v1/editions/{edition}"

ADD_PAGE_IMAGES = Operation(
    "add_page_images",
    AddPageImagesRequest,
    AddedPageImages,
    handled_by=_IMAGES,
    route=f"POST {_EDITION}/images",
    summary="Give a witness its page images, in place of any that those pages had.",
    filtered=True,
    changes=True,
)
GET_CUT_OUT = Operation(
    "get_cut_out",
    CutOutRequest,
    File,
    handled_by=_IMAGES,
    route=f"GET {_EDITION}/cut-out",
    summary="Get the image of a word, a line, a page or a figure, as it was scanned.",
    filtered=True,
)
