"""Compile for the processor at hand where it lacks the family that NUMBA_CPU_NAME names."""

import os

import numba.core.codegen
import numba.core.config

_X86_64_V3 = ("avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave")


def host_has(*features: str) -> bool:
    """Features have LLVM's names."""
    present = numba.core.codegen.get_host_cpu_features().split(",")
    return all(f"+{name}" in present for name in features)


def fit_kernels_to_host() -> None:
    """The image has its kernels ready for x86-64-v3, which old and virtual machines lack."""
    if os.environ.get("NUMBA_CPU_NAME") == "x86-64-v3" and not host_has(*_X86_64_V3):
        del os.environ["NUMBA_CPU_NAME"]
        os.environ.pop("NUMBA_CPU_FEATURES", None)
        numba.core.config.reload_config()
