"""Print matches in two columns, with the words that differ in colour."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pecia.cli.findings import counted
from pecia.cli.terminal import one_line
from pecia.shared.contracts.passages import Match
from pecia.shared.sequences.synopsis import Cell, side_by_side

# Characters of a match that are shown. Nobody reads a whole book in a terminal.
_MAX_SHOWN = 10_000
_COLOURS = ("bold red", "bold green")


def show_matches(matches: list[Match], a: str, b: str) -> None:
    console = Console(highlight=False)
    for match in matches:
        sides = (match.a, a), (match.b, b)
        cut_short = max(span.end - span.start for span, _ in sides) > _MAX_SHOWN
        table = Table(
            title=f"Similarity {match.similarity:.2f}",
            title_justify="left",
            caption=f"Only the first {_MAX_SHOWN:,} characters are shown." if cut_short else None,
            box=box.SIMPLE_HEAD,
            expand=True,
        )
        for span, _ in sides:
            heading = Text(f"{one_line(span.document)} {span.start}–{span.end}")
            table.add_column(heading, ratio=1, overflow="fold")
        for row in side_by_side([text[span.start : span.end][:_MAX_SHOWN] for span, text in sides]):
            table.add_row(*map(_coloured, row, _COLOURS))
        console.print(table)
    if matches:
        console.print(f"{counted(len(matches), 'shared passage')}.")
    else:
        console.print(
            "No shared passage meets the options; --min-length 20 looks for short phrases."
        )


def _coloured(cell: Cell, colour: str) -> Text:
    return Text.assemble(*((one_line(text), colour if differs else "") for text, differs in cell))
