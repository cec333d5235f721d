"""GraphML, for Gephi, Cytoscape and NetworkX, written node by node."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

from pecia.shared.writers.tables import Schema
from pecia.shared.writers.xml_text import NOT_XML, xml_text

Attributes = Mapping[str, Any]

_NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
_TYPES = {str: "string", int: "long", float: "double", bool: "boolean"}


def write_graphml(
    stream: IO[bytes],
    node_schema: Schema,
    nodes: Iterable[tuple[str, Attributes]],
    edge_schema: Schema,
    edges: Iterable[tuple[str, str, Attributes]],
    *,
    directed: bool = False,
) -> None:
    """Write nodes as (id, attributes) and edges as (source, target, attributes)."""
    from lxml import etree

    node_keys = {name: f"n{at}" for at, name in enumerate(node_schema)}
    edge_keys = {name: f"e{at}" for at, name in enumerate(edge_schema)}

    def element(tag: str, ends: dict[str, str], keys: dict[str, str], data: Attributes) -> Any:
        # Ids must stay distinct, so a forbidden character is spelt out rather than blanked.
        ids = {end: NOT_XML.sub(lambda c: ascii(c[0])[1:-1], one) for end, one in ends.items()}
        made = etree.Element(tag, ids)
        for name, value in data.items():
            if value is not None:
                text = str(value).lower() if isinstance(value, bool) else xml_text(str(value))
                etree.SubElement(made, "data", key=keys[name]).text = text
        return made

    with etree.xmlfile(stream, encoding="utf-8") as file:
        file.write_declaration()
        with file.element("graphml", xmlns=_NAMESPACE):
            for part, schema, keys in (
                ("node", node_schema, node_keys),
                ("edge", edge_schema, edge_keys),
            ):
                for name, kind in schema.items():
                    about = {"for": part, "attr.name": xml_text(name), "attr.type": _TYPES[kind]}
                    file.write(etree.Element("key", {"id": keys[name], **about}), "\n")
            with file.element("graph", edgedefault="directed" if directed else "undirected"):
                for name, data in nodes:
                    file.write(element("node", {"id": name}, node_keys, data), "\n")
                for source, target, data in edges:
                    ends = {"source": source, "target": target}
                    file.write(element("edge", ends, edge_keys, data), "\n")
