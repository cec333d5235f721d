"""Matches and families in the formats that other tools read."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from itertools import groupby, product
from typing import IO, Any, cast, get_args

from pydantic import TypeAdapter
from pydantic_core import SchemaSerializer, to_json

from pecia.shared.contracts.documents import DESCRIPTIVE_FIELDS
from pecia.shared.contracts.exports import ExportFormat, ResultPart
from pecia.shared.contracts.operation import File, UnwrittenFile
from pecia.shared.contracts.passages import Family, Match, Passage
from pecia.shared.pages.places import DocumentLookup, Located
from pecia.shared.progress import report
from pecia.shared.text.own_columns import as_cell, own_columns
from pecia.shared.writers import annotations, passim
from pecia.shared.writers.graphml import write_graphml
from pecia.shared.writers.tables import MEDIA_TYPES, write_json_lines, write_table

_SPAN: dict[str, type] = {"document": str, "start": int, "end": int, "text": str}
_SPAN |= {"series": str, "title": str, "date": str, "pages": str}
_MATCH = {"family": str, "similarity": float}
_MATCH_COLUMNS = _MATCH | {f"{side}_{name}": kind for side in "ab" for name, kind in _SPAN.items()}
_MATCH_COLUMNS |= {"shared": int, "parts": str, "by": str, "a_language": str, "b_language": str}
_FAMILY_COLUMNS = {"family": str, "size": int, **_SPAN, "source_document": str, "source_start": int}
_FAMILY_COLUMNS |= {"source_confidence": float, "source_reason": str}
# The family's text stands once, in the row of its typical copy.
_FAMILY_COLUMNS |= {"family_text": str}
_COUNTS: dict[str, type] = {"family_documents": int, "family_series": int, "family_days": int}
_COUNTS |= {"form": bool, "related": str, "part_start": float, "part_end": float}
_COUNTS |= {"copy_language": str}
_FAMILY_COLUMNS |= _COUNTS

_MEDIA_TYPES = MEDIA_TYPES | {"annotations": annotations.MEDIA_TYPE, "passim": MEDIA_TYPES["jsonl"]}
# Every match says how it was found, though that is left out with the other defaults.
_LINE_ENDS = {"letters": b',"by":"letters"}\n', "meaning": b"}\n"}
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


def write_match_lines(
    stream: IO[bytes], matches: Iterable[Match], columns: Mapping[str, Mapping[str, Any]]
) -> None:
    """JSON Lines, without the fields that say nothing. `columns` are each document's own."""
    # They are encoded once, and put in where a side ends. No string can hold those bytes.
    own = {name: b',"metadata":' + to_json(one) for name, one in columns.items() if one}
    for kind, alike in groupby(matches, type):
        encode = _serializer(kind).to_json
        for match in alike:
            line = encode(match, exclude_defaults=True)
            if own:
                for side, end in ((match.b, b'},"similarity":'), (match.a, b'},"b":{')):
                    line = line.replace(end, own.get(side.document, b"") + end, 1)
            stream.write(line[:-1] + _LINE_ENDS[match.by])


def write_matches(
    stream: IO[bytes], kind: ExportFormat, matches: Iterable[Match], lookup: DocumentLookup
) -> None:
    if kind == "jsonl":
        write_json_lines(stream, (_described_match(one, lookup) for one in matches))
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
                *_own_cells(one.a.document, lookup),
                *_own_cells(one.b.document, lookup),
            )
            for one in matches
        )
        own = (f"{side}_{name}" for side in "ab" for name in lookup.columns())
        write_table(stream, kind, _extended(_MATCH_COLUMNS, own), rows)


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
        schema = _extended(_FAMILY_COLUMNS, lookup.columns())
        write_table(stream, kind, schema, _family_rows(families, lookup))


def _extended(schema: dict[str, type], own: Iterable[str]) -> dict[str, type]:
    """With the user's columns at the end. One whose name is taken gets `own_` before it."""
    schema = dict(schema)
    for name in own:
        free = name
        while free in schema:
            free = f"own_{free}"
        schema[free] = str
    return schema


def _own_cells(name: str, lookup: DocumentLookup) -> list[str | None]:
    columns = own_columns(lookup.document(name).metadata) if lookup.columns() else {}
    return [as_cell(columns[one]) if one in columns else None for one in lookup.columns()]


