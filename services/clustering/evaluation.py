"""Score clusters against true groups."""

from array import array
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from pecia.services.clustering.members import DECIMALS, flat_metadata
from pecia.shared.compute.arrays import Int64s
from pecia.shared.contracts.clusters import ClusterScores
from pecia.shared.errors import BadInputError
from pecia.shared.readers.columns import plain_name
from pecia.shared.readers.rows import Row

_FIELDS_SHOWN = 12


class TrueGroups:
    """The group of each row, taken from one of its fields as the rows go by."""

    def __init__(self, field: str) -> None:
        self._field = field
        self._numbers: dict[str, int] = {}
        self._groups = array("q")

    def noted(self, rows: Iterable[Row]) -> Iterator[Row]:
        names: dict[str, None] = {}
        for row in rows:
            fields = flat_metadata(row[2])
            label = self._label(fields)
            self._groups.append(
                self._numbers.setdefault(label, len(self._numbers)) if label else -1
            )
            if not self._numbers and len(names) < _FIELDS_SHOWN:
                names |= dict.fromkeys(name for name in fields if name.isprintable())
            yield row
        if not self._numbers:
            there = ", ".join(f'"{name}"' for name in sorted(names)) or "none beside id and text"
            raise BadInputError(
                f'no text has a value for "{self._field}"; the fields are {there}', field="truth"
            )

    def _label(self, fields: dict[str, Any]) -> str:
        value = fields.get(self._field)
        if value is None:
            wanted = plain_name(self._field)
            value = next((one for name, one in fields.items() if plain_name(name) == wanted), None)
        return "" if value is None else str(value).strip()

    def score(self, clusters: Int64s) -> ClusterScores:
        groups = np.array(self._groups, np.int64)
        return score(groups[groups >= 0], clusters[groups >= 0])


def score(groups: Int64s, clusters: Int64s) -> ClusterScores:
    _, groups, group_sizes = np.unique(groups, return_inverse=True, return_counts=True)
    _, clusters, cluster_sizes = np.unique(clusters, return_inverse=True, return_counts=True)
    cells, overlaps = np.unique(groups << 32 | clusters, return_counts=True)
    best_of_group, best_of_cluster = np.zeros_like(group_sizes), np.zeros_like(cluster_sizes)
    np.maximum.at(best_of_group, cells >> 32, overlaps)
    np.maximum.at(best_of_cluster, cells & 0xFFFFFFFF, overlaps)

    right, wanted, claimed = _pairs(overlaps), _pairs(group_sizes), _pairs(cluster_sizes)
    by_chance = wanted * claimed / max(_pairs(np.array([len(groups)])), 1)
    at_best = (wanted + claimed) / 2
    of_groups, of_clusters = _entropy(group_sizes), _entropy(cluster_sizes)
    mutual = max(of_groups + of_clusters - _entropy(overlaps), 0)
    figures = {
        "ari": 1 if right == at_best else (right - by_chance) / (at_best - by_chance),
        "v_measure": 2 * mutual / (of_groups + of_clusters) if of_groups + of_clusters else 1,
        "homogeneity": mutual / of_groups if of_groups else 1,
        "completeness": mutual / of_clusters if of_clusters else 1,
        "purity": best_of_cluster.sum() / len(groups),
        "group_purity": np.mean(best_of_group / group_sizes),
        "overclustering": len(cluster_sizes) / len(group_sizes),
    }
    rounded = {name: round(float(value), DECIMALS) for name, value in figures.items()}
    return ClusterScores(**rounded, texts=len(groups), groups=len(group_sizes))


def _pairs(sizes: Int64s) -> int:
    return int(np.sum(sizes * (sizes - 1) // 2))


def _entropy(sizes: Int64s) -> float:
    shares = sizes / sizes.sum()
    return float(-np.sum(shares * np.log(shares)))
