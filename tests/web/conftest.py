import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.visitor import AT_REST, PATIENCE, Visitor


@pytest.fixture(scope="module")
def browser():
    # The shell is the same engine without a window to draw, and takes far less time.
    names = "chromium-headless-shell", "chromium", "chromium-browser"
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def visitor(browser, server):
    """A person at the page. The test fails on any console error or request to another host."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.add_init_script(path=AT_REST)
        visitor = Visitor(context.new_page(), server.rest)
        yield visitor
    assert not visitor.errors, visitor.errors


@pytest.fixture
def api(server):
    from pecia import Client

    with Client(server.rest) as client:
        yield client
