"""The files that `find --against` adds to its folder."""

from collections.abc import Iterable, Mapping
from typing import IO

from pydantic_core import to_json

from pecia.shared.contracts.quotations import PassageIndex, Quotation
from pecia.shared.writers.quotations import quotation_files, table_names

_RECORDS = "quotations.jsonl"
ALWAYS = (_RECORDS, *table_names(["csv"]))


def write_quotations(
    files: Mapping[str, IO[bytes]], quotations: Iterable[Quotation], index: PassageIndex
) -> str:
    """Write those of `ALWAYS`, and give the report's section. The quotations are read once."""
    from pecia.shared.writers.report.quotations import QuotationSection

    section = QuotationSection(index)

    def noted(quotation: Quotation) -> Quotation:
        files[_RECORDS].write(to_json(quotation) + b"\n")
        return section.add(quotation)

    for table in quotation_files(["csv"], lambda: map(noted, quotations), index):
        table.write(files[table.name])
    return section.html()
