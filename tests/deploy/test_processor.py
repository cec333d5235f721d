import os
import platform
import subprocess
import sys

import pytest

# An older processor is stood in for by taking one feature off this one's list.
PROGRAM = """
import sys
import llvmlite.binding

features = llvmlite.binding.get_host_cpu_features()
features.update(dict.fromkeys(sys.argv[1:], False))
llvmlite.binding.get_host_cpu_features = lambda: features

import pecia.shared.compute.kernels
from numba.core.registry import cpu_target

_, name, features = cpu_target.target_context.codegen().magic_tuple()
print(name == "x86-64-v3", "-avx2" in features)
"""


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it is about x86-64")
def test_the_images_kernels_are_compiled_anew_without_avx2():
    image = os.environ | {"NUMBA_CPU_NAME": "x86-64-v3", "NUMBA_CPU_FEATURES": ""}
    command = [sys.executable, "-c", PROGRAM, "avx2"]
    assert subprocess.check_output(command, env=image, text=True) == "False True\n"
