"""Check the words of headings, whose type OCR reads worst, against their other printings."""

from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import Hamming

from pecia.services.consensus.blocks import Block
from pecia.services.consensus.text.words import LETTERS, Words, vocabulary_of
from pecia.shared.pages.front_matter import CONTENTS
from pecia.shared.pages.lines import HEAD
from pecia.shared.text.numerals import numeral_value

# Shorter words are too often a letter from one another.
_SHORTEST = 5


def check_heading_words(blocks: Sequence[Block], words: Words) -> None:
    """A word that stands nowhere else is doubted if the contents or a running head have one that is
    a letter from it. It is respelled if both have that one.
    """
    asides = [aside for witness in words.witnesses for aside in witness.asides]
    listed, heads = (
        vocabulary_of([one.text for one in asides if one.kind == kind]).keys()
        for kind in (CONTENTS, HEAD)
    )
    printed = sorted(listed | heads)
    ends = [*(block.first for block in blocks[1:]), len(words.texts)]
    for block, end in zip(blocks, ends, strict=True):
        for word in range(block.first, end) if block.kind in ("heading", "subtitle") else ():
            if not (read := _unconfirmed(words, word)):
                continue
            as_long = [one for one in printed if len(one) == len(read)]
            like = process.extract(read.lower(), as_long, scorer=Hamming.distance, score_cutoff=1)
            if not like or like[0][1] == 0:
                continue
            words.doubt(word)
            if agreed := [one for one, _, _ in like if one in listed and one in heads]:
                text = words.texts[word].rstrip(" ").replace(read, _cased(agreed[0], read))
                words.replace(word, word + 1, text)


def _unconfirmed(words: Words, word: int) -> str | None:
    """Its letters, if they rest on this one reading."""
    read = max(LETTERS.findall(words.texts[word]), key=len, default="")
    is_word = len(read) >= _SHORTEST and not read.isdecimal() and not numeral_value(read)
    alone = words.vocabulary[read.lower()] <= 1 and words.agrees[:, word].sum() <= 1
    return read if is_word and alone else None


def _cased(word: str, model: str) -> str:
    return word.upper() if model.isupper() else word.capitalize() if model[0].isupper() else word
