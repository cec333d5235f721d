"""Ask for memory before a kernel needs it, so that many reads of a large array wait at once."""

from typing import Any

import llvmlite.ir
import numba.extending

_WORD = llvmlite.ir.IntType(32)
_ADDRESS = llvmlite.ir.IntType(8).as_pointer()
# To be read, kept in every cache, and data.
_HOW = _WORD(0), _WORD(3), _WORD(1)


@numba.extending.intrinsic  # type: ignore[untyped-decorator]
def prefetch(typing: Any, array: Any, index: Any) -> Any:
    """`prefetch(array, index)` in a kernel. An index past either end does no harm."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), _ADDRESS)
        kind = llvmlite.ir.FunctionType(llvmlite.ir.VoidType(), [_ADDRESS, *[_WORD] * 3])
        instruction = builder.module.declare_intrinsic("llvm.prefetch", [_ADDRESS], kind)
        builder.call(instruction, [address, *_HOW])

    return numba.void(array, numba.int64), emit
