"""Names for the array types that kernels take and return."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
UInt8s = NDArray[np.uint8]
UInt16s = NDArray[np.uint16]
UInt32s = NDArray[np.uint32]
UInt64s = NDArray[np.uint64]
Int32s = NDArray[np.int32]
Int64s = NDArray[np.int64]
Float32s = NDArray[np.float32]
Float64s = NDArray[np.float64]
# Tags such as `de`, `grc` or `und`, which stands for an unknown language. Empty for none.
Languages = NDArray[np.bytes_]
LANGUAGE = np.dtype("S3")

# For an index in a hot loop. Numba would test a signed one for counting from the end.
unsigned: Any = np.uint64
