import os
import shutil

import pytest

from pecia import Client


@pytest.fixture
def local(context):
    return Client(transport=context)


@pytest.fixture(scope="module")
def epubcheck():
    program = shutil.which("epubcheck")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("epubcheck is not installed")
    # Debian's command is a link to the jar. It starts in half the time without the optimiser.
    return ["java", "-XX:TieredStopAtLevel=1", "-Xss4m", "-jar", program, "--failonwarnings"]
