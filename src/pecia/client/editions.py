"""Calls for editions."""

import os
from collections.abc import Iterable

from pecia.client.base import BaseClient, Call, Each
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

    each_edition = Each(stored.LIST_EDITIONS, lambda page: page.editions)
    each_block = Each(review.LIST_BLOCKS, lambda page: page.blocks)
    each_doubt = Each(review.LIST_DOUBTS, lambda page: page.doubts)
    each_omission = Each(review.LIST_OMISSIONS, lambda page: page.omissions)
    each_correction = Each(review.LIST_CORRECTIONS, lambda page: page.corrections)
    each_figure = Each(review.LIST_FIGURES, lambda page: page.figures)

    @staticmethod
    def read_witnesses(
        paths: Iterable[str | os.PathLike[str]], options: ReadOptions | None = None
    ) -> list[Document]:
        """Read copies on this machine, each from a file or a folder of its pages."""
        from pecia.shared.readers.witnesses import read_witnesses

        return read_witnesses([paths] if isinstance(paths, str | os.PathLike) else paths, options)
