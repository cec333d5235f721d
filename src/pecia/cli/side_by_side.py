"""Print matches in two columns, with the words that differ in colour and unshared text dim."""

from collections.abc import Iterator, Sequence
from itertools import count, groupby

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pecia.cli.terminal import one_line
from pecia.shared.contracts.passages import Match
from pecia.shared.sequences.synopsis import Cell, side_by_side
from pecia.shared.sequences.translation import Translation
from pecia.shared.text.counts import counted
from pecia.shared.text.language_mix import has_several_languages
from pecia.shared.text.language_names import rendering

# Characters of a match that are shown. Nobody reads a whole book in a terminal.
_MAX_SHOWN = 10_000
_COLOURS = ("bold red", "bold green")


def show_matches(matches: list[Match], a: str, b: str, *, by_meaning: bool) -> None:
    """`by_meaning` says that translations were sought too."""
    console = Console(highlight=False)
    for match in matches:
        sides = (match.a, a), (match.b, b)
        cut_short = max(span.end - span.start for span, _ in sides) > _MAX_SHOWN
        how = f", {rendering(match.a_language, match.b_language)}" * (match.by == "meaning")
        table = Table(
            title=f"Similarity {match.similarity:.2f}, {match.shared_length():,} characters shared"
            + how,
            show_lines=match.by == "meaning",
            title_justify="left",
            caption=f"Only the first {_MAX_SHOWN:,} characters are shown." if cut_short else None,
            box=box.SIMPLE_HEAD,
            expand=True,
        )
        for span, _ in sides:
            heading = Text(f"{one_line(span.document)} {span.start}–{span.end}")
            table.add_column(heading, ratio=1, overflow="fold")
        texts = [text[span.start : span.end][:_MAX_SHOWN] for span, text in sides]
        rows = side_by_side(texts, {1: _shown_pairs(match)} if match.by == "meaning" else None)
        in_a = [(one.a_start - match.a.start, one.a_end - match.a.start) for one in match.parts]
        in_b = [(one.b_start - match.b.start, one.b_end - match.b.start) for one in match.parts]
        columns = map(_coloured, zip(*rows, strict=True), (in_a, in_b), _COLOURS)
        for row in zip(*columns, strict=True):
            table.add_row(*row)
        console.print(table)
    if matches:
        console.print(f"{counted(len(matches), 'shared passage')}.")
    else:
        console.print(
            "No shared passage meets the options; --min-length 20 looks for short phrases."
        )
    if not by_meaning and has_several_languages([a, b]):
        console.print("The texts are in different languages; --translations compares those.")


def _shown_pairs(match: Match) -> Translation:
    pairs = Translation.of(match).pairs
    return Translation([one for one in pairs if max(one.a_end, one.b_end) <= _MAX_SHOWN])


def _coloured(cells: Sequence[Cell], parts: list[tuple[int, int]], colour: str) -> Iterator[Text]:
    """The cells of one column. What lies outside the shared `parts` is dim."""
    shared = {at for start, end in parts for at in range(start, min(end, _MAX_SHOWN))}
    offsets = count()
    for cell in cells:
        text = Text()
        for stretch in cell:
            for is_shared, characters in groupby(stretch.text, lambda _: next(offsets) in shared):
                style = "dim" if not is_shared else colour if stretch.differs else ""
                text.append(one_line("".join(characters)), style)
        yield text
