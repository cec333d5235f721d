"""The speakers and stage directions of a play."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import regex
from rapidfuzz import fuzz, process

from pecia.services.consensus import fitted
from pecia.services.consensus.blocks import Block
from pecia.services.consensus.text.words import LETTERS, Words
from pecia.shared.compute.arrays import Bools
from pecia.shared.pages.headings import is_label
from pecia.shared.text.sentences import ends_sentence

_MOST_WORDS = 4
_NAME = regex.compile(
    r"(?:\d\.? )?[\p{Lu}\p{Lo}][\p{L}\p{M}'-]*\.?"
    r"(?: (?:\p{Lu}[\p{L}\p{M}'-]*\.?|\d|and|und|et|of|de|von))*"
)
_FORM_OF_ADDRESS = regex.compile(r"(?i)(?:mrs?|ms|dr|st|m|mme|mlle|hr|fr|\d)\.")
_OPENS, _CLOSES = tuple("[({/"), tuple("])}")
_MOVES = ("Enter", "Re-enter", "Exit", "Exeunt")
_SPOKEN = ("paragraph", "verse", "quotation", "heading", "subtitle")


class _Cue(NamedTuple):
    """Words `first:end` may be a speaker's name."""

    first: int
    end: int
    name: str


def with_speakers(
    blocks: list[Block], new_line: Bools, broken: Bools, words: Words, doubtful: Callable[[], Bools]
) -> list[Block]:
    """`broken` says where printed lines begin. Lines of verse lose their speakers in `new_line`."""
    texts = words.texts
    firsts = np.array([block.first for block in blocks])
    begins = np.zeros(len(texts) + 1, np.bool_)
    begins[firsts], begins[-1] = True, True
    ends_line = begins | np.append(broken | new_line, True)
    cues: list[_Cue] = []
    for word in np.flatnonzero(ends_line[:-1]).tolist():
        opens = begins[word] or new_line[word]
        if opens or (texts[word].isupper() and ends_sentence(texts[word - 1].rstrip(" ]"))):
            cue = _cue(texts, word, ends_line)
            kind = blocks[bisect_left(firsts, word + 1) - 1].kind if cue else None
            if cue and kind in _SPOKEN and not (cues and cues[-1].end > word):
                cues.append(cue)
    cues = _in_dialogue(_of_the_cast(cues, doubtful), firsts)
    if not cues:
        return blocks
    by_first = {block.first: block for block in blocks}
    for first, end, name in cues:
        _spell(words, first, end, name)
        by_first[first] = Block(first, "speaker", 0)
        by_first.setdefault(end, Block(end, "paragraph", 0))
        new_line[first : end + 1] = False
    blocks = [by_first[first] for first in sorted(by_first) if first < len(texts)]
    return _with_directions(blocks, new_line, texts)


def _cue(texts: Sequence[str], first: int, ends_line: Bools) -> _Cue | None:
    for end in range(first + 1, min(first + _MOST_WORDS + 1, len(texts))):
        text = "".join(texts[first:end]).strip()
        name = text.rstrip(".,:;—")
        if not _NAME.fullmatch(name) or is_label(text) or is_label(f"{name.partition(' ')[0]} 1"):
            return None
        capitals = name.isupper() and len(name) > 1
        stopped = text[-1] in ".:—" or (capitals and text[-1] in ",;")
        if stopped and _FORM_OF_ADDRESS.fullmatch(texts[end - 1].strip()):
            continue
        following = texts[end].strip()
        bare = capitals and not (following.isupper() and len(following) > 2)
        if stopped or ends_line[end] or bare or following.startswith(_OPENS[:2]):
            return _Cue(first, end, name)
    return None


