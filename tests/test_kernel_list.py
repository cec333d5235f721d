"""Kernels are compiled ahead from a list, which must say what the code really calls."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from pecia.shared.compute.precompile import LIST
from tests.conftest import ROOT


def printed_by(code):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout


def test_the_list_is_current(model):
    fresh = printed_by("from tools.list_kernels import listing; print(listing(), end='')")
    assert fresh == LIST.read_text("utf-8"), "stale: run python tools/list_kernels.py"


def test_a_prepared_process_has_no_kernel_left_to_compile(model):
    code = """
from pecia import Client
from pecia.shared.compute.precompile import prepare
from pecia.shared.contracts.operation import operations
from tools.list_kernels import Recorder, use_everything

prepare({operation.handled_by for operation in operations().values()})
recorder = Recorder()
recorder.begin = lambda handler, call: None
with Client() as client:
    use_everything(client, recorder)
print([use.kernel for use in recorder.uses])
"""
    assert printed_by(code) == "[]\n"


def test_the_users_own_numba_code_compiles_as_before(tmp_path, monkeypatch):
    """It shares Numba's implementations with the kernel, and needs the wrappers that we omit."""
    monkeypatch.setenv("PECIA_CACHE", str(tmp_path))
    code = """
import numba
import numpy as np
from pecia.shared.sequences.anchors import longest_increasing

print(longest_increasing(np.array([5, 1, 2], np.int32)))
least = numba.cfunc("int64(int64)")(lambda size: min(len(np.empty(size, np.int64)), 3))
print(least.ctypes(2), least.ctypes(7))
"""
    assert printed_by(code) == "[1 2]\n2 3\n"


def test_of_two_processes_that_need_a_kernel_only_one_compiles_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PECIA_CACHE", str(tmp_path))
    code = """
import numpy as np
from pecia.shared.compute.union_find import flatten

flatten(np.zeros(1, np.int32))
print(len(flatten.stats.cache_misses))
"""
    with ThreadPoolExecutor() as both:
        assert sorted(both.map(printed_by, [code, code])) == ["0\n", "1\n"]
