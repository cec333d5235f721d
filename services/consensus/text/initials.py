"""OCR reads a chapter's large first letter as a word of its own."""

from collections import Counter
from collections.abc import Callable, Sequence

from pecia.services.consensus.blocks import Block
from pecia.services.consensus.text.words import LETTERS, Words
from pecia.shared.compute.arrays import Bools

# A letter is a word of the language if it makes up this share of a book's.
_USUAL_WORD = 0.002


def join_initials(blocks: Sequence[Block], words: Words, doubtful: Callable[[], Bools]) -> None:
    """Where the book has the whole word more often than the rest of it alone."""
    ends = [*(block.first for block in blocks[2:]), len(words.texts)]
    letters = {
        block.first: letter.lower()
        for before, block, end in zip(blocks, blocks[1:], ends, strict=False)
        if before.kind in ("heading", "subtitle") and block.first + 2 < end
        if len(letter := words.texts[block.first].strip("\"' ")) == 1 and letter.isupper()
    }
    known, opening = words.vocabulary, Counter(letters.values())
    for first, letter in letters.items():
        initial, following = words.texts[first : first + 2]
        rest = LETTERS.match(following)
        if not rest or known[letter + rest[0].lower()] < known[rest[0].lower()]:
            continue
        is_word = known[letter] - opening[letter] > _USUAL_WORD * len(words.texts)
        # "A lone rider" and "I deal" may be what they seem.
        if not is_word or len(rest[0]) == 1 or rest[0].isupper() or doubtful()[first + 1]:
            words.replace(first, first + 2, initial.rstrip() + following.rstrip())
