"""The sentence model for tests: the smallest real one that knows many languages."""

import os

import pytest

from pecia.shared.errors import BadInputError
from tests.programs import missing
from tools.list_kernels import SMALL_MODEL


def pytest_configure():
    """For the servers and commands that tests start too, so that none fetches LaBSE."""
    os.environ["PECIA_MODEL"] = SMALL_MODEL


@pytest.fixture(scope="session")
def model():
    """Fetched and prepared as for a user, after which a server on this machine has it too."""
    from pecia.shared.meaning.model import load_model

    try:
        return load_model(SMALL_MODEL)
    except BadInputError as error:
        missing(f"the sentence model ({error})")


@pytest.fixture(scope="session")
def model_files(model):
    """The folder that the hub's client saved it in."""
    from pecia.shared.meaning.fetching import fetch

    return fetch(SMALL_MODEL, may_download=True)
