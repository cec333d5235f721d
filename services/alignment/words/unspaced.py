"""Find word breaks in text that was written or scanned without spaces."""

from itertools import pairwise

import numpy as np
from rapidfuzz.distance import Levenshtein

from pecia.shared.arrays import Int32s
from pecia.shared.sequences.anchors import anchored_runs, windows
from pecia.shared.text.folding import Folded
from pecia.shared.text.scanning import WORD

# A longer run of letters is taken for several words.
UNSPACED_LETTERS = 30
_ANCHOR_LETTERS = 10
_WINDOW = 500
# Without an anchor for this long, the two texts have nothing to teach each other.
_WIDEST_WINDOW = 20_000
# A shorter stretch of equal letters is chance.
_SHORTEST_RUN = 4


def find_word_breaks(both: Folded, a_firsts: Int32s, b_firsts: Int32s) -> None:
    """Align the letters, and break each over-long word where the other text breaks.

    Where neither text has spaces, the breaks go between what they share and what they do not.
    """
    middle, size = int(both.bounds[1]), len(both.letters)
    firsts = np.concatenate([a_firsts, b_firsts])
    lengths = np.diff(firsts, append=size)
    unspaced = np.repeat(lengths > UNSPACED_LETTERS, lengths)
    begins = np.zeros(size, np.bool_)
    begins[firsts] = True
    cuts = np.zeros(size + 1, np.bool_)
    string = both.string()
    runs = anchored_runs(both.letters[:middle], both.letters[middle:], _ANCHOR_LETTERS)
    corners = windows(runs, middle, size - middle, _WINDOW) + np.array([0, middle])
    for (a, b), (a_end, b_end) in pairwise(corners.tolist()):
        needed = unspaced[a:a_end].any() or unspaced[b:b_end].any()
        if not needed or min(a_end - a, b_end - b) > _WIDEST_WINDOW:
            continue
        for step in Levenshtein.opcodes(string[a:a_end], string[b:b_end]):
            here = slice(a + step.src_start, a + step.src_end)
            there = slice(b + step.dest_start, b + step.dest_end)
            if step.tag in ("equal", "replace"):
                cuts[here] |= begins[there]
                cuts[there] |= begins[here]
            else:
                cuts[here.start] |= begins[there].any()
                cuts[there.start] |= begins[here].any()
            if step.tag == "equal" and here.stop - here.start >= _SHORTEST_RUN:
                for one, other in ((here.start, there.start), (here.stop, there.stop)):
                    if other < size and unspaced[one] and unspaced[other]:
                        cuts[one] = cuts[other] = True
    both.breaks[cuts[:-1] & unspaced] |= WORD
