"""Mark as `slow` the tests that need a browser, Postgres, the sentence model or epubcheck."""

import pytest

FIXTURES = {"browser", "firefox", "postgres", "model", "epubcheck"}
# These ask for Postgres only once they run.
PARAMETERS = {"database": "postgres", "client": "apart"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        given = item.callspec.params if hasattr(item, "callspec") else {}
        if FIXTURES & set(item.fixturenames) or any(
            given.get(name) == value for name, value in PARAMETERS.items()
        ):
            item.add_marker("slow")
