"""Matches and families in the formats that other tools read."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby, product
from typing import IO, Any, get_args

from pydantic import TypeAdapter

from pecia.shared.contracts.documents import DESCRIPTIVE_FIELDS
from pecia.shared.contracts.exports import ExportFormat, ResultPart
from pecia.shared.contracts.operation import File, UnwrittenFile
from pecia.shared.contracts.passages import Family, Match
from pecia.shared.pages.places import DocumentLookup, Located
from pecia.shared.progress import report
from pecia.shared.writers import annotations, passim
from pecia.shared.writers.graphml import write_graphml
from pecia.shared.writers.tables import MEDIA_TYPES, write_json_lines, write_table

_SPAN: dict[str, type] = {"document": str, "start": int, "end": int, "text": str}
_SPAN |= {"series": str, "title": str, "date": str, "pages": str}
_MATCH = {"family": str, "similarity": float}
_MATCH_COLUMNS = _MATCH | {f"{side}_{name}": kind for side in "ab" for name, kind in _SPAN.items()}
_MATCH_COLUMNS |= {"shared": int, "parts": str}
_FAMILY_COLUMNS = {"family": str, "size": int, **_SPAN, "source_document": str, "source_start": int}

_MEDIA_TYPES = MEDIA_TYPES | {"annotations": annotations.MEDIA_TYPE, "passim": MEDIA_TYPES["jsonl"]}
# Spark writes a folder of parts, and scripts for passim look for them there.
_PASSIM_PATHS = {"matches": "align.json/part-00000.json", "families": "out.json/part-00000.json"}


def export_path(part: ResultPart, kind: ExportFormat) -> str:
    """Where the export belongs in a folder of results."""
    if kind == "passim":
        return _PASSIM_PATHS[part]
    return f"{part}.{'jsonld' if kind == 'annotations' else kind}"


def export_media_type(kind: ExportFormat) -> str:
    return _MEDIA_TYPES[kind]


def export_files(
    kinds: Iterable[ExportFormat],
    matches: Callable[[], Iterable[Match]],
    families: Callable[[], Iterable[Family]],
    lookup: DocumentLookup,
) -> Iterator[File]:
    """A file of the matches and a file of the families in each format, made as it is written."""

    def write(stream: IO[bytes], part: ResultPart, kind: ExportFormat) -> None:
        report("Exporting")
        if part == "matches":
            write_matches(stream, kind, matches(), lookup)
        else:
            write_families(stream, kind, families(), lookup)

    for kind, part in product(dict.fromkeys(kinds), get_args(ResultPart)):
        writer = partial(write, part=part, kind=kind)
        yield UnwrittenFile(
            name=export_path(part, kind), media_type=_MEDIA_TYPES[kind], writer=writer
        )


def write_match_lines(stream: IO[bytes], matches: Iterable[Match]) -> None:
    """JSON Lines, without the fields that say nothing."""
    for kind, alike in groupby(matches, type):
        to_json = TypeAdapter[Match](kind).serializer.to_json
        stream.writelines(to_json(one, exclude_defaults=True) + b"\n" for one in alike)


def write_matches(
    stream: IO[bytes], kind: ExportFormat, matches: Iterable[Match], lookup: DocumentLookup
) -> None:
    if kind == "jsonl":
        write_match_lines(stream, map(lookup.located, matches))
    elif kind == "passim":
        write_json_lines(stream, (passim.pairwise_record(match, lookup) for match in matches))
    elif kind == "annotations":
        annotations.write_page(stream, (annotations.of_match(match, lookup) for match in matches))
    elif kind == "graphml":
        _write_document_graph(stream, matches, lookup)
    else:
        rows = (
            (
                one.family,
                one.similarity,
                *_cells(one.a, lookup),
                *_cells(one.b, lookup),
                *_shared(one),
            )
            for one in matches
        )
        write_table(stream, kind, _MATCH_COLUMNS, rows)


def write_families(
    stream: IO[bytes], kind: ExportFormat, families: Iterable[Family], lookup: DocumentLookup
) -> None:
    if kind == "jsonl":
        write_json_lines(stream, families)
    elif kind == "passim":
        write_json_lines(stream, passim.cluster_records(families, lookup))
    elif kind == "annotations":
        annotations.write_page(stream, (annotations.of_family(one, lookup) for one in families))
    elif kind == "graphml":
        _write_passage_graph(stream, families, lookup)
    else:
        write_table(stream, kind, _FAMILY_COLUMNS, _family_rows(families, lookup))


def _cells(span: Located, lookup: DocumentLookup) -> tuple[Any, ...]:
    document = lookup.document(span.document)
    labels = [place.label or f"[{place.page}]" for place in lookup.places(span)]
    pages = "–".join(dict.fromkeys(labels[:1] + labels[-1:])) or None
    where = span.document, span.start, span.end, document.text[span.start : span.end]
    return *where, document.series, document.title, document.date, pages


def _shared(match: Match) -> tuple[int, str]:
    parts = (f"{one.a_start}-{one.a_end}={one.b_start}-{one.b_end}" for one in match.parts)
    return match.shared_length(), " ".join(parts)


def _family_rows(families: Iterable[Family], lookup: DocumentLookup) -> Iterator[tuple[Any, ...]]:
    for family in families:
        for passage in family.passages:
            source = None if passage.source is None else family.passages[passage.source]
            origin = (source.document, source.start) if source else (None, None)
            yield family.id, family.size, *_cells(passage, lookup), *origin


def _write_document_graph(
    stream: IO[bytes], matches: Iterable[Match], lookup: DocumentLookup
) -> None:
    """A node for each document, and one edge for all that two of them share."""
    shared: dict[tuple[str, str], list[tuple[int, float]]] = defaultdict(list)
    for match in matches:
        first, second = sorted((match.a.document, match.b.document))
        shared[first, second].append((match.shared_length(), match.similarity))

    def node(name: str) -> dict[str, Any]:
        document = lookup.document(name)
        return {"label": name} | {field: getattr(document, field) for field in DESCRIPTIVE_FIELDS}

    def edge(found: list[tuple[int, float]]) -> dict[str, Any]:
        weight = sum(length for length, _ in found)
        similarity = sum(length * one for length, one in found) / (weight or 1)
        return {"weight": weight, "matches": len(found), "similarity": round(similarity, 4)}

    write_graphml(
        stream,
        dict.fromkeys(("label", *DESCRIPTIVE_FIELDS), str),
        ((name, node(name)) for name in dict.fromkeys(one for pair in shared for one in pair)),
        {"weight": float, "matches": int, "similarity": float},
        ((*pair, edge(found)) for pair, found in shared.items()),
    )


def _write_passage_graph(
    stream: IO[bytes], families: Iterable[Family], lookup: DocumentLookup
) -> None:
    """A node for each copy, with an edge from its source or else from its family's first copy."""
    edges: list[tuple[str, str, dict[str, str]]] = []

    def nodes() -> Iterator[tuple[str, dict[str, Any]]]:
        for family in families:
            for at, passage in enumerate(family.passages):
                name, source = f"{family.id}/{at}", passage.source
                about = dict(zip(_SPAN, _cells(passage, lookup), strict=True))
                yield name, {"label": passage.document, "family": family.id, **about}
                if at or source is not None:
                    relation = "same family" if source is None else "source"
                    edges.append((f"{family.id}/{source or 0}", name, {"relation": relation}))

    schema = {"label": str, "family": str, **_SPAN}
    write_graphml(stream, schema, nodes(), {"relation": str}, edges, directed=True)