def _of_the_cast(cues: Sequence[_Cue], doubtful: Callable[[], Bools]) -> list[_Cue]:
    """Those whose name recurs or is in capitals, with a misread name put right."""
    counts = Counter(cue.name for cue in cues)
    usual = [name for name, count in counts.most_common(100) if count > 2]
    names = {}
    for name, count in counts.items():
        commoner = (other for other in usual if counts[other] > 4 * count)
        like = process.extractOne(name, list(commoner), scorer=fuzz.ratio, processor=str.upper)
        is_like = like is not None and like[1] >= fitted.SAME_WORD and count < 3
        if like and is_like and _is_misread(name, like[0], cues, doubtful):
            names[name] = like[0]
        elif count > 1 or (name.isupper() and len(name) > 2 and "".join(usual[:2]).isupper()):
            names[name] = name
    return [cue._replace(name=names[cue.name]) for cue in cues if cue.name in names]


def _is_misread(name: str, usual: str, cues: Sequence[_Cue], doubtful: Callable[[], Bools]) -> bool:
    """The citizens are not the citizen, nor is a Mario who is twice read surely Maria."""
    ours, theirs = name.upper(), usual.upper()
    if ours.count(" ") != theirs.count(" ") or f"{ours}S" == theirs or ours == f"{theirs}S":
        return False
    own = [slice(cue.first, cue.end) for cue in cues if cue.name == name]
    return ours == theirs or len(own) == 1 or any(doubtful()[span].any() for span in own)


def _in_dialogue(cues: Sequence[_Cue], firsts: np.ndarray) -> list[_Cue]:
    """Those among others that follow closely, and take turns."""
    found, reach = [], fitted.SPEECHES_AROUND
    for at, cue in enumerate(cues):
        for start in {max(at - 2 * reach, 0), max(at - reach, 0), at}:
            near = cues[start : start + 2 * reach + 1]
            counts = Counter(one.name for one in near)
            blocks = np.diff(np.searchsorted(firsts, (near[0].first, near[-1].first)))[0]
            recurring = sum(count for count in counts.values() if count > 1)
            taking_turns = len(counts) > 1 and recurring >= max(0.6 * len(near), 4)
            if taking_turns and blocks <= fitted.BLOCKS_A_SPEECH * len(near):
                found.append(cue)
                break
    counts = Counter(cue.name for cue in found)
    # A name that stands once, on a line of its own, is likelier a heading.
    return [cue for cue in found if counts[cue.name] > 1 or cue.end not in firsts]


def _spell(words: Words, first: int, end: int, name: str) -> None:
    text = "".join(words.texts[first:end]).strip()
    stop = text[len(text.rstrip(".,:;—")) :]
    parts = (name + ("." if stop in (",", ";") else stop)).split(" ")
    for word, part in enumerate(parts if len(parts) == end - first else (), first):
        if LETTERS.findall(part.upper()) != LETTERS.findall(words.texts[word].upper()):
            words.doubt(word)
        words.replace(word, word + 1, part)


def _with_directions(blocks: list[Block], new_line: Bools, texts: Sequence[str]) -> list[Block]:
    """What is in brackets or set in, near a speech, is a direction."""
    speakers = [at for at, block in enumerate(blocks) if block.kind == "speaker"]
    ends = [*(block.first for block in blocks[1:]), len(texts)]
    for at, (block, end) in enumerate(zip(blocks, ends, strict=True)):
        spoken = at > 0 and blocks[at - 1].kind == "speaker"
        if block.kind not in _SPOKEN[: 3 + 2 * spoken]:
            continue
        near = bisect_left(speakers, at - 3) < bisect_left(speakers, at + 6)
        text = "".join(texts[block.first : end]).strip()
        bracketed = text.startswith(_OPENS) or text.endswith(_CLOSES)
        moves = texts[block.first].strip(". ") in _MOVES
        if near and not spoken and (bracketed or moves or block.kind == "quotation"):
            blocks[at] = Block(block.first, "direction", 0)
            new_line[block.first : end] = False
        elif new_line[block.first : end].any():
            blocks[at] = Block(block.first, "verse", 0)
        elif spoken and block.kind != "verse":
            blocks[at] = Block(block.first, "paragraph", 0)
    return blocks