def _described_match(match: Match, lookup: DocumentLookup) -> dict[str, Any]:
    record: dict[str, Any] = _serializer(cast(type, type(match))).to_python(
        lookup.located(match), exclude_defaults=True
    )
    for side in (record["a"], record["b"]):
        document = lookup.document(side["document"])
        side |= {name: one for name in DESCRIPTIVE_FIELDS if (one := getattr(document, name))}
        if columns := own_columns(document.metadata):
            side["metadata"] = columns
    return record | {"by": match.by}


@cache
def _serializer(kind: type) -> SchemaSerializer:
    return TypeAdapter[Match](kind).serializer


def _cells(span: Located, lookup: DocumentLookup) -> tuple[Any, ...]:
    document = lookup.document(span.document)
    labels = [place.label or f"[{place.page}]" for place in lookup.places(span)]
    pages = "–".join(dict.fromkeys(labels[:1] + labels[-1:])) or None
    where = span.document, span.start, span.end, document.text[span.start : span.end]
    return *where, document.series, document.title, document.date, pages


def _shared(match: Match) -> tuple[Any, ...]:
    parts = (f"{one.a_start}-{one.a_end}={one.b_start}-{one.b_end}" for one in match.parts)
    return match.shared_length(), " ".join(parts), match.by, match.a_language, match.b_language


def _family_rows(families: Iterable[Family], lookup: DocumentLookup) -> Iterator[tuple[Any, ...]]:
    for family in families:
        for at, passage in enumerate(family.passages):
            source = None if passage.source is None else family.passages[passage.source]
            origin = (source.document, source.start) if source else (None, None)
            yield (
                family.id,
                family.size,
                *_cells(passage, lookup),
                *origin,
                passage.source_confidence,
                passage.source_reason,
                family.text if at == family.typical else None,
                *_counts(family, passage),
                *_own_cells(passage.document, lookup),
            )


def _counts(family: Family, passage: Passage) -> tuple[Any, ...]:
    part = (passage.part.start, passage.part.end) if passage.part else (None, None)
    return (
        family.documents,
        family.series,
        family.days,
        family.form,
        " ".join(family.related),
        *part,
        passage.language,
    )


def _write_document_graph(
    stream: IO[bytes], matches: Iterable[Match], lookup: DocumentLookup
) -> None:
    """A node for each document, and one edge for all that two of them share. That is `by`
    what their longest match is."""
    shared: dict[tuple[str, str], list[tuple[int, float, str]]] = defaultdict(list)
    for match in matches:
        first, second = sorted((match.a.document, match.b.document))
        shared[first, second].append((match.shared_length(), match.similarity, match.by))

    schema = _extended(dict.fromkeys(("label", *DESCRIPTIVE_FIELDS), str), lookup.columns())

    def node(name: str) -> dict[str, Any]:
        described = (getattr(lookup.document(name), field) for field in DESCRIPTIVE_FIELDS)
        return dict(zip(schema, (name, *described, *_own_cells(name, lookup)), strict=True))

    def edge(found: list[tuple[int, float, str]]) -> dict[str, Any]:
        weight = sum(length for length, _, _ in found)
        similarity = round(sum(length * one for length, one, _ in found) / (weight or 1), 4)
        by = max(found)[2]
        return {"weight": weight, "matches": len(found), "similarity": similarity, "by": by}

    write_graphml(
        stream,
        schema,
        ((name, node(name)) for name in dict.fromkeys(one for pair in shared for one in pair)),
        {"weight": float, "matches": int, "similarity": float, "by": str},
        ((*pair, edge(found)) for pair, found in shared.items()),
    )


def _write_passage_graph(
    stream: IO[bytes], families: Iterable[Family], lookup: DocumentLookup
) -> None:
    """A node for each copy, with an edge from its source or else from its family's first copy."""
    edges: list[tuple[str, str, dict[str, Any]]] = []
    schema = _extended({"label": str, "family": str, **_SPAN, **_COUNTS}, lookup.columns())

    def nodes() -> Iterator[tuple[str, dict[str, Any]]]:
        for family in families:
            for at, passage in enumerate(family.passages):
                name, source = f"{family.id}/{at}", passage.source
                about = (
                    *_cells(passage, lookup),
                    *_counts(family, passage),
                    *_own_cells(passage.document, lookup),
                )
                yield name, dict(zip(schema, (passage.document, family.id, *about), strict=True))
                if at or source is not None:
                    relation = "same family" if source is None else "source"
                    edge = {"relation": relation, "confidence": passage.source_confidence}
                    edges.append((f"{family.id}/{source or 0}", name, edge))

    edge_schema = {"relation": str, "confidence": float}
    write_graphml(stream, schema, nodes(), edge_schema, edges, directed=True)
