"""Calls for editions."""

import os
from collections.abc import Iterable

from pecia.client.base import BaseClient, Call, Each
from pecia.shared.contracts import edition_certificates as certificates
from pecia.shared.contracts import edition_images as images
from pecia.shared.contracts import edition_mends as mends
from pecia.shared.contracts import edition_review as review
from pecia.shared.contracts import stored_editions as stored
from pecia.shared.contracts.documents import Document, ReadOptions
from pecia.shared.contracts.editions import CONSENSUS


class EditionCalls(BaseClient):
    consensus = Call(CONSENSUS)

    create_edition = Call(stored.CREATE_EDITION)
    list_editions = Call(stored.LIST_EDITIONS)
    get_edition = Call(stored.GET_EDITION)
    update_edition = Call(stored.UPDATE_EDITION)
    rebuild_edition = Call(stored.REBUILD_EDITION)
    delete_edition = Call(stored.DELETE_EDITION)
    download_edition = Call(stored.DOWNLOAD_EDITION)
    score_copies = Call(stored.SCORE_COPIES)
    list_blocks = Call(review.LIST_BLOCKS)
    list_doubts = Call(review.LIST_DOUBTS)
    get_word = Call(review.GET_WORD)
    list_omissions = Call(review.LIST_OMISSIONS)
    correct_edition = Call(review.CORRECT_EDITION)
    list_corrections = Call(review.LIST_CORRECTIONS)
    delete_correction = Call(review.DELETE_CORRECTION)
    undo_edition = Call(review.UNDO_EDITION)
    list_figures = Call(review.LIST_FIGURES)
    describe_figure = Call(review.DESCRIBE_FIGURE)
    mend_edition = Call(mends.MEND_EDITION)
    list_mends = Call(mends.LIST_MENDS)
    delete_mend = Call(mends.DELETE_MEND)
    list_structure_doubts = Call(mends.LIST_STRUCTURE_DOUBTS)
    list_notes = Call(mends.LIST_NOTES)
    list_pages = Call(mends.LIST_PAGES)
    add_page_images = Call(images.ADD_PAGE_IMAGES)
    get_cut_out = Call(images.GET_CUT_OUT)
    get_certification = Call(certificates.GET_CERTIFICATION)
    certify_edition = Call(certificates.CERTIFY_EDITION)
    withdraw_certificate = Call(certificates.WITHDRAW_CERTIFICATE)

    each_edition = Each(stored.LIST_EDITIONS, lambda page: page.editions)
    each_block = Each(review.LIST_BLOCKS, lambda page: page.blocks)
    each_doubt = Each(review.LIST_DOUBTS, lambda page: page.doubts)
    each_omission = Each(review.LIST_OMISSIONS, lambda page: page.omissions)
    each_correction = Each(review.LIST_CORRECTIONS, lambda page: page.corrections)
    each_figure = Each(review.LIST_FIGURES, lambda page: page.figures)
    each_mend = Each(mends.LIST_MENDS, lambda page: page.mends)
    each_structure_doubt = Each(mends.LIST_STRUCTURE_DOUBTS, lambda page: page.doubts)
    each_note = Each(mends.LIST_NOTES, lambda page: page.notes)
    each_page_break = Each(mends.LIST_PAGES, lambda page: page.pages)

    @staticmethod
    def read_witnesses(
        paths: Iterable[str | os.PathLike[str]], options: ReadOptions | None = None
    ) -> list[Document]:
        """Read copies on this machine, each from a file or a folder of its pages."""
        from pecia.shared.readers.witnesses import read_witnesses

        return read_witnesses([paths] if isinstance(paths, str | os.PathLike) else paths, options)
