"""Read texts once, block by block, and keep what the later stages need, on disk if need be.

A row is one text as given. Rows with the same letters share a form. Forms are numbered in the
order of their fingerprints, so nothing after this stage depends on the order of the rows.
"""

import marshal
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from pecia.services.clustering.letters import Letters
from pecia.services.clustering.methods import Method
from pecia.services.clustering.minhash import Signatures
from pecia.services.clustering.seeds import NO_SEEDS, Seeds, seeds_of
from pecia.shared.compute.arrays import Int64s, UInt32s, UInt64s
from pecia.shared.compute.parallel import batches, parallel_map, spread, spread_width
from pecia.shared.compute.spill import Spill, Spilled
from pecia.shared.contracts.memory import PROGRAM_BYTES
from pecia.shared.progress import report
from pecia.shared.readers.rows import Row

Result = TypeVar("Result")

_BLOCK_CHARACTERS = 1 << 20
# A row's signature costs about as much memory as this many characters.
_ROW_WEIGHT = 64
_BLOCKS_A_THREAD = 2

# How a budget is spent. The interpreter and the libraries come first. Of the rest, a part is for
# what is kept and a part for the letters being worked on; what remains holds a few numbers a row.
_KEPT_SHARE = 0.1
_WAVE_SHARE = 0.05
_LEAST_WAVE_BYTES = 8 << 20
# What a block, and a stored byte of a row, take while they are in use.
_BLOCK_BYTES = 16 * _BLOCK_CHARACTERS
_ROW_BYTES_A_BYTE = 6
# A form's links and counts, which a task holds beside its letters.
_TASK_BYTES_A_FORM = 96


@dataclass(frozen=True)
class _Block:
    ids: Spilled
    rest: Spilled | None
    codes: Spilled
    bounds: Int64s
    owners: Int64s
    keys: list[Spilled]
    sketches: Spilled
    seeded: Int64s
    seeds: Spilled


