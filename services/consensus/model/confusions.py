"""How each witness misreads, learned from the book, and what that makes of each column.

Tables are indexed by class: the commonest symbols are their own, the rest share RARE, and a gap
is NOTHING. ANOTHER is a rare symbol read for a different rare one.
"""

from typing import NamedTuple

import numpy as np

from pecia.services.consensus import fitted
from pecia.services.consensus.model.fitting import ABSENT
from pecia.services.consensus.model.multiple import GAP
from pecia.services.consensus.symbols import DIGIT, LETTER, SOFT, STRAY, Alphabet, classes_of
from pecia.shared.compute.arrays import Float32s, Float64s, Int32s, UInt8s
from pecia.shared.compute.kernels import kernel, lean_kernel

RARE, ANOTHER, NOTHING, CLASSES = 200, 201, 202, 203
MOST_OPTIONS = 4
SUSPECT = 128


class Channel(NamedTuple):
    """costs[witness, true, read] in nats, and what each symbol costs by itself.

    sources[symbol, contested] is what the symbol is most often a misreading of. A letter has one
    only where the witnesses disagree.
    """

    costs: Float32s
    sources: Int32s
    penalties: Float32s


class Options(NamedTuple):
    """What the columns may hold, best first by the witnesses alone.

    symbols[column, option]   ABSENT after the last option
    costs[column, option]     in nats above the best
    margins[column]           the cost of the best reading that is not among the options
    """

    symbols: Int32s
    costs: Float32s
    margins: Float32s


def learn(seen: Int32s, draft: Int32s, certainty: Float32s, alphabet: Alphabet) -> Channel:
    counts = _count(seen, draft, certainty)
    soft, hyphen = (min(alphabet.symbol(mark), RARE) for mark in (SOFT, "-"))
    counts[:, :, soft] *= soft == RARE
    diagonal = np.arange(CLASSES)
    counts[:, NOTHING, NOTHING] = counts.sum(axis=(1, 2))
    slips = counts.copy()
    slips[:, diagonal, diagonal] = 0
    rates = (slips.sum(axis=(1, 2)) + 1) / (counts[:, NOTHING, NOTHING] + 50)
    totals = counts.sum(axis=2, keepdims=True)
    pooled = np.maximum(slips.sum(axis=0) - fitted.DISCOUNT, 0)
    pooled += 0.2 * pooled.T * np.minimum(1, totals.sum(axis=0) / (totals.sum(axis=0).T + 1))
    chance = rates.mean() * _chance(alphabet)
    pooled = (pooled + fitted.TOWARDS_CHANCE * chance + 0.3 * totals.sum(axis=0) * chance) / (
        totals.sum(axis=0) + fitted.TOWARDS_CHANCE
    )
    leaning = (fitted.TOWARDS_ALL + 0.3 * totals) * pooled * (rates / rates.mean())[:, None, None]
    chances = (np.maximum(slips - fitted.DISCOUNT, 0) + leaning) / (
        1.3 * totals + fitted.TOWARDS_ALL
    )
    chances[:, diagonal, diagonal] = 0
    chances[:, diagonal, diagonal] = np.maximum(1 - chances.sum(axis=2), 0.05)
    chances[:, :, ANOTHER] /= max(len(alphabet.codes) - RARE, 1)
    chances[:, :RARE, RARE] /= max(len(alphabet.codes) - RARE, 1)
    chances[:, NOTHING, RARE] /= max(len(alphabet.codes) - RARE, 1)
    if soft != RARE:
        chances[:, hyphen, soft], chances[:, NOTHING, soft] = (
            fitted.BREAK_AT_HYPHEN,
            fitted.BREAK_IN_WORD,
        )

    classes = classes_of(alphabet.codes)
    sources = np.full((len(classes), 2), ABSENT, np.int32)
    misread = slips.sum(axis=0)
    for symbol in range(min(len(classes), RARE)):
        source = int(misread[:, symbol].argmax())
        if misread[source, symbol] > 3 and source not in (RARE, soft):
            sources[symbol, int(classes[symbol] & (LETTER | DIGIT) > 0) :] = (
                GAP if source == NOTHING else source
            )
    penalties = np.where(classes & STRAY, fitted.STRAY_COST, 0).astype(np.float32)
    return Channel(-np.log(np.maximum(chances, 1e-12)).astype(np.float32), sources, penalties)


