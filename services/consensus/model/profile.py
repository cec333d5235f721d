"""The Plan 7 profile HMM of one window: its estimate, forward, Viterbi, Baum-Welch and mode.

Node 0 is the beginning, and nodes 1 to K each have a match, an insert and a delete state.

odds[node, symbol]    a match state's probability of the symbol over its background frequency;
                      insert states emit the background, so their odds are 1
moves[node, MM...DD]  transitions out of the node; at node K, "to match" means to the end
band[node]            the least and most symbols of a sequence that a path has read at the node
cells[node, read, s]  a path's value in state s. Each node's values enter the next multiplied by
                      `scales[node]`, which keeps them within range.
"""

import numpy as np

from pecia.services.consensus.fitted import EMISSION_PRIOR, MOVE_PRIOR
from pecia.services.consensus.model.multiple import GAP
from pecia.shared.compute.arrays import Bools, Float64s, Int32s
from pecia.shared.compute.kernels import inner_kernel, lean_kernel

MM, MI, MD, IM, II, DM, DD = range(7)
MATCH, INSERT, DELETE = range(3)


@lean_kernel
def count_alignment(
    rows: Int32s, is_match: Bools, weights: Float64s, emitted: Float64s, moved: Float64s
) -> None:
    """Add the emissions and moves of an alignment's rows. Plan 7 has none between I and D."""
    for row in range(len(rows)):
        node, state = 0, MATCH
        for column in range(len(is_match) + 1):
            ended = column == len(is_match)
            if not ended and not is_match[column]:
                if rows[row, column] != GAP:
                    if state != DELETE:
                        moved[node, MI if state == MATCH else II] += weights[row]
                    state = INSERT
            elif not ended and rows[row, column] == GAP:
                if state != INSERT:
                    moved[node, MD if state == MATCH else DD] += weights[row]
                node, state = node + 1, DELETE
            else:
                moved[node, MM if state == MATCH else IM if state == INSERT else DM] += weights[row]
                node, state = node + 1, MATCH
                if not ended:
                    emitted[node, rows[row, column]] += weights[row]


@lean_kernel
def estimate(
    emitted: Float64s, moved: Float64s, background: Float64s, odds: Float64s, moves: Float64s
) -> None:
    """Turn counts into the parameters of greatest posterior probability, and clear the counts."""
    for node in range(len(moved)):
        total = EMISSION_PRIOR
        for symbol in range(len(background)):
            total += emitted[node, symbol]
        for symbol in range(len(background)):
            odds[node, symbol] = (
                emitted[node, symbol] / background[symbol] + EMISSION_PRIOR
            ) / total
            emitted[node, symbol] = 0.0
        for move in range(7):
            possible = node < len(moved) - 1 or (move != MD and move != DD)
            moves[node, move] = moved[node, move] + MOVE_PRIOR[move] * possible
            moved[node, move] = 0.0
        for first, end in ((MM, IM), (IM, DM), (DM, DD + 1)):
            total = 0.0
            for move in range(first, end):
                total += moves[node, move]
            for move in range(first, end):
                moves[node, move] /= total


@lean_kernel
def band_of(row: Int32s, is_match: Bools, margin: int, band: Int32s) -> None:
    """Let paths stray `margin` symbols from the one that an alignment gives a row."""
    length = 0
    for symbol in row:
        length += symbol != GAP
    node = read = band[0, 0] = 0
    for column in range(len(row)):
        if is_match[column]:
            band[node, 1] = min(length, read + margin)
            node += 1
        read += row[column] != GAP
        if is_match[column]:
            band[node, 0] = max(0, read - margin)
    band[node, 1] = length


@lean_kernel
def _join(a: float, b: float, best_only: np.bool_) -> float:
    return (a if a > b else b) if best_only else a + b


@lean_kernel
def sweep(
    sequence: Int32s,
    odds: Float64s,
    moves: Float64s,
    band: Int32s,
    best_only: np.bool_,
    cells: Float64s,
    scales: Float64s,
) -> float:
    """Forward, or Viterbi if `best_only`: the log odds of the sequence against the background."""
    last = len(moves) - 1
    scaled, log_scaled = 1.0, 0.0
    for node in range(last + 1):
        before = max(node - 1, 0)
        low, high = (band[before, 0], band[before, 1]) if node else (1, -1)
        scale = scales[before] if node else 0.0
        mm, im, dm = moves[before, MM] * scale, moves[before, IM] * scale, moves[before, DM] * scale
        md, dd = moves[before, MD] * scale, moves[before, DD] * scale
        mi, ii = moves[node, MI], moves[node, II]
        total = insert = arriving = 0.0
        for read in range(max(band[node, 0] - 1, 0), band[node, 1] + 1):
            match = arriving * odds[node, sequence[read - 1]] if read else 1.0 * (node == 0)
            delete = arriving = 0.0
            if low <= read <= high:
                m, d = cells[before, read, MATCH], cells[before, read, DELETE]
                arriving = _join(m * mm, cells[before, read, INSERT] * im, best_only)
                arriving = _join(arriving, d * dm, best_only)
                delete = _join(m * md, d * dd, best_only)
            if read >= band[node, 0]:
                cells[node, read, MATCH], cells[node, read, DELETE] = match, delete
                cells[node, read, INSERT] = insert
                total += match + delete
                insert = _join(match * mi, insert * ii, best_only)
        scales[node] = 1.0 / total
        if node < last:
            scaled *= total
            if not 1e-100 < scaled < 1e100:
                scaled, log_scaled = 1.0, log_scaled + np.log(scaled)
    end = cells[last, len(sequence)]
    ending = _join(end[MATCH] * moves[last, MM], end[INSERT] * moves[last, IM], best_only)
    scales[last] = 1.0 / _join(ending, end[DELETE] * moves[last, DM], best_only)
    return float(log_scaled + np.log(scaled / scales[last]))


