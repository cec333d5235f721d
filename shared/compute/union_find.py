"""Union-find for kernels. `parents` begins as `np.arange(count, dtype=np.int32)`."""

from pecia.shared.compute.arrays import Int32s
from pecia.shared.compute.kernels import inner_kernel, kernel


@inner_kernel
def root_of(parents: Int32s, node: int) -> int:
    while parents[node] != node:
        parents[node] = parents[parents[node]]
        node = parents[node]
    return node


@inner_kernel
def unite(parents: Int32s, one: int, other: int) -> None:
    """Join two sets under the lower of their roots."""
    one, other = root_of(parents, one), root_of(parents, other)
    parents[max(one, other)] = min(one, other)


@kernel
def flatten(parents: Int32s) -> None:
    """Point every node at its root, which is never a higher node."""
    for node in range(len(parents)):
        parents[node] = parents[parents[node]]
