"""The processor's count of set bits, for kernels."""

from typing import Any

import numba.extending


@numba.extending.intrinsic  # type: ignore[untyped-decorator]
def count_bits(typing: Any, bits: Any) -> Any:
    """`count_bits(bits)` in a kernel, of any integer widened to 64 bits."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return numba.int64(numba.uint64), emit