@inner_kernel
def count_expected(
    sequence: Int32s,
    odds: Float64s,
    moves: Float64s,
    band: Int32s,
    cells: Float64s,
    scales: Float64s,
    weight: float,
    emitted: Float64s,
    moved: Float64s,
) -> None:
    """After a forward sweep, go backward and add the expected emissions and moves."""
    last, length = len(moves) - 1, len(sequence)
    # What follows the next node's match state, its emission included, and its delete state.
    after_match, after_delete = np.zeros(length + 2), np.zeros(length + 2)
    after_match[length + 1] = weight
    for node in range(last, -1, -1):
        scale, insert = scales[node], 0.0
        mm = mi = md = im = ii = dm = dd = 0.0
        for read in range(band[node, 1], band[node, 0] - 1, -1):
            to_match, to_delete = after_match[read + 1] * scale, after_delete[read] * scale
            m, i = cells[node, read, MATCH], cells[node, read, INSERT]
            d = cells[node, read, DELETE]
            mm, mi, md = mm + m * to_match, mi + m * insert, md + m * to_delete
            im, ii = im + i * to_match, ii + i * insert
            dm, dd = dm + d * to_match, dd + d * to_delete
            match = moves[node, MM] * to_match + moves[node, MI] * insert
            match += moves[node, MD] * to_delete
            insert = moves[node, IM] * to_match + moves[node, II] * insert
            after_delete[read] = moves[node, DM] * to_match + moves[node, DD] * to_delete
            after_match[read + 1] = 0.0
            if read:
                emitted[node, sequence[read - 1]] += m * match
                cells[node, read, MATCH] = match * odds[node, sequence[read - 1]]
        after_delete[band[node, 1] + 1] = 0.0
        for read in range(max(band[node, 0], 1), band[node, 1] + 1):
            after_match[read] = cells[node, read, MATCH]
        for move, flow in enumerate((mm, mi, md, im, ii, dm, dd)):
            moved[node, move] += flow * moves[node, move]


@lean_kernel
def trace(length: int, moves: Float64s, cells: Float64s, matched: Int32s) -> None:
    """After a Viterbi sweep, set `matched[node - 1]` to the index that a node emits, or GAP."""
    read, state = length, MATCH
    for node in range(len(moves) - 1, -1, -1):
        cell = cells[node, read]
        m = cell[MATCH] * moves[node, MM if state == MATCH else MD]
        i = cell[INSERT] * moves[node, IM] if state == MATCH else 0.0
        d = cell[DELETE] * moves[node, DM if state == MATCH else DD]
        state = MATCH if m >= i and m >= d else INSERT if i >= d else DELETE
        while state == INSERT:
            read -= 1
            cell = cells[node, read]
            if cell[MATCH] * moves[node, MI] >= cell[INSERT] * moves[node, II]:
                state = MATCH
        if node:
            read -= state == MATCH
            matched[node - 1] = read if state == MATCH else GAP


@inner_kernel
def modal_sequence(odds: Float64s, moves: Float64s, background: Float64s, mode: Int32s) -> None:
    """Set `mode[node - 1]` to the symbol, or GAP, on the most probable path and emissions."""
    last = len(moves) - 1
    deleted_before = np.zeros((last + 1, 2), np.bool_)
    match, delete = 1.0, 0.0
    for node in range(1, last + 1):
        peak = 0.0
        for symbol in range(len(background)):
            if odds[node, symbol] * background[symbol] > peak:
                peak, mode[node - 1] = odds[node, symbol] * background[symbol], symbol
        mm, dm = match * moves[node - 1, MM], delete * moves[node - 1, DM]
        md, dd = match * moves[node - 1, MD], delete * moves[node - 1, DD]
        deleted_before[node, 0], deleted_before[node, 1] = dm > mm, dd > md
        match, delete = max(mm, dm) * peak, max(md, dd)
        match, delete = match / (match + delete), delete / (match + delete)
    deleted = delete * moves[last, DM] > match * moves[last, MM]
    for node in range(last, 0, -1):
        if deleted:
            mode[node - 1] = GAP
        deleted = deleted_before[node, 1 if deleted else 0]
