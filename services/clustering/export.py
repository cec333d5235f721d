"""Write clusters as a table, as JSON Lines or as GraphML."""

from collections.abc import Iterable
from functools import partial
from operator import attrgetter
from typing import IO, Protocol

from pecia.services.clustering.members import edges_of, with_differences
from pecia.shared.contracts.clusters import Cluster, ClusterFormat, ClusterMember
from pecia.shared.contracts.operation import UnwrittenFile
from pecia.shared.writers.graphml import write_graphml
from pecia.shared.writers.tables import MEDIA_TYPES, write_json_lines, write_table

_COLUMNS = {"id": str, "cluster": int, "certainty": float}
_DETAILS = {"similarity": float, "document": str, "start": int, "end": int, "text": str}
_METADATA = {"date": str, "series": str, "title": str}
_NODE = {"label": str, "representative": bool, "cluster": int, "certainty": float}


class Exportable(Protocol):
    """Assignments and members come in the order of the input, clusters from the largest down."""

    def assignments(self) -> Iterable[tuple[str, int, float]]: ...
    def members(self) -> Iterable[ClusterMember]: ...
    def clusters(self) -> Iterable[Cluster]: ...


def needs_texts(kind: ClusterFormat | None, details: bool) -> bool:
    return details or kind in ("jsonl", "graphml")


def _write_clusters(
    stream: IO[bytes], kind: ClusterFormat, source: Exportable, details: bool
) -> None:
    if kind == "jsonl":
        write_json_lines(stream, with_differences(source.clusters()))
    elif kind == "graphml":
        _write_graph(stream, source)
    elif details:
        cells = attrgetter(*_COLUMNS, *_DETAILS)
        rows = ((*cells(one), *map(one.metadata.get, _METADATA)) for one in source.members())
        write_table(stream, kind, _COLUMNS | _DETAILS | _METADATA, rows)
    else:
        write_table(stream, kind, _COLUMNS, source.assignments())


def as_file(kind: ClusterFormat, source: Exportable, details: bool) -> UnwrittenFile:
    writer = partial(_write_clusters, kind=kind, source=source, details=details)
    return UnwrittenFile(name=f"clusters.{kind}", media_type=MEDIA_TYPES[kind], writer=writer)


def _write_graph(stream: IO[bytes], source: Exportable) -> None:
    def node(member: ClusterMember, cluster: Cluster) -> tuple[str, dict[str, object]]:
        central = member.id == cluster.representative
        values = member.text, central, member.cluster, member.certainty
        metadata = {name: member.metadata.get(name) for name in _METADATA}
        return member.id, dict(zip(_NODE, values, strict=True)) | metadata

    nodes = (node(member, cluster) for cluster in source.clusters() for member in cluster.members)
    edges = (
        (edge.source, edge.target, {"weight": edge.similarity})
        for cluster in source.clusters()
        for edge in edges_of(cluster.representative, cluster.members)
    )
    write_graphml(stream, _NODE | _METADATA, nodes, {"weight": float}, edges)
