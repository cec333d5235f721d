"""Find word breaks in text that was written or scanned without spaces."""

from itertools import compress, pairwise

import numpy as np
from rapidfuzz.distance import Levenshtein, Opcodes

from pecia.services.alignment.words import fitted
from pecia.shared.compute.arrays import Bools, Int32s
from pecia.shared.sequences.anchors import anchored_runs, windows
from pecia.shared.text.folding import Folded
from pecia.shared.text.scanning import WORD

_WINDOW = 500
# Without an anchor for this long, the two texts have nothing to teach each other.
_WIDEST_WINDOW = 20_000


def find_word_breaks(both: Folded, a_firsts: Int32s, b_firsts: Int32s, piece: int) -> None:
    """Align the letters, and break each over-long word where the other text breaks.

    Where neither text has spaces, the breaks go between what they share and what they do not,
    and then after every `piece` letters, unless that is 0.
    """
    middle, size = int(both.bounds[1]), len(both.letters)
    firsts = np.concatenate([a_firsts, b_firsts])
    lengths = np.diff(firsts, append=size)
    unspaced = np.repeat(lengths > fitted.UNSPACED_LETTERS, lengths)
    begins = np.zeros(size, np.bool_)
    begins[firsts] = True
    cuts = np.zeros(size + 1, np.bool_)
    string, least = both.string(), min(fitted.LEAST_EQUAL_AROUND, middle, size - middle)
    runs = anchored_runs(both.letters[:middle], both.letters[middle:], fitted.ANCHOR_LETTERS)
    corners = windows(runs, middle, size - middle, _WINDOW) + np.array([0, middle])
    for (a, b), (a_end, b_end) in pairwise(corners.tolist()):
        needed = unspaced[a:a_end].any() or unspaced[b:b_end].any()
        if not needed or min(a_end - a, b_end - b) > _WIDEST_WINDOW:
            continue
        steps = Levenshtein.opcodes(string[a:a_end], string[b:b_end])
        for step in compress(steps, _in_shared_text(steps, least)):
            here = slice(a + step.src_start, a + step.src_end)
            there = slice(b + step.dest_start, b + step.dest_end)
            if step.tag in ("equal", "replace"):
                cuts[here] |= begins[there]
                cuts[there] |= begins[here]
            else:
                cuts[here.start] |= begins[there].any()
                cuts[there.start] |= begins[here].any()
            if step.tag == "equal" and here.stop - here.start >= fitted.SHORTEST_RUN:
                for one, other in ((here.start, there.start), (here.stop, there.stop)):
                    if other < size and unspaced[one] and unspaced[other]:
                        cuts[one] = cuts[other] = True
    begins |= cuts[:-1] & unspaced
    if piece:
        firsts = np.flatnonzero(begins)
        lengths = np.diff(firsts, append=size)
        within = np.arange(size) - np.repeat(firsts, lengths)
        begins |= np.repeat(lengths > 3 * piece, lengths) & (within % piece == 0)
    both.breaks[begins & unspaced] |= WORD


def _in_shared_text(steps: Opcodes, least: int) -> Bools:
    """Whether each step touches a stretch in which the texts agree more than by chance."""
    sizes = [max(one.src_end - one.src_start, one.dest_end - one.dest_start) for one in steps]
    equal = np.repeat([one.tag == "equal" for one in steps], sizes)
    window = np.ones(fitted.SURROUNDINGS, np.int32)
    shared = np.convolve(np.convolve(equal, window) >= least, window, "valid") > 0
    touched: Bools = np.logical_or.reduceat(shared, np.cumsum(sizes) - sizes)
    return touched
