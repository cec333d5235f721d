"""Write clusters as a table, as JSON Lines or as GraphML."""

from collections.abc import Container, Iterable
from functools import partial
from operator import attrgetter
from typing import IO, Protocol

from pecia.services.clustering.members import edges_of, with_differences
from pecia.shared.contracts.clusters import Cluster, ClusterFormat, ClusterMember
from pecia.shared.contracts.operation import UnwrittenFile
from pecia.shared.writers.graphml import write_graphml
from pecia.shared.writers.tables import MEDIA_TYPES, as_string, write_json_lines, write_table

_COLUMNS = {"id": str, "cluster": int, "certainty": float}
_DETAILS = {"similarity": float, "document": str, "start": int, "end": int, "text": str}
_USUAL_FIELDS = "date", "series", "title"
_NODE = {"label": str, "representative": bool, "cluster": int, "certainty": float}


class Exportable(Protocol):
    """Assignments and members come in the order of the input, clusters from the largest down."""

    def assignments(self) -> Iterable[tuple[str, int, float]]: ...
    def members(self) -> Iterable[ClusterMember]: ...
    def clusters(self) -> Iterable[Cluster]: ...
    def field_names(self) -> set[str]: ...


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
        fields = _field_columns(source, _COLUMNS | _DETAILS)
        rows = ((*cells(one), *map(one.metadata.get, fields.values())) for one in source.members())
        write_table(stream, kind, _COLUMNS | _DETAILS | dict.fromkeys(fields, str), rows)
    else:
        write_table(stream, kind, _COLUMNS, source.assignments())


def as_file(kind: ClusterFormat, source: Exportable, details: bool) -> UnwrittenFile:
    writer = partial(_write_clusters, kind=kind, source=source, details=details)
    return UnwrittenFile(name=f"clusters.{kind}", media_type=MEDIA_TYPES[kind], writer=writer)


def _field_columns(source: Exportable, taken: Container[str]) -> dict[str, str]:
    """Each field of the texts, by the name of its column, which is none of those `taken`."""
    names = [*_USUAL_FIELDS, *sorted(source.field_names().difference(_USUAL_FIELDS))]
    columns: dict[str, str] = {}
    for name in names:
        column = name
        while column in taken or column in columns:
            column = f"metadata.{column}"
        columns[column] = name
    return columns


def _write_graph(stream: IO[bytes], source: Exportable) -> None:
    fields = _field_columns(source, _NODE)

    def node(member: ClusterMember, cluster: Cluster) -> tuple[str, dict[str, object]]:
        central = member.id == cluster.representative
        values = member.text, central, member.cluster, member.certainty
        metadata = {column: as_string(member.metadata.get(name)) for column, name in fields.items()}
        return member.id, dict(zip(_NODE, values, strict=True)) | metadata

    nodes = (node(member, cluster) for cluster in source.clusters() for member in cluster.members)
    edges = (
        (edge.source, edge.target, {"weight": edge.similarity})
        for cluster in source.clusters()
        for edge in edges_of(cluster.representative, cluster.members)
    )
    write_graphml(stream, _NODE | dict.fromkeys(fields, str), nodes, {"weight": float}, edges)