def _chance(alphabet: Alphabet) -> Float64s:
    """[true, read]: how slips are shared out before any has been seen."""
    size = min(len(alphabet.codes), RARE)
    shares = np.zeros(CLASSES)
    shares[:size] = np.sqrt(alphabet.background[:size])
    shares[[RARE, ANOTHER]] = np.sqrt(alphabet.background[size:]).sum()
    shares /= shares.sum()
    chance = np.tile(0.6 * shares, (CLASSES, 1))
    chance[:size, :size] += 0.05 * np.equal.outer(alphabet.kinds[:size], alphabet.kinds[:size])
    chance[:, NOTHING], chance[NOTHING] = 0.15, 0.25 * shares
    return chance


@lean_kernel
def _class_of(symbol: int, true: int) -> int:
    if symbol == GAP:
        return NOTHING
    return symbol if symbol < RARE else ANOTHER if true >= RARE and symbol != true else RARE


@kernel
def _count(seen: Int32s, draft: Int32s, certainty: Float32s) -> Float64s:
    counts = np.zeros((len(seen), CLASSES, CLASSES))
    for witness in range(len(seen)):
        for column in range(len(draft)):
            true, read = draft[column], seen[witness, column]
            if read != ABSENT:
                counts[witness, _class_of(true, true), _class_of(read, true)] += certainty[column]
    return counts


@kernel
def weigh(
    seen: Int32s,
    trust: UInt8s,
    weights: Float64s,
    costs: Float32s,
    sources: Int32s,
    penalties: Float32s,
    soft: int,
    hyphen: int,
) -> tuple[Int32s, Float32s, Float32s]:
    """The arrays of `Options`. `trust` is each symbol's OCR confidence, plus SUSPECT."""
    count, size = seen.shape
    symbols = np.full((size, MOST_OPTIONS), ABSENT, np.int32)
    above, margins = np.zeros((size, MOST_OPTIONS), np.float32), np.empty(size, np.float32)
    tried, scores = np.empty(4 * count + 4, np.int32), np.empty(4 * count + 4)
    for column in range(size):
        found = holders = voters = broken = 0
        for witness in range(count):
            read = seen[witness, column]
            holders, voters = holders + (read >= 0), voters + (read != ABSENT)
            if read == soft:
                broken += 1
                found = _offer(tried, _offer(tried, found, GAP), hyphen)
            elif read != ABSENT:
                found = _offer(tried, found, read)
        contested = int(found > 1)
        for option in range(found):
            if tried[option] != GAP and sources[tried[option], contested] != ABSENT:
                found = _offer(tried, found, sources[tried[option], contested])
        for option in range(found):
            true = tried[option]
            scores[option] = penalties[true] if true != GAP else 0.0
            for witness in range(count):
                read = seen[witness, column]
                if read != ABSENT:
                    voice = (
                        fitted.LEAST_VOICE
                        + (1 - fitted.LEAST_VOICE) * (trust[witness, column] % SUSPECT) / 100
                    )
                    if trust[witness, column] >= SUSPECT and holders == 1 and voters > 1:
                        voice = fitted.SUSPECT_VOICE
                    # Copies that break a line at one place have the same typesetting.
                    voice /= broken if read == soft else 1
                    cost = costs[witness, _class_of(true, true), _class_of(read, true)]
                    scores[option] += weights[witness] * voice * cost
        best, margins[column] = np.inf, np.inf
        for rank in range(found):
            next_best = 0
            for option in range(found):
                next_best = option if scores[option] < scores[next_best] else next_best
            best = min(best, scores[next_best])
            if rank == MOST_OPTIONS or scores[next_best] - best > fitted.HOPELESS:
                margins[column] = scores[next_best] - best
                break
            symbols[column, rank], above[column, rank] = tried[next_best], scores[next_best] - best
            scores[next_best] = np.inf
    return symbols, above, margins


@lean_kernel
def _offer(tried: Int32s, found: int, symbol: int) -> int:
    for option in range(found):
        if tried[option] == symbol:
            return found
    tried[found] = symbol
    return found + 1