class Corpus:
    """Without `keep_rows` it keeps only the ids, and cannot give rows back."""

    def __init__(self, rows: Iterable[Row], method: Method, memory: int, keep_rows: bool) -> None:
        spare = max(memory - PROGRAM_BYTES, 0)
        self.spill = Spill(int(spare * _KEPT_SHARE))
        self._wave_bytes = max(int(spare * _WAVE_SHARE), _LEAST_WAVE_BYTES)
        self._blocks: list[_Block] = []
        self._row_bytes: list[Int64s] = []
        try:
            prints, spellings = self._read(rows, method, keep_rows)
        except BaseException:
            self.spill.close()
            raise
        self._starts = np.cumsum([0, *(len(block.bounds) - 1 for block in self._blocks)])
        lengths = _joined([np.diff(block.bounds) for block in self._blocks], np.int64)
        self._find_forms(prints, spellings, lengths)
        self._find_sets()

    def __len__(self) -> int:
        return len(self.form_of)

    def _read(self, rows: Iterable[Row], method: Method, keep_rows: bool) -> tuple[UInt64s, Int64s]:
        prints, spellings, count = [], [], 0
        blocks, put = in_blocks(rows), self.spill.put
        at_once = min(spread_width() * _BLOCKS_A_THREAD, 4 * self._wave_bytes // _BLOCK_BYTES)
        while wave := list(islice(blocks, at_once)):
            texts = [[row[1] for row in block] for block in wave]
            for block, (letters, printed, signed, seeds) in zip(
                wave, spread(partial(prepare, method), texts), strict=True
            ):
                rest = self._put_values([row[1:] for row in block]) if keep_rows else None
                ids = self._put_values([row[0] for row in block])
                kept = put(letters.codes.copy()), letters.bounds, signed.owners
                keys = [put(band.copy()) for band in signed.keys]
                sketches, seeded = put(signed.sketches.ravel()), (seeds.owners, put(seeds.keys))
                self._blocks.append(_Block(ids, rest, *kept, keys, sketches, *seeded))
                prints.append(printed)
                count += len(block)
            spellings += [np.fromiter(map(hash, one), np.int64, len(one)) for one in texts]
            report("Reading", count)
        return _joined(prints, np.uint64), _joined(spellings, np.int64)

    def _put_values(self, values: list[Any]) -> Spilled:
        return self.spill.put_bytes(marshal.dumps(values))

    def _find_forms(self, prints: UInt64s, spellings: Int64s, lengths: Int64s) -> None:
        """Of each form: its rows (`copies`), its `spellings`, and the row that stands for it."""
        written = np.flatnonzero(lengths)
        _, forms, self.copies = np.unique(prints[written], return_inverse=True, return_counts=True)
        self.form_of = np.full(len(lengths), -1)
        self.form_of[written] = forms
        self.row_of = np.empty(len(self.copies), np.int64)
        self.row_of[forms] = written
        self.spellings = np.ones(len(self.copies), np.int64)
        # Where rows share a form, the first with its commonest spelling stands for it.
        shared = written[self.copies[forms] > 1]
        _, firsts, counts = np.unique(spellings[shared], return_index=True, return_counts=True)
        rows = shared[firsts]
        rows = rows[np.lexsort((rows, -counts))]
        forms, firsts, counts = np.unique(self.form_of[rows], return_index=True, return_counts=True)
        self.row_of[forms], self.spellings[forms] = rows[firsts], counts
        self.lengths = lengths[self.row_of]

    def _find_sets(self) -> None:
        """Number the signed sets in the order of their forms. Those of repeated rows get -1."""
        parts = [
            block.owners + start for block, start in zip(self._blocks, self._starts, strict=False)
        ]
        rows = _joined(parts, np.int64)
        stands = np.zeros(len(self), np.bool_)
        stands[self.row_of] = True
        used = np.flatnonzero(stands[rows])
        second = np.append(False, rows[1:] == rows[:-1])[used]
        used = used[np.argsort(self.form_of[rows[used]] * 2 + second)]
        self.form_of_set = self.form_of[rows[used]].astype(np.int32)
        self.set_numbers = np.full(len(rows), -1, np.int32)
        self.set_numbers[used] = np.arange(len(used))

    @property
    def bands(self) -> int:
        return len(self._blocks[0].keys) if self._blocks else 0

    def keys(self, band: int) -> NDArray[Any]:
        """One band's keys, in the order of `set_numbers`."""
        return np.concatenate([block.keys[band][:] for block in self._blocks])

    def signed_blocks(self) -> Iterator[tuple[Int64s, NDArray[Any]]]:
        """For each block, the rows of its sets and their keys by band, without repeated rows."""
        first = 0
        for block, start in zip(self._blocks, self._starts, strict=False):
            used = self.set_numbers[first : first + len(block.owners)] >= 0
            first += len(block.owners)
            if used.any():
                yield block.owners[used] + start, np.stack([band[:][used] for band in block.keys])

    def seeded_forms(self) -> tuple[Int64s, Callable[[int], UInt32s]]:
        """The forms that have seeds, in order, and a function that gives one seed of each."""
        blocks = [
            pair for pair in zip(self._blocks, self._starts, strict=False) if len(pair[0].seeded)
        ]
        rows = _joined([block.seeded + start for block, start in blocks], np.int64)
        forms, places = np.unique(self.form_of[rows], return_index=True)

        def keys(seed: int) -> UInt32s:
            held = [block.seeds[seed : seed + 1][0] for block, _ in blocks]
            return _joined(held, np.uint32)[places]

        return forms, keys

    def seeded_blocks(self) -> Iterator[tuple[Int64s, UInt32s]]:
        """For each block, the rows that have seeds and their keys, without repeated rows."""
        for block, start in zip(self._blocks, self._starts, strict=False):
            rows = block.seeded + start
            used = self.row_of[self.form_of[rows]] == rows
            if used.any():
                yield rows[used], block.seeds[:][:, used]

    def sketches(self, words: int) -> UInt64s:
        """The sketches by set number. One more row, at the end, takes those of repeated rows."""
        sketches, start = np.empty((len(self.form_of_set) + 1, words), np.uint64), 0
        for block in self._blocks:
            end = start + len(block.owners)
            sketches[self.set_numbers[start:end]] = block.sketches[:].reshape(-1, words)
            start = end
        return sketches

    def work_on(
        self,
        parts: Sequence[Int64s],
        task_for: Callable[[int], Callable[[Letters], Result]],
        stage: str,
    ) -> Iterator[Result]:
        """Run each part's task on the letters of its forms, as many at once as fit.

        A task holds all else that it needs and can be pickled, so it may run on another machine.
        """
        sizes = [int((2 * self.lengths[forms] + _TASK_BYTES_A_FORM).sum()) for forms in parts]
        for wave in batches(sizes, self._wave_bytes):
            report(stage, wave.start, len(parts))
            letters = self.letters(parts[wave.start : wave.stop])
            yield from spread(_run, [*zip(map(task_for, wave), letters, strict=True)])
            del letters

    def letters(self, forms: Sequence[Int64s]) -> list[Letters]:
        """Gather the letters of several lists of forms in one pass over the blocks."""
        wanted = np.concatenate(forms)
        gathered = Letters.blank(self.lengths[wanted])

        def fill(share: tuple[_Block, Int64s, Int64s]) -> None:
            block, places, rows = share
            gathered.fill(places, Letters(block.codes[:], block.bounds), rows)

        parallel_map(fill, self._by_block(self.row_of[wanted]))
        letters, start = [], 0
        for one in forms:
            bounds = gathered.bounds[start : start + len(one) + 1]
            letters.append(Letters(gathered.codes[bounds[0] : bounds[-1]], bounds - bounds[0]))
            start += len(one)
        return letters

    def _by_block(self, rows: Int64s) -> list[tuple[_Block, Int64s, Int64s]]:
        """Each block that holds some of the rows, with their places in `rows` and in itself."""
        order = np.argsort(rows)
        shares = np.split(order, np.searchsorted(rows[order], self._starts[1:-1]))
        return [
            (block, places, rows[places] - start)
            for block, places, start in zip(self._blocks, shares, self._starts, strict=False)
            if len(places)
        ]

    def ids(self) -> Iterator[str]:
        for block in self._blocks:
            yield from marshal.loads(block.ids[:].data)

    def rows(self) -> Iterator[Row]:
        for block in self._blocks:
            yield from _rows_of(block)

    def take_rows(self, rows: Int64s) -> Iterator[Row]:
        """The rows asked for, in that order, reading as many at once as fit."""
        stored = sum(len(block.rest) for block in self._blocks[:1] if block.rest is not None)
        row_bytes = _ROW_BYTES_A_BYTE * stored // max(int(self._starts[:2].sum()), 1) + 1
        at_once = max(4 * self._wave_bytes // row_bytes, 1)
        for start in range(0, len(rows), at_once):
            wanted = rows[start : start + at_once]
            found: dict[int, Row] = {}
            for block, places, inside in self._by_block(wanted):
                held = _rows_of(block)
                found.update(zip(places.tolist(), map(held.__getitem__, inside), strict=True))
            yield from map(found.pop, range(len(wanted)))


def prepare(method: Method, texts: list[str]) -> tuple[Letters, UInt64s, Signatures, Seeds]:
    letters = method.letters(texts)
    seeds = seeds_of(letters) if method.aligns else NO_SEEDS
    return letters, letters.fingerprints(), method.sign(letters), seeds


def _run(task: tuple[Callable[[Letters], Result], Letters]) -> Result:
    return task[0](task[1])


def in_blocks(rows: Iterable[Row]) -> Iterator[list[Row]]:
    block, size = [], 0
    for row in rows:
        block.append(row)
        size += len(row[1]) + _ROW_WEIGHT
        if size >= _BLOCK_CHARACTERS:
            yield block
            block, size = [], 0
    if block:
        yield block


def _rows_of(block: _Block) -> list[Row]:
    assert block.rest is not None, "the rows were not kept"
    parts = zip(marshal.loads(block.ids[:].data), marshal.loads(block.rest[:].data), strict=True)
    return [(name, text, fields) for name, (text, fields) in parts]


def _joined(parts: list[NDArray[Any]], kind: type[np.generic]) -> NDArray[Any]:
    return np.concatenate([np.empty(0, kind), *parts])
