"""Outside programs that some tests need."""

import os
import shutil
import subprocess

import pytest


def missing(name):
    """CI has them all, so there a test fails without its program, and is not skipped."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


def output_of(name, *arguments, **options):
    program = shutil.which(name) or missing(name)
    done = subprocess.run([program, *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
