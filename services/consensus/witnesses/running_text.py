"""Join printed lines into one stream, set so that typography makes no difference."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from pecia.services.consensus.symbols import (
    BLANK,
    DASH,
    DIGIT,
    LETTER,
    SOFT,
    UNSPACED,
    UPPER,
    classes_of,
    code_points,
)
from pecia.shared.compute.arrays import Bools, Int32s, Int64s
from pecia.shared.text.characters import BREAK_MARKS, HYPHENS

_NEWLINE = ord("\n")


class _Stream:
    """Characters, and the place of each in the lines as they were given."""

    def __init__(self, lines: Sequence[str], cells: Sequence[bool]) -> None:
        self.codes = code_points("\n".join(lines)).copy()
        self.origins = np.arange(len(self.codes), dtype=np.int32)
        ends = np.cumsum([len(line) + 1 for line in lines[:-1]], dtype=np.int64) - 1
        self._cell_edges = ends[np.logical_or(cells[:-1], cells[1:])]

    def parts_cells(self, places: Int64s) -> Bools:
        return np.isin(self.origins.take(places, mode="clip"), self._cell_edges)

    def find(self, characters: str) -> Int64s:
        return np.flatnonzero(self.among(self.codes, characters))

    def at(self, places: Int64s) -> Int32s:
        inside = (places >= 0) & (places < len(self.codes))
        return np.where(inside, self.codes.take(places, mode="clip"), _NEWLINE)

    def is_one_of(self, places: Int64s, characters: str) -> Bools:
        return self.among(self.at(places), characters)

    def is_a(self, places: Int64s, classes: int) -> Bools:
        return classes_of(self.at(places)) & classes > 0

    def drop(self, *places: Int64s) -> None:
        kept = np.ones(len(self.codes) + 1, np.bool_)
        kept[np.concatenate(places)] = False
        self.codes, self.origins = self.codes[kept[:-1]], self.origins[kept[:-1]]

    @staticmethod
    def among(codes: Int32s, characters: str) -> Bools:
        found: Bools = codes == ord(characters[0])
        for character in characters[1:]:
            found |= codes == ord(character)
        return found


def running_text(
    lines: Sequence[str], cells: Sequence[bool]
) -> tuple[Int32s, Int32s, Counter[str]]:
    """The stream, each character's offset in the lines joined by newlines, and counts of the
    typographic habits that were taken out. `cells` says which lines are those of a table.
    """
    stream, habits = _Stream(lines, cells), Counter[str]()
    _fold_quotes(stream, habits)
    _close_up_dashes(stream, habits)
    _close_up_stops(stream, habits)
    _join_lines(stream)
    return stream.codes, stream.origins, habits


def _fold_quotes(stream: _Stream, habits: Counter[str]) -> None:
    singles = stream.find("‘’`´'")
    stream.codes[singles] = ord("'")
    doubled = singles[stream.is_one_of(singles + 1, "'") & ~stream.is_one_of(singles - 1, "'")]
    doubled = doubled[stream.is_a(doubled - 1, BLANK) | stream.is_a(doubled + 2, BLANK)]
    stream.codes[doubled] = ord('"')
    stream.drop(doubled + 1)

    quotes = stream.find('"“”«»')
    loose = quotes[stream.is_a(quotes - 1, BLANK) & stream.is_a(quotes + 1, BLANK)]
    habits["guillemets"] = int(stream.is_one_of(quotes, "«»").sum())
    habits["spaced guillemets"] = int(stream.is_one_of(loose, "«»").sum())
    after_stop = stream.is_one_of(loose - 2, ".!?;") | (
        stream.is_one_of(loose - 2, ",") & ~stream.is_a(loose + 2, UPPER)
    )
    opens = np.where(
        stream.is_one_of(loose, '"'),
        stream.is_one_of(loose - 1, "\n") | ~(after_stop | stream.is_one_of(loose + 1, "\n")),
        stream.is_one_of(loose, "“«"),
    )
    spaces = np.where(opens, loose + 1, loose - 1)
    stream.codes[quotes[stream.is_one_of(quotes, "“”")]] = ord('"')
    stream.drop(spaces[stream.is_one_of(spaces, " ")])


def _close_up_dashes(stream: _Stream, habits: Counter[str]) -> None:
    strokes = stream.find(f"-{DASH}―")
    beside = stream.is_one_of(strokes - 1, f"-{DASH}―") | stream.is_one_of(strokes + 1, f"-{DASH}―")
    typed = strokes[beside & stream.is_one_of(strokes, "-")]
    # "--" and "—-" are one dash, and "——" stays the long dash that it is.
    spare = stream.is_one_of(typed - 1, f"-{DASH}―") | stream.is_one_of(typed + 1, f"{DASH}―")
    stream.codes[typed] = stream.codes[stream.find("―")] = ord(DASH)
    stream.drop(typed[spare])
    dashes = stream.find(DASH)
    before, after = stream.is_a(dashes - 1, BLANK), stream.is_a(dashes + 1, BLANK)
    habits["dashes"], habits["spaced dashes"] = len(dashes), int(np.sum(before & after))
    spaces = np.concatenate([dashes[before] - 1, dashes[after] + 1])
    stream.drop(spaces[~stream.parts_cells(spaces)])


def _close_up_stops(stream: _Stream, habits: Counter[str]) -> None:
    stops = stream.find(",;:!?.")
    loose = stops[stream.is_one_of(stops - 1, " ") & ~stream.is_a(stops + 1, LETTER | DIGIT)]
    ellipsis = stream.is_one_of(loose - 2, ".") | stream.is_one_of(loose + 1, ".")
    ellipsis |= stream.is_one_of(loose + 2, ".")
    habits["high stops"] = int(stream.is_one_of(stops, ";:!?").sum())
    habits["spaced high stops"] = int(stream.is_one_of(loose, ";:!?").sum())
    stream.drop(loose[~(ellipsis & stream.is_one_of(loose, "."))] - 1)


def _join_lines(stream: _Stream) -> None:
    marks = stream.find(BREAK_MARKS)
    stream.drop(marks[stream.is_one_of(marks - 1, " ") & stream.is_one_of(marks + 1, "\n")] - 1)
    ends = stream.find("\n")
    in_word = stream.is_a(ends - 2, LETTER) & stream.is_a(ends + 1, LETTER)
    hyphened = stream.is_one_of(ends - 1, HYPHENS) & stream.is_a(ends - 2, LETTER | DIGIT)
    # Beside a figure, an equals sign is just that.
    hyphened &= in_word | ~stream.is_one_of(ends - 1, "=")
    hyphened &= ~stream.parts_cells(ends)
    unseen = stream.find(SOFT)
    unseen = unseen[~np.isin(unseen + 1, ends[hyphened])]
    unspaced = stream.is_a(ends - 1, UNSPACED) | stream.is_a(ends + 1, UNSPACED)
    stream.codes[ends[hyphened] - 1] = np.where(in_word[hyphened], ord(SOFT), ord("-"))
    stream.codes[ends] = ord(" ")
    # Engines put spaces between the characters of scripts that have none.
    spaces = stream.find(" ")
    between = spaces[stream.is_a(spaces - 1, UNSPACED) & stream.is_a(spaces + 1, UNSPACED)]
    scattered = between if 4 * len(between) > len(stream.codes) else between[:0]
    stream.drop(ends[hyphened | unspaced], unseen, scattered)
